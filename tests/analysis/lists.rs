//! `sparselife identify` on guns, boards and many patterns; `sparselife objects`; `sparselife list`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command::{printed, sparselife};

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// The value of `field` in each element of `list`.
fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|element| element[field].clone()).collect()
}

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let two = "#N A \"glider\", say\nx = 3, y = 3\nbo$2bo$3o!\nx = 3, y = 1\n3o!\n";
    let board = "[[0,1,0,0,0,0],[0,0,1,0,0,0],[1,1,1,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,0]]";
    for (name, text) in [("two.rle", two), ("bad.rle", "x = 3, y = 1\n3?!"), ("board.json", board)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn a_guns_json_has_its_mechanism_and_streams() {
    let report = parsed(&printed("identify gosper-gun --ships-by 3e9 --json"));
    assert_eq!(report["mechanism"], json!({"x": 0, "y": 0, "width": 36, "height": 9}));
    let figures = ["apgcode", "displacement", "interval"].map(|field| column(&report["streams"], field));
    assert_eq!(json!(figures), json!([["xq4_153"], [[1, 1]], [30]]));
    assert_eq!(report["ships_emitted"], 100_000_000);

    let other = parsed(&printed("identify blinker --json"));
    assert_eq!([other.get("mechanism"), other.get("streams")], [Some(&Value::Null); 2]);
    assert_eq!(
        json!([other["heat"], other["volatility"], other["rotor"], other["stator"]]),
        json!([4.0, 0.8, 4, 1])
    );
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let (status, stdout, stderr) =
        sparselife(folder().path(), "identify bad.rle two.rle none.rle bi-gun --json");
    let reports = parsed(&stdout);
    assert_eq!(
        column(&reports, "pattern"),
        json!(["bad.rle", "two.rle #1", "two.rle #2", "none.rle", "bi-gun"])
    );
    assert_eq!(column(&reports, "kind"), json!([null, "spaceship", "oscillator", null, "gun"]));
    assert!(reports[0]["error"].as_str().unwrap().contains("bad.rle:2") && reports[1]["error"].is_null());
    assert_eq!(status, 1);
    assert!(stderr.contains("none.rle") && stderr.contains("2 of 5 patterns failed"), "{stderr}");
}

#[test]
fn a_limit_that_one_pattern_reaches_does_not_stop_the_rest() {
    let arguments = "identify acorn block --rule B2/S3 -g 1e9 --max-memory 1M --json";
    let (status, stdout, stderr) = sparselife(folder().path(), arguments);
    assert_eq!((status, parsed(&stdout).as_array().unwrap().len()), (1, 2));
    assert!(stderr.contains("error: acorn: ") && stderr.contains("memory budget"), "{stderr}");
}

#[test]
fn many_patterns_get_a_row_each() {
    let (status, stdout, _) = sparselife(folder().path(), "identify two.rle bi-gun diehard");
    let rows: Vec<String> =
        stdout.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "pattern kind period size result",
        "two.rle #1 spaceship 4 3×3 c/4 diagonal; glider [A \"glider\", say]",
        "two.rle #2 oscillator 2 3×1 blinker",
        "bi-gun gun 46 56×17 2 × glider every 46",
        "diehard dies lifespan 130",
    ];
    assert_eq!((status, rows), (0, expected.map(String::from).to_vec()));
}

#[test]
fn csv_has_each_field_under_its_heading() {
    let csv = printed("identify gosper-gun --ships-by 300 --csv");
    let [headings, fields] = &csv.lines().map(|line| line.split(',').collect()).collect::<Vec<Vec<_>>>()[..]
    else {
        panic!("{csv}");
    };
    assert_eq!(headings.len(), fields.len());
    let pairs: Vec<_> =
        headings.iter().zip(fields).map(|(heading, field)| format!("{heading}={field}")).collect();
    for pair in [
        "kind=gun",
        "period=30",
        "streams=xq4_153:1:1:30",
        "ships_emitted=10",
        "mechanism_height=9",
        "rule=B3/S23",
    ] {
        assert!(pairs.contains(&pair.into()), "{pair} in {pairs:?}");
    }

    let (_, csv, _) = sparselife(folder().path(), "identify two.rle --csv");
    assert!(csv.contains("\ntwo.rle #1,\"A \"\"glider\"\", say\",,spaceship,glider,xq4_153,4,1,1,"), "{csv}");
}

#[test]
fn a_board_is_identified_under_the_edges_that_are_asked_for() {
    let folder = folder();
    let report = |options: &str| {
        parsed(&sparselife(folder.path(), &format!("identify board.json --json {options}")).1)
    };
    let walled = report("--dead-edges");
    assert_eq!(json!([walled["kind"], walled["census"]]), json!(["settles", {"xs4_33": 1}]));
    assert_eq!(walled["bounds"], json!({"x": 4, "y": 4, "width": 2, "height": 2}));
    assert_eq!(
        json!([report("--torus")["kind"], report("--torus")["rule"]]),
        json!(["spaceship", "B3/S23:T6,6"])
    );

    let (status, _, stderr) = sparselife(folder.path(), "identify glider --torus");
    assert!(status == 1 && stderr.contains("needs a board"), "{stderr}");
}

#[test]
fn objects_has_the_fields_of_the_contract() {
    let objects = parsed(&printed("objects gosper-gun -g 60 --json"));
    let fields = |object: &Value| {
        json!(["apgcode", "name", "kind", "period", "displacement"].map(|field| object.get(field).unwrap()))
    };
    assert_eq!(fields(&objects[0]), json!([null, null, "unknown", null, null]));
    assert_eq!(fields(&objects[5]), json!(["xq4_153", "glider", "spaceship", 4, [1, 1]]));
    assert_eq!(objects[3]["bounds"], json!({"x": 0, "y": 4, "width": 2, "height": 2}));
    assert_eq!(printed("objects diehard -g 130 --json"), "[]\n");
}

#[test]
fn objects_are_printed_as_a_table_or_as_csv() {
    assert!(printed("objects r-pentomino -g 1200").contains("\n25 objects: 8 × block, 6 × glider, "));
    let (_, csv, _) = sparselife(folder().path(), "objects board.json --dead-edges -g 100 --csv");
    assert_eq!(
        csv,
        "kind,name,apgcode,population,period,x,y,width,height,dx,dy\nstill-life,block,xs4_33,4,1,4,4,2,2,0,0\n"
    );
}

#[test]
fn list_shows_the_catalog_with_the_discoverers() {
    let list = parsed(&printed("list --json"));
    assert_eq!(column(&list, "name"), json!(sparselife::catalog::names().collect::<Vec<_>>()));
    let mut guns = list.as_array().unwrap().iter().filter(|entry| entry["kind"] == "gun");
    assert!(guns.clone().count() > 3 && guns.all(|gun| gun["discoverer"].is_string()));
    assert!(printed("list").lines().any(|row| row.starts_with("eater ") && row.ends_with("Bill Gosper")));
}

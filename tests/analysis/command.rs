//! `sparselife identify`, and the series of `sparselife run`.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

/// The exit status, standard output and standard error.
pub(crate) fn sparselife(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sparselife"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

pub(crate) fn printed(arguments: &str) -> String {
    let (status, stdout, stderr) = sparselife(tempfile::tempdir().unwrap().path(), arguments);
    assert_eq!(status, 0, "{stderr}");
    stdout
}

#[test]
fn json_has_the_fields_of_the_contract() {
    let census = json!({"xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1});
    for (arguments, expected) in [
        ("glider", json!(["spaceship", 4, [1, 1], null, "xq4_153", null])),
        ("xs4_33", json!(["still-life", 1, [0, 0], null, "xs4_33", null])),
        ("gosper-gun", json!(["gun", 30, [0, 0], null, null, null])),
        ("diehard", json!(["dies", null, null, 130, null, {}])),
        ("r-pentomino", json!(["settles", null, null, 1103, null, census])),
        ("acorn -g 100", json!(["unknown", null, null, null, null, null])),
        ("blinker --rule B/S", json!(["dies", null, null, 1, null, {}])),
    ] {
        let report: Value = serde_json::from_str(&printed(&format!("identify {arguments} --json"))).unwrap();
        let fields = ["kind", "period", "displacement", "lifespan", "apgcode", "census"];
        assert_eq!(json!(fields.map(|field| report.get(field).unwrap())), expected);
    }
}

#[test]
fn the_report_is_in_the_words_of_the_field() {
    assert!(printed("identify glider").contains("speed         c/4 diagonal\n"));
    assert!(printed("identify simkin-gun").contains("emits         1 × glider every 120 generations\n"));
}

#[test]
fn a_limit_that_is_reached_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let (status, stdout, stderr) =
        sparselife(folder.path(), "identify acorn --rule B2/S -g 1e9 --max-memory 1M");
    assert_eq!((status, &*stdout), (1, ""));
    assert!(stderr.contains("memory budget of 1 MiB"), "{stderr}");
}

#[test]
fn csv_on_standard_output_is_all_that_is_printed() {
    assert_eq!(
        printed("run glider -g 10 --every 8 --csv -"),
        "generation,population,x,y,width,height\n0,5,0,0,3,3\n8,5,2,2,3,3\n10,5,2,3,3,3\n"
    );
}

#[test]
fn run_writes_both_files_and_its_report() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.rle"), "#N <script>&\nx = 3, y = 1\n3o!").unwrap();
    let (status, stdout, _) = sparselife(folder.path(), "run in.rle -g 50 --csv a.csv --plot a.svg --json");
    assert_eq!((status, &serde_json::from_str::<Value>(&stdout).unwrap()["generation"]), (0, &json!(50)));
    assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap().lines().count(), 52);
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(
        roxmltree::Document::parse(&svg).unwrap().descendants().any(|node| node.text() == Some("<script>&"))
    );
}

#[test]
fn wrong_series_options_are_refused_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (options, status, complaint) in [
        ("--every 5", 2, "--csv"),
        ("--every 0 --csv a.csv", 2, "at least 1"),
        ("--plot a.png", 2, "SVG"),
        ("--csv - --plot -", 2, "different"),
        ("--csv missing/a.csv", 1, "missing"),
        ("-g 1e18 --every 1 --csv a.csv", 1, "samples"),
    ] {
        let (found, _, stderr) = sparselife(folder.path(), &format!("run glider {options}"));
        assert_eq!(found, status, "{options}");
        assert!(stderr.contains(complaint), "{stderr}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

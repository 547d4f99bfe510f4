//! `sparselife bench`.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

/// The exit status, standard output and standard error.
fn bench(arguments: &str, folder: &Path) -> (i32, String, String) {
    let output = cargo_bin_cmd!("sparselife")
        .current_dir(folder)
        .arg("bench")
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn json_lists_every_run_with_its_exact_population() {
    let folder = tempfile::tempdir().unwrap();
    let (status, stdout, stderr) =
        bench("gosper-gun --engine hashlife --allowance 600 --json", folder.path());
    assert_eq!((status, stderr.as_str()), (0, ""));
    let rows: Vec<Value> = serde_json::from_str(&stdout).unwrap();
    assert_eq!(rows.len(), 17);
    let last = ["pattern", "engine", "generations", "population"].map(|field| &rows[16][field]);
    assert_eq!(json!(last), json!(["gosper-gun", "hashlife", 10u64.pow(18), 166_666_666_666_666_713u64]));
    assert!(rows.iter().all(|row| row["seconds"].is_f64() && row["memory_bytes"].as_u64() > Some(0)));
}

#[test]
fn one_run_gives_the_table_and_every_file() {
    let folder = tempfile::tempdir().unwrap();
    let (status, table, _) =
        bench("glider -g 1000 --allowance 600 -o a.csv -o a.json -o a.SVG", folder.path());
    assert_eq!(status, 0);
    let lines: Vec<Vec<&str>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(
        lines[..2],
        [&["glider"][..], &["generations", "engine", "time", "gen/s", "population", "memory"]]
    );
    assert_eq!([0, 1, 5].map(|column| lines[8][column]), ["10^3", "bounded", "5"]);
    assert!(table.ends_with("The cells agree in all 2 runs that several engines finished.\n"), "{table}");

    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("a.csv").lines().count(), 11);
    assert_eq!(serde_json::from_str::<Vec<Value>>(&read("a.json")).unwrap().len(), 10);
    let svg = read("a.SVG");
    let chart = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(chart.descendants().filter(|node| node.has_tag_name("polyline")).count(), 5);
}

#[test]
fn bad_requests_are_refused_and_leave_no_file() {
    for (arguments, expected, words) in [
        ("-o a.gif", 1, "a.gif: the name must end in .md, .png, .csv, .json or .svg"),
        ("-o missing/a.csv", 1, "missing/a.csv"),
        ("glider missing.rle -o a.csv", 1, "missing.rle"),
        ("--engine tiles,quick", 2, "hashset, bounded, tiles, hashlife, auto"),
        ("-g 0", 1, "at least one"),
        (
            "glider --allowance 0 --engine hashset -o a.csv",
            1,
            "glider: no engine finished 100 generations; raise --allowance",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (status, _, stderr) = bench(arguments, folder.path());
        assert_eq!(
            (status, folder.path().read_dir().unwrap().count()),
            (expected, 0),
            "{arguments}: {stderr}"
        );
        assert!(stderr.contains(words), "{arguments}: {stderr}");
    }
}

#[test]
fn many_patterns_get_a_row_each_and_a_bad_one_does_not_stop_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("in")).unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join("in").join(name), text).unwrap();
    write("bad.rle", "x = 1, y = 1\n?!");
    write("gun.rle", &sparselife::catalog::get("gosper-gun").unwrap().to_rle().unwrap());
    write("three.rle", "#N Block\nx = 2, y = 2\n2o$2o!\nx = 3, y = 1\n3o!\nx = 1, y = 1\no!\n");
    let arguments = "in/bad.rle in/gun.rle in/three.rle -g 1000 --engine tiles,hashlife --allowance 600";
    let (status, table, stderr) = bench(&format!("{arguments} -o a.json"), folder.path());
    assert!(status == 1 && stderr.contains("in/bad.rle:2:") && stderr.lines().count() == 1, "{stderr}");

    let lines: Vec<Vec<&str>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(
        lines[2],
        [
            "pattern", "period", "interval", "size", "cells", "stream", "tiles", "hashlife", "longest",
            "run", "fastest"
        ]
    );
    assert_eq!(lines[3][..6], ["gun.rle", "30", "30", "36×9", "36", "glider"]);
    assert_eq!(lines[3][10..12], ["10^3", "in"]);
    assert_eq!(lines[4][..6], ["three.rle", "#1", "Block", "1", "-", "2×2"]);
    assert_eq!(lines[5][..5], ["three.rle", "#2", "2", "-", "3×1"]);
    assert_eq!(lines[6][..5], ["three.rle", "#3", "-", "-", "1×1"]);
    assert!(table.ends_with("The cells agree in all 8 runs that several engines finished.\n"), "{table}");

    let rows: Vec<Value> =
        serde_json::from_slice(&std::fs::read(folder.path().join("a.json")).unwrap()).unwrap();
    let first = ["pattern", "period", "bounds", "overtakes"].map(|field| &rows[0][field]);
    assert_eq!(json!(first), json!(["in/gun.rle", 30, {"x": 0, "y": 0, "width": 36, "height": 9}, []]));
    assert_eq!(rows.len(), 4 * 2 * 2);

    let (_, table, _) = bench(&format!("{arguments} --table runs"), folder.path());
    assert_eq!(table.lines().filter(|line| line.trim_start().starts_with("10^")).count(), rows.len());
}

//! `sparselife search`.

use serde_json::{Value, json};

use crate::shell::Shell;

/// A JSON report without what differs from run to run.
fn findings(mut report: Value) -> Value {
    assert!(report["seconds"].is_f64());
    report["seconds"].take();
    report
}

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_find_can_be_made_again_from_the_report() {
    let shell = Shell::new();
    let text = shell.run("search -n 60 --seed s --first 5 --symmetry D2_x").quiet();
    assert!(text.starts_with("60 D2_x soups under B3/S23: s5 to s64\n"), "{text}");
    assert!(text.lines().count() < 35 && text.lines().all(|line| line.chars().count() <= 80), "{text}");

    let line = text.lines().find(|line| line.contains(" generations ")).unwrap();
    let words: Vec<&str> = line.split_whitespace().collect();
    let identity = shell.run(&format!("identify {} --json", words[2])).json();
    assert_eq!(identity["lifespan"].to_string(), words[0].replace(',', ""));
}

#[test]
fn own_patterns_come_from_a_stream_of_rle() {
    let stream = "x = 3, y = 3\nb2o$2o$bo!\nx = 3, y = 1\n3o!\n";
    let report = Shell::new().pipe(stream, "search - gosper-gun --json").json();
    assert_eq!((&report["soups"], &report["complete"]), (&json!(3), &json!(true)));
    assert_eq!((&report["census"]["xp2_7"], &report["names"]["xp2_7"]), (&json!(5), &json!("blinker")));
    assert_eq!(report["samples"]["xp2_7"], json!(["#1", "#2"]));
    assert_eq!(report["longest"][0], json!({"seed": "#1", "lifespan": 1103}));
    assert_eq!(report["growing"], json!([{"seed": "#3", "kind": "gun", "period": 30}]));
    assert_eq!(report["unknown"], json!([]));
}

#[test]
fn a_bad_pattern_ends_the_search_and_those_before_it_are_reported() {
    let shell = Shell::new().with_file("many.rle", "x = 3, y = 1\n3o!\nx = 3, y = 1\n3o?!\n");
    let ran = shell.run("search many.rle --json").says(1, "many.rle:4:3");
    let report = json_of(&ran.out);
    assert_eq!((&report["soups"], &report["complete"]), (&json!(1), &json!(false)));
}

#[test]
fn shards_merge_and_a_shard_is_never_counted_twice() {
    let shell = Shell::new();
    shell.run("search -n 30 -o a.json").quiet();
    let streamed = shell.run("search -n 20 --first 30 -o -").quiet();
    let reported = shell.run("search -n 50 --first 50 --json").quiet();
    let shell = shell.with_file("b.json", &streamed).with_file("c.json", &reported);

    let merged = shell.run("search --merge c.json a.json b.json -o all.json --json").json();
    assert_eq!(findings(merged), findings(shell.run("search -n 100 --json").json()));

    let before = shell.read("all.json");
    shell
        .run("search --merge all.json b.json -o all.json")
        .says(1, "b.json cannot be merged: the ranges overlap");
    shell.run("search --merge a.json b.json -o all.json").says(1, "which would be lost");
    shell.run("search -n 5 --rule HighLife -o all.json").says(1, "all.json: the rules differ");
    assert_eq!(shell.read("all.json"), before);
}

#[test]
fn options_that_do_not_go_together_are_wrong_usage() {
    let lines = [
        "search",
        "search -n 5 glider",
        "search -n 5 --merge a.json",
        "search glider --symmetry D8_1",
        "search -n 5 --rotate 90",
        "search -n 5 --symmetry D3",
        "search -n 2^63 --first 2^63",
        "search -n 5 -o - --checkpoint 1",
    ];
    for line in lines {
        Shell::new().run(line).says(2, "error");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_that_is_interrupted_or_killed_carries_on_to_the_same_result() {
    use crate::process::Running;

    let shell = Shell::new();
    let saved_soups = || json_of(&shell.read("kept.json"))["soups"].as_u64().unwrap();
    shell.run("search -n 1 -o kept.json").quiet();
    for signal in [libc::SIGKILL, libc::SIGINT] {
        let before = saved_soups();
        let mut running = Running::start(shell.command("search -n 1e9 -o kept.json --checkpoint 0.01"));
        running.wait_until(|| saved_soups() > before);
        let ran = running.stop(signal);
        if signal == libc::SIGINT {
            ran.says(1, "the same command carries on");
        }
    }

    // Each thread may have left a gap, so go a little past the last seed that is done.
    let count = saved_soups() + 1_000;
    let carried_on = shell.run(&format!("search -n {count} -o kept.json --json")).says(0, "already");
    let in_one_run = shell.run(&format!("search -n {count} --json")).json();
    assert_eq!(findings(json_of(&carried_on.out)), findings(in_one_run));
}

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
fn a_merge_with_gaps_names_them_and_is_not_complete() {
    let shell = Shell::new();
    shell.run("search --seed s -n 3 -o a.json").quiet();
    shell.run("search --seed s -n 2 --first 7 -o b.json").quiet();
    shell.run("search --seed s -n 2 --first 10 -o c.json").quiet();
    let ran = shell.run("search --merge a.json b.json c.json --json").says(0, "missing: s3 to s6, s9\n");
    let report = json_of(&ran.out);
    assert_eq!(report["complete"], false);
    let gaps = json!([{"seed": "s", "first": 3, "count": 4}, {"seed": "s", "first": 9, "count": 1}]);
    assert_eq!(report["missing"], gaps);
}

#[test]
fn a_file_that_is_in_use_is_refused() {
    let shell = Shell::new();
    shell.run("search -n 3 -o a.json").quiet();
    let _file = sparselife::search::SearchFile::lock(shell.path("all.json")).unwrap();
    for line in ["search -n 3 -o all.json", "search --merge a.json -o all.json"] {
        shell.run(line).says(1, "all.json: another search is using this file");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_pattern_from_the_report_can_be_pasted_into_a_shell() {
    for root in ["two words", "it's $HOME `x` *?;|&\\\"!#~", "a:b (é)", "tab\t'\x1b1\n\u{202e}"] {
        let shell = Shell::new();
        let output = shell.command("search -n 1 --seed").arg(root).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let (_, pattern) = text.lines().find_map(|line| line.split_once(" generations  ")).unwrap();

        let script = format!("printf '[%s]' {pattern}");
        let words = std::process::Command::new("bash").args(["-c", &script]).output().unwrap().stdout;
        let symmetry = if root.contains(':') { "C1:" } else { "" };
        assert_eq!(String::from_utf8(words).unwrap(), format!("[soup:{symmetry}{root}0]"));
        assert!(!text.contains(['\t', '\x1b', '\u{202e}']));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_whose_folder_has_gone_is_rescued_and_goes_on() {
    use std::fs;

    use crate::process::Running;

    let shell = Shell::new();
    let soups_in = |name: &str| {
        let findings = sparselife::search::Findings::open(shell.path(name));
        findings.map_or(0, |findings| findings.soups())
    };
    fs::create_dir(shell.path("out")).unwrap();
    let mut running = Running::start(shell.command("search -n 1e9 -o out/a.json --checkpoint 0.01 --json"));
    running.wait_until(|| soups_in("out/a.json") > 0);
    fs::rename(shell.path("out"), shell.path("moved")).unwrap();
    running.wait_until(|| soups_in("a.rescued.json") > 0);
    let first_rescue = soups_in("a.rescued.json");
    running.wait_until(|| soups_in("a.rescued.json") > first_rescue);

    let ran = running.stop(libc::SIGTERM).says(1, "warning: a checkpoint failed: out/a.json");
    assert!(ran.err.ends_with("It is saved as a.rescued.json instead\n"), "{}", ran.err);
    assert_eq!(json_of(&ran.out)["soups"], soups_in("a.rescued.json"));
    assert_eq!(shell.files(), ["a.rescued.json", "moved"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_a_device_refuses_is_rescued() {
    let shell = Shell::new();
    shell.run("search -n 3 -o /dev/full").says(1, "saved as sparselife.rescued.json instead");
    assert_eq!(json_of(&shell.read("sparselife.rescued.json"))["soups"], 3);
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

#[test]
fn the_file_alone_finishes_a_stopped_search_even_after_another_has_used_it() {
    let shell = Shell::new();
    shell.run("search -n 1 --seed z -o kept.json").quiet();
    shell.run("search -n 40 --seed z --timeout 0 -o kept.json").says(1, "carries on");
    shell.run("search -n 5 --seed y -o kept.json").says(0, "already");
    shell.run("search --merge kept.json -o kept.json").quiet();
    assert_eq!(json_of(&shell.run("search -o kept.json --json").out)["soups"], 45);
    shell.run("search -o kept.json").says(0, "no soups that are still to run");
}

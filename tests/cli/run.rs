//! `run`: its input and its report.

use serde_json::json;

use crate::shell::Shell;

#[test]
fn the_report_has_the_promised_fields() {
    let mut report =
        Shell::new().run("run glider -g 1_000 --engine tiles --kernel portable --threads 1 --json").json();
    assert!(report["step_seconds"].take().as_f64().unwrap() > 0.0);
    let expected = json!({
        "generation": 1000, "population": 5, "bounds": { "x": 250, "y": 250, "width": 3, "height": 3 },
        "rule": "B3/S23", "engine": "tiles", "kernel": "portable", "step_seconds": null, "stopped": null,
    });
    assert_eq!(report, expected);
}

#[test]
fn every_engine_gives_the_published_populations() {
    for engine in ["auto", "hashset", "tiles", "hashlife"] {
        let report = Shell::new().run(&format!("run r-pentomino -g 1103 --engine {engine} --json")).json();
        assert_eq!(report["population"], 116, "{engine}");
    }
}

#[test]
fn the_plain_report_is_for_people() {
    let out = Shell::new().run("run gosper-gun -g 1e18").quiet();
    assert!(
        out.starts_with("generation  1,000,000,000,000,000,000\npopulation  166,666,666,666,666,713\n"),
        "{out}"
    );
}

#[test]
fn one_generation_is_the_default_and_no_cells_have_no_bounds() {
    let report = Shell::new().pipe("o!", "run - --json").json();
    assert_eq!(
        [&report["generation"], &report["population"], &report["bounds"]],
        [&json!(1), &json!(0), &json!(null)]
    );
}

#[test]
fn a_population_above_two_to_the_64_is_exact() {
    // A block in each 8×8 leaf of a square of side 2^35: 2^64 blocks.
    let nodes: String = (4..=35).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let out = Shell::new().pipe(&format!("[M2]\n$.**$.**$\n{nodes}"), "run - -g 9 --json").quiet();
    assert!(out.contains(&format!("\"population\":{},", 1u128 << 66)), "{out}");
}

#[test]
fn a_pattern_is_a_file_before_it_is_a_name_or_an_apgcode() {
    let shell = Shell::new().with_file("glider", "2o$2o!");
    std::fs::create_dir(shell.path("acorn")).unwrap();
    let population = |name| shell.run(&format!("run {name} -g 0 --json")).json()["population"].take();
    assert_eq!(["glider", "acorn", "xp2_7"].map(population), [4, 7, 3]);
    assert_eq!(population(&format!("xs400_{}", ["33"; 100].join("w"))), 400);
}

#[test]
fn an_unknown_name_gets_a_suggestion_and_a_missing_file_is_named() {
    Shell::new().run("run gilder").says(1, "gilder: no such file").says(1, "did you mean glider?");
    Shell::new().run("run patterns/glider.rle").says(1, "error: patterns/glider.rle: ");
}

#[test]
fn a_named_rule_replaces_the_patterns_own() {
    let shell = Shell::new().with_file("seeds.rle", "x = 2, y = 1, rule = B2/S\n2o!");
    assert_eq!(shell.run("run seeds.rle --json").json()["population"], 4);
    assert_eq!(shell.run("run seeds.rle --rule Life --json").json()["population"], 0);
    assert_eq!(shell.run("run glider --rule highlife --json").json()["rule"], "B36/S23");
}

#[test]
fn wrong_usage_has_status_two() {
    for arguments in ["", " glider -g 1.5", " glider -g 2^64", " glider --engine x", " glider --timeout soon"]
    {
        assert_eq!(Shell::new().run(&format!("run{arguments}")).says(2, "error:").out, "");
    }
}

#[test]
fn a_rule_that_is_not_run_is_bad_input() {
    Shell::new().run("run glider --rule R5,C0,M1,S34..58,B34..45,NM").says(1, "Larger than Life");
}

#[test]
fn help_has_examples_for_every_command() {
    for command in ["", "run ", "step ", "compare "] {
        let help = Shell::new().run(&format!("{command}--help")).quiet();
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("sparselife {command}")), "{help}");
    }
}

#[test]
fn the_help_of_every_option_fits_the_screen() {
    for command in ["run", "step", "compare", "bench", "identify", "render", "view"] {
        let help = Shell::new().run(&format!("{command} --help")).quiet();
        assert!(help.lines().all(|line| line.chars().count() <= 120), "{help}");
    }
}

#[test]
fn control_codes_never_reach_the_terminal() {
    let shell =
        Shell::new().with_file("bad.rle", "#N \x1b[2J\nx = 1, y = 1, rule = \x1b]0;title\x07\u{9b}\no!");
    for line in ["run bad.rle", "run \x1b[31m.rle", "run \x1b[31m", "run glider --rule \x1b[31m"] {
        let ran = shell.run(line).says(1, "error:");
        assert!(!ran.err.trim_end().contains(char::is_control), "{ran:?}");
    }
}

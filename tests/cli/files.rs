//! `run -o`: converting, and not losing anything.

use crate::shell::{ENDLESS, Ran, Shell};

const FAR_GLIDER: &str = "#CXRLE Pos=-7000000000001,9 Gen=40\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";

#[test]
fn converting_keeps_position_generation_and_rule() {
    let shell = Shell::new().with_file("far.rle", FAR_GLIDER);
    shell.run("run far.rle -g 0 -o far.mc.gz").quiet();
    assert_eq!(std::fs::read(shell.path("far.mc.gz")).unwrap()[..2], [0x1f, 0x8b]);
    assert_eq!(shell.run("run far.mc.gz -g 0 -o -").quiet(), FAR_GLIDER);
}

#[test]
fn converting_keeps_the_name_and_comments() {
    let out = Shell::new().pipe("#N Block\n#O Nobody\n#C Still.\n2o$2o!", "run - -g 2 -o -").quiet();
    assert!(out.contains("#N Block\n#O Nobody\n#C Still.\n"), "{out}");
}

#[test]
fn what_a_format_cannot_hold_and_what_a_reader_drops_are_warnings() {
    let shell = Shell::new().with_file("far.rle", FAR_GLIDER);
    let ran = shell
        .run("run far.rle -g 0 -o far.cells")
        .says(0, "B36/S23")
        .says(0, "position")
        .says(0, "generation 40");
    assert!(ran.err.lines().all(|line| line.starts_with("warning: ")), "{ran:?}");
    shell
        .pipe("x = 5, y = 1, rule = B3/S23:P3,3\n5o!", "run -")
        .says(0, "warning: standard input: 2 live cells");
}

#[test]
fn a_named_format_wins_over_the_ending_and_needs_no_file() {
    let shell = Shell::new();
    shell.run("run blinker -g 0 --format life106 -o blinker.txt").quiet();
    assert_eq!(shell.read("blinker.txt"), "#Life 1.06\n0 0\n1 0\n2 0\n");
    assert_eq!(shell.run("run blinker -g 0 --format board").quiet(), "[[1,1,1]]\n");
}

#[test]
fn the_report_makes_way_for_a_pattern_on_standard_output() {
    let ran = Shell::new().run("run blinker -g 2 -o - --json").says(0, "\"population\":3");
    assert!(ran.out.ends_with("\n3o!\n"), "{ran:?}");
}

#[test]
fn a_destination_that_cannot_work_fails_before_the_run() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("folder.rle")).unwrap();
    shell.run(&format!("{ENDLESS} -o gun.txt")).says(1, "gun.txt: the ending names no format");
    shell.run(&format!("{ENDLESS} -o missing/gun.rle")).says(1, "missing/gun.rle: ");
    shell.run(&format!("{ENDLESS} -o folder.rle")).says(1, "a folder");
    shell.run(&format!("{ENDLESS} -o gun.rle --format apgcode")).says(1, "not written");
    assert_eq!(shell.files(), ["folder.rle"]);
}

#[test]
fn a_pattern_too_large_for_its_format_leaves_the_old_file() {
    let shell = Shell::new().with_file("gun.cells", "old");
    shell.run("run gosper-gun -g 1e12 -o gun.cells").says(1, "macrocell");
    assert_eq!(shell.read("gun.cells"), "old");
}

#[test]
fn a_stopped_run_too_large_for_its_format_is_saved_as_macrocell() {
    let shell = Shell::new()
        .with_file("far.lif", "#Life 1.06\n0 0\n1000000 1000000\n")
        .with_file("far.cells.mc", "old");
    shell
        .run("run far.lif --timeout 0 -o far.cells")
        .says(1, "time limit")
        .says(1, "saved as far.cells.2.mc");
    assert_eq!(shell.read("far.cells.mc"), "old");
    assert_eq!(shell.run("run far.cells.2.mc -g 0 --json").json()["population"], 2);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let shell = Shell::new();
    for line in ["run -", "run - --json", "run - -o -", "step -", "compare - -g 9"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = shell.command(line).stdout(writer).spawn().unwrap();
        std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"[[1,1,1]]").unwrap();
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).quiet(), "", "{line}");
    }
}

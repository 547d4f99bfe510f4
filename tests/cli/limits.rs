//! Runs that stop early: the state is at an exact generation, saved, and can be carried on from.

use serde_json::Value;

use crate::shell::{Ran, Shell};

/// Checks that `stopped.mc` holds the generation that `ran` reports of `start`, and goes on as an
/// unbroken run does.
#[track_caller]
pub(crate) fn assert_resumable(shell: &Shell, start: &str, ran: Ran, reason: &str) {
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let generation = report["generation"].as_u64().unwrap();
    assert_eq!(report["stopped"], reason);
    ran.says(1, &format!("error: stopped at generation {generation}: ")).says(1, "stopped.mc");
    let unbroken = shell.run(&format!("run {start} -g {} -o -", generation + 7)).quiet();
    assert_eq!(shell.run("run stopped.mc -g 7 -o -").quiet(), unbroken);
}

#[test]
fn a_run_out_of_time_is_saved() {
    for engine in ["hashset", "tiles"] {
        let shell = Shell::new();
        let ran = shell
            .run(&format!("run gosper-gun -g 1e15 --engine {engine} --timeout 0.05 -o stopped.mc --json"));
        assert_resumable(&shell, "gosper-gun", ran, "time-limit");
    }
}

#[test]
fn a_run_out_of_memory_is_saved() {
    let (shell, start) = (Shell::new(), "acorn --rule B1/S012345678");
    let ran = shell.run(&format!("run {start} -g 1e9 --engine hashset --max-memory 1M -o stopped.mc --json"));
    assert_resumable(&shell, start, ran, "memory-limit");
}

#[test]
fn the_timeout_holds_while_drawing() {
    // None of these has a generation to run, so only the drawing can meet the limit.
    for line in ["render glider -o a.png", "render glider -g 0 -o a.gif", "render glider -o a.svg"] {
        let shell = Shell::new();
        shell.run(&format!("{line} --timeout 0")).says(1, "--timeout");
        assert_eq!(shell.files(), [""; 0]);
    }
}

#[test]
fn leaving_the_plane_and_passing_the_last_generation_are_errors() {
    let near_the_edge = format!("#CXRLE Pos={},0\nbo$2bo$3o!", (1u64 << 62) - 10);
    Shell::new().pipe(&near_the_edge, "run - -g 100").says(1, "outside the plane");
    let late = format!("#CXRLE Gen={}\n2o$2o!", u64::MAX);
    assert!(Shell::new().pipe(&late, "run - --json").says(1, "error:").out.contains("generation-overflow"));
}

#[test]
fn the_limits_on_input_can_be_set() {
    let shell = Shell::new().with_file("row.rle", "1000000o!");
    shell.run("run row.rle -g 0 --max-text 4").says(1, "row.rle");
    shell.run("run row.rle -g 0 --max-memory 1M").says(1, "memory budget of 1 MiB");
    assert_eq!(
        shell.run("run row.rle -g 0 --max-text 1K --max-memory 1G --json").json()["population"],
        1_000_000
    );
}

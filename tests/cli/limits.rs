//! Runs that stop early: the state is whole, saved, and can be carried on from.

use serde_json::Value;

use crate::shell::{Ran, Shell};

/// Checks that `stopped.mc` holds the generation that `ran` reports of `start`, and goes on as an
/// unbroken run does.
#[track_caller]
fn assert_resumable(shell: &Shell, start: &str, ran: Ran, reason: &str) {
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

/// Linux tells when a process has begun to catch a signal.
#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_run_is_saved() {
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let shell = Shell::new();
        let child =
            shell.command("run gosper-gun -g 1e15 --engine tiles -o stopped.mc --json").spawn().unwrap();
        let is_caught = || {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u64::from_str_radix(caught.trim(), 16).unwrap() >> (number - 1) & 1 != 0
        };
        while !is_caught() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let kill = format!("kill -{signal} {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_resumable(&shell, "gosper-gun", child.wait_with_output().unwrap().into(), "cancelled");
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

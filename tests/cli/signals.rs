//! Ctrl-C and the other stop signals, in the middle of each kind of work.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;

use libc::{SIGHUP, SIGINT, SIGTERM};

use crate::limits::assert_resumable;
use crate::process::{Running, is_caught};
use crate::shell::{ENDLESS, Shell};

#[test]
fn an_interrupted_run_is_saved() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let shell = Shell::new();
        let mut running = Running::start(shell.command(&format!("{ENDLESS} -o stopped.mc --json")));
        running.wait_until_catching(signal);
        running.wait_until_busy();
        let ran = running.stop(signal);
        assert!(!ran.out.starts_with("{\"generation\":0,"), "{ran:?}");
        assert_resumable(&shell, "gosper-gun", ran, "cancelled");
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let cases: [(&[i32], i32); 2] = [(&[SIGINT, SIGHUP], SIGTERM), (&[SIGTERM], SIGINT)];
    for (ignored, heeded) in cases {
        let shell = Shell::new();
        let mut running = Running::ignoring(ignored, shell.command(ENDLESS));
        running.wait_until_catching(heeded);
        running.wait_until_busy();
        for &signal in ignored {
            assert!(!is_caught(running.child().id(), signal), "{signal}");
            running.send(signal);
        }
        running.stop(heeded).says(1, "cancelled");
    }
}

#[test]
fn ctrl_c_ends_a_command_that_is_waiting_for_its_input() {
    for line in ["run -", "step -", "compare - -g 1", "identify -", "render - -o a.png", "bench -"] {
        let shell = Shell::new();
        let mut running = Running::start(shell.command(line));
        // This is more than a pipe holds, so the program has begun to read when the write returns.
        let mut input = running.child().stdin.take().unwrap();
        input.write_all("0 0\n".repeat(100_000).replacen("0 0", "#Life 1.06", 1).as_bytes()).unwrap();
        running.send(SIGINT);
        assert_eq!(running.child().wait().unwrap().signal(), Some(SIGINT), "{line}");
    }
}

#[test]
fn ctrl_c_stops_a_drawing_and_leaves_no_file() {
    for options in ["--size 16384x16384 -o a.png", "--size 4000x4000 -g 9000 --every 1 -o a.gif"] {
        let shell = Shell::new();
        let mut running = Running::start(shell.command(&format!("render glider {options}")));
        running.wait_until_catching(SIGINT);
        running.wait_until_busy();
        running.stop(SIGINT).says(1, "cancelled");
        assert_eq!(shell.files(), [""; 0]);
    }
}

#[test]
fn an_interrupted_benchmark_prints_and_saves_what_it_has_measured() {
    let shell = Shell::new();
    let line = "bench gosper-gun acorn --engine hashset --allowance 1e6 -o times.csv";
    let mut running = Running::start(shell.command(line));
    let mut table = BufReader::new(running.child().stdout.take().unwrap());
    let mut printed = String::new();
    while !printed.contains("10^3") {
        assert!(table.read_line(&mut printed).unwrap() > 0);
    }
    let ran = running.stop(SIGINT).says(1, "the benchmark was cancelled");
    assert_eq!(ran.err.lines().count(), 1, "{ran:?}");

    table.read_to_string(&mut printed).unwrap();
    let csv = shell.read("times.csv");
    assert!(csv.contains("\ngosper-gun,hashset,1000,213,"), "{csv}");
    let printed_runs = printed.lines().filter(|line| line.split_whitespace().nth(1) == Some("hashset"));
    assert_eq!(csv.matches("hashset").count(), printed_runs.count(), "{printed}");
}

//! `sparselife check`, on solutions in awk and sh, which every Unix has.

use std::ops::RangeInclusive;
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::{Value, json};

const AWK: &str = "awk -f tests/bounded/solution.awk";

/// `sparselife check` with these options, on a shell script.
fn check(options: &[&str], script: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sparselife"));
    command.arg("check").args(options).args(["--", "sh", "-c", script]);
    command
}

/// The JSON report, whose `passed` must agree with the exit status.
fn report_with(options: &[&str], script: &str) -> Value {
    let output = check(&[options, &["--json"]].concat(), script).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(if report["passed"] == true { 0 } else { 1 }), "{report}");
    report
}

fn report(script: &str) -> Value {
    report_with(&["--timeout", "600"], script)
}

#[track_caller]
fn assert_fault(report: &Value, board: Value, start: &str) {
    assert!(report["fault"].as_str().is_some_and(|fault| fault.starts_with(start)), "{report}");
    assert_eq!((&report["board"], &report["actual"]), (&board, &Value::Null), "{report}");
}

#[test]
fn a_right_solution_passes_however_it_writes_its_cells() {
    let expected = json!({
        "passed": true, "boards": 4100, "board": null, "expected": null, "actual": null,
        "fault": null, "mistakes": null, "stderr": null,
    });
    assert_eq!(
        report(&format!("echo starting >&2; {AWK} -v dead=0.0 -v alive=True -v 'comma=, '")),
        expected
    );
    // With an empty line first, and no newline last.
    assert_eq!(report(&format!("printf '\\r\\n%s' \"$({AWK} -v dead=false)\"")), expected);
}

#[test]
fn a_wrong_solution_is_drawn_and_its_mistake_is_named() {
    let script = format!("echo 'a \x1b note' >&2; {AWK} -v wraps=1");
    let output = check(&["--timeout", "600"], &script).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(text.contains("\n 1  1     0  0       [1][1]\n"), "{text}");
    assert!(text.contains("\nAn index of -1 wraps round"), "{text}");
    assert!(text.ends_with("Its standard error:\n  a \\u{1b} note\n"), "{text}");
}

#[test]
fn wrong_values_and_shapes_are_shown_as_they_are() {
    let echo = json!({
        "passed": false, "boards": 2, "board": [[1]], "expected": [[0]], "actual": [[1]],
        "fault": null, "mistakes": ["changes-nothing"], "stderr": null,
    });
    assert_eq!(report("cat"), echo);
    assert_eq!(report("sed 's/.*/[[-1]]/'")["actual"], json!([[-1]]));
    assert_eq!(report("sed 's/.*/[[0,0],[]]/'")["actual"], json!([[0, 0], []]));
}

#[test]
fn a_fault_is_reported_with_the_board_that_caused_it() {
    for (action, fault) in [
        ("exit", "crashed: it exited with status 3"),
        ("debug", r#"bad output: it printed "looking at [[1,0],[1,1]]". Standard output is for"#),
        ("skip", "stopped early: it answered 0 of 1 board"),
    ] {
        let report = report(&format!("{AWK} -v 'on=[[1,0],[1,1]]' -v action={action}"));
        assert_fault(&report, json!([[1, 0], [1, 1]]), fault);
    }
}

#[test]
fn a_hang_is_traced_to_its_board_though_the_earlier_answers_are_still_in_a_buffer() {
    let report = report_with(&["--timeout", "2"], &format!("{AWK} -v 'on=[[0,0]]' -v action=hang"));
    assert_fault(&report, json!([[0, 0]]), "timed out: it gave no answer in 2.0s");
}

#[test]
fn a_solution_that_fails_on_any_input_fails_on_the_first_board() {
    for (script, fault) in [
        ("true", "stopped early: it answered 0 of 1 board"),
        ("kill -KILL $$", "crashed: it was ended by signal 9"),
        ("printf '[['; exit 2", "crashed: it exited with status 2"),
        ("cat; exit 4", "crashed: it exited with status 4 after it had answered"),
        ("echo '[[0.5]]'", "bad output: it printed \"[[0.5]]\". An answer is an array of rows"),
        ("echo None", "bad output: it printed \"None\". A function that works in place"),
        ("printf '\\377'", "bad output: it printed \"\u{fffd}\""),
        ("yes '[[0]]'", "bad output: it printed a board too many"),
        ("yes ''", "bad output: it prints far more"),
        ("yes | tr -d '\\n'", "bad output: it prints far more"),
    ] {
        assert_fault(&report(script), json!([[0]]), fault);
    }
}

#[test]
fn a_solution_that_never_reads_and_floods_its_standard_error_times_out() {
    let report = report_with(&["--timeout", "0.3"], "yes again >&2");
    assert_fault(&report, json!([[0]]), "timed out");
}

#[test]
fn the_timeout_may_be_endless_but_not_zero() {
    assert_eq!(report_with(&["--timeout", "inf"], "cat")["actual"], json!([[1]]));
    assert_eq!(check(&["--timeout", "0"], "cat").output().unwrap().status.code(), Some(2));
}

#[test]
fn only_the_start_and_the_end_of_the_standard_error_are_kept() {
    let report = report("awk 'BEGIN { for (line = 1; line <= 50000; line++) print line }' >&2; exit 1");
    let lines =
        |numbers: RangeInclusive<u32>| numbers.map(|line| line.to_string()).collect::<Vec<_>>().join("\n");
    assert_eq!(
        report["stderr"],
        format!("{}\n[49,976 lines left out]\n{}", lines(1..=8), lines(49_985..=50_000))
    );
}

#[test]
fn a_command_that_cannot_be_started_is_an_error_and_no_shell_is_tried() {
    let program = || Command::new(env!("CARGO_BIN_EXE_sparselife"));
    let output = program().args(["check", "--", "echo hello"]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        message.starts_with("error: cannot start \"echo hello\"") && message.contains("No shell"),
        "{message}"
    );
    assert_eq!(program().arg("check").output().unwrap().status.code(), Some(2));
}

#[test]
fn exit_statuses_are_seen_where_sigchld_is_ignored() {
    for (script, fault) in [(AWK, Value::Null), ("exit 3", json!("crashed: it exited with status 3"))] {
        let mut command = check(&["--json", "--timeout", "600"], script);
        let ignore_sigchld = || {
            // SAFETY: the call installs no handler.
            unsafe { libc::signal(libc::SIGCHLD, libc::SIG_IGN) };
            Ok(())
        };
        // SAFETY: the closure makes one system call and allocates nothing.
        let output = unsafe { command.pre_exec(ignore_sigchld) }.output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((&report["passed"], &report["fault"]), (&json!(fault.is_null()), &fault));
    }
}

#[test]
fn time_for_which_the_checker_is_suspended_does_not_count() {
    // The solution stops the checker for longer than the timeout, and answers only after that. A timeout would
    // be followed by a note, even if the runs after it went well.
    let script = format!("kill -STOP $PPID; sleep 4; kill -CONT $PPID; sleep 0.1; {AWK}");
    let folder = tempfile::tempdir().unwrap();
    let once = format!("if mkdir '{}/once' 2>&-; then {script}; else {AWK}; fi", folder.path().display());
    let output = check(&["--timeout", "3"], &once).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[cfg(target_os = "linux")]
mod children {
    use std::path::Path;
    use std::process::Stdio;
    use std::time::Duration;

    use super::*;

    /// A script that starts two sleepers, one in a session of its own. It adds their ids and its own to `file`.
    fn starting_sleepers(file: &Path, then: &str) -> String {
        format!("sleep 600 & first=$!; setsid sleep 600 & echo $$ $first $! >> '{}'; {then}", file.display())
    }

    #[track_caller]
    fn assert_all_gone(file: &Path) {
        let ids = std::fs::read_to_string(file).unwrap();
        assert!(ids.split_whitespace().count() >= 3);
        for id in ids.split_whitespace() {
            assert!(!Path::new("/proc").join(id).exists(), "process {id} is left");
        }
    }

    #[test]
    fn grandchildren_that_hold_the_pipes_are_not_waited_for_and_not_left() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert_eq!(report(&starting_sleepers(file.path(), "cat"))["actual"], json!([[1]]));
        assert_all_gone(file.path());
    }

    #[test]
    fn a_request_to_terminate_leaves_no_process() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut command = check(&["--timeout", "600"], &starting_sleepers(file.path(), "wait"));
        let mut checker = command.stderr(Stdio::null()).spawn().unwrap();
        while !std::fs::read_to_string(file.path()).unwrap().ends_with('\n') {
            std::thread::sleep(Duration::from_millis(5));
        }
        // SAFETY: the call takes no pointer, and the id is that of our own child.
        unsafe { libc::kill(checker.id() as libc::pid_t, libc::SIGTERM) };
        assert_eq!(checker.wait().unwrap().code(), Some(1));
        assert_all_gone(file.path());
    }
}

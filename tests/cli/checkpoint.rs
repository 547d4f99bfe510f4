//! `run --checkpoint`.

use std::collections::BTreeSet;

use sparselife::{Pattern, Universe, catalog};

use crate::process::Running;
use crate::shell::{ENDLESS, Shell};

/// Waits until `file` has held three generations, each of them that of Gosper's gun.
fn watch_checkpoints(running: &mut Running, shell: &Shell, file: &str) -> u64 {
    let mut seen = BTreeSet::new();
    running.wait_until(|| {
        // A rescue first takes its name with an empty file.
        if shell.path(file).metadata().is_ok_and(|about| about.len() > 0) {
            seen.insert(checked_generation(shell, file));
        }
        seen.len() == 3
    });
    seen.pop_last().unwrap()
}

fn checked_generation(shell: &Shell, file: &str) -> u64 {
    let saved = Pattern::open(shell.path(file)).unwrap();
    let mut gun = Universe::new(&catalog::get("gosper-gun").unwrap());
    gun.advance(saved.generation()).unwrap();
    assert_eq!(saved, gun.pattern());
    saved.generation()
}

#[test]
fn a_run_that_is_killed_leaves_its_last_checkpoint() {
    for options in ["", " --csv a.csv --plot a.svg --timeout 1e6"] {
        let shell = Shell::new();
        let mut running =
            Running::start(shell.command(&format!("{ENDLESS} --checkpoint 0.02 -o a.mc{options}")));
        let last_seen = watch_checkpoints(&mut running, &shell, "a.mc");
        assert_eq!(running.stop(libc::SIGKILL).status, None);
        assert!(checked_generation(&shell, "a.mc") >= last_seen);
    }
}

#[test]
fn checkpoints_change_neither_the_result_nor_the_series() {
    let shell = Shell::new();
    let line = "run acorn -g 5000 --engine hashset --every 700";
    shell.run(&format!("{line} -o plain.rle --csv plain.csv")).quiet();
    shell.run(&format!("{line} -o cut.rle --csv cut.csv --checkpoint 1e-9")).quiet();
    assert_eq!(shell.read("cut.rle"), shell.read("plain.rle"));
    assert_eq!(shell.read("cut.csv"), shell.read("plain.csv"));
}

#[test]
fn the_timeout_holds_whether_it_is_shorter_or_longer_than_the_interval() {
    for options in ["--checkpoint 0.01", "--checkpoint 1e6", "--checkpoint 0.01 --csv a.csv"] {
        let shell = Shell::new();
        let ran =
            shell.run(&format!("{ENDLESS} --timeout 0.1 {options} -o a.mc --json")).says(1, "--timeout");
        let generation = checked_generation(&shell, "a.mc");
        assert!(ran.out.starts_with(&format!("{{\"generation\":{generation},")), "{ran:?}");
    }
}

#[test]
fn failed_checkpoints_share_one_rescued_file_and_the_run_goes_on() {
    let shell = Shell::new();
    let line = format!("{ENDLESS} --checkpoint 0.02 --max-text 1K -o a.rle");
    let mut running = Running::start(shell.command(&line));
    watch_checkpoints(&mut running, &shell, "a.rle.mc");
    let ran = running.stop(libc::SIGTERM).says(1, "cancelled").says(1, "saved as a.rle.mc instead");
    assert_eq!(ran.err.matches("warning: a checkpoint failed").count(), 1, "{ran:?}");
    assert!(!shell.path("a.rle.2.mc").exists());
}

#[test]
fn a_checkpoint_needs_a_file_and_an_interval() {
    let shell = Shell::new();
    for (options, words) in [
        ("--checkpoint 1", "--output"),
        ("--checkpoint 1 -o -", "needs a file"),
        ("--checkpoint 1 -o /dev/stdout", "needs a file"),
        ("--checkpoint 1 -o /dev/null --format rle", "needs a file"),
        ("--checkpoint 1 -o a.cells", "needs .rle or .mc"),
        ("--checkpoint 0 -o a.mc", "above 0"),
        ("--checkpoint inf -o a.mc", "finite"),
        ("--checkpoint=-1 -o a.mc", "number of seconds"),
        ("--checkpoint nan -o a.mc", "number of seconds"),
    ] {
        shell.run(&format!("run glider {options}")).says(2, words);
    }
    assert_eq!(shell.files(), [""; 0]);
}

#[test]
fn a_series_that_cannot_fit_is_refused_before_the_run() {
    let ran = Shell::new().run(&format!("{ENDLESS} --checkpoint 1 -o a.mc --every 1 --csv a.csv --json"));
    assert!(ran.says(1, "samples").out.starts_with("{\"generation\":0,"));
}

/// Starts `line`, kills it after some checkpoints, and gives the generation that `file` is left at.
fn crash(shell: &Shell, line: &str, file: &str) -> u64 {
    let mut running = Running::start(shell.command(line));
    watch_checkpoints(&mut running, shell, file);
    running.stop(libc::SIGKILL);
    checked_generation(shell, file)
}

#[test]
fn the_same_command_carries_on_to_the_same_end() {
    for (source, file) in [("gosper-gun", "a.mc"), ("gosper-gun", "a.rle"), ("a.mc", "a.mc")] {
        let shell = Shell::new();
        if source == file {
            shell.run("run gosper-gun -g 0 -o a.mc").quiet();
        }
        let line = format!("run {source} -g 3e6 --checkpoint 0.02 -o {file} --json --engine");
        let reached = crash(&shell, &format!("{line} hashset"), file);
        shell.run(&format!("{line} hashset --timeout 0")).says(1, "carrying on");
        assert_eq!(checked_generation(&shell, file), reached);
        shell.run(&format!("{line} hashlife")).says(0, "carrying on");
        assert_eq!(checked_generation(&shell, file), 3_000_000);
        assert!(!shell.read(file).contains("checkpoint"));
    }
}

#[test]
fn a_series_is_run_again_without_setting_the_checkpoint_back() {
    let shell = Shell::new();
    let line = "run gosper-gun -g 3e6 --checkpoint 0.02 -o a.mc --every 1e6 --csv a.csv --engine";
    let reached = crash(&shell, &format!("{line} hashset"), "a.mc");
    shell.run(&format!("{line} hashset --timeout 0")).says(1, "again from the start");
    assert_eq!(checked_generation(&shell, "a.mc"), reached);
    shell.run(&format!("{line} hashlife")).says(0, "again from the start");
    assert_eq!((checked_generation(&shell, "a.mc"), shell.read("a.csv").lines().count()), (3_000_000, 5));
}

#[test]
fn a_file_that_is_not_this_runs_is_kept() {
    let shell = Shell::new().with_file("notes.mc", "my notes");
    crash(&shell, &format!("{ENDLESS} --checkpoint 0.02 -o a.mc"), "a.mc");
    shell.run("run glider -g 8 --checkpoint 9 -o done.mc").quiet();
    for (run, file, words) in [
        ("acorn -g 1e15", "a.mc", "another one"),
        ("gosper-gun -g 1e15 --shift 1,0", "a.mc", "another one"),
        ("gosper-gun -g 1e15 --rule B3/S238", "a.mc", "another one"),
        ("gosper-gun -g 1", "a.mc", "past this run's end"),
        ("glider -g 8", "done.mc", "already"),
        ("glider -g 8", "notes.mc", "no checkpoint"),
    ] {
        let before = shell.read(file);
        shell.run(&format!("run {run} --checkpoint 9 -o {file}")).says(1, words);
        assert_eq!(shell.read(file), before);
    }
}

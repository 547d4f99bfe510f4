//! A save that fails after the run: the result goes somewhere else.

use std::fs;

use libc::SIGTERM;
use serde_json::Value;

use crate::process::Running;
use crate::shell::{ENDLESS, Ran, Shell};

/// Checks that `file` holds the generation of Gosper's gun that `ran` reports.
#[track_caller]
fn assert_holds_the_result(shell: &Shell, file: &str, ran: &Ran) {
    let generation = serde_json::from_str::<Value>(&ran.out).unwrap()["generation"].take();
    let expected = shell.run(&format!("run gosper-gun -g {generation} -o -")).quiet();
    assert_eq!(shell.run(&format!("run {file} -g 0 -o -")).quiet(), expected);
}

#[test]
fn results_whose_folder_has_gone_are_saved_in_the_current_one() {
    let shell = Shell::new();
    fs::create_dir(shell.path("out")).unwrap();
    let mut running =
        Running::start(shell.command(&format!("{ENDLESS} -o out/a.rle --csv out/a.csv --json")));
    running.wait_until_catching(SIGTERM);
    fs::remove_dir(shell.path("out")).unwrap();
    let ran = running.stop(SIGTERM).says(1, "saved as a.rle.mc instead").says(1, "saved as a.rescued.csv");
    assert_holds_the_result(&shell, "a.rle.mc", &ran);
    assert!(shell.read("a.rescued.csv").starts_with("generation,population,x,y,width,height\n0,36,"));
}

#[test]
fn without_a_current_folder_the_temporary_one_is_used() {
    let shell = Shell::new();
    fs::create_dir(shell.path("work")).unwrap();
    fs::create_dir(shell.path("temp")).unwrap();
    let mut command = shell.command(&format!("{ENDLESS} -o a.rle --json"));
    command.current_dir(shell.path("work")).env("TMPDIR", shell.path("temp"));
    let mut running = Running::start(command);
    running.wait_until_catching(SIGTERM);
    fs::remove_dir(shell.path("work")).unwrap();
    let ran = running.stop(SIGTERM).says(1, "temp/a.rle.mc instead");
    assert_holds_the_result(&shell, "temp/a.rle.mc", &ran);
}

#[test]
fn a_full_disk_and_a_limit_on_text_do_not_lose_a_stopped_run() {
    for (options, file) in
        [("--format rle -o /dev/full", "sparselife.mc"), ("--max-text 200 -o a.mc", "a.mc.mc")]
    {
        let shell = Shell::new().with_file("gun.rle", &gun_without_comments());
        let line = format!("run gun.rle -g 1e15 --engine hashset --timeout 0.05 {options} --json");
        let ran = shell.run(&line).says(1, &format!("saved as {file} instead"));
        let stopped: Value = serde_json::from_str(&ran.out).unwrap();
        let rescued = shell.run(&format!("run {file} -g 0 --json")).json();
        for field in ["generation", "population", "bounds"] {
            assert_eq!(rescued[field], stopped[field]);
        }
    }
}

fn gun_without_comments() -> String {
    let rle = Shell::new().run("run gosper-gun -g 0 -o -").quiet();
    rle.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
}

#[test]
fn pictures_and_measurements_are_rescued_from_a_full_disk() {
    for (line, ending, start) in [
        ("render glider", "png", &b"\x89PNG"[..]),
        ("compare glider -g 4", "gif", b"GIF89a"),
        ("bench glider -g 4 --allowance 600", "csv", b"pattern,engine"),
    ] {
        let shell = Shell::new();
        std::os::unix::fs::symlink("/dev/full", shell.path(&format!("full.{ending}"))).unwrap();
        let rescued = format!("sparselife.rescued.{ending}");
        shell.run(&format!("{line} -o full.{ending}")).says(1, &format!("saved as {rescued} instead"));
        assert!(fs::read(shell.path(&rescued)).unwrap().starts_with(start), "{line}");
    }
}

//! One file under several names: no output is written over another.

use std::fs::File;
use std::os::unix::fs::symlink;

use crate::shell::{Ran, Shell};

/// Runs `line > name`, and gives what the file then holds.
fn redirected(shell: &Shell, line: &str, name: &str) -> (Ran, Vec<u8>) {
    let ran = shell.command(line).stdout(File::create(shell.path(name)).unwrap()).output().unwrap();
    (ran.into(), std::fs::read(shell.path(name)).unwrap())
}

#[test]
fn every_name_of_standard_output_is_like_a_dash() {
    let shell = Shell::new();
    symlink("/dev/stdout", shell.path("link")).unwrap();
    let mut names = vec!["/dev/stdout", "/dev/fd/1", "link", "f", "./f"];
    if cfg!(target_os = "linux") {
        names.push("/proc/self/fd/1");
    }
    for option in ["-o", "--format macrocell -o", "--csv", "--plot"] {
        let expected = shell.run(&format!("run glider -g 8 {option} -")).quiet();
        for name in &names {
            let (ran, file) = redirected(&shell, &format!("run glider -g 8 {option} {name}"), "f");
            ran.quiet();
            assert_eq!(String::from_utf8(file).unwrap(), expected, "{option} {name}");
        }
        assert_eq!(shell.run(&format!("run glider -g 8 {option} /dev/stdout")).quiet(), expected);
    }
}

#[test]
fn a_file_that_is_also_standard_output_is_written_as_its_ending_says() {
    for (line, name) in [
        ("run glider -g 8 --json -o", "f.mc.gz"),
        ("compare glider -g 8 --json -o", "f.png"),
        ("compare glider -g 8 -o", "f.gif"),
        ("render glider -o", "f.svg"),
    ] {
        let shell = Shell::new();
        shell.run(&format!("{line} {name}")).quiet();
        let expected = std::fs::read(shell.path(name)).unwrap();
        let (ran, file) = redirected(&shell, &format!("{line} {name}"), name);
        assert!(file == expected, "{line}");
        assert_eq!((ran.status, ran.err.starts_with('{')), (Some(0), line.contains("--json")), "{ran:?}");
    }
}

#[test]
fn the_table_of_a_benchmark_makes_way_for_its_file() {
    let shell = Shell::new();
    symlink("/dev/stdout", shell.path("link.json")).unwrap();
    let (ran, file) = redirected(&shell, "bench glider -g 4 --allowance 600 -o link.json", "f");
    ran.quiet();
    assert_eq!(serde_json::from_slice::<Vec<serde_json::Value>>(&file).unwrap().len(), 5);
}

#[test]
fn a_warning_is_not_written_over_a_pattern_on_standard_error() {
    let shell = Shell::new();
    let mut command = shell.command("run glider -g 4 --format plaintext -o /dev/stderr");
    assert!(command.stderr(File::create(shell.path("f")).unwrap()).output().unwrap().status.success());
    let expected = shell.run("run glider -g 4 --format plaintext");
    assert_eq!(shell.read("f"), expected.out + &expected.err);
}

#[test]
fn a_file_that_golly_misreads_gets_a_warning_and_a_pipe_does_not() {
    let shell = Shell::new();
    shell.run("run glider -g 1e10 -o far.rle").says(0, "Golly");
    redirected(&shell, "run glider -g 1e10 -o -", "f").0.says(0, "Golly");
    assert_eq!(shell.run("run glider -g 1e10 -o -").quiet(), shell.read("far.rle"));
}

#[test]
fn two_outputs_in_one_file_are_refused() {
    let shell = Shell::new().with_file("old.rle", "old");
    std::fs::hard_link(shell.path("old.rle"), shell.path("twin")).unwrap();
    symlink("new.csv", shell.path("link.svg")).unwrap();
    symlink(".", shell.path("here")).unwrap();
    let files = shell.files();
    for line in [
        "run glider -o new.rle --csv ./new.rle",
        "run glider -o new.rle --csv here/new.rle",
        "run glider -o old.rle --csv twin",
        "run glider --csv new.csv --plot link.svg",
        "run glider --format rle --csv /dev/stdout",
        "bench glider -g 4 -o new.csv -o link.svg",
    ] {
        shell.run(line).says(2, "different files");
    }
    assert_eq!((shell.files(), shell.read("old.rle")), (files, "old".into()));
}

#[test]
fn any_number_of_outputs_may_be_thrown_away() {
    let report = Shell::new().run("run glider --format rle -o /dev/null --csv /dev/null --json").json();
    assert_eq!(report["generation"], 1);
}

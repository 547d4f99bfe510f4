//! Every command stays within 1.25 times its memory budget plus 10 MB, as the system measures it.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::shell::{Ran, Shell};
use crate::terminal::{last_output, start_in_terminal, wait_for_text};

const BUDGET: u64 = 16 << 20;

/// The manual's 10 MB. Most of it is the program's code, which is larger in a debug build.
const OVERHEAD: u64 = if cfg!(debug_assertions) { 13_000_000 } else { 10_000_000 };

/// One engine for a soup of this size takes much of the budget, and its copies would pass it.
const SOUP_SIDE: usize = 4000;

/// A folder with a soup in `soup.json`.
fn with_soup() -> Shell {
    let shell = Shell::new();
    let mut file = BufWriter::new(File::create(shell.path("soup.json")).unwrap());
    let mut state = 1u64;
    let mut random_digit = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        b'0' + (state >> 63) as u8
    };
    for row in 0..SOUP_SIDE {
        let mut cells = vec![b','; 2 * SOUP_SIDE - 1];
        cells.iter_mut().step_by(2).for_each(|cell| *cell = random_digit());
        file.write_all(if row == 0 { b"[[" } else { b",[" }).unwrap();
        file.write_all(&cells).unwrap();
        file.write_all(b"]").unwrap();
    }
    file.write_all(b"]").unwrap();
    file.flush().unwrap();
    shell
}

/// The most bytes that `child` has had in memory so far; 0 once it has ended.
///
/// The figure from `wait4` would not do: it includes what this process held when it started the child.
fn peak_so_far(child: &Child) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let Some(line) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) else { return 0 };
    line.trim_end_matches("kB").trim().parse::<u64>().unwrap() * 1024
}

/// Says so if `peak` is more than `budget` allows.
fn excess(line: &str, peak: u64, budget: u64) -> Option<String> {
    assert!(peak > 0, "{line} was not measured");
    let allowed = budget + budget / 4 + OVERHEAD;
    (peak > allowed).then(|| format!("{line}: a peak of {peak} bytes, where {allowed} are allowed"))
}

/// Each of `lines` must succeed or name the budget as its reason, and keep to it either way.
fn assert_within(budget: u64, shell: &Shell, lines: &[&str]) {
    let mut excesses = Vec::new();
    for line in lines {
        let mut command = shell.command(&format!("{line} --max-memory {budget}"));
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        let mut peak = peak_so_far(&child);
        while child.try_wait().unwrap().is_none() {
            peak = peak.max(peak_so_far(&child));
            std::thread::sleep(Duration::from_millis(1));
        }
        let ran = Ran::from(child.wait_with_output().unwrap());
        if ran.status != Some(0) {
            ran.says(1, "memory budget");
        }
        excesses.extend(excess(line, peak, budget));
    }
    assert!(excesses.is_empty(), "{excesses:#?}");
}

#[test]
fn run_keeps_to_its_budget_and_saves_what_it_has_run() {
    let shell = with_soup();
    let lines = [
        "run soup.json -g 2 -o a.mc",
        "run a.mc -g 2 --show --csv a.csv -o a.rle",
        "run a.mc -g 8 --checkpoint 0.01 -o b.mc",
    ];
    assert_within(BUDGET, &shell, &lines);
    assert_eq!(shell.files(), ["a.csv", "a.mc", "a.rle", "b.mc", "soup.json"]);
}

#[test]
fn a_run_that_outgrows_its_budget_is_saved_and_opens_again_within_it() {
    let shell = Shell::new();
    assert_within(2 << 20, &shell, &["run acorn --rule B2/S -g 1e9 -o a.mc"]);
    assert_eq!(shell.files(), ["a.mc"]);
    let report = shell.run("run a.mc -g 0 --max-memory 2M --json").json();
    assert!(report["generation"].as_u64() > Some(100), "{report}");
}

#[test]
fn step_keeps_to_its_budget() {
    let lines = ["step soup.json -g 2", "step soup.json --method copy", "step soup.json --method sparse"];
    assert_within(BUDGET, &with_soup(), &lines);
}

#[test]
fn compare_keeps_to_its_budget() {
    assert_within(
        BUDGET,
        &with_soup(),
        &["compare soup.json -g 4 --json", "compare soup.json -g 3 -o a.gif"],
    );
}

#[test]
fn identify_keeps_to_its_budget() {
    assert_within(BUDGET, &with_soup(), &["identify soup.json -g 4"]);
}

#[test]
fn bench_keeps_to_its_budget() {
    assert_within(BUDGET, &with_soup(), &["bench soup.json -g 2 --allowance 600"]);
}

#[test]
fn render_keeps_to_its_budget() {
    let lines = [
        "render soup.json -g 2 -o a.png",
        "render soup.json -g 2 -o a.gif",
        "render soup.json -o a.svg",
        "render glider --size 8000x8000 -o b.png",
    ];
    assert_within(BUDGET, &with_soup(), &lines);
}

#[test]
fn view_keeps_to_its_budget() {
    let shell = with_soup();
    let (mut terminal, mut child) =
        start_in_terminal(&shell, &format!("view soup.json --max-memory {BUDGET}"));
    for (keys, generation) in [("", 0), ("g2\r", 2), ("b", 1)] {
        terminal.write_all(keys.as_bytes()).unwrap();
        wait_for_text(&mut terminal, &[&format!("/s  gen {generation} "), "budget"]);
    }
    let peak = peak_so_far(&child);
    terminal.write_all(b"q").unwrap();
    last_output(&mut terminal);
    assert!(child.wait().unwrap().success());
    assert_eq!(excess("view", peak, BUDGET), None);
}

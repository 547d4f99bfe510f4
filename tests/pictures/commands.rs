//! `render`, `compare -o`, `run --show` and `view` from the command line.

use std::collections::{BTreeMap, BTreeSet};

use assert_cmd::cargo::cargo_bin_cmd;
use sparselife::{Cell, Rect, catalog};

use crate::decode::{self, BACKGROUND, DIFFERING, ESCAPED, LIVE};

struct Finished {
    status: i32,
    stdout: String,
    stderr: String,
    /// The contents of each file in the folder that it ran in.
    files: Vec<Vec<u8>>,
}

fn sparselife(arguments: &str, input: &str) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    let output = cargo_bin_cmd!("sparselife")
        .current_dir(&folder)
        .args(arguments.split(' '))
        .write_stdin(input)
        .output()
        .unwrap();
    Finished {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        files: folder
            .path()
            .read_dir()
            .unwrap()
            .map(|file| std::fs::read(file.unwrap().path()).unwrap())
            .collect(),
    }
}

fn picture(arguments: &str, input: &str) -> Vec<u8> {
    let mut finished = sparselife(arguments, input);
    assert_eq!((finished.status, finished.stderr.as_str(), finished.files.len()), (0, "", 1), "{arguments}");
    finished.files.remove(0)
}

/// Life by its definition, with every cell outside `board` dead.
fn after(name: &str, generations: u64, board: Rect) -> BTreeSet<Cell> {
    let start = catalog::get(name).unwrap().cells_in(board).collect();
    (0..generations).fold(start, |live: BTreeSet<Cell>, _| {
        let mut counts = BTreeMap::new();
        live.iter().flat_map(|cell| cell.neighbours()).for_each(|cell| *counts.entry(cell).or_insert(0) += 1);
        counts.retain(|cell, count| {
            board.contains(*cell) && (*count == 3 || *count == 2 && live.contains(cell))
        });
        counts.into_keys().collect()
    })
}

const WINDOW: Rect = Rect::new(-20, -20, 70, 60);
const PLAIN: &str = "--window -20,-20,70,60 --cell-size 1 --no-caption";

#[test]
fn render_shows_the_generation_asked_for() {
    for (option, generations) in [("", 0), (" -g 77", 77)] {
        let png = decode::png(&picture(&format!("render gosper-gun {PLAIN} -o a.png{option}"), ""));
        assert_eq!(png.cells(WINDOW, 0, 1, LIVE), after("gosper-gun", generations, Rect::PLANE));
    }
}

#[test]
fn a_gif_has_both_ends_of_its_range() {
    let frames = decode::gif(&picture(
        &format!("render r-pentomino --from 5 -g 27 --every 10 --fps 4 {PLAIN} -o a.gif"),
        "",
    ));
    let found: Vec<_> =
        frames.iter().map(|(frame, delay)| (frame.cells(WINDOW, 0, 1, LIVE), *delay)).collect();
    assert_eq!(
        found,
        [5, 15, 25, 27].map(|generations| (after("r-pentomino", generations, Rect::PLANE), 25))
    );
}

#[test]
fn a_fitted_gif_keeps_a_spaceship_in_view() {
    for (option, length) in [("", 120), (" -g 0", 1), (" -g 600", 301)] {
        let frames =
            decode::gif(&picture(&format!("render glider --cell-size 1 --no-caption -o a.gif{option}"), ""));
        assert_eq!(frames.iter().map(|(frame, _)| frame.count(LIVE)).collect::<Vec<_>>(), vec![5; length]);
    }
}

#[test]
fn the_gun_after_a_trillion_generations_is_a_diagonal() {
    let png = decode::png(&picture("render gosper-gun -g 1e12 --size 200x200 --no-caption -o a.png", ""));
    assert!(
        (6..194).all(|place| png.at(place, place) != BACKGROUND && png.at(place, place - 6) == BACKGROUND)
    );
}

#[test]
fn a_name_like_markup_is_text_in_the_svg() {
    let svg = picture("render - -o a.svg", "#N <script>&\nx = 3, y = 1\n3o!");
    assert_eq!(decode::svg_texts(&svg), ["<script>&", "gen 0", "pop 3"]);
}

#[test]
fn an_unnamed_pattern_is_named_after_its_file() {
    let folder = tempfile::tempdir().unwrap();
    for (text, title) in [("3o!", "row"), ("#N Blinker\nx = 3, y = 1\n3o!", "Blinker")] {
        let path = folder.path().join("row.rle");
        std::fs::write(&path, text).unwrap();
        assert_eq!(decode::svg_texts(&picture(&format!("render {} -o a.svg", path.display()), ""))[0], title);
    }
}

#[test]
fn an_animation_of_the_main_part_has_all_the_ash_and_no_glider() {
    let arguments = "render r-pentomino -g 40000 --every 1000 --fit main --cell-size 1 --no-caption -o a.gif";
    let frames = decode::gif(&picture(arguments, ""));
    let populations = [0, 2, 40].map(|frame| frames[frame].0.count(LIVE));
    assert_eq!((populations, frames.len()), ([5, 86, 86], 41));
}

#[test]
fn a_window_that_misses_the_pattern_gets_a_warning() {
    let finished = sparselife("render glider -g 40 --window 0,0,5,5 -o a.png", "");
    assert_eq!((finished.status, finished.files.len()), (0, 1));
    assert!(finished.stderr.contains("misses the pattern, which is 3×3 at (10, 10)"), "{}", finished.stderr);
}

#[test]
fn bad_requests_are_refused_and_leave_no_file() {
    for (arguments, status, words) in [
        ("render glider", 2, "--output"),
        ("render glider -o a.jpg", 1, "a.jpg: the name of a picture ends in .png, .svg or .gif"),
        ("render glider -o missing/a.png", 1, "missing/a.png"),
        ("render glider -o a.png --window 1,2,3", 2, "X,Y,W,H"),
        ("render glider -o a.png --window 0,0,0,4", 1, "has no cells"),
        ("render glider -o a.png --size 99999x10", 1, "too large"),
        ("render glider -o a.png --fit most", 2, "all, main"),
        ("render glider -o a.png --fit main --window 0,0,4,4", 2, "--window"),
        ("render glider -o a.png --every 2", 2, ".gif"),
        ("render glider -o a.gif --every 0", 2, "at least 1"),
        ("render glider -o a.gif --from 9 -g 8", 2, "after the end"),
        ("render glider -o a.gif --fps 0", 2, "from 0.01 to 50"),
        ("render glider -o a.gif -g 1e6 --every 1", 1, "--every 101 or more"),
        ("render glider -o a.gif -g 1e15 --engine hashset --timeout 0", 1, "time limit"),
        ("compare glider -g 9 --size 90x90", 2, "--output"),
        ("compare glider -g 9 -o a.png --frame 10", 2, "after the end"),
        ("compare glider -g 9 -o a.gif --frame 1", 2, "--from"),
        ("view glider", 1, "view needs a terminal"),
    ] {
        let finished = sparselife(arguments, "");
        assert_eq!((finished.status, finished.files.len()), (status, 0), "{arguments}: {}", finished.stderr);
        assert!(finished.stderr.contains(words), "{arguments}: {}", finished.stderr);
    }
}

#[test]
fn each_frame_of_a_comparison_marks_where_the_runs_differ() {
    // A small board, one that is run sparsely, and one that the pattern starts outside.
    for board in [Rect::new(-3, -3, 9, 8), Rect::new(-3, -3, 1 << 40, 8), Rect::new(1, -4, 12, 12)] {
        let Rect { x, y, width, height } = board;
        let arguments = format!(
            "compare r-pentomino -g 30 --at {x},{y} --columns {width} --rows {height} {PLAIN} --every 3 -o a.gif"
        );
        let frames = decode::gif(&picture(&arguments, ""));
        assert_eq!(frames.len(), 11);
        for ((frame, _), generation) in frames.iter().zip((0..).step_by(3)) {
            let (bounded, unbounded) =
                (after("r-pentomino", generation, board), after("r-pentomino", generation, Rect::PLANE));
            let (inside, outside): (BTreeSet<_>, _) =
                unbounded.into_iter().partition(|&cell| board.contains(cell));
            let panel = |left| [LIVE, DIFFERING, ESCAPED].map(|colour| frame.cells(WINDOW, left, 1, colour));
            assert_eq!(
                panel(0),
                [&bounded & &inside, &bounded - &inside, BTreeSet::new()],
                "{board} {generation}"
            );
            assert_eq!(
                panel(frame.width - 70),
                [&bounded & &inside, &inside - &bounded, outside],
                "{board} {generation}"
            );
        }
    }
}

#[test]
fn a_still_comparison_shows_the_first_difference_unless_told() {
    for (options, generation) in [("-g 20", "gen 3"), ("-g 1", "gen 1"), ("-g 20 --frame 9", "gen 9")] {
        let svg = picture(&format!("compare - {options} -o a.svg"), "[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]");
        assert_eq!(decode::svg_texts(&svg)[3], generation);
    }
}

#[test]
fn show_prints_small_patterns_cell_by_cell_and_large_ones_zoomed_out() {
    for (input, start) in [
        ("bo$2bo$3o!", ".O.\n..O\nOOO\n".to_owned()),
        ("!", "(no live cells)\n".to_owned()),
        ("100o!", "⠉".repeat(50) + "\n(a dot is one cell)\n"),
        ("x = 0, y = 0\no1023bo!", format!("⠁{}⠁\n(a dot is 8×8 cells)\n", " ".repeat(63))),
    ] {
        let stdout = sparselife("run - -g 0 --show", input).stdout;
        assert!(stdout.starts_with(&start), "{stdout}");
    }
}

#[test]
fn a_board_is_run_within_the_edges_that_are_asked_for_and_the_report_says_which() {
    let board = Rect::new(0, 0, 3, 4);
    for (option, words, cells) in [
        ("", "on the unbounded plane; --dead-edges", after("glider", 4, Rect::PLANE)),
        (" --dead-edges", "3×4 with dead edges", after("glider", 4, board)),
        (" --dead-edges --json", r#""edges":"dead""#, after("glider", 4, board)),
    ] {
        let finished = sparselife(
            &format!("render - -g 4 {PLAIN} -o a.png{option}"),
            "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]",
        );
        assert!(finished.stdout.contains(words), "{}", finished.stdout);
        assert_eq!(decode::png(&finished.files[0]).cells(WINDOW, 0, 1, LIVE), cells);
    }
    // A glider is back in its place after going once round a torus of 5×5.
    let png = picture(&format!("render glider --crop 0,0,5,5 --torus -g 20 {PLAIN} -o a.png"), "");
    assert_eq!(decode::png(&png).cells(WINDOW, 0, 1, LIVE), after("glider", 0, Rect::PLANE));
}

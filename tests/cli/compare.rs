//! `compare`.

use serde_json::{Value, json};

use crate::shell::{GLIDER_BOARD, Shell};

fn rect(x: i64, y: i64, width: u64, height: u64) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}

#[test]
fn the_classic_example_as_json() {
    let expected = json!({
        "first_escape": 3, "first_difference": 4, "smallest_board": rect(0, 0, 8, 8),
        "board": rect(0, 0, 3, 4), "generations": 20, "differing_count": 2, "differing_cells": [[2, 1], [2, 2]],
    });
    assert_eq!(Shell::new().pipe(GLIDER_BOARD, "compare - -g 20 --json").json(), expected);
}

#[test]
fn the_classic_example_in_sentences_and_side_by_side() {
    let expected = "\
The board has 4 rows and 3 columns, with its top-left cell at (0, 0).
A live cell first escapes from the board at generation 3.
The two runs first differ inside the board at generation 4, in 2 cells: (2, 1), (2, 2).
The smallest board that is exact up to generation 20 has 8 rows and 8 columns, with its top-left cell at (0, 0).

Generation 4 (X is alive in that run alone):
  bounded   unbounded
  ...       ...
  ...       ..X
  ..X       ...
  .OO       .OO
";
    assert_eq!(Shell::new().pipe(GLIDER_BOARD, "compare - -g 20").quiet(), expected);
}

#[test]
fn the_board_is_the_bounds_or_centred_or_where_it_is_put() {
    let board = |options: &str| {
        Shell::new().run(&format!("compare glider -g 0 --json{options}")).json()["board"].take()
    };
    assert_eq!(board(""), rect(0, 0, 3, 3));
    assert_eq!(board(" --rows 7 --columns 10"), rect(-3, -2, 10, 7));
    assert_eq!(board(" --rows 1 --columns 1"), rect(1, 1, 1, 1));
    assert_eq!(board(" --rows 7 --columns 10 --at -3,-4"), rect(-3, -4, 10, 7));
    assert_eq!(board(" --at 1,0"), rect(1, 0, 3, 3));
    Shell::new().run("compare glider -g 1 --rows 5").says(2, "--columns");
}

#[test]
fn nested_arrays_move_with_their_cells() {
    let report = Shell::new().pipe(GLIDER_BOARD, "compare - -g 20 --at -10,5 --json").json();
    assert_eq!([&report["first_escape"], &report["smallest_board"]], [&json!(3), &rect(-10, 5, 8, 8)]);
}

#[test]
fn plaintext_keeps_its_drawn_size_and_moves_with_its_cells_as_any_board_does() {
    let compare = |options: &str| {
        Shell::new().pipe("!\n....\n.OO.\n.OO.\n", &format!("compare - -g 1 --json{options}"))
    };
    assert_eq!(compare("").json()["board"], rect(0, 0, 4, 3));
    let moved = compare(" --at 9,9").json();
    assert_eq!([&moved["board"], &moved["smallest_board"]], [&rect(9, 9, 4, 3), &rect(10, 10, 2, 2)]);
}

#[test]
fn a_pattern_that_starts_outside_escapes_at_once() {
    let report = Shell::new().run("compare blinker -g 1e18 --at 50,50 --json").json();
    assert_eq!([&report["first_escape"], &report["first_difference"]], [&json!(0), &Value::Null]);
}

#[test]
fn nothing_happens_on_an_empty_board() {
    let report = Shell::new().pipe("[]", "compare - -g 1e18 --json").json();
    for field in ["first_escape", "first_difference", "smallest_board", "board", "differing_cells"] {
        assert_eq!(report.get(field), Some(&Value::Null), "{field}");
    }
}

#[test]
fn a_vast_board_costs_nothing_and_one_off_the_plane_is_refused() {
    let report = Shell::new().run("compare glider -g 1e12 --rows 1e9 --columns 1e9 --at 0,0 --json").json();
    // On its own 3×3 the glider escapes at generation 1, and each cell more takes it four.
    assert_eq!(report["first_escape"], 1 + 4 * (1_000_000_000u64 - 3));
    Shell::new().run("compare glider -g 1 --rows 1e19 --columns 1e19").says(1, "outside the plane");
}

#[test]
fn a_bounded_plane_is_the_board_and_a_torus_is_refused() {
    let shell = Shell::new();
    let expected = shell.run("compare glider -g 40 --rows 8 --columns 8 --at -4,-4 --json").quiet();
    assert_eq!(shell.run("compare glider -g 40 --rule B3/S23:P8,8 --json").quiet(), expected);
    shell.run("compare glider -g 40 --rule B3/S23:P8,8 --rows 9 --columns 9").says(1, "leave one out");
    shell.run("compare glider -g 40 --rule B3/S23:T8,8").says(1, "not a torus");
    shell.pipe("wrap: true\n010\n111", "compare - -g 4").says(1, "not a torus");
}

#[test]
fn a_comparison_can_run_out_of_time() {
    Shell::new().run("compare acorn --rule B2/S23 -g 1e9 --timeout 0.05").says(1, "time limit");
}

#[test]
fn a_long_list_of_differing_cells_is_cut_short() {
    let shell = Shell::new().with_file("row.rle", "20o!");
    let count = shell.run("compare row.rle -g 2 --json").json()["differing_count"].as_u64().unwrap();
    let out = shell.run("compare row.rle -g 2").quiet();
    assert!(out.contains(&format!(") and {} more.\n", count - 8)), "{out}");
}

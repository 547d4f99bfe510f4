//! The checker, given right and wrong solutions.

use sparselife::bounded::{self, Checker};

use crate::model::{Counts, LIFE, Rows};

fn right(rows: &mut Rows) {
    *rows = LIFE.step_rows(rows, false);
}

fn population(rows: &[Vec<i32>]) -> i32 {
    rows.iter().flatten().sum()
}

#[test]
fn a_right_solution_passes() {
    assert_eq!(Checker::new().empty_boards(true).check(right), Ok(()));
}

#[test]
fn wrapped_edges_fail_on_a_tiny_board() {
    let found = bounded::check(|rows: &mut Rows| *rows = LIFE.step_rows(rows, true)).unwrap_err();
    let board = found.board().to_vec();
    assert!(board.len() * board[0].len() <= 2, "{found}");
    assert_eq!(found.expected(), LIFE.step_rows(&board, false));
    assert_eq!(found.actual(), Some(&LIFE.step_rows(&board, true)[..]));
}

#[test]
fn a_fault_at_eight_neighbours_is_found() {
    let found =
        bounded::check(|rows: &mut Rows| *rows = Counts("38", "23").step_rows(rows, false)).unwrap_err();
    assert_eq!(found.board(), [[1, 1, 1], [1, 0, 1], [1, 1, 1]]);
}

#[test]
fn a_fault_past_a_word_is_shrunk_to_the_least_board_that_shows_it() {
    let forgets_column_64 = |rows: &mut Rows| {
        right(rows);
        rows.iter_mut().filter_map(|row| row.get_mut(64)).for_each(|cell| *cell = 0);
    };
    let found = bounded::check(forgets_column_64).unwrap_err();
    let board = found.board();
    assert!(board.len() <= 3 && board[0].len() <= 66 && population(board) == 3, "{found}");
}

#[test]
fn a_panic_is_a_failure_and_empty_boards_are_tried_only_on_request() {
    let needs_a_row = |rows: &mut Rows| {
        assert!(!rows.is_empty(), "no first row");
        right(rows);
    };
    assert_eq!(Checker::new().random_boards(0).check(needs_a_row), Ok(()));
    let found = Checker::new().empty_boards(true).check(needs_a_row).unwrap_err();
    assert_eq!(found.actual(), None);
    assert_eq!(found.to_string(), "board:    []\nexpected: []\npanicked: no first row");
}

#[test]
fn the_seed_decides_the_boards() {
    let boards = |seed| {
        let mut seen = Vec::new();
        let record = |rows: &mut Rows| {
            seen.push(rows.clone());
            bounded::game_of_life(rows).unwrap();
        };
        Checker::new().seed(seed).random_boards(5).check(record).unwrap();
        seen
    };
    assert!(boards(1) == boards(1) && boards(1) != boards(2));
}

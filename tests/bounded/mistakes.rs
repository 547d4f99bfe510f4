//! Naming the classic mistakes, and drawing a counterexample.

use sparselife::bounded::{self, Mistake};

use crate::model::{Counts, LIFE, Rows};

fn mistakes(step: impl FnMut(&mut Rows)) -> Vec<Mistake> {
    bounded::check(step).unwrap_err().mistakes().to_vec()
}

/// How a solution turns a neighbour's row or column into an index, given the number of them.
type Indexing = fn(i32, i32) -> Option<i32>;

const CHECKED: Indexing = |index, length| (0..length).contains(&index).then_some(index);
const MODULO: Indexing = |index, length| Some(index.rem_euclid(length));
const AS_IN_PYTHON: Indexing = |index, length| (index < length).then_some(index.rem_euclid(length));

/// The usual solution, with the choices at which it usually goes wrong.
#[derive(Clone, Copy)]
struct Usual {
    row: Indexing,
    column: Indexing,
    reads_a_copy: bool,
    subtracts_itself: bool,
}

const RIGHT: Usual = Usual { row: CHECKED, column: CHECKED, reads_a_copy: true, subtracts_itself: true };

impl Usual {
    fn step(self, board: &mut Rows) {
        let old = board.clone();
        let height = board.len() as i32;
        let width = board[0].len() as i32;
        for y in 0..height {
            for x in 0..width {
                let source = if self.reads_a_copy { &old } else { &*board };
                let own = source[y as usize][x as usize];
                let mut count = if self.subtracts_itself { -own } else { 0 };
                for row in (y - 1..=y + 1).filter_map(|row| (self.row)(row, height)) {
                    for column in (x - 1..=x + 1).filter_map(|column| (self.column)(column, width)) {
                        count += source[row as usize][column as usize];
                    }
                }
                board[y as usize][x as usize] = i32::from(count == 3 || (count == 2 && own == 1));
            }
        }
    }
}

/// The right next generation, but with each cell written as `value(old, new)`.
fn step_writing(board: &mut Rows, value: fn(i32, i32) -> i32) {
    let next = LIFE.step_rows(board, false);
    for (cell, &new) in board.iter_mut().flatten().zip(next.iter().flatten()) {
        *cell = value(*cell, new);
    }
}

#[test]
fn each_classic_mistake_is_named_and_fails_on_a_tiny_board() {
    use Mistake::*;
    let cases: [(Usual, &[Mistake]); 7] = [
        (Usual { reads_a_copy: false, ..RIGHT }, &[UpdatesInPlace]),
        (Usual { subtracts_itself: false, ..RIGHT }, &[CountsItself]),
        (Usual { row: MODULO, column: MODULO, ..RIGHT }, &[WrapsRoundEdges]),
        (Usual { column: MODULO, ..RIGHT }, &[WrapsRoundEdges]),
        (Usual { row: AS_IN_PYTHON, ..RIGHT }, &[NegativeIndexWraps]),
        (Usual { row: AS_IN_PYTHON, column: AS_IN_PYTHON, ..RIGHT }, &[NegativeIndexWraps]),
        (Usual { reads_a_copy: false, subtracts_itself: false, ..RIGHT }, &[UpdatesInPlace, CountsItself]),
    ];
    assert_eq!(bounded::check(|board| RIGHT.step(board)), Ok(()));
    for (solution, expected) in cases {
        let found = bounded::check(|board| solution.step(board)).unwrap_err();
        assert_eq!(found.mistakes(), expected, "{found}");
        assert!(found.board().concat().len() <= 9, "{found}");
    }
}

#[test]
fn swapped_rows_and_columns_are_named_whether_they_panic_or_not() {
    let transposes = |board: &mut Rows| {
        let next = LIFE.step_rows(board, false);
        *board = (0..next[0].len()).map(|column| next.iter().map(|row| row[column]).collect()).collect();
    };
    assert_eq!(mistakes(transposes), [Mistake::SwapsRowsAndColumns]);

    let reads_neighbours_transposed = |board: &mut Rows| {
        let old = board.clone();
        let around = |index: usize, length: usize| index.saturating_sub(1)..length.min(index + 2);
        for (y, row) in board.iter_mut().enumerate() {
            for (x, cell) in row.iter_mut().enumerate() {
                let block: i32 = around(x, old[0].len()).flat_map(|x| &old[x][around(y, old.len())]).sum();
                let count = block - old[x][y];
                *cell = i32::from(count == 3 || (count == 2 && *cell == 1));
            }
        }
    };
    assert_eq!(mistakes(reads_neighbours_transposed), [Mistake::SwapsRowsAndColumns]);

    let swaps_the_limits = |board: &mut Rows| {
        let next = LIFE.step_rows(board, false);
        for row in 0..next[0].len() {
            board[row][..next.len()].copy_from_slice(&next[row][..next.len()]);
        }
    };
    assert_eq!(mistakes(swaps_the_limits), [Mistake::SwapsRowsAndColumns]);
}

#[test]
fn markers_that_are_left_are_named() {
    let unshifted = |board: &mut Rows| step_writing(board, |old, new| old + 2 * new);
    assert_eq!(mistakes(unshifted), [Mistake::LeavesMarkers]);
    let deaths_as_minus_one =
        |board: &mut Rows| step_writing(board, |old, new| if old > new { -1 } else { new });
    assert_eq!(mistakes(deaths_as_minus_one), [Mistake::LeavesMarkers]);
}

#[test]
fn a_mistake_that_fits_only_some_boards_is_not_named() {
    // Its smallest counterexample, [[1, 1]], is also that of counting the cell itself.
    assert_eq!(mistakes(|board| *board = Counts("3", "123").step_rows(board, false)), []);
    assert_eq!(mistakes(|board| step_writing(board, |old, new| old & new)), []);

    let wraps_only_squares = |board: &mut Rows| *board = LIFE.step_rows(board, board.len() == board[0].len());
    assert_eq!(mistakes(wraps_only_squares), []);

    let skips_single_rows = |board: &mut Rows| {
        if board.len() > 1 || board[0].len() == 1 {
            RIGHT.step(board);
        }
    };
    assert_eq!(mistakes(skips_single_rows), []);
}

#[test]
fn the_text_draws_the_boards_and_marks_the_wrong_cells() {
    let births_as_two = |board: &mut Rows| step_writing(board, |old, new| new * (2 - old));
    let expected = "\
board:    [[1, 1], [1, 0]]
expected: [[1, 1], [1, 1]]
actual:   [[1, 1], [1, 2]]

 board    expected    actual
 1  1     1  1        1  1
 1  0     1  1        1 [2]

The cell in brackets is wrong: row 1, column 1.

It leaves its markers in the board. A last pass should turn each of them into 0 or 1.";
    assert_eq!(bounded::check(births_as_two).unwrap_err().to_string(), expected);
}

#[test]
fn of_a_large_board_the_part_around_the_wrong_cell_is_drawn() {
    let sets_column_40 = |board: &mut Rows| {
        RIGHT.step(board);
        if let Some(cell) = board[0].get_mut(40) {
            *cell = 1;
        }
    };
    let text = bounded::check(sets_column_40).unwrap_err().to_string();
    assert!(text.contains("0  0  0  0  0  0  0  0 [1]\n"), "{text}");
    assert!(
        text.contains("1 row and 41 columns. The part that is drawn starts at row 0, column 32."),
        "{text}"
    );
}

#[test]
fn a_result_of_the_wrong_shape_is_described() {
    let text = |step: fn(&mut Rows)| bounded::check(step).unwrap_err().to_string();
    assert!(
        text(Vec::clear).ends_with("shape: 0 rows and 0 columns, where the board has 1 row and 1 column.")
    );
    assert!(text(|board| board.push(vec![0, 0])).ends_with("shape: its rows differ in length."));
}

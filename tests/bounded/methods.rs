//! The named solutions.

use proptest::prelude::*;
use sparselife::bounded::{self, Board, CellValue, Edges, Method};
use sparselife::{Cell, ErrorKind, Result};

use crate::model::{Counts, GLIDER, LIFE, Rows, any_rows, seeded};

type Solution<C> = fn(&mut [Vec<C>]) -> Result<()>;

fn for_any_cell<C: CellValue>() -> [Solution<C>; 5] {
    [bounded::game_of_life, bounded::copy, bounded::row_buffer, bounded::packed, bounded::sparse]
}

fn solutions() -> impl Iterator<Item = Solution<i32>> {
    for_any_cell().into_iter().chain([bounded::sign_magnitude, bounded::second_bit] as [Solution<i32>; 2])
}

fn converted<C>(rows: &Rows, convert: impl Fn(i32) -> C) -> Vec<Vec<C>> {
    rows.iter().map(|row| row.iter().copied().map(&convert).collect()).collect()
}

#[test]
fn every_solution_steps_the_classic_example() {
    for solution in solutions() {
        let mut rows = GLIDER.map(Vec::from);
        solution(&mut rows).unwrap();
        assert_eq!(rows, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
    }
}

#[test]
fn a_bad_board_is_named_by_row_and_column_and_left_as_it_was() {
    let cases = [
        (vec![vec![1, 1, 1], vec![1, 0, 2]], "row 1, column 2: found 2; expected 0 or 1", Cell::new(2, 1)),
        (vec![vec![1, 1], vec![-1, 1]], "row 1, column 0: found -1; expected 0 or 1", Cell::new(0, 1)),
        (vec![vec![257]], "row 0, column 0: found 257; expected 0 or 1", Cell::new(0, 0)),
        (vec![vec![1, 1], vec![1, 1], vec![1]], "row 2, column 1: this row's length is 1", Cell::new(1, 2)),
        (vec![vec![], vec![1]], "row 1, column 0: this row's length is 1", Cell::new(0, 1)),
    ];
    for (rows, message, cell) in cases {
        for solution in solutions() {
            let mut tried = rows.clone();
            let error = solution(&mut tried).unwrap_err();
            assert_eq!((error.kind(), error.cell()), (ErrorKind::InvalidBoard, Some(cell)));
            assert!(error.to_string().starts_with(message), "{error}");
            assert_eq!(tried, rows);
        }
    }
}

#[test]
fn a_method_refuses_what_it_does_not_run() {
    let glider = Board::from_rows(&GLIDER).unwrap();
    let runners = |board: Board| -> Vec<String> {
        let runs = |method: &&Method| method.advance(&mut board.clone(), 1).is_ok();
        Method::ALL.iter().filter(runs).map(Method::to_string).collect()
    };
    assert_eq!(runners(glider.clone().with_rule(Counts("36", "23").rule())), ["packed", "sparse"]);
    assert_eq!(runners(glider.with_edges(Edges::Torus)), ["packed"]);
}

#[test]
fn an_unknown_method_lists_the_known_ones() {
    let error = "fast".parse::<Method>().unwrap_err().to_string();
    assert!(error.ends_with("copy, sign-magnitude, second-bit, row-buffer, packed, sparse"), "{error}");
}

#[test]
fn a_board_that_repeats_skips_whole_periods() {
    // Ten cells in a row become the pentadecathlon, of period 15, within two generations.
    let mut rows = vec![vec![0; 18]; 11];
    rows[5][4..14].fill(1);
    for generations in [1_000_000_000_000_000_007, u64::MAX] {
        let expected = (0..15 + generations % 15).fold(rows.clone(), |rows, _| LIFE.step_rows(&rows, false));
        for method in Method::ALL {
            let mut board = Board::from_rows(&rows).unwrap();
            method.advance(&mut board, generations).unwrap();
            assert_eq!((board.generation(), board.to_rows()), (generations, expected.clone()), "{method}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_solution_follows_the_model_on_every_type(rows in any_rows()) {
        fn check<C: CellValue>(solution: Solution<C>, rows: &Rows, convert: fn(i32) -> C) {
            let mut actual = converted(rows, convert);
            solution(&mut actual).unwrap();
            assert_eq!(actual, converted(&LIFE.step_rows(rows, false), convert));
        }
        solutions().for_each(|solution| check(solution, &rows, |cell| cell));
        for_any_cell().into_iter().for_each(|solution| check(solution, &rows, |cell| cell == 1));
        check(bounded::second_bit, &rows, |cell| cell as u8);
        check(bounded::sign_magnitude, &rows, |cell| cell as i8);
    }

    #[test]
    fn every_method_follows_the_model_for_many_generations(rows in any_rows(), generations in 0..40u64) {
        let expected = (0..generations).fold(rows.clone(), |rows, _| LIFE.step_rows(&rows, false));
        for method in Method::ALL {
            let mut board = Board::from_rows(&rows).unwrap().moved_to(Cell::new(-(1 << 62), 77)).unwrap();
            method.advance(&mut board, generations).unwrap();
            prop_assert_eq!(&board.to_rows::<i32>(), &expected, "{}", method);
        }
    }
}

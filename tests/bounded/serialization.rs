//! Boards and reports through serde.

use serde_json::{from_str, json, to_string, to_value};
use sparselife::bounded::{self, Answers, Board, Checker, Edges, Mistake};
use sparselife::{Cell, Rect};

use crate::model::{Counts, GLIDER, Rows};

const TORUS: &str = concat!(
    r#"{"rect":{"x":-5,"y":7,"width":3,"height":2},"#,
    r#""rule":"B36/S23","edges":"torus","generation":9,"rows":[[0,1,0],[1,1,0]]}"#
);

#[test]
fn a_board_keeps_its_place_rule_edges_and_generation() {
    let board: Board = from_str(TORUS).unwrap();
    assert_eq!(board, Board::from_rows(&[[0, 1, 0], [1, 1, 0]]).unwrap().moved_to(Cell::new(-5, 7)).unwrap());
    assert_eq!(
        (board.rule(), board.edges(), board.generation()),
        (Counts("36", "23").rule(), Edges::Torus, 9)
    );
    assert_eq!(to_string(&board).unwrap(), TORUS);

    for rect in [Rect::new(1, 2, 0, 3), Rect::new(1, 2, 3, 0)] {
        let empty = Board::new(rect).unwrap();
        assert_eq!(from_str::<Board>(&to_string(&empty).unwrap()).unwrap(), empty);
    }
}

#[test]
fn a_bad_board_is_an_error() {
    for (right, wrong, message) in [
        ("[1,1,0]", "[1,2,0]", "row 1, column 1: found 2"),
        ("[1,1,0]", "[1,1]", "row 1, column 2: this row's length is 2"),
        (r#""height":2"#, r#""height":1000000000000"#, "cells have 2 rows and 3 columns"),
        (r#""width":3"#, r#""width":2"#, "cells have 2 rows and 3 columns"),
        ("-5", "9223372036854775000", "outside the plane"),
        ("S23", "S23:T3,2", "has a grid"),
        ("torus", "cube", "unknown variant"),
    ] {
        let error = from_str::<Board>(&TORUS.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_comparison_has_the_fields_of_the_command() {
    let comparison = bounded::compare(&Board::from_rows(&GLIDER).unwrap(), 20).unwrap();
    let expected = concat!(
        r#"{"first_escape":3,"first_difference":4,"smallest_board":{"x":0,"y":0,"width":8,"height":8},"#,
        r#""board":{"x":0,"y":0,"width":3,"height":4},"generations":20,"differing_count":"#,
    );
    let text = to_string(&comparison).unwrap();
    assert!(text.starts_with(expected), "{text}");
    let differing: Vec<[i64; 2]> =
        comparison.differing_cells().cells().map(|cell| [cell.x, cell.y]).collect();
    assert_eq!(to_value(&comparison).unwrap()["differing_cells"], json!(differing));
}

#[test]
fn a_counterexample_has_its_boards_and_mistakes() {
    let found = bounded::check(|_: &mut Rows| {}).unwrap_err();
    let expected = json!({
        "board": [[1]], "expected": [[0]], "actual": [[1]],
        "fault": null, "mistakes": ["changes-nothing"], "stderr": null,
    });
    assert_eq!(to_value(&found).unwrap(), expected);
}

#[test]
fn a_board_and_a_verdict_are_written_in_a_binary_format() {
    let board: Board = from_str(TORUS).unwrap();
    let read_back: Board = postcard::from_bytes(&postcard::to_allocvec(&board).unwrap()).unwrap();
    assert_eq!(to_string(&read_back).unwrap(), TORUS);

    let echo = |boards: &[Rows]| Ok::<_, ()>(Answers::new(boards.to_vec()));
    let bytes = postcard::to_allocvec(&Checker::new().check_batches(echo).unwrap()).unwrap();
    type Fields = (bool, usize, [Option<Rows>; 3], Option<String>, Option<Vec<Mistake>>, Option<String>);
    let boards = [1, 0, 1].map(|cell| Some(vec![vec![cell]]));
    let expected = (false, 2, boards, None, Some(vec![Mistake::ChangesNothing]), None);
    assert_eq!(postcard::from_bytes::<Fields>(&bytes).unwrap(), expected);
}

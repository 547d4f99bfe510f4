//! Lists of cells.

use super::{GLIDER, assert_board, assert_fault, live_cells, read};
use crate::cells;

#[test]
fn pairs_are_x_and_y_unless_a_header_says_otherwise() {
    for text in [
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "Glider\n5\n1;0\n2;1\n0;2\n1;2\n2;2",
        "(1, 0),\n(2, 1),\n(0, 2),\n(1, 2),\n(2, 2)",
        "1.0 0.0\n2.0 1.0\n0.0 2.0\n1.0e+00 2.0\n2. 2.",
        ",x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2",
        "Row,Column\n0,1\n1,2\n2,0\n2,1\n2,2",
        "# y x\n0 1\n1 2\n2 0\n2 1\n2 2",
        "glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
        "[(1,0), (2,1),\n (0,2), (1,2), (2,2),]",
    ] {
        let loaded = read(text);
        assert_eq!((loaded.pattern(), loaded.board()), (&live_cells(&GLIDER), None), "{text}");
    }
    assert_eq!(cells("-3 4\n10 -20"), [(10, -20), (-3, 4)]);
}

#[test]
fn a_count_of_cells_that_is_far_too_large_is_an_error() {
    assert!(format!("{}\n5 7\n8 9", u64::MAX).parse::<sparselife::Pattern>().is_err());
}

#[test]
fn two_columns_of_zeros_and_ones_are_a_table_unless_they_are_named() {
    assert_board("0 1\n1 1\n0 0", &[[0, 1], [1, 1], [0, 0]]);
    assert_board("3 2\n0 1\n0 1\n0 0", &[[0, 1], [0, 1], [0, 0]]);
    assert_eq!(cells("x,y\n0,1\n1,1"), [(0, 1), (1, 1)]);
    assert_eq!(cells("{(0, 1), (1, 1)}"), [(0, 1), (1, 1)]);
}

#[test]
fn what_may_be_coordinates_or_a_table_names_both() {
    assert_fault("3 2\n0 1\n1 1\n0 0", 1, &["the size of a table", "a cell's coordinates"]);
    assert_fault("[(0, 1), (1, 1)]", 1, &["rows of two cells", "a list of coordinates"]);
}

#[test]
fn bad_coordinates_are_refused() {
    assert_fault("x,y\n1,2\n3,4.5", 3, &["two whole numbers"]);
    assert_fault("x,y\n1,2\n3,1e17", 3, &["two whole numbers"]);
    assert_fault("1 0\n2 1\n0 2\nend", 4, &["two whole numbers"]);
    assert_fault("3 4q\n5 6\n7 8", 1, &[]);
    assert_fault("{(1, 2),\n(3, 4, 5)}", 2, &["two whole numbers"]);
    assert_fault("year,count\n2001,5\n2002,7", 1, &["\"year,count\"", "x,y"]);
    assert_fault("5 5\n4611686018427387904 0", 2, &["outside the plane"]);
}

#[test]
fn a_size_or_a_closing_mark_does_not_become_a_cell() {
    let glider = "1 0\n2 1\n0 2\n1 2\n2 2\n";
    for separator in [" ", ",", ";", "\t"] {
        let fault = |text: String, line, words| assert_fault(&text.replace(' ', separator), line, &[words]);
        fault(format!("20 20\n{glider}"), 1, "the size of a table or a board");
        fault(format!("3 3\n{glider}"), 1, "the size of a table or a board");
        fault("5 4\n1 4\n5 1\n2 2".into(), 1, "the size of a table or a board");
        fault(format!("{glider}-1 -1"), 6, "the end of the list");
        fault("5 6\n6 6\n7 6\n0 0".into(), 4, "the end of the list");
    }
    assert_eq!(cells(format!("x y\n20 20\n{glider}")).len(), 6);
    assert_eq!(cells(format!("-1 -1\n{glider}")).len(), 6);
    assert_eq!(cells("2 2\n1 2\n0 2\n2 1\n1 0").len(), 5);
}

#[test]
fn a_column_of_states_is_obeyed() {
    for text in ["x,y,alive\n0,0,1\n1,0,1\n0,1,0", "id;State;Row;Col\n7;True;0;0\n8;True;0;1\n9;False;1;0"] {
        assert_eq!(cells(text), [(0, 0), (1, 0)], "{text}");
    }
    assert_fault("x,y,dead\n0,0,1\n1,0,1", 1, &["\"dead\""]);
    assert_fault("i,j,alive\n0,0,1\n1,0,1", 1, &["a list of cells"]);
    assert_fault("0 0 1\n1 0 1\n2 0 1\n3 0 1", 3, &["row 2, column 0"]);
    assert_fault("x,y,alive\n0,0,2", 2, &["expected 0 or 1"]);
}

#[test]
fn json_may_list_cells_as_pairs_or_objects() {
    for text in [
        "[[1,0],[2,1],[0,2],[1,2],[2,2]]",
        r#"{"name": "glider", "cells": [[1,0],[2,1],[0,2],[1,2],[2,2]]}"#,
        r#"[{"x":1,"y":0},{"y":1,"x":2},{"x":0,"y":2},{"x":1,"y":2},{"x":2,"y":2},{"x":0,"y":0,"alive":false}]"#,
        r#"{"live": [{"row":0,"col":1},{"row":1,"col":2},{"row":2,"col":0},{"row":2,"col":1},{"row":2,"col":2}]}"#,
    ] {
        let loaded = read(text);
        assert_eq!((loaded.pattern(), loaded.board()), (&live_cells(&GLIDER), None), "{text}");
    }
    assert_eq!(cells("[[0,1],[1,1],[2,1]]"), [(0, 1), (1, 1), (2, 1)]);
    assert_board(r#"{"width": 3, "height": 2, "alive": [[2,0],[2,1]]}"#, &[[0, 0, 1], [0, 0, 1]]);
    assert_fault(r#"{"width": 2, "height": 2, "alive": [[2,0],[2,1]]}"#, 1, &["the cells cover"]);
    assert_fault(r#"[{"x":1,"y":0,"dead":true}]"#, 1, &["\"dead\""]);
    assert_fault(r#"[{"x":1,"y":0.5}]"#, 1, &["two whole numbers"]);
}

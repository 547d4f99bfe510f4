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
    assert_fault("{(1, 2),\n(3, 4, 5)}", 2, &["two whole numbers"]);
    assert_fault("year,count\n2001,5\n2002,7", 1, &["\"year,count\"", "x,y"]);
    assert_fault("5 5\n4611686018427387904 0", 2, &["outside the plane"]);
}

//! Tables.

use sparselife::bounded::Board;
use sparselife::format::Warning;

use super::{BOARD, GLIDER, assert_board, assert_fault, drawn, lines, live_cells, read};

const DIGITS: [&str; 2] = ["0", "1"];

#[test]
fn tables_are_read_as_programs_save_them() {
    for text in [
        lines("ROW,", DIGITS, ","),
        lines(",,ROW,,", DIGITS, ","),
        lines("\"ROW\"", DIGITS, ","),
        lines("| ROW |", DIGITS, " | "),
        lines("ROW\n", DIGITS, " "),
        drawn(["\"0\"", "\"1\""], ","),
        drawn(["0.000000000000000000e+00", "1.000000000000000000e+00"], " "),
        drawn(["FALSE", "TRUE"], ";"),
        drawn(["", "x"], ","),
        drawn(["", "1"], "\t"),
    ] {
        assert_board(&text, &BOARD);
    }
}

#[test]
fn the_names_and_numbers_of_columns_and_rows_are_no_cells() {
    for header in
        ["a,b,c,d,e", "c0,c1,c2,c3,c4", "0,1,2,3,4", "1,2,3,4,5", "Report,,,,\n,,,,\nA,B,C,D,E", "sep=,"]
    {
        assert_board(&format!("{header}\n{}", drawn(DIGITS, ",")), &BOARD);
    }
    for text in [
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
        "| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
    ] {
        assert_board(text, &GLIDER);
    }
}

#[test]
fn a_first_row_with_a_mistake_is_not_taken_for_a_header() {
    for row in
        ["0,l,0", "q,0,1", "0,2,0", "NaN,NaN,1", "null,null,null", "about 0,1,0", "0,,1", "0 l 0", "NA NA NA"]
    {
        let between = if row.contains(',') { "," } else { " " };
        assert_fault(&format!("{row}\n{}", "0,0,1\n0,1,1".replace(',', between)), 1, &["row 0, column"]);
    }
}

#[test]
fn a_header_that_is_one_mistake_from_a_row_gets_a_warning() {
    let loaded = read("0,1,2\n0,1,0\n0,0,1\n1,1,1");
    assert_eq!(
        (loaded.pattern(), loaded.warnings()),
        (&live_cells(&GLIDER), &[Warning::NumberedHeader(1)][..])
    );
}

#[test]
fn columns_whose_names_are_out_of_order_name_both_readings() {
    for header in ["c,a,b", "V10,V2,V1"] {
        assert_fault(&format!("{header}\n0,1,0\n0,0,1"), 1, &["as they stand", "the order of their names"]);
    }
}

#[test]
fn a_sheet_of_empty_fields_is_a_dead_board() {
    assert_board(",,\n,,", &[[0; 3]; 2]);
    assert_board("; ; \n; ; ", &[[0; 3]; 2]);
    assert_fault(",,\n,", 1, &["not a pattern"]);
}

#[test]
fn a_table_with_bars_keeps_its_empty_columns_when_it_is_written() {
    let board = [[0, 1, 0], [0, 1, 0]];
    let style = read("| x |   |\n|   | x |").board_style();
    assert_board(&style.display(&Board::from_rows(&board).unwrap()).to_string(), &board);
}

#[test]
fn a_ragged_table_is_refused() {
    assert_fault("0,1,0\n0,1\n1,1,1", 2, &["ragged at row 1, column 2"]);
    assert_fault("010\n001\n1111", 3, &["ragged at row 2, column 3"]);
}

#[test]
fn an_empty_line_is_never_passed_in_silence() {
    assert_fault("0,1,0\n\n0,0,1\n1,1,1", 2, &["a gap in one board"]);
    assert_fault("01\n01\n\n00\n11", 3, &["a gap in one board", "one board of several"]);
}

#[test]
fn ones_among_spaces_name_both_readings() {
    assert_fault(" 1\n  1\n111", 2, &["a table of ones", "spaces as dead cells"]);
}

#[test]
fn an_empty_last_column_of_a_sheet_is_dead() {
    for separator in [",", ";", "\t"] {
        assert_board(
            &",X,,\n,X,X,\nX,,X,".replace(',', separator),
            &[[0, 1, 0, 0], [0, 1, 1, 0], [1, 0, 1, 0]],
        );
    }
    assert_fault("Report,,\n,,\n,x,\nx,,", 2, &["a gap below the title"]);
    assert_fault("x,x,\nx,x,", 1, &["a last column of dead cells", "a separator after each row"]);
}

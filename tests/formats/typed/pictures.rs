//! Pictures.

use sparselife::format::Warning;

use super::{BOARD, GLIDER, assert_board, assert_fault, drawn, lines, live_cells, read};

#[test]
fn rows_may_be_ragged_and_may_start_with_any_symbol() {
    for text in [".#\n..#\n###", "bob\nbbo\nooo", "_x\n__x\nxxx", ". @\n. . @\n@ @ @", ".O\n..*\nooo"] {
        assert_board(text, &GLIDER);
    }
    assert_board("##.\n#..\n##", &[[1, 1, 0], [1, 0, 0], [1, 1, 0]]);
    assert_board("#b\n##", &[[1, 0], [1, 1]]);
}

#[test]
fn spaces_are_dead_cells_where_nothing_else_is() {
    assert_board(&drawn([" ", "*"], ""), &BOARD);
    for text in [" #\n  #\n###", "!Name: Glider\n O\n  O\nOOO", "```\n *\n  *\n***\n```"] {
        assert_eq!(read(text).pattern(), &live_cells(&GLIDER), "{text}");
    }
    assert_board("   \n***\n   \n", &[[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
    assert_board("#\u{2002}#\n###", &[[1, 0, 1], [1, 1, 1]]);
    assert_board("    ##\n    ##", &[[1, 1], [1, 1]]);
}

#[test]
fn a_separator_after_a_row_is_no_dead_symbol() {
    assert_board("##;\n##;", &[[1, 1], [1, 1]]);
    assert_fault("x  x;", 1, &["row 0, column 4"]);
}

#[test]
fn frames_and_quotes_are_no_cells() {
    for text in [
        format!("+-----+\n{}+-----+", lines("|ROW|", [" ", "#"], "")),
        format!("┌─────┐\n{}└─────┘", lines("│ROW│", ["·", "●"], "")),
        lines("\"ROW\",", [".", "#"], ""),
        format!("board = \"\"\"\n{}\"\"\"", drawn([".", "O"], "")),
    ] {
        assert_board(&text, &BOARD);
    }
}

#[test]
fn black_emoji_are_dead_beside_a_colour_and_otherwise_alive_with_a_warning() {
    assert_board(&drawn(["⬛", "🟩"], ""), &BOARD);
    let loaded = read(&drawn(["⬜", "⬛"], ""));
    assert_eq!((loaded.pattern(), loaded.warnings()), (&live_cells(&BOARD), &[Warning::BlackIsAlive][..]));
}

#[test]
fn a_blank_line_among_full_rows_is_a_dead_row_only_in_plaintext() {
    assert_board(".O.\n\nO..", &[[0, 1, 0], [0, 0, 0], [1, 0, 0]]);
    assert_fault(".#.\n\n#..", 2, &["a row of dead cells", "only a gap"]);
}

#[test]
fn an_ambiguous_picture_names_both_readings() {
    assert_fault("XO.\n.OX", 1, &["\"O\"", "\"X\"", "both may be alive, or only one"]);
    assert_fault("ooo\no*o", 2, &["\"*\"", "\"o\"", "both may be alive, or only one"]);
    assert_fault("..#\n-##", 2, &["\"-\"", "\".\"", "both may be dead, or only one"]);
    assert_fault("* * *\n  *", 1, &["spaces as dead cells", "a space after each cell"]);
    assert_fault("..#\n. ##", 2, &["spaces as dead cells", "spaces as layout"]);
    assert_fault("  ██\n████", 1, &["one symbol for each cell", "two for each"]);
}

#[test]
fn a_first_row_with_a_mistake_is_not_taken_for_a_title() {
    for row in [".Q..", ".QZ.", "AAAA", "bokb", "#.q#", ". q r ."] {
        assert_fault(&format!("{row}\n..#.\n###."), 1, &["row 0, column"]);
    }
}

//! Titles, comments and sizes above the rows; and prose, which has no rows.

use super::{BOARD, assert_board, assert_fault, drawn, lines, read, rows_of};

#[test]
fn words_and_sizes_may_stand_above_any_table_or_picture() {
    for heading in [
        "Glider",
        "Glider, 1970\n",
        "My board\n--------",
        "My board\n========",
        "Generation 1:\n4 5",
        "t=0",
        "P1\n# a bitmap\n5 4",
        "# a comment",
        "#N Glider\n#C",
        "# 4 5",
        "// a comment",
        "!Name: Glider\n!",
        "4 5\n# a comment",
        "5 4",
        "4x5",
        "4,5",
        "4\n5",
        "4",
        "rows: 4, columns: 5",
        "width 5\nheight 4",
    ] {
        for (words, between) in [([".", "*"], ""), ([".", "#"], ""), (["0", "1"], ""), (["0", "1"], " ")] {
            assert_board(&format!("{heading}\n{}", drawn(words, between)), &BOARD);
        }
    }
}

#[test]
fn a_size_must_agree_with_the_rows() {
    for size in ["3 5", "4x6", "7", "size: 5x5", "width 5\nheight 3"] {
        assert_fault(
            &format!("{size}\n{}", drawn([".", "O"], "")),
            1,
            &["gives the size", "4 high and 5 wide"],
        );
    }
}

#[test]
fn a_size_restores_the_dead_cells_that_ragged_rows_leave_off() {
    assert_board("2 4\n.#\n#", &[[0, 1, 0, 0], [1, 0, 0, 0]]);
}

#[test]
fn a_row_of_digits_is_a_size_only_if_it_cannot_be_a_row() {
    assert_board("1\n0.0", &[[1], [0]]);
    assert_board("10\n01", &[[1, 0], [0, 1]]);
    assert_board(&format!("10\n{}", "011\n".repeat(10)), &[[0, 1, 1]; 10]);
}

#[test]
fn a_heading_gives_labels_and_the_rule() {
    let pattern = read("#N Two\n# Drawn by hand\n##").into_pattern();
    assert_eq!((pattern.name(), pattern.comments()), (Some("Two"), &["Drawn by hand".into()][..]));
    for (heading, rule) in [
        ("# rule: B36/S23", "B36/S23"),
        ("B36/S23", "B36/S23"),
        ("Rule = Life without death", "B3/S012345678"),
        ("The rule is the usual one", "B3/S23"),
    ] {
        assert_eq!(read(&format!("{heading}\n.#\n##")).pattern().rule().to_string(), rule);
    }
    assert_fault("rule: B27/S34H\n.#\n##", 1, &["0 to 6 neighbours"]);
}

#[test]
fn prose_is_no_pattern() {
    for text in [
        "hello world",
        "Notes\n-----",
        "# Title\n\nSome text.\n\n---",
        "Dear Bob,\nsee you at\n10",
        "{\"a\": 1}",
    ] {
        assert_fault(text, 1, &["not a pattern"]);
    }
    assert_fault("Shopping\n* milk\n* eggs", 1, &["not a pattern"]);
    assert_fault("Generation 0\n.#.\n.#.\nGeneration 1\n...\n###", 4, &["row 2, column 0"]);
}

#[test]
fn an_underline_or_a_banner_does_not_become_a_row_in_silence() {
    for heading in ["Glider\n------", "Ant\n---", "# A board\n------------", "Generation 1"] {
        assert_board(&format!("{heading}\n{}", drawn(["-", "#"], "")), &BOARD);
    }
    for (text, line) in [
        ("Life\n----\n-X--\n-X--\n-X--\n", 2),
        ("Glider\n------\n-X\n--X\nXXX\n", 2),
        ("####\n# hi\n####\n.#..\n.#..\n", 1),
        ("# hi\n########\n.#..\n.#..\n", 2),
        (".#..\n.#..\n####\n# the end\n####\n", 3),
    ] {
        assert_fault(text, line, &["a row", "an underline"]);
    }
    assert_board("# a comment\n###\n.#.", &[[1, 1, 1], [0, 1, 0]]);
}

#[test]
fn the_lines_of_a_bitmap_may_end_anywhere() {
    for bits in
        ["00000011011100001000", "0000001\n1011100\n001000", "0 0 0 0 0 0 1 1 0 1\n1 1 0 0 0 0 1 0 0 0"]
    {
        assert_board(&format!("P1\n# a bitmap\n5 4\n{bits}\n"), &BOARD);
    }
    assert_fault("P1\n5 4\n0000001101110000100\n", 2, &["gives the size"]);
}

#[test]
fn a_size_may_stand_on_two_lines() {
    for (words, between) in [(["-", "X"], ""), (["0", "1"], ""), (["0", "1"], " "), (["0", "1"], ",")] {
        for (height, width) in [(10, 12), (10, 11), (3, 10), (11, 3)] {
            let board: Vec<Vec<u8>> =
                (0..height).map(|y| (0..width).map(|x| u8::from((x + y) % 3 == 0)).collect()).collect();
            assert_board(
                &format!("{height}\n{width}\n{}", rows_of(&board, words, between).join("\n")),
                &board,
            );
        }
    }
}

#[test]
fn sentences_may_stand_below_any_board() {
    let arrays = format!("[{}]\n", lines("[ROW],", ["0", "1"], ","));
    for board in
        [drawn(["-", "X"], ""), drawn([".", "O"], ""), drawn(["0", "1"], ","), drawn(["0", "1"], ""), arrays]
    {
        for remark in
            ["\nThis one settles after a few steps.", "It dies, in 4 steps.\n\nDrawn by hand\n", "# the end"]
        {
            assert_board(&format!("{board}{remark}"), &BOARD);
            assert_board(&format!("!Name: Mine\n{board}{remark}"), &BOARD);
        }
    }
    assert_fault("b = [[0, 1], [1, 1]]\nb = np.rot90(b)", 2, &["nothing after the board"]);
    assert_fault("```\nb = [[0, 1], [1, 1]]\nb.reverse()\n```", 3, &["nothing after the board"]);
}

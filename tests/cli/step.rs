//! `step`.

use serde_json::json;

use crate::shell::{GLIDER_BOARD, Shell};

const METHODS: [&str; 6] = ["copy", "sign-magnitude", "second-bit", "row-buffer", "packed", "sparse"];

#[test]
fn every_method_steps_the_classic_example() {
    let shell = Shell::new().with_file("board.json", GLIDER_BOARD);
    for method in METHODS {
        let out = shell.run(&format!("step board.json --method {method} --json")).quiet();
        assert_eq!(out, "[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]\n");
        let settled = shell.run(&format!("step board.json --method {method} -g 1e18")).json();
        assert_eq!(settled, json!([[0, 0, 0], [0, 0, 0], [0, 1, 1], [0, 1, 1]]));
    }
}

#[test]
fn empty_boards_keep_their_shape() {
    for board in ["[]", "[[]]", "[[],[]]", "[[0,0]]"] {
        for method in METHODS {
            assert_eq!(
                Shell::new().pipe(board, &format!("step - --method {method} --json")).quiet().trim(),
                board
            );
        }
    }
}

#[test]
fn a_bad_board_is_named_by_row_and_column() {
    Shell::new().pipe("[[0,1],[0,2]]", "step -").says(1, "row 1, column 1");
    Shell::new().pipe("[[0,1],[0,1],[1]]", "step -").says(1, "row 2, column 1");
    Shell::new().run("step glider").says(1, "expected a board");
}

#[test]
fn a_glider_goes_round_a_torus() {
    let board = "[[0,1,0,0,0],[0,0,1,0,0],[1,1,1,0,0],[0,0,0,0,0],[0,0,0,0,0]]";
    assert_eq!(Shell::new().pipe(board, "step - -g 2e18 --torus --json").quiet().trim(), board);
    Shell::new().pipe(board, "step - --torus --method copy").says(1, "packed runs a torus");
}

#[test]
fn another_rule_runs_on_the_methods_that_take_one() {
    let (shell, board) = (Shell::new(), "[[0,0],[1,1],[0,0]]");
    assert_eq!(shell.pipe(board, "step - --rule B2/S").json(), json!([[1, 1], [0, 0], [1, 1]]));
    shell.pipe(board, "step - --rule B2/S --method second-bit").says(1, "is for B3/S23");
    shell.pipe(board, "step - --rule B3/S23:T2,3").says(2, "--torus");
}

#[test]
fn the_answer_is_in_the_form_that_was_given() {
    for (board, next) in [
        ("0,0,0\n1,1,1\n0,0,0", "0,1,0\n0,1,0\n0,1,0\n"),
        ("000\n111\n000", "010\n010\n010\n"),
        ("- - -\nx x x\n- - -", "- x -\n- x -\n- x -\n"),
        ("!Name: Blinker\n...\nOOO\n...", ".O.\n.O.\n.O.\n"),
        ("b = {{true, true}, {true, false}};", "{{true, true},\n {true, true}}\n"),
    ] {
        assert_eq!(Shell::new().pipe(board, "step -").quiet(), next);
    }
}

#[test]
fn a_pattern_becomes_a_board_by_cropping_or_by_its_rule() {
    let expected = json!([[0, 1, 0], [0, 1, 0], [0, 1, 0]]);
    Shell::new().run("step 3o!").says(1, "--crop");
    assert_eq!(Shell::new().run("step 3o! --crop 0,-1,3,3 --json").json(), expected);
    assert_eq!(Shell::new().pipe("x = 3, y = 1, rule = Life:P3,3\n3o!", "step - --json").json(), expected);

    let on_torus = Shell::new().pipe("x = 3, y = 1, rule = Life:T3,3\n3o!", "step - --json").json();
    assert_eq!(on_torus, json!([[1, 1, 1], [1, 1, 1], [1, 1, 1]]));
}

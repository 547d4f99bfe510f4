//! Boards in brackets.

use sparselife::bounded::Board;
use sparselife::format::{Reader, Warning};

use super::{BOARD, assert_board, assert_fault, lines, read, rows_of};

fn nested(opening: &str, closing: &str, words: [&str; 2]) -> String {
    let rows = rows_of(&BOARD, words, ", ").join(&format!("{closing}, {opening}"));
    format!("{opening}{opening}{rows}{closing}{closing}")
}

fn json() -> String {
    nested("[", "]", ["0", "1"])
}

#[test]
fn the_code_round_the_arrays_is_passed_over() {
    for code in [
        "board = @",
        "x = @",
        "$board = @;",
        "Input: board = @",
        "const board: number[][] = @;",
        "export default @;",
        "let board: [[u8; 5]; 4] = @; // a comment",
        "import numpy as np\n\nboard = np.array(@, dtype=np.uint8)\n# the end",
        "np.array(@, bool)",
        ">>> board\narray(@)",
        "/* a comment */\n@",
        "{\"board\": @}",
        "{\n \"name\": \"a } b\",\n \"board\": @,\n \"notes\": {\"seen\": [1, 2], \"by\": \"\\\"}\"}\n}",
        "```json\n@\n```",
        "[code]@[/code]",
    ] {
        assert_board(&code.replace('@', &json()), &BOARD);
    }
    for code in
        ["int[][] b = @;", "int b[4][5] = @;", "vector<vector<int>> b@;", "b := [][]int@", "new int[][]@"]
    {
        assert_board(&code.replace('@', &nested("{", "}", ["0", "1"])), &BOARD);
    }
    for (opening, closing) in [("vec![", "]"), ("listOf(", ")"), ("(", ")")] {
        assert_board(&format!("board = {}", nested(opening, closing, ["0", "1"])), &BOARD);
    }
}

#[test]
fn cells_may_be_numbers_truth_values_or_quoted_symbols() {
    for words in [["0.", "1."], ["0.0e+00", "1.0e+00"], ["false", "true"], ["False", "True"], ["'.'", "'#'"]]
    {
        assert_board(&nested("[", "]", words), &BOARD);
    }
}

#[test]
fn rows_may_be_printed_in_other_layouts() {
    let digits = ["0", "1"];
    assert_board(&json().replace(',', ""), &BOARD);
    assert_board(&lines("[ROW]", digits, ", "), &BOARD);
    assert_board(&format!("[\n{}]", lines("  [ROW],  # a row", digits, ", ")), &BOARD);
    assert_board(&format!("A = [{}];", rows_of(&BOARD, digits, " ").join("; ")), &BOARD);
    assert_board(&format!("[\n{}]", lines("  \"ROW\",", [".", "#"], "")), &BOARD);
    assert_board(&format!("board = [{}]", lines("'ROW',", ["□", "■"], "")), &BOARD);
    assert_board(&format!("String[] b = {{{}}};", lines("\"ROW\",", [" ", "*"], "")), &BOARD);
}

#[test]
fn a_json_object_may_name_the_rule_before_the_board_or_after_it() {
    let rule = |text: &str| read(text).pattern().rule().to_string();
    assert_eq!(rule(r#"{"rule":"B36/S23","board":[[1]]}"#), "B36/S23");
    assert_eq!(rule(r#"{"board":[[1]],"rule":"Day & Night"}"#), "B3678/S34678");
}

#[test]
fn a_second_board_is_not_dropped_in_silence() {
    for text in ["Input: board = [[1]]\nOutput: [[0]]", "{\"board\": [[1]],\n\"next\": [ [0] ]}"] {
        assert_eq!(read(text).warnings(), [Warning::MorePatterns(2)], "{text}");
    }
    let lines = "{\"board\": [[1]], \"id\": 1}\n{\"board\": [[1, 1]], \"id\": 2}\n[[1, 1, 1]]";
    let boards = Reader::new().read_all(lines.as_bytes());
    assert!(boards.map(|loaded| loaded.unwrap().pattern().population()).eq([1, 2, 3]));
}

#[test]
fn code_that_would_change_the_cells_is_refused() {
    assert_fault("np.array([[0, 1]]).T", 1, &["nothing after the board"]);
    assert_fault("[[0, 1]] * 3", 1, &["nothing after the board"]);
    assert_fault("[[0] * 5] * 4", 1, &["'[' to start a row"]);
    assert_fault("int b[3][3] = {{0, 1}, {1, 1}};", 1, &["[3][3]", "[2][2]"]);
}

#[test]
fn what_is_no_whole_board_is_refused() {
    assert_fault("[[0 1 ... 1]\n ...\n [1 1 ... 0]]", 1, &["left cells out"]);
    assert_fault("int[][] board = {{null, 1},\n{0, 0},\n{1, 1}};", 1, &["row 0, column 0"]);
    assert_fault("{null, 1},\n{0, 0},\n{1, 1}", 1, &["row 0, column 0"]);
    assert_fault("[[[0, 1]], [[1, 1]]]", 1, &["expected 0 or 1"]);
    assert_fault("[\".#\",\n\".#.\"]", 2, &["ragged"]);
    assert_fault("[\".#\",\n\".#]", 2, &["row 1, column 2"]);
    assert_fault("{\"board\": [[1]],\n\"id\": 1", 2, &["'}'"]);
}

#[test]
fn a_board_is_read_at_the_size_drawn_and_a_pattern_is_no_board() {
    assert_eq!("....\n.##.".parse::<Board>().unwrap().to_string(), "[[0,0,0,0],[0,1,1,0]]");
    assert!("3o!".parse::<Board>().unwrap_err().to_string().contains("no edges"));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.csv");
    std::fs::write(&path, "0,1,0\r\n0,0,0\r\n").unwrap();
    assert_eq!(Board::open(&path).unwrap().to_string(), "[[0,1,0],[0,0,0]]");
}

#[test]
fn code_before_the_arrays_must_be_known_to_keep_the_cells() {
    for (code, cause) in [
        ("b = np.rot90(@)", "np.rot90"),
        ("np.transpose(np.array(@))", "np.transpose"),
        ("b = np.array(np.fliplr(m=@))", "np.fliplr"),
        ("b = mirror(@)", "mirror"),
        ("b = 1 - np.array(@)", "operator"),
        ("1 - np.array(@)", "operator"),
        ("b = ~np.array(@)", "operator"),
        ("board ^= np.array(@)", "operator"),
    ] {
        assert_fault(&code.replace('@', &json()), 1, &[cause, "may change its cells"]);
    }
    assert_fault(&format!("b = np.flipud(  # upside down\n{})", json()), 2, &["np.flipud"]);
    for code in [
        "size = max(4, 5) - 1\nboard = torch.tensor(@)",
        "Example 1 - @",
        "def start():\n    return np.asarray(@)",
        "const board = Object.freeze(@);",
        "const life = new Life(@);",
        "fn start() -> Grid {\n    let board = Vec::from(@);",
        "{\"note\": \"flip(-\", \"board\": @}",
    ] {
        assert_board(&code.replace('@', &json()), &BOARD);
    }
    for code in
        ["std::vector<std::vector<int>> b(@);", "int[,] b = new int[,] @;", "int main() {\nint b[][5] = @;"]
    {
        assert_board(&code.replace('@', &nested("{", "}", ["0", "1"])), &BOARD);
    }
}

#[test]
fn the_size_in_an_object_must_agree_with_its_arrays() {
    for (object, words) in [
        (r#"{"width": 4, "height": 5, "board": @}"#, "width 4"),
        (r#"{"board": @, "rows": 6, "columns": 5}"#, "height 6"),
        (r#"{"numCols": "7", "game": {"board": @}}"#, "width 7"),
        ("{'height': 3, 'board': @}", "height 3"),
    ] {
        assert_fault(&object.replace('@', &json()), 1, &[words, "4 high and 5 wide"]);
    }
    for object in [
        r#"{"width": 5, "board": @, "height": 4}"#,
        r#"{"window": {"width": 800}, "rows": @, "bounds": {"x": 0, "height": 3}}"#,
    ] {
        assert_board(&object.replace('@', &json()), &BOARD);
    }
}

#[test]
fn pairs_that_are_named_as_coordinates_are_not_read_as_rows() {
    let pairs = "[[0,0],[0,1],[1,0]]";
    for code in [r#"{"width":4,"height":5,"alive":@}"#, r#"{"cells":@}"#, "live_cells = np.array(@)"] {
        assert_fault(&code.replace('@', pairs), 1, &["rows of two cells", "coordinates"]);
    }
    for code in [r#"{"width":2,"height":3,"cells":@}"#, r#"{"board":@}"#] {
        assert_board(&code.replace('@', pairs), &[[0, 0], [0, 1], [1, 0]]);
    }
}

#[test]
fn a_mistake_in_the_first_cell_is_named_behind_any_declaration() {
    for (text, word) in [
        (r#"{"board": [[null, 1], [0, 1]]}"#, r#""null""#),
        ("board = [[None, None], [None, 1]]", r#""None""#),
        ("np.array([[nan, 1.], [0., 1.]], dtype=float)", r#""nan""#),
        ("int[][] board = {{l, 1}, {0, 1}};", r#""l""#),
        ("let board: [[u8; 2]; 2] = [[l, 1], [0, 1]];", r#""l""#),
        ("let board = vec![vec![l, 1], vec![0, 1]];", r#""l""#),
    ] {
        assert_fault(text, 1, &["row 0, column 0", &format!("holds {word}")]);
    }
    assert_board(r#"{"history": [[null, 3]], "board": [[1, 1], [0, 1]]}"#, &[[1, 1], [0, 1]]);
    assert_fault("See: [[glider]], 1970", 1, &["not a pattern"]);
}

#[test]
fn no_operator_and_no_unknown_call_is_passed_over() {
    for code in [
        "1 - @",
        "1-@",
        "-@",
        "2 * @",
        "not @",
        "np.log(@)",
        "b = np.log(@)",
        "b = old + @",
        "b = f(1, @)",
        "ones - @",
    ] {
        assert_fault(&code.replace('@', &json()), 1, &["may change its cells"]);
    }
    assert_fault(&format!("b = 1 -\n{}", json()), 2, &["may change its cells"]);
    assert_fault("[flip([0, 1]), flip([1, 1])]", 1, &[]);
}

#[test]
fn a_json_field_may_be_of_any_length() {
    assert_board(&format!(r#"{{"note": "{}", "board": {}}}"#, "words ".repeat(20_000), json()), &BOARD);
}

#[test]
fn of_several_arrays_in_json_the_board_must_be_plain() {
    let loaded = read(&format!(r#"{{"kernel": [[1,1,1]], "board": {}}}"#, json()));
    assert_eq!(loaded.pattern().population(), 6);
    assert_fault(r#"{"before": [[1]], "after": [[0]]}"#, 1, &["\"before\"", "\"after\""]);
    assert_fault(r#"{"board": [[1, 2, 0]], "kernel": [[1, 1, 1]]}"#, 1, &["row 0, column 1"]);
}

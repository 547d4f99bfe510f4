//! A rule, edges or a live value that the text states is obeyed or refused.

use sparselife::bounded::{Board, Edges};
use sparselife::format::Reader;

use super::{assert_fault, read};

/// Each way to put a `name` and its `value` beside a board of 3×2 cells.
fn statements(name: &str, value: &str) -> Vec<String> {
    let json = if value.parse::<bool>().is_ok() || value.parse::<u8>().is_ok() {
        value.into()
    } else {
        format!("{value:?}")
    };
    vec![
        format!(r#"{{"{name}": {json}, "board": [[0,1,0],[1,1,0]]}}"#),
        format!(r#"{{"game": {{"board": [[0,1,0],[1,1,0]]}}, "{name}": {json}}}"#),
        format!("const {name} = {json}; // as agreed\nboard = [[0,1,0],[1,1,0]]"),
        format!("[[0,1,0],[1,1,0]]\n# {name}: {value}"),
        format!("{name}: {value}\n010\n110"),
        format!("0,1,0\n# {name} = {value}\n1,1,0"),
        format!("-X-\nXX-\n\n{name}: {value}"),
        format!("!{name}: {value}\n.O.\nOO."),
    ]
}

#[test]
fn a_rule_is_obeyed_under_any_of_its_names() {
    for name in ["rule", "Rule", "rules", "ruleString", "rule_set"] {
        for text in statements(name, "B36/S23") {
            assert_eq!(read(&text).pattern().rule().to_string(), "B36/S23", "{text}");
        }
        for text in statements(name, "WireWorld") {
            assert!(text.parse::<Board>().unwrap_err().to_string().contains("WireWorld"), "{text}");
            Reader::new().rule(sparselife::Rule::LIFE).read(text.as_bytes()).unwrap();
        }
    }
}

#[test]
fn edges_are_obeyed() {
    for (name, value, edges) in [
        ("wrap", "true", Edges::Torus),
        ("toroidal", "1", Edges::Torus),
        ("boundary", "periodic", Edges::Torus),
        ("edges", "torus", Edges::Torus),
        ("edges", "dead", Edges::Dead),
        ("wrap", "false", Edges::Dead),
    ] {
        for text in statements(name, value) {
            let board: Board = text.parse().unwrap();
            assert_eq!((board.to_string().as_str(), board.edges()), ("[[0,1,0],[1,1,0]]", edges), "{text}");
        }
    }
}

#[test]
fn what_cannot_be_obeyed_is_refused() {
    for (name, value) in [("alive", "0"), ("dead", "1"), ("edges", "mirror"), ("inverted", "true")] {
        for text in statements(name, value) {
            assert!(text.parse::<Board>().unwrap_err().to_string().contains(name), "{text}");
        }
    }
    assert_fault("0 = alive, 1 = dead\n010\n110", 1, &["reverses"]);
    assert_fault("Dead cells are 1.\n010\n110", 1, &["reverses"]);
    assert_fault(r#"{"legend": {"0": "alive"}, "board": [[1]]}"#, 1, &["reverses"]);
    assert_fault(r#"{"rule": "B2/S", "rule": "B3/S23", "board": [[1]]}"#, 1, &["the same name"]);
    assert_fault("x = 1, y = 1, r = B36/S23\no!", 1, &["is not read"]);
    assert_fault("x = 1, y = 1, rule = Life, wrap = 1\no!", 1, &["is not read"]);
    assert_fault("rule: B2/S\nrule: B3/S23\n010\n110", 2, &["contradicts"]);
    assert_fault("wrap: true\n5 5\n-3 2", 3, &["no size"]);
}

#[test]
fn a_mention_never_beats_a_statement_and_without_one_it_is_refused() {
    for mention in [
        r#""note": "was rule B2/S before""#,
        r#""earlier": {"rule": "B2/S"}"#,
        r#""birth": [2], "survival": []"#,
        r#""about": "made in HighLife""#,
    ] {
        let text = format!(r#"{{{mention}, "board": [[1]]}}"#);
        assert_fault(&text, 1, &["may or may not be meant"]);
        assert_eq!(
            read(&text.replacen('{', r#"{"rule": "B36/S23", "#, 1)).pattern().rule().to_string(),
            "B36/S23"
        );
    }
    assert_fault(
        r#"{"rule": {"birth": [3, 6], "survival": [2, 3]}, "board": [[1]]}"#,
        1,
        &["cannot run the rule"],
    );
    assert_fault("A glider on a torus\n010\n110", 1, &["may or may not be meant"]);
    assert_eq!(read("A glider in B3/S23\n010\n110").pattern().population(), 3);
}

#[test]
fn a_rules_grid_is_the_board() {
    let board: Board = "rule: B3/S23:T6,4\n010\n110".parse().unwrap();
    assert_eq!((board.rect().width, board.rect().height, board.edges()), (6, 4, Edges::Torus));
    assert!("rule: B3/S23:T0,4\n010\n110".parse::<Board>().is_err());
}

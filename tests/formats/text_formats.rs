//! Plaintext, Life 1.05 and 1.06, boards and apgcodes.

use sparselife::ErrorKind::{InvalidBoard, InvalidRule, OutsidePlane, Syntax};
use sparselife::format::{Format, Warning, Writer};
use sparselife::{Cell, Pattern, Rect, Rule};

use crate::{WRITTEN, assert_refused, cells, load, pair, written};

#[test]
fn plaintext_rows_may_be_ragged_or_empty() {
    let text = "!Name: Three\n!\n\n.O\n! between\n\n*.o..";
    assert_eq!(cells(text), [(1, 1), (0, 3), (2, 3)]);
    assert_eq!(load(text).pattern().name(), Some("Three"));
    assert_refused("!\n.O\n.X.", Syntax, (3, 2), "unexpected 'X'");
    assert_refused("!\nO O", Syntax, (2, 3), "after a space");
}

#[test]
fn spaces_meant_as_dead_cells_get_a_warning() {
    assert_eq!(load(" O\n  O\nOOO").warnings(), [Warning::UnevenIndentation(2)]);
}

#[test]
fn life_105_places_blocks() {
    assert_eq!(cells("#Life 1.05\n.*\n\n.\n#P\n*\n#P -5 -9\n*\n*"), [(-5, -9), (-5, -8), (1, 0), (0, 2)]);
    let rule = |text| load(text).pattern().rule().to_string();
    assert_eq!(rule("#Life 1.05\n#R 125/36\n*"), "B36/S125");
    assert_eq!(rule("#Life 1.05\n#R B234\n#N\n*"), "B3/S23");
    assert_refused("#Life 1.05\n#P 1\n*", Syntax, (2, 5), "a y coordinate");
    assert_refused("#Life 1.05\n#R W23\n*", InvalidRule, (2, 4), "even number");
}

#[test]
fn life_106_takes_any_order_and_repeats() {
    assert_eq!(cells("#Life 1.06\n5 7\n#D note\n-3\t+2\n5  7\n"), [(-3, 2), (5, 7)]);
    assert_refused("#Life 1.06\n1,2", Syntax, (2, 2), "unexpected ','");
    assert_refused("#Life 1.06\n1-2", Syntax, (2, 2), "unexpected '-'");
    assert_refused("#Life 1.06\n1 2.5", Syntax, (2, 4), "unexpected '.'");
    assert_refused("#Life 1.06\n1 2 3", Syntax, (2, 5), "unexpected '3'");
    assert_refused("#Life 1.06\n0 4611686018427387904\n", OutsidePlane, (2, 22), "outside the plane");
}

#[test]
fn a_board_keeps_its_size() {
    for (text, width, height) in [("[]", 0, 0), ("[[],[]]", 0, 2), ("[ [0, 0, 0,],\n[0,1,0], ]\n", 3, 2)] {
        assert_eq!(load(text).board(), Some(Rect::new(0, 0, width, height)));
    }
    assert_eq!(load("3o!").board(), None);
}

#[test]
fn a_board_may_hold_floating_point_zeros_and_ones() {
    assert_eq!(cells("[[0.0, 1.0], [1., 0.]]"), [(1, 0), (0, 1)]);
}

#[test]
fn a_bad_board_is_refused_by_row_and_column() {
    assert_refused("[[0,1],\n [1]]", InvalidBoard, (2, 2), "row 1, column 1");
    for value in ["2", "10", "01", "-1", "1.01", "null", "\"1\""] {
        let text = format!("[[0,0],[1,1],[0,{value}]]");
        assert_refused(&text, InvalidBoard, (1, 17), "row 2, column 1");
        assert_eq!(text.parse::<Pattern>().unwrap_err().cell(), Some(Cell::new(1, 2)));
    }
    assert_refused("[0,1]", Syntax, (1, 2), "to start a row");
    assert_refused("[[0,1]", Syntax, (1, 7), "end of the text");
    assert_refused("[[0]] [[1]]", Syntax, (1, 7), "nothing after the board");
}

#[test]
fn apgcodes_are_decoded_at_the_origin() {
    assert_eq!(cells("xs4_33\n"), [(0, 0), (1, 0), (0, 1), (1, 1)]);
    assert_eq!(cells("xq4_153"), [(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)]);
    assert_eq!(cells("xp2_101w1x1y01yz1zzg"), [(0, 0), (2, 0), (5, 0), (9, 0), (14, 0), (54, 0), (0, 14)]);
    assert_refused("xs5_33", Syntax, (1, 1), "states 5 cells but holds 4");
    assert_refused("xs4_", Syntax, (1, 5), "end of the text");
    assert_refused("xs4_3y", Syntax, (1, 7), "after 'y'");
    assert_refused("xs4_3A", Syntax, (1, 6), "unexpected 'A'");
    assert_refused("xs4_33\nxp2_7", Syntax, (2, 1), "one apgcode");
}

#[test]
fn plaintext_is_written_as_a_rectangle() {
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    assert_eq!(written(&glider, Format::Plaintext).0, "!Name:\n.O.\n..O\nOOO\n");
}

#[test]
fn life_105_needs_no_first_line() {
    assert_eq!(cells("#D two blocks\n#P 5 7\n.*\n#P -1 0\n*"), [(-1, 0), (6, 7)]);
}

#[test]
fn a_format_warns_of_a_position_or_a_generation_that_it_cannot_hold() {
    let pattern = pair((4, -5)).with_generation(6);
    let generation = Warning::GenerationNotStored(6);
    for format in WRITTEN {
        let expected = match format {
            Format::Rle | Format::Macrocell => vec![],
            Format::Life106 => vec![generation.clone()],
            _ => vec![Warning::PositionNotStored(Cell::new(4, -5)), generation.clone()],
        };
        assert_eq!(written(&pattern, format).1, expected);
        assert_eq!(written(&pair((0, 0)), format).1, []);
    }
}

#[test]
fn a_rule_is_kept_or_the_format_is_refused() {
    for rule in ["B36/S23", "B3/S23:P40,21", "B2-a/S12:T31,30", "B3/S23:T0,30"] {
        let rule: Rule = rule.parse().unwrap();
        let pattern = pair((0, 0)).with_rule(rule).with_name("Pair").with_comments(["rule: Seeds"]);
        for format in WRITTEN {
            let mut text = Vec::new();
            let outcome = Writer::new().format(format).write(&pattern, &mut text);
            if format == Format::Board || (format == Format::Plaintext && rule.to_string().contains("T0")) {
                assert!(outcome.unwrap_err().to_string().contains("save it as RLE"));
            } else {
                let copy = load(text).into_pattern();
                assert_eq!((&copy, copy.rule()), (&pattern, rule), "{format}");
            }
        }
    }
}

#[test]
fn a_comment_never_becomes_a_setting_by_being_saved() {
    for comment in ["rule: Seeds", "Rule: none such", "wrap: true", "alive: 0", "mirrored: yes"] {
        let pattern = pair((0, 0)).with_comments([comment]);
        let copy = load(written(&pattern, Format::Plaintext).0).into_pattern();
        assert_eq!((&copy, copy.rule(), copy.comments()), (&pattern, Rule::LIFE, pattern.comments()));
    }
}

#[test]
fn any_format_may_follow_any_amount_of_comments() {
    let comments = |mark: &str| format!("{mark} Some words about the board.\n").repeat(3_000);
    for (mark, text) in [
        ("#", ".O\n..O\nOOO"),
        ("#", "0,1,0\n0,0,1\n1,1,1"),
        ("!", "-X-\n--X\nXXX"),
        ("//", "b = [[0,1,0],[0,0,1],[1,1,1]]"),
        ("", "[[0,1,0],[0,0,1],[1,1,1]]"),
        ("#", "1 0\n2 1\n0 2\n1 2\n2 2"),
        ("#C", "x = 3, y = 3\nbo$2bo$3o!"),
        ("#D", "#P 0 0\n.*\n..*\n***"),
    ] {
        for text in [format!("{}{text}", comments(mark)), format!("{text}\n{}", comments(mark))] {
            let loaded = load(&text);
            assert_eq!(
                (loaded.pattern().to_rle().unwrap().lines().last(), loaded.warnings()),
                (Some("bo$2bo$3o!"), &[][..])
            );
        }
    }
}

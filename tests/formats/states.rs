//! Files with more than two states.

use sparselife::ErrorKind::{Syntax, Unsupported};
use sparselife::format::{Format, Reader, Warning, Writer};
use sparselife::{Pattern, Rule};

use crate::{assert_refused, cells, load, written};

fn states(text: &str) -> Vec<(i64, i64, u8)> {
    load(text).pattern().states().map(|(cell, state)| (cell.x, cell.y, state)).collect()
}

#[test]
fn rle_has_letters_for_all_255_states() {
    let text = "x = 7, y = 2, rule = /2/256\n.AX2pAqB$yObo!";
    let expected = [(1, 0, 1), (2, 0, 24), (3, 0, 25), (4, 0, 25), (5, 0, 50), (0, 1, 255), (2, 1, 1)];
    assert_eq!(states(text), expected);
    assert!(written(load(text).pattern(), Format::Rle).0.ends_with("rule = /2/256\n.AX2pAqB$yO.A!\n"));
    assert_refused("x = 1, y = 1, rule = /2/256\nyP!", Syntax, (2, 1), "256 states");
    assert_refused("x = 1, y = 1, rule = /2/3\nAC!", Syntax, (2, 2), "3 states");
    assert_refused("x = 1, y = 2, rule = WireWorld\nA$\n2D!", Syntax, (3, 2), "no state 4");
}

#[test]
fn history_has_7_states_and_super_26_of_which_the_odd_ones_are_alive() {
    assert_eq!(cells("x = 5, y = 1, rule = B36/S23History\nABCDEF!"), [(0, 0), (2, 0), (4, 0)]);
    assert_eq!(cells("x = 4, y = 1, rule = LifeSuper\nGXWpA!"), [(0, 0), (2, 0), (3, 0)]);
    assert_refused("x = 1, y = 1, rule = LifeHistory\nG!", Syntax, (2, 1), "7 states");
    assert_refused("x = 1, y = 1, rule = LifeSuper\npB!", Syntax, (2, 1), "26 states");
}

#[test]
fn a_named_rule_of_two_states_drops_the_marks_and_no_other_states() {
    let reader = Reader::new().rule(Rule::LIFE);
    for text in ["x = 4, y = 1, rule = B2/S34HSuper\nMHFpA!", "[M2]\n#R B2o/S34HSuper\n1 13 6 25 0"] {
        let loaded = reader.read(text.as_bytes()).unwrap();
        assert_eq!(loaded.pattern().states().map(|(_, state)| state).collect::<Vec<u8>>(), [1, 1]);
        assert!(loaded.left_out().unwrap().contains("marks"));
    }
    assert_eq!(reader.read("x = 2, y = 1, rule = /2/3\nAB!".as_bytes()).unwrap_err().kind(), Syntax);
}

#[test]
fn macrocell_has_the_states_in_nodes_of_level_1() {
    let square = "[M2]\n#R LifeHistory\n1 1 2 0 3\n";
    assert_eq!(states(&format!("{square}2 0 0 0 1")), [(0, 1, 1), (1, 1, 2), (1, 2, 3)]);
    assert_eq!(cells(format!("{square}2 0 1 0 0\n3 0 0 2 0\n4 3 0 0 0")), [(-6, -3), (-5, -2)]);
    assert_refused("[M2]\n#R LifeHistory\n1 0 7 0 0", Syntax, (3, 5), "from 0 to 6");
    let text = written(load(format!("{square}2 0 0 0 1")).pattern(), Format::Macrocell).0;
    assert!(text.ends_with("#R LifeHistory\n1 1 2 0 3\n2 1 0 0 0\n3 2 0 0 0\n4 0 0 0 3\n"), "{text}");
}

#[test]
fn states_survive_rle_and_macrocell_anywhere() {
    for (rule, corner) in [("/2/256", -7), ("LifeSuper", 1 << 40), ("WireWorld:K90*,90", -40)] {
        let rule: Rule = rule.parse().unwrap();
        let state = |index: i64| (index * index / 7 % i64::from(rule.state_count())) as u8;
        let cells = (0..3_000).map(|index| ((corner + index % 77, corner + index / 77), state(index)));
        let pattern = Pattern::from_states(rule, cells).unwrap().with_generation(9);
        for format in [Format::Rle, Format::Macrocell] {
            let copy = load(written(&pattern, format).0).into_pattern();
            assert!(copy.states().eq(pattern.states()), "{rule} as {format}");
            assert_eq!((copy.rule(), copy.generation(), copy.population()), (rule, 9, pattern.population()));
        }
    }
}

#[test]
fn mcell_has_its_own_prefixes_and_takes_other_states_as_1() {
    assert_eq!(
        states("#MCell 4\n#GAME Generations\n#RULE /2/30\n#L B2aAbA"),
        [(0, 0, 2), (1, 0, 25), (2, 0, 25), (3, 0, 1)]
    );
    assert_eq!(
        states("#MCell 4\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0\n#BOARD 4x3\n#L CB"),
        [(-1, 0, 3), (0, 0, 2)]
    );
    assert_refused("#MCell 4\n#L B\n#RULE /2/3", Syntax, (3, 7), "before the cells");
}

#[test]
fn a_format_for_two_states_takes_only_what_it_can_hold() {
    let marked = load("x = 3, y = 1, rule = LifeHistory\nCBA!").into_pattern();
    assert_eq!(
        written(&marked, Format::Life106),
        ("#Life 1.06\n0 0\n2 0\n".into(), vec![Warning::MarksNotStored])
    );
    let flashing = "#CXRLE Gen=1\nx = 1, y = 1, rule = B03/S23\no!";
    for text in ["x = 3, y = 1, rule = LifeHistory\nAFA!", "x = 1, y = 1, rule = /2/3\nA!", flashing] {
        for format in [Format::Plaintext, Format::Life106, Format::Board] {
            let error = Writer::new().format(format).write(load(text).pattern(), Vec::new()).unwrap_err();
            assert_eq!(error.kind(), Unsupported, "{text} as {format}");
        }
    }
}

#[test]
fn plaintext_and_life_106_keep_any_rule_of_two_states() {
    for rule in ["B2/S34H", "MAPQ+XToQ", "W22", "B03/S23", "B3/S23:K8*+1,6", "B3/S23:T8,6+2", "B3/S23:S6"] {
        let pattern = load("2o$o!").into_pattern().with_rule(rule.parse().unwrap());
        for format in [Format::Plaintext, Format::Life106] {
            let copy = load(written(&pattern, format).0).into_pattern();
            assert_eq!((copy.rule(), copy), (pattern.rule(), pattern.clone()), "{format}");
        }
    }
}

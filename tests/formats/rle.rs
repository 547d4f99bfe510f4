//! RLE.

use sparselife::format::{Reader, Warning};
use sparselife::{ErrorKind, Pattern, Rule};

use crate::{SAMPLES, assert_refused, cells, load, pair};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

#[test]
fn every_spelling_of_the_glider_is_read() {
    for text in [
        "bo$2bo$3o!",
        "x=3,y=3,rule=b3/s23\nbob$2bo$3o$!",
        "X = 3, Y = 3, Rule = Life\n.A$2.A$3A!",
        "x = 1, y = 1\nbx$2by$pqz!",
        "x = -1, y = 99999999999999999999999\n1b1o1$bbo$ooo5!",
        "#C no header\nb o $ 2b o $\n#C between rows\n3o! and 2o$ after\nthe end",
        "#P 5 5\n#R -7 -7\nx = 3, y = 3\n\nbo$2\n bo$3 \no!",
        "x = 3, y = 3, rule = LifeHistory\nBC$BDE$3A!",
        "x=3, y=3, h=-2, v=5, rule = B3/S23,\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 (the usual), h = 1\nbo$2bo$3o!",
        "#R Drawn from memory\nx = 3, y = 3\nbo$2bo$3o!",
        "Code: Select all\n#C copied\nx = 3, y = 3\nbo$2bo$3o!",
        ".o$\n..o$\nooo!",
        "```rle\nx = 3, y = 3\nbo$2bo$3o!\n```",
        "[code]x = 3, y = 3\nbo$2bo$3o![/code]",
    ] {
        assert_eq!((cells(text), load(text).warnings()), (GLIDER.into(), &[][..]), "{text}");
    }
}

#[test]
fn counts_may_be_long_and_split_across_lines() {
    assert_eq!(cells("1\n0b2o10000000000$1005bo!"), [(10, 0), (11, 0), (1_005, 10_000_000_000)]);
    assert!(cells("63b130o!").into_iter().eq((63..193).map(|x| (x, 0))));
    assert!(cells("o5000o2o!").into_iter().eq((0..5_003).map(|x| (x, 0))));
}

#[test]
fn labels_are_read() {
    let pattern = load(SAMPLES[0].1).into_pattern();
    assert_eq!((pattern.name(), pattern.author()), (Some("Glider and block"), Some("Richard K. Guy")));
    assert_eq!((pattern.generation(), pattern.comments()), (40, &["Two objects.".into()][..]));

    let pattern = load("#N a\n#N b\n#c  c\n#Note\n#remember\n#\no!").into_pattern();
    assert_eq!(pattern.comments(), ["b", " c", "Note", "remember", ""]);
}

#[test]
fn the_header_has_the_last_word_on_the_rule() {
    let rule = |text| load(text).pattern().rule().to_string();
    assert_eq!(rule("#r 23/36\nx = 1, y = 1\no!"), "B36/S23");
    assert_eq!(rule("#R B36/S23\no!"), "B36/S23");
    assert_eq!(rule("#r WireWorld\nx = 1, y = 1, rule = B2/S:T5,6\no!"), "B2/S:T5,6");
}

#[test]
fn a_named_rule_replaces_the_files() {
    let high_life: Rule = "HighLife".parse().unwrap();
    let read = |text: &str| Reader::new().rule(high_life).read(text.as_bytes());
    assert_eq!(read("x = 3, y = 1, rule = tlife\n3o!").unwrap().pattern().rule(), high_life);
    assert_eq!(read("x = 2, y = 1, rule = LifeHistory\nBC!").unwrap().pattern().population(), 1);
    assert_eq!(read("x = 2, y = 1, rule = WireWorld\nBC!").unwrap_err().kind(), ErrorKind::Syntax);
}

#[test]
fn a_bounded_grid_places_the_pattern_as_golly_does() {
    assert_eq!(cells("x = 3, y = 5, rule = Life:T9,8\no!"), [(-1, -2)]);
    assert_eq!(cells("x = 10, y = 5, rule = Life:T9,8\no!"), [(-4, -4)]);
    assert_eq!(cells("x = 0, y = 0, rule = Life:P0,8\no!"), [(0, -4)]);
    assert_eq!(cells("x = 100, y = 2, rule = Life:P0,8\no!"), [(-50, -1)]);
    assert_eq!(cells("#CXRLE Pos=1,2\nx = 3, y = 5, rule = Life:T9,8\no!"), [(1, 2)]);
}

#[test]
fn losses_and_doubts_are_warnings() {
    assert_eq!(load("x = 5, y = 1, rule = Life:P3\n5o!").warnings(), [Warning::OutsideGrid(2)]);
    assert_eq!(load("x = 3, y = 1, rule = LifeHistory\nFAF!").warnings(), [Warning::BoundaryCells]);
    assert_eq!(load("bo$2bo$3o").warnings(), [Warning::MaybeCutShort]);
    assert_eq!(cells("bo$2bo$3o"), GLIDER);
}

#[test]
fn faults_are_named() {
    use ErrorKind::{InvalidRule, OutsidePlane, Syntax, TooLarge};
    let message = "unexpected 'k'; expected a count, 'b', 'o', '$' or '!'";
    assert_refused("x = 3, y = 3\nbo$\n2bk!", Syntax, (3, 3), message);
    assert_refused("x = 3, y = 3\n2 o!", Syntax, (2, 2), "after the count");
    assert_refused("x = 3, y = 3\no03o!", Syntax, (2, 2), "start with 0");
    assert_refused("x = 3, y = 3\no12", Syntax, (2, 4), "after the count");
    assert_refused("x = 3, y = 3\n.B!", Syntax, (2, 2), "two states");
    assert_refused("x = 3, y = 3\n.pA!", Syntax, (2, 2), "two states");
    assert_refused("x = 3, y = 3\noé!", Syntax, (2, 2), "'é'");
    assert_refused("x = 3, y = 3\no$\n#r 23/36\no!", Syntax, (3, 1), "before the cells");
    assert_refused("x = 3\no!", Syntax, (1, 6), "expected 'y'");
    assert_refused("x = 3, y = 3 bo$2bo$3o!", Syntax, (1, 14), "expected 'rule'");
    assert_refused("x = 3, y = 3, rule = B03/S23\no!", InvalidRule, (1, 22), "B0");
    assert_refused("#CXRLE Pos=1;2\no!", Syntax, (1, 13), "expected ','");
    assert_refused("#CXRLE Gen=1e9\no!", Syntax, (1, 13), "unexpected 'e'");
    assert_refused("#CXRLE Gen=-1\no!", Syntax, (1, 12), "negative");
    assert_refused("#CXRLE Pos=9223372036854775808,0\no!", TooLarge, (1, 12), "64 bits");
    assert_refused("#CXRLE Pos=4611686018427387903,0\n2o!", OutsidePlane, (2, 3), "outside the plane");
    assert_refused("9223372036854775807$$o!", OutsidePlane, (1, 21), "outside the plane");
}

#[test]
fn what_is_written_is_tight() {
    let pattern = pair((-5, 7)).with_generation(3).with_name("Pair").with_comments(["a", ""]);
    let text =
        "#CXRLE Pos=-5,7 Gen=3\n#N Pair\n#C a\n#C\nx = 14, y = 5, rule = B3/S23\nbo$2bo$3o$12b2o$12b2o!\n";
    assert_eq!(pattern.to_rle().unwrap(), text);
    assert_eq!(Pattern::new().to_rle().unwrap(), "#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n!\n");
    assert!(load("7b20o20o$$$bo$$!").pattern().to_rle().unwrap().ends_with("\n6b40o3$o!\n"));
}

#[test]
fn a_rule_that_golly_would_not_take_gets_a_warning() {
    assert_eq!(load("#R B36/S23\no!").warnings(), [Warning::RuleInRemark("B36/S23".parse().unwrap())]);
    assert_eq!(load("#R 23/3\no!").warnings(), []);
}

#[test]
fn a_count_given_twice_is_refused() {
    assert_refused("x = 1, y = 1, rule = B2-a2-c/S\no!", ErrorKind::InvalidRule, (1, 22), "2 is given twice");
}

#[test]
fn a_script_that_pastes_cells_gets_a_warning() {
    for text in ["o! [[ PASTE 3o! 5 5 ]]", "#C [[ ZOOM 4\n#C PASTE 3o! 5 5 ]]\no!"] {
        assert_eq!(load(text).warnings(), [Warning::PasteIgnored], "{text}");
    }
    assert_eq!(load("o! [[ ZOOM 4 ]] COPY AND PASTE").warnings(), []);
}

//! RLE.

use sparselife::format::{Format, Reader, Warning};
use sparselife::{ErrorKind, Pattern, Rule};

use crate::{SAMPLES, assert_refused, cells, load, pair, written};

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
    assert_refused("x = 3, y = 3, rule = W23\no!", InvalidRule, (1, 22), "even number");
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
fn cells_outside_the_grid_are_refused_unless_they_are_asked_for() {
    let text = "x = 5, y = 1, rule = Life:P3\n5o!";
    assert_refused(text, ErrorKind::OutsidePlane, (2, 4), "outside the grid of B3/S23:P3,3");
    assert_eq!(
        Reader::new().allow_cells_outside_grid().read(text.as_bytes()).unwrap().pattern().population(),
        5
    );
    let gun = Reader::new().rule("Life:T20,20".parse().unwrap()).load("gosper-gun");
    assert_eq!(gun.unwrap_err().kind(), ErrorKind::OutsidePlane);
}

#[test]
fn a_text_without_its_end_is_read_only_if_its_last_row_is_there() {
    for text in
        ["bo$2bo$3o", "x = 3, y = 3\nbo$2bo$3o", "x = 3, y = 3\nbo$2bo$3o$", "x = 9, y = 3\nbo$2bo$3o\n"]
    {
        assert_eq!((cells(text), load(text).warnings()), (GLIDER.into(), &[][..]), "{text}");
    }
    let whole = sparselife::catalog::get("gosper-gun").unwrap().to_rle().unwrap();
    for length in 2..whole.rfind('!').unwrap() {
        assert!(whole[..length].parse::<Pattern>().is_err(), "{}", &whole[..length]);
    }
    assert_refused("x = 3, y = 3\nbo$2bo$\n", ErrorKind::Syntax, (3, 1), "2 of the 3 rows");
    assert_refused("bo$2bo$", ErrorKind::Syntax, (1, 8), "cut short");
}

#[test]
fn a_script_that_adds_cells_is_refused() {
    for text in
        ["o! [[ PASTE 3o! 5 5 ]]", "#C [[ ZOOM 4\n#C PASTE 3o! 5 5 ]]\no!", "#CXRLE\no!\n#C [[RANDOMIZE]]"]
    {
        assert_eq!(text.parse::<Pattern>().unwrap_err().kind(), ErrorKind::Unsupported, "{text}");
    }
    assert_eq!(load("o! [[ ZOOM 4 ]] COPY AND PASTE").warnings(), []);
}

#[test]
fn a_script_among_the_comments_that_we_saved_leaves_the_cells_as_saved() {
    let pattern = pair((0, 0)).with_comments(["[[ PASTE 3o! 5 5 ]]"]);
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
        let loaded = load(written(&pattern, format).0);
        assert_eq!((loaded.pattern(), loaded.warnings()), (&pattern, &[Warning::PasteIgnored][..]));
    }
}

#[test]
fn a_rule_in_a_comment_counts_only_where_the_format_gives_none() {
    let rule = |text| load(text).pattern().rule().to_string();
    assert_eq!(rule("#C rule: B36/S23\nx = 1, y = 1\no!"), "B36/S23");
    assert_eq!(rule("#C rule: WireWorld\nx = 1, y = 1, rule = B2/S\no!"), "B2/S");
    assert_eq!(rule("#C It also works in B36/S23, on a torus.\nx = 1, y = 1\no!"), "B3/S23");
    assert_eq!(rule("#Life 1.06\n#Rule: HighLife\n0 0"), "B36/S23");
}

#[test]
fn a_file_that_has_lost_whole_lines_of_its_last_row_is_refused() {
    let soup = Pattern::soup(sparselife::Rect::new(0, 0, 300, 3), 0.5, 1).unwrap();
    let text = soup.to_rle().unwrap();
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    for kept in 2..lines.len() {
        let error = lines[..kept].concat().parse::<Pattern>().unwrap_err();
        assert!(error.to_string().contains("cut short"), "{kept}: {error}");
    }
}

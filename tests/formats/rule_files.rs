//! Golly's rule files: their syntax, their limits, and where they are found.

use std::fs;

use sparselife::ErrorKind::{self, InvalidRule, TooLarge};
use sparselife::format::{Format, Reader};
use sparselife::{Cell, Engine, Orientation, Pattern, Rule, Universe};

use crate::{assert_refused, load, written};

/// A cell in state 1 turns into a 2, and makes a 1 to its east.
const EAST: &str =
    "@RULE East\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n000011\n100002\n";

fn table(states: u16, neighbourhood: &str, symmetry: &str, lines: &str) -> String {
    format!(
        "@RULE Test\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n{lines}\n"
    )
}

/// What the middle one of three `rows` becomes. It must be the same on the hash map and on HashLife.
fn next(file: &str, rows: [[u8; 3]; 3]) -> u8 {
    let cells = (0..9).map(|place| ((place % 3, place / 3), rows.as_flattened()[place as usize]));
    let start = Pattern::from_states(file.parse().unwrap(), cells).unwrap();
    let [plain, quick] = [Engine::HashSet, Engine::HashLife].map(|engine| {
        let mut universe = Universe::builder().engine(engine).build(&start).unwrap();
        universe.advance(1).unwrap();
        universe.state(Cell::new(1, 1))
    });
    assert_eq!(plain, quick);
    plain
}

#[track_caller]
fn assert_mistake(file: &str, kind: ErrorKind, place: (u64, u64), words: &str) {
    let error = file.parse::<Rule>().unwrap_err();
    assert_eq!((error.kind(), error.line().zip(error.column())), (kind, Some(place)), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn the_first_line_that_fits_wins_and_without_one_a_cell_stays() {
    let file =
        table(4, "vonNeumann", "none", "var a={1,2}\n0,1,0,0,0,3 extra\n0 a 0 0 0 2 # two\n0,a,a,0,0,a");
    let with = |north, east| next(&file, [[3, north, 3], [0, 0, east], [0, 0, 0]]);
    assert_eq!([with(1, 0), with(2, 0), with(2, 2), with(2, 1)], [3, 2, 2, 0]);
    assert_eq!(next(&file, [[0; 3], [0, 3, 0], [0; 3]]), 3);
}

#[test]
fn bound_values_are_tried_in_their_order_with_the_first_name_changing_fastest() {
    let around = [[0, 1, 0], [2, 0, 2], [0, 1, 0]];
    // The choices (b, a) come as (2, 2), (2, 1), (1, 2); the second is the first that fits in some turn.
    let file = table(3, "vonNeumann", "rotate4", "var b={2,1}\nvar a={2,1}\n0,b,a,b,a,b");
    assert_eq!(next(&file, around), 2);
    assert_eq!(next(&file.replace("{2,1}", "{1,2}"), around), 1);
}

#[test]
fn each_symmetry_allows_its_own_images() {
    // North is 1 and north-east is 2. Then the same mirrored, turned by an eighth, by a quarter, and pulled apart.
    let images = [
        [[2, 1, 0], [0; 3], [0; 3]],
        [[0, 0, 1], [0, 0, 2], [0; 3]],
        [[0; 3], [0, 0, 1], [0, 0, 2]],
        [[0, 1, 0], [0; 3], [0, 2, 0]],
    ];
    for (symmetry, births) in [
        ("none", [0, 0, 0, 0]),
        ("reflect_horizontal", [1, 0, 0, 0]),
        ("rotate4", [0, 0, 1, 0]),
        ("rotate8", [0, 1, 1, 0]),
        ("rotate4reflect", [1, 0, 1, 0]),
        ("rotate8reflect", [1, 1, 1, 0]),
        ("permute", [1, 1, 1, 1]),
    ] {
        let file = table(3, "Moore", symmetry, "0120000001");
        assert_eq!(images.map(|rows| next(&file, rows)), births, "{symmetry}");
    }
    let east_only = [[0; 3], [0, 0, 1], [0; 3]];
    let births =
        ["none", "reflect"].map(|symmetry| next(&table(3, "oneDimensional", symmetry, "0102"), east_only));
    assert_eq!(births, [0, 2]);
}

#[test]
fn a_tree_reads_north_west_east_south_and_the_centre() {
    // The new state is that of the western neighbour.
    let nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6";
    let file = format!("@RULE West\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n{nodes}");
    assert_eq!(next(&file, [[0; 3], [1, 0, 0], [0; 3]]), 1);
    assert_eq!(next(&file, [[1; 3], [0, 1, 1], [1; 3]]), 0);
    assert_mistake(&file.replace("4 4 5", "4 4 1"), InvalidRule, (12, 5), "one level lower");
    assert_mistake(&file.replace("\n5 6 6", ""), InvalidRule, (5, 11), "but has 7");
}

/// Each line wants two opposite neighbours to be equal, so a diagram would have to remember four of 256 states.
#[test]
fn a_table_with_no_small_diagram_runs_all_the_same() {
    let states: Vec<String> = (1..256).map(|state| state.to_string()).collect();
    let mut lines = format!("var a={{{}}}\n", states.join(","));
    "bcdefg".chars().for_each(|name| lines += &format!("var {name}={{0,a}}\n"));
    let file = table(256, "Moore", "rotate8", &(lines + "0,a,b,c,d,a,e,f,g,a"));
    assert_eq!(next(&file, [[9, 7, 200], [3, 0, 4], [200, 8, 1]]), 200);
    assert_eq!(next(&file, [[9, 7, 200], [3, 0, 4], [201, 8, 1]]), 0);
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    let with = |lines| table(3, "vonNeumann", "rotate4", lines);
    assert_mistake(&with("\n0,1,0,0,q,1"), InvalidRule, (7, 9), "\"q\"");
    assert_mistake(&with("0,1,0,0,3,1"), InvalidRule, (6, 9), "from 0 to 2");
    assert_mistake(&with("0,1,0,0,1"), InvalidRule, (6, 1), "expected 6 entries");
    assert_mistake(&with("var a={1,2}\n0,1,0,0,0,a"), InvalidRule, (7, 11), "none of the inputs");
    assert_mistake(&with("var a={1,b}"), InvalidRule, (6, 10), "\"b\"");
    assert_mistake(&with("000001"), InvalidRule, (2, 1), "must stay empty");
    assert_mistake(&table(257, "Moore", "none", ""), InvalidRule, (3, 10), "2 to 256");
    assert_mistake(&table(3, "Margolus", "none", ""), InvalidRule, (4, 14), "vonNeumann");
    assert_mistake(&table(3, "vonNeumann", "rotate8", ""), InvalidRule, (5, 12), "rotate4");
    assert_mistake("@RULE Test\n@COLORS\n1 2 3 4", InvalidRule, (1, 1), "no @TABLE");
    assert_mistake("@RULE ../Test\n@TABLE", InvalidRule, (1, 7), "cannot be the name");
    assert_refused(
        format!("x = 1, y = 1, rule = Test\nA!\n\n{}", with("0,1")),
        InvalidRule,
        (9, 1),
        "6 entries",
    );
}

#[test]
fn a_table_that_would_expand_too_far_is_refused() {
    let states: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let variables: String =
        "abcd".chars().map(|name| format!("var {name}={{{}}}\n", states.join(","))).collect();
    assert_mistake(
        &table(256, "Moore", "none", &(variables + "1,a,a,b,b,c,c,d,d,2")),
        TooLarge,
        (10, 1),
        "limit",
    );
}

#[test]
fn colours_are_single_or_a_gradient() {
    let rule: Rule =
        (table(4, "Moore", "none", "") + "@COLORS\n0 0 0 200 100 50\n1 9 8 7 red\n9 1 1 1").parse().unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|state| rule.colour(state)),
        [None, Some([9, 8, 7]), Some([100, 50, 25]), Some([200, 100, 50])]
    );
}

#[test]
fn a_file_is_found_in_the_folders_and_then_beside_the_pattern() {
    let [rules, patterns] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let pattern = patterns.path().join("start.rle");
    fs::write(&pattern, "x = 1, y = 1, rule = East:T9,9\nB!").unwrap();
    let open = || Reader::new().rules(rules.path()).open(&pattern).map(|loaded| loaded.pattern().rule());
    let missing = open().unwrap_err().to_string();
    for folder in [&rules, &patterns] {
        assert!(missing.contains(folder.path().join("East.rule").to_str().unwrap()), "{missing}");
    }

    // As Notepad saves it.
    let utf16: Vec<u8> =
        format!("\u{feff}{}", EAST.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(patterns.path().join("East.rule"), utf16).unwrap();
    assert_eq!(open().unwrap(), format!("East:T9,9\n{EAST}").parse().unwrap());
    fs::write(rules.path().join("East.rule"), "@RULE East\n@COLORS\n2 1 2 3").unwrap();
    assert_eq!((open().unwrap().state_count(), open().unwrap().colour(2)), (3, Some([1, 2, 3])));
    fs::write(rules.path().join("East.rule"), EAST.replace(":3", ":4")).unwrap();
    assert_eq!(open().unwrap().state_count(), 4);

    fs::write(rules.path().join("East.rule"), EAST.replace("100002", "100009")).unwrap();
    let error = open().unwrap_err();
    assert_eq!((error.path(), error.line()), (Some(&*rules.path().join("East.rule")), Some(7)));
}

#[test]
fn a_file_wins_over_our_names_but_not_over_life() {
    let folder = tempfile::tempdir().unwrap();
    for (name, states) in [("Coral", 3), ("WireWorld", 3), ("Life", 2), ("LifeHistory", 7)] {
        fs::write(folder.path().join(format!("{name}.rule")), EAST.replace("East", name)).unwrap();
        assert_eq!(Rule::find(name, [folder.path()]).unwrap().state_count(), states, "{name}");
    }
}

#[test]
fn a_name_never_leads_out_of_its_folder() {
    let outer = tempfile::tempdir().unwrap();
    let inner = outer.path().join("rules");
    fs::create_dir(&inner).unwrap();
    fs::write(outer.path().join("East.rule"), EAST).unwrap();
    for name in ["../East", "..\\East", outer.path().join("East").to_str().unwrap()] {
        let error = Rule::find(name, [&inner]).unwrap_err();
        assert_eq!((error.kind(), error.path()), (InvalidRule, None), "{name}");
    }
}

#[test]
fn a_file_after_the_cells_goes_wherever_the_pattern_is_saved() {
    let text = format!(
        "x = 2, y = 1, rule = East\nBA!\nA remark.\n{}",
        EAST.replace("@TABLE", "Try\nx = 1, y = 1\nA!\n\n@TABLE")
    );
    let pattern = load(&text).into_pattern();
    assert_eq!((pattern.rule().state_count(), pattern.comments()), (3, &["A remark.".to_owned()][..]));
    for format in [Format::Rle, Format::Macrocell] {
        let copy = load(written(&pattern, format).0).into_pattern();
        assert_eq!((copy.rule(), copy), (pattern.rule(), pattern.clone()));
    }
    let twice = written(&pattern, Format::Rle).0.repeat(2);
    assert_eq!(
        Reader::new()
            .read_all(twice.as_bytes())
            .filter(|loaded| loaded.as_ref().unwrap().pattern() == &pattern)
            .count(),
        2
    );

    assert_refused(text.replace("rule = East", "rule = West"), InvalidRule, (1, 22), "is for East");
    assert_refused(text.replace("rule = East\nBA", "rule = B3/S23\no"), InvalidRule, (1, 22), "is for East");
    assert_refused(text.replace("BA!", "BC!"), ErrorKind::Syntax, (2, 2), "no state 3");
}

#[test]
fn a_pattern_is_turned_only_as_its_rule_allows() {
    use Orientation::*;
    let allowed = |rule: &str| {
        let pattern = Pattern::from_iter([(1, 0)]).with_rule(rule.parse().unwrap());
        Orientation::ALL.into_iter().filter(|&turn| pattern.oriented(turn).is_ok()).collect::<Vec<_>>()
    };
    assert_eq!(allowed(EAST), [Identity, FlipTopBottom]);
    assert_eq!(allowed("B2/S34H"), [Identity, Rotate180, Transpose, AntiTranspose]);
    assert_eq!(allowed("W22"), [Identity, FlipLeftRight]);
    for rule in ["WireWorld", "B2/S013V", "12/2-a/4", "B03/S23"] {
        assert_eq!(allowed(rule), Orientation::ALL, "{rule}");
    }
}

#[test]
fn a_rule_is_the_same_after_a_save_whatever_its_file_ends_in() {
    let rule: Rule = format!("{EAST}\0\x1a\n\n").parse().unwrap();
    let pattern = Pattern::from_states(rule, [((0, 0), 2)]).unwrap();
    assert_eq!(pattern.to_string().parse::<Pattern>().unwrap().rule(), rule);
}

#[test]
fn a_known_rule_stands_for_its_file_and_like_a_file_cannot_replace_history() {
    for (name, states) in [("Mine", 3), ("HighLife", 3), ("LifeHistory", 7)] {
        let file = format!(
            "@RULE {name}\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\n1,0,0,0,0,0,0,0,0,2"
        );
        let reader = sparselife::format::Reader::new().known_rule(file.parse().unwrap());
        let rule = reader.load(format!("x = 1, y = 1, rule = {name}:T8,8\nA!")).unwrap().pattern().rule();
        assert_eq!((rule.state_count(), rule.grid().rect().width), (states, 8), "{name}");
    }
}

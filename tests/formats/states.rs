//! History and Super files, whose odd states are alive.

use sparselife::ErrorKind::{Syntax, Unsupported};
use sparselife::Rule;
use sparselife::format::Reader;

use crate::{assert_refused, cells, load};

#[test]
fn the_suffixes_may_follow_any_rule() {
    for (rule, plain) in
        [("B36/S23History", "B36/S23"), ("HighLifeSuper", "B36/S23"), ("B2-a/S12Super:T9,9", "B2-a/S12:T9,9")]
    {
        let pattern = load(format!("x = 5, y = 1, rule = {rule}\nABCDE!")).into_pattern();
        assert_eq!((pattern.rule().to_string(), pattern.population()), (plain.into(), 3));
    }
}

#[test]
fn history_has_7_states_and_super_26() {
    assert_eq!(cells("x = 4, y = 1, rule = LifeSuper\nGXWpA!"), [(0, 0), (2, 0), (3, 0)]);
    assert_refused("x = 1, y = 1, rule = LifeHistory\nG!", Syntax, (2, 1), "7 states");
    assert_refused("x = 1, y = 1, rule = LifeSuper\npB!", Syntax, (2, 1), "26 states");
}

#[test]
fn a_named_rule_rescues_a_super_file_whose_own_is_not_supported() {
    for text in ["x = 3, y = 1, rule = B2/S34HSuper\nMHpA!", "[M2]\n#R B2/S34HSuper\n1 13 8 25 0"] {
        let loaded = Reader::new().rule(Rule::LIFE).read(text.as_bytes()).unwrap();
        assert_eq!(loaded.pattern().population(), 2);
    }
}

#[test]
fn macrocell_has_the_states_in_nodes_of_level_1() {
    let square = "[M2]\n#R LifeHistory\n1 1 2 0 3\n";
    assert_eq!(cells(format!("{square}2 0 0 0 1")), [(0, 1), (1, 2)]);
    assert_eq!(cells(format!("{square}2 0 1 0 0\n3 0 0 2 0\n4 3 0 0 0")), [(-6, -3), (-5, -2)]);
    assert_refused("[M2]\n#R LifeHistory\n1 0 7 0 0", Syntax, (3, 5), "from 0 to 6");
}

#[test]
fn the_state_that_kills_its_neighbours_is_read_only_under_a_named_rule() {
    assert_refused("x = 3, y = 1, rule = LifeHistory\nAFA!", Unsupported, (2, 2), "state F");
    assert_refused("[M2]\n#R LifeSuper\n1 6 1 0 0", Unsupported, (3, 4), "state F");
    let loaded = Reader::new().rule(Rule::LIFE).read("x = 3, y = 1, rule = LifeHistory\nAFA!".as_bytes());
    assert_eq!(loaded.unwrap().pattern().population(), 2);
}

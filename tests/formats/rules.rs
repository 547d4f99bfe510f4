//! Rule strings.

use sparselife::{ErrorKind, Grid, Rule};

fn respelt(text: &str) -> String {
    text.parse::<Rule>().unwrap().to_string()
}

#[test]
fn every_spelling_of_life_is_life() {
    let spellings =
        ["B3/S23", "b3s23", "S23/B3", "s32b3", "23/3", "B3_S23", " B3 / S23 ", "LIFE", "LifeHistory"];
    for text in spellings.into_iter().chain(["B3aceijknqry/S2aceikn3", "B3/S23:T0,0"]) {
        assert_eq!(text.parse::<Rule>().unwrap(), Rule::LIFE, "{text}");
    }
}

#[test]
fn one_spelling_is_written() {
    for (text, expected) in [
        ("HighLife", "B36/S23"),
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("S80", "B/S08"),
        ("/", "B/S"),
        ("b2ka_s4-zt", "B2ak/S4-tz"),
        ("B2ceikn/S7-c", "B2-a/S7e"),
        ("LifeHistory:t30", "B3/S23:T30,30"),
        ("23/3:p0,7", "B3/S23:P0,7"),
    ] {
        assert_eq!(respelt(text), expected);
    }
    assert_eq!("Life:P3,4".parse::<Rule>().unwrap().grid(), Grid::Plane { width: 3, height: 4 });
}

#[test]
fn any_other_rule_is_refused_by_name_with_the_reason() {
    for (text, reason) in [
        ("", "no known name"),
        ("WireWorld", "no known name"),
        ("Banks-I", "no known name"),
        ("23", "no known name"),
        ("B3/B3", "no known name"),
        ("B2-a2-c/S", "2 is given twice"),
        ("B39/S23", "not 9"),
        ("B03/S23", "B0"),
        ("/2/3", "Generations"),
        ("B2/S/C3", "Generations"),
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAA", "MAP"),
        ("W22", "one-dimensional"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B2j/S", "whose letters are aceikn"),
        ("B3/S8c", "takes no letters"),
        ("B2-/S", "expected letters"),
        ("B3/S23:T30+5,20", "shifted"),
        ("B3/S23:K40*,20", "Klein"),
        ("B3/S23:C9,9", "cross-surface"),
        ("B3/S23:S9", "sphere"),
        ("B3/S23:T", "grid size"),
        ("B3/S23:é", "after the colon"),
        ("B3/S23:T9223372036854775809", "outside the plane"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidRule);
        assert!(error.to_string().contains(text) && error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn well_known_rules_have_names() {
    for (name, rule) in [
        ("Conway's Life", "B3/S23"),
        ("Day & Night", "B3678/S34678"),
        ("seeds", "B2/S"),
        ("DryLife", "B37/S23"),
        ("Pedestrian Life", "B38/S23"),
        ("2x2", "B36/S125"),
        ("Maze", "B3/S12345"),
        ("Morley", "B368/S245"),
        ("Move", "B368/S245"),
        ("Replicator", "B1357/S1357"),
        ("Diamoeba", "B35678/S5678"),
        ("life-without-death", "B3/S012345678"),
        ("tlife", "B3/S2-i34q"),
        ("Just Friends:T9,8", "B2-a/S12:T9,8"),
    ] {
        assert_eq!(respelt(name), respelt(rule), "{name}");
    }
}

//! Rule strings.

use sparselife::{ErrorKind, Grid, Rule};

fn respelt(text: &str) -> String {
    text.parse::<Rule>().unwrap().to_string()
}

#[test]
fn every_spelling_of_life_is_life() {
    let spellings = ["B3/S23", "b3s23", "S23/B3", "s32b3", "23/3", "B3_S23", " B3 / S23 ", "LIFE", "23/3/2"];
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
        ("b3/s23history:t30", "LifeHistory:T30,30"),
        ("HighLifeSuper", "B36/S23Super"),
        ("b2s34h", "B2/S34H"),
        ("013/02v", "B02/S013V"),
        ("w22", "W22"),
        ("MAPQ+XToQ==", "MAPQ+XToQ"),
        (
            "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
            "B3/S23",
        ),
        ("Life:T14-3,12", "B3/S23:T14+11,12"),
        ("Life:T14,12+24", "B3/S23:T14,12"),
        ("Life:K14,12", "B3/S23:K14,12*"),
        ("Life:K14*+5,12", "B3/S23:K14*+1,12"),
        ("Life:K13*+1,12", "B3/S23:K13*,12"),
        ("Life:c9", "B3/S23:C9,9"),
        ("wireworld:s9", "WireWorld:S9"),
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
        ("Banks-I", "no known name"),
        ("23", "no known name"),
        ("B3/B3", "no known name"),
        ("B2-a2-c/S", "2 is given twice"),
        ("B39/S23", "not 9"),
        ("B27/S34H", "0 to 6 neighbours, not 7"),
        ("B2/S5V", "0 to 4 neighbours, not 5"),
        ("B2a/S3H", "only for the eight"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAA", "86, 22 or 6"),
        ("MAPQ+XT-Q", "no digit"),
        ("W23", "even number"),
        ("W256", "even number"),
        ("/02/3", "cannot have B0"),
        ("/2/257", "2 to 256"),
        ("/2/1", "2 to 256"),
        ("B03/S23History", "does not flash"),
        ("/2/3Super", "two-state"),
        ("JvN29", "29-state"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B2j/S", "whose letters are aceikn"),
        ("B3/S8c", "takes no letters"),
        ("B2-/S", "expected letters"),
        ("B3/S23:T30+5,20+1", "only one pair"),
        ("B3/S23:K40*,20*", "one star"),
        ("B3/S23:K40*,20+1", "side with the star"),
        ("B3/S23:P40+1,20", "can be shifted"),
        ("B3/S23:T40*,20", "has a star"),
        ("B3/S23:C0,9", "a width and a height"),
        ("B3/S23:T0+1,9", "a width and a height"),
        ("B3/S23:S9,9", "one size"),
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
        ("Coral", "B3/S45678"),
        ("Anneal", "B4678/S35678"),
        ("34 Life", "B34/S34"),
        ("Mazectric", "B3/S1234"),
        ("EightLife", "B3/S238"),
        ("HoneyLife", "B38/S238"),
        ("Brian's Brain", "/2/3"),
        ("Star Wars", "345/2/4"),
        ("Just Friends:T9,8", "B2-a/S12:T9,8"),
    ] {
        assert_eq!(respelt(name), respelt(rule), "{name}");
    }
}

#[test]
fn generations_has_many_spellings() {
    for text in ["23/3/3", "B3/S23/3", "S23/B3/3", "B3/S23/C3", "B3/S23/G3", "B3S23G3", "g3b3s23", "23_3_3"] {
        assert_eq!(respelt(text), "23/3/3", "{text}");
    }
    assert_eq!([respelt("B2/S34/3H"), respelt("B2/S34H/3")], ["34/2/3H"; 2]);
    assert_eq!(respelt("B2-a/S12/4"), "12/2-a/4");
    assert_eq!(respelt("B2/3"), "B2/S3");
}

/// The rule says that a cell is alive next if the first cell of the order is: S with two states, and otherwise NW.
#[test]
fn a_hexagonal_map_has_another_order_with_more_states() {
    let first_cell = "MAPAAAAAAAAAAD//////////w";
    let south = [[false; 3], [false; 3], [false, true, false]];
    let north_west = [[true, false, false], [false; 3], [false; 3]];
    for (suffix, births) in [("", [true, false]), ("/3", [false, true]), ("History", [false, true])] {
        let rule: Rule = format!("{first_cell}{suffix}").parse().unwrap();
        assert_eq!([south, north_west].map(|cells| rule.is_alive_next(cells)), births, "{suffix}");
        assert_eq!(rule.to_string(), format!("{first_cell}{suffix}"));
    }
}

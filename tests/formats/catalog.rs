//! The catalog against published figures.

use sparselife::{Cell, ErrorKind, Pattern, Universe, catalog};

fn after(name: &str, generations: u64) -> Pattern {
    let mut universe = Universe::new(&catalog::get(name).unwrap());
    universe.advance(generations).unwrap();
    universe.pattern()
}

#[test]
fn every_pattern_is_named_and_starts_at_the_origin() {
    for name in catalog::names() {
        let pattern = catalog::get(name).unwrap();
        assert_eq!(pattern.bounds().unwrap().top_left(), Cell::new(0, 0), "{name}");
        assert!(pattern.name().is_some(), "{name}");
    }
}

#[test]
fn oscillators_and_spaceships_have_their_periods() {
    for (name, period, dx, dy) in
        [("blinker", 2, 0, 0), ("pulsar", 3, 0, 0), ("glider", 4, 1, 1), ("lwss", 4, -2, 0)]
    {
        assert_eq!(after(name, period), after(name, 0).shifted(dx, dy).unwrap(), "{name}");
    }
}

#[test]
fn methuselahs_end_as_published() {
    assert_eq!(after("r-pentomino", 1_103).population(), 116);
    assert_eq!(after("acorn", 5_206).population(), 633);
    assert!(!after("diehard", 129).is_empty() && after("diehard", 130).is_empty());
}

#[test]
fn each_gun_adds_a_glider_in_its_period() {
    let periods = [("gosper-gun", 30), ("simkin-gun", 120), ("p46-gun", 46)];
    assert!(catalog::guns().eq(periods.map(|(name, _)| name)));
    for (name, period) in periods {
        assert_eq!(after(name, 5 * period).population(), after(name, 4 * period).population() + 5, "{name}");
    }
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    let error = catalog::get("gun").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    assert!(catalog::names().all(|name| error.to_string().contains(name)), "{error}");
}

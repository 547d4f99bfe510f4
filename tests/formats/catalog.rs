//! The catalog against published figures.

use sparselife::{Cell, ErrorKind, Pattern, Universe, analysis, catalog};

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
fn a_misspelt_name_suggests_the_near_ones() {
    for (typed, advice) in [
        ("coperhead", "copperhead"),
        ("kok galaxy", "koks-galaxy"),
        ("gun", "gosper-gun"),
        ("zzzz", "no name like"),
    ] {
        let error = catalog::get(typed).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidArgument);
        assert!(error.to_string().contains(advice) && error.to_string().len() < 200, "{error}");
    }
}

/// The periods, moves and least populations are the LifeWiki's.
#[test]
fn the_classics_are_what_their_names_say() {
    for (name, period, distance, population) in [
        ("figure eight", 8, 0, 12),
        ("Kok's galaxy", 8, 0, 28),
        ("queen bee shuttle", 30, 0, 20),
        ("tumbler", 14, 0, 16),
        ("copperhead", 10, 1, 28),
        ("loafer", 7, 1, 20),
        ("weekender", 7, 2, 36),
        ("Snark", 1, 0, 52),
    ] {
        let identity = analysis::identify(&after(name, 0)).unwrap();
        let (dx, dy) = identity.displacement().unwrap();
        let least = (0..period).map(|phase| after(name, phase).population()).min();
        assert_eq!(
            (identity.period(), dx.abs() + dy.abs(), least),
            (Some(period), distance, Some(population)),
            "{name}"
        );
    }
}

#[test]
fn each_entry_is_what_its_line_claims() {
    for line in include_str!("../../src/format/built_in.tsv").lines().skip(1) {
        let field = |column| line.split('\t').nth(column).unwrap_or_default();
        let (name, title, code, comment) = (field(0), field(1), field(2), field(4));
        assert_eq!(catalog::get(title).unwrap(), catalog::get(name).unwrap(), "{name}");
        let identity = analysis::identify(&catalog::get(name).unwrap()).unwrap();
        assert_eq!(identity.apgcode().zip(identity.name()), Some((code, title)).filter(|_| !code.is_empty()));

        let number = |words: &str| {
            let digits = comment.split_once(words)?.1.split(['.', ' ']).next()?;
            digits.replace(',', "").parse::<u64>().ok()
        };
        assert!(number("period ").is_none_or(|period| identity.period() == Some(period)), "{name}");
        assert!(number("at generation ").is_none_or(|age| identity.lifespan() == Some(age)), "{name}");
    }
}

/// Catagolue's code for growth has the period of the population's growth, the period with which it only rises, and
/// the sum, the squares and the cubes of those rises.
#[test]
fn the_switch_engines_have_the_populations_that_their_codes_stand_for() {
    for (name, period) in [("block-laying-switch-engine", 144), ("glider-producing-switch-engine", 384)] {
        let mut universe = Universe::new(&after(name, 10_000));
        let mut rises = Vec::new();
        for _ in 0..period {
            let before = universe.population() as i64;
            universe.advance(1).unwrap();
            rises.push(universe.population() as i64 - before);
        }
        let moment = |power| rises.iter().map(|rise| rise.pow(power)).sum::<i64>();
        let code =
            format!("yl{period}_1_{}_{:x}", moment(1), md5::compute(format!("{}#{}", moment(2), moment(3))));

        let turned = after(name, 77).oriented(sparselife::Orientation::Rotate90).unwrap();
        assert_eq!(analysis::identify(&turned).unwrap().apgcode(), Some(code.as_str()));
        assert_eq!(catalog::get(&code).unwrap(), after(name, 0));
    }
}

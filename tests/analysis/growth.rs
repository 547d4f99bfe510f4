//! Guns, puffers and rakes.

use sparselife::Orientation;
use sparselife::analysis::{Identifier, Kind};

use crate::*;

/// The space rake, which fires gliders forward.
const SPACE_RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$\
    8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";

/// Robert Wainwright's blinker puffer.
const BLINKER_PUFFER: &str = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!";

/// Paul Callahan's ten cells, which become Charles Corderman's block-laying switch engine.
const TEN_CELLS: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo!";

/// Nicolay Beluchenko's crab tubstretcher, whose tub gets longer for ever.
const TUBSTRETCHER: &str =
    "8b2o$7b2o$9bo$11b2o$10bo2$9bo2bo$b2o5b2o$2o5bo$2bo4bobo$4b2o2bo$4b2o$8bo$7bobo$8bo!";

fn assert_gun(gun: &Pattern, period: u64, emitted: &str) {
    let found = identify(gun);
    assert_eq!((found.kind(), found.period(), found.displacement()), (Kind::Gun, Some(period), Some((0, 0))));
    assert_eq!(listed(found.emitted()), emitted);
    assert_eq!((found.lifespan(), found.census(), found.speed()), (None, None, None));
}

#[test]
fn guns_have_their_published_periods() {
    for (name, period) in [("gosper-gun", 30), ("simkin-gun", 120), ("p46-gun", 46)] {
        assert_gun(&pattern(name), period, "1 × glider");
        assert_eq!(identify(&pattern(name)).rate(), Some(5.0 / period as f64));
    }
}

#[test]
fn a_gun_is_a_gun_in_any_phase_and_orientation() {
    for (generation, orientation) in (0..).step_by(97).zip(Orientation::ALL) {
        assert_gun(
            &after(&pattern("gosper-gun"), generation).oriented(orientation).unwrap(),
            30,
            "1 × glider",
        );
    }
}

#[test]
fn two_guns_have_their_common_period() {
    let other = at("simkin-gun", 100, 100).oriented(Orientation::Rotate180).unwrap();
    assert_gun(&(pattern("gosper-gun") | other), 120, "5 × glider");
}

#[test]
fn a_gun_whose_stream_will_be_stopped_is_no_gun() {
    // An eater, in the first place along the lane at which it eats.
    let places = (0..16).map(|index| (34 + index % 4, 20 + index / 4));
    let eaten = |&(x, y): &(i64, i64)| {
        let both = pattern("gosper-gun") | at("2o$obo$2bo$2b2o!", x, y);
        after(&both, 300) == after(&both, 330)
    };
    let (x, y) = places.into_iter().find(eaten).unwrap();
    let doomed = pattern("gosper-gun") | at("2o$obo$2bo$2b2o!", x + 300, y + 300);
    assert_eq!(Identifier::new().max_generations(600).identify(&doomed).unwrap().kind(), Kind::Unknown);
    let found = identify(&doomed);
    assert_eq!(found.kind(), Kind::Settles);
    assert!(listed(found.census()).starts_with("1 × xp30_"));
}

#[test]
fn puffers_and_rakes_have_their_published_periods_and_output() {
    for (text, period, speed, emitted, cells) in [
        (SPACE_RAKE, 20, "c/2 orthogonal", "1 × glider", 5.0),
        (BLINKER_PUFFER, 8, "c/2 orthogonal", "1 × blinker", 3.0),
        (TEN_CELLS, 288, "c/12 diagonal", "8 × block", 32.0),
    ] {
        let found = identify(&pattern(text));
        assert_eq!((found.kind(), found.period()), (Kind::LinearGrowth, Some(period)));
        assert_eq!((found.speed().as_deref(), &*listed(found.emitted())), (Some(speed), emitted));
        assert_eq!(found.rate(), Some(cells / period as f64));
    }
}

#[test]
fn mechanisms_that_part_have_no_one_displacement() {
    let found = identify(&(at(BLINKER_PUFFER, -50, -50) | pattern("gosper-gun")));
    assert_eq!((found.kind(), found.period(), found.displacement()), (Kind::LinearGrowth, Some(120), None));
    assert_eq!(listed(found.emitted()), "15 × blinker, 4 × glider");
}

#[test]
fn a_wick_is_made_by_its_moving_end_whatever_stands_at_the_other() {
    for stretcher in [pattern(TUBSTRETCHER), pattern(TUBSTRETCHER) | at("pulsar", 20, 20)] {
        let found = identify(&stretcher);
        assert_eq!((found.kind(), found.period()), (Kind::LinearGrowth, Some(4)));
        assert_eq!((found.displacement(), found.emitted(), found.mechanism()), (Some((-1, -1)), None, None));
    }
}

#[test]
fn other_growth_is_unknown() {
    // Nathan Thompson's replicator, and a rule under which nothing dies.
    for other in
        [under("B36/S23", pattern("2b3o$bo2bo$o3bo$o2bo$3o!")), under("B1/S012345678", pattern("o!"))]
    {
        let found = Identifier::new().max_generations(200).identify(&other).unwrap();
        assert_eq!((found.kind(), found.period(), found.rate()), (Kind::Unknown, None, None));
    }
}

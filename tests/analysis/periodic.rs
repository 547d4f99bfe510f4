//! Still lifes, oscillators and spaceships.

use sparselife::analysis::Kind;
use sparselife::{Orientation, Pattern};

use crate::*;

/// David Eppstein's weekender.
const WEEKENDER: &str = "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!";

/// Bill Gosper's queen bee shuttle.
const SHUTTLE: &str = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!";

#[test]
fn published_periods_and_apgcodes_hold_in_every_phase_and_orientation() {
    for (text, kind, period, apgcode) in [
        (BLOCK, Kind::StillLife, 1, "xs4_33"),
        ("blinker", Kind::Oscillator, 2, "xp2_7"),
        ("pulsar", Kind::Oscillator, 3, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("2bo4bo$2ob4ob2o$2bo4bo!", Kind::Oscillator, 15, "xp15_4r4z4r4"),
        ("glider", Kind::Spaceship, 4, "xq4_153"),
        ("lwss", Kind::Spaceship, 4, "xq4_6frc"),
    ] {
        for (generation, orientation) in (0..).zip(Orientation::ALL) {
            let found = identify(&after(&at(text, -70, 9), generation).oriented(orientation).unwrap());
            assert_eq!((found.kind(), found.period(), found.apgcode()), (kind, Some(period), Some(apgcode)));
            assert_eq!((found.lifespan(), found.census(), found.rate()), (None, None, None));
        }
    }
}

#[test]
fn spaceships_have_a_displacement_and_a_speed() {
    for (ship, period, displacement, speed) in [
        (pattern("glider"), 4, (1, 1), "c/4 diagonal"),
        (pattern("glider").oriented(Orientation::FlipLeftRight).unwrap(), 4, (-1, 1), "c/4 diagonal"),
        (pattern("lwss"), 4, (-2, 0), "c/2 orthogonal"),
        (pattern(WEEKENDER), 7, (0, -2), "2c/7 orthogonal"),
        (under("B2/S", pattern("b2o$o2bo!")), 1, (0, -1), "c orthogonal"),
    ] {
        let found = identify(&ship);
        assert_eq!((found.period(), found.displacement()), (Some(period), Some(displacement)));
        assert_eq!(found.speed().as_deref(), Some(speed));
    }
    assert_eq!(identify(&pattern("blinker")).speed(), None);
}

#[test]
fn the_period_is_that_of_the_cells_not_of_the_population() {
    // The shuttle is its own mirror image after 15 generations.
    let shuttle = pattern(SHUTTLE);
    assert_eq!(after(&shuttle, 15).population(), shuttle.population());
    assert_eq!(identify(&shuttle).period(), Some(30));
}

#[test]
fn separate_oscillators_have_their_common_period() {
    let found = identify(&(pattern("pulsar") | at("blinker", 1 << 50, -(1 << 40))));
    assert_eq!((found.kind(), found.period(), found.apgcode()), (Kind::Oscillator, Some(6), None));
}

#[test]
fn long_periods_agree_with_plain_stepping() {
    // Under this rule a row of 2×2 blocks is an oscillator whose period varies wildly with its length.
    let mut longest = 0;
    for length in (4..=44).step_by(8) {
        let bar = under("B36/S125", (0..2 * length).map(|index| (index / 2, index % 2)).collect());
        let mut universe = Universe::new(&bar);
        let period = (1..10_000).find(|_| universe.advance(1).is_ok() && universe.pattern() == bar);
        assert_eq!(identify(&bar).period(), period);
        longest = longest.max(period.unwrap());
    }
    assert!(longest > 1_000);
}

#[test]
fn names_belong_to_life() {
    assert_eq!(identify(&pattern(BLOCK)).name(), Some("block"));
    let elsewhere = identify(&under("B36/S23", pattern(BLOCK)));
    assert_eq!((elsewhere.apgcode(), elsewhere.name()), (Some("xs4_33"), None));
}

#[test]
fn a_glider_is_a_spaceship_anywhere_on_a_torus() {
    let glider = under("B3/S23:T12,9", pattern("glider"));
    for generation in 0..40 {
        let found = identify(&after(&glider, generation));
        assert_eq!((found.apgcode(), found.displacement()), (Some("xq4_153"), Some((1, 1))), "{generation}");
    }
}

#[test]
fn a_glider_at_the_edge_of_the_plane_is_still_a_glider() {
    assert_eq!(identify(&at("glider", (1 << 62) - 3, (1 << 62) - 3)).apgcode(), Some("xq4_153"));
}

#[test]
fn a_field_of_more_blinkers_than_could_be_listed_is_an_oscillator() {
    let double = |field: Pattern, step: u32| {
        let row = &field | field.shifted(8 << step, 0).unwrap();
        &row | row.shifted(0, 8 << step).unwrap()
    };
    let found = identify(&(0..35).fold(pattern("blinker"), double));
    assert_eq!((found.kind(), found.period(), found.seen().population), (Kind::Oscillator, Some(2), 3 << 70));
}

#[test]
fn an_apgcode_reads_back_as_the_pattern_across_any_gap() {
    for gap in [2, 3, 4, 38, 39, 40, 43, 78, 200] {
        let start = pattern(BLOCK) | at(BLOCK, 2 + gap, 0) | at(BLOCK, 0, 2 + gap);
        let read = pattern(identify(&start).apgcode().unwrap());
        let turned = |orientation| read.oriented(orientation).unwrap().moved_to(Default::default()).unwrap();
        assert!(Orientation::ALL.map(turned).contains(&start), "{gap}");
    }
}

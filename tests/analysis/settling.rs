//! Lifespans and censuses.

use std::collections::{BTreeMap, BTreeSet};

use sparselife::analysis::{Identifier, Kind};
use sparselife::{Cell, Rect};

use crate::*;

#[test]
fn the_r_pentomino_settles_as_published() {
    let found = identify(&pattern("r-pentomino"));
    assert_eq!((found.kind(), found.lifespan(), found.seen().population), (Kind::Settles, Some(1103), 116));
    assert_eq!(
        listed(found.census()),
        "8 × block, 6 × glider, 4 × blinker, 4 × beehive, 1 × boat, 1 × ship, 1 × loaf"
    );
    assert_eq!((found.period(), found.displacement(), found.apgcode()), (None, None, None));
}

#[test]
fn the_acorn_settles_as_published() {
    let found = identify(&pattern("acorn"));
    assert_eq!((found.lifespan(), found.seen().population), (Some(5206), 633));
    let census = found.census().unwrap();
    assert_eq!(["xp2_7", "xs4_33", "xs6_696", "xq4_153"].map(|code| census.count(code)), [41, 34, 30, 13]);
}

#[test]
fn patterns_die_at_their_first_empty_generation() {
    for (doomed, lifespan) in [(pattern("diehard"), 130), (pattern("o!"), 1), (Pattern::new(), 0)] {
        let found = identify(&doomed);
        assert_eq!((found.kind(), found.lifespan()), (Kind::Dies, Some(lifespan)));
        assert_eq!(listed(found.census()), "nothing");
    }
}

#[test]
fn a_lifespan_is_counted_from_the_pattern_as_given() {
    assert_eq!(identify(&after(&pattern("diehard"), 100)).lifespan(), Some(30));
    assert_eq!(identify(&pattern("diehard").with_generation(u64::MAX)).lifespan(), Some(130));
}

#[test]
fn objects_are_split_as_the_field_splits_them() {
    for (text, census) in [
        ("3o$bo!", "4 × blinker"),
        ("2ob2o$2ob2o!", "2 × block"),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", "4 × block"),
        ("7o!", "4 × beehive"),
        ("2o$o2bo$2b2o!", "1 × aircraft carrier"),
        ("2o$o$3bo$2b2o!", "1 × beacon"),
        ("pulsar", "1 × pulsar"),
        ("10o!", "1 × pentadecathlon"),
        ("lwss", "1 × lightweight spaceship"),
        // A table cannot do without the block that it leans on.
        ("2o$2o2$4o$o2bo!", "1 × block on table"),
    ] {
        // The lone cell keeps the whole from being periodic.
        assert_eq!(listed(identify(&(pattern(text) | at("o!", 90, 90))).census()), census);
    }
}

#[test]
fn objects_that_part_have_settled_from_the_start() {
    let found = identify(&(at("glider", 10, 10) | pattern(BLOCK)));
    assert_eq!((found.kind(), found.lifespan()), (Kind::Settles, Some(0)));
    assert_eq!(listed(found.census()), "1 × glider, 1 × block");
}

#[test]
fn a_distant_collision_is_never_called_settled() {
    let far = 1 << 40;
    let look = |x: i64| {
        Identifier::new().max_generations(300).identify(&(pattern("glider") | at(BLOCK, x, far))).unwrap()
    };
    for offset in -12..12 {
        // The same lanes, near enough to run.
        let (glider, block) = (pattern("glider"), at(BLOCK, 20 + offset, 20));
        let misses = after(&(&glider | &block), 200) == after(&glider, 200) | block;
        assert_eq!(look(far + offset).kind(), if misses { Kind::Settles } else { Kind::Unknown }, "{offset}");
    }
}

#[test]
fn a_collision_in_the_budget_is_waited_for() {
    let [near, far] = [20, 3_020].map(|place| identify(&(pattern("glider") | at(BLOCK, place, place))));
    assert_eq!(far.lifespan(), near.lifespan().map(|lifespan| lifespan + 12_000));
    assert_eq!(far.census(), near.census());
}

#[test]
fn a_meeting_that_leaves_no_trace_still_counts() {
    // Wherever a ship brushes a pentadecathlon's sparks and both go on as before, the lifespan is
    // the end of the last step that differs from theirs alone.
    let mut brushes = 0;
    for (lane, phase) in (6..8).flat_map(|lane| (0..15).map(move |phase| (lane, phase))) {
        let sparker = after(&pattern("2bo4bo$2ob4ob2o$2bo4bo!"), phase);
        let ship = at("lwss", 15, lane);
        let differs = |generation: u64| {
            after(&(&ship | &sparker), generation) != after(&ship, generation) | after(&sparker, generation)
        };
        if !differs(70)
            && let Some(last) = (0..70).rev().find(|&generation| differs(generation))
        {
            assert_eq!(identify(&(&ship | &sparker)).lifespan(), Some(last + 1));
            brushes += 1;
        }
    }
    assert!(brushes > 0);
}

/// Where a grid puts a cell, if anywhere.
type Place = fn(Cell) -> Option<Cell>;

/// The generation at which `start` enters a cycle, by plain stepping on sets, if it does so soon.
fn entry_to_cycle(start: &Pattern, births: &[usize], place: Place) -> Option<u64> {
    let (mut live, mut seen) = (start.cells().collect::<BTreeSet<Cell>>(), BTreeMap::new());
    (0..400).find_map(|generation| {
        let mut counts = BTreeMap::new();
        for cell in live.iter().flat_map(|cell| cell.neighbours()).filter_map(place) {
            *counts.entry(cell).or_insert(0) += 1;
        }
        counts.retain(
            |cell, count| if live.contains(cell) { (2..=3).contains(count) } else { births.contains(count) },
        );
        seen.insert(std::mem::replace(&mut live, counts.into_keys().collect()), generation)
    })
}

#[test]
fn lifespans_of_soups_agree_with_plain_stepping_on_every_grid() {
    let wrapped =
        |cell: Cell| Some(Cell::new((cell.x + 6).rem_euclid(13) - 6, (cell.y + 5).rem_euclid(10) - 5));
    let walled = |cell: Cell| Rect::new(-6, -5, 13, 10).contains(cell).then_some(cell);
    let grids: [(&str, &[usize], Place); 4] = [
        ("B3/S23", &[3], Some),
        ("B36/S23", &[3, 6], Some),
        ("B3/S23:T13,10", &[3], wrapped),
        ("B3/S23:P13,10", &[3], walled),
    ];
    for (rule, births, place) in grids {
        let mut compared = 0;
        for seed in 0..40 {
            let soup = under(rule, Pattern::soup(Rect::new(-3, -3, 6, 6), 0.45, seed).unwrap());
            if let Some(entry) = entry_to_cycle(&soup, births, place) {
                assert_eq!(identify(&soup).lifespan().unwrap_or(0), entry, "{rule}, seed {seed}");
                compared += 1;
            }
        }
        assert!(compared >= 20, "{rule}");
    }
}

#[test]
fn a_census_accounts_for_every_cell_of_a_soup() {
    for seed in 0..6 {
        let soup = Pattern::soup(Rect::new(0, 0, 12, 12), 0.5, seed).unwrap();
        let found = identify(&soup);
        let (lifespan, census) = (found.lifespan().unwrap(), found.census().unwrap());
        // Over a common period, the phases of the objects add up to the pattern's.
        let cells = |pattern: &Pattern| {
            (0..12).map(|generation| after(pattern, generation).population()).sum::<u128>()
        };
        let counted: u128 =
            census.entries().map(|entry| u128::from(entry.count) * cells(&pattern(&entry.apgcode))).sum();
        assert_eq!(cells(&after(&soup, lifespan)), counted, "seed {seed}");
        assert_eq!(cells(&after(&soup, lifespan + 1_200)), counted, "seed {seed}");
        assert_eq!(identify(&after(&soup, lifespan - 1)).lifespan(), Some(1), "seed {seed}");
    }
}

#[test]
fn a_glider_meets_the_wall_of_a_bounded_plane() {
    let found = identify(&under("B3/S23:P40,40", pattern("glider")));
    assert_eq!((found.kind(), listed(found.census())), (Kind::Settles, "1 × block".into()));
}

#[test]
fn a_glider_that_circles_a_torus_is_counted() {
    let found = identify(&under("B3/S23:T30,30", pattern("glider") | at("2o$o!", 10, -5)));
    assert_eq!((found.lifespan(), listed(found.census())), (Some(1), "1 × glider, 1 × block".into()));
}

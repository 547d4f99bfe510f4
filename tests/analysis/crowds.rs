//! Very many ships beside very many other objects. The default allowance of work is far too small for a look
//! at every pair, so the right answer also shows that none was needed.

use std::collections::{BTreeMap, BTreeSet};

use sparselife::analysis::{Identifier, Kind};
use sparselife::{Cell, Orientation, Rect};

use crate::*;

/// A copy of `object` at each of `places`.
fn copies(object: &Pattern, places: impl IntoIterator<Item = (i64, i64)>) -> Pattern {
    let cells: Vec<Cell> = object.cells().collect();
    places.into_iter().flat_map(|(x, y)| cells.iter().map(move |cell| (cell.x + x, cell.y + y))).collect()
}

/// `count` places, from `start` on and `step` apart.
fn line(count: i64, start: (i64, i64), step: (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    (0..count).map(move |index| (start.0 + index * step.0, start.1 + index * step.1))
}

/// `count` places that are at least 30 cells apart, within 6,000 cells to the right of and below `corner`.
fn scattered(count: usize, corner: (i64, i64), seed: u64) -> Vec<(i64, i64)> {
    let chosen = Pattern::soup(Rect::new(0, 0, 200, 200), 0.4, seed).unwrap();
    chosen.cells().take(count).map(|cell| (corner.0 + 30 * cell.x, corner.1 + 30 * cell.y)).collect()
}

#[track_caller]
fn assert_is_ash(start: &Pattern, counts: &[(&str, u64)]) {
    let found = identify(start);
    assert_eq!((found.kind(), found.lifespan()), (Kind::Settles, Some(0)));
    let entries = found.census().unwrap().entries().map(|entry| (entry.apgcode.clone(), entry.count));
    let expected = counts.iter().map(|&(apgcode, count)| (apgcode.to_string(), count));
    assert_eq!(entries.collect::<BTreeMap<_, _>>(), expected.collect());
}

#[test]
fn ten_thousand_gliders_never_meet_ten_thousand_blocks() {
    let gliders = copies(&pattern("glider"), line(10_000, (0, 0), (-20, -20)));
    // Beside the stream, behind it in its own lane, so near its path that each glider grazes each block, and
    // in a row.
    for (start, step) in
        [((50, 0), (20, 20)), ((-400_000, -400_000), (20, 20)), ((26, 20), (20, 20)), ((50, 0), (9, 0))]
    {
        let blocks = copies(&pattern(BLOCK), line(10_000, start, step));
        assert_is_ash(&(&gliders | blocks), &[("xq4_153", 10_000), ("xs4_33", 10_000)]);
    }
}

#[test]
fn scattered_ships_of_several_speeds_leave_a_field_of_oscillators() {
    let loafer = pattern("b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!");
    let backwards = pattern("glider").oriented(Orientation::Rotate180).unwrap();
    // In this phase a pentadecathlon is in two parts, and neither is periodic alone.
    let mut phases = (0..15).map(|generation| after(&pattern("pentadecathlon"), generation));
    let in_parts = phases.find(|phase| phase.bounds().unwrap().width == 16).unwrap();
    let start = copies(&pattern("glider"), scattered(3_000, (9_000, 9_000), 1))
        | copies(&backwards, scattered(3_000, (-9_000, -9_000), 2))
        | copies(&loafer, scattered(1_000, (-9_000, 0), 3))
        | copies(&pattern("bo2bo$o$o3bo$4o!"), scattered(3_000, (-19_000, 0), 4))
        | copies(&in_parts, scattered(10_000, (0, 0), 5));
    let counts =
        [("xq4_153", 6_000), ("xq7_3nw17862z6952", 1_000), ("xq4_6frc", 3_000), ("xp15_4r4z4r4", 10_000)];
    assert_is_ash(&start, &counts);
    let census = Census::from_iter(&analysis::objects(&start).unwrap());
    assert_eq!(counts.map(|(apgcode, _)| (apgcode, census.count(apgcode))), counts);
}

#[test]
fn ash_is_recognised_though_it_is_too_large_for_the_other_questions() {
    let gliders = copies(&pattern("glider"), line(70_000, (0, 50), (20, 0)));
    let blocks = copies(&pattern(BLOCK), line(70_000, (0, 0), (20, 0)));
    assert_is_ash(&(gliders | blocks), &[("xq4_153", 70_000), ("xs4_33", 70_000)]);
}

#[test]
fn a_crowd_with_one_dying_cell_settles_after_a_generation() {
    let gliders = copies(&pattern("glider"), line(10_000, (0, 50), (20, 0)));
    let blocks = copies(&pattern(BLOCK), line(10_000, (0, 0), (20, 0)));
    let found = identify(&(gliders | blocks | at("o!", -90, -90)));
    assert_eq!((found.lifespan(), found.census().unwrap().count("xq4_153")), (Some(1), 10_000));
}

#[test]
fn one_block_in_the_way_is_not_overlooked_among_thousands() {
    let gliders = copies(&pattern("glider"), line(2_000, (0, 0), (-20, -20)));
    let grazed = copies(&pattern(BLOCK), line(2_000, (26, 20), (20, 20)));
    let start = gliders | grazed | at(BLOCK, 20_010, 20_010);
    assert_eq!(Identifier::new().max_generations(1).identify(&start).unwrap().kind(), Kind::Unknown);
}

fn plain_step(live: &BTreeSet<Cell>) -> BTreeSet<Cell> {
    let mut counts = BTreeMap::new();
    for cell in live.iter().flat_map(|cell| cell.neighbours()) {
        *counts.entry(cell).or_insert(0) += 1;
    }
    counts.retain(|cell, count| *count == 3 || (*count == 2 && live.contains(cell)));
    counts.into_keys().collect()
}

/// Whether `parts` ever run otherwise together than apart, within `generations` of plain stepping.
fn do_meet(parts: &[Pattern], generations: u64) -> bool {
    let mut apart: Vec<BTreeSet<Cell>> = parts.iter().map(|part| part.cells().collect()).collect();
    let mut together: BTreeSet<Cell> = apart.iter().flatten().copied().collect();
    (0..generations).any(|_| {
        apart = apart.iter().map(plain_step).collect();
        together = plain_step(&together);
        let mut cells_apart: Vec<&Cell> = apart.iter().flatten().collect();
        cells_apart.sort();
        !together.iter().eq(cells_apart)
    })
}

/// Checks `identify` against plain stepping, and tells whether the parts meet. It is not allowed to look at a
/// later generation, so it must foresee any meeting.
fn is_meeting_foreseen(parts: &[Pattern]) -> bool {
    let start: Pattern = parts.iter().flat_map(Pattern::cells).collect();
    let found = Identifier::new().max_generations(0).identify(&start).unwrap();
    let meet = do_meet(parts, 330);
    assert_eq!(found.kind(), if meet { Kind::Unknown } else { Kind::Settles }, "{start}");
    meet
}

#[test]
fn a_stream_beside_a_row_meets_it_just_when_plain_stepping_says_so() {
    let oncoming = pattern("glider").oriented(Orientation::Rotate180).unwrap();
    let sparker = pattern("pentadecathlon");
    let mut outcomes = BTreeSet::new();
    for object in [pattern(BLOCK), pattern("blinker"), sparker, oncoming] {
        for lane in -14..10 {
            // With these spacings the objects are passed in the same phase, or in different ones.
            for (ship_step, row_step) in [(8, 16), (7, 15), (15, 17)] {
                let ships = copies(&pattern("glider"), line(2, (0, 0), (-ship_step, -ship_step)));
                let row = copies(&object, line(3, (16 + lane, 16), (row_step, row_step)));
                outcomes.insert(is_meeting_foreseen(&[ships, row]));
            }
        }
    }
    assert_eq!(outcomes.len(), 2);
}

#[test]
fn ships_that_cross_beside_a_grazed_row_meet_just_when_plain_stepping_says_so() {
    let blocks = copies(&pattern(BLOCK), line(3, (16, 10), (10, 10)));
    let oncoming = pattern("glider").oriented(Orientation::Rotate180).unwrap();
    let mut outcomes = BTreeSet::new();
    for lane in -9..16 {
        for phase in 0..4 {
            let stream = copies(&after(&oncoming, phase), line(2, (50 + lane, 50), (8, 8)));
            outcomes.insert(is_meeting_foreseen(&[pattern("glider"), blocks.clone(), stream]));
        }
    }
    assert_eq!(outcomes.len(), 2);
}

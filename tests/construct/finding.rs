//! `find`, against a plain matcher.

use std::collections::{BTreeSet, HashSet};

use sparselife::construct::{Found, find};
use sparselife::{Cell, Control, ErrorKind, Orientation, Pattern, Rect, analysis};

use crate::{pattern, under};

fn found(object: &str, within: &Pattern) -> Found<'static> {
    find(&pattern(object), within, Control::new()).unwrap()
}

/// Tries each form of `object` at each live cell.
fn plain_matches(object: &Pattern, period: u64, within: &Pattern) -> BTreeSet<Vec<Cell>> {
    let live: HashSet<Cell> = within.cells().collect();
    let mut matches = BTreeSet::new();
    for (phase, orientation) in (0..period).flat_map(|phase| Orientation::ALL.map(|turn| (phase, turn))) {
        let form: Vec<Cell> =
            object.advanced(phase).unwrap().oriented(orientation).unwrap().cells().collect();
        for start in &live {
            let moved = |cell: &Cell| Cell::new(cell.x - form[0].x + start.x, cell.y - form[0].y + start.y);
            if !form.iter().all(|cell| live.contains(&moved(cell))) {
                continue;
            }
            let cells: Vec<Cell> = form.iter().map(moved).collect();
            let mut around = cells.iter().flat_map(|cell| cell.neighbours());
            if around.all(|cell| cells.contains(&cell) || !live.contains(&cell)) {
                matches.insert(cells);
            }
        }
    }
    matches
}

#[test]
fn the_matches_in_random_ash_are_those_of_a_plain_matcher() {
    let two_blocks_far_apart = "2o40b2o$2o40b2o!";
    let objects = [("block", 1), ("blinker", 2), ("glider", 4), ("boat", 1), ("traffic-light", 2), ("o!", 1)];
    let mut total = 0;
    for (seed, generations) in [(1, 30), (2, 900)] {
        let soup = Pattern::soup(Rect::new(-100, -77, 220, 200), 0.4, seed).unwrap();
        let ash =
            soup.advanced(generations).unwrap() | pattern(two_blocks_far_apart).shifted(900, 7).unwrap();
        for (name, period) in objects.into_iter().chain([(two_blocks_far_apart, 1), ("r-pentomino", 1)]) {
            let object = pattern(name);
            let expected = plain_matches(&object, period, &ash);
            let found = found(name, &ash);
            let remade = found.matches().unwrap().into_iter().map(|place| {
                let turned = object.advanced(place.phase).unwrap().oriented(place.orientation).unwrap();
                turned.moved_to(place.bounds.top_left()).unwrap().cells().collect()
            });
            assert_eq!(remade.collect::<BTreeSet<Vec<Cell>>>(), expected, "{name}");
            assert_eq!(found.count(), expected.len() as u128, "{name}");
            assert_eq!(
                found.removed().unwrap(),
                &ash - Pattern::from_iter(expected.iter().flatten().copied())
            );
            total += expected.len();
        }
    }
    assert!(total > 500, "{total}");
}

#[test]
fn a_vast_pattern_is_counted_and_edited_but_not_listed() {
    let stream = pattern("gosper-gun").advanced(6_000_000_000_000).unwrap();
    let gliders = found("glider", &stream);
    assert_eq!(gliders.count(), 200_000_000_000);
    assert_eq!(gliders.replaced(&pattern("block")).unwrap().population(), 36 + 800_000_000_000);
    assert_eq!(gliders.matches().unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn a_replacement_is_advanced_turned_and_moved_as_the_object_was() {
    let (object, other) = (pattern("glider"), pattern("lwss").shifted(5, -9).unwrap());
    let place = |part: &Pattern| {
        part.advanced(3).unwrap().oriented(Orientation::Rotate270).unwrap().shifted(40, 7).unwrap()
    };
    let scene = place(&object) | pattern("block");
    assert_eq!(found("glider", &scene).replaced(&other).unwrap(), place(&other) | pattern("block"));
}

#[test]
fn a_replacement_that_overlaps_is_refused_with_the_place() {
    let beside_boat = pattern("block") | pattern("boat").shifted(3, 0).unwrap();
    let error = found("block", &beside_boat).replaced(&pattern("pond")).unwrap_err();
    assert_eq!(error.cell(), Some(Cell::new(3, 1)));
    let error = found("block", &pattern("2ob2o$2ob2o!")).replaced(&pattern("pond")).unwrap_err();
    assert!(error.to_string().contains("overlap its neighbours"), "{error}");
}

#[test]
fn an_object_is_found_across_the_seam_of_a_torus() {
    let torus = under("Life:T20,16", "glider").shifted(8, 7).unwrap().wrapped().unwrap();
    let gliders = found("glider", &torus);
    assert_eq!(
        gliders.matches().unwrap().iter().map(|place| place.bounds).collect::<Vec<_>>(),
        [Rect::new(8, 7, 3, 3)]
    );
    assert!(gliders.removed().unwrap().is_empty());

    // These two blocks touch across the seam.
    let touching = under("Life:T20,16", "2o16b2o$2o16b2o!").shifted(-10, 0).unwrap();
    assert_eq!(found("block", &touching).count(), 0);

    // This object is as wide as the torus, but its ends lie in different rows and do not touch.
    let slanted = "2o2$2b2o!";
    assert_eq!(
        found(slanted, &under("Life:T4,9", slanted).wrapped().unwrap()).matched().unwrap().population(),
        4
    );
}

#[test]
fn marks_are_no_obstacle_and_are_kept() {
    let marked = pattern("x = 6, y = 2, rule = LifeHistory\n2AD2.C$2AB!");
    assert_eq!(
        found("block", &marked).removed().unwrap(),
        pattern("x = 6, y = 2, rule = LifeHistory\n2.D2.C$2.B!")
    );
}

#[test]
fn what_cannot_be_sought_is_refused() {
    let refusal = |object: &Pattern, within| find(object, &within, Control::new()).unwrap_err().to_string();
    assert!(refusal(&Pattern::new(), pattern("block")).contains("no live cell"));
    assert!(refusal(&pattern("block"), under("/2/3", "block")).contains("/2/3"));
    assert!(refusal(&pattern("random:2000x2000"), pattern("block")).contains("2^20"));
}

#[test]
fn objects_have_the_orientation_and_the_phase_that_find_gives() {
    let extras =
        pattern("loafer").shifted(2_000, 0).unwrap() | pattern("xs15_4ap6426z032").shifted(0, 2_000).unwrap();
    let ash = (pattern("acorn") | extras).advanced(5_303).unwrap().oriented(Orientation::Transpose).unwrap();
    for object in analysis::objects(&ash).unwrap() {
        let places = found(object.name().or(object.apgcode()).unwrap(), object.pattern()).matches().unwrap();
        let [place] = places[..] else { panic!("{places:?}") };
        assert_eq!((object.orientation(), object.phase()), (Some(place.orientation), Some(place.phase)));
        assert_eq!(object.flight(), analysis::identify(object.pattern()).unwrap().flight());
    }
}

#[test]
fn under_a_hexagonal_rule_all_twelve_turns_are_found() {
    let dominoes = under("B2/S34H", "2o8bo9bo$10bo10bo!");
    let all = found("2o!", &dominoes);
    assert_eq!((all.count(), all.removed().unwrap().population()), (3, 0));
    assert!(all.matches().unwrap_err().to_string().contains("60 or 120 degrees"));
    assert_eq!(found("2o!", &dominoes.cropped(Rect::new(0, 0, 15, 2))).matches().unwrap().len(), 2);
}

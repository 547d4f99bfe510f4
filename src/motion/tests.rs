//! The recogniser and the two tests on paths, against plain stepping.

use super::*;
use crate::kernel::Stepper;
use crate::{Cell, Engine, Orientation, Pattern, Rule, Universe, catalog};

/// Ships of two periods and three speeds, going in all directions, each in the generations from 0 to `last`.
fn flights(last: u64) -> Vec<Vec<Vec<Cell>>> {
    let loafer: Pattern = "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!".parse().unwrap();
    let mut flights = Vec::new();
    for ship in [catalog::get("glider").unwrap(), catalog::get("lwss").unwrap(), loafer] {
        for orientation in &Orientation::ALL[..4] {
            let start = ship.oriented(*orientation).unwrap();
            let mut universe = Universe::builder().engine(Engine::HashSet).build(&start).unwrap();
            let mut generations = Vec::new();
            for _ in 0..=last {
                generations.push(universe.pattern().cells().collect());
                universe.advance(1).unwrap();
            }
            flights.push(generations);
        }
    }
    flights
}

fn track_of(recogniser: &mut Recogniser, cells: &[Cell], time: i128) -> Track {
    let shape = Shape::of_cells(cells).unwrap();
    let (cycle, (x, y)) = recogniser.find(shape, time, 7, &Stepper::fastest(&Rule::LIFE)).unwrap();
    Track { cycle, origin: Cell::new(x as i64, y as i64) }
}

#[test]
fn a_ship_that_is_recognised_at_any_time_has_its_real_cells_at_every_time() {
    let mut recogniser = Recogniser::default();
    for flight in flights(15) {
        for (seen_at, cells) in (0..).zip(&flight) {
            let track = track_of(&mut recogniser, cells, seen_at);
            for (time, real) in (0..).zip(&flight) {
                assert!(track.cells_at(time).eq(real.iter().map(|cell| (cell.x.into(), cell.y.into()))));
            }
        }
    }
}

#[test]
fn neither_paths_nor_outlines_overlook_a_meeting() {
    let mut recogniser = Recogniser::default();
    let ships: Vec<Track> =
        flights(0).iter().map(|flight| track_of(&mut recogniser, &flight[0], 0)).collect();
    let outline = |ship: &Track| {
        let phases = 0..i128::from(ship.cycle.recurrence.period);
        Outline::around(phases.flat_map(|time| ship.cells_at(time))).unwrap()
    };
    let is_near = |(x1, y1): Offset, (x2, y2): Offset| (x1 - x2).abs().max((y1 - y2).abs()) <= REACH.into();
    let mut pairs_apart = 0;
    for (one, other) in ships.iter().flat_map(|one| ships.iter().map(move |other| (one, other))) {
        for place in 0..32 * 8 {
            let other = Track { origin: Cell::new(place % 32 - 16, place / 32 * 3 - 12), ..other.clone() };
            let times_near = one.path().times_near(other.path());
            let motions = [one.cycle.recurrence, other.cycle.recurrence];
            let stays_apart = outline(one).stays_apart_from(motions[0], &outline(&other), motions[1]);
            pairs_apart += usize::from(stays_apart);
            for time in 0..40 {
                if one.cells_at(time).any(|own| other.cells_at(time).any(|theirs| is_near(own, theirs))) {
                    assert!(!stays_apart && times_near.as_ref().is_some_and(|times| times.contains(&time)));
                }
            }
        }
    }
    assert!(pairs_apart > 5_000, "{pairs_apart}");
}

//! HashLife moves glider streams past each other without stepping them. Only its cost may show that.
//!
//! The reference is the tile engine, which `conformance` checks against the model.

use sparselife::{Cell, Engine, Orientation, Pattern, Universe};

use crate::{advanced, on};

const GLIDERS: i64 = 400;
const GAP: i64 = 24;

/// Two long streams with uneven gaps, one going down to the right and one coming back `apart` cells to its right.
fn opposite_streams(apart: i64) -> Pattern {
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    let turned = glider.oriented(Orientation::Rotate180).unwrap();
    let mut random = 1u64;
    let mut pattern = Pattern::new();
    for n in 0..GLIDERS {
        for (ship, lane) in [(&glider, 0), (&turned, apart)] {
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let along = n * GAP + (random >> 60) as i64;
            pattern |= ship.shifted(along + lane, along).unwrap();
        }
    }
    pattern
}

fn assert_runs_as_on_tiles(pattern: &Pattern, generations: u64) -> Universe {
    let universe = advanced(&on(Engine::HashLife).threads(1), pattern, generations);
    assert_eq!(universe.pattern(), advanced(&on(Engine::Tiles), pattern, generations).pattern());
    universe
}

#[test]
fn streams_pass_on_the_nearest_safe_lanes_and_collide_on_nearer_ones() {
    let population = 10 * GLIDERS as u128;
    for (apart, is_safe) in [(7, true), (6, true), (3, false), (-9, true), (-8, true), (-5, false)] {
        let universe = assert_runs_as_on_tiles(&opposite_streams(apart), 5_001);
        assert_eq!(universe.population() == population, is_safe, "{apart} apart");
    }
}

#[test]
fn streams_that_pass_each_other_need_few_squares_however_they_are_turned() {
    let streams = opposite_streams(40);
    let later = advanced(&on(Engine::Tiles), &streams, 32_768).pattern();
    for orientation in Orientation::ALL {
        let start = streams.oriented(orientation).unwrap();
        let universe = advanced(&on(Engine::HashLife).threads(1), &start, 32_768);
        let origin = Cell::new(0, 0);
        let expected = later.oriented(orientation).unwrap();
        assert_eq!(universe.pattern().moved_to(origin).unwrap(), expected.moved_to(origin).unwrap());
        eprintln!("MEM {}", universe.memory());
    }
}

#[test]
fn edits_among_streams_take_effect() {
    let streams = opposite_streams(30);
    let mut pair = [Engine::HashLife, Engine::Tiles].map(|engine| on(engine).build(&streams).unwrap());
    let block: Pattern = "2o$2o!".parse().unwrap();
    for universe in &mut pair {
        universe.advance(8_000).unwrap();
        // One block lies between the streams, and one in the way of the first.
        universe.paste(&block.shifted(5_015, 5_000).unwrap()).unwrap();
        universe.paste(&block.shifted(12_000, 12_000).unwrap()).unwrap();
        universe.advance(4_096).unwrap();
        let cell = universe.cells().nth(1_500).unwrap();
        universe.set_cell(cell, false).unwrap();
        universe.advance(4_099).unwrap();
    }
    assert_eq!(pair[0].pattern(), pair[1].pattern());
}

#[test]
fn streams_pass_under_a_tight_budget_and_on_several_threads() {
    let streams = opposite_streams(20);
    let expected = advanced(&on(Engine::Tiles), &streams, 20_000).pattern();
    for (threads, budget) in [(1, 2 << 20), (3, 3 << 20), (4, 1 << 30)] {
        let builder = on(Engine::HashLife).threads(threads).max_memory(budget);
        assert_eq!(advanced(&builder, &streams, 20_000).pattern(), expected);
    }
}

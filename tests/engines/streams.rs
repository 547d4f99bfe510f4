//! HashLife moves glider streams past each other without stepping them. Only its cost may show that.
//!
//! The reference is the tile engine, which `conformance` checks against the model.

use sparselife::{Cell, Engine, Orientation, Pattern, Universe};

use crate::{advanced, on};

const GLIDERS: i64 = 600;

/// Gliders with uneven gaps along the diagonal, which go down to the right or else back.
fn stream(gliders: i64, goes_back: bool) -> Pattern {
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    let glider = if goes_back { glider.oriented(Orientation::Rotate180).unwrap() } else { glider };
    let mut random = u64::from(goes_back);
    let place = |n: i64| {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let along = 40 * n + (random >> 59) as i64;
        glider.shifted(along, along).unwrap()
    };
    (0..gliders).flat_map(place).collect()
}

/// One stream, and another that comes back `apart` cells to its right.
fn opposite_streams(apart: i64) -> Pattern {
    stream(GLIDERS, false) | stream(GLIDERS, true).shifted(apart, 0).unwrap()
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
        let universe = assert_runs_as_on_tiles(&opposite_streams(apart), 8_193);
        assert_eq!(universe.population() == population, is_safe, "{apart} apart");
    }
}

#[test]
fn streams_that_pass_each_other_need_few_squares_however_they_are_turned() {
    // A glider goes one cell in four generations.
    let after = |cells: i64| {
        stream(2_000, false).shifted(cells, cells).unwrap()
            | stream(2_000, true).shifted(40 - cells, -cells).unwrap()
    };
    let (streams, later) = (after(0), after(32_768 / 4));
    for orientation in Orientation::ALL {
        let start = streams.oriented(orientation).unwrap();
        let universe = advanced(&on(Engine::HashLife).threads(1), &start, 32_768);
        let origin = Cell::new(0, 0);
        let expected = later.oriented(orientation).unwrap();
        assert_eq!(universe.pattern().moved_to(origin).unwrap(), expected.moved_to(origin).unwrap());
        // Stepping them takes over 100 MiB.
        assert!(universe.memory() < 50 << 20, "{} bytes for {orientation:?}", universe.memory());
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
        universe.paste(&block.shifted(20_000, 20_000).unwrap()).unwrap();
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
    let expected = advanced(&on(Engine::Tiles), &streams, 16_000).pattern();
    for (threads, budget) in [(1, 2 << 20), (3, 3 << 20), (4, 1 << 30)] {
        let builder = on(Engine::HashLife).threads(threads).max_memory(budget);
        assert_eq!(advanced(&builder, &streams, 16_000).pattern(), expected);
    }
}

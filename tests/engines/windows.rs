//! Reading a window into a buffer, and the cells born and died in it.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sparselife::{Cell, Engine, ErrorKind, Grid, Pattern, Rect, Universe, catalog};

use crate::model::Model;
use crate::{ENGINES, advanced, configurations, on, soup};

/// A byte for each cell of `window`, and the same as rows of bits.
fn expected(live: &BTreeSet<Cell>, window: Rect) -> (Vec<u8>, Vec<u32>) {
    let (width, height) = (window.width as usize, window.height as usize);
    let mut bytes = vec![0; width * height];
    let mut bits = vec![0; width.div_ceil(32) * height];
    for cell in live.iter().filter(|&&cell| window.contains(cell)) {
        let (x, y) = ((cell.x - window.x) as usize, (cell.y - window.y) as usize);
        bytes[y * width + x] = 1;
        bits[y * width.div_ceil(32) + x / 32] |= 1 << (x % 32);
    }
    (bytes, bits)
}

/// Reads the universe and its pattern in both forms, into buffers that are full of something else.
fn assert_shows(universe: &Universe, live: &BTreeSet<Cell>, window: Rect) {
    let (bytes, bits) = expected(live, window);
    let pattern = universe.pattern();
    let mut read_bytes = [vec![7; bytes.len()], vec![7; bytes.len()]];
    let mut read_bits = [vec![!0; bits.len()], vec![!0; bits.len()]];
    universe.read_bytes(window, &mut read_bytes[0]).unwrap();
    pattern.read_bytes(window, &mut read_bytes[1]).unwrap();
    universe.read_bits(window, &mut read_bits[0]).unwrap();
    pattern.read_bits(window, &mut read_bits[1]).unwrap();
    assert!(read_bytes.iter().all(|read| *read == bytes), "bytes of {window} in {universe:?}");
    assert!(read_bits.iter().all(|read| *read == bits), "bits of {window} in {universe:?}");
}

fn window() -> impl Strategy<Value = Rect> {
    let side = || prop_oneof![0..5u64, 5..200u64, Just(32), Just(64), Just(128)];
    (-90..60i64, -90..60i64, side(), side()).prop_map(|(x, y, width, height)| Rect::new(x, y, width, height))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn every_engine_shows_the_models_cells(
        windows in proptest::collection::vec(window(), 8),
        grid in prop_oneof![2 => Just(Grid::Unbounded), 1 => Just(Grid::Torus { width: 101, height: 100 })],
        generations in 0..6u64,
        seed: u64,
    ) {
        let model = Model { grid, ..Model::LIFE };
        // The gap is wide enough that some tiles are missing from the middle of a row.
        let cells = soup(100, seed).shifted(-50, -50).unwrap();
        let cells = if grid == Grid::Unbounded { &cells | soup(20, seed).shifted(130, 0).unwrap() } else { cells };
        let live = model.advance(&cells.cells().collect(), generations);
        for builder in configurations() {
            let Ok(mut universe) = builder.rule(model.rule()).build(&cells) else {
                prop_assert_ne!(grid, Grid::Unbounded);
                continue;
            };
            universe.advance(generations).unwrap();
            windows.iter().for_each(|&window| assert_shows(&universe, &live, window));
        }
    }
}

#[test]
fn ships_that_the_tiles_have_set_aside_are_shown() {
    let gun = catalog::get("gosper-gun").unwrap();
    let live = Model::LIFE.advance(&gun.cells().collect(), 3_001);
    let universe = advanced(&on(Engine::Tiles), &gun, 3_001);
    assert_shows(&universe, &live, Rect::new(-3, -3, 800, 800));
    // These cut through the gliders.
    for step in 0..40 {
        assert_shows(&universe, &live, Rect::new(600 + step, 590, 35, 20 + step as u64));
    }
}

#[test]
fn windows_at_the_ends_of_the_plane_and_of_the_integers_are_read() {
    let (least, most) = (-(1 << 62), (1 << 62) - 1);
    let live = BTreeSet::from([Cell::new(least, least), Cell::new(most, most)]);
    for engine in ENGINES {
        let universe = on(engine).build(&live.iter().copied().collect()).unwrap();
        for corner in [i64::MIN, least - 5, most - 5, i64::MAX - 5] {
            assert_shows(&universe, &live, Rect::new(corner, corner, 40, 40));
        }
    }
    let beyond = BTreeSet::from([Cell::new(i64::MAX, i64::MIN)]);
    let unable_to_run = Universe::new(&beyond.iter().copied().collect());
    assert_shows(&unable_to_run, &beyond, Rect::new(i64::MAX - 5, i64::MIN, 40, 40));
}

#[test]
fn a_buffer_of_the_wrong_length_is_refused_and_left_alone() {
    let universe = Universe::new(&soup(40, 1));
    let mut bits = [9; 3];
    let error = universe.read_changes(Rect::new(0, 0, 33, 2), &mut bits).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    let message = "the window 33×2 at (0, 0) needs a buffer of 4 words, 2 for each row, but it has 3";
    assert_eq!((error.to_string().as_str(), bits), (message, [9; 3]));
    assert!(universe.read_bytes(Rect::new(0, 0, 2, 2), &mut [0; 5]).is_err());
    assert!(Pattern::new().read_bytes(Rect::PLANE, &mut []).is_err());
    universe.read_bits(Rect::new(0, 0, 0, u64::MAX), &mut []).unwrap();
}

#[test]
fn changes_are_the_cells_born_and_died_since_the_last_reading() {
    let window = Rect::new(-7, 5, 45, 30);
    for engine in ENGINES {
        let mut universe = on(engine).build(&soup(50, 2)).unwrap();
        let mut live: BTreeSet<Cell> = soup(50, 2).cells().collect();
        let mut shown = BTreeSet::new();
        let mut bits = [0; 60];
        for generations in [0, 1, 1, 0, 7] {
            universe.advance(generations).unwrap();
            live = Model::LIFE.advance(&live, generations);
            let now: BTreeSet<Cell> = live.iter().copied().filter(|&cell| window.contains(cell)).collect();
            let changes = universe.read_changes(window, &mut bits).unwrap();
            assert!(changes.born().eq(now.difference(&shown).copied()));
            assert!(changes.died().eq(shown.difference(&now).copied()));
            shown = now;
        }
    }
}

#[test]
fn spare_bits_of_the_callers_buffer_are_not_taken_for_cells() {
    let changes = Universe::default().read_changes(Rect::new(4, 5, 1, 1), &mut [!0]).unwrap();
    assert!(changes.died().eq([Cell::new(4, 5)]));
}

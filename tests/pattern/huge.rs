//! Trees with more cells than could ever be listed. Each test would hang if its cost followed the
//! population.

use sparselife::{Cell, ErrorKind, Orientation, Pattern, Rect, SetOperation};

use crate::model::hash_of;

/// 2^`doublings` × 2^`doublings` copies of `tile`, `pitch` cells apart.
fn lattice(tile: Pattern, pitch: i64, doublings: u32) -> Pattern {
    (0..doublings).fold(tile, |square, doubling| {
        let row = &square | square.shifted(pitch << doubling, 0).unwrap();
        &row | row.shifted(0, pitch << doubling).unwrap()
    })
}

/// 2^80 blocks, four cells apart, from (0, 0).
pub(crate) fn blocks() -> Pattern {
    lattice([(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().collect(), 4, 40)
}

const SIDE: u64 = (1 << 42) - 2;

#[test]
fn a_huge_tree_is_measured_and_read_at_once() {
    let blocks = blocks();
    assert_eq!((blocks.population(), blocks.bounds()), (1 << 82, Some(Rect::new(0, 0, SIDE, SIDE))));
    assert!(blocks.cells().take(3).eq([0, 1, 4].map(|x| Cell::new(x, 0))));
    assert_eq!(blocks.cells().size_hint(), (usize::MAX, None));
    let far = 1 << 41;
    assert!(blocks.is_alive(Cell::new(far + 1, far)) && !blocks.is_alive(Cell::new(far + 2, far)));
    let corners = [(1, 1), (4, 1), (1, 4), (4, 4)].map(|(x, y)| Cell::new(far + x, far + y));
    assert!(blocks.cells_in(Rect::new(far + 1, far + 1, 4, 4)).eq(corners));
    assert_eq!(blocks.cells_in(Rect::new(0, 2, SIDE, 2)).next(), None);
}

#[test]
fn huge_trees_combine_across_alignments() {
    let (blocks, moved) = (blocks(), blocks().shifted(1, 1).unwrap());
    let counts = [&blocks & &moved, &blocks - &moved, &blocks ^ &moved, &blocks | &moved];
    assert_eq!(counts.map(|result| result.population()), [1 << 80, 3 << 80, 6 << 80, 7 << 80]);
    // The first column of cells goes.
    let cropped = blocks.cropped(Rect::new(1, 0, SIDE, SIDE));
    assert_eq!(cropped.population(), (1 << 82) - (1 << 41));
}

#[test]
fn huge_trees_are_equal_however_they_were_made() {
    let blocks = blocks();
    for orientation in Orientation::ALL {
        let turned = blocks.oriented(orientation).unwrap().moved_to(Cell::new(0, 0)).unwrap();
        assert_eq!(turned, blocks);
        assert_eq!(hash_of(&turned), hash_of(&blocks));
    }
    let one_moved = &blocks ^ Pattern::from_iter([(1 << 41, 1 << 40), ((1 << 41) + 2, 1 << 40)]);
    assert_eq!((one_moved.population(), one_moved.bounds()), (blocks.population(), blocks.bounds()));
    assert_ne!(one_moved, blocks);
    assert_ne!(hash_of(&one_moved), hash_of(&blocks));
}

#[test]
fn small_trees_with_a_vast_union_are_refused() {
    // Every one of many different columns crosses every one of many different rows.
    let line = Pattern::soup(Rect::new(0, 0, 1 << 16, 1), 0.5, 1).unwrap();
    let columns = (0..16).fold(line, |band, doubling| &band | band.shifted(0, 1 << doubling).unwrap());
    let rows = columns.oriented(Orientation::Transpose).unwrap();
    let error = columns.combined(SetOperation::Union, &rows, Some(4 << 20)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
}

#[test]
fn huge_trees_on_different_grids_are_compared() {
    // The pitch is no power of two, so the tile falls on the squares in many ways.
    let tile = Pattern::soup(Rect::new(0, 0, 9, 9), 0.5, 3).unwrap();
    let plain = lattice(tile.clone(), 21, 30);
    let recut = lattice(tile.shifted(-5, -3).unwrap().cells().collect(), 21, 30).shifted(5, 3).unwrap();
    assert_eq!(plain, recut);
    let [here, there] = [15, 16].map(|x| Pattern::from_iter([((21 << 29) + x, (21 << 29) + 15)]));
    assert_ne!(plain | here, recut | there);
}

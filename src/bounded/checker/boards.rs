//! The boards that a solution is tried on, and their right answers.

use super::{Checker, Rows};
use crate::bounded::CellValue;
use crate::bounded::rows::Shape;
use crate::bounded::value::value_of;
use crate::random::Random;

/// Every board with up to this many cells is tried.
const EXHAUSTIVE_CELLS: usize = 9;

/// Lengths around the sizes of machine words, where bit-packed code goes wrong.
const WORD_LENGTHS: [usize; 13] = [15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 257];

/// How many soups are tried in each shape that has one of those lengths.
const SOUPS_PER_WORD_SHAPE: usize = 3;

/// The longest side of a random board.
const RANDOM_SIDE: u64 = 24;

/// The share of live cells in one soup after another, in eighths.
const DENSITIES: [u64; 7] = [4, 2, 6, 3, 1, 5, 8];

/// The boards of `checker`, in the order in which they are tried.
pub(super) fn all<C: CellValue>(checker: &Checker) -> impl Iterator<Item = Rows<C>> {
    let heights_without_columns: &[usize] = if checker.empty_boards { &[0, 1, 3] } else { &[] };
    let empty = heights_without_columns.iter().map(|&rows| vec![Vec::new(); rows]);
    let small = small_shapes().flat_map(every_board);
    let soup_shapes = word_shapes().chain(random_shapes(!checker.seed).take(checker.random_boards));
    empty.chain(small).chain(soups(soup_shapes, checker.seed))
}

/// Every shape of up to [`EXHAUSTIVE_CELLS`], the smallest first.
fn small_shapes() -> impl Iterator<Item = Shape> {
    (1..=EXHAUSTIVE_CELLS).flat_map(|cells| {
        let heights = (1..=cells).filter(move |rows| cells % rows == 0);
        heights.map(move |rows| Shape { rows, columns: cells / rows })
    })
}

fn every_board<C: CellValue>(shape: Shape) -> impl Iterator<Item = Rows<C>> {
    let count = 1u32 << (shape.rows * shape.columns);
    (0..count).map(move |bits| filled(shape, |row, column| bits >> (row * shape.columns + column) & 1 != 0))
}

fn word_shapes() -> impl Iterator<Item = Shape> {
    let mut shapes = Vec::new();
    for length in WORD_LENGTHS {
        for side in [1, 2, 3, 8, length.min(65)] {
            shapes.extend([Shape { rows: side, columns: length }; SOUPS_PER_WORD_SHAPE]);
            shapes.extend([Shape { rows: length, columns: side }; SOUPS_PER_WORD_SHAPE]);
        }
    }
    shapes.into_iter()
}

fn random_shapes(seed: u64) -> impl Iterator<Item = Shape> {
    let mut random = Random::new(seed);
    let mut side = move || 1 + random.below(RANDOM_SIDE) as usize;
    std::iter::repeat_with(move || Shape { rows: side(), columns: side() })
}

/// A random board in each of the shapes. The first is half alive.
pub(super) fn soups<C: CellValue>(
    shapes: impl IntoIterator<Item = Shape>,
    seed: u64,
) -> impl Iterator<Item = Rows<C>> {
    let mut random = Random::new(seed);
    let with_densities = shapes.into_iter().zip(DENSITIES.into_iter().cycle());
    with_densities.map(move |(shape, eighths)| filled(shape, |_, _| random.below(8) < eighths))
}

/// A board that asks `is_alive` about each row and column, in reading order.
pub(super) fn filled<C: CellValue>(shape: Shape, mut is_alive: impl FnMut(usize, usize) -> bool) -> Rows<C> {
    (0..shape.rows)
        .map(|row| (0..shape.columns).map(|column| value_of(is_alive(row, column))).collect())
        .collect()
}

/// The right answer for one of the checker's own boards.
pub(super) fn next_generation<C: CellValue>(board: &Rows<C>) -> Rows<C> {
    let mut next = board.clone();
    let stepped = crate::bounded::copy(&mut next);
    debug_assert!(stepped.is_ok(), "the checker makes only rectangles of 0 and 1");
    next
}

//! The iterator over live cells.

use std::iter::FusedIterator;

use crate::Cell;
use crate::quadtree::{Strips, Tree};

/// Live cells in reading order: row by row from the top, each row from the left.
///
/// Cells are found as they are asked for, so it is safe to take the first few of 10^20. The
/// iterator borrows nothing: later changes to a universe do not show in it.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Cells {
    strips: Strips,
    /// What is left of the present strip.
    strip: (Cell, u16),
    remaining: u128,
}

impl Cells {
    pub(crate) fn new(tree: Tree) -> Self {
        Self { remaining: tree.population(), strips: Strips::new(tree), strip: (Cell::default(), 0) }
    }
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        if self.strip.1 == 0 {
            self.strip = self.strips.next()?;
        }
        let (start, bits) = self.strip;
        self.strip.1 &= bits - 1;
        self.remaining -= 1;
        Some(Cell::new(start.x + i64::from(bits.trailing_zeros()), start.y))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let exact = usize::try_from(self.remaining).ok();
        (exact.unwrap_or(usize::MAX), exact)
    }
}

impl FusedIterator for Cells {}

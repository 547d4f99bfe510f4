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
    /// Where the present strip starts.
    start: Cell,
    /// Its live cells that have not been yielded.
    bits: u16,
    remaining: u128,
}

impl Cells {
    pub(crate) fn new(tree: Tree) -> Self {
        Self { remaining: tree.population(), strips: Strips::new(tree), start: Cell::default(), bits: 0 }
    }
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        if self.bits == 0 {
            (self.start, self.bits) = self.strips.next()?;
        }
        let offset = self.bits.trailing_zeros();
        self.bits &= !(1 << offset);
        self.remaining -= 1;
        Some(Cell::new(self.start.x + i64::from(offset), self.start.y))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let exact = usize::try_from(self.remaining).ok();
        (exact.unwrap_or(usize::MAX), exact)
    }
}

impl FusedIterator for Cells {}

//! The cells that differ between two readings of a window.

use std::fmt;

use crate::engine::WORD_BITS;
use crate::quadtree::set_bits;
use crate::{Cell, Rect};

/// The cells of a window that were born and that died between two readings; see
/// [`Universe::read_changes`](crate::Universe::read_changes). A cell that came and went in between is in neither.
#[derive(Clone)]
pub struct Changes {
    window: Rect,
    /// The words of the earlier reading, then those of the later. As two vectors they cost three times as much in
    /// a frame loop, because glibc's allocator then gives their memory back to the system after every frame.
    readings: Vec<u32>,
}

impl Changes {
    pub(super) fn new(window: Rect, readings: Vec<u32>) -> Self {
        Self { window, readings }
    }

    fn before(&self) -> &[u32] {
        &self.readings[..self.readings.len() / 2]
    }

    fn after(&self) -> &[u32] {
        &self.readings[self.readings.len() / 2..]
    }

    /// The cells that are alive now and were dead, in reading order.
    pub fn born(&self) -> impl Iterator<Item = Cell> {
        self.cells_only_in(self.after(), self.before())
    }

    /// The cells that are dead now and were alive, in reading order.
    pub fn died(&self) -> impl Iterator<Item = Cell> {
        self.cells_only_in(self.before(), self.after())
    }

    fn cells_only_in(&self, reading: &[u32], other: &[u32]) -> impl Iterator<Item = Cell> {
        let window = self.window;
        let stride = (window.width as usize).div_ceil(WORD_BITS);
        let words = reading.iter().zip(other).map(|(own, other)| own & !other);
        words.enumerate().filter(|&(_, word)| word != 0).flat_map(move |(index, word)| {
            let row = (index / stride) as u64;
            let first_column = (index % stride * WORD_BITS) as u64;
            set_bits(word.into()).filter_map(move |bit| cell_at(window, first_column + u64::from(bit), row))
        })
    }
}

/// The cell in a `column` and `row` of `window`. The caller's buffer may have had bits set that stand for none.
fn cell_at(window: Rect, column: u64, row: u64) -> Option<Cell> {
    let cell = Cell::new(window.x.checked_add_unsigned(column)?, window.y.checked_add_unsigned(row)?);
    (column < window.width).then_some(cell)
}

impl fmt::Debug for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Changes")
            .field("window", &self.window)
            .field("born", &self.born().count())
            .field("died", &self.died().count())
            .finish()
    }
}

//! Cutting a packed board into the leaves of a quadtree.

use crate::kernel::packed::PackedCells;
use crate::limits::Budget;
use crate::quadtree::{Canvas, Tree};
use crate::{Cell, Rect, Result};

/// The tree of `cells`, which cover `rect`.
pub(super) fn tree_of(cells: &PackedCells, rect: Rect, budget: &Budget) -> Result<Tree> {
    let mut canvas = Canvas::new(budget);
    for (row, words) in cells.rows().enumerate() {
        for (index, &word) in words.iter().enumerate() {
            canvas.set_bits(Cell::new(rect.x + 32 * index as i64, rect.y + row as i64), word.into())?;
        }
    }
    canvas.finish()
}

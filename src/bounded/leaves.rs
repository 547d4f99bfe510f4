//! Cutting a packed board into the 16×16 leaves of a quadtree.
//!
//! A [`Canvas`] has to look a leaf up each time that drawing moves to it. So the board is drawn a leaf at a time,
//! and not row by row.

use crate::kernel::packed::PackedCells;
use crate::limits::Budget;
use crate::quadtree::{Canvas, Leaf, Tree};
use crate::{Cell, Rect, Result};

const LEAF_SIDE: i64 = 16;

/// The tree of `cells`, which cover `rect`. That lies on the plane.
pub(super) fn tree_of(cells: &PackedCells, rect: Rect, budget: &Budget) -> Result<Tree> {
    if rect.is_empty() {
        return Ok(Tree::default());
    }
    // The lines of the canvas's grid cross at (0, 1), so the first leaves may start outside the board.
    let first_column = -rect.x.rem_euclid(LEAF_SIDE);
    let first_row = -(rect.y - 1).rem_euclid(LEAF_SIDE);
    let mut canvas = Canvas::new(budget);
    for top in (first_row..rect.height as i64).step_by(LEAF_SIDE as usize) {
        let band: [&[u32]; 16] = std::array::from_fn(|offset| row_or_nothing(cells, top + offset as i64));
        for left in (first_column..rect.width as i64).step_by(LEAF_SIDE as usize) {
            let leaf: Leaf = band.map(|words| sixteen_cells(words, left));
            if leaf == [0; 16] {
                continue;
            }
            for (y, bits) in (rect.y + top..).zip(leaf) {
                canvas.set_bits(Cell::new(rect.x + left, y), bits.into())?;
            }
        }
    }
    canvas.finish()
}

/// The words of a row, or none if it is above or below the board.
fn row_or_nothing(cells: &PackedCells, row: i64) -> &[u32] {
    usize::try_from(row).ok().and_then(|row| cells.rows().nth(row)).unwrap_or_default()
}

/// The cells of a row from column `left` on. Those outside the row are dead.
#[inline]
fn sixteen_cells(words: &[u32], left: i64) -> u16 {
    let word =
        |index: i64| usize::try_from(index).ok().and_then(|index| words.get(index)).copied().unwrap_or(0);
    let first = left.div_euclid(32);
    let two_words = u64::from(word(first + 1)) << 32 | u64::from(word(first));
    (two_words >> left.rem_euclid(32)) as u16
}

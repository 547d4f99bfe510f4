//! Making a tree from rows of bits, a leaf at a time.

use super::{Canvas, Leaf, Tree, column_mask};
use crate::geometry::Area;
use crate::limits::Budget;
use crate::{Cell, Rect, Result};

impl Tree {
    /// The cells in `window` of a rectangle that is given as rows of `stride` words. Column x of `rect` is bit
    /// x % 32 of a row's word x / 32. The rectangle must lie on the plane.
    pub(crate) fn from_rows(
        words: &[u32],
        stride: usize,
        rect: Rect,
        window: Area,
        budget: &Budget,
    ) -> Result<Tree> {
        let Some(shown) = window.intersection(rect.into()) else { return Ok(Tree::default()) };
        let mut canvas = Canvas::new(budget);
        // The canvas has its leaves at multiples of 16 from (0, 1).
        let first_left = shown.left - shown.left.rem_euclid(16);
        let first_top = shown.top - (shown.top - 1).rem_euclid(16);
        for top in (first_top..shown.bottom).step_by(16) {
            for left in (first_left..shown.right).step_by(16) {
                let Some(part) = shown.intersection(Area::square(left, top, 16)) else { continue };
                let first_row = (part.top - i128::from(rect.y)) as usize;
                let first_column = (part.left - i128::from(rect.x)) as usize;
                let leaf =
                    cut_leaf(&words[first_row * stride..], stride, first_column, part.shifted(-left, -top));
                if leaf != Leaf::default() {
                    canvas.set_leaf(Cell::new(left as i64, top as i64), &leaf)?;
                }
            }
        }
        canvas.finish()
    }
}

/// A leaf in which `part` is filled from the first rows of `words`, starting at their `first_column`.
fn cut_leaf(words: &[u32], stride: usize, first_column: usize, part: Area) -> Leaf {
    let mut leaf = Leaf::default();
    let columns = column_mask(part);
    let mut index = first_column / 32;
    for row in &mut leaf[part.top as usize..part.bottom as usize] {
        let next_word = words.get(index + 1).copied().unwrap_or(0);
        let pair = u64::from(words[index]) | u64::from(next_word) << 32;
        *row = (pair >> (first_column % 32) << part.left as u32) as u16 & columns;
        index += stride;
    }
    leaf
}

//! All the cells of a pattern in reading order, for the writers.
//!
//! [`Strips`] descends from the root for each row. That needs no memory, however often squares
//! repeat, but for scattered cells it passes the same empty nodes again and again. So when there are
//! not many more leaves than the tree stores anyway, they are listed and sorted instead.

use crate::quadtree::{Leaf, Strips, Tree};
use crate::{Cell, Result};

/// The most leaves to list for each square that is stored.
const LISTED_PER_SQUARE: u128 = 2;

/// Calls `visit` with each strip: a live cell, and bits for it and up to 15 cells to its right.
/// The cells must lie on the plane.
#[inline]
pub(super) fn for_each_strip(tree: &Tree, mut visit: impl FnMut(Cell, u16) -> Result<()>) -> Result<()> {
    if tree.occupied_leaves() > tree.distinct_squares() as u128 * LISTED_PER_SQUARE {
        return Strips::new(tree.clone()).try_for_each(|(start, bits)| visit(start, bits));
    }
    let mut leaves: Vec<(Cell, Leaf)> = Vec::new();
    tree.root().for_each_leaf(tree, &mut |x, y, leaf| -> Result<()> {
        leaves.push((Cell::new(x as i64, y as i64), *leaf));
        Ok(())
    })?;
    leaves.sort_unstable_by_key(|&(corner, _)| corner);
    for band in leaves.chunk_by(|a, b| a.0.y == b.0.y) {
        for row in 0..16 {
            for (corner, leaf) in band.iter().filter(|(_, leaf)| leaf[row] != 0) {
                let first = leaf[row].trailing_zeros();
                visit(Cell::new(corner.x + i64::from(first), corner.y + row as i64), leaf[row] >> first)?;
            }
        }
    }
    Ok(())
}

//! Collecting cells, in any order, into a tree.
//!
//! The tree lies on the grid of macrocell files, whose lines cross at (0, 1): every square below the
//! root starts a multiple of its side from there. So it can be saved without cutting any square anew.

use super::distinct::Distinct;
use super::{EMPTY, LEAF_LEVEL, LEAF_TAG, Leaf, Square, Tree, TreeBuilder};
use crate::hashing::Key;
use crate::limits::{Budget, List};
use crate::{Cell, Result};

/// Leaves, found by their column and row. Leaf (0, 0) starts at the cell (0, 1).
#[derive(Debug)]
pub(crate) struct Canvas {
    /// The column and the row of the leaf that has the same index. Index 0 is not used.
    places: Distinct<Key>,
    leaves: List<Leaf>,
    /// The place and the index of the leaf drawn on last: most drawing stays on it.
    recent: Option<(Key, usize)>,
}

/// The row of leaves that the cells at `y` are in, and their row within such a leaf.
#[inline]
fn split_y(y: i64) -> (i64, usize) {
    let from_grid = i128::from(y) - 1;
    ((from_grid >> 4) as i64, (from_grid & 15) as usize)
}

impl Canvas {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { places: Distinct::new(Key(0, 0), budget), leaves: List::of_one([0; 16], budget), recent: None }
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(&Budget::unlimited())
    }

    /// Takes the memory for `leaves` more leaves at once, or fails before any is drawn.
    pub(crate) fn reserve(&mut self, leaves: u128) -> Result<()> {
        let bytes_per_leaf = (size_of::<Leaf>() + size_of::<Key>()) as u128;
        self.leaves.budget().check(leaves.saturating_mul(bytes_per_leaf), "the pattern")?;
        self.leaves.reserve(usize::try_from(leaves).unwrap_or(usize::MAX))
    }

    /// Sets `bits`, which are not 0, in the row `y` of a `column` of leaves.
    #[inline]
    fn draw(&mut self, column: i64, y: i64, bits: u16) -> Result<()> {
        let (row, row_in_leaf) = split_y(y);
        let place = Key(column, row);
        let index = match self.recent {
            Some((recent, index)) if recent == place => index,
            _ => self.find_or_add(place)?,
        };
        self.leaves[index][row_in_leaf] |= bits;
        Ok(())
    }

    fn find_or_add(&mut self, place: Key) -> Result<usize> {
        let index = self.places.index_of(place)? as usize;
        while self.leaves.len() <= index {
            self.leaves.push([0; 16])?;
        }
        self.recent = Some((place, index));
        Ok(index)
    }

    pub(crate) fn set(&mut self, cell: Cell) -> Result<()> {
        self.set_bits(cell, 1)
    }

    /// Sets the cell i places right of `start` for each bit i of `bits`. Those cells must fit `i64`.
    #[inline]
    pub(crate) fn set_bits(&mut self, start: Cell, bits: u64) -> Result<()> {
        let mut column = start.x >> 4;
        let mut bits = u128::from(bits) << (start.x & 15);
        while bits != 0 {
            if bits as u16 != 0 {
                self.draw(column, start.y, bits as u16)?;
            }
            column += 1;
            bits >>= 16;
        }
        Ok(())
    }

    /// Sets the cells of `leaf`, which has some. Its top-left cell `corner` must be that of one of the canvas's.
    pub(super) fn set_leaf(&mut self, corner: Cell, leaf: &Leaf) -> Result<()> {
        let (row, _) = split_y(corner.y);
        let index = self.find_or_add(Key(corner.x >> 4, row))?;
        for (own_row, new_row) in self.leaves[index].iter_mut().zip(leaf) {
            *own_row |= new_row;
        }
        Ok(())
    }

    /// Sets `length` cells from `start` rightward, which must fit `i64`.
    pub(crate) fn set_run(&mut self, start: Cell, length: u64) -> Result<()> {
        for done in (0..length).step_by(64) {
            let cells = (length - done).min(64);
            self.set_bits(Cell::new(start.x.wrapping_add_unsigned(done), start.y), u64::MAX >> (64 - cells))?;
        }
        Ok(())
    }

    /// The tree of the cells. The list of leaves becomes the tree's own, so they are never held twice.
    pub(crate) fn finish(self) -> Result<Tree> {
        let Self { mut places, mut leaves, .. } = self;
        places.shrink();
        leaves.shrink_to(leaves.len());
        let Some(frame) = Frame::around(&places.values()[1..]) else { return Ok(Tree::default()) };

        let mut parts = List::new(leaves.budget());
        parts.reserve(leaves.len() - 1)?;
        for &Key(column, row) in &places.values()[1..] {
            parts.push((column.abs_diff(frame.column), row.abs_diff(frame.row), EMPTY))?;
        }
        drop(places);
        let leaves = Distinct::from_list(leaves, |old_index, new_index| {
            let (_, _, id) = &mut parts[old_index - 1];
            *id = new_index | LEAF_TAG;
        })?;

        let mut builder = TreeBuilder::with_leaves(leaves);
        let id = builder.assemble(&mut parts, frame.levels)?;
        drop(parts);
        builder.try_finish(Square {
            id,
            level: LEAF_LEVEL + frame.levels,
            x: i128::from(frame.column) * 16,
            y: i128::from(frame.row) * 16 + 1,
        })
    }
}

/// A square of 2^`levels` × 2^`levels` leaves, whose first is in `column` and `row`.
struct Frame {
    column: i64,
    row: i64,
    levels: u32,
}

impl Frame {
    /// The least frame around `places` whose quadrants lie on the grid.
    fn around(places: &[Key]) -> Option<Frame> {
        let columns = places.iter().map(|&Key(column, _)| column);
        let rows = places.iter().map(|&Key(_, row)| row);
        let (left, right) = (columns.clone().min()?, columns.max()?);
        let (top, bottom) = (rows.clone().min()?, rows.max()?);
        (0..i64::BITS).find_map(|quadrant_levels| {
            let column = start_of_pair(left, right, quadrant_levels)?;
            let row = start_of_pair(top, bottom, quadrant_levels)?;
            Some(Frame { column, row, levels: quadrant_levels + 1 })
        })
    }
}

/// Cuts an axis into lengths of 2^`levels`. If two neighbouring ones hold `first` to `last`, tells
/// where the two start.
fn start_of_pair(first: i64, last: i64, levels: u32) -> Option<i64> {
    let (first, last) = (first >> levels, last >> levels);
    match last - first {
        // Either neighbour would do. Choose so that the two meet on a line of the next coarser grid too:
        // a root that is centred on (0, 1) stays on the grid when HashLife enlarges it.
        0 if first % 2 == 0 => Some((first - 1) << levels),
        0 | 1 => Some(first << levels),
        _ => None,
    }
}

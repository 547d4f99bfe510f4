//! Collecting cells, in any order, into a tree.

use super::{Id, LEAF_LEVEL, Leaf, Square, Tree, TreeBuilder};
use crate::hashing::{Key, KeyMap};
use crate::limits::Budget;
use crate::{Cell, Result};

/// What a leaf costs at the worst moment, while its list and its table both grow.
const BYTES_PER_LEAF: u128 = 128;

/// Leaves on a grid of 16×16 squares, found by their column and row.
#[derive(Debug)]
pub(crate) struct Canvas {
    leaves: Vec<Leaf>,
    places: KeyMap<usize>,
    /// The leaf drawn on last: most drawing stays on it.
    recent: Option<(Key, usize)>,
    budget: Budget,
}

impl Canvas {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { leaves: Vec::new(), places: KeyMap::default(), recent: None, budget: budget.clone() }
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(&Budget::unlimited())
    }

    /// Fails unless `leaves` leaves fit the budget.
    pub(crate) fn check_room(&self, leaves: u128) -> Result<()> {
        self.budget.check(leaves.saturating_mul(BYTES_PER_LEAF), "the pattern")
    }

    #[inline]
    fn leaf(&mut self, key: Key) -> Result<&mut Leaf> {
        let index = match self.recent {
            Some((recent, index)) if recent == key => index,
            _ => match self.places.get(&key) {
                Some(&index) => index,
                None => {
                    self.check_room(self.leaves.len() as u128 + 1)?;
                    self.places.insert(key, self.leaves.len());
                    self.leaves.push([0; 16]);
                    self.leaves.len() - 1
                }
            },
        };
        self.recent = Some((key, index));
        Ok(&mut self.leaves[index])
    }

    pub(crate) fn set(&mut self, cell: Cell) -> Result<()> {
        self.set_bits(cell, 1)
    }

    /// Sets the cell i places right of `start` for each bit i of `bits`. Those cells must fit `i64`.
    #[inline]
    pub(crate) fn set_bits(&mut self, start: Cell, bits: u64) -> Result<()> {
        let (mut column, mut bits) = (start.x >> 4, u128::from(bits) << (start.x & 15));
        while bits != 0 {
            if bits as u16 != 0 {
                self.leaf(Key(column, start.y >> 4))?[(start.y & 15) as usize] |= bits as u16;
            }
            (column, bits) = (column + 1, bits >> 16);
        }
        Ok(())
    }

    /// Sets bit x of `rows[y]` at (x, y) from `corner`. Those cells must fit `i64`.
    pub(crate) fn set_rows(&mut self, corner: Cell, rows: &[u32]) -> Result<()> {
        // One column of leaves after another, so that most rows land on the recent leaf.
        for across in 0..3 {
            for (y, &row) in (corner.y..).zip(rows) {
                let bits = (u64::from(row) << (corner.x & 15) >> (16 * across)) as u16;
                if bits != 0 {
                    self.leaf(Key((corner.x >> 4) + across, y >> 4))?[(y & 15) as usize] |= bits;
                }
            }
        }
        Ok(())
    }

    /// Sets `length` cells from `start` rightward, which must fit `i64`. A run that cannot fit the
    /// budget is refused before any memory is taken.
    pub(crate) fn set_run(&mut self, start: Cell, length: u64) -> Result<()> {
        self.check_room((length / 16).into())?;
        (0..length.div_ceil(64)).map(|word| word * 64).try_for_each(|done| {
            self.set_bits(
                Cell::new(start.x.wrapping_add_unsigned(done), start.y),
                u64::MAX >> (64 - (length - done).min(64)),
            )
        })
    }

    pub(crate) fn finish(self) -> Result<Tree> {
        let mut builder = TreeBuilder::new(&self.budget);
        let Some((left, top)) =
            self.places.keys().map(|key| (key.0, key.1)).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))
        else {
            return Ok(Tree::default());
        };
        // Parts are listed in the order of drawing, so that the leaves are read in sequence.
        let mut parts: Vec<(u64, u64, Id)> = vec![(0, 0, 0); self.leaves.len()];
        for (key, index) in self.places {
            parts[index] = (key.0.abs_diff(left), key.1.abs_diff(top), 0);
        }
        for (part, leaf) in parts.iter_mut().zip(self.leaves) {
            part.2 = builder.add_leaf(leaf)?;
        }
        let levels = u64::BITS - parts.iter().fold(0, |bits, part| bits | part.0 | part.1).leading_zeros();
        let id = builder.assemble(&mut parts, levels)?;
        Ok(builder.finish(Square {
            id,
            level: LEAF_LEVEL + levels,
            x: i128::from(left) * 16,
            y: i128::from(top) * 16,
        }))
    }
}

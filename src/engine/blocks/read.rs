//! Cells out of the blocks: counting, bounds and copies.

use super::Blocks;
use crate::Cell;
use crate::engine::patches::{self, Patch};
use crate::engine::{Bitmap, State, WORD_BITS};
use crate::geometry::Area;
use crate::kernel::block::{Block, SIDE};
use crate::kernel::packed::count_bits;
use crate::quadtree::{Leaf, Tree};

/// A block, and where it lies.
struct Placed<'a> {
    corner: Cell,
    block: &'a Block,
}

impl Placed<'_> {
    fn area(&self) -> Area {
        Area::square(self.corner.x.into(), self.corner.y.into(), SIDE as i128)
    }
}

impl Patch for Placed<'_> {
    const SIDE: i64 = SIDE as i64;

    fn corner(&self) -> Cell {
        self.corner
    }

    fn draw(&self, leaf_corner: Cell, leaf: &mut Leaf) {
        let x = (leaf_corner.x - self.corner.x) as usize;
        let top = (leaf_corner.y - self.corner.y) as usize;
        for (y, row) in (top..).zip(leaf) {
            *row = (self.block.row(y)[x / WORD_BITS] >> (x % WORD_BITS)) as u16;
        }
    }
}

impl Blocks {
    fn placed(&self) -> impl Iterator<Item = Placed<'_>> {
        self.labels.iter().zip(self.present.iter()).map(|(label, block)| {
            let x = self.origin.x + label.position.x * SIDE as i64;
            let y = self.origin.y + label.position.y * SIDE as i64;
            Placed { corner: Cell::new(x, y), block }
        })
    }
}

impl State for Blocks {
    fn population(&self) -> u128 {
        let count = || count_bits(bytemuck::cast_slice(&self.present[..self.labels.len()]));
        u128::from(*self.population.get_or_init(count))
    }

    fn bounds(&self) -> Option<Area> {
        let mut bounds: Option<Area> = None;
        for placed in self.placed() {
            if bounds.is_none_or(|bounds| !bounds.covers(placed.area())) {
                let in_block = Area::around_rows(placed.block.rows());
                let live = in_block.map(|area| area.shifted(placed.corner.x.into(), placed.corner.y.into()));
                bounds = bounds.into_iter().chain(live).reduce(Area::union);
            }
        }
        bounds
    }

    fn is_alive(&self, cell: Cell) -> bool {
        let (position, x, y) = self.locate(cell);
        self.find(position)
            .is_some_and(|index| self.present[index].row(y)[x / WORD_BITS] >> (x % WORD_BITS) & 1 != 0)
    }

    fn tree(&self, window: Area) -> Tree {
        patches::tree_of(self.placed().collect(), window)
    }

    fn draw_on(&self, bitmap: &mut Bitmap<'_>) {
        for placed in self.placed() {
            bitmap.draw_rows(placed.area(), placed.block.rows());
        }
    }

    fn occupied_leaves(&self) -> u128 {
        // A piece is two leaves.
        self.labels.iter().map(|label| 2 * u128::from(label.occupied.len())).sum()
    }

    fn memory(&self) -> u64 {
        self.allowance.taken()
    }
}

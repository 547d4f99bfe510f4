//! Reading a quadtree, whoever stores its nodes.

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_TAG, Leaf};
use crate::Cell;
use crate::geometry::Area;

/// A store of squares.
pub(crate) trait Nodes {
    /// The quadrants nw, ne, sw and se of a square above leaf level.
    fn children(&self, id: Id) -> [Id; 4];

    fn leaf(&self, id: Id) -> &Leaf;
}

/// The nine squares of 2×2 that overlap in a square of 4×4, given as its quadrants, in reading order.
#[inline(always)]
pub(crate) fn overlapping([a, b, c, d]: [[Id; 4]; 4]) -> [[Id; 4]; 9] {
    let between = |west: [Id; 4], east: [Id; 4]| [west[1], east[0], west[3], east[2]];
    let under = |north: [Id; 4], south: [Id; 4]| [north[2], north[3], south[0], south[1]];
    [a, between(a, b), b, under(a, c), [a[3], b[2], c[1], d[0]], under(b, d), c, between(c, d), d]
}

/// A stored square at a place on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub(crate) id: Id,
    pub(crate) level: u32,
    /// The leftmost column.
    pub(crate) x: i128,
    /// The top row.
    pub(crate) y: i128,
}

impl Square {
    pub(crate) const NOTHING: Square = Square { id: EMPTY, level: LEAF_LEVEL, x: 0, y: 0 };

    pub(crate) fn area(self) -> Area {
        Area::square(self.x, self.y, 1 << self.level)
    }

    /// Quadrant `index` (0 to 3, in reading order), which the caller knows to be `id`.
    pub(crate) fn quadrant(self, index: usize, id: Id) -> Square {
        let level = self.level - 1;
        Square {
            id,
            level,
            x: self.x + ((index as i128 & 1) << level),
            y: self.y + ((index as i128 >> 1) << level),
        }
    }

    pub(crate) fn quadrants(self, nodes: &impl Nodes) -> [Square; 4] {
        let children = nodes.children(self.id);
        std::array::from_fn(|index| self.quadrant(index, children[index]))
    }

    pub(crate) fn is_alive(self, nodes: &impl Nodes, cell: Cell) -> bool {
        if !self.area().covers(cell.into()) {
            return false;
        }
        let (x, y) = (i128::from(cell.x) - self.x, i128::from(cell.y) - self.y);
        let leaf = (LEAF_LEVEL..self.level).rev().fold(self.id, |id, level| {
            nodes.children(id)[((y >> level & 1) * 2 + (x >> level & 1)) as usize]
        });
        nodes.leaf(leaf)[y as usize % 16] >> (x % 16) & 1 != 0
    }

    /// Calls `visit` with the top-left corner of each leaf that has live cells, near ones together.
    pub(crate) fn for_each_leaf<E>(
        self,
        nodes: &impl Nodes,
        visit: &mut impl FnMut(i128, i128, &Leaf) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.id == EMPTY {
            Ok(())
        } else if self.level == LEAF_LEVEL {
            visit(self.x, self.y, nodes.leaf(self.id))
        } else {
            self.quadrants(nodes).into_iter().try_for_each(|quadrant| quadrant.for_each_leaf(nodes, visit))
        }
    }

    /// The sum of `value` over all leaves with live cells, at the cost of the distinct nodes.
    pub(crate) fn sum(self, nodes: &impl Nodes, value: fn(&Leaf) -> u32) -> u128 {
        fn sum(
            id: Id,
            nodes: &impl Nodes,
            value: fn(&Leaf) -> u32,
            known: &mut HashMap<Id, u128, FxBuildHasher>,
        ) -> u128 {
            if id == EMPTY {
                return 0;
            } else if id & LEAF_TAG != 0 {
                return value(nodes.leaf(id)).into();
            } else if let Some(&total) = known.get(&id) {
                return total;
            }
            let total = nodes
                .children(id)
                .iter()
                .fold(0u128, |total, &child| total.saturating_add(sum(child, nodes, value, known)));
            known.insert(id, total);
            total
        }
        sum(self.id, nodes, value, &mut HashMap::default())
    }

    /// The least rectangle around the live cells.
    pub(crate) fn bounds(self, nodes: &impl Nodes) -> Option<Area> {
        let columns = |leaf: &Leaf| leaf.iter().fold(0, |columns, row| columns | row);
        let rows = |leaf: &Leaf| leaf.iter().rev().fold(0, |rows, &row| rows << 1 | u16::from(row != 0));
        let frame = self.area();
        (self.id != EMPTY).then(|| Area {
            left: frame.left + self.margin(nodes, [0, 2], |leaf| columns(leaf).trailing_zeros()),
            top: frame.top + self.margin(nodes, [0, 1], |leaf| rows(leaf).trailing_zeros()),
            right: frame.right - self.margin(nodes, [1, 3], |leaf| columns(leaf).leading_zeros()),
            bottom: frame.bottom - self.margin(nodes, [2, 3], |leaf| rows(leaf).leading_zeros()),
        })
    }

    /// The number of empty lines along the side whose quadrants are `near`. Only the distinct
    /// squares of the outermost occupied band are followed down.
    fn margin(self, nodes: &impl Nodes, near: [usize; 2], leaf_margin: impl Fn(&Leaf) -> u32) -> i128 {
        let (mut band, mut halves, mut margin) = (vec![self.id], Vec::new(), 0);
        for level in (LEAF_LEVEL..self.level).rev() {
            for side in [near, near.map(|index| 3 - index)] {
                halves.extend(
                    band.iter()
                        .flat_map(|&id| side.map(|index| nodes.children(id)[index]))
                        .filter(|&id| id != EMPTY),
                );
                if !halves.is_empty() {
                    break;
                }
                margin += 1 << level;
            }
            halves.sort_unstable();
            halves.dedup();
            band.clear();
            std::mem::swap(&mut band, &mut halves);
        }
        margin + i128::from(band.iter().map(|&id| leaf_margin(nodes.leaf(id))).min().unwrap_or(0))
    }
}

//! Reading a quadtree, whoever stores its nodes.

use super::{EMPTY, Id, LEAF_LEVEL, Leaf};
use crate::Cell;
use crate::geometry::Area;

/// A store of squares.
pub(crate) trait Nodes {
    /// The quadrants nw, ne, sw and se of a square above leaf level.
    fn children(&self, id: Id) -> [Id; 4];

    fn leaf(&self, id: Id) -> Leaf;
}

impl Nodes for &dyn Nodes {
    fn children(&self, id: Id) -> [Id; 4] {
        (**self).children(id)
    }

    fn leaf(&self, id: Id) -> Leaf {
        (**self).leaf(id)
    }
}

/// The nine squares of 2×2 that overlap in a square of 4×4, given as its quadrants, in reading order.
///
/// ```text
///   nw0 nw1 | ne0 ne1
///   nw2 nw3 | ne2 ne3      The first is nw itself; the second is nw1 ne0 over nw3 ne2;
///   --------+--------      the fifth is the centre, nw3 ne2 over sw1 se0.
///   sw0 sw1 | se0 se1
///   sw2 sw3 | se2 se3
/// ```
#[inline(always)]
pub(crate) fn overlapping([nw, ne, sw, se]: [[Id; 4]; 4]) -> [[Id; 4]; 9] {
    let between = |west: [Id; 4], east: [Id; 4]| [west[1], east[0], west[3], east[2]];
    let under = |north: [Id; 4], south: [Id; 4]| [north[2], north[3], south[0], south[1]];
    let centre = [nw[3], ne[2], sw[1], se[0]];
    [nw, between(nw, ne), ne, under(nw, sw), centre, under(ne, se), sw, between(sw, se), se]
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

    /// The least square of the grid of macrocell files that covers `area`; or a square centred on (0, 1), if the
    /// area lies across one of its axes.
    pub(crate) fn around(area: Area) -> Square {
        let centred = |level: u32| {
            let half = 1 << (level - 1);
            Square { id: EMPTY, level, x: -half, y: 1 - half }
        };
        let mut square = centred(LEAF_LEVEL + 1);
        while !square.area().covers(area) {
            square = centred(square.level + 1);
        }
        while square.level > LEAF_LEVEL {
            let mut quadrants = (0..4).map(|index| square.quadrant(index, EMPTY));
            let Some(quadrant) = quadrants.find(|quadrant| quadrant.area().covers(area)) else { break };
            square = quadrant;
        }
        square
    }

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
        self.leaf_at(nodes, cell, LEAF_LEVEL).is_some_and(|(id, x, y)| nodes.leaf(id)[y] >> x & 1 != 0)
    }

    /// If `cell` lies in this square: the square of `leaf_level` that has it, and its column and row there.
    #[inline]
    pub(crate) fn leaf_at(
        self,
        nodes: &impl Nodes,
        cell: Cell,
        leaf_level: u32,
    ) -> Option<(Id, usize, usize)> {
        if !self.area().covers(cell.into()) {
            return None;
        }
        let (x, y) = (i128::from(cell.x) - self.x, i128::from(cell.y) - self.y);
        let mut id = self.id;
        for level in (leaf_level..self.level).rev() {
            let quadrant = (y >> level & 1) * 2 + (x >> level & 1);
            id = nodes.children(id)[quadrant as usize];
        }
        Some((id, x as usize % (1 << leaf_level), y as usize % (1 << leaf_level)))
    }

    /// Calls `visit` with the top-left corner of each leaf that has live cells and overlaps `window`, near ones
    /// together.
    pub(crate) fn for_each_leaf<E>(
        self,
        nodes: &impl Nodes,
        window: Area,
        visit: &mut impl FnMut(i128, i128, &Leaf) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.id == EMPTY || window.intersection(self.area()).is_none() {
            Ok(())
        } else if self.level == LEAF_LEVEL {
            visit(self.x, self.y, &nodes.leaf(self.id))
        } else {
            self.quadrants(nodes)
                .into_iter()
                .try_for_each(|quadrant| quadrant.for_each_leaf(nodes, window, visit))
        }
    }

    /// The least of this square and its descendants that has all the live cells.
    pub(super) fn tightened(mut self, nodes: &impl Nodes) -> Square {
        if self.id == EMPTY {
            return Square::NOTHING;
        }
        while self.level > LEAF_LEVEL {
            let mut occupied = self.quadrants(nodes).into_iter().filter(|quadrant| quadrant.id != EMPTY);
            let (Some(only), None) = (occupied.next(), occupied.next()) else { break };
            self = only;
        }
        self
    }

    /// The least rectangle around the live cells.
    pub(crate) fn bounds(self, nodes: &impl Nodes) -> Option<Area> {
        self.bounds_from(|side| self.margin(nodes, side))
    }

    /// The bounds, given the number of empty lines along each side.
    pub(super) fn bounds_from(self, mut margin: impl FnMut(Side) -> i128) -> Option<Area> {
        let frame = self.area();
        (self.id != EMPTY).then(|| Area {
            left: frame.left + margin(Side::Left),
            top: frame.top + margin(Side::Top),
            right: frame.right - margin(Side::Right),
            bottom: frame.bottom - margin(Side::Bottom),
        })
    }

    /// The number of empty lines along one side.
    ///
    /// The *band* is the outermost column or row of squares that is not empty, without repeats. At each
    /// level down, it narrows to its outer half, or to its inner half if the outer one is empty.
    fn margin(self, nodes: &impl Nodes, side: Side) -> i128 {
        let mut band = vec![self.id];
        let mut narrower = Vec::new();
        let mut margin = 0;
        for level in (LEAF_LEVEL..self.level).rev() {
            for half in [side, side.opposite()] {
                let children = band.iter().flat_map(|&id| half.of(nodes.children(id)));
                narrower.extend(children.filter(|&id| id != EMPTY));
                if !narrower.is_empty() {
                    break;
                }
                margin += 1 << level;
            }
            narrower.sort_unstable();
            narrower.dedup();
            band.clear();
            std::mem::swap(&mut band, &mut narrower);
        }
        let in_leaves = band.iter().map(|&id| side.margin_of(&nodes.leaf(id))).min();
        margin + i128::from(in_leaves.unwrap_or(0))
    }
}

/// A side of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

impl Side {
    fn opposite(self) -> Side {
        match self {
            Side::Left => Side::Right,
            Side::Top => Side::Bottom,
            Side::Right => Side::Left,
            Side::Bottom => Side::Top,
        }
    }

    /// The two quadrants on this side.
    fn of(self, [nw, ne, sw, se]: [Id; 4]) -> [Id; 2] {
        match self {
            Side::Left => [nw, sw],
            Side::Top => [nw, ne],
            Side::Right => [ne, se],
            Side::Bottom => [sw, se],
        }
    }

    /// The half of a node of `level` that has the live cells nearest to this side, and its distance
    /// from the side.
    pub(super) fn outermost_half(self, children: [Id; 4], level: u32) -> ([Id; 2], i128) {
        match self.of(children) {
            [EMPTY, EMPTY] => (self.opposite().of(children), 1 << (level - 1)),
            outer => (outer, 0),
        }
    }

    /// The number of empty lines along this side of a leaf.
    pub(super) fn margin_of(self, leaf: &Leaf) -> u32 {
        let columns = || leaf.iter().fold(0, |columns, row| columns | row);
        match self {
            Side::Left => columns().trailing_zeros(),
            Side::Right => columns().leading_zeros(),
            Side::Top => leaf.iter().take_while(|&&row| row == 0).count() as u32,
            Side::Bottom => leaf.iter().rev().take_while(|&&row| row == 0).count() as u32,
        }
    }
}

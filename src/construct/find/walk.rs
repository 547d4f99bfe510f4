//! Searching a quadtree for the anchors of some forms.
//!
//! Which anchors a square has depends only on its *surroundings*: the square and the eight around it, provided that they
//! are larger than the object. So equal surroundings are searched once, and the result is a tree with shared parts too.

use super::forms::Form;
use super::hits::{Hit, Hits, NO_HITS, Node};
use crate::geometry::Area;
use crate::limits::Memo;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Nodes, Square, Tree, set_bits};
use crate::{Cell, Control, Result};

/// 3×3 squares of one level, in reading order.
type Surroundings = [Id; 9];

const MIDDLE: usize = 4;
const LEAF_SIDE: i64 = 1 << LEAF_LEVEL;

/// The neighbours that follow a cell in reading order. The four before an anchor are always dead.
const LATER_NEIGHBOURS: [Cell; 4] = [Cell::new(1, 0), Cell::new(-1, 1), Cell::new(0, 1), Cell::new(1, 1)];

struct Walk<'a> {
    tree: &'a Tree,
    /// Only anchors in here count.
    area: Area,
    forms: &'a [Form],
    /// The numbers of the forms, by which of the anchor's [`LATER_NEIGHBOURS`] are alive.
    by_start: [Vec<u32>; 16],
    /// The side of a square whose surroundings hold any form that is anchored in it.
    reach: i128,
    known: Memo<Surroundings, Node>,
    hits: Hits,
    control: Control<'static>,
}

/// The anchors in `area` at which `tree` has one of the `forms`.
pub(super) fn search(tree: &Tree, area: Area, forms: &[Form], control: &Control<'_>) -> Result<Hits> {
    let mut by_start: [Vec<u32>; 16] = Default::default();
    for (number, form) in (0..).zip(forms) {
        let nearest = &form.probes[..9];
        by_start[start(|place| nearest.iter().any(|probe| probe.is_alive && probe.place == place))]
            .push(number);
    }
    let reach = forms.iter().map(|form| Area::from(form.bounds).longer_side()).max().unwrap_or(0);

    let budget = control.budget();
    let root = tree.root();
    let (known, hits) = (Memo::new(&budget), Hits::new(root, forms.len(), &budget));
    let control = control.stops_only();
    let mut walk = Walk { tree, area, forms, by_start, reach, known, hits, control };
    let mut surroundings = [EMPTY; 9];
    surroundings[MIDDLE] = root.id;
    let top = walk.visit(root, surroundings)?;
    Ok(walk.hits.with_top(top))
}

/// An index of [`Walk::by_start`].
fn start(is_alive: impl Fn(Cell) -> bool) -> usize {
    LATER_NEIGHBOURS.into_iter().fold(0, |bits, place| bits << 1 | usize::from(is_alive(place)))
}

impl Walk<'_> {
    fn visit(&mut self, square: Square, surroundings: Surroundings) -> Result<Node> {
        if square.id == EMPTY || self.area.intersection(square.area()).is_none() {
            return Ok(NO_HITS);
        }
        let is_decided_here = 1 << square.level >= self.reach && self.area.covers(square.area());
        if is_decided_here && let Some(node) = self.known.get(&surroundings) {
            return Ok(node);
        }
        let node = if square.level == LEAF_LEVEL {
            self.visit_leaf(square, surroundings)?
        } else {
            self.visit_quadrants(square, surroundings)?
        };
        if is_decided_here {
            self.known.insert(surroundings, node)?;
        }
        Ok(node)
    }

    fn visit_quadrants(&mut self, square: Square, surroundings: Surroundings) -> Result<Node> {
        self.control.check()?;
        // The children of the surroundings are 6×6 squares, with the four quadrants in their middle.
        let children = surroundings.map(|id| self.tree.children(id));
        let child = |column: usize, row: usize| children[row / 2 * 3 + column / 2][row % 2 * 2 + column % 2];
        let mut nodes = [NO_HITS; 4];
        for (index, node) in nodes.iter_mut().enumerate() {
            let (left, top) = (1 + index % 2, 1 + index / 2);
            let around: Surroundings = std::array::from_fn(|place| child(left + place % 3, top + place / 3));
            *node = self.visit(square.quadrant(index, around[MIDDLE]), around)?;
        }
        self.hits.join(nodes)
    }

    fn visit_leaf(&mut self, square: Square, surroundings: Surroundings) -> Result<Node> {
        // The surroundings as 48 rows of 48 bits.
        let mut rows = [0u64; 3 * LEAF_SIDE as usize];
        for (place, id) in surroundings.into_iter().enumerate().filter(|&(_, id)| id != EMPTY) {
            for (row, bits) in rows[place / 3 * 16..].iter_mut().zip(self.tree.leaf(id)) {
                *row |= u64::from(bits) << (place % 3 * 16);
            }
        }
        let mut hits = Vec::new();
        for y in 0..LEAF_SIDE {
            let row = rows[(y + LEAF_SIDE) as usize];
            let above = rows[(y + LEAF_SIDE - 1) as usize];
            let follows_live_cell = row << 1 | above << 1 | above | above >> 1;
            for x in set_bits((row & !follows_live_cell) >> LEAF_SIDE & 0xffff).map(i64::from) {
                if !self.area.covers(Area::square(square.x + i128::from(x), square.y + i128::from(y), 1)) {
                    continue;
                }
                let is_alive = |place: Cell| self.is_alive(square, &rows, x + place.x, y + place.y);
                for &form in &self.by_start[start(is_alive)] {
                    let probes = &self.forms[form as usize].probes;
                    if probes.iter().all(|probe| is_alive(probe.place) == probe.is_alive) {
                        hits.push(Hit { x: x as u8, y: y as u8, form });
                    }
                }
            }
        }
        self.hits.leaf(&hits)
    }

    /// Whether the cell (`x`, `y`) from the corner of `leaf` is alive. `rows` has the cells near the leaf.
    #[inline]
    fn is_alive(&self, leaf: Square, rows: &[u64], x: i64, y: i64) -> bool {
        let near = -LEAF_SIDE..2 * LEAF_SIDE;
        if near.contains(&x) && near.contains(&y) {
            return rows[(y + LEAF_SIDE) as usize] >> (x + LEAF_SIDE) & 1 != 0;
        }
        match (i64::try_from(leaf.x + i128::from(x)), i64::try_from(leaf.y + i128::from(y))) {
            (Ok(x), Ok(y)) => self.tree.root().is_alive(self.tree, Cell::new(x, y)),
            _ => false,
        }
    }
}

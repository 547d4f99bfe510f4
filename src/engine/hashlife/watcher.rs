//! Watching every generation of a run without visiting each.
//!
//! A jump says nothing of the generations in between, but a comparison with a bounded board asks about just those.
//! So a [`Watcher`] runs HashLife on leaves with more [planes](super::planes), in which every generation leaves its
//! marks. The board is one of the planes, so a square's result still depends on nothing but the square.
//!
//! Squares that differ in their marks are not shared. To keep those few, the plane of reached cells starts as a full
//! rectangle, in which the run leaves no trail.
//!
//! Invariant: the root's planes hold the marks of all the generations that have been gone, and of no others.

use std::sync::Arc;

use super::collect;
use super::jumper::Jumper;
use super::planes::{self, OnePlane, Plane, WatchedLeaves};
use super::store::Store;
use super::team::Team;
use crate::engine::Turn;
use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::limits::{Budget, Memo};
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Square, Tree, crop_leaf};
use crate::workers::Workers;
use crate::{Result, Rule};

/// The caller is asked whether to go on after this much work.
const WORK_PER_POLL: u64 = 250_000;

/// A run on the unbounded plane, beside a board.
pub(crate) struct Watcher {
    jumper: Jumper,
}

/// The end of a jump that has been worked out, but not yet gone.
pub(crate) struct Outlook {
    pub(crate) generations: u64,
    /// The bounds of all the cells that have been alive until then.
    pub(crate) reached: Option<Area>,
    /// Outside the board: cells that were born from cells on it, as the first to escape are. On the board: cells that
    /// would have had another state, had the cells outside been dead a generation earlier.
    pub(crate) witnesses: Tree,
    root: Square,
}

impl Watcher {
    /// The cells in `reached` count as having been alive. It must cover those of `tree`.
    pub(crate) fn new(tree: &Tree, rule: &Rule, board: Area, reached: Area, budget: &Budget) -> Result<Self> {
        let mut store = Store::new(tree, &Stepper::fastest(rule), budget)?;
        let mut root = store.first_root(tree.root());
        while !root.area().covers(board.union(reached)) {
            root = store.padded(root);
        }
        root.id = Painter { store: &mut store, board, reached, painted: Memo::new(budget) }.paint(root)?;
        Ok(Self {
            jumper: Jumper::new(store, root, Team::new(Arc::new(WatchedLeaves), None, Workers::new(1))),
        })
    }

    pub(crate) fn memory(&self) -> u64 {
        self.jumper.memory()
    }

    /// Works out a jump of 1 to `most` generations. `poll` is told the memory in use, and fails if the run should stop.
    pub(crate) fn look_ahead(&mut self, most: u64, poll: impl Fn(u64) -> Result<()>) -> Result<Outlook> {
        loop {
            poll(self.memory())?;
            let mut turn = Turn { wanted: most, quota: WORK_PER_POLL, ..Turn::default() };
            if let Some(root) = self.jumper.take_turn(&mut turn)? {
                let store = &*self.jumper.store.read();
                let copy = |plane| Tree::copy_of(&OnePlane { store, plane }, root, Area::EVERYWHERE);
                let reached = copy(Plane::Reached).bounds();
                let witnesses = copy(Plane::Witnesses);
                return Ok(Outlook { generations: turn.generations, reached, witnesses, root });
            }
        }
    }

    /// Goes to the end of the jump that was worked out last.
    pub(crate) fn go_to(&mut self, outlook: &Outlook) {
        self.jumper.root = outlook.root;
    }

    /// The live cells now. They count against the budget.
    pub(crate) fn into_tree(self) -> Tree {
        let mut store = self.jumper.store.into_store();
        let budget = store.allowance.budget().clone();
        planes::keep_only(Plane::Alive, &mut store);
        collect::into_tree(store, self.jumper.root).charged_to(&budget)
    }
}

/// Adds the other planes to a tree of live cells.
struct Painter<'a> {
    store: &'a mut Store,
    board: Area,
    reached: Area,
    /// The painted squares, by their cells, their level and how the two rectangles lie on them.
    painted: Memo<(Id, u32, [Option<Sides>; 2]), Id>,
}

/// Which of its four sides a rectangle extends to, in a square that it overlaps. The squares of one level are on one
/// grid, so those that agree in this have the same part of the rectangle.
type Sides = [bool; 4];

impl Painter<'_> {
    fn paint(&mut self, square: Square) -> Result<Id> {
        let area = square.area();
        let parts = [self.board.intersection(area), self.reached.intersection(area)];
        let sides = |part: Area| {
            [
                part.left == area.left,
                part.top == area.top,
                part.right == area.right,
                part.bottom == area.bottom,
            ]
        };
        let key = (square.id, square.level, parts.map(|part| part.map(sides)));
        if let Some(id) = self.painted.get(&key) {
            return Ok(id);
        }
        let children = if square.level == LEAF_LEVEL {
            let [board, reached] = parts;
            let mut planes = [EMPTY; 4];
            planes[Plane::Alive as usize] = square.id;
            planes[Plane::Board as usize] = self.filled(board, square)?;
            planes[Plane::Reached as usize] = self.filled(reached, square)?;
            planes
        } else {
            let [nw, ne, sw, se] = square.quadrants(self.store);
            [self.paint(nw)?, self.paint(ne)?, self.paint(sw)?, self.paint(se)?]
        };
        let id = self.store_with_room()?.join(children);
        self.painted.insert(key, id)?;
        Ok(id)
    }

    /// The leaf for the place of `square` whose bits are set in `part`.
    fn filled(&mut self, part: Option<Area>, square: Square) -> Result<Id> {
        let Some(part) = part else { return Ok(EMPTY) };
        let leaf = crop_leaf(&[u16::MAX; 16], part.shifted(-square.x, -square.y));
        Ok(self.store_with_room()?.add_leaf(leaf))
    }

    fn store_with_room(&mut self) -> Result<&mut Store> {
        self.store.make_room()?;
        Ok(self.store)
    }
}

//! The three ways to hold and step a universe, behind one interface. Where most cells are changing, the tiles give
//! way to a dense layout: [`blocks`] on the open plane, and [`packed`] on a bounded grid. With more than two
//! states there are no tiles, and a bounded grid is a [`state_grid`].
//!
//! An engine knows nothing of clocks, cancellation or the plane's edge. The universe gives it a [`Turn`],
//! in which it steps until it has done a quota of *work*, and then decides what is next. Work is counted,
//! not timed, in units of about a nanosecond. So it is the same on every run, and those decisions repeat
//! and can be tested. Only on HashLife with several threads does it vary a little.
//!
//! Invariant: between calls, also after an error, an engine holds one exact generation.

mod allowance;
mod bitmap;
pub(crate) mod blocks;
pub(crate) mod hash_set;
pub(crate) mod hashlife;
pub(crate) mod packed;
mod patches;
mod slab;
pub(crate) mod state_grid;
pub(crate) mod tiles;

use std::fmt::Debug;

use allowance::Allowance;
pub(crate) use bitmap::{Bitmap, WORD_BITS};
pub(crate) use slab::system_has_room;

use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::limits::Budget;
use crate::quadtree::{LazyTree, Tree};
use crate::workers::Workers;
use crate::{Cell, Result, Rule};

/// What a leaf of a dense layout needs while it is copied to a tree: itself, its nodes, and their places in the tables
/// that make the tree.
const COPY_BYTES_PER_LEAF: u128 = 120;

/// What an engine is made with.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) rule: Rule,
    pub(crate) stepper: Stepper,
    pub(crate) workers: Workers,
}

/// One slice of a run: what is asked of the engine, and what it has done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turn {
    /// The generation that the engine holds at the start.
    pub(crate) start: u64,
    /// Asked: the most generations to go.
    pub(crate) wanted: u64,
    /// Asked: the turn ends soon after this much work.
    pub(crate) quota: u64,
    /// Done: the generations gone.
    pub(crate) generations: u64,
    /// Done: the work.
    pub(crate) work: u64,
    /// Done: the area that was changing at the end, if the engine steps other cells too and has counted it.
    pub(crate) changing_cells: Option<u64>,
}

impl Turn {
    /// The generation that has been reached.
    pub(crate) fn now(&self) -> u64 {
        self.start + self.generations
    }

    pub(crate) fn remaining(&self) -> u64 {
        self.wanted - self.generations
    }

    pub(crate) fn is_over(&self) -> bool {
        self.remaining() == 0 || self.work >= self.quota
    }
}

/// Live cells that can be read.
pub(crate) trait State: Debug + Send + Sync {
    fn population(&self) -> u128;

    fn bounds(&self) -> Option<Area>;

    /// The bounds of the cells whose state is not 0.
    fn extent(&self) -> Option<Area> {
        self.bounds()
    }

    fn is_alive(&self, cell: Cell) -> bool;

    fn state_of(&self, cell: Cell) -> u8 {
        self.is_alive(cell).into()
    }

    /// A copy of the cells inside `window`, with their states. It counts against no budget.
    fn tree(&self, window: Area) -> Tree;

    /// Adds the live cells inside the bitmap's window to it.
    fn draw_on(&self, bitmap: &mut Bitmap<'_>);

    /// About how many 16×16 squares have live cells: the measure of what a change of engine costs.
    fn occupied_leaves(&self) -> u128;

    /// The bytes that count against the budget.
    fn memory(&self) -> u64;
}

/// Live cells that can be changed. Every error is a lack of memory.
///
/// The caller keeps all cells, present and to come, within ±(2^62 + 2^61).
pub(crate) trait Simulator: State {
    fn advance(&mut self, turn: &mut Turn) -> Result<()>;

    /// The rule must have the `state`.
    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()>;

    /// Whether `cells` on the plane should be edited with [`set_state`](Self::set_state). If not, a new engine is better.
    fn is_fit_to_edit(&self, _cells: Area) -> bool {
        true
    }

    /// Makes the engine's memory count against `budget` instead, and tells whether it fits there.
    fn move_to(&mut self, budget: &Budget) -> bool;

    /// A copy that has no limit on memory until it is [moved](Self::move_to) to a budget.
    fn try_clone(&self) -> Result<Box<dyn Simulator>>;

    /// About the most bytes that copying all the cells to a tree takes at any moment.
    fn bytes_to_copy(&self) -> u128;

    /// All the cells. The engine first frees what they do not need, to make room for the copy.
    fn into_tree(self: Box<Self>) -> Tree;

    /// All the cells at the cost of what has changed, if the engine can give them so and `budget` has ample room
    /// for the tree that may be needed later.
    fn lend(&self, _budget: &Budget) -> Option<LazyTree> {
        None
    }

    /// Replaces the cells by `cells`, if those were [lent](Self::lend) and the engine can do so without making
    /// a tree. Tells whether it did.
    fn go_back_to(&mut self, _cells: &LazyTree) -> bool {
        false
    }
}

impl State for Tree {
    fn population(&self) -> u128 {
        self.population()
    }

    fn bounds(&self) -> Option<Area> {
        self.bounds()
    }

    fn is_alive(&self, cell: Cell) -> bool {
        self.root().is_alive(self, cell)
    }

    fn extent(&self) -> Option<Area> {
        self.extent()
    }

    fn state_of(&self, cell: Cell) -> u8 {
        self.state_of(cell)
    }

    fn tree(&self, window: Area) -> Tree {
        self.cropped(window)
    }

    fn draw_on(&self, bitmap: &mut Bitmap<'_>) {
        bitmap.draw_square(self, self.root());
    }

    fn occupied_leaves(&self) -> u128 {
        self.occupied_leaves()
    }

    fn memory(&self) -> u64 {
        self.memory()
    }
}

//! HashLife, Gosper's algorithm: a quadtree whose nodes remember their own future.
//!
//! A node of level k covers 2^k × 2^k cells, and has four children of level k − 1. Level 4 is a *leaf* of
//! 16×16 bits. A node's *result* is its centre (#) some generations later. That may be up to 2^(k−2)
//! generations, since nothing outside the node can reach the centre sooner.
//!
//! ```text
//!   nw ..|.. ne
//!      .#|#.
//!      --+--
//!      .#|#.
//!   sw ..|.. se
//! ```
//!
//! Equal squares share one node ([`store`]), and a node keeps its result. So whatever happens twice,
//! anywhere and at any time, is worked out once ([`recursion`]), by a [`team`] of threads. Glider streams that
//! pass each other never happen twice, and have a short cut of their own ([`streams`]).
//!
//! A *jump* takes the whole pattern many generations on. It surrounds the pattern with empty space, and
//! asks for the result of that node. A run is a series of jumps, which start short and grow longer
//! ([`pace`]), so that a run which is stopped has something to show.
//!
//! Neither the recursion nor the [`jumper`], which keeps jumps within the budget, looks inside a leaf. They ask the
//! [`Leaves`](base::Leaves) for the base case. The engine in this file has a bit for each cell, or for a rule with more
//! [`states`] a byte; the [`watcher`] has four bits.
//!
//! Invariant: the root holds one exact generation.
//!
//! *Work* is an estimate of time in nanoseconds, and a *turn* is one slice of a run; see [`engine`](super).

mod access;
mod base;
mod collect;
mod jumper;
mod level;
mod lookup;
mod pace;
mod planes;
mod recursion;
mod root;
mod shared;
mod states;
mod store;
mod streams;
mod table;
mod tally;
mod team;
mod watcher;

use std::sync::{Arc, OnceLock, RwLockReadGuard};

use base::PlainLeaves;
use jumper::Jumper;
use states::StateLeaves;
use store::{Sizes, Store};
use streams::Streams;
use tally::Tally;
use team::Team;
pub(crate) use watcher::Watcher;

use super::{Bitmap, Setup, Simulator, State, Turn};
use crate::geometry::Area;
use crate::kernel::states::StateStepper;
use crate::limits::Budget;
use crate::pattern::living_under;
use crate::quadtree::{LEAF_LEVEL, LazyTree, Living, Square, Tree};
use crate::{Cell, Result};

/// What a square takes while it is copied to a tree: itself, and its places in two tables.
const COPY_BYTES_PER_SQUARE: u128 = 96;

/// Fewer cells than this are copied at once. That is quick, and spares them the lock that a loan needs.
const LEAST_POPULATION_TO_LEND: u128 = 4_096;

#[derive(Debug)]
pub(crate) struct HashLife {
    jumper: Jumper,
    /// The kind of leaf, if the rule has more than two states.
    states: Option<Arc<StateLeaves>>,
    /// The population of the root, if it is known.
    population: OnceLock<u128>,
}

impl HashLife {
    /// The rule's grid must be unbounded.
    pub(crate) fn new(tree: &Tree, setup: &Setup, budget: &Budget) -> Result<Self> {
        let Setup { rule, stepper, workers } = setup;
        let population = tree.population().into();
        if rule.state_count() == 2 {
            let mut store = Store::new(tree, stepper, budget)?;
            let root = store.first_root(tree.root());
            // The short cut for streams takes gliders to fly in all four directions.
            let streams = (rule.is_isotropic() && !rule.flashes()).then(|| Streams::new(stepper)).flatten();
            let team = Team::new(Arc::new(PlainLeaves), streams, *workers);
            return Ok(Self { jumper: Jumper::new(store, root, team), states: None, population });
        }
        let stepper = StateStepper::new(rule, stepper);
        let leaves = Arc::new(StateLeaves { stepper, living: living_under(rule), digits: rule.digits() });
        let mut store = Store::new(&Tree::default(), &setup.stepper, budget)?;
        store.populations = Tally::new(leaves.population_counter());
        let root = store.add_states(tree, budget)?;
        let team = Team::new(leaves.clone(), None, *workers);
        Ok(Self { jumper: Jumper::new(store, root, team), states: Some(leaves), population })
    }

    fn store(&self) -> RwLockReadGuard<'_, Store> {
        self.jumper.store.read()
    }

    fn counts_as_alive(&self, state: u8) -> bool {
        state & self.states.as_ref().map_or(1, |leaves| leaves.living.digits()) != 0
    }
}

impl Simulator for HashLife {
    fn advance(&mut self, turn: &mut Turn) -> Result<()> {
        if let Some(destination) = self.jumper.take_turn(turn)? {
            self.jumper.root = destination;
            self.population.take();
        }
        Ok(())
    }

    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        let old_state = self.state_of(cell);
        if old_state == state {
            return Ok(());
        }
        let [was_alive, is_alive] = [old_state, state].map(|state| self.counts_as_alive(state));
        self.jumper.note_edit();
        self.jumper.make_room()?;
        let mut store = self.jumper.store.write();
        let root = &mut self.jumper.root;
        while !root.area().covers(cell.into()) {
            *root = store.padded(*root);
        }
        root.id = match self.states {
            None => store.edited(*root, cell, LEAF_LEVEL, |store, id, at| store.with_cell(id, at, is_alive)),
            Some(_) => {
                store.edited(*root, cell, states::LEVEL, |store, id, at| store.with_state(id, at, state))
            }
        };
        if let Some(population) = self.population.get_mut() {
            *population = *population + u128::from(is_alive) - u128::from(was_alive);
        }
        Ok(())
    }

    fn move_to(&mut self, budget: &Budget) -> bool {
        self.jumper.store.write().allowance.move_to(budget)
    }

    fn try_clone(&self) -> Result<Box<dyn Simulator>> {
        Ok(Box::new(Self {
            jumper: self.jumper.try_clone()?,
            states: self.states.clone(),
            population: self.population.clone(),
        }))
    }

    fn bytes_to_copy(&self) -> u128 {
        collect::squares_under(&self.store(), self.jumper.root.id) as u128 * COPY_BYTES_PER_SQUARE
    }

    fn into_tree(self: Box<Self>) -> Tree {
        let (mut store, root) = (self.jumper.store.into_store(), self.jumper.root);
        let Some(leaves) = self.states else { return collect::into_tree(store, root) };
        let id = collect::keep_only(&mut store, root.id);
        leaves.tree(&store, Square { id, ..root }, Area::EVERYWHERE)
    }

    fn lend(&self, budget: &Budget) -> Option<LazyTree> {
        // Counting the squares under the root would take as long as much of a copy, so allow for all.
        let Sizes { nodes, leaves } = self.store().lengths();
        let has_ample_room = budget.allows(4 * (nodes + leaves) as u128 * COPY_BYTES_PER_SQUARE);
        let is_worth_lending =
            self.states.is_none() && has_ample_room && self.population() >= LEAST_POPULATION_TO_LEND;
        is_worth_lending.then(|| self.jumper.store.lend(self.jumper.root, self.population(), budget))
    }

    fn go_back_to(&mut self, cells: &LazyTree) -> bool {
        let Some(root) = self.jumper.store.root_of(cells) else { return false };
        self.jumper.note_edit();
        self.jumper.root = root;
        self.population = OnceLock::from(cells.population());
        true
    }
}

impl State for HashLife {
    fn population(&self) -> u128 {
        *self.population.get_or_init(|| self.store().population(self.jumper.root.id))
    }

    fn bounds(&self) -> Option<Area> {
        match &self.states {
            None => self.jumper.root.bounds(&*self.store()),
            Some(leaves) => states::bounds(&self.store(), self.jumper.root, leaves.living),
        }
    }

    fn extent(&self) -> Option<Area> {
        match self.states {
            None => self.bounds(),
            Some(_) => states::bounds(&self.store(), self.jumper.root, Living::NotZero),
        }
    }

    fn is_alive(&self, cell: Cell) -> bool {
        self.counts_as_alive(self.state_of(cell))
    }

    fn state_of(&self, cell: Cell) -> u8 {
        match self.states {
            None => self.jumper.root.is_alive(&*self.store(), cell).into(),
            Some(_) => self.store().state_of(self.jumper.root, cell),
        }
    }

    fn tree(&self, window: Area) -> Tree {
        match &self.states {
            None => Tree::copy_of(&*self.store(), self.jumper.root, window),
            Some(leaves) => leaves.tree(&self.store(), self.jumper.root, window),
        }
    }

    fn draw_on(&self, bitmap: &mut Bitmap<'_>) {
        match self.states {
            None => bitmap.draw_square(&*self.store(), self.jumper.root),
            Some(_) => self.tree(bitmap.window()).draw_on(bitmap),
        }
    }

    fn occupied_leaves(&self) -> u128 {
        let store = self.store();
        Tally::new(|_| 1).sum(&*store, store.nodes.len(), self.jumper.root.id)
    }

    fn memory(&self) -> u64 {
        self.jumper.memory()
    }
}

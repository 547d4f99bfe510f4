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
//! anywhere and at any time, is worked out once ([`recursion`]).
//!
//! A *jump* takes the whole pattern many generations on. It surrounds the pattern with empty space, and
//! asks for the result of that node. A run is a series of jumps, which start short and grow longer
//! ([`pace`]), so that a run which is stopped has something to show.
//!
//! Invariant: `root` holds one exact generation. A jump that is under way adds squares and results to the
//! store, but the cells of `root` change only when it ends.
//!
//! *Work* is an estimate of time in nanoseconds, and a *turn* is one slice of a run; see [`engine`](super).

mod base;
mod collect;
mod pace;
mod recursion;
mod root;
mod shared;
mod store;
mod table;
mod tally;
mod watcher;

use std::sync::OnceLock;

use pace::Pace;
use recursion::Recursion;
use shared::SharedStore;
use store::{Sizes, Store};
use tally::Tally;
pub(crate) use watcher::{Event, Watcher};

use super::{Bitmap, Setup, Simulator, State, Turn};
use crate::geometry::Area;
use crate::limits::{Budget, describe_size};
use crate::quadtree::{LazyTree, Square, Tree, leaf_population};
use crate::{Cell, Error, ErrorKind, Result};

/// The work of starting a jump, for each level of the root; and of a collection, for ten bytes of the store.
const WORK_PER_LEVEL: u64 = 10;
const WORK_PER_TEN_BYTES: u64 = 1;

/// What a square takes while it is copied to a tree: itself, and its places in two tables.
const COPY_BYTES_PER_SQUARE: u128 = 96;

/// Fewer cells than this are copied at once. That is quick, and spares them the lock that a loan needs.
const LEAST_POPULATION_TO_LEND: u128 = 4_096;

/// The jump that is under way.
#[derive(Clone, Copy, Debug)]
struct Jump {
    generations: u64,
    /// Where its result will lie. The id is not kept up to date.
    destination: Square,
    /// The collections that it has needed so far.
    collections: u64,
}

/// Why a jump cannot go on.
enum Obstacle {
    /// What it needs at one time does not fit the budget. A shorter jump needs less.
    NoRoom,
    /// It fits, but so tightly that the run would never end.
    OnlyCollecting,
}

#[derive(Debug)]
pub(crate) struct HashLife {
    store: SharedStore,
    root: Square,
    jump: Option<Jump>,
    recursion: Recursion,
    pace: Pace,
    /// The population of the root, if it is known, and of the nodes that have been counted.
    population: OnceLock<u128>,
    populations: Tally,
}

impl HashLife {
    /// The rule's grid must be unbounded.
    pub(crate) fn new(tree: &Tree, setup: &Setup, budget: &Budget) -> Result<Self> {
        let mut store = Store::new(tree, &setup.stepper, budget)?;
        Ok(Self {
            root: store.first_root(tree.root()),
            store: SharedStore::new(store),
            jump: None,
            recursion: Recursion::default(),
            pace: Pace::default(),
            population: OnceLock::from(tree.population()),
            populations: Tally::new(leaf_population),
        })
    }

    /// Sees to it that a batch of look-ups fits the store, and tells whether that took a collection.
    fn make_room(&mut self) -> Result<bool, Obstacle> {
        if self.store.read().has_room() || self.store.write().grow() {
            return Ok(false);
        }
        // A collection renumbers the nodes.
        self.populations.forget();
        let has_room =
            collect::collect(&mut self.store.write_without_loans(), &mut self.root.id, &mut self.recursion);
        if has_room { Ok(true) } else { Err(Obstacle::NoRoom) }
    }

    fn start_jump(&mut self, generations: u64) -> Result<Jump, Obstacle> {
        self.make_room()?;
        let mut store = self.store.write();
        let destination = store.with_room_to_spread(self.root, generations);
        self.recursion.start(store.padded(destination), generations, &mut store);
        Ok(Jump { generations, destination, collections: 0 })
    }

    /// Ends the jump, finished or not. The results that it has found stay in the store.
    fn end_jump(&mut self) {
        if self.jump.take().is_some() {
            self.recursion.end(&mut self.store.write());
        }
    }

    /// Carries the jump on, or starts one. Returns when it has ended, the store is full or the turn is over.
    fn work_on_jump(&mut self, turn: &mut Turn) -> Result<(), Obstacle> {
        let mut jump = match self.jump {
            Some(jump) => jump,
            None => self.start_jump(self.pace.next_jump(turn.remaining()))?,
        };
        self.jump = Some(jump);
        let mut work = WORK_PER_LEVEL * u64::from(jump.destination.level);
        work += self.recursion.run(&mut self.store.write(), turn.quota - turn.work);
        let result = self.recursion.result(&self.store.read());
        if result.is_none() && self.make_room()? {
            work += WORK_PER_TEN_BYTES * self.memory() / 10;
            jump.collections += 1;
            if self.pace.is_only_collecting(turn.remaining()) {
                return Err(Obstacle::OnlyCollecting);
            }
        }
        turn.work += work;
        self.jump = Some(jump);

        if let Some(id) = result {
            self.end_jump();
            self.root = Square { id, ..jump.destination };
            self.population.take();
            self.pace.note_finished(&jump);
            turn.generations += jump.generations;
        } else if self.pace.is_too_long(&jump) {
            self.end_jump();
            self.pace.note_given_up(&jump);
        }
        Ok(())
    }

    fn error_for(&self, obstacle: Obstacle) -> Error {
        let allowance = &self.store.read().allowance;
        match obstacle {
            Obstacle::NoRoom => allowance.exceeded(),
            Obstacle::OnlyCollecting => {
                let budget = describe_size(allowance.budget().limit());
                let message = format!(
                    "the memory budget of {budget} is so tight that HashLife would collect garbage over 25,000 times to finish"
                );
                Error::new(ErrorKind::MemoryLimit, message)
            }
        }
    }
}

impl Simulator for HashLife {
    fn advance(&mut self, turn: &mut Turn) -> Result<()> {
        if self.jump.is_some_and(|jump| jump.generations > turn.remaining()) {
            // The jump was left over from a longer run, which was stopped.
            self.end_jump();
        }
        // The turn also ends with a jump, so that its work and its generations belong together.
        while !turn.is_over() && turn.generations == 0 {
            let Err(obstacle) = self.work_on_jump(turn) else { continue };
            let failed = self.jump;
            self.end_jump();
            match (obstacle, failed) {
                (Obstacle::NoRoom, Some(failed)) if failed.generations > 1 => {
                    self.pace.note_given_up(&failed)
                }
                (obstacle, _) => return Err(self.error_for(obstacle)),
            }
        }
        Ok(())
    }

    fn set_cell(&mut self, cell: Cell, alive: bool) -> Result<()> {
        if self.is_alive(cell) == alive {
            return Ok(());
        }
        self.end_jump();
        self.pace.note_edit();
        self.make_room().map_err(|obstacle| self.error_for(obstacle))?;
        let mut store = self.store.write();
        while !self.root.area().covers(cell.into()) {
            self.root = store.padded(self.root);
        }
        self.root.id = store.with_cell(self.root, cell, alive);
        if let Some(population) = self.population.get_mut() {
            *population = if alive { *population + 1 } else { *population - 1 };
        }
        Ok(())
    }

    fn move_to(&mut self, budget: &Budget) -> bool {
        self.store.write().allowance.move_to(budget)
    }

    fn try_clone(&self) -> Result<Box<dyn Simulator>> {
        Ok(Box::new(Self {
            store: SharedStore::new(self.store.read().try_clone()?),
            recursion: self.recursion.clone(),
            pace: self.pace.clone(),
            population: self.population.clone(),
            populations: Tally::new(leaf_population),
            ..*self
        }))
    }

    fn bytes_to_copy(&self) -> u128 {
        collect::squares_under(&self.store.read(), self.root.id) as u128 * COPY_BYTES_PER_SQUARE
    }

    fn into_tree(self: Box<Self>) -> Tree {
        drop(self.populations);
        collect::into_tree(self.store.into_store(), self.root)
    }

    fn lend(&self, budget: &Budget) -> Option<LazyTree> {
        // Counting the squares under the root would take as long as much of a copy, so allow for all.
        let Sizes { nodes, leaves } = self.store.read().lengths();
        let has_ample_room = budget.allows(4 * (nodes + leaves) as u128 * COPY_BYTES_PER_SQUARE);
        let is_worth_lending = has_ample_room && self.population() >= LEAST_POPULATION_TO_LEND;
        is_worth_lending.then(|| self.store.lend(self.root, self.population(), budget))
    }

    fn go_back_to(&mut self, cells: &LazyTree) -> bool {
        let Some(root) = self.store.root_of(cells) else { return false };
        self.end_jump();
        self.pace.note_edit();
        self.root = root;
        self.population = OnceLock::from(cells.population());
        true
    }
}

impl State for HashLife {
    fn population(&self) -> u128 {
        *self.population.get_or_init(|| self.populations.sum(&self.store.read(), self.root.id))
    }

    fn bounds(&self) -> Option<Area> {
        self.root.bounds(&*self.store.read())
    }

    fn is_alive(&self, cell: Cell) -> bool {
        self.root.is_alive(&*self.store.read(), cell)
    }

    fn tree(&self, window: Area) -> Tree {
        Tree::copy_of(&*self.store.read(), self.root, window)
    }

    fn draw_on(&self, bitmap: &mut Bitmap<'_>) {
        bitmap.draw_square(&*self.store.read(), self.root);
    }

    fn occupied_leaves(&self) -> u128 {
        Tally::new(|_| 1).sum(&self.store.read(), self.root.id)
    }

    fn memory(&self) -> u64 {
        self.store.read().allowance.taken()
    }
}

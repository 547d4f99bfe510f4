//! A hash map of bit-packed tiles, stepped by the SIMD kernel.
//!
//! The plane is cut into tiles of 24×24 cells ([`bricks`](crate::bricks)), and only those near live cells exist. Time
//! passes in *rounds* of one to four generations ([`round`]). In a round, a *visit* to a tile reads it and
//! its neighbours, steps it, and stores the result ([`visit`]). Every tile has two buffers: a round reads
//! one and writes the other, and the next round does the reverse.
//!
//! So a visit overwrites the tile's cells of two rounds ago, and sees at no cost whether they have changed.
//! Suppose that neither a tile nor the cells of its neighbours that it can see have changed. Then its next
//! visit would read what the visit of two rounds before read, and write what that buffer already holds.
//! That visit is left out, and the tile *sleeps*. Still lifes and blinkers thus cost no time.
//!
//! A spaceship never sleeps. So one that has got clear of everything else is taken out of the tiles, and
//! its place is worked out from the generation ([`ships`]).
//!
//! Invariants, between rounds and once the edits have been seen to ([`edit`]):
//! - If a tile is not [flagged](schedule), its other buffer already holds the result of the next round. A change
//!   in the length of the rounds undoes this, so the next two rounds visit every tile.
//! - If a live cell, in either buffer, lies in a neighbour's halo, that neighbour exists or is `wanted`.
//!   Any other empty tile may be freed, which a *sweep* does now and then ([`growth`]).
//!
//! *Work* is an estimate of time in nanoseconds, and a *turn* is one slice of a run; see [`engine`](super).

mod arena;
mod edges;
mod edit;
mod growth;
mod links;
mod read;
mod round;
mod schedule;
mod ships;
mod snapshot;
mod visit;
mod window;

use std::sync::OnceLock;

use arena::Arena;
pub(crate) use arena::BYTES_PER_TILE;
use growth::LastSweep;
use schedule::Schedule;
use ships::{Fleet, Lookout};
use snapshot::Copies;
use visit::Spill;

use super::{Allowance, Setup, Simulator, State, Turn};
use crate::geometry::Area;
use crate::hashing::Key;
use crate::limits::Budget;
use crate::motion::Recogniser;
use crate::quadtree::{LazyTree, Tree};
use crate::{Cell, Result};

/// What a full tile needs while it is copied to a tree: two leaves and a quarter, with their nodes and
/// their places in the tables that make the tree.
const COPY_BYTES_PER_TILE: u128 = 180;

/// A ship has fewer leaves, but may have a few nodes to itself.
const COPY_BYTES_PER_SHIP: u128 = 256;

/// Fewer tiles than this are made into a tree at once, which is quick.
const LEAST_TILES_TO_LEND: usize = 64;

#[derive(Debug)]
pub(crate) struct Tiles {
    arena: Arena,
    schedule: Schedule,
    /// Which buffer holds the present generation: 0 or 1.
    present: usize,
    /// The generations in the last round.
    round_length: u32,
    /// The number of coming rounds that must visit every tile, because the length has changed.
    rounds_without_sleep: u32,
    /// The positions that need a tile before the next round.
    wanted: Vec<Key>,
    /// Empty between rounds, and kept only for its memory.
    spills: Vec<Spill>,
    /// The tiles that have been edited since the last round.
    edited: Vec<u32>,
    /// The tiles at or beyond the edge of a bounded grid, in rising order.
    rim: Vec<u32>,
    /// The work on them in the round that is under way.
    work_on_rim: u64,
    /// The population of the tiles in each buffer, if it is known.
    populations: [OnceLock<u64>; 2],
    /// The spaceships that have been set aside, and when to look for more.
    fleet: Fleet,
    lookout: Lookout,
    recogniser: Recogniser,
    /// The number of visits so far. It is the clock by which sweeps and searches for ships fall due.
    visits: u64,
    last_sweep: LastSweep,
    /// What the next [snapshot] can share with earlier ones.
    copies: Copies,
    setup: Setup,
    allowance: Allowance,
}

impl Tiles {
    fn empty(setup: &Setup, budget: &Budget) -> Self {
        Self {
            arena: Arena::new(),
            schedule: Schedule::default(),
            present: 0,
            round_length: round::LONGEST_ROUND,
            rounds_without_sleep: 0,
            wanted: Vec::new(),
            spills: Vec::new(),
            edited: Vec::new(),
            rim: Vec::new(),
            work_on_rim: 0,
            populations: Default::default(),
            fleet: Fleet::new(),
            lookout: Lookout::default(),
            recogniser: Recogniser::default(),
            visits: 0,
            last_sweep: LastSweep::default(),
            copies: Copies::default(),
            setup: setup.clone(),
            allowance: Allowance::new(budget, "the tile engine"),
        }
    }

    fn try_set_cell(&mut self, cell: Cell, alive: bool) -> Result<()> {
        if self.prepare_ships_for_edit(cell, alive)? {
            self.write_cell(cell, alive)?;
        }
        Ok(())
    }
}

impl Simulator for Tiles {
    fn advance(&mut self, turn: &mut Turn) -> Result<()> {
        self.run_rounds(turn)
    }

    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        let alive = state != 0;
        self.try_set_cell(cell, alive).or_else(|_| {
            self.sweep();
            self.try_set_cell(cell, alive)
        })
    }

    fn move_to(&mut self, budget: &Budget) -> bool {
        self.allowance.move_to(budget)
    }

    fn try_clone(&self) -> Result<Box<dyn Simulator>> {
        Ok(Box::new(Self {
            arena: self.arena.try_clone()?,
            schedule: self.schedule.clone(),
            wanted: self.wanted.clone(),
            edited: self.edited.clone(),
            rim: self.rim.clone(),
            populations: self.populations.clone(),
            fleet: self.fleet.clone(),
            setup: self.setup.clone(),
            allowance: self.allowance.clone(),
            spills: Vec::new(),
            recogniser: Recogniser::default(),
            copies: Copies::default(),
            ..*self
        }))
    }

    fn bytes_to_copy(&self) -> u128 {
        self.arena.len() as u128 * COPY_BYTES_PER_TILE + self.fleet.len() as u128 * COPY_BYTES_PER_SHIP
    }

    fn into_tree(mut self: Box<Self>) -> Tree {
        self.arena.free_all_but(self.present);
        self.tree(Area::EVERYWHERE)
    }

    fn lend(&self, budget: &Budget) -> Option<LazyTree> {
        let is_worth_lending =
            self.arena.len() >= LEAST_TILES_TO_LEND && budget.allows(8 * self.bytes_to_copy());
        is_worth_lending.then(|| self.snapshot(budget))
    }

    fn go_back_to(&mut self, cells: &LazyTree) -> bool {
        cells.with_recipe(|snapshot| self.go_back_to_snapshot(snapshot)).unwrap_or(false)
    }
}

#[cfg(test)]
mod tests;

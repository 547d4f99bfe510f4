//! A hash map of bit-packed tiles, stepped by the SIMD kernel.
//!
//! Time passes in *rounds* of one to four generations. Every tile has two buffers, and a round
//! reads one and writes the other. So when a visit stores a core, it sees for free whether that
//! differs from the core of two rounds ago. If neither a tile nor its halo does, the next visit
//! would only write what the buffer holds already, and the tile *sleeps*: still lifes and blinkers
//! cost no time.
//!
//! Invariants:
//! - For a tile that is not flagged, the other buffer already holds the result of the next round.
//! - If a live cell, in either buffer, lies in a neighbour's halo, that neighbour exists or is
//!   `wanted`. All other empty tiles may be freed.

mod arena;
mod cells;
mod edges;
mod layout;
mod schedule;
mod visit;

use std::sync::OnceLock;

use arena::Arena;
pub(crate) use arena::BYTES_PER_TILE;
use layout::{FACING, HALO, Zones};
use schedule::Schedule;
use visit::Visits;

use super::{Setup, Simulator, State, Turn};
use crate::geometry::Area;
use crate::hashing::Key;
use crate::kernel::frame::Frame;
use crate::quadtree::Tree;
use crate::{Cell, Grid, Result};

/// The work of a visit of full length.
const WORK_PER_VISIT: u64 = 64;
const WORK_PER_ROUND: u64 = 150;

/// A round of fewer visits is over before another thread would have woken up.
const VISITS_FOR_THREADS: usize = 768;

/// Each thread's share is cut into this many pieces, so that one that is late can be helped.
const PIECES_PER_THREAD: usize = 8;
const PIECE_VISITS: std::ops::RangeInclusive<usize> = 64..=512;

/// Empty tiles are freed when the number of tiles has doubled and grown by `SPARE_TILES` more, or
/// after this many visits per tile.
const VISITS_PER_SWEEP: usize = 512;
const SPARE_TILES: usize = 128;

#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    arena: Arena,
    schedule: Schedule,
    /// Which buffer holds the present generation.
    present: usize,
    /// The generations in a round, and the number of rounds for which no tile may sleep because
    /// that has changed.
    round_length: u32,
    restless_rounds: u32,
    /// The positions that need a tile before the next round.
    wanted: Vec<Key>,
    /// Room for the visits' reports of missing neighbours; empty between rounds.
    frontier: Vec<(u32, Zones)>,
    /// The tiles whose present buffer is not the result of a visit.
    edited: Vec<u32>,
    /// The tiles at or beyond the edge of a bounded grid.
    rim: Vec<u32>,
    /// The population of each buffer, once someone has asked.
    populations: [OnceLock<u64>; 2],
    /// The number of tiles after the last sweep, and of visits since.
    swept: (usize, usize),
    setup: Setup,
}

impl Tiles {
    fn empty(setup: &Setup) -> Self {
        Self {
            arena: Arena::new(),
            schedule: Schedule::default(),
            present: 0,
            round_length: HALO,
            restless_rounds: 0,
            wanted: Vec::new(),
            frontier: Vec::new(),
            edited: Vec::new(),
            rim: Vec::new(),
            populations: Default::default(),
            swept: (0, 0),
            setup: setup.clone(),
        }
    }

    fn reserve(&mut self, tiles: usize) -> Result<()> {
        if self.arena.len().saturating_add(tiles) > self.arena.capacity() {
            self.arena.reserve(tiles, &self.setup.budget)?;
            self.schedule.resize(self.arena.capacity());
        }
        Ok(())
    }

    /// The tile at `position`, which is made if need be, and woken.
    fn wake_at(&mut self, position: Key) -> Result<u32> {
        let tile = match self.arena.find(position) {
            Some(tile) => tile,
            None => {
                self.reserve(1)?;
                let tile = self.arena.add(position);
                self.note_if_on_rim(tile);
                tile
            }
        };
        self.schedule.wake(tile);
        Ok(tile)
    }

    /// Notes the missing neighbours of `tile` that see one of `zones`.
    fn want_neighbours(&mut self, tile: u32, zones: Zones) {
        let beside = layout::neighbours(self.arena.position(tile));
        let links = self.arena.links()[tile as usize];
        for side in 0..6 {
            if zones & FACING[side] != 0 && links.places[side] == 0 {
                self.wanted.push(beside[side]);
            }
        }
    }

    /// Makes the tiles that the coming round needs. On failure the cells are as they were.
    fn prepare(&mut self) -> Result<()> {
        self.repeat_across_seams()?;
        self.settle_edits();
        while let Some(&position) = self.wanted.last() {
            self.wake_at(position)?;
            self.wanted.pop();
        }
        Ok(())
    }

    /// Frees the tiles that are empty and see no live cell.
    fn sweep(&mut self) {
        let mut needed = vec![false; self.arena.len()];
        for (tile, zones) in self.arena.tiles().zip(self.live_zones(self.arena.tiles())) {
            let links = self.arena.links()[tile as usize];
            needed[tile as usize] |= zones != 0 || self.arena.is_edited[tile as usize];
            for (neighbour, facing) in links.neighbours().into_iter().zip(FACING) {
                needed[neighbour as usize] |= zones & facing != 0;
            }
        }
        self.arena.keep_only(&needed, self.schedule.flags_mut());
        self.schedule.resize(self.arena.capacity());
        self.edited = self.arena.tiles().filter(|&tile| self.arena.is_edited[tile as usize]).collect();
        self.rim.clear();
        self.arena.tiles().for_each(|tile| self.note_if_on_rim(tile));
        self.swept = (self.arena.len(), 0);
    }

    /// Picks the length of the rounds for a run. Longer rounds are quicker, but after a change of
    /// length every tile must be visited twice; so a caller who asks for 1 or 10 generations again
    /// and again is better served by a length that divides that.
    fn choose_round_length(&self, generations: u64) -> u32 {
        if let Grid::Plane { .. } = self.setup.rule.grid() {
            // The cells beyond the edge must be removed after every generation.
            return 1;
        }
        let (awake, all) = (self.schedule.awake().len() as u128 + 1, self.arena.len() as u128);
        let awake = if awake >= all { all / 4 + 1 } else { awake };
        let visits = |length: u32| {
            let (rounds, rest) = (generations / u64::from(length), generations % u64::from(length));
            let changes = u128::from(length != self.round_length) + 2 * u128::from(rest != 0);
            u128::from(rounds) * awake * u128::from(HALO + length) / u128::from(2 * HALO) + changes * 2 * all
        };
        (1..=u64::from(HALO).min(generations) as u32)
            .rev()
            .min_by_key(|&length| visits(length))
            .unwrap_or(HALO)
    }

    /// Starts a round of `length` generations, and returns the number of tiles in it.
    fn start_round(&mut self, length: u32) -> Result<usize> {
        let (tiles, visits) = self.swept;
        if self.arena.len() > 2 * tiles + SPARE_TILES || visits > VISITS_PER_SWEEP * (tiles + SPARE_TILES) {
            self.sweep();
        }
        if self.prepare().is_err() {
            self.clip_to_grid();
            self.sweep();
            // A budget that is nearly all in use would mean a sweep for every round.
            self.reserve(self.arena.len() / 16)
                .and_then(|()| self.prepare())
                .inspect_err(|_| self.clip_to_grid())?;
        }
        if length != self.round_length {
            (self.round_length, self.restless_rounds) = (length, 2);
        }
        if self.restless_rounds > 0 {
            self.restless_rounds -= 1;
            self.schedule.flags_mut()[..self.arena.len()].fill(1);
        }
        self.schedule.collect(self.arena.links(), &self.setup.stepper);
        // An edited buffer is no visit's result, so the round that writes to it next must not skip it.
        for tile in self.edited.drain(..) {
            self.arena.is_edited[tile as usize] = false;
            self.schedule.wake(tile);
        }
        self.swept.1 += self.schedule.awake().len();
        Ok(self.schedule.awake().len())
    }

    /// Visits the awake tiles, and returns the number of threads that did so.
    fn visit_awake(&mut self) -> u64 {
        let (links, present, mut next) = self.arena.split(self.present);
        let (tiles, flags) = self.schedule.round();
        let (Setup { stepper, workers, .. }, generations) = (&self.setup, self.round_length);
        let visit = |(tiles, next, first, frontier): (&[u32], &mut [Frame], usize, &mut Vec<_>)| {
            stepper.step(Visits { tiles, generations, links, present, next, first, flags, frontier });
        };
        let threads = if tiles.len() < VISITS_FOR_THREADS { 1 } else { workers.count() };
        let mut frontier = std::mem::take(&mut self.frontier);
        if threads == 1 {
            visit((tiles, next, 0, &mut frontier));
        } else {
            let piece = (tiles.len() / (threads * PIECES_PER_THREAD))
                .clamp(*PIECE_VISITS.start(), *PIECE_VISITS.end());
            let mut frontiers = vec![Vec::new(); tiles.len().div_ceil(piece)];
            let mut pieces = Vec::with_capacity(frontiers.len());
            for (tiles, frontier) in tiles.chunks(piece).zip(&mut frontiers) {
                let first = present.len() - next.len();
                let (frames, rest) = next.split_at_mut(tiles[tiles.len() - 1] as usize + 1 - first);
                pieces.push((tiles, frames, first, frontier));
                next = rest;
            }
            workers.for_each(pieces, visit);
            frontier = frontiers.concat();
        }
        frontier.drain(..).for_each(|(tile, changed)| self.want_neighbours(tile, changed));
        self.frontier = frontier;
        threads as u64
    }
}

impl Simulator for Tiles {
    fn advance(&mut self, turn: &mut Turn) -> Result<()> {
        let length = u64::from(self.choose_round_length(turn.remaining()));
        // Keeping count doubles the cost of a visit: good for a short run, wasted on a long one.
        if turn.remaining() > 4 * length {
            self.populations = Default::default();
        }
        while !turn.is_over() {
            let length = length.min(turn.remaining());
            let visits = self.start_round(length as u32)? as u64;
            // When all tiles sleep, they do for ever, and the buffers only take turns.
            let rounds = if visits == 0 { turn.remaining() / length } else { 1 };
            let next = 1 - self.present;
            let unvisited = self.populations[next].take().map(|total| total - self.awake_population(next));
            let threads = self.visit_awake();
            if let Some(unvisited) = unvisited {
                self.populations[next] = OnceLock::from(unvisited + self.awake_population(next));
            }
            self.present ^= (rounds % 2) as usize;
            self.clip_to_grid();
            turn.generations += rounds * length;
            turn.work += WORK_PER_ROUND
                + visits * WORK_PER_VISIT * (u64::from(HALO) + length) / u64::from(2 * HALO) / threads;
        }
        Ok(())
    }

    fn set_cell(&mut self, cell: Cell, alive: bool) -> Result<()> {
        self.write_cell(cell, alive).or_else(|_| {
            self.sweep();
            self.write_cell(cell, alive)
        })
    }

    fn into_tree(mut self: Box<Self>) -> Tree {
        self.arena.free_all_but(self.present);
        self.tree(Area::EVERYWHERE)
    }

    fn boxed_clone(&self) -> Box<dyn Simulator> {
        Box::new(self.clone())
    }
}

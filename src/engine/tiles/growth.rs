//! Making tiles where the pattern spreads and freeing them where it has gone, within the budget.

use super::links::MOST_TILES;
use super::ships::BYTES_PER_SHIP;
use super::{BYTES_PER_TILE, Tiles};
use crate::Result;
use crate::bricks::{self, FACING, Zones};
use crate::hashing::Key;

const LEAST_CAPACITY: usize = 32;

/// A sweep is due when the number of tiles has doubled and grown by `SPARE_TILES` more, or after
/// `VISITS_PER_SWEEP` visits for each tile. Either way it costs a small share of the work.
const VISITS_PER_SWEEP: u64 = 512;
const SPARE_TILES: usize = 128;

/// The state of things after the last sweep.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LastSweep {
    tiles: usize,
    visits: u64,
}

impl Tiles {
    /// The bytes for `tiles` tiles and `ships` ships.
    pub(super) fn bytes_for(tiles: usize, ships: usize) -> u128 {
        tiles as u128 * BYTES_PER_TILE + ships as u128 * BYTES_PER_SHIP
    }

    pub(super) fn record_memory(&mut self) {
        self.allowance.record(Self::bytes_for(self.arena.capacity(), self.fleet.len()));
    }

    /// Makes room for `more` tiles. If that means growing, it doubles the room, as far as the budget allows.
    pub(super) fn reserve(&mut self, more: usize) -> Result<()> {
        let needed = self.arena.len().saturating_add(more);
        if needed <= self.arena.capacity() {
            return Ok(());
        }
        let ships = self.fleet.len();
        self.allowance.check(Self::bytes_for(needed, ships))?;
        if needed > MOST_TILES {
            return Err(self.allowance.exceeded());
        }
        let mut capacity = (2 * self.arena.len()).max(LEAST_CAPACITY).clamp(needed, MOST_TILES);
        if !self.allowance.allows(Self::bytes_for(capacity, ships)) {
            let for_tiles = u128::from(self.allowance.most()).saturating_sub(Self::bytes_for(0, ships));
            capacity = needed.max((for_tiles / BYTES_PER_TILE) as usize);
        }
        self.set_capacity(capacity)
    }

    fn set_capacity(&mut self, capacity: usize) -> Result<()> {
        let resized = self.arena.set_capacity(capacity);
        self.schedule.resize(self.arena.capacity());
        self.record_memory();
        resized
    }

    /// Wakes the tile at `position`, and first makes it if there is none.
    pub(super) fn wake_at(&mut self, position: Key) -> Result<u32> {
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

    /// Asks for the missing neighbours of `tile` that see one of its `zones`.
    pub(super) fn want_neighbours(&mut self, tile: u32, zones: Zones) {
        let positions = bricks::neighbours(self.arena.position(tile));
        let neighbours = self.arena.links().neighbours(tile);
        for side in 0..6 {
            if zones & FACING[side] != 0 && neighbours[side] == 0 {
                self.wanted.push(positions[side]);
            }
        }
    }

    /// On failure, the tiles that were not made are still wanted.
    pub(super) fn make_wanted_tiles(&mut self) -> Result<()> {
        while let Some(&position) = self.wanted.last() {
            self.wake_at(position)?;
            self.wanted.pop();
        }
        Ok(())
    }

    pub(super) fn is_sweep_due(&self) -> bool {
        let LastSweep { tiles, visits } = self.last_sweep;
        self.arena.len() > 2 * tiles + SPARE_TILES
            || self.visits - visits > VISITS_PER_SWEEP * (tiles + SPARE_TILES) as u64
    }

    /// Frees the tiles that are empty and see no live cell, in either buffer. This renumbers the rest.
    pub(super) fn sweep(&mut self) {
        let mut needed = vec![false; self.arena.len()];
        for (tile, zones) in self.arena.tiles().zip(self.live_zones(self.arena.tiles())) {
            // A tile that an edit has emptied must still wake its neighbours.
            needed[tile as usize] |= zones != 0 || self.arena.is_edited[tile as usize];
            for (neighbour, facing) in self.arena.links().neighbours(tile).into_iter().zip(FACING) {
                needed[neighbour as usize] |= zones & facing != 0;
            }
        }
        self.arena.keep_only(&needed, self.schedule.flags_mut());
        self.copies = Default::default();
        if self.arena.capacity() > 8 * self.arena.len().max(2 * LEAST_CAPACITY) {
            // If the system refuses even to take memory back, the larger arrays still serve.
            let _ = self.set_capacity(2 * self.arena.len());
        }

        self.edited = self.arena.tiles().filter(|&tile| self.arena.is_edited[tile as usize]).collect();
        self.rim.clear();
        for tile in self.arena.tiles() {
            self.note_if_on_rim(tile);
        }
        self.last_sweep = LastSweep { tiles: self.arena.len(), visits: self.visits };
    }
}

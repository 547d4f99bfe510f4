//! Which tiles of the [field](super::field) are awake, and which have ever been.

use super::layer::{self, CENTRE, INTERIOR, TILES};
use crate::geometry::Area;

/// The round of a tile that has never been awake.
const NEVER: u32 = 0;

/// The live cells have come to the edge of the field, so it cannot go on.
#[derive(Debug)]
pub(super) struct AtEdge;

#[derive(Debug)]
pub(super) struct Schedule {
    /// The number of the coming round, counted from 1.
    round: u32,
    /// For each tile, the last round in which it is awake.
    last_rounds: Vec<u32>,
    /// Begins with the tiles that are awake. There is room for all tiles, and one more.
    awake: Vec<u32>,
    awake_count: usize,
    used: Vec<u32>,
    used_area: Area,
}

impl Schedule {
    pub(super) fn new() -> Self {
        let mut schedule = Self {
            round: NEVER,
            last_rounds: vec![NEVER; TILES],
            awake: vec![0; TILES + 1],
            awake_count: 0,
            used: Vec::new(),
            used_area: CENTRE.into(),
        };
        schedule.start_round();
        schedule
    }

    pub(super) fn clear(&mut self) {
        for tile in self.used.drain(..) {
            self.last_rounds[tile as usize] = NEVER;
        }
        self.used_area = CENTRE.into();
        self.round = NEVER;
        self.start_round();
    }

    pub(super) fn awake(&self) -> &[u32] {
        &self.awake[..self.awake_count]
    }

    pub(super) fn used(&self) -> &[u32] {
        &self.used
    }

    pub(super) fn used_area(&self) -> Area {
        self.used_area
    }

    /// Begins the list of the next round, with no tile awake.
    pub(super) fn start_round(&mut self) {
        self.round += 1;
        self.awake_count = 0;
        // Tile 0 stands for "no tile" in a visit's list. Marking it keeps it off ours.
        self.last_rounds[0] = self.round;
    }

    /// Wakes those of `tiles` that are not awake yet.
    #[inline]
    pub(super) fn wake(&mut self, tiles: &[u32]) -> Result<(), AtEdge> {
        let mut count = self.awake_count;
        for &tile in tiles {
            let last_round = std::mem::replace(&mut self.last_rounds[tile as usize], self.round);
            // Each tile is written, but counted only if it is new. A branch could not be predicted.
            self.awake[count] = tile;
            count += usize::from(last_round != self.round);
            if last_round == NEVER {
                self.begin_to_use(tile)?;
            }
        }
        self.awake_count = count;
        Ok(())
    }

    #[inline(never)]
    fn begin_to_use(&mut self, tile: u32) -> Result<(), AtEdge> {
        let area = layer::tile_area(tile as usize);
        self.used.push(tile);
        self.used_area = self.used_area.union(area);
        if INTERIOR.covers(area) { Ok(()) } else { Err(AtEdge) }
    }
}

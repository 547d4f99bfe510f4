//! The field: the tile engine's method on a fixed square of tiles, which is reused from soup to soup.
//!
//! There are two [layers](Layer), for the present and for one round ago. A round overwrites the older one.
//! If a round changes nothing in a tile or its halo, both layers have the tile's cells, and it sleeps. So
//! still lifes, and oscillators whose periods divide a round, cost nothing.
//!
//! Invariant: the present layer holds one exact generation, and only *used* tiles have live cells in any
//! layer. A used tile is one that has been awake since the field was cleared.

use super::layer::{self, INTERIOR, Layer, TILES};
use super::schedule::{AtEdge, Schedule};
use super::visit::{LISTED_PER_VISIT, Overlay, Suspects, Visits};
use crate::Cell;
use crate::bricks::{self, HALO};
use crate::geometry::Area;
use crate::hashing::spread;
use crate::kernel::Stepper;
use crate::kernel::frame::Frame;

/// The generations in a round.
pub(super) const ROUND: u64 = HALO as u64;

#[derive(Debug)]
pub(super) struct Field {
    stepper: Stepper,
    present: Layer,
    previous: Layer,
    generation: u64,
    schedule: Schedule,
    /// Room for the list that a round's visits write.
    affected: Vec<u32>,
}

impl Field {
    pub(super) fn new(stepper: Stepper) -> Self {
        Self {
            stepper,
            present: Layer::new(),
            previous: Layer::new(),
            generation: 0,
            schedule: Schedule::new(),
            affected: vec![0; TILES * LISTED_PER_VISIT],
        }
    }

    /// Goes back to generation 0, with no live cells.
    pub(super) fn clear(&mut self) {
        for &tile in self.schedule.used() {
            self.present.frames[tile as usize] = Frame::default();
            self.previous.frames[tile as usize] = Frame::default();
        }
        self.schedule.clear();
        self.generation = 0;
    }

    pub(super) fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    pub(super) fn generation(&self) -> u64 {
        self.generation
    }

    pub(super) fn present(&self) -> &Layer {
        &self.present
    }

    /// The tiles that the next round visits.
    pub(super) fn awake(&self) -> &[u32] {
        self.schedule.awake()
    }

    pub(super) fn used(&self) -> &[u32] {
        self.schedule.used()
    }

    /// A rectangle around every cell that has been alive.
    pub(super) fn used_area(&self) -> Area {
        self.schedule.used_area()
    }

    /// Adds to `found` the tiles that may hold a ship: they have few cells, and changed in the last round.
    /// Unless `is_thorough`, a tile whose population changed is left out.
    pub(super) fn list_suspects(&self, is_thorough: bool, found: &mut Vec<u32>) {
        let Self { present, previous, .. } = self;
        self.stepper.run(Suspects { tiles: self.awake(), present, previous, is_thorough, found });
    }

    pub(super) fn population(&self) -> u64 {
        self.used().iter().map(|&tile| bricks::population(&self.present.frames[tile as usize])).sum()
    }

    /// A hash of the tiles that are awake. It repeats if the field does.
    pub(super) fn fingerprint(&self) -> u64 {
        let of_tile = |&tile: &u32| {
            let words: &[u64; 16] = bytemuck::cast_ref(&self.present.frames[tile as usize]);
            words.iter().fold(tile.into(), |hash, word| spread(hash ^ word, 0))
        };
        // A sum does not depend on the order of the list.
        self.awake().iter().map(of_tile).fold(0, u64::wrapping_add)
    }

    /// Whether no cell in `area` is alive. The area may lie anywhere.
    pub(super) fn is_clear(&self, area: Area) -> bool {
        area.intersection(self.used_area()).is_none_or(|used| self.present.is_clear(used))
    }

    /// Makes `cells` alive. They all lie in `area`.
    pub(super) fn draw(&mut self, area: Area, cells: impl Iterator<Item = Cell>) -> Result<(), AtEdge> {
        self.prepare_edit(area)?;
        cells.for_each(|cell| self.present.set_alive(cell));
        Ok(())
    }

    pub(super) fn erase(&mut self, area: Area) -> Result<(), AtEdge> {
        self.prepare_edit(area)?;
        self.present.take(area, |_| ());
        Ok(())
    }

    fn prepare_edit(&mut self, area: Area) -> Result<(), AtEdge> {
        let seen_from = area.grown(HALO.into());
        if !INTERIOR.covers(seen_from) {
            return Err(AtEdge);
        }
        // `seen_from` is far enough from the edge, but a tile that it touches may not be.
        let mut outcome = Ok(());
        layer::for_each_piece(seen_from, |piece| {
            if outcome.is_ok() {
                outcome = self.schedule.wake(&[piece.tile as u32]);
            }
        });
        outcome
    }

    /// Goes on by one round.
    pub(super) fn advance(&mut self) -> Result<(), AtEdge> {
        let mut affected_count = 0;
        self.stepper.step(Visits {
            tiles: self.schedule.awake(),
            present: &self.present,
            next: &mut self.previous,
            affected: &mut self.affected,
            affected_count: &mut affected_count,
        });
        std::mem::swap(&mut self.present, &mut self.previous);
        self.generation += ROUND;

        self.schedule.start_round();
        self.schedule.wake(&self.affected[..affected_count])
    }

    /// Adds to `trail` every cell that is alive in any generation of the coming round.
    pub(super) fn overlay_round(&self, trail: &mut Layer) {
        self.stepper.step(Overlay { tiles: self.used(), present: &self.present, trail });
    }
}

//! The hot loops of the [field](super::field): stepping tiles, overlaying their generations, and sifting
//! them for ships.

use super::layer::{FARTHEST, Layer, TO_NEIGHBOURS};
use crate::bricks::{self, HALO, SEEN_BY};
use crate::kernel::circuit::Circuit;
use crate::kernel::frame::{self, Frame};
use crate::kernel::lanes::Lanes;
use crate::kernel::{Job, StepJob};

/// The most numbers that one visit writes to its list.
pub(super) const LISTED_PER_VISIT: usize = 8;

/// Only a tile with at most this many cells is searched for a ship.
const MOST_CELLS_OF_SUSPECT: u64 = 30;

/// Writes the cores of some tiles, one round later, to `next`.
pub(super) struct Visits<'a> {
    pub(super) tiles: &'a [u32],
    pub(super) present: &'a Layer,
    pub(super) next: &'a mut Layer,
    /// Receives the tiles that can see a change, some more than once, and perhaps the unused tile 0.
    pub(super) affected: &'a mut [u32],
    pub(super) affected_count: &'a mut usize,
}

impl StepJob for Visits<'_> {
    #[inline(always)]
    fn run<L: Lanes, C: Circuit>(self, circuit: &C) {
        let mut count = 0;
        for &tile in self.tiles {
            let rows = frame::advance(circuit, gather::<L>(self.present, tile), HALO);
            let mut frame = self.present.frames[tile as usize];
            let changed = bricks::store(&mut frame, rows);
            self.next.frames[tile as usize] = frame;

            let mut neighbours = [0; 8];
            for (neighbour, offset) in neighbours.iter_mut().zip(TO_NEIGHBOURS) {
                *neighbour = tile.wrapping_add_signed(offset as i32);
            }
            let (room, _) = self.affected[count..count + LISTED_PER_VISIT].as_chunks_mut();
            count += L::pick(&neighbours, &SEEN_BY, changed, &mut room[0]);
        }
        *self.affected_count = count;
    }
}

/// Adds to `trail` each cell of some tiles that is alive in any generation of the coming round.
pub(super) struct Overlay<'a> {
    pub(super) tiles: &'a [u32],
    pub(super) present: &'a Layer,
    pub(super) trail: &'a mut Layer,
}

impl StepJob for Overlay<'_> {
    #[inline(always)]
    fn run<L: Lanes, C: Circuit>(self, circuit: &C) {
        for &tile in self.tiles {
            let trail = &mut self.trail.frames[tile as usize];
            let mut rows = gather::<L>(self.present, tile);
            let mut overlaid = [L::load(&trail.0[0]).or(rows[0]), L::load(&trail.0[1]).or(rows[1])];
            for _ in 1..HALO {
                rows = frame::advance(circuit, rows, 1);
                overlaid = [overlaid[0].or(rows[0]), overlaid[1].or(rows[1])];
            }
            bricks::store(trail, overlaid);
        }
    }
}

/// See [`Field::list_suspects`](super::field::Field::list_suspects).
pub(super) struct Suspects<'a> {
    pub(super) tiles: &'a [u32],
    pub(super) present: &'a Layer,
    pub(super) previous: &'a Layer,
    pub(super) is_thorough: bool,
    pub(super) found: &'a mut Vec<u32>,
}

impl Job for Suspects<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        for &tile in self.tiles {
            let present = &self.present.frames[tile as usize];
            let previous = &self.previous.frames[tile as usize];
            let population = bricks::population(present);
            let is_sparse = (1..=MOST_CELLS_OF_SUSPECT).contains(&population);
            let is_steady = population == bricks::population(previous);
            // These are hard to predict, so they make one branch and not three.
            if is_sparse & (is_steady | self.is_thorough) && present != previous {
                self.found.push(tile);
            }
        }
    }
}

#[inline(always)]
fn gather<L: Lanes>(layer: &Layer, tile: u32) -> [L; 2] {
    // One check of this range serves all seven frames.
    let around = &layer.frames[tile as usize - FARTHEST..][..2 * FARTHEST + 1];
    let mut frames: [&Frame; 7] = [&around[0]; 7];
    for (frame, offset) in frames.iter_mut().zip(TO_NEIGHBOURS) {
        *frame = &around[FARTHEST.wrapping_add_signed(offset)];
    }
    bricks::gather(frames)
}

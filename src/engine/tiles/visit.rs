//! The hot loop: up to four generations of one tile after another, in registers.

use std::sync::atomic::{AtomicU8, Ordering};

use super::links::{Link, LinkedFrames};
use crate::bricks::{HALO, Zones, gather, store};
use crate::kernel::StepJob;
use crate::kernel::circuit::Circuit;
use crate::kernel::frame::{self, Frame};
use crate::kernel::lanes::Lanes;

/// The number of visits whose changes are dealt with together.
const GROUP: usize = 32;

/// A tile that has changed beside a neighbour that does not exist, and the zones where it changed.
pub(super) type Spill = (u32, Zones);

/// Visits some of a round's tiles. Visits read one buffer and write the other, so their order does
/// not matter, and threads can share them out.
pub(super) struct Visits<'a> {
    pub(super) tiles: &'a [u32],
    pub(super) generations: u32,
    pub(super) present: LinkedFrames<'a>,
    /// A part of the other buffer, which starts with the frame of the tile `first`.
    pub(super) next: &'a mut [Frame],
    pub(super) first: usize,
    /// Set for the tiles that the next round must visit.
    pub(super) flags: &'a [AtomicU8],
    pub(super) spills: &'a mut Vec<Spill>,
}

impl StepJob for Visits<'_> {
    #[inline(always)]
    fn run<L: Lanes, C: Circuit>(self, circuit: &C) {
        // With the usual length as a constant, the compiler unrolls the loop over the generations.
        match self.generations {
            HALO if !C::IS_LARGE => self.visit_all::<L, C>(circuit, HALO),
            generations => self.visit_all::<L, C>(circuit, generations),
        }
    }
}

impl Visits<'_> {
    #[inline(always)]
    fn visit_all<L: Lanes, C: Circuit>(self, circuit: &C, generations: u32) {
        let Self { tiles, present, next, first, flags, spills, .. } = self;
        let mut changes = [0; GROUP];
        let mut to_wake = [Link::NONE; 8 * GROUP];
        // What a visit has changed is known only at its very end, and cannot be predicted. So that is left to
        // a second loop, and the processor can start on the next visit meanwhile.
        for group in tiles.chunks(GROUP) {
            for (&number, changed) in group.iter().zip(&mut changes) {
                let rows = frame::advance(circuit, gather::<L>(present.tile(number).frames()), generations);
                *changed = store(&mut next[number as usize - first], rows);
            }
            let mut count = 0;
            for (&number, &changed) in group.iter().zip(&changes) {
                let tile = present.tile(number);
                let (room, _) = to_wake[count..count + 8].as_chunks_mut();
                count += tile.list_affected::<L>(changed, &mut room[0]);
                if tile.lacks_neighbour_at(changed) {
                    spills.push((number, changed));
                }
            }
            for link in &to_wake[..count] {
                flags[link.tile() as usize].store(1, Ordering::Relaxed);
            }
        }
    }
}

//! The hot loop: up to four generations of one tile after another, in registers.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU8, Ordering};

use super::arena::Links;
use super::layout::{CORE_COLUMNS, CORE_WORDS, FACING, HALO, SIDE, Zones, by_place, zones};
use crate::kernel::StepJob;
use crate::kernel::circuit::Circuit;
use crate::kernel::frame::{self, Frame};
use crate::kernel::lanes::Lanes;

/// Visits some of a round's tiles. Visits read one buffer and write the other, so their order does
/// not matter, and threads can share them out.
pub(super) struct Visits<'a> {
    pub(super) tiles: &'a [u32],
    pub(super) generations: u32,
    pub(super) links: &'a [Links],
    pub(super) present: &'a [Frame],
    /// The other buffer, from the tile `first` on.
    pub(super) next: &'a mut [Frame],
    pub(super) first: usize,
    /// Set for the tiles that the next round must visit.
    pub(super) flags: &'a [AtomicU8],
    /// Receives each tile that changed beside a missing neighbour, and where it changed.
    pub(super) frontier: &'a mut Vec<(u32, Zones)>,
}

impl StepJob for Visits<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &impl Circuit) {
        // The usual length is a constant in its own copy of the loop, which is then unrolled.
        match self.generations {
            HALO => self.visit_all::<L>(circuit, HALO),
            generations => self.visit_all::<L>(circuit, generations),
        }
    }
}

impl Visits<'_> {
    #[inline(always)]
    fn visit_all<L: Lanes>(self, circuit: &impl Circuit, generations: u32) {
        let Self { tiles, links, present, next, first, flags, frontier, .. } = self;
        let flags = &flags[..present.len()];
        for &tile in tiles {
            let Links { neighbours, missing, .. } = links[tile as usize];
            let mut rows = gather::<L>(present, tile, neighbours);
            for _ in 0..generations {
                rows = frame::step(circuit, rows);
            }
            let changed = store(&mut next[tile as usize - first], rows);

            // Tile 0 takes the wakings that are not wanted: a branch here would be a coin toss.
            flags[select_unpredictable(changed != 0, tile, 0) as usize].store(1, Ordering::Relaxed);
            for (neighbour, facing) in neighbours.into_iter().zip(FACING) {
                flags[select_unpredictable(changed & facing != 0, neighbour, 0) as usize]
                    .store(1, Ordering::Relaxed);
            }
            if changed & missing != 0 {
                frontier.push((tile, changed));
            }
        }
    }
}

/// A tile's core with its halo.
#[inline(always)]
fn gather<L: Lanes>(frames: &[Frame], tile: u32, [w, e, nw, se, ne, sw]: [u32; 6]) -> [L; 2] {
    // The neighbours beside are a whole tile away, and those above and below half a tile.
    let distance = L::load(&const { by_place(SIDE as u32, SIDE as u32 / 2) });
    let mut rows = [L::splat(0); 2];
    for (parity, rows) in rows.iter_mut().enumerate() {
        let of = |tile: u32| &frames[tile as usize].0[parity];
        let west = L::load(of(w)).with_halo(L::load(of(nw)), L::load(of(sw))).shr_each(distance);
        let east = L::load(of(e)).with_halo(L::load(of(ne)), L::load(of(se))).shl_each(distance);
        *rows = L::load(of(tile)).and(L::load(&CORE_WORDS)).or(west).or(east);
    }
    rows
}

/// Stores the core of `rows`, and tells where it differs from what the frame held.
#[inline(always)]
fn store<L: Lanes>(frame: &mut Frame, mut rows: [L; 2]) -> Zones {
    for (rows, stored) in rows.iter_mut().zip(&mut frame.0) {
        let core = rows.wrap_halo().and(L::splat(CORE_COLUMNS));
        *rows = core.xor(L::load(stored));
        *stored = core.words();
    }
    zones(rows)
}

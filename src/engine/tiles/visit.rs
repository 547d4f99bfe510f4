//! The hot loop: up to four generations of one tile after another, in registers.

use std::sync::atomic::{AtomicU8, Ordering};

use super::arena::{Links, number};
use super::layout::{CORE_COLUMNS, CORE_WORDS, FACING, HALO, SIDE, Zones, by_place, zones};
use crate::kernel::StepJob;
use crate::kernel::circuit::Circuit;
use crate::kernel::frame::{self, Frame};
use crate::kernel::lanes::Lanes;

/// The number of visits whose wakings are carried out together.
const GROUP: usize = 32;

/// For each word of [`Links`], the zones whose change wakes the tile that it names.
const SEEN_BY: [Zones; 8] = [FACING[0], FACING[1], FACING[2], FACING[3], FACING[4], FACING[5], !0, 0];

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
        assert!(links.len() == present.len() && flags.len() >= present.len());
        let mut wakings = [0; 8 * GROUP];
        for group in tiles.chunks(GROUP) {
            let mut count = 0;
            for &tile in group {
                let links = &links[tile as usize];
                let mut rows = gather::<L>(present, links);
                for _ in 0..generations {
                    rows = frame::step(circuit, rows);
                }
                let changed = store(&mut next[tile as usize - first], rows);
                // SAFETY: each visit before this one in the group has added at most eight.
                let room = unsafe { &mut *wakings.as_mut_ptr().add(count).cast() };
                count += L::pick(bytemuck::cast_ref(links), &SEEN_BY, changed, room);
                if changed & links.missing != 0 {
                    frontier.push((tile, changed));
                }
            }
            // Flags are set apart from the visits, without a branch for each: that would be a coin toss.
            for &place in &wakings[..count] {
                // SAFETY: links name only tiles of the arena, and each has a flag, as asserted.
                unsafe { flags.get_unchecked(number(place) as usize) }.store(1, Ordering::Relaxed);
            }
        }
    }
}

/// A tile's core with its halo.
#[inline(always)]
fn gather<L: Lanes>(frames: &[Frame], links: &Links) -> [L; 2] {
    let [w, e, nw, se, ne, sw, own] = links.places;
    // The neighbours beside are a whole tile away, and those above and below half a tile.
    let distance = L::load(&const { by_place(SIDE as u32, SIDE as u32 / 2) });
    let mut rows = [L::splat(0); 2];
    for (parity, rows) in rows.iter_mut().enumerate() {
        let of = |place: u32| {
            // SAFETY: a place is the offset in 64-bit words of a tile of the arena, and the caller
            // has checked that each tile has a frame.
            let frame: &Frame = unsafe { &*frames.as_ptr().cast::<u64>().add(place as usize).cast() };
            &frame.0[parity]
        };
        let west = L::load(of(w)).with_halo(L::load(of(nw)), L::load(of(sw))).shr_each(distance);
        let east = L::load(of(e)).with_halo(L::load(of(ne)), L::load(of(se))).shl_each(distance);
        let (own, core) = (L::load(of(own)), L::load(&CORE_WORDS));
        *rows = if L::HAS_GATE {
            L::gate::<0xf8>(west.or(east), core, own)
        } else {
            own.and(core).or(west).or(east)
        };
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

//! Which tiles the next round visits.
//!
//! Each tile has a flag, a byte that any thread may set with a plain store. A round collects the
//! flags in order, so it walks through memory in one direction.

use std::sync::atomic::AtomicU8;

use bytemuck::cast_slice_mut;

use super::arena::Links;
use crate::kernel::lanes::{Lanes, Words};
use crate::kernel::{Job, Stepper};
use crate::quadtree::set_bits;

/// With more tiles than this for each that is awake, it is quicker to look around the awake ones
/// than to scan all flags.
const SCAN_RATIO: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    /// One byte for each tile, 64 to a vector.
    flags: Vec<Words>,
    /// The tiles of the last round, in rising order.
    awake: Vec<u32>,
    /// The tiles flagged since then other than by a visit; `None` if no record was kept.
    woken: Option<Vec<u32>>,
}

impl Schedule {
    pub(super) fn resize(&mut self, capacity: usize) {
        self.flags.resize(capacity.div_ceil(64), [0; 16]);
        self.flags.shrink_to_fit();
    }

    pub(super) fn wake(&mut self, tile: u32) {
        let flag: &mut u8 = &mut cast_slice_mut(&mut self.flags)[tile as usize];
        if std::mem::replace(flag, 1) == 0
            && let Some(woken) = &mut self.woken
        {
            woken.push(tile);
        }
    }

    /// All flags, to be set or moved at will.
    pub(super) fn flags_mut(&mut self) -> &mut [u8] {
        self.woken = None;
        cast_slice_mut(&mut self.flags)
    }

    pub(super) fn awake(&self) -> &[u32] {
        &self.awake
    }

    /// The tiles of this round, and the flags for the next.
    pub(super) fn round(&mut self) -> (&[u32], &[AtomicU8]) {
        let flags: &mut [u8] = cast_slice_mut(&mut self.flags);
        // SAFETY: `AtomicU8` has the layout of `u8`, and the exclusive borrow lasts as long as the
        // result, so there is no plain access meanwhile.
        (&self.awake, unsafe { &*(flags as *mut [u8] as *const [AtomicU8]) })
    }

    /// Starts a round: the flagged tiles become the awake ones, and all flags are cleared.
    pub(super) fn collect(&mut self, links: &[Links], stepper: &Stepper) {
        let flags: &mut [u8] = cast_slice_mut(&mut self.flags);
        flags[0] = 0;
        match &mut self.woken {
            Some(woken) if (self.awake.len() + woken.len()) * SCAN_RATIO < links.len() => {
                woken.retain(|&tile| std::mem::take(&mut flags[tile as usize]) != 0);
                let nearby = self
                    .awake
                    .iter()
                    .flat_map(|&tile| links[tile as usize].neighbours().into_iter().chain([tile]));
                woken.extend(nearby.filter(|&tile| std::mem::take(&mut flags[tile as usize]) != 0));
                woken.sort_unstable();
                std::mem::swap(&mut self.awake, woken);
            }
            _ => stepper
                .run(Scan { flags: &mut self.flags[..links.len().div_ceil(64)], awake: &mut self.awake }),
        }
        self.woken.get_or_insert_default().clear();
    }
}

struct Scan<'a> {
    flags: &'a mut [Words],
    awake: &'a mut Vec<u32>,
}

impl Job for Scan<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        self.awake.clear();
        for (first, flags) in (0..).step_by(64).zip(self.flags) {
            let set = L::load(&flags.map(u32::from_le)).nonzero_bytes();
            if set != 0 {
                let mut tiles = set_bits(set);
                self.awake.extend((0..set.count_ones()).map(|_| first + tiles.next().unwrap_or(0)));
                *flags = [0; 16];
            }
        }
    }
}

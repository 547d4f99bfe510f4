//! Which tiles the next round visits.
//!
//! Each tile has a *flag*, a byte that any thread may set with a plain store. A round starts by making
//! a list of the flagged tiles, the *awake* ones. The list is in order of number, so the round walks
//! through memory in one direction.

use std::sync::atomic::AtomicU8;

use bytemuck::cast_slice_mut;

use super::links::LinkTable;
use crate::kernel::lanes::{Lanes, Words};
use crate::kernel::{Job, Stepper};
use crate::quadtree::set_bits;

const FLAGS_PER_VECTOR: usize = size_of::<Words>();

/// With more tiles than this for each that is awake, it is quicker to look around the awake ones
/// than to scan all flags.
const SCAN_RATIO: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    /// One byte for each tile.
    flags: Vec<Words>,
    /// The tiles of the last round, in rising order.
    awake: Vec<u32>,
    /// The tiles that [`wake`](Self::wake) has flagged since then. It is `None` after flags were
    /// changed at will, and then all flags must be scanned.
    woken: Option<Vec<u32>>,
}

impl Schedule {
    pub(super) fn resize(&mut self, capacity: usize) {
        self.flags.resize(capacity.div_ceil(FLAGS_PER_VECTOR), [0; 16]);
        self.flags.shrink_to_fit();
    }

    /// Flags `tile`, so that it is awake in the next round.
    pub(super) fn wake(&mut self, tile: u32) {
        let flag: &mut u8 = &mut cast_slice_mut(&mut self.flags)[tile as usize];
        let was_flagged = std::mem::replace(flag, 1) != 0;
        if !was_flagged && let Some(woken) = &mut self.woken {
            woken.push(tile);
        }
    }

    pub(super) fn is_flagged(&self, tile: u32) -> bool {
        bytemuck::cast_slice::<_, u8>(&self.flags)[tile as usize] != 0
    }

    /// All flags, to be set or moved at will.
    pub(super) fn flags_mut(&mut self) -> &mut [u8] {
        self.woken = None;
        cast_slice_mut(&mut self.flags)
    }

    /// The tiles of the round that is under way, or between rounds of the last one.
    pub(super) fn awake(&self) -> &[u32] {
        &self.awake
    }

    /// The tiles of this round, and the flags that its visits set for the next.
    pub(super) fn for_round(&mut self) -> (&[u32], &[AtomicU8]) {
        let flags: &mut [u8] = cast_slice_mut(&mut self.flags);
        // SAFETY: `AtomicU8` has the layout of `u8`, and the exclusive borrow lasts as long as the
        // result, so there is no plain access meanwhile.
        (&self.awake, unsafe { &*(flags as *mut [u8] as *const [AtomicU8]) })
    }

    /// Starts a round: the flagged tiles become the awake ones, and all flags are cleared.
    pub(super) fn start_round(&mut self, links: &LinkTable, stepper: &Stepper) {
        let flags: &mut [u8] = cast_slice_mut(&mut self.flags);
        // Tile 0 is flagged whenever a missing neighbour is woken. It is never visited.
        flags[0] = 0;
        match &mut self.woken {
            Some(woken) if (self.awake.len() + woken.len()) * SCAN_RATIO < links.len() => {
                // A visit flags only its own tile and its neighbours, so no other flag can be set.
                let mut take_flag = |tile: &u32| std::mem::take(&mut flags[*tile as usize]) != 0;
                woken.retain(&mut take_flag);
                for &tile in &self.awake {
                    woken.extend(links.neighbours(tile).into_iter().chain([tile]).filter(&mut take_flag));
                }
                woken.sort_unstable();
                std::mem::swap(&mut self.awake, woken);
            }
            _ => {
                let flags = &mut self.flags[..links.len().div_ceil(FLAGS_PER_VECTOR)];
                stepper.run(Scan { flags, awake: &mut self.awake });
            }
        }
        self.woken.get_or_insert_default().clear();
    }
}

/// Lists the flagged tiles in `awake`, and clears their flags.
struct Scan<'a> {
    flags: &'a mut [Words],
    awake: &'a mut Vec<u32>,
}

impl Job for Scan<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        self.awake.clear();
        for (first_tile, flags) in (0..).step_by(FLAGS_PER_VECTOR).zip(self.flags) {
            let set = L::load(&flags.map(u32::from_le)).nonzero_bytes();
            if set != 0 {
                // Extending by a range of known length spares a test of the list's capacity for each tile.
                let mut places = set_bits(set);
                self.awake.extend((0..set.count_ones()).map(|_| first_tile + places.next().unwrap_or(0)));
                *flags = [0; 16];
            }
        }
    }
}

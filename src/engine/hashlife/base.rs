//! The base case: 2×2 leaves go through the SIMD kernel, and their centre comes out as a leaf.

use bytemuck::{cast, cast_ref};

use super::store::StoredLeaf;
use crate::kernel::circuit::Circuit;
use crate::kernel::lanes::Lanes;
use crate::kernel::{StepJob, frame, prefetch};
use crate::quadtree::{Id, Leaf, leaf_index};

/// Read as words, a leaf is eight lines of an even and an odd row. This rotation brings the even
/// row to the low end.
const SWAP: u32 = if cfg!(target_endian = "big") { 16 } else { 0 };

/// Puts into `centres` the centre of each of `blocks` after at most eight generations.
pub(super) struct Centres<'a> {
    pub(super) leaves: &'a [StoredLeaf],
    pub(super) blocks: &'a [[Id; 4]],
    pub(super) generations: u64,
    pub(super) centres: &'a mut [Leaf],
}

impl StepJob for Centres<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &impl Circuit) {
        let Self { leaves, blocks, generations, centres } = self;
        blocks.as_flattened().iter().for_each(|&leaf| prefetch(leaves, leaf_index(leaf)));
        let lines = |id: Id| {
            cast_ref::<StoredLeaf, [u32; 8]>(&leaves[leaf_index(id)]).map(|line| line.rotate_left(SWAP))
        };
        let low = L::splat(0xffff);
        for (&[nw, ne, sw, se], centre) in blocks.iter().zip(centres) {
            let (west, east) = (L::from_lines(&lines(nw), &lines(sw)), L::from_lines(&lines(ne), &lines(se)));
            let mut rows = [low.select(west, east.shl(16)), low.select(west.shr(16), east)];
            for _ in 0..generations {
                rows = frame::step(circuit, rows);
            }
            *centre = cast(
                low.select(rows[0].shr(8), rows[1].shl(8)).middle_lines().map(|line| line.rotate_left(SWAP)),
            );
        }
    }
}

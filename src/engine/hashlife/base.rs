//! The base case: 2×2 leaves go through the SIMD kernel as one frame, and its centre comes out as a leaf.

use std::fmt::Debug;

use bytemuck::cast;

use super::access::{Access, OpenStore};
use crate::kernel::circuit::Circuit;
use crate::kernel::lanes::Lanes;
use crate::kernel::{StepJob, frame};
use crate::quadtree::{Id, LEAF_LEVEL, Leaf, Nodes};

/// Read as 32-bit words, a leaf is eight *lines* of two rows each. This rotation puts the even row in the
/// low half of a line, whatever the processor's byte order.
const EVEN_ROW_LOW: u32 = if cfg!(target_endian = "big") { 16 } else { 0 };

const LOW_HALF: u32 = 0xffff;

/// A kind of leaf: what is known of each cell in a small square, and how that changes. It is all that the recursion needs to
/// know of cells. A leaf is any id of the store, equal leaves have one id, and empty leaves must stay empty.
pub(super) trait Leaves: Debug + Send + Sync {
    /// A leaf is 2^level cells wide.
    fn level(&self) -> u32 {
        LEAF_LEVEL
    }

    /// How many places in the store's table of leaves one leaf takes.
    fn parts(&self) -> usize;

    /// The work of stepping 2×2 leaves once.
    fn work_per_generation(&self, store: &OpenStore<'_>) -> u64 {
        store.stepper.work_per_frame()
    }

    /// Puts into `centres` the centre of each block of 2×2 leaves, some `generations` later: at most half a leaf's side.
    ///
    /// `buffer` and the store have room for every part of every centre.
    fn find_centres(
        &self,
        blocks: &[[Id; 4]],
        generations: u32,
        buffer: &mut [Leaf],
        centres: &mut [Id],
        access: &mut Access<'_>,
    );
}

/// Cells that are alive or dead, and nothing more.
#[derive(Debug)]
pub(super) struct PlainLeaves;

impl Leaves for PlainLeaves {
    fn parts(&self) -> usize {
        1
    }

    fn find_centres(
        &self,
        blocks: &[[Id; 4]],
        generations: u32,
        buffer: &mut [Leaf],
        centres: &mut [Id],
        access: &mut Access<'_>,
    ) {
        let bits = &mut buffer[..blocks.len()];
        access.store.stepper.step(Centres { store: access.store, blocks, generations, centres: bits });
        access.add_leaves(bits, centres);
    }
}

/// Puts into `centres` the centre of each of `blocks`, some `generations` later.
struct Centres<'a> {
    store: OpenStore<'a>,
    blocks: &'a [[Id; 4]],
    generations: u32,
    centres: &'a mut [Leaf],
}

impl StepJob for Centres<'_> {
    #[inline(always)]
    fn run<L: Lanes, C: Circuit>(self, circuit: &C) {
        let Self { store, blocks, generations, centres } = self;
        blocks.as_flattened().iter().for_each(|&leaf| store.prefetch_leaf(leaf));
        for (&block, centre) in blocks.iter().zip(centres) {
            let rows = frame::advance(circuit, frame_of::<L>(&store, block), generations);
            *centre = centre_of(rows);
        }
    }
}

/// The even and the odd rows of the 32×32 cells in a block of leaves.
#[inline(always)]
pub(super) fn frame_of<L: Lanes>(store: &OpenStore<'_>, [nw, ne, sw, se]: [Id; 4]) -> [L; 2] {
    let lines = |id: Id| {
        let words: [u32; 8] = cast(store.leaf(id));
        words.map(|line| line.rotate_left(EVEN_ROW_LOW))
    };
    let west = L::from_lines(&lines(nw), &lines(sw));
    let east = L::from_lines(&lines(ne), &lines(se));
    // A row of the frame has the western leaf's row in its low half, and the eastern one's in its high half.
    let low_half = L::splat(LOW_HALF);
    let even = low_half.select(west, east.shl(16));
    let odd = low_half.select(west.shr(16), east);
    [even, odd]
}

/// The central 16×16 cells of a frame.
#[inline(always)]
pub(super) fn centre_of<L: Lanes>([even, odd]: [L; 2]) -> Leaf {
    // Columns 8 to 23 go to the low half of a line for an even row, and to the high half for an odd one.
    let lines = L::splat(LOW_HALF).select(even.shr(8), odd.shl(8));
    cast(lines.middle_lines().map(|line| line.rotate_left(EVEN_ROW_LOW)))
}

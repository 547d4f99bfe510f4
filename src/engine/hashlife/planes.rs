//! The [watcher](super::watcher)'s kind of leaf: the live cells, and three more planes of bits that record what they do.
//!
//! Each plane is an ordinary leaf of the store. A node whose four children are the planes, in the order of [`Plane`],
//! stands in the tree where a leaf would. So the store and the collector need not know of planes.
//!
//! Invariant: no plane affects the live cells, and the others never lose a bit.

use super::access::{Access, OpenStore};
use super::base::{Leaves, centre_of, frame_of};
use super::store::Store;
use super::table::MOST_KEYS;
use crate::kernel::circuit::Circuit;
use crate::kernel::lanes::Lanes;
use crate::kernel::{StepJob, frame};
use crate::quadtree::{EMPTY, Id, Leaf, Nodes, is_leaf};

#[derive(Clone, Copy)]
pub(super) enum Plane {
    Alive,
    /// The cells of a bounded board. It never changes.
    Board,
    /// Every cell that comes alive is added to it.
    Reached,
    /// The cells where cropping to the board before a step has given another state than cropping after it.
    Witnesses,
}

const PLANES: usize = 4;

#[derive(Debug)]
pub(super) struct WatchedLeaves;

impl Leaves for WatchedLeaves {
    fn parts(&self) -> usize {
        PLANES
    }

    fn find_centres(
        &self,
        blocks: &[[Id; 4]],
        generations: u32,
        buffer: &mut [Leaf],
        centres: &mut [Id],
        access: &mut Access<'_>,
    ) {
        let planes = &mut buffer[..PLANES * blocks.len()];
        let store = access.store;
        store.stepper.step(WatchedCentres { store, blocks, generations, centres: planes.as_chunks_mut().0 });
        let ids = &mut [EMPTY; MOST_KEYS][..planes.len()];
        access.add_leaves(planes, ids);
        access.join_all(ids.as_chunks().0, centres);
    }
}

/// Puts into `centres` the planes of the centre of each of `blocks`, some `generations` later.
struct WatchedCentres<'a> {
    store: OpenStore<'a>,
    blocks: &'a [[Id; 4]],
    generations: u32,
    centres: &'a mut [[Leaf; PLANES]],
}

impl StepJob for WatchedCentres<'_> {
    #[inline(always)]
    fn run<L: Lanes, C: Circuit>(self, circuit: &C) {
        let Self { store, blocks, generations, centres } = self;
        for (block, centre) in blocks.iter().zip(centres) {
            let mut frames = [[L::splat(0); 2]; PLANES];
            for (plane, frame) in frames.iter_mut().enumerate() {
                *frame = frame_of(&store, block.map(|id| store.children(id)[plane]));
            }
            let [alive, board, reached, witnesses] = &mut frames;
            for _ in 0..generations {
                let cropped = [alive[0].and(board[0]), alive[1].and(board[1])];
                let cropped_before = frame::advance(circuit, cropped, 1);
                *alive = frame::advance(circuit, *alive, 1);
                for half in 0..2 {
                    let cropped_after = alive[half].and(board[half]);
                    witnesses[half] = witnesses[half].or(cropped_before[half].xor(cropped_after));
                    reached[half] = reached[half].or(alive[half]);
                }
            }
            for (leaf, frame) in centre.iter_mut().zip(frames) {
                *leaf = centre_of(frame);
            }
        }
    }
}

/// One plane of a store, read as an ordinary quadtree. It may have empty squares other than [`EMPTY`], so it is only
/// good for making a copy.
pub(super) struct OnePlane<'a> {
    pub(super) store: &'a Store,
    pub(super) plane: Plane,
}

impl OnePlane<'_> {
    /// If `id` is a node of planes, this plane's leaf; otherwise `id` itself.
    fn pick(&self, id: Id) -> Id {
        if is_leaf(id) {
            return id;
        }
        let children = self.store.children(id);
        if children.into_iter().any(is_leaf) { children[self.plane as usize] } else { id }
    }
}

impl Nodes for OnePlane<'_> {
    fn children(&self, id: Id) -> [Id; 4] {
        self.store.children(id).map(|child| self.pick(child))
    }

    fn leaf(&self, id: Id) -> Leaf {
        self.store.leaf(id)
    }
}

/// Changes the nodes of `store` so that they hold only `plane`, with ordinary leaves. The store is then only good for
/// [`into_tree`](super::collect::into_tree). Its squares must all have been added by one thread.
pub(super) fn keep_only(plane: Plane, store: &mut Store) {
    // Parents go first: a node that has been changed may look like a node of planes.
    for index in (0..store.nodes.len()).rev() {
        let children = OnePlane { store, plane }.children(index as Id);
        store.nodes.entries_mut()[index].children = children;
    }
}

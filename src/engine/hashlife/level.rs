//! One level of the [recursion](super::recursion): its queue, and the stages that a batch goes through.

use std::sync::Arc;

use super::access::{Access, OpenStore};
use super::base::Leaves;
use super::store::{PENDING, Span, UNKNOWN};
use super::table::MOST_KEYS;
use crate::quadtree::{EMPTY, Id, Leaf, Nodes, overlapping};

/// The most nodes in a batch, if a leaf has one part. When it is split, each looks up five squares.
pub(super) const BATCH: usize = MOST_KEYS / 5;

/// What a level does next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    /// There is no batch: take one from the queue.
    #[default]
    Take,
    /// Find the nine squares of each node.
    Split,
    /// From the results of the nine, find the four.
    Regroup,
    /// From the results of the four, make the answer.
    Finish,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Level {
    /// The nodes whose results are wanted, and were not known when they were asked for. Some come several times.
    pub(super) queue: Vec<Id>,
    /// Those that were pending when their turn came. Mostly they are known by the time that the queue is empty.
    pub(super) passed_over: Vec<Id>,
    /// The nodes that are being worked on.
    pub(super) batch: Vec<Id>,
    /// How many generations they all go, and which of their two results that is.
    pub(super) generations: u64,
    pub(super) span: Span,
    pub(super) stage: Stage,
    /// The squares of the level below whose results the batch is waiting for: nine or four for each node.
    pub(super) parts: Vec<Id>,
}

/// The kind of leaf, room for the look-ups of one stage, and a record of what has been finished.
#[derive(Clone, Debug)]
pub(super) struct Scratch {
    pub(super) leaves: Arc<dyn Leaves>,
    /// The children of nodes of this level are leaves, and their kind steps them.
    pub(super) base_level: usize,
    /// The most nodes in a batch.
    pub(super) batch_size: usize,
    node_keys: [[Id; 4]; MOST_KEYS],
    leaf_keys: [Leaf; 4 * BATCH],
    found: [Id; MOST_KEYS],
    /// The nodes that have been given a partial result, until the store is told of them.
    pub(super) with_partial_result: Vec<Id>,
}

/// The generations in a full result of `level`, or more than can ever be asked for.
pub(super) fn full_generations(level: usize) -> u64 {
    1u64.checked_shl(level as u32 - 2).unwrap_or(u64::MAX)
}

impl Level {
    /// Every id that is held here.
    pub(super) fn ids_mut(&mut self) -> impl Iterator<Item = &mut Id> {
        [&mut self.queue, &mut self.passed_over, &mut self.batch, &mut self.parts].into_iter().flatten()
    }

    /// Drops all that was asked for.
    pub(super) fn clear(&mut self) {
        self.queue.clear();
        self.passed_over.clear();
        self.end_batch();
    }

    pub(super) fn is_done(&self) -> bool {
        self.stage == Stage::Take && self.queue.is_empty() && self.passed_over.is_empty()
    }

    /// Queues those of `ids` whose result after `generations` is not known.
    pub(super) fn ask(&mut self, ids: &[Id], generations: u64, level: usize, store: OpenStore<'_>) {
        let span = if generations == full_generations(level) { Span::Full } else { Span::Partial };
        self.generations = generations;
        self.span = span;
        list_unknown(ids, &mut self.queue, span, store);
    }

    /// Takes up to `size` nodes from the queue that no thread is working on, and claims them.
    pub(super) fn take_batch(&mut self, size: usize, store: OpenStore<'_>) {
        let size = size.min(self.queue.len());
        let (mut taken, mut passed) = (0, self.passed_over.len());
        self.batch.resize(size, EMPTY);
        while taken < size && !self.queue.is_empty() {
            let rest = self.queue.len().saturating_sub(size - taken);
            self.passed_over.resize(passed + size, EMPTY);
            let (batch, passed_over) = (&mut *self.batch, &mut *self.passed_over);
            // Every id is written to both lists, and counted where it belongs. A branch would often be mispredicted.
            for &id in &self.queue[rest..] {
                let before = store.claim(id, self.span);
                batch[taken] = id;
                taken += usize::from(before == UNKNOWN);
                passed_over[passed] = id;
                passed += usize::from(before == PENDING);
            }
            self.queue.truncate(rest);
        }
        self.batch.truncate(taken);
        self.passed_over.truncate(passed);
    }

    /// Takes up to `size` nodes that were passed over and are still not known. The thread that claimed them may have
    /// stopped, so it is never waited for.
    pub(super) fn take_claimed_batch(&mut self, size: usize, store: OpenStore<'_>) {
        list_unknown(&self.passed_over, &mut self.batch, self.span, store);
        self.batch.sort_unstable();
        self.batch.dedup();
        self.passed_over.clear();
        self.passed_over.extend(self.batch.drain(size.min(self.batch.len())..));
    }

    /// Finishes a batch of the base level.
    pub(super) fn step_leaves(&mut self, scratch: &mut Scratch, access: &mut Access<'_>) {
        for (block, &id) in scratch.node_keys.iter_mut().zip(&self.batch) {
            *block = access.store.children(id);
        }
        scratch.find_centres_of_leaves(self.batch.len(), self.generations, access);
        self.finish(scratch, access.store);
    }

    /// Makes the nine squares of each node of the batch its parts. Four of them are the node's children,
    /// and only the other five must be looked up.
    pub(super) fn split(&mut self, scratch: &mut Scratch, access: &mut Access<'_>) {
        let (store, size) = (access.store, self.batch.len());
        for &id in &self.batch {
            store.children(id).into_iter().for_each(|child| store.prefetch_node(child));
        }
        for (keys, &id) in scratch.node_keys.as_chunks_mut().0.iter_mut().zip(&self.batch) {
            let [_, north, _, west, centre, east, _, south, _] = nine_squares(&store, store.children(id));
            *keys = [north, west, centre, east, south];
        }
        access.join_all(&scratch.node_keys[..5 * size], &mut scratch.found);

        self.parts.resize(9 * size, EMPTY);
        let nines = self.parts.as_chunks_mut().0.iter_mut();
        for ((nine, &id), five) in nines.zip(&self.batch).zip(scratch.found.as_chunks().0) {
            let [nw, ne, sw, se] = store.children(id);
            let [north, west, centre, east, south] = *five;
            *nine = [nw, north, ne, west, centre, east, sw, south, se];
        }
    }

    /// Writes, as keys, the four squares that the results of each nine parts form. Returns their number.
    fn write_four_squares(&self, parts_span: Span, scratch: &mut Scratch, store: OpenStore<'_>) -> usize {
        for (keys, nine) in scratch.node_keys.as_chunks_mut().0.iter_mut().zip(self.parts.as_chunks().0) {
            let [a, b, c, d, e, f, g, h, i] = results(&store, nine, parts_span);
            *keys = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        }
        4 * self.batch.len()
    }

    /// Replaces each nine parts by the four squares that their results form.
    pub(super) fn regroup(&mut self, parts_span: Span, scratch: &mut Scratch, access: &mut Access<'_>) {
        let count = self.write_four_squares(parts_span, scratch, access.store);
        self.parts.truncate(count);
        access.join_all(&scratch.node_keys[..count], &mut self.parts);
    }

    /// Finishes a batch whose nine parts have used up its generations. The quadrants of an answer are then
    /// just the centres of the four squares, which are of `parts_level`.
    pub(super) fn finish_with_centres(
        &mut self,
        parts_span: Span,
        parts_level: usize,
        scratch: &mut Scratch,
        access: &mut Access<'_>,
    ) {
        let count = self.write_four_squares(parts_span, scratch, access.store);
        if parts_level == scratch.base_level {
            scratch.find_centres_of_leaves(count, 0, access);
        } else {
            scratch.find_centres_of_nodes(count, access);
        }
        let (quadrants, _) = scratch.found[..count].as_chunks();
        scratch.node_keys[..quadrants.len()].copy_from_slice(quadrants);
        self.finish_with_quadrants(scratch, access);
    }

    /// Finishes a batch, given that each four parts have their results.
    pub(super) fn finish_with_results(
        &mut self,
        parts_span: Span,
        scratch: &mut Scratch,
        access: &mut Access<'_>,
    ) {
        let store = access.store;
        for (quadrants, four) in scratch.node_keys.iter_mut().zip(self.parts.as_chunks().0) {
            *quadrants = results(&store, four, parts_span);
        }
        self.finish_with_quadrants(scratch, access);
    }

    /// Finishes a batch, given the quadrants of its answers as keys.
    fn finish_with_quadrants(&mut self, scratch: &mut Scratch, access: &mut Access<'_>) {
        access.join_all(&scratch.node_keys[..self.batch.len()], &mut scratch.found);
        self.finish(scratch, access.store);
    }

    /// Stores the answers of the batch, which are the ids that were found last.
    fn finish(&mut self, scratch: &mut Scratch, store: OpenStore<'_>) {
        for (&id, &answer) in self.batch.iter().zip(&scratch.found) {
            store.set_result(id, self.span, answer);
        }
        if self.span == Span::Partial {
            scratch.with_partial_result.extend_from_slice(&self.batch);
        }
        self.end_batch();
    }

    fn end_batch(&mut self) {
        self.batch.clear();
        self.parts.clear();
        self.stage = Stage::Take;
    }
}

impl Scratch {
    pub(super) fn new(leaves: Arc<dyn Leaves>) -> Self {
        Self {
            base_level: leaves.level() as usize + 1,
            batch_size: BATCH / leaves.parts(),
            leaves,
            node_keys: [[EMPTY; 4]; MOST_KEYS],
            leaf_keys: [[0; 16]; 4 * BATCH],
            found: [EMPTY; MOST_KEYS],
            with_partial_result: Vec::new(),
        }
    }

    /// Takes the first `count` node keys as blocks of 2×2 leaves, and finds their centres `generations` later.
    fn find_centres_of_leaves(&mut self, count: usize, generations: u64, access: &mut Access<'_>) {
        let blocks = &self.node_keys[..count];
        self.leaves.find_centres(blocks, generations as u32, &mut self.leaf_keys, &mut self.found, access);
    }

    /// Takes the first `count` node keys as blocks of 2×2 nodes, and finds their centres.
    fn find_centres_of_nodes(&mut self, count: usize, access: &mut Access<'_>) {
        let (store, keys) = (access.store, &mut self.node_keys[..count]);
        keys.as_flattened().iter().for_each(|&child| store.prefetch_node(child));
        for key in &mut *keys {
            *key = nine_squares(&store, *key)[4];
        }
        access.join_all(keys, &mut self.found);
    }
}

/// Makes `unknown` a list of those `ids` whose results are not known.
#[inline(always)]
fn list_unknown(ids: &[Id], unknown: &mut Vec<Id>, span: Span, store: OpenStore<'_>) {
    unknown.resize(ids.len(), EMPTY);
    // Unlike a filter, this writes every id and counts those that stay. A branch would often be mispredicted.
    let (list, mut count) = (unknown.as_mut_slice(), 0);
    for &id in ids {
        list[count] = id;
        count += usize::from(store.result(id, span) >= PENDING);
    }
    unknown.truncate(count);
}

/// The children of the nine overlapping squares in a block of 2×2 nodes, in reading order.
#[inline(always)]
pub(super) fn nine_squares(store: &OpenStore<'_>, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 9] {
    overlapping([store.children(nw), store.children(ne), store.children(sw), store.children(se)])
}

#[inline(always)]
fn results<const N: usize>(store: &OpenStore<'_>, ids: &[Id; N], span: Span) -> [Id; N] {
    std::array::from_fn(|place| store.result(ids[place], span))
}

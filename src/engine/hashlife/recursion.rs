//! Working out a node's result, many nodes at a time.
//!
//! The recursion is the classic one. A node has 4×4 grandchildren, which form nine overlapping squares of
//! half its size. Their results, after up to half of a full jump, form four overlapping squares. The results
//! of those, after the rest of the time, are the four quadrants of the answer.
//!
//! ```text
//!   . . . .
//!   . . . .   nine results   . . .   four results   . .
//!   . . . .   ----------->   . . .   ----------->   . .
//!   . . . .                  . . .
//! ```
//!
//! The first stage goes as far as it can. A node of level 6, whose full result is 16 generations on, does 13
//! as 8 + 5, and 6 as 6 + 0. So in one jump, each level is asked for full results and for just one other
//! number of generations: what is left of the jump's length after all the full ones.
//!
//! Here the recursion has no call stack. Each level has a queue of the nodes whose results are wanted, and
//! a *batch* of them goes through each [`Stage`] together. The squares that the batch lacks results for
//! become the queue of the level below, and the batch waits until that is empty. This gives the tables long
//! runs of independent look-ups. It also lets a jump pause between any two stages: for the collector, the
//! clock, or a change of engine.
//!
//! Invariants:
//! - A node is in a queue exactly when the result that the queue is for is `PENDING`.
//! - The levels below the one at work have empty queues, and each level above it waits for the one below.

use super::base::Leaves;
use super::store::{Node, PENDING, Span, Store, UNKNOWN};
use super::table::MOST_KEYS;
use crate::kernel::prefetch;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Leaf, Square, overlapping};

/// The children of nodes of this level are leaves, and their kind steps them.
const BASE_LEVEL: usize = LEAF_LEVEL as usize + 1;

/// The most nodes in a batch, if a leaf has one plane. In its first stage, each looks up five squares.
const BATCH: usize = MOST_KEYS / 5;

/// The work for a stage of a batch, for each node in it, and for each node of the base level apart from
/// its generations.
const WORK_PER_STAGE: u64 = 64;
const WORK_PER_NODE: u64 = 160;
const WORK_PER_BASE_NODE: u64 = 60;

/// What the batch of a level does next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    /// There is no batch: take one, and find the nine squares of each node.
    #[default]
    Split,
    /// From the results of the nine, find the four.
    Regroup,
    /// From the results of the four, make the answer.
    Finish,
}

#[derive(Clone, Debug, Default)]
struct Level {
    /// The nodes whose results are pending. The batch is the last `batch_size` of them.
    queue: Vec<Id>,
    batch_size: usize,
    /// How many generations they go, and which of their two results that is.
    generations: u64,
    span: Span,
    stage: Stage,
    /// The squares of the level below whose results the batch is waiting for: nine or four for each node.
    parts: Vec<Id>,
}

/// The kind of leaf, and room for the look-ups of one stage.
#[derive(Clone, Debug)]
struct Scratch {
    leaves: &'static dyn Leaves,
    node_keys: [[Id; 4]; MOST_KEYS],
    leaf_keys: [Leaf; 4 * BATCH],
    found: [Id; MOST_KEYS],
}

/// The state of the recursion during a jump.
#[derive(Clone, Debug)]
pub(super) struct Recursion {
    /// By level. The last is that of `top`.
    levels: Vec<Level>,
    level_at_work: usize,
    /// The node whose result is the end of the jump.
    top: Id,
    scratch: Box<Scratch>,
}

/// The generations in a full result of `level`, or more than can ever be asked for.
fn full_generations(level: usize) -> u64 {
    1u64.checked_shl(level as u32 - 2).unwrap_or(u64::MAX)
}

impl Recursion {
    pub(super) fn new(leaves: &'static dyn Leaves) -> Self {
        let scratch = Box::new(Scratch {
            leaves,
            node_keys: [[EMPTY; 4]; MOST_KEYS],
            leaf_keys: [[0; 16]; 4 * BATCH],
            found: [EMPTY; MOST_KEYS],
        });
        Self { levels: Vec::new(), level_at_work: 0, top: EMPTY, scratch }
    }

    /// Starts on the result of `top` after `generations`, which are at most those of its full result.
    pub(super) fn start(&mut self, top: Square, generations: u64, store: &mut Store) {
        let level = top.level as usize;
        store.expect_jump(generations);
        let batch_size = BATCH / self.scratch.leaves.planes();
        self.levels.resize_with(level + 1, || Level { batch_size, ..Level::default() });
        self.level_at_work = level;
        self.top = top.id;
        self.levels[level].ask(&[top.id], generations, level, store);
    }

    /// The result, once it is there.
    pub(super) fn result(&self, store: &Store) -> Option<Id> {
        let span = self.levels.last()?.span;
        Some(store.nodes.entries()[self.top as usize].result(span)).filter(|&result| result < PENDING)
    }

    /// Ends the jump, finished or not. The results found so far stay in the store.
    pub(super) fn end(&mut self, store: &mut Store) {
        let nodes = store.nodes.entries_mut();
        for level in &mut self.levels {
            for id in level.queue.drain(..) {
                *nodes[id as usize].result_mut(level.span) = UNKNOWN;
            }
            level.parts.clear();
            level.stage = Stage::Split;
        }
        self.top = EMPTY;
    }

    /// The squares that must outlive a collection: the queues, the parts, and the results found for the parts.
    pub(super) fn needed(&self, store: &Store) -> Vec<Id> {
        let mut needed = vec![self.top];
        needed.extend(self.result(store));
        for (level, below) in self.levels.iter().skip(1).zip(&self.levels) {
            needed.extend(&level.queue);
            needed.extend(&level.parts);
            let results =
                level.parts.iter().map(|&part| store.nodes.entries()[part as usize].result(below.span));
            needed.extend(results.filter(|&result| result < PENDING));
        }
        needed
    }

    /// Every id that is held here, for a collection to renumber.
    pub(super) fn ids_mut(&mut self) -> impl Iterator<Item = &mut Id> {
        let in_levels =
            self.levels.iter_mut().flat_map(|level| level.queue.iter_mut().chain(&mut level.parts));
        in_levels.chain([&mut self.top])
    }

    /// Runs stages until the result is there, the store is short of room, or `quota` is spent. Returns
    /// the work.
    pub(super) fn run(&mut self, store: &mut Store, quota: u64) -> u64 {
        let mut work = 0;
        while work < quota && store.has_room() && self.level_at_work < self.levels.len() {
            if self.levels[self.level_at_work].queue.is_empty() {
                // The level above has all the results that it was waiting for.
                self.level_at_work += 1;
            } else {
                work += WORK_PER_STAGE + self.run_stage(store);
            }
        }
        work
    }

    /// Takes the batch of the level at work through its next stage, and returns the work for its nodes.
    #[inline(always)]
    fn run_stage(&mut self, store: &mut Store) -> u64 {
        let level_number = self.level_at_work;
        let (lower_levels, rest) = self.levels.split_at_mut(level_number);
        let (level, below) = (&mut rest[0], &mut lower_levels[level_number - 1]);
        let scratch = &mut *self.scratch;
        let size = level.batch().len() as u64;
        if level_number == BASE_LEVEL {
            level.step_leaves(scratch, store);
            return size * (WORK_PER_BASE_NODE + level.generations * store.stepper.work_per_frame());
        }

        let first_part = level.generations.min(full_generations(level_number - 1));
        let second_part = level.generations - first_part;
        match level.stage {
            Stage::Split => {
                level.split(scratch, store);
                level.stage = Stage::Regroup;
                below.ask(&level.parts, first_part, level_number - 1, store);
                self.level_at_work -= 1;
                return size * WORK_PER_NODE;
            }
            Stage::Regroup if second_part > 0 => {
                level.regroup(below.span, scratch, store);
                level.stage = Stage::Finish;
                below.ask(&level.parts, second_part, level_number - 1, store);
                self.level_at_work -= 1;
            }
            Stage::Regroup => level.finish_with_centres(below.span, level_number - 1, scratch, store),
            Stage::Finish => level.finish_with_results(below.span, scratch, store),
        }
        0
    }
}

impl Level {
    fn batch(&self) -> &[Id] {
        &self.queue[self.queue.len().saturating_sub(self.batch_size)..]
    }

    /// Queues those of `ids` whose result after `generations` is not known, each once.
    fn ask(&mut self, ids: &[Id], generations: u64, level: usize, store: &mut Store) {
        let span = if generations == full_generations(level) { Span::Full } else { Span::Partial };
        self.generations = generations;
        self.span = span;
        self.queue.resize(ids.len(), EMPTY);
        let (nodes, queue) = (store.nodes.entries_mut(), &mut *self.queue);

        // Both loops write every id, and count only those that stay. A branch would often be mispredicted.
        // The first drops the known ones, which are most.
        let mut unknown = 0;
        for &id in ids {
            queue[unknown] = id;
            unknown += usize::from(nodes[id as usize].result(span) == UNKNOWN);
        }
        // The second marks the rest as pending, and so drops those that come twice.
        let mut queued = 0;
        for index in 0..unknown {
            let id = queue[index];
            let was_unknown = std::mem::replace(nodes[id as usize].result_mut(span), PENDING) == UNKNOWN;
            queue[queued] = id;
            queued += usize::from(was_unknown);
        }
        self.queue.truncate(queued);
    }

    /// Finishes a batch of the base level.
    fn step_leaves(&mut self, scratch: &mut Scratch, store: &mut Store) {
        let nodes = store.nodes.entries();
        for (block, &id) in scratch.node_keys.iter_mut().zip(self.batch()) {
            *block = nodes[id as usize].children;
        }
        scratch.find_centres_of_leaves(self.batch().len(), self.generations, store);
        self.finish(&scratch.found, store);
    }

    /// Makes the nine squares of each node of the batch its parts. Four of them are the node's children,
    /// and only the other five must be looked up.
    fn split(&mut self, scratch: &mut Scratch, store: &mut Store) {
        let size = self.batch().len();
        let batch = &self.queue[self.queue.len() - size..];
        let nodes = store.nodes.entries();
        for &id in batch {
            nodes[id as usize].children.iter().for_each(|&child| prefetch(nodes, child as usize));
        }
        for (keys, &id) in scratch.node_keys.as_chunks_mut().0.iter_mut().zip(batch) {
            let [_, north, _, west, centre, east, _, south, _] =
                nine_squares(nodes, nodes[id as usize].children);
            *keys = [north, west, centre, east, south];
        }
        store.join_all(&scratch.node_keys[..5 * size], &mut scratch.found);

        self.parts.resize(9 * size, EMPTY);
        let nodes = store.nodes.entries();
        let nines = self.parts.as_chunks_mut().0.iter_mut();
        for ((nine, &id), five) in nines.zip(batch).zip(scratch.found.as_chunks().0) {
            let [nw, ne, sw, se] = nodes[id as usize].children;
            let [north, west, centre, east, south] = *five;
            *nine = [nw, north, ne, west, centre, east, sw, south, se];
        }
    }

    /// Writes, as keys, the four squares that the results of each nine parts form. Returns their number.
    fn write_four_squares(&self, parts_span: Span, scratch: &mut Scratch, store: &Store) -> usize {
        let nodes = store.nodes.entries();
        for (keys, nine) in scratch.node_keys.as_chunks_mut().0.iter_mut().zip(self.parts.as_chunks().0) {
            let [a, b, c, d, e, f, g, h, i] = results(nodes, nine, parts_span);
            *keys = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        }
        4 * self.batch().len()
    }

    /// Replaces each nine parts by the four squares that their results form.
    fn regroup(&mut self, parts_span: Span, scratch: &mut Scratch, store: &mut Store) {
        let count = self.write_four_squares(parts_span, scratch, store);
        self.parts.truncate(count);
        store.join_all(&scratch.node_keys[..count], &mut self.parts);
    }

    /// Finishes a batch whose nine parts have used up its generations. The quadrants of an answer are then
    /// just the centres of the four squares, which are of `parts_level`.
    fn finish_with_centres(
        &mut self,
        parts_span: Span,
        parts_level: usize,
        scratch: &mut Scratch,
        store: &mut Store,
    ) {
        let count = self.write_four_squares(parts_span, scratch, store);
        if parts_level == BASE_LEVEL {
            scratch.find_centres_of_leaves(count, 0, store);
        } else {
            scratch.find_centres_of_nodes(count, store);
        }
        let (quadrants, _) = scratch.found[..count].as_chunks();
        scratch.node_keys[..quadrants.len()].copy_from_slice(quadrants);
        self.finish_with_quadrants(scratch, store);
    }

    /// Finishes a batch, given that each four parts have their results.
    fn finish_with_results(&mut self, parts_span: Span, scratch: &mut Scratch, store: &mut Store) {
        let nodes = store.nodes.entries();
        for (quadrants, four) in scratch.node_keys.iter_mut().zip(self.parts.as_chunks().0) {
            *quadrants = results(nodes, four, parts_span);
        }
        self.finish_with_quadrants(scratch, store);
    }

    /// Finishes a batch, given the quadrants of its answers as keys.
    fn finish_with_quadrants(&mut self, scratch: &mut Scratch, store: &mut Store) {
        store.join_all(&scratch.node_keys[..self.batch().len()], &mut scratch.found);
        self.finish(&scratch.found, store);
    }

    /// Stores the answers of the batch, and takes it off the queue.
    fn finish(&mut self, answers: &[Id], store: &mut Store) {
        let batch = self.batch();
        let nodes = store.nodes.entries_mut();
        for (&id, &answer) in batch.iter().zip(answers) {
            *nodes[id as usize].result_mut(self.span) = answer;
        }
        if self.span == Span::Partial {
            store.with_partial_result.extend_from_slice(batch);
        }
        self.queue.truncate(self.queue.len() - batch.len());
        self.parts.clear();
        self.stage = Stage::Split;
    }
}

impl Scratch {
    /// Takes the first `count` node keys as blocks of 2×2 leaves, and finds their centres `generations` later.
    fn find_centres_of_leaves(&mut self, count: usize, generations: u64, store: &mut Store) {
        let blocks = &self.node_keys[..count];
        self.leaves.find_centres(blocks, generations as u32, &mut self.leaf_keys, &mut self.found, store);
    }

    /// Takes the first `count` node keys as blocks of 2×2 nodes, and finds their centres.
    fn find_centres_of_nodes(&mut self, count: usize, store: &mut Store) {
        let (nodes, keys) = (store.nodes.entries(), &mut self.node_keys[..count]);
        keys.as_flattened().iter().for_each(|&child| prefetch(nodes, child as usize));
        for key in &mut *keys {
            *key = nine_squares(nodes, *key)[4];
        }
        store.join_all(keys, &mut self.found);
    }
}

/// The children of the nine overlapping squares in a block of 2×2 nodes, in reading order.
#[inline(always)]
fn nine_squares(nodes: &[Node], [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 9] {
    let children = |id: Id| nodes[id as usize].children;
    overlapping([children(nw), children(ne), children(sw), children(se)])
}

#[inline(always)]
fn results<const N: usize>(nodes: &[Node], ids: &[Id; N], span: Span) -> [Id; N] {
    std::array::from_fn(|place| nodes[ids[place] as usize].result(span))
}

//! Working out a node's result, many nodes at a time.
//!
//! The recursion is the classic one. A node has 4×4 grandchildren, which form nine overlapping
//! squares of half its size. Their results, after at most half the time, form four overlapping
//! squares; and the results of those, after the rest of the time, are the four quadrants of the
//! answer.
//!
//! ```text
//!   . . . .
//!   . . . .   nine results   . . .   four results   . .
//!   . . . .   ----------->   . . .   ----------->   . .
//!   . . . .                  . . .
//! ```
//!
//! But here a whole batch of nodes of one level takes each stage together, and hands all the squares
//! that it lacks results for to the level below, as one queue. That gives the table long runs of
//! independent look-ups. And since all state is in the queues, not on the call stack, a jump can
//! pause between any two stages: for the collector, a clock, or a change of mind.

use super::base::Centres;
use super::store::{FULL, Node, PARTIAL, PENDING, Store, UNKNOWN};
use super::table::MOST_KEYS;
use crate::kernel::{Stepper, prefetch};
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Leaf, overlapping};

/// Nodes of this level are stepped by the kernel.
const BASE_LEVEL: usize = LEAF_LEVEL as usize + 1;

/// The nodes in a batch; each looks up five squares in its first stage.
const BATCH: usize = MOST_KEYS / 5;

/// The work for a node, for one of the base level, and for each stage of a batch.
const WORK_PER_NODE: u64 = 220;
const WORK_PER_BASE: u64 = 150;
const WORK_PER_STAGE: u64 = 80;

/// What the batch of a level does next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    /// There is no batch: take one, and find its nine squares each.
    #[default]
    Split,
    /// From the results of the nine, find the four.
    Regroup,
    /// From the results of the four, make the answer.
    Finish,
}

#[derive(Clone, Debug, Default)]
struct Level {
    /// The nodes whose results are pending; the batch is the last `BATCH` of them.
    queue: Vec<Id>,
    /// How far they go, and which of their results that is.
    generations: u64,
    kind: usize,
    stage: Stage,
    /// The squares, one level down, whose results the batch is waiting for.
    parts: Vec<Id>,
}

/// Room for the look-ups of one stage.
#[derive(Clone, Debug)]
struct Scratch {
    node_keys: [[Id; 4]; MOST_KEYS],
    leaf_keys: [Leaf; 4 * BATCH],
    found: [Id; MOST_KEYS],
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            node_keys: [[EMPTY; 4]; MOST_KEYS],
            leaf_keys: [[0; 16]; 4 * BATCH],
            found: [EMPTY; MOST_KEYS],
        }
    }
}

/// A step in progress.
#[derive(Clone, Debug, Default)]
pub(super) struct Jump {
    levels: Vec<Level>,
    /// The level at work. Every level above it waits for the one below.
    level: usize,
    /// The node that is being advanced, at the last of `levels`.
    start: Id,
    scratch: Box<Scratch>,
}

/// The generations in a full jump of `level`, or more than can ever be asked for.
fn full_jump(level: usize) -> u64 {
    1u64.checked_shl(level as u32 - 2).unwrap_or(u64::MAX)
}

impl Jump {
    /// Starts on the centre of `node` after `generations`, which are at most a full jump.
    pub(super) fn begin(&mut self, store: &mut Store, node: Id, level: u32, generations: u64) {
        self.levels.resize_with(level as usize + 1, Level::default);
        (self.level, self.start) = (level as usize, node);
        self.levels[self.level].ask(&[node], generations, self.level, store);
    }

    /// The result, once it is there.
    pub(super) fn result(&self, store: &Store) -> Option<Id> {
        let top = self.levels.last()?;
        Some(store.nodes.entries()[self.start as usize].results[top.kind]).filter(|&result| result < PENDING)
    }

    /// Ends the jump, finished or not. The results found so far stay in the store.
    pub(super) fn end(&mut self, store: &mut Store) {
        for level in &mut self.levels {
            level
                .queue
                .drain(..)
                .for_each(|id| store.nodes.entries_mut()[id as usize].results[level.kind] = UNKNOWN);
            level.parts.clear();
            level.stage = Stage::Split;
        }
        self.start = EMPTY;
    }

    /// The squares that must outlive a collection.
    pub(super) fn needed(&self, store: &Store) -> impl Iterator<Item = Id> {
        let waiting = self.levels.iter().skip(1).zip(&self.levels).flat_map(move |(level, below)| {
            let results =
                level.parts.iter().map(move |&part| store.nodes.entries()[part as usize].results[below.kind]);
            level.queue.iter().chain(&level.parts).copied().chain(results.filter(|&result| result < PENDING))
        });
        waiting.chain([self.start]).chain(self.result(store))
    }

    pub(super) fn ids_mut(&mut self) -> impl Iterator<Item = &mut Id> {
        self.levels
            .iter_mut()
            .flat_map(|level| level.queue.iter_mut().chain(&mut level.parts))
            .chain([&mut self.start])
    }

    /// Runs stages until the jump is done, the store is short of room, or `quota` is spent. Returns
    /// the work.
    pub(super) fn run(&mut self, store: &mut Store, stepper: &Stepper, quota: u64) -> u64 {
        let mut work = 0;
        while work < quota && store.has_room() {
            let Some([.., below, level]) = self.levels.get_mut(..=self.level) else { break };
            if level.queue.is_empty() {
                self.level += 1;
                continue;
            }
            let (size, scratch) = (level.batch().len(), &mut *self.scratch);
            let first_half = level.generations.min(full_jump(self.level - 1));
            work += WORK_PER_STAGE;
            let (wait_for, next_stage) = match level.stage {
                Stage::Split if self.level == BASE_LEVEL => {
                    let nodes = store.nodes.entries();
                    scratch
                        .node_keys
                        .iter_mut()
                        .zip(level.batch())
                        .for_each(|(key, &id)| *key = nodes[id as usize].children);
                    scratch.find_centres_of_leaves(size, level.generations, store, stepper);
                    level.finish(&scratch.found, store);
                    work += WORK_PER_BASE * size as u64;
                    continue;
                }
                Stage::Split => {
                    level.split(scratch, store, stepper);
                    work += WORK_PER_NODE * size as u64;
                    (first_half, Stage::Regroup)
                }
                Stage::Regroup if level.generations > first_half => {
                    level.regroup(below.kind, scratch, store);
                    level.parts.truncate(4 * size);
                    store.nodes.find_or_add(&scratch.node_keys[..4 * size], &mut level.parts, stepper);
                    (level.generations - first_half, Stage::Finish)
                }
                Stage::Regroup => {
                    // No time is left, so the quadrants of the answer are the centres of the four.
                    level.regroup(below.kind, scratch, store);
                    if self.level == BASE_LEVEL + 1 {
                        scratch.find_centres_of_leaves(4 * size, 0, store, stepper);
                    } else {
                        scratch.find_centres_of_nodes(4 * size, store, stepper);
                    }
                    scratch.node_keys[..size].copy_from_slice(&scratch.found.as_chunks().0[..size]);
                    level.answer(scratch, store, stepper);
                    continue;
                }
                Stage::Finish => {
                    let nodes = store.nodes.entries();
                    for (key, four) in scratch.node_keys.iter_mut().zip(level.parts.as_chunks().0) {
                        *key = results(nodes, four, below.kind);
                    }
                    level.answer(scratch, store, stepper);
                    continue;
                }
            };
            self.level -= 1;
            below.ask(&level.parts, wait_for, self.level, store);
            level.stage = next_stage;
        }
        work
    }
}

impl Scratch {
    /// Finds the centres of the first `count` keys, which are blocks of leaves, `generations` later.
    fn find_centres_of_leaves(
        &mut self,
        count: usize,
        generations: u64,
        store: &mut Store,
        stepper: &Stepper,
    ) {
        let (blocks, centres) = (&self.node_keys[..count], &mut self.leaf_keys[..count]);
        stepper.step(Centres { leaves: store.leaves.entries(), blocks, generations, centres });
        store.leaves.find_or_add(&self.leaf_keys[..count], &mut self.found, stepper);
    }

    fn find_centres_of_nodes(&mut self, count: usize, store: &mut Store, stepper: &Stepper) {
        let nodes = store.nodes.entries();
        self.node_keys[..count].as_flattened().iter().for_each(|&child| prefetch(nodes, child as usize));
        self.node_keys[..count].iter_mut().for_each(|key| *key = nine_squares(nodes, *key)[4]);
        store.nodes.find_or_add(&self.node_keys[..count], &mut self.found, stepper);
    }
}

impl Level {
    fn batch(&self) -> &[Id] {
        &self.queue[self.queue.len().saturating_sub(BATCH)..]
    }

    /// Queues those of `ids` whose result after `generations` is not known, each once.
    fn ask(&mut self, ids: &[Id], generations: u64, level: usize, store: &mut Store) {
        (self.generations, self.kind) =
            (generations, if generations == full_jump(level) { FULL } else { PARTIAL });
        self.queue.resize(ids.len(), EMPTY);
        let (nodes, queue, kind, mut unknown) =
            (store.nodes.entries_mut(), &mut *self.queue, self.kind % 2, 0);
        // Both loops are written without a branch, which would often be mispredicted. The first only
        // reads, and leaves few for the second.
        for &id in ids {
            queue[unknown] = id;
            unknown += usize::from(nodes[id as usize].results[kind] == UNKNOWN);
        }
        let mut queued = 0;
        for index in 0..unknown {
            queue[queued] = queue[index];
            queued += usize::from(
                std::mem::replace(&mut nodes[queue[index] as usize].results[kind], PENDING) == UNKNOWN,
            );
        }
        self.queue.truncate(queued);
    }

    /// Makes the nine squares of each node of the batch its parts. Four are the node's children.
    fn split(&mut self, scratch: &mut Scratch, store: &mut Store, stepper: &Stepper) {
        let (nodes, batch) = (store.nodes.entries(), self.batch());
        let size = batch.len();
        batch
            .iter()
            .flat_map(|&id| &nodes[id as usize].children)
            .for_each(|&child| prefetch(nodes, child as usize));
        for (keys, &id) in scratch.node_keys.as_chunks_mut().0.iter_mut().zip(batch) {
            let [_, north, _, west, centre, east, _, south, _] =
                nine_squares(nodes, nodes[id as usize].children);
            *keys = [north, west, centre, east, south];
        }
        store.nodes.find_or_add(&scratch.node_keys[..5 * size], &mut scratch.found, stepper);
        self.parts.resize(9 * size, EMPTY);
        let (nodes, batch) = (store.nodes.entries(), &self.queue[self.queue.len() - size..]);
        for ((nine, &id), five) in
            self.parts.as_chunks_mut().0.iter_mut().zip(batch).zip(scratch.found.as_chunks().0)
        {
            let ([nw, ne, sw, se], [north, west, centre, east, south]) = (nodes[id as usize].children, *five);
            *nine = [nw, north, ne, west, centre, east, sw, south, se];
        }
    }

    /// Writes, as keys, the four squares that the results of each nine parts form.
    fn regroup(&self, kind: usize, scratch: &mut Scratch, store: &Store) {
        let nodes = store.nodes.entries();
        for (keys, nine) in scratch.node_keys.as_chunks_mut().0.iter_mut().zip(self.parts.as_chunks().0) {
            let [a, b, c, d, e, f, g, h, i] = results(nodes, nine, kind);
            *keys = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        }
    }

    /// Finishes the batch, given the quadrants of its answers as keys.
    fn answer(&mut self, scratch: &mut Scratch, store: &mut Store, stepper: &Stepper) {
        store.nodes.find_or_add(&scratch.node_keys[..self.batch().len()], &mut scratch.found, stepper);
        self.finish(&scratch.found, store);
    }

    /// Stores the answers of the batch, and takes it off the queue.
    fn finish(&mut self, answers: &[Id], store: &mut Store) {
        let (batch, nodes) = (self.batch(), store.nodes.entries_mut());
        for (&id, &answer) in batch.iter().zip(answers) {
            nodes[id as usize].results[self.kind % 2] = answer;
        }
        if self.kind == PARTIAL {
            store.partial.extend_from_slice(batch);
        }
        self.queue.truncate(self.queue.len() - batch.len());
        self.parts.clear();
        self.stage = Stage::Split;
    }
}

#[inline(always)]
fn nine_squares(nodes: &[Node], [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 9] {
    let children = |id: Id| nodes[id as usize].children;
    overlapping([children(nw), children(ne), children(sw), children(se)])
}

#[inline(always)]
fn results<const N: usize>(nodes: &[Node], ids: &[Id; N], kind: usize) -> [Id; N] {
    std::array::from_fn(|place| nodes[ids[place] as usize].results[kind % 2])
}

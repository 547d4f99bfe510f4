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

use bytemuck::{cast, cast_ref};

use super::store::{FULL, Node, PARTIAL, PENDING, Store, StoredLeaf, UNKNOWN};
use super::table::MOST_KEYS;
use crate::kernel::circuit::Circuit;
use crate::kernel::lanes::Lanes;
use crate::kernel::{Job, frame, prefetch};
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Leaf, leaf_index};

/// Nodes of this level are stepped by the kernel.
const BASE_LEVEL: usize = LEAF_LEVEL as usize + 1;

/// The nodes in a batch; each looks up five squares in its first stage.
const BATCH: usize = MOST_KEYS / 5;

/// The work for a node, for one of the base level, and for each stage of a batch.
const WORK_PER_NODE: u64 = 130;
const WORK_PER_BASE: u64 = 80;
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

/// A step in progress.
#[derive(Clone, Debug, Default)]
pub(super) struct Jump {
    levels: Vec<Level>,
    /// The level at work. Every level above it waits for the one below.
    level: usize,
    /// The node that is being advanced, at the last of `levels`.
    start: Id,
    node_keys: Vec<[Id; 4]>,
    leaf_keys: Vec<Leaf>,
    found: Vec<Id>,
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

    /// Runs one stage of the batch at the present level, and returns its work.
    #[inline(always)]
    fn stage<L: Lanes>(&mut self, store: &mut Store, circuit: &impl Circuit) -> u64 {
        let Self { levels, node_keys, leaf_keys, found, level: number, .. } = self;
        let [.., below, level] = &mut levels[..=*number] else { return 0 };
        let batch = &level.queue[level.queue.len().saturating_sub(BATCH)..];
        let first_half = level.generations.min(full_jump(*number - 1));
        let second_half = level.generations - first_half;
        let nodes = NodeList(store.nodes.entries());
        node_keys.clear();
        leaf_keys.clear();
        found.resize(MOST_KEYS, EMPTY);

        if *number == BASE_LEVEL {
            let leaves = store.leaves.entries();
            batch
                .iter()
                .flat_map(|&id| nodes.children(id))
                .for_each(|leaf| prefetch(leaves, leaf_index(leaf)));
            for &id in batch {
                leaf_keys.push(step_leaves::<L>(leaves, nodes.children(id), level.generations, circuit));
            }
            store.leaves.find_or_add::<L>(leaf_keys, found);
            return WORK_PER_BASE * level.finish(found, store);
        }
        match level.stage {
            Stage::Split => {
                batch
                    .iter()
                    .flat_map(|&id| nodes.children(id))
                    .for_each(|child| prefetch(nodes.0, child as usize));
                level.parts.clear();
                for &id in batch {
                    let [nw, ne, sw, se] = nodes.children(id);
                    let [_, north, _, west, centre, east, _, south, _] = nodes.overlapping([nw, ne, sw, se]);
                    node_keys.extend([north, west, centre, east, south]);
                    level.parts.extend([nw, EMPTY, ne, EMPTY, EMPTY, EMPTY, sw, EMPTY, se]);
                }
                store.nodes.find_or_add::<L>(node_keys, found);
                for (nine, five) in
                    level.parts.as_chunks_mut::<9>().0.iter_mut().zip(found.as_chunks::<5>().0)
                {
                    [nine[1], nine[3], nine[4], nine[5], nine[7]] = *five;
                }
                below.ask(&level.parts, first_half, *number - 1, store);
                (level.stage, *number) = (Stage::Regroup, *number - 1);
                WORK_PER_NODE * batch.len() as u64
            }
            Stage::Regroup => {
                for nine in level.parts.as_chunks::<9>().0 {
                    let [a, b, c, d, e, f, g, h, i] = nodes.results(nine, below.kind);
                    node_keys.extend([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]);
                }
                let four_each = node_keys.len();
                if second_half > 0 {
                    store.nodes.find_or_add::<L>(node_keys, found);
                    level.parts.clear();
                    level.parts.extend_from_slice(&found[..four_each]);
                    below.ask(&level.parts, second_half, *number - 1, store);
                    (level.stage, *number) = (Stage::Finish, *number - 1);
                    return 0;
                }
                // No time is left, so the quadrants of the answer are the centres of the four.
                if *number == BASE_LEVEL + 1 {
                    for &four in &*node_keys {
                        leaf_keys.push(step_leaves::<L>(store.leaves.entries(), four, 0, circuit));
                    }
                    store.leaves.find_or_add::<L>(leaf_keys, found);
                } else {
                    node_keys.iter_mut().for_each(|four| *four = nodes.overlapping(*four)[4]);
                    store.nodes.find_or_add::<L>(node_keys, found);
                }
                store.nodes.find_or_add::<L>(found[..four_each].as_chunks().0, &mut level.parts);
                let answers = std::mem::take(&mut level.parts);
                level.finish(&answers, store);
                0
            }
            Stage::Finish => {
                node_keys.extend(
                    level.parts.as_chunks::<4>().0.iter().map(|four| nodes.results(four, below.kind)),
                );
                store.nodes.find_or_add::<L>(node_keys, found);
                level.finish(found, store);
                0
            }
        }
    }
}

impl Level {
    /// Queues those of `ids` whose result after `generations` is not known, each once.
    #[inline(always)]
    fn ask(&mut self, ids: &[Id], generations: u64, level: usize, store: &mut Store) {
        (self.generations, self.kind) =
            (generations, if generations == full_jump(level) { FULL } else { PARTIAL });
        let (nodes, kind, mut queued) = (store.nodes.entries_mut(), self.kind % 2, 0);
        self.queue.resize(ids.len(), EMPTY);
        for &id in ids {
            // Written without a branch, which would be mispredicted half of the time.
            let result = &mut nodes[id as usize].results[kind];
            self.queue[queued] = id;
            queued += usize::from(*result == UNKNOWN);
            *result = PENDING.min(*result);
        }
        self.queue.truncate(queued);
    }

    /// Stores the answers of the batch, takes it off the queue, and returns its size.
    #[inline(always)]
    fn finish(&mut self, answers: &[Id], store: &mut Store) -> u64 {
        let first = self.queue.len().saturating_sub(BATCH);
        let (batch, nodes) = (&self.queue[first..], store.nodes.entries_mut());
        for (&id, &answer) in batch.iter().zip(answers) {
            nodes[id as usize].results[self.kind] = answer;
        }
        if self.kind == PARTIAL {
            store.partial.extend_from_slice(batch);
        }
        let size = batch.len() as u64;
        self.queue.truncate(first);
        self.parts.clear();
        self.stage = Stage::Split;
        size
    }
}

/// The nodes as a plain slice, fetched once for a stage.
#[derive(Clone, Copy)]
struct NodeList<'a>(&'a [Node]);

impl NodeList<'_> {
    #[inline(always)]
    fn children(self, id: Id) -> [Id; 4] {
        self.0[id as usize].children
    }

    #[inline(always)]
    fn overlapping(self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 9] {
        crate::quadtree::overlapping([
            self.children(nw),
            self.children(ne),
            self.children(sw),
            self.children(se),
        ])
    }

    #[inline(always)]
    fn results<const N: usize>(self, ids: &[Id; N], kind: usize) -> [Id; N] {
        let mut results = *ids;
        for id in &mut results {
            *id = self.0[*id as usize].results[kind % 2];
        }
        results
    }
}

/// The centre of 2×2 leaves after at most eight generations.
#[inline(always)]
fn step_leaves<L: Lanes>(
    leaves: &[StoredLeaf],
    [nw, ne, sw, se]: [Id; 4],
    generations: u64,
    circuit: &impl Circuit,
) -> Leaf {
    // Read as words, a leaf is eight lines of an even and an odd row.
    const SWAP: u32 = if cfg!(target_endian = "big") { 16 } else { 0 };
    let lines =
        |id: Id| cast_ref::<StoredLeaf, [u32; 8]>(&leaves[leaf_index(id)]).map(|line| line.rotate_left(SWAP));
    let (west, east) = (L::from_lines(&lines(nw), &lines(sw)), L::from_lines(&lines(ne), &lines(se)));
    let low = L::splat(0xffff);
    let mut rows = [low.select(west, east.shl(16)), low.select(west.shr(16), east)];
    for _ in 0..generations {
        rows = frame::step(circuit, rows);
    }
    cast(low.select(rows[0].shr(8), rows[1].shl(8)).middle_lines().map(|line| line.rotate_left(SWAP)))
}

/// Runs stages until the jump is done, the store is short of room, or `quota` is spent. Returns the work.
pub(super) struct Stages<'a> {
    pub(super) jump: &'a mut Jump,
    pub(super) store: &'a mut Store,
    pub(super) quota: u64,
}

impl Job for Stages<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &impl Circuit) -> u64 {
        let (Self { jump, store, quota }, mut work) = (self, 0);
        while work < quota && store.has_room() {
            match jump.levels.get(jump.level) {
                None => break,
                Some(level) if level.queue.is_empty() => jump.level += 1,
                Some(_) => work += WORK_PER_STAGE + jump.stage::<L>(store, circuit),
            }
        }
        work
    }
}

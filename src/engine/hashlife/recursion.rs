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
//! A node that is taken into a batch is *claimed*: its result is marked as pending. That keeps it from being taken
//! twice, by this thread or by another of the [team](super::team). It is only advice: a node that is still pending when
//! nothing else is left is taken anyway, so a claim that is never made good does no harm.
//!
//! Invariant: the levels below the one at work have nothing to do, and each level above it waits for the one below.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::access::{Access, OpenStore};
use super::base::Leaves;
use super::level::{Level, Scratch, Stage, full_generations};
use super::lookup::Searches;
use super::store::{PENDING, Span, Store};
use super::streams::Streams;
use crate::quadtree::{EMPTY, Id};

/// The work for a stage of a batch, for each node in it, and for each node of the base level apart from
/// its generations.
const WORK_PER_STAGE: u64 = 64;
const WORK_PER_NODE: u64 = 160;
const WORK_PER_BASE_NODE: u64 = 60;

/// The result that a jump asks for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Goal {
    pub(super) node: Id,
    pub(super) level: usize,
    /// At most those of the node's full result.
    pub(super) generations: u64,
}

/// What a thread has done.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Done {
    pub(super) work: u64,
    /// The nodes that it has taken, and those of them that another thread had claimed.
    pub(super) nodes: u64,
    pub(super) claimed_nodes: u64,
}

/// The state of one thread's recursion during a jump.
#[derive(Clone, Debug)]
pub(super) struct Recursion {
    /// By level. The last is that of the goal.
    levels: Vec<Level>,
    level_at_work: usize,
    /// The goal's node.
    top: Id,
    /// The thread's number in its team.
    number: usize,
    scratch: Box<Scratch>,
    streams: Option<Streams>,
}

impl Recursion {
    pub(super) fn new(leaves: Arc<dyn Leaves>, streams: Option<Streams>, number: usize) -> Self {
        let scratch = Box::new(Scratch::new(leaves));
        Self { levels: Vec::new(), level_at_work: 0, top: EMPTY, number, scratch, streams }
    }

    /// A recursion of the same kind for the thread with this `number`.
    pub(super) fn for_thread(&self, number: usize) -> Self {
        Self::new(self.scratch.leaves.clone(), self.streams.clone(), number)
    }

    /// Drops what it was doing, and starts on `goal`. The results found so far stay in the store.
    pub(super) fn start(&mut self, goal: Goal, store: OpenStore<'_>) {
        self.levels.resize_with(goal.level + 1, Level::default);
        self.levels.iter_mut().for_each(Level::clear);
        self.level_at_work = goal.level;
        self.top = goal.node;
        self.levels[goal.level].ask(&[goal.node], goal.generations, goal.level, store);
    }

    /// Drops what it was doing.
    pub(super) fn end(&mut self) {
        self.levels.iter_mut().for_each(Level::clear);
        self.top = EMPTY;
    }

    /// What it is working towards.
    pub(super) fn goal(&self) -> Goal {
        let generations = self.levels.last().map_or(0, |level| level.generations);
        Goal { node: self.top, level: self.levels.len().saturating_sub(1), generations }
    }

    /// The result, once it is there.
    pub(super) fn result(&self, store: &Store) -> Option<Id> {
        let span = self.levels.last()?.span;
        Some(store.nodes.entries()[self.top as usize].result(span)).filter(|&result| result < PENDING)
    }

    /// The squares that must outlive a collection: all that is held here, and the results found for the parts.
    pub(super) fn needed(&mut self, store: &Store) -> Vec<Id> {
        let mut needed: Vec<Id> = self.ids_mut().map(|id| *id).collect();
        needed.extend(self.result(store));
        for (level, below) in self.levels.iter().skip(1).zip(&self.levels) {
            let results =
                level.parts.iter().map(|&part| store.nodes.entries()[part as usize].result(below.span));
            needed.extend(results.filter(|&result| result < PENDING));
        }
        needed
    }

    /// Every id that is held here, for a collection to renumber.
    pub(super) fn ids_mut(&mut self) -> impl Iterator<Item = &mut Id> {
        self.levels.iter_mut().flat_map(Level::ids_mut).chain([&mut self.top])
    }

    /// Forgets what it remembers by id, other than the [ids](Self::ids_mut) that a collection renumbers.
    pub(super) fn forget_ids(&mut self) {
        self.streams.iter_mut().for_each(Streams::forget_ids);
    }

    /// Tells the store which nodes have been given partial results.
    pub(super) fn report_to(&mut self, store: &mut Store) {
        store.with_partial_result.append(&mut self.scratch.with_partial_result);
    }

    /// Runs stages until the result is there, the store is short of room, `quota` is spent or it `must_stop`.
    pub(super) fn run(
        &mut self,
        store: OpenStore<'_>,
        searches: &mut Searches,
        quota: u64,
        must_stop: &AtomicBool,
    ) -> Done {
        let mut access = store.access(searches);
        let mut done = Done::default();
        while self.level_at_work < self.levels.len() {
            if self.levels[self.level_at_work].is_done() {
                // The level above has all the results that it was waiting for.
                self.level_at_work += 1;
            } else if done.work < quota && store.has_room() && !must_stop.load(Ordering::Relaxed) {
                self.run_stage(&mut access, &mut done);
            } else {
                break;
            }
        }
        done
    }

    /// Takes the level at work through its next stage.
    #[inline(always)]
    fn run_stage(&mut self, access: &mut Access<'_>, done: &mut Done) {
        let level_number = self.level_at_work;
        let (lower_levels, rest) = self.levels.split_at_mut(level_number);
        let (level, below) = (&mut rest[0], &mut lower_levels[level_number - 1]);
        let (scratch, store) = (&mut *self.scratch, access.store);
        let size = level.batch.len() as u64;
        let first_part = level.generations.min(full_generations(level_number - 1));
        let second_part = level.generations - first_part;
        let mut work = WORK_PER_STAGE;
        match level.stage {
            Stage::Take => return self.take_batch(access, done),
            Stage::Split if level_number == scratch.base_level => {
                work += size
                    * (WORK_PER_BASE_NODE + level.generations * scratch.leaves.work_per_generation(&store));
                level.step_leaves(scratch, access);
            }
            Stage::Split => {
                work += size * WORK_PER_NODE;
                level.split(scratch, access);
                level.stage = Stage::Regroup;
                self.ask_level_below(first_part, store);
            }
            Stage::Regroup if second_part > 0 => {
                level.regroup(below.span, scratch, access);
                level.stage = Stage::Finish;
                self.ask_level_below(second_part, store);
            }
            Stage::Regroup => level.finish_with_centres(below.span, level_number - 1, scratch, access),
            Stage::Finish => level.finish_with_results(below.span, scratch, access),
        }
        done.work += work;
        if let Some(streams) = &mut self.streams {
            streams.note_work(work);
        }
    }

    /// Gives the level at work a batch, unless all that it takes turns out to be known.
    fn take_batch(&mut self, access: &mut Access<'_>, done: &mut Done) {
        let level = &mut self.levels[self.level_at_work];
        let size = self.scratch.batch_size;
        if level.queue.is_empty() {
            level.take_claimed_batch(size, access.store);
            done.claimed_nodes += level.batch.len() as u64;
        } else {
            level.take_batch(size, access.store);
        }
        done.nodes += level.batch.len() as u64;
        if let Some(streams) = &mut self.streams
            && level.span == Span::Full
        {
            done.work += streams.finish_some(&mut level.batch, self.level_at_work as u32, access);
        }
        if !level.batch.is_empty() {
            level.stage = Stage::Split;
        }
    }

    /// Asks for the results of the parts of the level at work, after `generations`, and goes down to work on them.
    fn ask_level_below(&mut self, generations: u64, store: OpenStore<'_>) {
        self.level_at_work -= 1;
        let (lower_levels, rest) = self.levels.split_at_mut(self.level_at_work + 1);
        let below = &mut lower_levels[self.level_at_work];
        below.ask(&rest[0].parts, generations, self.level_at_work, store);
        // Other threads may have the same queue. Each starts at another place in it, so that they seldom meet.
        let start = below.queue.len() * self.number / store.threads;
        below.queue.rotate_left(start);
    }
}

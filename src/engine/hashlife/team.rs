//! A jump on several threads.
//!
//! No work is handed out. Every thread runs a whole [recursion](super::recursion) of its own towards the same result,
//! in one store. At the top they all do the same. But further down the queues are longer than a batch, and there each
//! takes nodes that no other has claimed. So the threads spread over the pattern by themselves, and each finds the
//! results of the others in the store.
//!
//! No thread ever waits for another's result. The *leader*, which is the caller's thread, can finish the jump alone, and
//! the *helpers* can be stopped or dropped between any two stages.
//!
//! If few squares change at a time, the queues stay short and the threads only repeat each other's work. The helpers
//! then rest, for longer and longer.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::access::OpenStore;
use super::base::Leaves;
use super::lookup::Searches;
use super::recursion::{Done, Goal, Recursion};
use super::store::Store;
use super::streams::Streams;
use crate::quadtree::Id;
use crate::workers::{Workers, lock};

/// The leader works alone for this long at first, so that a short run does not pay for threads. It is also the
/// shortest rest.
const SHORTEST_REST: u64 = 4_000_000;
const LONGEST_REST: u64 = 256_000_000;

/// The helpers are judged each time that the leader has done this much work with them.
const WORK_TO_JUDGE: u64 = 2_000_000;

/// They must add at least this many hundredths to the nodes that the leader takes.
const LEAST_GAIN: u64 = 40;

#[derive(Clone, Debug)]
struct Member {
    recursion: Recursion,
    searches: Box<Searches>,
    /// Whether the recursion is on its way to the present goal. This is always so for the leader.
    has_started: bool,
    /// Since the helpers were last judged.
    done: Done,
}

#[derive(Clone, Debug)]
pub(super) struct Team {
    leader: Member,
    helpers: Vec<Member>,
    workers: Workers,
    /// The work that the leader must still do alone, and the length of the next rest.
    rest: u64,
    next_rest: u64,
}

impl Member {
    fn new(recursion: Recursion) -> Self {
        Self { recursion, searches: Box::default(), has_started: false, done: Done::default() }
    }

    /// Returns the work.
    fn run(&mut self, store: OpenStore<'_>, quota: u64, must_stop: &AtomicBool) -> u64 {
        let done = self.recursion.run(store, &mut self.searches, quota, must_stop);
        if store.threads > 1 {
            self.done.work += done.work;
            self.done.nodes += done.nodes;
            self.done.claimed_nodes += done.claimed_nodes;
        }
        done.work
    }
}

impl Team {
    pub(super) fn new(leaves: &'static dyn Leaves, streams: Option<Streams>, workers: Workers) -> Self {
        let leader = Member::new(Recursion::new(leaves, streams, 0));
        Self { leader, helpers: Vec::new(), workers, rest: SHORTEST_REST, next_rest: SHORTEST_REST }
    }

    pub(super) fn start(&mut self, goal: Goal, store: &mut Store) {
        store.expect_jump(goal.generations);
        self.leader.recursion.start(goal, OpenStore::new(store, 1));
        self.restart_helpers();
    }

    /// Ends the jump, finished or not. The results found so far stay in the store.
    pub(super) fn end(&mut self) {
        self.leader.recursion.end();
    }

    /// The result, once it is there.
    pub(super) fn result(&self, store: &Store) -> Option<Id> {
        self.leader.recursion.result(store)
    }

    /// The only recursion that a collection must keep. The helpers start again from the top.
    pub(super) fn before_collection(&mut self) -> &mut Recursion {
        self.restart_helpers();
        self.members().for_each(|member| member.recursion.forget_ids());
        &mut self.leader.recursion
    }

    fn members(&mut self) -> impl Iterator<Item = &mut Member> {
        self.helpers.iter_mut().chain([&mut self.leader])
    }

    fn restart_helpers(&mut self) {
        self.helpers.iter_mut().for_each(|helper| helper.has_started = false);
    }

    /// Works until the result is there, the store is short of room, or the leader has spent `quota`. Returns the
    /// leader's work.
    pub(super) fn run(&mut self, store: &mut Store, quota: u64) -> u64 {
        let threads = if self.rest > 0 { 1 } else { self.workers.count() };
        let work = if threads > 1 && OpenStore::new(store, threads).has_room() {
            self.run_with_helpers(OpenStore::new(store, threads), quota)
        } else {
            self.leader.run(OpenStore::new(store, 1), quota, &AtomicBool::new(false))
        };
        for member in self.members() {
            member.recursion.report_to(store);
        }
        self.rest = self.rest.saturating_sub(work);
        if self.leader.done.work >= WORK_TO_JUDGE {
            self.judge_helpers();
        }
        work
    }

    fn run_with_helpers(&mut self, store: OpenStore<'_>, quota: u64) -> u64 {
        for number in self.helpers.len() + 1..store.threads {
            self.helpers.push(Member::new(self.leader.recursion.for_thread(number)));
        }
        let goal = self.leader.recursion.goal();
        let must_stop = AtomicBool::new(false);
        let helpers: Vec<Mutex<&mut Member>> = self.helpers.iter_mut().map(Mutex::new).collect();
        let help = |number: usize| {
            let mut helper = lock(&helpers[number - 1]);
            if !std::mem::replace(&mut helper.has_started, true) {
                helper.recursion.start(goal, store);
            }
            helper.run(store, u64::MAX, &must_stop);
        };
        let mut work = 0;
        self.workers.lead(help, |recruit| {
            recruit();
            work = self.leader.run(store, quota, &must_stop);
            must_stop.store(true, Ordering::Relaxed);
        });
        work
    }

    /// Gives the helpers a rest unless they have added enough.
    fn judge_helpers(&mut self) {
        let by_leader = self.leader.done.nodes;
        let mut distinct = 0;
        for member in self.members() {
            let Done { nodes, claimed_nodes, .. } = std::mem::take(&mut member.done);
            distinct += nodes - claimed_nodes;
        }
        if 100 * distinct >= (100 + LEAST_GAIN) * by_leader {
            self.next_rest = (self.next_rest / 2).max(SHORTEST_REST);
        } else {
            self.rest = self.next_rest;
            self.next_rest = (2 * self.next_rest).min(LONGEST_REST);
        }
    }
}

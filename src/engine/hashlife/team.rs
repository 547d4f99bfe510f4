//! A jump on several threads.
//!
//! No work is handed out. Every thread runs a whole [recursion](super::recursion) of its own towards the same result,
//! in one store. At the top they all do the same. But further down the queues are longer than a batch, and there each
//! takes nodes that no other has claimed. So the threads spread over the pattern by themselves, and each finds the
//! results of the others in the store.
//!
//! No thread ever waits for another's result. The *leader*, which is the caller's thread, can finish the jump alone,
//! and the *helpers* can be stopped or dropped between any two stages.
//!
//! If few squares change at a time, the queues stay short and the threads only repeat each other's work. The helpers
//! then rest, for longer and longer.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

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

/// The helpers rest unless the team gets through this many per cent more nodes than the leader takes.
const LEAST_GAIN: u64 = 40;

#[derive(Clone, Debug)]
struct Member {
    recursion: Recursion,
    searches: Box<Searches>,
    /// For a helper, whether its recursion is on the way to the present goal.
    has_started: bool,
    /// What it has done in the present [run](Team::run).
    done: Done,
}

/// How the team has done since the helpers were last judged.
#[derive(Clone, Copy, Debug, Default)]
struct Record {
    leaders_work: u64,
    leaders_nodes: u64,
    distinct_nodes: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Team {
    leader: Member,
    helpers: Vec<Member>,
    workers: Workers,
    record: Record,
    /// The work that the leader must still do alone, and the length of the next rest.
    rest: u64,
    next_rest: u64,
}

impl Member {
    fn new(recursion: Recursion) -> Self {
        Self { recursion, searches: Box::default(), has_started: false, done: Done::default() }
    }

    fn run(&mut self, store: OpenStore<'_>, quota: u64, must_stop: &AtomicBool) {
        self.done = self.recursion.run(store, &mut self.searches, quota, must_stop);
    }
}

impl Team {
    pub(super) fn new(leaves: Arc<dyn Leaves>, streams: Option<Streams>, workers: Workers) -> Self {
        let leader = Member::new(Recursion::new(leaves, streams, 0));
        Self {
            leader,
            helpers: Vec::new(),
            workers,
            record: Record::default(),
            rest: SHORTEST_REST,
            next_rest: SHORTEST_REST,
        }
    }

    pub(super) fn start(&mut self, goal: Goal, store: &mut Store) {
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

    /// Works until the result is there, the store is short of room, or the leader has spent `quota`.
    ///
    /// Returns about the work that one thread would have needed. That does not depend on how busy the cores are.
    pub(super) fn run(&mut self, store: &mut Store, quota: u64) -> u64 {
        let threads = if self.rest > 0 { 1 } else { self.workers.count() };
        let work = if threads > 1 && OpenStore::new(store, threads).has_room() {
            self.run_with_helpers(OpenStore::new(store, threads), quota);
            self.review()
        } else {
            self.leader.run(OpenStore::new(store, 1), quota, &AtomicBool::new(false));
            self.rest = self.rest.saturating_sub(self.leader.done.work);
            self.leader.done.work
        };
        self.members().for_each(|member| member.recursion.report_to(store));
        work
    }

    fn run_with_helpers(&mut self, store: OpenStore<'_>, quota: u64) {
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
        self.workers.lead(help, |recruit| {
            recruit();
            self.leader.run(store, quota, &must_stop);
            must_stop.store(true, Ordering::Relaxed);
        });
    }

    /// Adds up what all have done, and gives the helpers a rest if they add too little. Returns the work, without the
    /// share that only repeated another thread's.
    fn review(&mut self) -> u64 {
        self.record.leaders_work += self.leader.done.work;
        self.record.leaders_nodes += self.leader.done.nodes;
        let (mut work, mut distinct_nodes) = (0, 0);
        for member in self.members() {
            let done = std::mem::take(&mut member.done);
            let own_nodes = done.nodes - done.claimed_nodes;
            // Count the share of its work that went to its own nodes. Adding 1 counts all of it if it took none.
            work += (u128::from(done.work) * u128::from(own_nodes + 1) / u128::from(done.nodes + 1)) as u64;
            distinct_nodes += own_nodes;
        }
        self.record.distinct_nodes += distinct_nodes;

        if self.record.leaders_work >= WORK_TO_JUDGE {
            let Record { leaders_nodes, distinct_nodes, .. } = std::mem::take(&mut self.record);
            if 100 * distinct_nodes >= (100 + LEAST_GAIN) * leaders_nodes {
                self.next_rest = (self.next_rest / 2).max(SHORTEST_REST);
            } else {
                self.rest = self.next_rest;
                self.next_rest = (2 * self.next_rest).min(LONGEST_REST);
            }
        }
        work
    }
}

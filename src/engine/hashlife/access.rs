//! The store as a thread of the recursion uses it.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU32, Ordering};

use super::lookup::{Finder, OpenTable, Searches};
use super::store::{Node, PENDING, Span, Store, StoredLeaf, UNKNOWN};
use crate::kernel::Stepper;
use crate::quadtree::{Id, Leaf, Nodes, leaf_index};

/// The store while some threads read it and add to it. It does not grow meanwhile.
#[derive(Clone, Copy)]
pub(super) struct OpenStore<'a> {
    nodes: OpenTable<'a, Node>,
    leaves: OpenTable<'a, StoredLeaf>,
    pub(super) stepper: &'a Stepper,
    /// The most threads that use it at once.
    pub(super) threads: usize,
}

impl<'a> OpenStore<'a> {
    pub(super) fn new(store: &'a mut Store, threads: usize) -> Self {
        let Store { nodes, leaves, stepper, .. } = store;
        Self {
            nodes: OpenTable::new(nodes, threads),
            leaves: OpenTable::new(leaves, threads),
            stepper,
            threads,
        }
    }

    /// One thread's means to add squares.
    pub(super) fn access(self, searches: &'a mut Searches) -> Access<'a> {
        Access { store: self, nodes: self.nodes.finder(), leaves: self.leaves.finder(), searches }
    }

    /// Whether every thread can make one more batch of look-ups in each table.
    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        self.nodes.has_room() && self.leaves.has_room()
    }

    #[inline(always)]
    pub(super) fn prefetch_node(&self, id: Id) {
        self.nodes.prefetch(id as usize);
    }

    #[inline(always)]
    pub(super) fn prefetch_leaf(&self, id: Id) {
        self.leaves.prefetch(leaf_index(id));
    }

    #[inline(always)]
    fn result_word(&self, id: Id, span: Span) -> &AtomicU32 {
        self.nodes.word_after_key(id as usize, span as usize)
    }

    #[inline(always)]
    pub(super) fn result(&self, id: Id, span: Span) -> Id {
        self.result_word(id, span).load(Ordering::Acquire)
    }

    /// Two threads may both set a result. Equal squares have one id, so they then set the same.
    #[inline(always)]
    pub(super) fn set_result(&self, id: Id, span: Span, result: Id) {
        self.result_word(id, span).store(result, Ordering::Release);
    }

    /// Makes a result [`PENDING`] if it is [`UNKNOWN`]. Returns what it was.
    #[inline(always)]
    pub(super) fn claim(&self, id: Id, span: Span) -> Id {
        let word = self.result_word(id, span);
        if self.threads > 1 {
            let (Ok(old) | Err(old)) =
                word.compare_exchange(UNKNOWN, PENDING, Ordering::Acquire, Ordering::Acquire);
            return old;
        }
        let old = word.load(Ordering::Relaxed);
        word.store(select_unpredictable(old == UNKNOWN, PENDING, old), Ordering::Relaxed);
        old
    }
}

impl Nodes for OpenStore<'_> {
    #[inline(always)]
    fn children(&self, id: Id) -> [Id; 4] {
        *self.nodes.key(id as usize)
    }

    #[inline(always)]
    fn leaf(&self, id: Id) -> Leaf {
        *self.leaves.key(leaf_index(id))
    }
}

/// One thread's use of the store. Whatever it adds takes from the room that [`OpenStore::has_room`] promises.
pub(super) struct Access<'a> {
    pub(super) store: OpenStore<'a>,
    nodes: Finder<'a, Node>,
    leaves: Finder<'a, StoredLeaf>,
    searches: &'a mut Searches,
}

impl Access<'_> {
    /// The node with these children.
    pub(super) fn join(&mut self, children: [Id; 4]) -> Id {
        self.nodes.find_one(children, self.store.stepper)
    }

    pub(super) fn add_leaf(&mut self, leaf: Leaf) -> Id {
        self.leaves.find_one(leaf, self.store.stepper)
    }

    /// Puts into `ids` the node with each of these sets of children.
    pub(super) fn join_all(&mut self, children: &[[Id; 4]], ids: &mut [Id]) {
        self.nodes.find_all(children, ids, self.searches, self.store.stepper);
    }

    pub(super) fn add_leaves(&mut self, leaves: &[Leaf], ids: &mut [Id]) {
        self.leaves.find_all(leaves, ids, self.searches, self.store.stepper);
    }

    /// How many of the nodes that this thread has asked for were new.
    pub(super) fn new_nodes(&self) -> u64 {
        self.nodes.added
    }
}

//! Sums over the leaves of a node, such as its population.
//!
//! The sum of each node is remembered. So after a short jump, only the nodes that are new are walked.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::quadtree::{EMPTY, Id, LEAF_TAG, Leaf, Nodes};

#[derive(Debug)]
pub(super) struct Tally {
    /// What a leaf other than the empty one adds to the sum.
    pub(super) value: fn(&Leaf) -> u32,
    /// One more than the sum of each node, by id. It is 0 if it is not known, or does not fit 32 bits.
    small_sums: Mutex<Vec<u32>>,
}

impl Tally {
    pub(super) fn new(value: fn(&Leaf) -> u32) -> Self {
        Self { value, small_sums: Mutex::default() }
    }

    pub(super) fn forget(&mut self) {
        self.small_sums = Mutex::default();
    }

    /// `store` has `node_count` nodes.
    pub(super) fn sum(&self, store: &impl Nodes, node_count: usize, id: Id) -> u128 {
        let mut small_sums = self.small_sums.lock().unwrap_or_else(PoisonError::into_inner);
        if small_sums.is_empty() {
            // Memory that is allocated as zeros costs nothing until it is used.
            *small_sums = vec![0; node_count];
        } else {
            small_sums.resize(node_count, 0);
        }
        Walk { store, value: self.value, small_sums, large_sums: HashMap::default() }.sum(id)
    }
}

struct Walk<'a, N> {
    store: &'a N,
    value: fn(&Leaf) -> u32,
    small_sums: MutexGuard<'a, Vec<u32>>,
    /// Few nodes have sums this large, so they are remembered only for one walk.
    large_sums: HashMap<Id, u128, FxBuildHasher>,
}

impl<N: Nodes> Walk<'_, N> {
    fn sum(&mut self, id: Id) -> u128 {
        if id == EMPTY {
            return 0;
        }
        if id & LEAF_TAG != 0 {
            return (self.value)(&self.store.leaf(id)).into();
        }
        if let small @ 1.. = self.small_sums[id as usize] {
            return (small - 1).into();
        }
        if let Some(&large) = self.large_sums.get(&id) {
            return large;
        }
        let mut sum = 0u128;
        for child in self.store.children(id) {
            sum = sum.saturating_add(self.sum(child));
        }
        match u32::try_from(sum.saturating_add(1)) {
            Ok(small) => self.small_sums[id as usize] = small,
            Err(_) => _ = self.large_sums.insert(id, sum),
        }
        sum
    }
}

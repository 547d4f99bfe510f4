//! The store, shared with the patterns that have been taken from it and not yet copied.
//!
//! Those patterns are [loans](crate::quadtree::Loans). They may be read on any thread, so the store is behind a
//! lock. The engine takes it for one batch of work at a time.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::store::Store;
use crate::limits::Budget;
use crate::quadtree::{LazyTree, Loans, SharedNodes, Square};

#[derive(Debug)]
pub(super) struct SharedStore {
    store: Arc<RwLock<Store>>,
    loans: Loans,
}

impl SharedStore {
    pub(super) fn new(store: Store) -> Self {
        Self { store: Arc::new(RwLock::new(store)), loans: Loans::default() }
    }

    pub(super) fn read(&self) -> RwLockReadGuard<'_, Store> {
        self.store.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// The store, for adding squares and results. The squares that it has must keep their ids.
    pub(super) fn write(&mut self) -> RwLockWriteGuard<'_, Store> {
        self.store.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// The store, for any change at all. The loans are recalled first.
    pub(super) fn write_without_loans(&mut self) -> RwLockWriteGuard<'_, Store> {
        self.loans.recall();
        self.write()
    }

    pub(super) fn into_store(mut self) -> Store {
        self.loans.recall();
        loop {
            match Arc::try_unwrap(self.store) {
                Ok(lock) => return lock.into_inner().unwrap_or_else(PoisonError::into_inner),
                // Another thread is just dropping a loan, and will be done in a moment.
                Err(store) => self.store = store,
            }
            std::thread::yield_now();
        }
    }

    pub(super) fn lend(&self, root: Square, population: u128, budget: &Budget) -> LazyTree {
        self.loans.lend(self.store.clone(), root, population, budget)
    }

    /// The root of `cells`, if they are on loan from this store.
    pub(super) fn root_of(&self, cells: &LazyTree) -> Option<Square> {
        let nodes: SharedNodes = self.store.clone();
        cells.root_in(&nodes)
    }
}

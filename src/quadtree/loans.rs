//! Cells that stay in HashLife's own store until a [tree is needed](super::lazy).
//!
//! HashLife never changes a square, so the id of its root names that generation for as long as the squares keep
//! their numbers. A *loan* is such a root, and is made without copying anything.
//!
//! Before the engine renumbers or frees its squares, it *recalls* the loans that are left. Their squares are
//! copied to one store that they share, so what they have in common is still stored once.

use std::sync::{Arc, Mutex, PoisonError, RwLock, Weak};

use super::copy::copy_together;
use super::lazy::{Deferred, LazyTree, Source};
use super::{Nodes, Square};
use crate::limits::Budget;

/// A store of squares that loans can read.
pub(crate) type SharedNodes = Arc<RwLock<dyn Nodes + Send + Sync>>;

pub(super) struct Loan {
    nodes: SharedNodes,
    root: Square,
    /// Whether `nodes` is no longer the engine's store.
    pub(super) is_recalled: bool,
}

impl Loan {
    pub(super) fn read<T>(&self, read: impl FnOnce(&dyn Nodes, Square) -> T) -> T {
        read(&*self.nodes.read().unwrap_or_else(PoisonError::into_inner), self.root)
    }

    pub(super) fn root_in(&self, nodes: &SharedNodes) -> Option<Square> {
        Arc::ptr_eq(&self.nodes, nodes).then_some(self.root)
    }
}

/// The loans from one store. Dropping this recalls them.
#[derive(Debug, Default)]
pub(crate) struct Loans(Mutex<Vec<Weak<Deferred>>>);

impl Loans {
    /// Lends the cells of `root`, of which there are `population`. A copy will count against `budget`.
    pub(crate) fn lend(
        &self,
        nodes: SharedNodes,
        root: Square,
        population: u128,
        budget: &Budget,
    ) -> LazyTree {
        let loan = Loan { nodes, root, is_recalled: false };
        let bounds = loan.read(|nodes, root| root.bounds(&nodes));
        let borrower = Deferred::new(Source::Loan(loan), population, bounds, budget);
        let mut borrowers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if borrowers.len() == borrowers.capacity() {
            // Before the list grows, forget those that have been dropped.
            borrowers.retain(|borrower| borrower.strong_count() > 0);
        }
        borrowers.push(Arc::downgrade(&borrower));
        LazyTree::Lent(borrower)
    }

    /// Makes every loan independent of the store. The caller must not hold the store's lock.
    pub(crate) fn recall(&mut self) {
        let borrowers = std::mem::take(self.0.get_mut().unwrap_or_else(PoisonError::into_inner));
        let borrowers: Vec<Arc<Deferred>> = borrowers.iter().filter_map(Weak::upgrade).collect();
        if let [only] = &borrowers[..] {
            // A store for one loan would only be copied once more.
            only.tree();
        }

        let mut sources: Vec<_> = borrowers.iter().map(|borrower| borrower.source()).collect();
        let mut loans = Vec::new();
        for (borrower, source) in borrowers.iter().zip(&mut sources) {
            if borrower.has_tree() {
                **source = None;
            } else if let Some(Source::Loan(loan)) = &mut **source {
                loans.push(loan);
            }
        }
        if !loans.is_empty() {
            let budgets = borrowers.iter().map(|borrower| &borrower.budget);
            move_to_one_store(loans, budgets.min_by_key(|budget| budget.limit()));
        }
    }
}

/// Copies the squares of `loans`, which are all from one store, to a new one that counts against `budget`.
fn move_to_one_store(loans: Vec<&mut Loan>, budget: Option<&Budget>) {
    let mut roots: Vec<Square> = loans.iter().map(|loan| loan.root).collect();
    let mut squares = loans[0].read(|nodes, _| copy_together(&nodes, &mut roots));
    if let Some(budget) = budget {
        squares.charge_to(budget);
    }
    let nodes: SharedNodes = Arc::new(RwLock::new(squares));
    for (loan, root) in loans.into_iter().zip(roots) {
        *loan = Loan { nodes: nodes.clone(), root, is_recalled: true };
    }
}

impl Drop for Loans {
    fn drop(&mut self) {
        self.recall();
    }
}

//! Cells that are copied out of an engine only when they are needed.
//!
//! HashLife never changes a square, so the id of its root names that generation for as long as the squares
//! keep their numbers. A [`LazyTree`] can therefore be a *loan*: a root in the engine's own store, made without
//! copying anything. The copy is made when someone first needs the whole [`Tree`].
//!
//! Before the engine renumbers or frees its squares, it [recalls](Loans::recall) the loans that are left. Their
//! squares are copied to one store that they share, so what they have in common is still stored once.
//!
//! Invariant: whoever locks both a loan's source and a store locks the source first.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock, Weak};

use super::copy::copy_together;
use super::{Nodes, Square, Tree};
use crate::geometry::Area;
use crate::limits::Budget;

/// A store of squares that loans can read.
pub(crate) type SharedNodes = Arc<RwLock<dyn Nodes + Send + Sync>>;

/// A tree, or a loan from which it is made on first use.
#[derive(Clone)]
pub(crate) enum LazyTree {
    Ready(Tree),
    Lent(Arc<Loan>),
}

pub(crate) struct Loan {
    population: u128,
    bounds: Option<Area>,
    /// What the copy will count against.
    budget: Budget,
    /// It is `None` only once `copy` is set.
    source: Mutex<Option<Source>>,
    copy: OnceLock<Tree>,
}

struct Source {
    nodes: SharedNodes,
    root: Square,
}

impl Source {
    fn read<T>(&self, read: impl FnOnce(&dyn Nodes, Square) -> T) -> T {
        read(&*self.nodes.read().unwrap_or_else(PoisonError::into_inner), self.root)
    }
}

impl Loan {
    fn source(&self) -> MutexGuard<'_, Option<Source>> {
        self.source.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tree(&self) -> &Tree {
        self.copy.get_or_init(|| {
            let source = self.source();
            let source = source.as_ref().expect("a loan keeps its source until it has been copied");
            let copy = source.read(|nodes, root| Tree::copy_of(&nodes, root, Area::EVERYWHERE));
            copy.charged_to(&self.budget)
        })
    }
}

impl LazyTree {
    pub(crate) fn population(&self) -> u128 {
        match self {
            Self::Ready(tree) => tree.population(),
            Self::Lent(loan) => loan.population,
        }
    }

    pub(crate) fn bounds(&self) -> Option<Area> {
        match self {
            Self::Ready(tree) => tree.bounds(),
            Self::Lent(loan) => loan.bounds,
        }
    }

    /// The tree, which is copied now if it has not been.
    pub(crate) fn get(&self) -> &Tree {
        match self {
            Self::Ready(tree) => tree,
            Self::Lent(loan) => loan.tree(),
        }
    }

    pub(crate) fn into_tree(self) -> Tree {
        match self {
            Self::Ready(tree) => tree,
            Self::Lent(loan) => loan.tree().clone(),
        }
    }

    /// The tree, to be edited.
    pub(crate) fn get_mut(&mut self) -> &mut Tree {
        match self {
            Self::Ready(tree) => tree,
            Self::Lent(loan) => {
                *self = Self::Ready(loan.tree().clone());
                self.get_mut()
            }
        }
    }

    /// Calls `read` with the squares and the root, wherever they are. This makes no copy.
    pub(crate) fn read<T>(&self, read: impl FnOnce(&dyn Nodes, Square) -> T) -> T {
        if let Self::Lent(loan) = self
            && loan.copy.get().is_none()
            && let Some(source) = &*loan.source()
        {
            return source.read(read);
        }
        read(self.get(), self.get().root())
    }

    /// The cells in `window`. Of a loan, only those are copied.
    pub(crate) fn cropped(&self, window: Area) -> Tree {
        if self.bounds().is_none_or(|bounds| window.covers(bounds)) {
            return self.get().clone();
        }
        self.read(|nodes, root| Tree::copy_of(&nodes, root, window))
    }

    /// The root, if this is a loan from `nodes` that has not been recalled.
    pub(crate) fn root_in(&self, nodes: &SharedNodes) -> Option<Square> {
        let Self::Lent(loan) = self else { return None };
        let source = loan.source();
        source.as_ref().filter(|source| Arc::ptr_eq(&source.nodes, nodes)).map(|source| source.root)
    }
}

impl Default for LazyTree {
    fn default() -> Self {
        Self::Ready(Tree::default())
    }
}

/// The loans from one store. Dropping this recalls them.
#[derive(Debug, Default)]
pub(crate) struct Loans(Mutex<Vec<Weak<Loan>>>);

impl Loans {
    /// Lends the cells of `root`, of which there are `population`. A copy will count against `budget`.
    pub(crate) fn lend(
        &self,
        nodes: SharedNodes,
        root: Square,
        population: u128,
        budget: &Budget,
    ) -> LazyTree {
        let source = Source { nodes, root };
        let loan = Arc::new(Loan {
            population,
            bounds: source.read(|nodes, root| root.bounds(&nodes)),
            budget: budget.clone(),
            source: Mutex::new(Some(source)),
            copy: OnceLock::new(),
        });
        let mut loans = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if loans.len() == loans.capacity() {
            // Before the list grows, forget the loans that have been dropped.
            loans.retain(|loan| loan.strong_count() > 0);
        }
        loans.push(Arc::downgrade(&loan));
        LazyTree::Lent(loan)
    }

    /// Makes every loan independent of the store. The caller must not hold the store's lock.
    pub(crate) fn recall(&mut self) {
        let loans = std::mem::take(self.0.get_mut().unwrap_or_else(PoisonError::into_inner));
        let loans: Vec<Arc<Loan>> = loans.iter().filter_map(Weak::upgrade).collect();
        let (copied, waiting): (Vec<_>, Vec<_>) =
            loans.into_iter().partition(|loan| loan.copy.get().is_some());
        for loan in copied {
            *loan.source() = None;
        }
        match &waiting[..] {
            [] => {}
            [only] => {
                only.tree();
                *only.source() = None;
            }
            several => move_to_one_store(several),
        }
    }
}

/// Copies the squares of `loans`, which all have the same source, to a new store, and makes that their source.
fn move_to_one_store(loans: &[Arc<Loan>]) {
    let mut guards: Vec<_> = loans.iter().map(|loan| loan.source()).collect();
    let sources: Vec<&mut Source> = guards.iter_mut().filter_map(|guard| guard.as_mut()).collect();
    let mut roots: Vec<Square> = sources.iter().map(|source| source.root).collect();
    let mut squares = sources[0].read(|nodes, _| copy_together(&nodes, &mut roots));
    if let Some(strictest) = loans.iter().map(|loan| &loan.budget).min_by_key(|budget| budget.limit()) {
        squares.charge_to(strictest);
    }
    let nodes: SharedNodes = Arc::new(RwLock::new(squares));
    for (source, root) in sources.into_iter().zip(roots) {
        *source = Source { nodes: nodes.clone(), root };
    }
}

impl Drop for Loans {
    fn drop(&mut self) {
        self.recall();
    }
}

//! Cells from an engine, which are made into a tree only when one is needed.
//!
//! Making a tree costs what the whole pattern costs, and most of the patterns in a history for undo are never
//! read. So an engine may hand out a [`Source`] instead, which costs only what has changed.
//!
//! Invariant: whoever locks both a source and a store of squares locks the source first.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::loans::{Loan, SharedNodes};
use super::{Square, Tree};
use crate::geometry::Area;
use crate::limits::Budget;

/// A tree, or what it will be made from.
#[derive(Clone)]
pub(crate) enum LazyTree {
    Ready(Tree),
    Lent(Arc<Deferred>),
}

pub(crate) struct Deferred {
    population: u128,
    bounds: Option<Area>,
    /// What the tree will count against.
    pub(super) budget: Budget,
    /// It is `None` only once `tree` is set.
    source: Mutex<Option<Source>>,
    tree: OnceLock<Tree>,
}

pub(super) enum Source {
    Loan(Loan),
    Recipe(Box<dyn Recipe>),
}

/// Cells in an engine's own form, which never change.
pub(crate) trait Recipe: Any + Send {
    /// A copy of the cells inside `window`.
    fn tree(&self, window: Area) -> Tree;
}

impl Source {
    fn tree(&self, window: Area) -> Tree {
        match self {
            Self::Loan(loan) => loan.read(|nodes, root| Tree::copy_of(&nodes, root, window)),
            Self::Recipe(recipe) => recipe.tree(window),
        }
    }
}

impl Deferred {
    pub(super) fn new(source: Source, population: u128, bounds: Option<Area>, budget: &Budget) -> Arc<Self> {
        let source = Mutex::new(Some(source));
        Arc::new(Self { population, bounds, budget: budget.clone(), source, tree: OnceLock::new() })
    }

    pub(super) fn source(&self) -> MutexGuard<'_, Option<Source>> {
        self.source.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn has_tree(&self) -> bool {
        self.tree.get().is_some()
    }

    pub(super) fn tree(&self) -> &Tree {
        if let Some(tree) = self.tree.get() {
            return tree;
        }
        let mut source = self.source();
        let tree = self.tree.get_or_init(|| {
            let source = source.as_ref().expect("the source is kept until the tree has been made");
            source.tree(Area::EVERYWHERE).charged_to(&self.budget)
        });
        // A source may hold many times the memory of the tree. But one that is in an engine costs nothing, and
        // the engine can go back to it.
        let is_in_engine = matches!(&*source, Some(Source::Loan(loan)) if !loan.is_recalled);
        if !is_in_engine {
            *source = None;
        }
        tree
    }
}

impl LazyTree {
    /// The cells of `recipe`, which has this `population` and these `bounds`. A tree will count against `budget`.
    pub(crate) fn from_recipe(
        recipe: impl Recipe,
        population: u128,
        bounds: Option<Area>,
        budget: &Budget,
    ) -> Self {
        Self::Lent(Deferred::new(Source::Recipe(Box::new(recipe)), population, bounds, budget))
    }

    pub(crate) fn population(&self) -> u128 {
        match self {
            Self::Ready(tree) => tree.population(),
            Self::Lent(deferred) => deferred.population,
        }
    }

    pub(crate) fn bounds(&self) -> Option<Area> {
        match self {
            Self::Ready(tree) => tree.bounds(),
            Self::Lent(deferred) => deferred.bounds,
        }
    }

    /// The tree, which is made now if it has not been.
    pub(crate) fn get(&self) -> &Tree {
        match self {
            Self::Ready(tree) => tree,
            Self::Lent(deferred) => deferred.tree(),
        }
    }

    pub(crate) fn into_tree(self) -> Tree {
        self.get().clone()
    }

    /// The tree, to be edited.
    pub(crate) fn get_mut(&mut self) -> &mut Tree {
        match self {
            Self::Ready(tree) => tree,
            Self::Lent(deferred) => {
                *self = Self::Ready(deferred.tree().clone());
                self.get_mut()
            }
        }
    }

    /// The cells in `window`. If that is only some of them, no tree is made of the rest.
    pub(crate) fn cropped(&self, window: Area) -> Tree {
        if let Self::Lent(deferred) = self
            && !deferred.has_tree()
            && self.bounds().is_some_and(|bounds| !window.covers(bounds))
            && let Some(source) = &*deferred.source()
        {
            return source.tree(window);
        }
        self.get().cropped(window)
    }

    /// The tree, if it has been made.
    pub(crate) fn ready(&self) -> Option<&Tree> {
        match self {
            Self::Ready(tree) => Some(tree),
            Self::Lent(deferred) => deferred.tree.get(),
        }
    }

    /// The root, if these cells are on loan from `nodes`.
    pub(crate) fn root_in(&self, nodes: &SharedNodes) -> Option<Square> {
        let Self::Lent(deferred) = self else { return None };
        let Some(Source::Loan(loan)) = &*deferred.source() else { return None };
        loan.root_in(nodes)
    }

    /// Calls `read` with the recipe, if there still is one and it is an `R`.
    pub(crate) fn with_recipe<R: Recipe, T>(&self, read: impl FnOnce(&R) -> T) -> Option<T> {
        let Self::Lent(deferred) = self else { return None };
        let Some(Source::Recipe(recipe)) = &*deferred.source() else { return None };
        let recipe: &dyn Any = recipe.as_ref();
        recipe.downcast_ref().map(read)
    }
}

impl Default for LazyTree {
    fn default() -> Self {
        Self::Ready(Tree::default())
    }
}

//! The squares of a finished tree, with their populations.

use super::edit::Edits;
use super::{Id, Leaf, Nodes, TreeBuilder, is_leaf, leaf_population};
use crate::Result;
use crate::limits::{Budget, List};

/// Leaves and nodes by index. Index 0 of each is the empty square.
#[derive(Debug)]
pub(super) struct Store {
    pub(super) squares: TreeBuilder,
    /// The population of each node.
    populations: List<u128>,
    /// Present once the store has been edited in place.
    pub(super) edits: Option<Box<Edits>>,
}

impl Store {
    pub(super) fn new(mut squares: TreeBuilder) -> Result<Self> {
        squares.leaves.shrink();
        squares.nodes.shrink();
        let mut populations = List::of_one(0, squares.budget());
        populations.reserve(squares.nodes.values().len() - 1)?;
        let mut store = Self { squares, populations, edits: None };
        store.count_new_nodes()?;
        Ok(store)
    }

    /// Works out the populations of the nodes that have none yet.
    pub(super) fn count_new_nodes(&mut self) -> Result<()> {
        for index in self.populations.len()..self.nodes().len() {
            let quadrants = self.nodes()[index].map(|child| self.population(child));
            self.populations.push(quadrants.into_iter().fold(0, u128::saturating_add))?;
        }
        Ok(())
    }

    pub(super) fn leaves(&self) -> &[Leaf] {
        self.squares.leaves.values()
    }

    pub(super) fn nodes(&self) -> &[[Id; 4]] {
        self.squares.nodes.values()
    }

    pub(super) fn population(&self, id: Id) -> u128 {
        if is_leaf(id) {
            leaf_population(&self.squares.leaf(id)).into()
        } else {
            self.populations[id as usize]
        }
    }

    pub(super) fn memory(&self) -> u64 {
        self.squares.leaves.memory() + self.squares.nodes.memory() + self.populations.memory()
    }

    /// Moves the claims to `budget`, even if they do not fit.
    pub(super) fn charge_to(&mut self, budget: &Budget) {
        self.squares.charge_to(budget);
        self.populations.charge_to(budget);
    }
}

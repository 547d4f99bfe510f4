//! Making trees, from the leaves up.

use super::distinct::Distinct;
use super::store::Store;
use super::{EMPTY, Id, LEAF_TAG, Leaf, Nodes, Square, Tree, leaf_index};
use crate::Result;
use crate::limits::{Budget, unbudgeted};

/// Gives each distinct square one id, within a memory budget.
#[derive(Debug)]
pub(crate) struct TreeBuilder {
    pub(super) leaves: Distinct<Leaf>,
    pub(super) nodes: Distinct<[Id; 4]>,
}

impl TreeBuilder {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self::with_leaves(Distinct::new([0; 16], budget))
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(&Budget::unlimited())
    }

    /// A builder that starts with these leaves, and has their budget.
    pub(super) fn with_leaves(leaves: Distinct<Leaf>) -> Self {
        Self { nodes: Distinct::new([EMPTY; 4], leaves.budget()), leaves }
    }

    pub(super) fn budget(&self) -> &Budget {
        self.leaves.budget()
    }

    pub(crate) fn add_leaf(&mut self, leaf: Leaf) -> Result<Id> {
        if leaf == [0; 16] {
            return Ok(EMPTY);
        }
        Ok(self.leaves.index_of(leaf)? | LEAF_TAG)
    }

    /// The square whose quadrants are `children`, which are of one level.
    pub(crate) fn join(&mut self, children: [Id; 4]) -> Result<Id> {
        if children == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        self.nodes.index_of(children)
    }

    /// The square made of 2^`levels` × 2^`levels` places, given the (column, row, id) of those
    /// that are occupied, each once.
    pub(crate) fn assemble(&mut self, parts: &mut [(u64, u64, Id)], levels: u32) -> Result<Id> {
        let Some(&(_, _, first)) = parts.first() else { return Ok(EMPTY) };
        if levels == 0 {
            return Ok(first);
        }
        // This bit of a column or a row tells which half it is in.
        let bit = levels - 1;
        let is_in_first_half = |coordinate: u64| u128::from(coordinate) >> bit & 1 == 0;
        let (north, south) = partition(parts, |&(_, row, _)| is_in_first_half(row));
        let (nw, ne) = partition(north, |&(column, _, _)| is_in_first_half(column));
        let (sw, se) = partition(south, |&(column, _, _)| is_in_first_half(column));
        let children = [
            self.assemble(nw, levels - 1)?,
            self.assemble(ne, levels - 1)?,
            self.assemble(sw, levels - 1)?,
            self.assemble(se, levels - 1)?,
        ];
        self.join(children)
    }

    /// The tree under `root`, whose level must be at most 120. It counts against the budget for as
    /// long as it lives. The caller sees to it that its bounds fit `i64` before it reads any cell.
    pub(crate) fn try_finish(self, root: Square) -> Result<Tree> {
        Ok(Tree::new(Store::new(self)?, root))
    }

    /// As [`try_finish`](Self::try_finish), but the tree is made and counted even if it does not fit.
    pub(crate) fn finish(mut self, root: Square) -> Tree {
        let budget = self.budget().clone();
        self.charge_to(&Budget::unlimited());
        unbudgeted(self.try_finish(root)).charged_to(&budget)
    }

    pub(super) fn charge_to(&mut self, budget: &Budget) {
        self.leaves.charge_to(budget);
        self.nodes.charge_to(budget);
    }
}

impl Nodes for TreeBuilder {
    #[inline]
    fn children(&self, id: Id) -> [Id; 4] {
        self.nodes.values()[id as usize]
    }

    #[inline]
    fn leaf(&self, id: Id) -> Leaf {
        self.leaves.values()[leaf_index(id)]
    }
}

/// Reorders the items, and splits them into those that go first and the rest.
pub(crate) fn partition<T>(items: &mut [T], goes_first: impl Fn(&T) -> bool) -> (&mut [T], &mut [T]) {
    let mut boundary = 0;
    for index in 0..items.len() {
        // An item that stays causes a swap that changes nothing. That is quicker than a branch, which
        // the processor could not predict.
        let moves = goes_first(&items[index]);
        items.swap(boundary, if moves { index } else { boundary });
        boundary += usize::from(moves);
    }
    items.split_at_mut(boundary)
}

//! HashLife's nodes and leaves, with their remembered results, inside the memory budget.

use bytemuck::{Pod, Zeroable};

use super::table::{Entry, MOST_KEYS, Table};
use crate::Result;
use crate::kernel::Stepper;
use crate::limits::Budget;
use crate::quadtree::{Id, LEAF_TAG, Leaf, Nodes, Tree, leaf_index};

/// A result that has not been asked for, and one that is being worked out.
pub(super) const UNKNOWN: Id = Id::MAX;
pub(super) const PENDING: Id = Id::MAX - 1;

/// Which of a node's results: that of its longest jump, or of the shorter one that the present step
/// asks of its level.
pub(super) const FULL: usize = 0;
pub(super) const PARTIAL: usize = 1;

/// The most entries in a table: ids have 31 bits, and two values are taken.
pub(super) const MOST_ENTRIES: usize = LEAF_TAG as usize - 2;

/// Small tables grow fourfold, because rebuilding the index costs more than the room.
const SMALL_TABLE: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    pub(super) children: [Id; 4],
    pub(super) results: [Id; 2],
}

impl Entry for Node {
    type Key = [Id; 4];
    const TAG: Id = 0;

    #[inline(always)]
    fn new(children: [Id; 4]) -> Self {
        Self { children, results: [UNKNOWN; 2] }
    }

    #[inline(always)]
    fn key(&self) -> &[Id; 4] {
        &self.children
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct StoredLeaf(pub(super) Leaf);

impl Entry for StoredLeaf {
    type Key = Leaf;
    const TAG: Id = LEAF_TAG;

    #[inline(always)]
    fn new(leaf: Leaf) -> Self {
        Self(leaf)
    }

    #[inline(always)]
    fn key(&self) -> &Leaf {
        &self.0
    }
}

#[derive(Clone, Debug)]
pub(super) struct Store {
    pub(super) nodes: Table<Node>,
    pub(super) leaves: Table<StoredLeaf>,
    /// The nodes that have a partial result.
    pub(super) partial: Vec<Id>,
}

pub(super) fn bytes(nodes: usize, leaves: usize) -> u128 {
    nodes as u128 * Node::BYTES as u128 + leaves as u128 * StoredLeaf::BYTES as u128
}

impl Store {
    /// A store in which the squares of `tree` have the ids that they have there.
    pub(super) fn new(tree: &Tree, budget: &Budget) -> Result<Self> {
        fn table<E: Entry>(keys: &[E::Key]) -> Result<Table<E>> {
            let mut table = Table::new();
            table.rebuild(keys.len() + 2 * MOST_KEYS)?;
            table.set_len(keys.len());
            // Entry 0 stays zero: the empty square, whose results are empty too.
            table.entries_mut().iter_mut().zip(keys).skip(1).for_each(|(entry, &key)| *entry = E::new(key));
            table.rebuild(table.capacity())?;
            Ok(table)
        }
        let (leaves, nodes) = tree.squares();
        budget.check(bytes(nodes.len() + 2 * MOST_KEYS, leaves.len() + 2 * MOST_KEYS), "HashLife")?;
        Ok(Self { nodes: table(nodes)?, leaves: table(leaves)?, partial: Vec::new() })
    }

    pub(super) fn memory(&self) -> u128 {
        bytes(self.nodes.capacity(), self.leaves.capacity())
    }

    /// Whether one more batch of look-ups fits in either table.
    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        has_room(&self.nodes) && has_room(&self.leaves)
    }

    /// Enlarges the tables that are full, as far as the budget allows. Tells whether there is room.
    pub(super) fn grow(&mut self, budget: &Budget) -> bool {
        fn grow<E: Entry>(table: &mut Table<E>, elsewhere: u128, budget: &Budget) -> bool {
            let old = table.capacity();
            let mut new = old.saturating_mul(if old < SMALL_TABLE { 4 } else { 2 }).min(MOST_ENTRIES);
            if !budget.allows(2 * (elsewhere + new as u128 * E::BYTES as u128)) {
                // Near the budget, take half of what is left: the other table may need some too.
                let free =
                    u128::from(budget.limit()).saturating_sub(elsewhere + old as u128 * E::BYTES as u128);
                new = new.min(old.saturating_add((free / 2 / E::BYTES as u128) as usize));
            }
            new >= old + old / 4 && table.rebuild(new).is_ok() && has_room(table)
        }
        (has_room(&self.nodes) || grow(&mut self.nodes, bytes(0, self.leaves.capacity()), budget))
            && (has_room(&self.leaves) || grow(&mut self.leaves, bytes(self.nodes.capacity(), 0), budget))
    }

    pub(super) fn forget_partial_results(&mut self) {
        let nodes = self.nodes.entries_mut();
        self.partial.drain(..).for_each(|id| nodes[id as usize].results[PARTIAL] = UNKNOWN);
    }

    /// The node with these children. It takes one place of the room that [`Store::has_room`] promises.
    pub(super) fn join(&mut self, children: [Id; 4], stepper: &Stepper) -> Id {
        self.nodes.find_or_add_one(children, stepper)
    }

    pub(super) fn add_leaf(&mut self, leaf: Leaf, stepper: &Stepper) -> Id {
        self.leaves.find_or_add_one(leaf, stepper)
    }
}

#[inline(always)]
fn has_room<E: Entry>(table: &Table<E>) -> bool {
    table.len() + MOST_KEYS <= table.capacity()
}

impl Nodes for Store {
    #[inline(always)]
    fn children(&self, id: Id) -> [Id; 4] {
        self.nodes.entries()[id as usize].children
    }

    #[inline(always)]
    fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.entries()[leaf_index(id)].0
    }
}

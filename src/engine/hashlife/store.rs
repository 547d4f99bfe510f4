//! HashLife's nodes and leaves, with their remembered results, inside the memory budget.
//!
//! A square is named by an [`Id`]: its number in the table of nodes, or with `LEAF_TAG` set, in the table
//! of leaves. Id 0 is the empty square of every level, and its results are empty too.
//!
//! Invariants:
//! - Equal squares have one id, so comparing ids compares cells.
//! - If only one thread has added squares, those children of a node that are nodes have lower numbers than it has.

use bytemuck::{Pod, Zeroable};

use super::lookup::OpenTable;
use super::table::{Entry, INDEX_BYTES, MOST_KEYS, Table};
use super::tally::Tally;
use crate::Result;
use crate::engine::Allowance;
use crate::kernel::Stepper;
use crate::limits::Budget;
use crate::quadtree::{Id, LEAF_TAG, Leaf, Nodes, Tree, leaf_index, leaf_population};

/// In place of a result: it has not been asked for, or a thread has claimed it. Both are above every id.
pub(super) const UNKNOWN: Id = Id::MAX;
pub(super) const PENDING: Id = Id::MAX - 1;

/// The most entries in a table: ids have 31 bits, and two values are taken.
pub(super) const MOST_ENTRIES: usize = LEAF_TAG as usize - 2;

/// Tables with fewer entries grow fourfold, because rebuilding the index costs more than the room.
const SMALL_TABLE: usize = 1 << 20;

/// Which of a node's two results is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Span {
    /// The result after the most generations that the node's level allows. It holds for ever.
    #[default]
    Full,
    /// The result after fewer. A jump asks each level for only one such number of generations, so this
    /// holds until a jump of another length.
    Partial,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    pub(super) children: [Id; 4],
    /// By [`Span`].
    pub(super) results: [Id; 2],
}

impl Node {
    #[inline(always)]
    pub(super) fn result(&self, span: Span) -> Id {
        self.results[span as usize]
    }

    #[inline(always)]
    pub(super) fn result_mut(&mut self, span: Span) -> &mut Id {
        &mut self.results[span as usize]
    }
}

impl Entry for Node {
    type Key = [Id; 4];
    const TAG: Id = 0;
    /// A node may also have a population in a tally.
    const BYTES: usize = size_of::<Self>() + INDEX_BYTES + size_of::<u32>();

    #[inline(always)]
    fn new(children: [Id; 4]) -> Self {
        Self { children, results: [UNKNOWN; 2] }
    }
}

/// A leaf that never lies across two cache lines.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct StoredLeaf(pub(super) Leaf);

impl Entry for StoredLeaf {
    type Key = Leaf;
    const TAG: Id = LEAF_TAG;
    const BYTES: usize = size_of::<Self>() + INDEX_BYTES;

    #[inline(always)]
    fn new(leaf: Leaf) -> Self {
        Self(leaf)
    }
}

/// A number for each of the two tables.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizes {
    pub(super) nodes: usize,
    pub(super) leaves: usize,
}

impl Sizes {
    /// The bytes for that many entries.
    pub(super) fn bytes(self) -> u128 {
        self.nodes as u128 * Node::BYTES as u128 + self.leaves as u128 * StoredLeaf::BYTES as u128
    }

    /// The least capacities that hold that many entries, and leave room to work.
    pub(super) fn with_room(self) -> Sizes {
        Sizes { nodes: self.nodes + 2 * MOST_KEYS, leaves: self.leaves + 2 * MOST_KEYS }
    }
}

#[derive(Debug)]
pub(super) struct Store {
    pub(super) nodes: Table<Node>,
    pub(super) leaves: Table<StoredLeaf>,
    /// The nodes that have a partial result, and the jump that those results are for.
    pub(super) with_partial_result: Vec<Id>,
    partial_for: JumpKind,
    /// The populations of the nodes that have been counted.
    pub(super) populations: Tally,
    pub(super) stepper: Stepper,
    pub(super) allowance: Allowance,
}

/// Jumps of one kind share their partial results.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct JumpKind {
    generations: u64,
    /// Whether a flashing background is alive at its start.
    starts_on_flash: bool,
}

impl Store {
    /// A store in which the squares of `tree` have the ids that they have there.
    pub(super) fn new(tree: &Tree, stepper: &Stepper, budget: &Budget) -> Result<Self> {
        let (leaves, nodes) = tree.squares();
        let capacities = Sizes { nodes: nodes.len(), leaves: leaves.len() }.with_room();
        let mut allowance = Allowance::new(budget, "HashLife");
        allowance.check(capacities.bytes())?;
        allowance.record(capacities.bytes());
        Ok(Self {
            nodes: Table::new(nodes, capacities.nodes)?,
            leaves: Table::new(leaves, capacities.leaves)?,
            with_partial_result: Vec::new(),
            partial_for: JumpKind::default(),
            populations: Tally::new(leaf_population),
            stepper: stepper.clone(),
            allowance,
        })
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            nodes: self.nodes.try_clone()?,
            leaves: self.leaves.try_clone()?,
            with_partial_result: self.with_partial_result.clone(),
            partial_for: self.partial_for,
            populations: Tally::new(self.populations.value),
            stepper: self.stepper.clone(),
            allowance: self.allowance.clone(),
        })
    }

    pub(super) fn lengths(&self) -> Sizes {
        Sizes { nodes: self.nodes.len(), leaves: self.leaves.len() }
    }

    pub(super) fn capacities(&self) -> Sizes {
        Sizes { nodes: self.nodes.capacity(), leaves: self.leaves.capacity() }
    }

    pub(super) fn population(&self, id: Id) -> u128 {
        self.populations.sum(self, self.nodes.len(), id)
    }

    pub(super) fn record_memory(&mut self) {
        self.allowance.record(self.capacities().bytes());
    }

    /// Whether one more batch of look-ups fits in each table.
    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        self.nodes.has_room() && self.leaves.has_room()
    }

    /// Enlarges the tables that are full, as far as the budget allows. Tells whether there is room now.
    pub(super) fn grow(&mut self) -> bool {
        grow(&mut self.nodes, &self.allowance);
        self.record_memory();
        grow(&mut self.leaves, &self.allowance);
        self.record_memory();
        self.has_room()
    }

    /// Grows the tables if they are full, and fails if the budget does not allow that.
    pub(super) fn make_room(&mut self) -> Result<()> {
        if self.has_room() || self.grow() { Ok(()) } else { Err(self.allowance.exceeded()) }
    }

    /// Gets ready for a jump of this many `generations` from `start`. The partial results of another are forgotten.
    pub(super) fn expect_jump(&mut self, start: u64, generations: u64) {
        self.stepper.set_generation(start);
        let jump = JumpKind { generations, starts_on_flash: self.stepper.flashes() && start % 2 == 1 };
        if std::mem::replace(&mut self.partial_for, jump) == jump {
            return;
        }
        let nodes = self.nodes.entries_mut();
        for id in self.with_partial_result.drain(..) {
            *nodes[id as usize].result_mut(Span::Partial) = UNKNOWN;
        }
    }

    /// The node with these children. It takes one place of the room that [`Store::has_room`] promises.
    pub(super) fn join(&mut self, children: [Id; 4]) -> Id {
        OpenTable::new(&mut self.nodes, 1).finder().find_one(children, &self.stepper)
    }

    pub(super) fn add_leaf(&mut self, leaf: Leaf) -> Id {
        OpenTable::new(&mut self.leaves, 1).finder().find_one(leaf, &self.stepper)
    }
}

/// Enlarges `table` if it is full, and if the budget allows enough more to be worth a rebuild.
fn grow<E: Entry>(table: &mut Table<E>, allowance: &Allowance) {
    if table.has_room() {
        return;
    }
    let old = table.capacity();
    let factor = if old < SMALL_TABLE { 4 } else { 2 };
    let mut more = old.saturating_mul(factor).min(MOST_ENTRIES) - old;
    let total = u128::from(allowance.taken()) + more as u128 * E::BYTES as u128;
    if !allowance.allows(2 * total) {
        // Near the budget, take half of what is left: the other table may need some too.
        let left = allowance.most().saturating_sub(allowance.taken());
        more = more.min((left / 2 / E::BYTES as u64) as usize);
    }
    if more >= old / 4 {
        // If the system refuses, the table is as it was, and the caller sees that it has no room.
        let _ = table.rebuild(old + more);
    }
}

impl Nodes for Store {
    #[inline(always)]
    fn children(&self, id: Id) -> [Id; 4] {
        self.nodes.entries()[id as usize].children
    }

    #[inline(always)]
    fn leaf(&self, id: Id) -> Leaf {
        self.leaves.entries()[leaf_index(id)].0
    }
}

//! A set of cells as a quadtree in which equal squares share one node.
//!
//! A square of level k has 2^k × 2^k cells. Level 4 is a leaf of 16×16 bits; any larger square is
//! a node of four children:
//!
//! ```text
//!   0 | 1        nw | ne
//!   --+--        ---+---
//!   2 | 3        sw | se
//! ```
//!
//! A [`Tree`] is immutable and cheap to clone. Its root may lie anywhere, so moving it is free,
//! and two trees are brought to one frame before they are compared or combined.
//!
//! Invariants: [`EMPTY`] is the only empty square, at every level; children are older than their
//! parents; the live cells of a tree fit `i64`.

mod builder;
mod canvas;
mod combine;
#[cfg(feature = "render")]
mod density;
mod fingerprint;
mod reframe;
mod square;
mod strips;

use std::sync::Arc;

pub(crate) use builder::TreeBuilder;
pub(crate) use canvas::Canvas;
pub(crate) use square::{Nodes, Square, overlapping};
pub(crate) use strips::Strips;

use crate::geometry::Area;
use crate::limits::{Budget, Claim};

/// Names a square within one store of nodes.
pub(crate) type Id = u32;

/// The empty square of any level.
pub(crate) const EMPTY: Id = 0;

/// Set in the id of every leaf but the empty one.
pub(crate) const LEAF_TAG: Id = 1 << 31;

pub(crate) const LEAF_LEVEL: u32 = 4;

/// 16×16 cells: bit x of row y is the cell (x, y).
pub(crate) type Leaf = [u16; 16];

/// The place of a leaf among its store's leaves.
pub(crate) fn leaf_index(id: Id) -> usize {
    (id & !LEAF_TAG) as usize
}

pub(crate) fn leaf_population(leaf: &Leaf) -> u32 {
    bytemuck::cast::<Leaf, [u64; 4]>(*leaf).iter().map(|word| word.count_ones()).sum()
}

/// The positions of the set bits, lowest first.
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The squares of a tree. Index 0 of each list is the empty square.
#[derive(Debug)]
struct Store {
    leaves: Vec<Leaf>,
    nodes: Vec<[Id; 4]>,
    populations: Vec<u128>,
    claim: Claim,
}

impl Store {
    fn memory(&self) -> u64 {
        let leaves = self.leaves.capacity() * size_of::<Leaf>();
        let nodes = self.nodes.capacity() * size_of::<[Id; 4]>();
        (leaves + nodes + self.populations.capacity() * size_of::<u128>()) as u64
    }

    fn population(&self, id: Id) -> u128 {
        if id & LEAF_TAG == 0 { self.populations[id as usize] } else { leaf_population(self.leaf(id)).into() }
    }
}

impl Nodes for Store {
    fn children(&self, id: Id) -> [Id; 4] {
        self.nodes[id as usize]
    }

    fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[leaf_index(id)]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    store: Arc<Store>,
    root: Square,
    bounds: Option<Area>,
}

impl Tree {
    pub(crate) fn root(&self) -> Square {
        self.root
    }

    pub(crate) fn bounds(&self) -> Option<Area> {
        self.bounds
    }

    pub(crate) fn population(&self) -> u128 {
        self.store.population(self.root.id)
    }

    /// The bytes of the store, which clones share.
    pub(crate) fn memory(&self) -> u64 {
        self.store.memory()
    }

    /// The same tree, counted against `budget` even if it does not fit. A tree that shares its store
    /// stays with the budget that it has.
    pub(crate) fn charged_to(mut self, budget: &Budget) -> Tree {
        if let Some(store) = Arc::get_mut(&mut self.store) {
            store.claim = Claim::new(budget);
            store.claim.insist(store.memory());
        }
        self
    }

    /// The stored leaves and nodes, by index.
    pub(crate) fn squares(&self) -> (&[Leaf], &[[Id; 4]]) {
        (&self.store.leaves, &self.store.nodes)
    }

    /// How many different leaves and nodes are stored.
    pub(crate) fn distinct_squares(&self) -> usize {
        self.store.leaves.len() + self.store.nodes.len() - 2
    }

    /// How many leaves have live cells, each counted as often as it occurs.
    pub(crate) fn occupied_leaves(&self) -> u128 {
        self.root.sum(self, |_| 1)
    }

    pub(crate) fn shifted(&self, dx: i128, dy: i128) -> Tree {
        let Some(bounds) = self.bounds else { return self.clone() };
        let root = Square { x: self.root.x + dx, y: self.root.y + dy, ..self.root };
        Tree { store: self.store.clone(), root, bounds: Some(bounds.shifted(dx, dy)) }
    }
}

impl Default for Tree {
    fn default() -> Self {
        TreeBuilder::unlimited().finish(Square::NOTHING)
    }
}

impl Nodes for Tree {
    fn children(&self, id: Id) -> [Id; 4] {
        self.store.children(id)
    }

    fn leaf(&self, id: Id) -> &Leaf {
        self.store.leaf(id)
    }
}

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
//! A [`Tree`] is cheap to clone, because clones share their store of squares. Its root may lie anywhere,
//! so moving it is free. Two trees may therefore be on different grids, and one is then [recut](Recut)
//! to the other's when they are compared or combined.
//!
//! Invariants: [`EMPTY`] is the only empty square, at every level; equal squares of a store have one id;
//! children are older than their parents; a store that is shared never changes; the live cells of a
//! tree fit `i64`. A store may also hold squares that the root does not use.

mod builder;
mod canvas;
mod combine;
mod copy;
mod density;
mod distinct;
mod edit;
mod equality;
mod fingerprint;
#[cfg(feature = "render")]
pub(crate) mod fullness;
mod lazy;
mod loans;
mod recut;
mod rows;
mod square;
mod states;
mod store;
mod strips;
mod turn;

use std::sync::Arc;

pub(crate) use builder::{TreeBuilder, partition};
pub(crate) use canvas::Canvas;
pub(crate) use combine::Keep;
pub(crate) use copy::crop_leaf;
pub(crate) use lazy::{LazyTree, Recipe};
pub(crate) use loans::{Loans, SharedNodes};
pub(crate) use recut::{Piece, Recut};
pub(crate) use square::{Nodes, Square, overlapping};
use states::States;
pub(crate) use states::{Living, StateBuilder, StateLeaf};
use store::Store;
pub(crate) use strips::Strips;

use crate::Result;
use crate::geometry::Area;
use crate::limits::{Budget, List, unbudgeted};

/// Names a square within one store of nodes.
pub(crate) type Id = u32;

/// The empty square of any level.
pub(crate) const EMPTY: Id = 0;

/// Set in the id of every leaf but the empty one.
pub(crate) const LEAF_TAG: Id = 1 << 31;

pub(crate) const LEAF_LEVEL: u32 = 4;

/// 16×16 cells: bit x of row y is the cell (x, y).
pub(crate) type Leaf = [u16; 16];

/// Whether `id` is a leaf with live cells.
pub(crate) fn is_leaf(id: Id) -> bool {
    id & LEAF_TAG != 0
}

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

/// The bits of a leaf's row that lie in `part`, which is measured from the leaf's corner.
fn column_mask(part: Area) -> u16 {
    ((1u32 << part.right) - (1 << part.left)) as u16
}

/// A finite set of live cells, which may have [states]. Its store counts against the budget that it was built under.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    store: Arc<Store>,
    root: Square,
    bounds: Option<Area>,
    states: Option<Arc<States>>,
}

impl Tree {
    fn new(store: Store, root: Square) -> Tree {
        let root = root.tightened(&store.squares);
        Tree { bounds: root.bounds(&store.squares), store: Arc::new(store), root, states: None }
    }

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
        let planes = self.states.iter().flat_map(|states| states.trees());
        self.store.memory() + planes.map(Tree::memory).sum::<u64>()
    }

    /// The same tree, counted against `budget` even if it does not fit. A tree that shares its store
    /// stays with the budget that it has.
    pub(crate) fn charged_to(mut self, budget: &Budget) -> Tree {
        if let Some(store) = Arc::get_mut(&mut self.store) {
            store.charge_to(budget);
        }
        if let Some(states) = self.states.as_mut().and_then(Arc::get_mut) {
            states.charge_to(budget);
        }
        self
    }

    /// The stored leaves and nodes, by index.
    pub(crate) fn squares(&self) -> (&[Leaf], &[[Id; 4]]) {
        (self.store.leaves(), self.store.nodes())
    }

    /// How many different leaves and nodes are stored.
    pub(crate) fn distinct_squares(&self) -> usize {
        self.store.leaves().len() + self.store.nodes().len() - 2
    }

    /// How many different leaves are stored.
    pub(crate) fn distinct_leaves(&self) -> usize {
        self.store.leaves().len() - 1
    }

    /// How many leaves have live cells, each counted as often as it occurs.
    pub(crate) fn occupied_leaves(&self) -> u128 {
        unbudgeted(self.sum(|_| 1, &Budget::unlimited()))
    }

    /// The sum of `value` over all leaves with live cells, at the cost of the stored nodes.
    pub(crate) fn sum(&self, value: fn(&Leaf) -> u32, budget: &Budget) -> Result<u128> {
        let of_leaf = |index: usize| value(&self.store.leaves()[index]).into();
        self.fold(
            of_leaf,
            |quadrants: [u128; 4]| Ok(quadrants.into_iter().fold(0, u128::saturating_add)),
            budget,
        )
    }

    /// Works out a value for each stored node from those of its children, and returns the root's. `of_leaf` is given
    /// a leaf's index, and the empty square has the default value.
    fn fold<T: Copy + Default>(
        &self,
        of_leaf: impl Fn(usize) -> T,
        mut of_node: impl FnMut([T; 4]) -> Result<T>,
        budget: &Budget,
    ) -> Result<T> {
        let value_of =
            |id: Id, values: &[T]| if is_leaf(id) { of_leaf(leaf_index(id)) } else { values[id as usize] };
        let mut values = List::filled(T::default(), self.store.nodes().len(), budget)?;
        for (index, children) in self.store.nodes().iter().enumerate().skip(1) {
            values[index] = of_node(children.map(|child| value_of(child, &values)))?;
        }
        Ok(value_of(self.root.id, &values))
    }

    pub(crate) fn shifted(&self, dx: i128, dy: i128) -> Tree {
        let shift = |plane: &Tree| {
            let Some(bounds) = plane.bounds else { return Ok(plane.clone()) };
            let root = Square { x: plane.root.x + dx, y: plane.root.y + dy, ..plane.root };
            Ok(Tree { store: plane.store.clone(), root, bounds: Some(bounds.shifted(dx, dy)), states: None })
        };
        unbudgeted(self.with_each_plane(shift))
    }
}

impl Default for Tree {
    fn default() -> Self {
        unbudgeted(TreeBuilder::unlimited().try_finish(Square::NOTHING))
    }
}

impl Nodes for Tree {
    fn children(&self, id: Id) -> [Id; 4] {
        self.store.squares.children(id)
    }

    fn leaf(&self, id: Id) -> Leaf {
        self.store.squares.leaf(id)
    }
}

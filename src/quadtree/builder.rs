//! Making trees, from the leaves up.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use hashbrown::hash_table::Entry;
use hashbrown::{HashMap, HashTable};
use rustc_hash::FxBuildHasher;

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_TAG, Leaf, Nodes, Square, Store, Tree, leaf_index};
use crate::Result;
use crate::geometry::Area;
use crate::limits::{Budget, Claim, unbudgeted};

/// What a square costs at the worst moment: itself, its population, its place in a table that is
/// growing, and an entry in the memo of the operation that makes it.
const BYTES_PER_SQUARE: u128 = 96;

/// A list in which each value stands once.
#[derive(Debug)]
struct Distinct<T> {
    values: Vec<T>,
    table: HashTable<u32>,
}

impl<T: Copy + Default + Eq + Hash> Distinct<T> {
    fn new() -> Self {
        Self { values: vec![T::default()], table: HashTable::new() }
    }

    fn index_of(&mut self, value: T) -> u32 {
        let Self { values, table } = self;
        let hash = |value: &T| FxBuildHasher.hash_one(value);
        match table.entry(
            hash(&value),
            |&index| values[index as usize] == value,
            |&index| hash(&values[index as usize]),
        ) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                values.push(value);
                *entry.insert(values.len() as u32 - 1).get()
            }
        }
    }
}

/// Gives each distinct square one id, within a memory budget.
#[derive(Debug)]
pub(crate) struct TreeBuilder {
    leaves: Distinct<Leaf>,
    nodes: Distinct<[Id; 4]>,
    budget: Budget,
}

impl TreeBuilder {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { leaves: Distinct::new(), nodes: Distinct::new(), budget: budget.clone() }
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(&Budget::unlimited())
    }

    /// Fails unless the squares so far, and `other_squares` more, fit the budget.
    pub(super) fn check_room(&self, other_squares: usize) -> Result<()> {
        let squares = self.leaves.values.len() + self.nodes.values.len();
        if squares >= LEAF_TAG as usize {
            return Err(self.budget.exceeded("the pattern"));
        }
        self.budget.check(squares.max(other_squares) as u128 * BYTES_PER_SQUARE, "the pattern")
    }

    pub(crate) fn add_leaf(&mut self, leaf: Leaf) -> Result<Id> {
        if leaf == [0; 16] {
            return Ok(EMPTY);
        }
        self.check_room(0)?;
        Ok(self.leaves.index_of(leaf) | LEAF_TAG)
    }

    /// The square whose quadrants are `children`, which are of one level.
    pub(crate) fn join(&mut self, children: [Id; 4]) -> Result<Id> {
        if children == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        self.check_room(0)?;
        Ok(self.nodes.index_of(children))
    }

    /// The square made of 2^`levels` × 2^`levels` places, given the (column, row, id) of those
    /// that are occupied, each once.
    pub(crate) fn assemble(&mut self, parts: &mut [(u64, u64, Id)], levels: u32) -> Result<Id> {
        let Some(bit) = levels.checked_sub(1).filter(|_| !parts.is_empty()) else {
            return Ok(parts.first().map_or(EMPTY, |part| part.2));
        };
        let is_low = |coordinate: u64| u128::from(coordinate) >> bit & 1 == 0;
        let (north, south) = partition(parts, |part| is_low(part.1));
        let (nw, ne) = partition(north, |part| is_low(part.0));
        let (sw, se) = partition(south, |part| is_low(part.0));
        let children = [
            self.assemble(nw, bit)?,
            self.assemble(ne, bit)?,
            self.assemble(sw, bit)?,
            self.assemble(se, bit)?,
        ];
        self.join(children)
    }

    /// The tree under `root`, whose level must be at most 120. The caller sees to it that the
    /// tree's bounds fit `i64` before it reads any cell.
    pub(crate) fn finish(self, root: Square) -> Tree {
        let claim = Claim::new(&self.budget);
        let mut store =
            Store { leaves: self.leaves.values, nodes: self.nodes.values, populations: vec![0], claim };
        store.leaves.shrink_to_fit();
        store.nodes.shrink_to_fit();
        store.populations.reserve_exact(store.nodes.len() - 1);
        for children in &store.nodes[1..] {
            let population =
                children.iter().fold(0u128, |total, &child| total.saturating_add(store.population(child)));
            store.populations.push(population);
        }
        store.claim.insist(store.memory());
        let mut root = if root.id == EMPTY { Square::NOTHING } else { root };
        while root.level > LEAF_LEVEL {
            let mut occupied = root.quadrants(&store).into_iter().filter(|quadrant| quadrant.id != EMPTY);
            let (Some(only), None) = (occupied.next(), occupied.next()) else { break };
            root = only;
        }
        Tree { bounds: root.bounds(&store), store: Arc::new(store), root }
    }
}

impl Nodes for TreeBuilder {
    fn children(&self, id: Id) -> [Id; 4] {
        self.nodes.values[id as usize]
    }

    fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.values[leaf_index(id)]
    }
}

fn partition<T>(items: &mut [T], goes_first: impl Fn(&T) -> bool) -> (&mut [T], &mut [T]) {
    let mut first = 0;
    for index in 0..items.len() {
        let moves = goes_first(&items[index]);
        items.swap(first, if moves { index } else { first });
        first += usize::from(moves);
    }
    items.split_at_mut(first)
}

impl Tree {
    /// A tree of the cells of `root` that lie in `window`, at the cost of the nodes there.
    pub(crate) fn copy_of(nodes: &impl Nodes, root: Square, window: Area) -> Tree {
        let mut builder = TreeBuilder::unlimited();
        let id = unbudgeted(
            Copier {
                nodes,
                window,
                builder: &mut builder,
                whole: HashMap::default(),
                cut: HashMap::default(),
            }
            .copy(root),
        );
        builder.finish(Square { id, ..root })
    }

    pub(crate) fn cropped(&self, window: Area) -> Tree {
        if self.bounds.is_none_or(|bounds| window.covers(bounds)) {
            self.clone()
        } else {
            Tree::copy_of(self, self.root, window)
        }
    }
}

struct Copier<'a, N> {
    nodes: &'a N,
    window: Area,
    builder: &'a mut TreeBuilder,
    whole: HashMap<Id, Id, FxBuildHasher>,
    /// Squares on the window's edge, by the part of them that is kept.
    cut: HashMap<(Id, Area), Id, FxBuildHasher>,
}

impl<N: Nodes> Copier<'_, N> {
    fn copy(&mut self, square: Square) -> Result<Id> {
        let Some(kept) = self.window.intersection(square.area()).filter(|_| square.id != EMPTY) else {
            return Ok(EMPTY);
        };
        if kept == square.area() {
            return self.copy_whole(square.id);
        }
        let kept = kept.shifted(-square.x, -square.y);
        if square.level == LEAF_LEVEL {
            let columns = ((1u32 << kept.right) - (1 << kept.left)) as u16;
            let leaf = self.nodes.leaf(square.id);
            let row =
                |y: usize| if (kept.top..kept.bottom).contains(&(y as i128)) { leaf[y] & columns } else { 0 };
            return self.builder.add_leaf(std::array::from_fn(row));
        } else if let Some(&id) = self.cut.get(&(square.id, kept)) {
            return Ok(id);
        }
        let [nw, ne, sw, se] = square.quadrants(self.nodes);
        let children = [self.copy(nw)?, self.copy(ne)?, self.copy(sw)?, self.copy(se)?];
        let id = self.builder.join(children)?;
        self.cut.insert((square.id, kept), id);
        Ok(id)
    }

    fn copy_whole(&mut self, id: Id) -> Result<Id> {
        if id == EMPTY || id & LEAF_TAG != 0 {
            return self.builder.add_leaf(*self.nodes.leaf(id));
        } else if let Some(&copy) = self.whole.get(&id) {
            return Ok(copy);
        }
        let [nw, ne, sw, se] = self.nodes.children(id);
        let children =
            [self.copy_whole(nw)?, self.copy_whole(ne)?, self.copy_whole(sw)?, self.copy_whole(se)?];
        let copy = self.builder.join(children)?;
        self.whole.insert(id, copy);
        Ok(copy)
    }
}

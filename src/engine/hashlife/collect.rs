//! Garbage collection: mark the squares that are needed, and slide them to the front of the tables.
//!
//! Sliding keeps their order. A square's new number is the count of marked ones before it.

use super::recursion::Recursion;
use super::store::{MOST_ENTRIES, Node, PENDING, Sizes, Span, Store, UNKNOWN};
use crate::limits::unbudgeted;
use crate::quadtree::{EMPTY, Id, LEAF_TAG, Square, Tree, TreeBuilder, leaf_index, set_bits};

/// A set of entries of one table.
struct Marks {
    bits: Vec<u64>,
    /// The number of members before each word of `bits`, once [`Marks::number`] has run.
    before: Vec<u32>,
    count: usize,
}

impl Marks {
    /// A set with only the empty square, which is always kept.
    fn new(len: usize) -> Self {
        let mut marks = Self { bits: vec![0; len.div_ceil(64)], before: Vec::new(), count: 0 };
        marks.insert(0);
        marks
    }

    fn contains(&self, index: usize) -> bool {
        self.bits[index / 64] >> (index % 64) & 1 != 0
    }

    /// Tells whether `index` is new.
    fn insert(&mut self, index: usize) -> bool {
        let is_new = !self.contains(index);
        self.bits[index / 64] |= 1 << (index % 64);
        self.count += usize::from(is_new);
        is_new
    }

    fn number(&mut self) {
        let mut members = 0;
        for word in &self.bits {
            self.before.push(members);
            members += word.count_ones();
        }
    }

    /// The number of members before `index`, if that is a member.
    fn new_index(&self, index: usize) -> Option<Id> {
        let before_in_word = self.bits[index / 64] & ((1 << (index % 64)) - 1);
        self.contains(index).then(|| self.before[index / 64] + before_in_word.count_ones())
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        let words = self.bits.iter().enumerate();
        words.flat_map(|(word, &bits)| set_bits(bits).map(move |bit| word * 64 + bit as usize))
    }
}

/// How much to keep.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    /// The squares under the roots. A result survives only if it is one of those.
    Cells,
    /// Also their results, and all that is under those.
    CellsAndResults,
}

struct Survivors {
    nodes: Marks,
    leaves: Marks,
}

impl Survivors {
    fn under(roots: &[Id], store: &Store, keep: Keep) -> Self {
        let mut nodes = Marks::new(store.nodes.len());
        let mut leaves = Marks::new(store.leaves.len());
        let mut unvisited = roots.to_vec();
        while let Some(id) = unvisited.pop() {
            if id & LEAF_TAG != 0 {
                leaves.insert(leaf_index(id));
            } else if nodes.insert(id as usize) {
                let node = &store.nodes.entries()[id as usize];
                unvisited.extend(node.children);
                if keep == Keep::CellsAndResults {
                    unvisited.extend(node.results.into_iter().filter(|&result| result < PENDING));
                }
            }
        }
        nodes.number();
        leaves.number();
        Self { nodes, leaves }
    }

    fn sizes(&self) -> Sizes {
        Sizes { nodes: self.nodes.count, leaves: self.leaves.count }
    }

    /// The id after sliding, or `UNKNOWN` for a square that is dropped.
    fn new_id(&self, id: Id) -> Id {
        match id {
            PENDING | UNKNOWN => id,
            LEAF_TAG.. => self.leaves.new_index(leaf_index(id)).map_or(UNKNOWN, |index| index | LEAF_TAG),
            _ => self.nodes.new_index(id as usize).unwrap_or(UNKNOWN),
        }
    }

    /// Moves the survivors to the front of the tables, whose indices must then be rebuilt.
    fn slide(&self, store: &mut Store) {
        let leaves = store.leaves.entries_mut();
        for (new, old) in self.leaves.members().enumerate() {
            leaves[new] = leaves[old];
        }
        let nodes = store.nodes.entries_mut();
        store.with_partial_result.clear();
        store.populations.forget();
        for (new, old) in self.nodes.members().enumerate().skip(1) {
            nodes[new].children = nodes[old].children.map(|child| self.new_id(child));
            nodes[new].results = nodes[old].results.map(|result| self.new_id(result));
            if nodes[new].result(Span::Partial) != UNKNOWN {
                store.with_partial_result.push(new as Id);
            }
        }
        store.nodes.truncate(self.nodes.count);
        store.leaves.truncate(self.leaves.count);
    }
}

/// Frees what neither `root` nor `recursion` needs, and renumbers both. Then shares all of the engine's
/// allowance out between the two tables.
///
/// Tells whether that has made enough room to go on. If not, the store is still in order.
pub(super) fn collect(store: &mut Store, root: &mut Id, recursion: &mut Recursion) -> bool {
    let allowed = u128::from(store.allowance.most());
    let mut roots = recursion.needed(store);
    roots.push(*root);
    let mut survivors = Survivors::under(&roots, store, Keep::CellsAndResults);
    if survivors.sizes().bytes() > allowed / 2 {
        survivors = Survivors::under(&roots, store, Keep::Cells);
    }
    let lengths_before = store.lengths();
    survivors.slide(store);
    for id in recursion.ids_mut().chain([root]) {
        *id = survivors.new_id(*id);
    }

    let least = survivors.sizes().with_room();
    let spare = allowed.saturating_sub(least.bytes());
    let capacities = match spare {
        0 => store.capacities(),
        _ => share_out(spare, least, lengths_before, survivors.sizes()),
    };
    // The table that shrinks goes first. If the system refuses more, the room that was freed serves.
    if capacities.nodes < store.nodes.capacity() {
        let _ = store.nodes.rebuild(capacities.nodes);
        let _ = store.leaves.rebuild(capacities.leaves);
    } else {
        let _ = store.leaves.rebuild(capacities.leaves);
        let _ = store.nodes.rebuild(capacities.nodes);
    }
    store.record_memory();
    // With less to spare, collections would follow each other with hardly any work in between.
    spare >= allowed / 8 && store.has_room()
}

/// Capacities that add `spare` bytes to the `least` ones. Each table's part is in proportion to the garbage
/// that it had, so that both will be full at about the same time.
fn share_out(spare: u128, least: Sizes, before: Sizes, after: Sizes) -> Sizes {
    // A table that had no garbage still gets a little, in case the pattern changes its ways.
    let weights = Sizes {
        nodes: before.nodes - after.nodes + before.leaves / 16 + 1,
        leaves: before.leaves - after.leaves + before.nodes / 16 + 1,
    };
    let capacity = |least: usize, weight: usize| {
        let more = spare * weight as u128 / weights.bytes();
        (least as u128 + more).min(MOST_ENTRIES as u128) as usize
    };
    Sizes { nodes: capacity(least.nodes, weights.nodes), leaves: capacity(least.leaves, weights.leaves) }
}

/// The number of distinct squares that `root` is made of.
pub(super) fn squares_under(store: &Store, root: Id) -> usize {
    let Sizes { nodes, leaves } = Survivors::under(&[root], store, Keep::Cells).sizes();
    nodes + leaves
}

/// Gives back all the memory that the cells of `root` do not need, and returns the root's new id.
pub(super) fn keep_only(store: &mut Store, root: Id) -> Id {
    let survivors = Survivors::under(&[root], store, Keep::Cells);
    survivors.slide(store);
    let Sizes { nodes, leaves } = survivors.sizes();
    // Shrinking takes no memory, so the system has no cause to refuse.
    unbudgeted(store.nodes.rebuild(nodes).and(store.leaves.rebuild(leaves)));
    survivors.new_id(root)
}

/// The cells of `root`. The store's memory is given back before the tree takes any.
pub(super) fn into_tree(mut store: Store, root: Square) -> Tree {
    let survivors = Survivors::under(&[root.id], &store, Keep::Cells);
    survivors.slide(&mut store);
    let leaves = store.leaves.into_entries();
    let nodes = store.nodes.into_entries();

    let mut builder = TreeBuilder::unlimited();
    let leaf_ids: Vec<Id> = leaves.iter().map(|leaf| unbudgeted(builder.add_leaf(leaf.0))).collect();
    drop(leaves);
    let mut node_ids = vec![UNKNOWN; nodes.len()];
    node_ids[0] = EMPTY;
    let mut copier = Copier { nodes: &nodes, leaf_ids, node_ids, builder: &mut builder };
    let id = copier.copy(survivors.new_id(root.id));
    drop(copier);
    drop(nodes);
    builder.finish(Square { id, ..root })
}

/// Adds nodes to a tree that has their leaves already.
struct Copier<'a> {
    nodes: &'a [Node],
    /// The id in the tree of each leaf, and of each node that has been copied.
    leaf_ids: Vec<Id>,
    node_ids: Vec<Id>,
    builder: &'a mut TreeBuilder,
}

impl Copier<'_> {
    fn copy(&mut self, id: Id) -> Id {
        if id & LEAF_TAG != 0 {
            return self.leaf_ids[leaf_index(id)];
        }
        if self.node_ids[id as usize] == UNKNOWN {
            let children = self.nodes[id as usize].children.map(|child| self.copy(child));
            self.node_ids[id as usize] = unbudgeted(self.builder.join(children));
        }
        self.node_ids[id as usize]
    }
}

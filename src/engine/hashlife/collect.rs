//! Garbage collection: mark what is needed, and slide it to the front of the tables.

use super::jump::Jump;
use super::store::{FULL, PARTIAL, PENDING, Store, UNKNOWN, bytes};
use super::table::MOST_KEYS;
use crate::Result;
use crate::limits::Budget;
use crate::quadtree::{Id, LEAF_TAG, leaf_index};

/// A set of table entries that can also number its members.
struct Marks {
    bits: Vec<u64>,
    /// The number of members before each word, once [`Marks::number`] has run.
    before: Vec<u32>,
    count: usize,
}

impl Marks {
    /// The empty square is always kept.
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
        self.before = self
            .bits
            .iter()
            .scan(0, |sum, word| Some(std::mem::replace(sum, *sum + word.count_ones())))
            .collect();
    }

    fn new_index(&self, index: usize) -> Option<Id> {
        let lower = self.bits[index / 64] & ((1 << (index % 64)) - 1);
        self.contains(index).then(|| self.before[index / 64] + lower.count_ones())
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        let words = self.bits.iter().enumerate();
        words.flat_map(|(word, &bits)| {
            crate::quadtree::set_bits(bits).map(move |bit| word * 64 + bit as usize)
        })
    }
}

struct Survivors {
    nodes: Marks,
    leaves: Marks,
}

impl Survivors {
    /// The squares under `roots`; with `results`, also their results and all under those.
    fn under(roots: &[Id], store: &Store, results: bool) -> Self {
        let mut survivors =
            Self { nodes: Marks::new(store.nodes.len()), leaves: Marks::new(store.leaves.len()) };
        let (nodes, mut stack) = (store.nodes.entries(), roots.to_vec());
        while let Some(id) = stack.pop() {
            if id & LEAF_TAG != 0 {
                survivors.leaves.insert(leaf_index(id));
            } else if survivors.nodes.insert(id as usize) {
                let node = &nodes[id as usize];
                stack.extend(node.children);
                stack.extend(node.results.into_iter().filter(|&result| results && result < PENDING));
            }
        }
        survivors
    }

    fn bytes(&self) -> u128 {
        bytes(self.nodes.count, self.leaves.count)
    }

    /// The id after sliding, or `UNKNOWN` for a square that is dropped.
    fn new_id(&self, id: Id) -> Id {
        match id {
            PENDING | UNKNOWN => id,
            LEAF_TAG.. => self.leaves.new_index(leaf_index(id)).map_or(UNKNOWN, |index| index | LEAF_TAG),
            _ => self.nodes.new_index(id as usize).unwrap_or(UNKNOWN),
        }
    }
}

/// Frees what neither `root` nor `jump` needs, renumbers both, and shares the whole budget out
/// between the tables. Fails if little was freed; all is still whole then.
pub(super) fn collect(store: &mut Store, root: &mut Id, jump: &mut Jump, budget: &Budget) -> Result<()> {
    let total = u128::from(budget.limit());
    let roots: Vec<Id> = jump.needed(store).chain([*root]).collect();
    let mut survivors = Survivors::under(&roots, store, true);
    if survivors.bytes() > total / 2 {
        survivors = Survivors::under(&roots, store, false);
    }
    survivors.nodes.number();
    survivors.leaves.number();

    let used = (store.nodes.len(), store.leaves.len());
    let leaves = store.leaves.entries_mut();
    survivors.leaves.members().enumerate().for_each(|(new, old)| leaves[new] = leaves[old]);
    let nodes = store.nodes.entries_mut();
    store.partial.clear();
    for (new, old) in survivors.nodes.members().enumerate().skip(1) {
        nodes[new].children = nodes[old].children.map(|child| survivors.new_id(child));
        nodes[new].results = [FULL, PARTIAL].map(|kind| survivors.new_id(nodes[old].results[kind]));
        store.partial.extend((nodes[new].results[PARTIAL] != UNKNOWN).then_some(new as Id));
    }
    store.nodes.set_len(survivors.nodes.count);
    store.leaves.set_len(survivors.leaves.count);
    jump.ids_mut().chain([root]).for_each(|id| *id = survivors.new_id(*id));

    // Each table gets room for two batches, and of the rest a share in proportion to its garbage.
    let least = (survivors.nodes.count + 2 * MOST_KEYS, survivors.leaves.count + 2 * MOST_KEYS);
    let spare = total.saturating_sub(bytes(least.0, least.1));
    let garbage =
        (used.0 - survivors.nodes.count + used.1 / 16 + 1, used.1 - survivors.leaves.count + used.0 / 16 + 1);
    let share = |least: usize, own: usize| {
        (least as u128 + spare * own as u128 / bytes(garbage.0, garbage.1))
            .min(super::store::MOST_ENTRIES as u128) as usize
    };
    let (nodes, leaves) = match spare {
        0 => (store.nodes.capacity(), store.leaves.capacity()),
        _ => (share(least.0, garbage.0), share(least.1, garbage.1)),
    };
    // The table that shrinks goes first. If the system refuses more, the room that was freed serves.
    let _ = if nodes < store.nodes.capacity() {
        [store.nodes.rebuild(nodes), store.leaves.rebuild(leaves)]
    } else {
        [store.leaves.rebuild(leaves), store.nodes.rebuild(nodes)]
    };
    if spare < total / 8 || !store.has_room() { Err(budget.exceeded("HashLife")) } else { Ok(()) }
}

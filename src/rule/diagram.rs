//! A rule with any number of states as a *decision diagram*: a tree in which equal parts are stored once.
//!
//! The cells of a neighbourhood are read in a fixed order. At each *depth*, the state of the next cell picks a branch
//! of the present node. The branch leads to a node of the next depth, or after the last cell is the new state.
//!
//! ```text
//!   depth 0          (0)           the first cell
//!                  0/ |1 \2
//!   depth 1      (0) (1)-'         the second cell; here states 1 and 2 of the first have the same effect
//!               / | \ ...
//!   outcome    0  0  1
//! ```
//!
//! Invariant: depth 0 has one node, and no two nodes of a depth have the same branches.

use std::hash::Hash;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::symmetry::Moves;

/// No diagram has more branches than this, even while it is made.
pub(super) const MOST_BRANCHES: usize = 1 << 22;

/// A symmetry is checked by trying every neighbourhood that is different, if there are at most this many.
const MOST_NEIGHBOURHOODS_TO_TRY: usize = 1 << 22;

#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    states: usize,
    /// For each depth, the [place](super::outcomes) of the cell that is read.
    order: Vec<usize>,
    /// For each depth, the branches of one node after another.
    branches: Vec<Vec<u32>>,
}

impl Diagram {
    /// The diagram of a rule that is given as a way to read a neighbourhood.
    ///
    /// A `Known` is what matters of the cells so far, and is `start` at first. `read` takes in the state of the cell
    /// at a depth, and `outcome` gives the new state at the end. The result is `None` if `read` gives up, or there
    /// are too many different values of `Known`.
    pub(super) fn new<Known: Hash + Eq>(
        states: usize,
        order: &[usize],
        start: Known,
        mut read: impl FnMut(&Known, usize, u8) -> Option<Known>,
        outcome: impl Fn(&Known) -> u8,
    ) -> Option<Self> {
        let mut branches = Vec::new();
        let mut nodes = vec![start];
        let mut size = 0;
        for depth in 0..order.len() {
            size += nodes.len() * states;
            if size > MOST_BRANCHES {
                return None;
            }
            let is_last = depth + 1 == order.len();
            let mut next_nodes = Numbering::default();
            let mut of_depth = Vec::with_capacity(nodes.len() * states);
            for known in &nodes {
                for state in 0..states {
                    let next = read(known, depth, state as u8)?;
                    of_depth.push(if is_last { outcome(&next).into() } else { next_nodes.number_of(next) });
                }
            }
            branches.push(of_depth);
            nodes = next_nodes.into_list();
        }
        let mut diagram = Self { states, order: order.to_vec(), branches };
        diagram.merge_equal_nodes();
        Some(diagram)
    }

    fn merge_equal_nodes(&mut self) {
        for depth in (1..self.order.len()).rev() {
            let mut distinct = Numbering::default();
            let nodes = self.branches[depth].chunks(self.states);
            let new_numbers: Vec<u32> = nodes.map(|node| distinct.number_of(node)).collect();
            self.branches[depth] = distinct.into_list().concat();
            for branch in &mut self.branches[depth - 1] {
                *branch = new_numbers[*branch as usize];
            }
        }
    }

    pub(crate) fn states(&self) -> usize {
        self.states
    }

    pub(crate) fn order(&self) -> &[usize] {
        &self.order
    }

    pub(crate) fn nodes_at(&self, depth: usize) -> usize {
        self.branches[depth].len() / self.states
    }

    pub(super) fn memory(&self) -> usize {
        self.branches.iter().map(|branches| size_of_val(branches.as_slice())).sum()
    }

    #[inline]
    pub(crate) fn branch(&self, depth: usize, node: u32, state: u8) -> u32 {
        self.branches[depth][node as usize * self.states + usize::from(state)]
    }

    /// The new state of the middle one of nine `cells`.
    pub(super) fn outcome(&self, cells: &[u8; 9]) -> u8 {
        let depths = self.order.iter().enumerate();
        depths.fold(0, |node, (depth, &place)| self.branch(depth, node, cells[place])) as u8
    }

    /// For each state, the least one that has the same effect in any neighbour.
    pub(crate) fn alike_neighbours(&self) -> Vec<u8> {
        let of_neighbours = || {
            let depths = self.branches.iter().zip(&self.order).filter(|&(_, &place)| place != super::MIDDLE);
            depths.flat_map(|(branches, _)| branches.chunks(self.states))
        };
        let mut least: Vec<u8> = vec![0; self.states];
        // All states start as one class, which each node may split further.
        for node in of_neighbours() {
            if (0..self.states).any(|state| node[state] != node[usize::from(least[state])]) {
                let mut first_with = HashMap::<_, _, FxBuildHasher>::default();
                for (state, class) in least.iter_mut().enumerate() {
                    *class = *first_with.entry((*class, node[state])).or_insert(state as u8);
                }
            }
        }
        least
    }

    /// Whether the outcome is the same after the neighbours have made these `moves`. It is `false` too if there are
    /// too many neighbourhoods to try.
    pub(super) fn is_alike_after(&self, moves: Moves) -> bool {
        let mut kinds = self.alike_neighbours();
        kinds.sort_unstable();
        kinds.dedup();
        let neighbours = (0..9).filter(|place| self.order.contains(place) && *place != super::MIDDLE);
        if neighbours.clone().any(|place| !self.order.contains(&moves[place])) {
            return false;
        }
        let count = kinds.len().saturating_pow(self.order.len() as u32 - 1).saturating_mul(self.states);
        let is_alike = |mut number: usize| {
            let mut cells = [(number % self.states) as u8; 9];
            let mut moved = cells;
            number /= self.states;
            for place in neighbours.clone() {
                cells[place] = kinds[number % kinds.len()];
                moved[moves[place]] = cells[place];
                number /= kinds.len();
            }
            self.outcome(&cells) == self.outcome(&moved)
        };
        count <= MOST_NEIGHBOURHOODS_TO_TRY && (0..count).all(is_alike)
    }
}

/// Numbers different values from 0, in the order in which they come.
pub(super) struct Numbering<T>(HashMap<T, u32, FxBuildHasher>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T: Hash + Eq> Numbering<T> {
    pub(super) fn number_of(&mut self, value: T) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(value).or_insert(next)
    }

    pub(super) fn into_list(self) -> Vec<T> {
        let mut numbered: Vec<(T, u32)> = self.0.into_iter().collect();
        numbered.sort_unstable_by_key(|&(_, number)| number);
        numbered.into_iter().map(|(value, _)| value).collect()
    }
}

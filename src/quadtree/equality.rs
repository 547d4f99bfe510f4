//! Whether two trees have the same cells.
//!
//! Trees on one grid are compared square by square, at the cost of their squares. On different grids
//! that nearly always holds too, but a square of one tree can meet very many different pieces of the
//! other. No exact method is known that is always quick. So the walk gives up when its work is out of
//! proportion, and fingerprints with random bases decide.

use std::sync::Arc;

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use super::fingerprint::Bases;
use super::{EMPTY, Id, LEAF_LEVEL, Nodes, Piece, Recut, Tree};

/// Each fingerprint misses a difference with a chance below 2^-61, whatever the trees are.
const FINGERPRINTS: usize = 3;

impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        if self.has_states() || other.has_states() {
            return self.planes() == other.planes();
        }
        let most_pairs = 4096 + 2 * (self.distinct_squares() + other.distinct_squares());
        self.equals(other, most_pairs)
    }
}

impl Tree {
    fn equals(&self, other: &Tree, most_pairs: usize) -> bool {
        if self.bounds != other.bounds || self.population() != other.population() {
            return false;
        }
        if Arc::ptr_eq(&self.store, &other.store) && self.root == other.root {
            return true;
        }
        let recut = Recut::new(other, self.root);
        let mut walk = Walk { tree: self, other: recut, seen: HashSet::default(), most_pairs };
        match walk.compare(self.root.id, recut.root()) {
            Ok(()) => true,
            Err(Stop::Different) => false,
            Err(Stop::TooMuchWork) => (0..FINGERPRINTS).all(|_| {
                let bases = Bases::random();
                self.fingerprint_with(bases) == other.fingerprint_with(bases)
            }),
        }
    }
}

enum Stop {
    Different,
    TooMuchWork,
}

struct Walk<'a> {
    tree: &'a Tree,
    other: Recut<'a>,
    /// The pairs that have been compared. A difference ends the walk, so they were all equal.
    seen: HashSet<(Id, Piece), FxBuildHasher>,
    most_pairs: usize,
}

impl Walk<'_> {
    fn compare(&mut self, id: Id, piece: Piece) -> Result<(), Stop> {
        let verdict = |is_equal: bool| if is_equal { Ok(()) } else { Err(Stop::Different) };
        if piece.is_surely_empty() {
            return verdict(id == EMPTY);
        }
        if piece.level == LEAF_LEVEL {
            return verdict(self.tree.leaf(id) == self.other.leaf(piece));
        }
        if !self.seen.insert((id, piece)) {
            return Ok(());
        }
        if self.seen.len() > self.most_pairs {
            return Err(Stop::TooMuchWork);
        }
        for (child, quadrant) in self.tree.children(id).into_iter().zip(self.other.quadrants(piece)) {
            self.compare(child, quadrant)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::Pattern;

    #[test]
    fn fingerprints_decide_when_the_walk_gives_up() {
        // The middle cell moves by the period of the powers modulo the prime 2^61 - 1, and by less.
        for distance in [1, 16, (1 << 61) - 2] {
            let with_middle = |x: i64, shift: i64| {
                let cells = [(-1 << 61, -40), (x, 0), ((1 << 61) + 99, 40)];
                let moved_back = Pattern::from_iter(cells.map(|(x, y)| (x - shift, y - shift)));
                moved_back.shifted(shift, shift).unwrap().tree().clone()
            };
            assert!(with_middle(0, 0).equals(&with_middle(0, 7), 0));
            assert!(!with_middle(0, 0).equals(&with_middle(distance, 7), 0));
        }
    }
}

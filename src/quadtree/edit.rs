//! Small changes to a large tree, at the cost of the change.
//!
//! If no other tree shares the store, an edit adds the changed leaves and their ancestors to it, and
//! leaves every other square where it is. The squares that were replaced stay behind as garbage. When
//! the edits have done half as much work as the store had squares, the tree is copied to a new store.
//! So the copies cost a constant factor, and garbage is never more than a constant share of a store.

use std::sync::Arc;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::combine::{Base, Keep, merge};
use super::square::Side;
use super::{EMPTY, Id, LEAF_LEVEL, Nodes, Tree};
use crate::Control;
use crate::geometry::Area;
use crate::limits::{Budget, unbudgeted};

/// A tree is edited in place if it has this many times the squares of the other side.
const LEAST_RATIO: usize = 4;

/// A tree of fewer squares is quicker to copy.
const LEAST_SQUARES: usize = 32;

/// What a store keeps from one edit to the next.
#[derive(Debug)]
pub(super) struct Edits {
    /// The work that may be done before the tree is copied.
    work_left: usize,
    /// The margins of nodes, so that finding the bounds looks only at those that are new.
    margins: HashMap<(Id, Side), i128, FxBuildHasher>,
}

impl Tree {
    /// Replaces the tree with the result of a set operation, which counts against no budget.
    pub(crate) fn combine(&mut self, other: &Tree, keep: Keep) {
        let squares = self.distinct_squares();
        let has_states = self.has_states() || other.has_states();
        let is_small_change = !has_states
            && keep.left_only
            && squares >= LEAST_SQUARES.max(LEAST_RATIO * other.distinct_squares());
        let Some(store) = Arc::get_mut(&mut self.store).filter(|_| is_small_change) else {
            *self = unbudgeted(self.combined(other, keep, &Budget::unlimited(), &Control::new()));
            return;
        };
        let mut edits = store.edits.take().unwrap_or_else(|| {
            store.charge_to(&Budget::unlimited());
            Box::new(Edits { work_left: squares / 2, margins: HashMap::default() })
        });
        let merged =
            unbudgeted(merge(Base::InBuilder, self.root, other, keep, &mut store.squares, &Control::new()));
        if merged.work >= edits.work_left {
            *self = Tree::copy_of(&store.squares, merged.root, merged.root.area());
            return;
        }
        edits.work_left -= merged.work;
        unbudgeted(store.count_new_nodes());
        self.root = merged.root.tightened(&store.squares);
        let is_union = keep.both && keep.right_only;
        self.bounds = if is_union {
            self.bounds.into_iter().chain(other.bounds).reduce(Area::union)
        } else {
            self.root.bounds_from(|side| edits.margin(&store.squares, self.root.id, self.root.level, side))
        };
        store.edits = Some(edits);
    }

    /// As [`combine`](Self::combine). Here either tree may be the one that is edited in place.
    pub(crate) fn combine_owned(&mut self, mut other: Tree, keep: Keep) {
        let has_states = self.has_states() || other.has_states();
        if !has_states && other.distinct_squares() > self.distinct_squares() {
            std::mem::swap(self, &mut other);
            self.combine(&other, keep.swapped());
        } else {
            self.combine(&other, keep);
        }
    }
}

impl Edits {
    /// The number of empty lines along one side of a square that is not empty.
    fn margin(&mut self, nodes: &impl Nodes, id: Id, level: u32, side: Side) -> i128 {
        if level == LEAF_LEVEL {
            return side.margin_of(&nodes.leaf(id)).into();
        }
        if let Some(&margin) = self.margins.get(&(id, side)) {
            return margin;
        }
        let (half, skipped) = side.outermost_half(nodes.children(id), level);
        let occupied = half.into_iter().filter(|&child| child != EMPTY);
        let margin =
            skipped + occupied.map(|child| self.margin(nodes, child, level - 1, side)).min().unwrap_or(0);
        self.margins.insert((id, side), margin);
        margin
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pattern;
    use crate::quadtree::Square;

    const TOGGLE: Keep = Keep { left_only: true, both: false, right_only: true };

    /// A leaf that differs for each `number`, in a row of such leaves.
    fn mark(number: i64) -> Tree {
        let cells = (0..16).filter(|bit| number >> bit & 1 != 0).map(|bit| (number * 16 + bit, 1));
        Pattern::from_iter(cells).tree().clone()
    }

    /// The squares that toggling marks 1 to `count` twice stores or copies, in all.
    fn squares_written(count: i64) -> usize {
        let mut tree = Tree::default();
        let mut written = 0;
        for number in (1..=count).chain(1..=count) {
            let before = tree.distinct_squares();
            tree.combine(&mark(number), TOGGLE);
            let was_copied = tree.store.edits.is_none();
            written += tree.distinct_squares() - if was_copied { 0 } else { before };

            if number % 97 == 0 {
                let needed = Tree::copy_of(&tree, tree.root, tree.root.area()).distinct_squares();
                assert!(tree.distinct_squares() <= 3 * needed + LEAST_SQUARES, "garbage at {number}");
            }
        }
        assert_eq!(tree.root, Square::NOTHING);
        written
    }

    #[test]
    fn edits_take_about_linear_work_and_leave_bounded_garbage() {
        // Copying the tree for each edit would make this 64 times as much.
        assert!(squares_written(4_000) < 16 * squares_written(500));
    }
}

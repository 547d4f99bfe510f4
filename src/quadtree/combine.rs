//! Two trees at once: set operations and equality.

use hashbrown::{HashMap, HashSet};
use rustc_hash::FxBuildHasher;

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_TAG, Nodes, Square, Tree, TreeBuilder};
use crate::Result;
use crate::limits::{Budget, unbudgeted};

impl Tree {
    /// Applies `operation` to the cells of both trees, a row at a time. It must map (0, 0) to 0.
    pub(crate) fn combined(
        &self,
        other: &Tree,
        operation: fn(u16, u16) -> u16,
        budget: &Budget,
    ) -> Result<Tree> {
        // The common frame keeps the grid of the larger tree, so that only the smaller is recut.
        let mut frame =
            if self.distinct_squares() >= other.distinct_squares() { self.root } else { other.root };
        for bounds in [self.bounds, other.bounds].into_iter().flatten() {
            while !frame.area().covers(bounds) {
                let area = frame.area();
                frame.x -= i128::from(area.left - bounds.left > bounds.right - area.right) << frame.level;
                frame.y -= i128::from(area.top - bounds.top > bounds.bottom - area.bottom) << frame.level;
                frame.level += 1;
            }
        }
        let [left, right] = [self, other].map(|tree| tree.reframed(frame.x, frame.y, frame.level, budget));
        let (left, right) = (&left?, &right?);
        let mut merger =
            Merger { left, right, operation, builder: TreeBuilder::new(budget), known: HashMap::default() };
        let id = merger.merge(left.root.id, right.root.id, frame.level)?;
        Ok(merger.builder.finish(Square { id, ..frame }))
    }
}

struct Merger<'a> {
    left: &'a Tree,
    right: &'a Tree,
    operation: fn(u16, u16) -> u16,
    builder: TreeBuilder,
    known: HashMap<(Id, Id), Id, FxBuildHasher>,
}

impl Merger<'_> {
    fn merge(&mut self, left: Id, right: Id, level: u32) -> Result<Id> {
        if (self.operation)((left != EMPTY).into(), 0) | (self.operation)(0, (right != EMPTY).into()) == 0
            && (left == EMPTY || right == EMPTY)
        {
            return Ok(EMPTY);
        } else if level == LEAF_LEVEL {
            let (left, right) = (self.left.leaf(left), self.right.leaf(right));
            return self.builder.add_leaf(std::array::from_fn(|y| (self.operation)(left[y], right[y])));
        } else if let Some(&id) = self.known.get(&(left, right)) {
            return Ok(id);
        }
        let mut children = self.left.children(left);
        for (child, other) in children.iter_mut().zip(self.right.children(right)) {
            *child = self.merge(*child, other, level - 1)?;
        }
        self.builder.check_room(self.known.len())?;
        let id = self.builder.join(children)?;
        self.known.insert((left, right), id);
        Ok(id)
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        fn same(a: &Tree, b: &Tree, ids: (Id, Id), seen: &mut HashSet<(Id, Id), FxBuildHasher>) -> bool {
            if ids.0 == EMPTY || ids.1 == EMPTY {
                ids.0 == ids.1
            } else if ids.0 & LEAF_TAG != 0 {
                a.leaf(ids.0) == b.leaf(ids.1)
            } else {
                !seen.insert(ids)
                    || a.children(ids.0).into_iter().zip(b.children(ids.1)).all(|ids| same(a, b, ids, seen))
            }
        }
        if (self.bounds, self.population()) != (other.bounds, other.population()) {
            return false;
        }
        let other =
            unbudgeted(other.reframed(self.root.x, self.root.y, self.root.level, &Budget::unlimited()));
        same(self, &other, (self.root.id, other.root.id), &mut HashSet::default())
    }
}

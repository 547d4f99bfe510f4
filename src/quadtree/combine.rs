//! Two trees at once: set operations and equality, and the hash that goes with it.

use hashbrown::{HashMap, HashSet};
use rustc_hash::FxBuildHasher;

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_TAG, Nodes, Square, Tree, TreeBuilder, leaf_index, set_bits};
use crate::Result;
use crate::budget::{Budget, unbudgeted};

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

    /// A hash of the cells and their positions that is the same however they are cut into squares:
    /// the sum of A^x · B^y modulo a prime, from the top-left of the bounds.
    pub(crate) fn fingerprint(&self) -> u64 {
        const PRIME: u128 = (1 << 61) - 1;
        const BASES: [u128; 2] = [0x0b49_2c1f_6d83_a75e, 0x16e8_feb8_6659_fd93];
        let power = |base: u128, exponent: i128| {
            let exponent = exponent.rem_euclid(PRIME as i128 - 1);
            (0..61).rev().fold(1, |product, bit| {
                product * product % PRIME * (if exponent >> bit & 1 == 0 { 1 } else { base }) % PRIME
            })
        };
        let Some(bounds) = self.bounds else { return 0 };
        let powers = |base: u128, count: usize, next: fn(u128, u128) -> u128, first: u128| -> Vec<u128> {
            std::iter::successors(Some(first), |&last| Some(next(last, base) % PRIME)).take(count).collect()
        };
        let [columns, rows] = BASES.map(|base| powers(base, 16, |last, base| last * base, 1));
        let [across, down] =
            BASES.map(|base| powers(base, self.root.level as usize, |last, _| last * last, base));

        let row_sum = |row: u16| set_bits(row.into()).map(|x| columns[x as usize]).sum::<u128>() % PRIME;
        let leaf_sum = |leaf: &[u16; 16]| {
            leaf.iter().zip(&rows).map(|(&row, weight)| row_sum(row) * weight).sum::<u128>() % PRIME
        };
        let leaves: Vec<u128> = self.store.leaves.iter().map(leaf_sum).collect();
        // Each node's sum and level. A store may hold nodes above the root; they are not needed.
        let mut nodes = vec![(0, 0)];
        let known = |id: Id, nodes: &[(u128, usize)]| {
            if id & LEAF_TAG == 0 {
                nodes[id as usize]
            } else {
                (leaves[leaf_index(id)], LEAF_LEVEL as usize)
            }
        };
        for children in &self.store.nodes[1..] {
            let [nw, ne, sw, se] = children.map(|child| known(child, &nodes));
            let level = nw.1.max(ne.1).max(sw.1).max(se.1);
            let (right, below) = (across.get(level).unwrap_or(&0), down.get(level).unwrap_or(&0));
            nodes.push(((nw.0 + ne.0 * right + (sw.0 + se.0 * right) % PRIME * below) % PRIME, level + 1));
        }
        let shift =
            power(BASES[0], self.root.x - bounds.left) * power(BASES[1], self.root.y - bounds.top) % PRIME;
        (known(self.root.id, &nodes).0 * shift % PRIME) as u64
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

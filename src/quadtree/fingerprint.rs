//! A hash of a tree's cells that is the same however they are cut into squares.
//!
//! It is the sum of A^x · B^y over the live cells, modulo a prime, with x and y counted from the
//! top-left of the bounds. Moving a square multiplies its sum by a constant, so each distinct square
//! is summed once.

use std::iter::successors;

use super::{Id, LEAF_LEVEL, LEAF_TAG, Leaf, Tree, leaf_index, set_bits};

const PRIME: u64 = (1 << 61) - 1;
const BASES: [u64; 2] = [0x0b49_2c1f_6d83_a75e, 0x16e8_feb8_6659_fd93];

fn reduce(value: u128) -> u64 {
    let fold = |value: u128| (value & u128::from(PRIME)) + (value >> 61);
    let folded = fold(fold(value)) as u64;
    if folded >= PRIME { folded - PRIME } else { folded }
}

fn times(a: u64, b: u64) -> u64 {
    reduce(u128::from(a) * u128::from(b))
}

/// `base` to the powers 1, 2, 4, 8, …
fn squarings(base: u64) -> impl Iterator<Item = u64> {
    successors(Some(base), |&last| Some(times(last, last)))
}

fn power(base: u64, exponent: i128) -> u64 {
    let exponent = exponent.rem_euclid(i128::from(PRIME) - 1);
    (0..61)
        .zip(squarings(base))
        .filter(|(bit, _)| exponent >> bit & 1 != 0)
        .fold(1, |product, (_, factor)| times(product, factor))
}

impl Tree {
    pub(crate) fn fingerprint(&self) -> u64 {
        let Some(bounds) = self.bounds else { return 0 };
        let [columns, rows] = BASES
            .map(|base| successors(Some(1), |&last| Some(times(last, base))).take(16).collect::<Vec<u64>>());
        let [across, down] =
            BASES.map(|base| squarings(base).take(self.root.level as usize).collect::<Vec<u64>>());

        let row_sum = |row: u16| reduce(set_bits(row.into()).map(|x| u128::from(columns[x as usize])).sum());
        let leaf_sum = |leaf: &Leaf| {
            reduce(
                leaf.iter()
                    .zip(&rows)
                    .map(|(&row, &weight)| u128::from(row_sum(row)) * u128::from(weight))
                    .sum(),
            )
        };
        let leaves: Vec<u64> = self.store.leaves.iter().map(leaf_sum).collect();
        // Each node's sum and level. A store may hold nodes above the root; their sums do not matter.
        let mut nodes = vec![(0, 0)];
        let known = |id: Id, nodes: &[(u64, usize)]| {
            if id & LEAF_TAG == 0 {
                nodes[id as usize]
            } else {
                (leaves[leaf_index(id)], LEAF_LEVEL as usize)
            }
        };
        for children in &self.store.nodes[1..] {
            let [nw, ne, sw, se] = children.map(|child| known(child, &nodes));
            let level = nw.1.max(ne.1).max(sw.1).max(se.1);
            let [right, below] = [&across, &down].map(|factors| factors.get(level).copied().unwrap_or(0));
            let sum = nw.0 + times(ne.0, right) + times(sw.0 + times(se.0, right), below);
            nodes.push((reduce(sum.into()), level + 1));
        }
        let shift =
            times(power(BASES[0], self.root.x - bounds.left), power(BASES[1], self.root.y - bounds.top));
        times(known(self.root.id, &nodes).0, shift)
    }
}

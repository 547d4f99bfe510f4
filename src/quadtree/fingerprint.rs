//! A hash of a tree's cells that is the same however they are cut into squares.
//!
//! It is the sum of A^x · B^y over the live cells, modulo the prime 2^127 − 1, with x and y counted from
//! a far point beyond the bounds, leftward and upward. Moving a square multiplies its sum by a
//! constant, so each distinct square is summed once.
//!
//! Apart from a factor that they share, the sums of two different sets with the same bounds differ by a
//! polynomial in A and B of degree below 2^65. It is zero for about one in 2^62 of all A and B at most.

use std::hash::{BuildHasher, RandomState};
use std::ops::{Add, Mul};

use super::{LEAF_LEVEL, Leaf, Tree, set_bits};
use crate::limits::{Budget, unbudgeted};

const PRIME: u128 = (1 << 127) - 1;

/// A number below [`PRIME`], with arithmetic modulo it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Residue(u128);

impl Residue {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    const fn new(value: u128) -> Self {
        // 2^127 is 1 modulo the prime.
        let folded = (value & PRIME) + (value >> 127);
        Self(if folded >= PRIME { folded - PRIME } else { folded })
    }

    fn power(self, mut exponent: u128) -> Self {
        let mut product = Self::ONE;
        let mut factor = self;
        while exponent != 0 {
            if exponent & 1 != 0 {
                product = product * factor;
            }
            factor = factor * factor;
            exponent >>= 1;
        }
        product
    }
}

impl Add for Residue {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.0 + other.0)
    }
}

impl Mul for Residue {
    type Output = Self;

    /// Long multiplication with digits of 64 bits, in which 2^128 is 2 modulo the prime.
    fn mul(self, other: Self) -> Self {
        let digits = |value: u128| (value >> 64, value & u128::from(u64::MAX));
        let (a_high, a_low) = digits(self.0);
        let (b_high, b_low) = digits(other.0);
        let (middle_high, middle_low) = digits(a_high * b_low + a_low * b_high);
        Self::new(2 * (a_high * b_high + middle_high))
            + Self::new(middle_low << 64)
            + Self::new(a_low * b_low)
    }
}

/// A and B.
#[derive(Clone, Copy)]
pub(super) struct Bases {
    x: Residue,
    y: Residue,
}

impl Bases {
    /// Arbitrary numbers.
    const FIXED: Self = Self {
        x: Residue::new(0x0b49_2c1f_6d83_a75e_51c7_e30a_94d2_6bf1),
        y: Residue::new(0x16e8_feb8_6659_fd93_c2a5_07de_3b18_946d),
    };

    pub(super) fn random() -> Self {
        let state = RandomState::new();
        let word = |index: u8| u128::from(state.hash_one(index));
        Self { x: Residue::new(word(0) << 64 | word(1)), y: Residue::new(word(2) << 64 | word(3)) }
    }
}

/// The powers of one base that moving cells along its axis needs.
struct Powers {
    /// For each column or row of a leaf, the base to the power of its distance from the last.
    in_leaf: [Residue; 16],
    /// For each level, the base to the power of a square's side.
    of_side: Vec<Residue>,
}

impl Powers {
    fn new(base: Residue, levels: u32) -> Self {
        let mut in_leaf = [Residue::ONE; 16];
        for index in (0..15).rev() {
            in_leaf[index] = in_leaf[index + 1] * base;
        }
        let squarings = std::iter::successors(Some(base), |&last| Some(last * last));
        Self { in_leaf, of_side: squarings.take(levels as usize).collect() }
    }
}

/// A square's sum, with x and y counted from its own bottom-right cell.
#[derive(Clone, Copy, Default)]
struct Summed {
    sum: Residue,
    /// 0 for the empty square.
    level: u32,
}

impl Tree {
    pub(crate) fn fingerprint(&self) -> Residue {
        self.fingerprint_with(Bases::FIXED)
    }

    pub(super) fn fingerprint_with(&self, bases: Bases) -> Residue {
        let Some(bounds) = self.bounds else { return Residue::ZERO };
        let across = Powers::new(bases.x, self.root.level);
        let up = Powers::new(bases.y, self.root.level);
        let leaves: Vec<Residue> =
            self.store.leaves().iter().map(|leaf| leaf_sum(leaf, &across, &up)).collect();
        let of_leaf = |index: usize| Summed { sum: leaves[index], level: LEAF_LEVEL };
        let of_node = |quadrants| Ok(node_sum(quadrants, &across, &up));
        let root = unbudgeted(self.fold(of_leaf, of_node, &Budget::unlimited()));
        // The root's sum counts from the root's own corner. Move it to count from the far point.
        let frame = self.root.area();
        let to_far_point = |margin: i128| (BEYOND - margin).rem_euclid(ORDER) as u128;
        root.sum
            * bases.x.power(to_far_point(frame.right - bounds.right))
            * bases.y.power(to_far_point(frame.bottom - bounds.bottom))
    }
}

/// How far the far point is to the right of the bounds, and below them. A root seldom reaches that far,
/// so the exponents that lead there are positive and short.
const BEYOND: i128 = 1 << 66;

/// Powers repeat with this period, so a negative exponent can be made positive.
const ORDER: i128 = (PRIME - 1) as i128;

fn leaf_sum(leaf: &Leaf, across: &Powers, up: &Powers) -> Residue {
    let mut sum = Residue::ZERO;
    for (&row, &weight) in leaf.iter().zip(&up.in_leaf).filter(|&(&row, _)| row != 0) {
        let cells = set_bits(row.into()).map(|x| across.in_leaf[x as usize]);
        sum = sum + cells.fold(Residue::ZERO, Add::add) * weight;
    }
    sum
}

fn node_sum([nw, ne, sw, se]: [Summed; 4], across: &Powers, up: &Powers) -> Summed {
    let child_level = nw.level.max(ne.level).max(sw.level).max(se.level);
    // A store may hold nodes above the root. There are no powers for them, and their sums are not used.
    let step = |powers: &Powers| powers.of_side.get(child_level as usize).copied().unwrap_or(Residue::ZERO);
    let north = nw.sum * step(across) + ne.sum;
    let south = sw.sum * step(across) + se.sum;
    Summed { sum: north * step(up) + south, level: child_level + 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arithmetic_obeys_fermats_little_theorem() {
        for base in [Bases::FIXED.x, Bases::FIXED.y, Residue::new(3), Residue::new(PRIME - 2)] {
            assert_eq!(base.power(PRIME - 1), Residue::ONE);
            assert_ne!(base.power(PRIME - 2), Residue::ONE);
        }
    }
}

//! Hash tables keyed by position.
//!
//! `rustc-hash` on raw coordinates lets cells that are spaced at large powers of two collide, so
//! a position is mixed down to one word first.

use std::hash::{Hash, Hasher};

use rustc_hash::FxBuildHasher;

/// Two coordinates as a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(pub(crate) i64, pub(crate) i64);

/// Odd numbers with well-mixed bits.
pub(crate) const FACTORS: [u64; 4] =
    [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93, 0xa076_1d64_78bd_642f, 0xe703_7ed1_a0b4_28db];

/// Mixes word number `index` of a key, so that each of its bits affects the high and the low end.
#[inline(always)]
pub(crate) fn spread(word: u64, index: usize) -> u64 {
    let product = u128::from(word) * u128::from(FACTORS[index]);
    product as u64 ^ (product >> 64) as u64
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(spread(self.0 as u64, 0) ^ spread(self.1 as u64, 1));
    }
}

pub(crate) type KeyMap<V> = hashbrown::HashMap<Key, V, FxBuildHasher>;

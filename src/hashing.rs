//! Hash tables keyed by position.
//!
//! `rustc-hash` on raw coordinates lets cells that are spaced at large powers of two collide, so
//! a position is mixed down to one word first.

use std::hash::{Hash, Hasher};

use rustc_hash::FxBuildHasher;

/// Two coordinates as a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(pub(crate) i64, pub(crate) i64);

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let spread = |coordinate: i64, factor: u64| {
            let product = u128::from(coordinate as u64) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        state.write_u64(spread(self.0, 0x9e37_79b9_7f4a_7c15) ^ spread(self.1, 0xd6e8_feb8_6659_fd93));
    }
}

pub(crate) type KeyMap<V> = hashbrown::HashMap<Key, V, FxBuildHasher>;

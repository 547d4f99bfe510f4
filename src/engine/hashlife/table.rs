//! A list of distinct squares, with a hash index. This file makes and rebuilds one; [`lookup`](super::lookup) finds
//! squares in it and adds them.
//!
//! The index is a list of *buckets*, each one cache line of sixteen *slots*. A slot is 0 if it is free. Otherwise it
//! has an entry's number in its low bits, and above those as many bits of the entry's hash as fit:
//!
//! ```text
//!   31                               0
//!   | bits of the hash |    number   |
//!                       <-number_mask->
//! ```
//!
//! Invariants:
//! - Entry 0 is the empty square. Any other entry that is all zeros is a *gap*, which a thread reserved and did not
//!   use.
//! - Those have no slot. Every other entry has one, in the bucket that its hash names or, if that was full, in the next
//!   that was not. A bucket fills from its first slot on.

use bytemuck::{Pod, Zeroable};

use crate::Result;
use crate::engine::slab::Slab;
use crate::hashing::spread;
use crate::kernel::lanes::Words;
use crate::kernel::prefetch;
use crate::limits::unbudgeted;
use crate::quadtree::Id;

/// The most keys in a batch of look-ups.
pub(super) const MOST_KEYS: usize = 512;

pub(super) const SLOTS: usize = 16;

/// The mean number of entries in a bucket of a full table.
const BUCKET_LOAD: usize = 11;

/// An entry's share of the buckets, and of what a collection needs.
pub(super) const INDEX_BYTES: usize = size_of::<Bucket>().div_ceil(BUCKET_LOAD) + 1;

/// An entry starts with its key.
pub(super) trait Entry: Pod {
    type Key: Pod + Eq;
    /// Set in the id of every entry but the empty one.
    const TAG: Id;
    /// All the memory that an entry needs.
    const BYTES: usize;

    fn new(key: Self::Key) -> Self;

    #[inline(always)]
    fn key(&self) -> &Self::Key {
        bytemuck::from_bytes(&bytemuck::bytes_of(self)[..size_of::<Self::Key>()])
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Bucket(Words);

#[derive(Debug)]
pub(super) struct Table<E: Entry> {
    entries: Slab<E>,
    len: usize,
    /// The most entries that there is room for.
    capacity: usize,
    buckets: Slab<Bucket>,
    /// The bits of a slot that hold the entry's number.
    number_mask: u32,
}

/// The parts of a table that look-ups work on.
pub(super) struct Parts<'a, E> {
    /// As many as there is room for.
    pub(super) entries: &'a mut [E],
    pub(super) len: &'a mut usize,
    pub(super) buckets: &'a mut [Bucket],
    pub(super) number_mask: u32,
}

/// The high half picks the bucket, and the low half goes into the slot.
#[inline(always)]
pub(super) fn hash<K: Pod>(key: &K) -> u64 {
    // Each word is mixed by itself, so no value of one word can hide the others.
    let mut hash = 0;
    for (index, word) in bytemuck::bytes_of(key).as_chunks().0.iter().enumerate() {
        hash ^= spread(u64::from_ne_bytes(*word), index);
    }
    hash
}

#[inline(always)]
pub(super) fn bucket_of(hash: u64, buckets: usize) -> usize {
    // This scales the hash to the number of buckets, without a division.
    (((hash >> 32) * buckets as u64) >> 32) as usize
}

impl<E: Entry> Table<E> {
    /// A table of these keys, in this order. The first is the empty square.
    pub(super) fn new(keys: &[E::Key], capacity: usize) -> Result<Self> {
        let mut entries = Slab::new();
        entries.resize(capacity)?;
        // Entry 0 stays all zeros, which for a node means that its results are empty too.
        for (entry, &key) in entries.iter_mut().zip(keys).skip(1) {
            *entry = E::new(key);
        }
        let mut buckets = Slab::new();
        buckets.resize(capacity.div_ceil(BUCKET_LOAD))?;
        let mut table = Self { entries, len: keys.len(), capacity, buckets, number_mask: 0 };
        table.fill_buckets();
        Ok(table)
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self { entries: self.entries.try_clone()?, buckets: self.buckets.try_clone()?, ..*self })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    /// Whether one more batch fits, even if all its keys are new.
    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        self.len + MOST_KEYS <= self.capacity
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[E] {
        &self.entries[..self.len]
    }

    /// Whoever changes a key must [`Table::rebuild`] the index afterwards.
    #[inline(always)]
    pub(super) fn entries_mut(&mut self) -> &mut [E] {
        &mut self.entries[..self.len]
    }

    /// Keeps the first `len` entries. The index must be [rebuilt](Table::rebuild) afterwards.
    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// The entries alone, in no more memory than they need.
    pub(super) fn into_entries(mut self) -> Slab<E> {
        // Shrinking takes no memory, so the system has no cause to refuse.
        unbudgeted(self.entries.resize(self.len));
        self.entries
    }

    /// Gives the table room for `capacity` entries, and indexes them afresh. If the memory is
    /// refused, the index is still made, and the table has no more room than it had.
    pub(super) fn rebuild(&mut self, capacity: usize) -> Result<()> {
        self.buckets.fill(Bucket::zeroed());
        let resized =
            self.entries.resize(capacity).and_then(|()| self.buckets.resize(capacity.div_ceil(BUCKET_LOAD)));
        self.capacity = self.entries.len().min(self.buckets.len() * BUCKET_LOAD);
        self.fill_buckets();
        resized
    }

    /// Gives every entry a slot in the buckets, which are empty.
    fn fill_buckets(&mut self) {
        /// A bucket is asked for this many entries before it is needed.
        const AHEAD: usize = 32;
        self.number_mask = (self.capacity.next_power_of_two() - 1) as u32;
        let (entries, buckets) = (&self.entries[..self.len], &mut *self.buckets);
        // Counting the slots in use here spares a search of each bucket, and a wait for it.
        let mut used = vec![0u8; buckets.len()];
        for (number, entry) in entries.iter().enumerate().skip(1) {
            if let Some(later) = entries.get(number + AHEAD) {
                prefetch(buckets, bucket_of(hash(later.key()), buckets.len()));
            }
            if *entry.key() == E::Key::zeroed() {
                continue;
            }
            let hash = hash(entry.key());
            let mut bucket = bucket_of(hash, buckets.len());
            while usize::from(used[bucket]) == SLOTS {
                bucket = (bucket + 1) % buckets.len();
            }
            buckets[bucket].0[usize::from(used[bucket])] = hash as u32 & !self.number_mask | number as u32;
            used[bucket] += 1;
        }
    }

    pub(super) fn parts(&mut self) -> Parts<'_, E> {
        let Self { entries, len, capacity, buckets, number_mask } = self;
        Parts { entries: &mut entries[..*capacity], len, buckets, number_mask: *number_mask }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::hashing::FACTORS;

    #[test]
    fn no_value_of_one_word_makes_leaves_collide() {
        for fixed in [0, u64::MAX].into_iter().chain(FACTORS) {
            for (varied, shift) in (0..4).flat_map(|word| [(word, 0), (word, 54)]) {
                let bucket = |value: u64| {
                    let mut words = [fixed; 4];
                    words[varied] = value << shift;
                    bucket_of(hash(&words), 4096)
                };
                let buckets: HashSet<usize> = (0..1024).map(bucket).collect();
                assert!(buckets.len() > 400, "{} buckets for word {varied} beside {fixed:x}", buckets.len());
            }
        }
    }
}

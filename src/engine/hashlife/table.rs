//! A list of distinct squares, with a hash index that finds many of them at once.
//!
//! HashLife spends its time waiting for memory. So look-ups come in batches, and a batch makes three
//! passes over its keys:
//!
//! 1. Hash each key, and ask for its bucket to be fetched.
//! 2. Pick from each bucket the entry that the key probably is, and ask for that to be fetched.
//! 3. Compare each key with that entry.
//!
//! The waits within a pass overlap, and no pass branches on what it finds. Only the keys that fail the
//! comparison, which are mostly new, are then searched for one by one.
//!
//! A bucket is one cache line of sixteen *slots*. A slot is 0 if it is free. Otherwise it has an entry's
//! number in its low bits, and above those as many bits of the entry's hash as fit:
//!
//! ```text
//!   31                               0
//!   | bits of the hash |    number   |
//!                       <-number_mask->
//! ```
//!
//! Invariant: entry 0 is the empty square, and has no slot. Every other entry has one, in the bucket that
//! its hash names or, if that was full, in the next that was not.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use crate::Result;
use crate::engine::slab::Slab;
use crate::hashing::spread;
use crate::kernel::lanes::{Lanes, Words};
use crate::kernel::{Job, Stepper, prefetch};
use crate::limits::unbudgeted;
use crate::quadtree::{EMPTY, Id};

/// The most keys in a batch.
pub(super) const MOST_KEYS: usize = 512;

const SLOTS: usize = 16;

/// The mean number of entries in a bucket of a full table.
const BUCKET_LOAD: usize = 11;

/// An entry's share of the buckets, and of what a collection needs.
pub(super) const INDEX_BYTES: usize = size_of::<Bucket>().div_ceil(BUCKET_LOAD) + 1;

pub(super) trait Entry: Pod {
    type Key: Pod + Eq;
    /// Set in the id of every entry but the empty one.
    const TAG: Id;
    /// All the memory that an entry needs.
    const BYTES: usize;

    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Bucket(Words);

#[derive(Debug)]
pub(super) struct Table<E: Entry> {
    entries: Slab<E>,
    len: usize,
    /// The most entries that there is room for.
    capacity: usize,
    buckets: Slab<Bucket>,
    /// The bits of a slot that hold the entry's number.
    number_mask: u32,
    /// Room for a batch, and for the indices of its searches whose guess was wrong.
    searches: Box<[Search; MOST_KEYS]>,
    misses: Box<[u32; MOST_KEYS]>,
}

/// One key of a batch.
#[derive(Clone, Copy, Debug, Default)]
struct Search {
    /// Where it stands in the batch.
    place: u32,
    bucket: u32,
    /// The half of its hash that goes into a slot.
    hash_bits: u32,
    /// The number of the entry that it probably is.
    guess: u32,
}

/// The high half picks the bucket, and the low half goes into the slot.
#[inline(always)]
fn hash<K: Pod>(key: &K) -> u64 {
    // Each word is mixed by itself, so no value of one word can hide the others.
    let mut hash = 0;
    for (index, word) in bytemuck::bytes_of(key).as_chunks().0.iter().enumerate() {
        hash ^= spread(u64::from_ne_bytes(*word), index);
    }
    hash
}

#[inline(always)]
fn bucket_of(hash: u64, buckets: usize) -> usize {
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
        let mut table = Self {
            entries,
            len: keys.len(),
            capacity,
            buckets,
            number_mask: 0,
            searches: Box::new([Search::default(); MOST_KEYS]),
            misses: Box::new([0; MOST_KEYS]),
        };
        table.fill_buckets();
        Ok(table)
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            entries: self.entries.try_clone()?,
            buckets: self.buckets.try_clone()?,
            searches: self.searches.clone(),
            misses: self.misses.clone(),
            ..*self
        })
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
            let hash = hash(entry.key());
            let mut bucket = bucket_of(hash, buckets.len());
            while usize::from(used[bucket]) == SLOTS {
                bucket = (bucket + 1) % buckets.len();
            }
            buckets[bucket].0[usize::from(used[bucket])] = hash as u32 & !self.number_mask | number as u32;
            used[bucket] += 1;
        }
    }

    /// Puts the id of each key into `ids`, adding the keys that are new. There must be room for all.
    pub(super) fn find_or_add(&mut self, keys: &[E::Key], ids: &mut [Id], stepper: &Stepper) {
        stepper.run(FindOrAdd { table: self, keys, ids });
    }

    pub(super) fn find_or_add_one(&mut self, key: E::Key, stepper: &Stepper) -> Id {
        let mut id = [EMPTY];
        self.find_or_add(&[key], &mut id, stepper);
        id[0]
    }

    /// Two loops here build a list without a branch, which the processor could not predict: they write
    /// every item at the end of the list, and count only those that belong there. Their `% MOST_KEYS`
    /// changes no index, but spares a bounds check.
    #[inline(always)]
    fn look_up<L: Lanes>(&mut self, keys: &[E::Key], ids: &mut [Id]) {
        let mut index = Index {
            entries: &mut self.entries,
            len: &mut self.len,
            buckets: &mut self.buckets,
            number_mask: self.number_mask,
        };
        let ids = &mut ids[..keys.len()];

        // Empty keys, which in a sparse pattern are most, need no search.
        ids.fill(EMPTY);
        let mut count = 0;
        for (place, key) in (0..).zip(keys) {
            self.searches[count % MOST_KEYS].place = place;
            count += usize::from(*key != E::Key::zeroed());
        }
        let searches = &mut self.searches[..count];

        for search in &mut *searches {
            let hash = hash(&keys[search.place as usize]);
            search.bucket = bucket_of(hash, index.buckets.len()) as u32;
            search.hash_bits = hash as u32;
            prefetch(index.buckets, search.bucket as usize);
        }
        for search in &mut *searches {
            search.guess = index.guess::<L>(search);
            prefetch(index.entries, search.guess as usize);
        }
        let mut missed = 0;
        for (search_number, search) in (0..).zip(&*searches) {
            ids[search.place as usize] = search.guess | E::TAG;
            self.misses[missed % MOST_KEYS] = search_number;
            missed += usize::from(*index.entries[search.guess as usize].key() != keys[search.place as usize]);
        }

        for &search_number in &self.misses[..missed] {
            let search = &searches[search_number as usize];
            let place = search.place as usize;
            ids[place] = index.find_or_add::<L>(&keys[place], search) | E::TAG;
        }
    }
}

/// The parts of a table that a look-up works on.
struct Index<'a, E> {
    entries: &'a mut [E],
    len: &'a mut usize,
    buckets: &'a mut [Bucket],
    number_mask: u32,
}

impl<E: Entry> Index<'_, E> {
    /// Bit i is set if slot i has the same bits of the hash.
    #[inline(always)]
    fn matching<L: Lanes>(&self, slots: &Words, hash_bits: u32) -> u32 {
        L::load(slots).xor(L::splat(hash_bits)).and_not(L::splat(self.number_mask)).zero_words()
    }

    /// The number in the first slot of the search's bucket that matches, or else 0.
    #[inline(always)]
    fn guess<L: Lanes>(&self, search: &Search) -> u32 {
        let slots = &self.buckets[search.bucket as usize].0;
        let matching = self.matching::<L>(slots, search.hash_bits);
        let first = slots[matching.trailing_zeros() as usize % SLOTS] & self.number_mask;
        select_unpredictable(matching != 0, first, 0)
    }

    /// The number of the entry for `key`, which is made if there is none.
    #[inline(always)]
    fn find_or_add<L: Lanes>(&mut self, key: &E::Key, search: &Search) -> u32 {
        let mut bucket = search.bucket as usize;
        loop {
            let slots = &self.buckets[bucket].0;
            let free = L::load(slots).zero_words();
            let mut matching = self.matching::<L>(slots, search.hash_bits) & !free;
            while matching != 0 {
                let number = slots[matching.trailing_zeros() as usize % SLOTS] & self.number_mask;
                if self.entries[number as usize].key() == key {
                    return number;
                }
                // This clears the lowest set bit.
                matching &= matching - 1;
            }
            if free != 0 {
                let number = *self.len as u32;
                let slot = &mut self.buckets[bucket].0[free.trailing_zeros() as usize % SLOTS];
                *slot = search.hash_bits & !self.number_mask | number;
                self.entries[*self.len] = E::new(*key);
                *self.len += 1;
                return number;
            }
            bucket = if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 };
        }
    }
}

struct FindOrAdd<'a, E: Entry> {
    table: &'a mut Table<E>,
    keys: &'a [E::Key],
    ids: &'a mut [Id],
}

impl<E: Entry> Job for FindOrAdd<'_, E> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        self.table.look_up::<L>(self.keys, self.ids);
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

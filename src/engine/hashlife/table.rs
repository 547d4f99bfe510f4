//! A list of distinct squares, with a hash index that finds many of them at once.
//!
//! HashLife spends its time waiting for memory. So look-ups come in batches, and a batch makes
//! three passes: hash every key and prefetch its bucket; pick each bucket's likeliest entry and
//! prefetch that; compare. The waits overlap, and none of the three passes branches on what it
//! finds. Only the keys that are new take the slow way.
//!
//! A bucket is one cache line of sixteen slots. A slot holds an entry's number in its low bits and
//! as much of the hash as fits above them; 0 is a free slot. Entry 0 is the empty square. It has
//! no slot: empty keys, which in a sparse pattern are most, are set aside first.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use crate::Result;
use crate::engine::slab::Slab;
use crate::kernel::lanes::{Lanes, Words};
use crate::kernel::{Job, Stepper, prefetch};
use crate::quadtree::{EMPTY, Id};

/// The most keys in a batch.
pub(super) const MOST_KEYS: usize = 512;

/// The mean number of entries in a bucket of a full table.
const BUCKET_LOAD: usize = 11;

pub(super) trait Entry: Pod {
    type Key: Pod + Eq;
    /// Set in the id of every entry but the empty one.
    const TAG: Id;
    /// An entry, its share of the index, and what the collector needs for it.
    const BYTES: usize = size_of::<Self>() + 7;

    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Bucket(Words);

#[derive(Clone, Debug)]
pub(super) struct Table<E: Entry> {
    entries: Slab<E>,
    len: usize,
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
    /// The low half of its hash.
    tag: u32,
    /// The number of the entry that it probably is.
    guess: u32,
}

#[inline(always)]
fn hash<K: Pod>(key: &K) -> u64 {
    const SALTS: [[u64; 2]; 2] =
        [[0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93], [0xa076_1d64_78bd_642f, 0xe703_7ed1_a0b4_28db]];
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let pairs =
        bytemuck::bytes_of(key).as_chunks::<16>().0.iter().map(|&bytes| bytemuck::cast::<_, [u64; 2]>(bytes));
    pairs.zip(SALTS).fold(0, |hash, ([a, b], salt)| fold(a ^ salt[0] ^ hash, b ^ salt[1]))
}

#[inline(always)]
fn home(hash: u64, buckets: usize) -> usize {
    (((hash >> 32) * buckets as u64) >> 32) as usize
}

impl<E: Entry> Table<E> {
    /// A table without room: [`Table::rebuild`] comes next.
    pub(super) fn new() -> Self {
        Self {
            entries: Slab::new(),
            len: 0,
            buckets: Slab::new(),
            number_mask: 0,
            searches: Box::new([Search::default(); MOST_KEYS]),
            misses: Box::new([0; MOST_KEYS]),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn capacity(&self) -> usize {
        self.entries.len().min(self.buckets.len() * BUCKET_LOAD)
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

    /// Keeps the first `len` entries, or makes that many; see [`Table::entries_mut`].
    pub(super) fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    /// Gives the table room for `capacity` entries, and indexes them afresh. If the memory is
    /// refused, the index is still made, and the table has no more room than it had.
    pub(super) fn rebuild(&mut self, capacity: usize) -> Result<()> {
        const AHEAD: usize = 32;
        self.buckets.fill(Bucket::zeroed());
        let resized =
            self.entries.resize(capacity).and_then(|()| self.buckets.resize(capacity.div_ceil(BUCKET_LOAD)));
        self.number_mask = (self.entries.len().next_power_of_two() - 1) as u32;
        let (entries, buckets) = (&self.entries[..self.len], &mut *self.buckets);
        // Counting the slots in use here spares a search of each bucket, and a wait for it.
        let mut used = vec![0u8; buckets.len()];
        for (number, entry) in entries.iter().enumerate().skip(1) {
            if let Some(later) = entries.get(number + AHEAD) {
                prefetch(buckets, home(hash(later.key()), buckets.len()));
            }
            let hash = hash(entry.key());
            let mut bucket = home(hash, buckets.len());
            while used[bucket] == 16 {
                bucket = (bucket + 1) % buckets.len();
            }
            buckets[bucket].0[usize::from(used[bucket])] = hash as u32 & !self.number_mask | number as u32;
            used[bucket] += 1;
        }
        resized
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

    #[inline(always)]
    fn look_up<L: Lanes>(&mut self, keys: &[E::Key], ids: &mut [Id]) {
        let (entries, buckets, number_mask) = (&mut *self.entries, &mut *self.buckets, self.number_mask);
        let (searches, ids) = (&mut *self.searches, &mut ids[..keys.len()]);
        let mut count = 0;
        for (place, key) in (0..).zip(keys) {
            searches[count % MOST_KEYS].place = place;
            count += usize::from(*key != E::Key::zeroed());
        }
        ids.fill(EMPTY);
        let searches = &mut searches[..count];
        for search in &mut *searches {
            let hash = hash(&keys[search.place as usize]);
            (search.bucket, search.tag) = (home(hash, buckets.len()) as u32, hash as u32);
            prefetch(buckets, search.bucket as usize);
        }
        for search in &mut *searches {
            let slots = &buckets[search.bucket as usize].0;
            let likely = alike::<L>(slots, search.tag, number_mask);
            search.guess = select_unpredictable(
                likely != 0,
                slots[likely.trailing_zeros() as usize % 16] & number_mask,
                0,
            );
            prefetch(entries, search.guess as usize);
        }
        let (misses, mut missed) = (&mut *self.misses, 0);
        for (index, search) in (0..).zip(&*searches) {
            (misses[missed % MOST_KEYS], ids[search.place as usize]) = (index, search.guess | E::TAG);
            missed += usize::from(*entries[search.guess as usize].key() != keys[search.place as usize]);
        }

        'keys: for &index in &misses[..missed] {
            let Search { place, bucket, tag, .. } = searches[index as usize];
            let (key, id, mut bucket) = (&keys[place as usize], &mut ids[place as usize], bucket as usize);
            loop {
                let slots = &mut buckets[bucket].0;
                let free = L::load(slots).zero_words();
                let mut likely = alike::<L>(slots, tag, number_mask) & !free;
                while likely != 0 {
                    let number = slots[likely.trailing_zeros() as usize % 16] & number_mask;
                    if entries[number as usize].key() == key {
                        *id = number | E::TAG;
                        continue 'keys;
                    }
                    likely &= likely - 1;
                }
                if free != 0 {
                    slots[free.trailing_zeros() as usize % 16] = tag & !number_mask | self.len as u32;
                    entries[self.len] = E::new(*key);
                    *id = self.len as Id | E::TAG;
                    self.len += 1;
                    continue 'keys;
                }
                bucket = if bucket + 1 == buckets.len() { 0 } else { bucket + 1 };
            }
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

/// Bit i is set if slot i agrees with `tag`.
#[inline(always)]
fn alike<L: Lanes>(slots: &Words, tag: u32, number_mask: u32) -> u32 {
    L::load(slots).xor(L::splat(tag)).and_not(L::splat(number_mask)).zero_words()
}

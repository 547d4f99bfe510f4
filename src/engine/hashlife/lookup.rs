//! Finding squares in a [table](super::table) and adding new ones, on one thread or on several at once.
//!
//! HashLife spends its time waiting for memory. So look-ups come in batches, and a batch makes three passes over its
//! keys:
//!
//! 1. Hash each key, and ask for its bucket to be fetched.
//! 2. Pick from each bucket the entry that the key probably is, and ask for that to be fetched.
//! 3. Compare each key with that entry.
//!
//! The waits within a pass overlap, and no pass branches on what it finds. Only the keys that fail the comparison,
//! which are mostly new, are then searched for one by one.
//!
//! Threads take no lock. Each reserves a run of unused entries for itself. To add a square, it writes the next of
//! those, and then *publishes* it by filling a free slot with compare-and-swap. If another thread has filled that slot
//! first, it reads the bucket again, and may well find the same square there.
//!
//! Invariant, on which the `unsafe` rests: an entry's key is written only before it is published, by the thread that
//! reserved it. Other threads learn its number only through an acquiring load: of a slot, or of a node's result.

use std::cell::UnsafeCell;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering};

use bytemuck::{Zeroable, cast};

use super::table::{Bucket, Entry, MOST_KEYS, Parts, SLOTS, Table, bucket_of, hash};
use crate::kernel::lanes::{Lanes, Words};
use crate::kernel::{Job, Stepper, prefetch};
use crate::quadtree::{EMPTY, Id};

/// A thread reserves this many entries at a time.
const RUN: usize = 128;

/// A bucket as threads share it. Reading it as pairs of slots takes half as many loads.
#[repr(C, align(64))]
struct SharedBucket([AtomicU64; SLOTS / 2]);

/// A table while look-ups are made in it.
pub(super) struct OpenTable<'a, E> {
    entries: &'a [UnsafeCell<E>],
    buckets: &'a [SharedBucket],
    number_mask: u32,
    /// The number of entries that are in use or reserved.
    len: &'a AtomicUsize,
    /// The most threads that use it at once.
    threads: usize,
}

impl<E> Clone for OpenTable<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for OpenTable<'_, E> {}

// SAFETY: the entries are plain data, and threads keep to the module's invariant in using them.
unsafe impl<E: Entry> Sync for OpenTable<'_, E> {}

impl<'a, E: Entry> OpenTable<'a, E> {
    /// At most `threads` threads may have a [finder](Self::finder) at one time, and each at most one.
    pub(super) fn new(table: &'a mut Table<E>, threads: usize) -> Self {
        let Parts { entries, len, buckets, number_mask } = table.parts();
        // SAFETY: each of the shared types has the size and the alignment of the plain one. The exclusive borrow lasts
        // as long as the result, so there is no plain access meanwhile.
        unsafe {
            Self {
                entries: &*(entries as *mut [E] as *const [UnsafeCell<E>]),
                buckets: &*(buckets as *mut [Bucket] as *const [SharedBucket]),
                len: AtomicUsize::from_ptr(len),
                number_mask,
                threads,
            }
        }
    }

    pub(super) fn finder(self) -> Finder<'a, E> {
        Finder { table: self, reserved: 0..0, added: 0 }
    }

    /// Whether every thread can make one more batch of look-ups, even if all their keys are new.
    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        let needed = if self.threads == 1 { MOST_KEYS } else { self.threads * (MOST_KEYS + RUN) };
        self.len.load(Ordering::Relaxed) + needed <= self.entries.len()
    }

    /// The key of an entry that has been published.
    #[inline(always)]
    pub(super) fn key(&self, number: usize) -> &'a E::Key {
        const { assert!(size_of::<E::Key>() <= size_of::<E>() && align_of::<E::Key>() <= align_of::<E>()) };
        // SAFETY: an entry starts with its key, and by the module's invariant nobody writes that any more.
        unsafe { &*self.entries[number].get().cast() }
    }

    /// One of the words that follow the key of an entry that has been published.
    #[inline(always)]
    pub(super) fn word_after_key(&self, number: usize, index: usize) -> &'a AtomicU32 {
        let offset = size_of::<E::Key>() + index * size_of::<u32>();
        assert!(offset < size_of::<E>() && offset.is_multiple_of(4) && align_of::<E>() >= 4);
        // SAFETY: the word is aligned and inside the entry. Once that is published, the word is used only from here.
        unsafe { AtomicU32::from_ptr(self.entries[number].get().byte_add(offset).cast()) }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, number: usize) {
        prefetch(self.entries, number);
    }

    /// A bucket as plain words, if no other thread uses the table. Then they may be read and written, like any atomics
    /// that one thread has to itself.
    #[inline(always)]
    fn plain_slots(&self, bucket: usize) -> Option<*mut Words> {
        (self.threads == 1).then_some(std::ptr::from_ref(&self.buckets[bucket]).cast_mut().cast())
    }

    #[inline(always)]
    fn slots<L: Lanes>(&self, bucket: usize) -> L {
        if let Some(slots) = self.plain_slots(bucket) {
            // SAFETY: see `plain_slots`.
            return L::load(unsafe { &*slots });
        }
        let mut words = [0; SLOTS / 2];
        for (word, pair) in words.iter_mut().zip(&self.buckets[bucket].0) {
            *word = pair.load(Ordering::Acquire);
        }
        L::load(&cast(words))
    }

    /// The number in the first slot of a bucket that has its bit set in `chosen`.
    #[inline(always)]
    fn number_in(&self, bucket: usize, chosen: u32) -> u32 {
        let slot = chosen.trailing_zeros() as usize % SLOTS;
        if let Some(slots) = self.plain_slots(bucket) {
            // SAFETY: see `plain_slots`.
            return unsafe { (*slots)[slot] } & self.number_mask;
        }
        let [first, second]: [u32; 2] = cast(self.buckets[bucket].0[slot / 2].load(Ordering::Acquire));
        select_unpredictable(slot.is_multiple_of(2), first, second) & self.number_mask
    }

    /// Puts `value` into the first of the slots that were `free`, and tells whether that still was.
    #[inline(always)]
    fn fill_slot(&self, bucket: usize, free: u32, value: u32) -> bool {
        let slot = free.trailing_zeros() as usize % SLOTS;
        if let Some(slots) = self.plain_slots(bucket) {
            // SAFETY: see `plain_slots`.
            unsafe { (*slots)[slot] = value };
            return true;
        }
        let pair = &self.buckets[bucket].0[slot / 2];
        let is_first = slot.is_multiple_of(2);
        // Slots fill in order. So if this one is free, the one before it is taken for good, and the one after it is
        // free.
        let [first, _]: [u32; 2] = cast(pair.load(Ordering::Relaxed));
        let old = select_unpredictable(is_first, [0, 0], [first, 0]);
        let new = select_unpredictable(is_first, [value, 0], [first, value]);
        pair.compare_exchange(cast(old), cast(new), Ordering::Release, Ordering::Relaxed).is_ok()
    }

    /// Bit i is set if slot i has the same bits of the hash.
    #[inline(always)]
    fn matching<L: Lanes>(&self, slots: L, hash_bits: u32) -> u32 {
        slots.xor(L::splat(hash_bits)).and_not(L::splat(self.number_mask)).zero_words()
    }

    /// The number in the first slot of the search's bucket that matches, or else 0.
    #[inline(always)]
    fn guess<L: Lanes>(&self, search: &Search) -> u32 {
        let bucket = search.bucket as usize;
        let matching = self.matching(self.slots::<L>(bucket), search.hash_bits);
        select_unpredictable(matching != 0, self.number_in(bucket, matching), 0)
    }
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

/// Room for a batch, and for the indices of its searches whose guess was wrong.
#[derive(Clone, Debug)]
pub(super) struct Searches {
    all: [Search; MOST_KEYS],
    misses: [u32; MOST_KEYS],
}

impl Default for Searches {
    fn default() -> Self {
        Self { all: [Search::default(); MOST_KEYS], misses: [0; MOST_KEYS] }
    }
}

/// One thread's use of a table. There must be [room](OpenTable::has_room) for whatever it adds.
pub(super) struct Finder<'a, E: Entry> {
    table: OpenTable<'a, E>,
    /// The entries that only this thread may write.
    reserved: Range<usize>,
    /// How many entries it has added.
    pub(super) added: u64,
}

impl<E: Entry> Finder<'_, E> {
    /// Puts the id of each key into `ids`, adding the keys that are new.
    pub(super) fn find_all(
        &mut self,
        keys: &[E::Key],
        ids: &mut [Id],
        searches: &mut Searches,
        stepper: &Stepper,
    ) {
        stepper.run(FindAll { finder: self, keys, ids, searches });
    }

    pub(super) fn find_one(&mut self, key: E::Key, stepper: &Stepper) -> Id {
        if key == E::Key::zeroed() { EMPTY } else { stepper.run(FindOne { finder: self, key }) }
    }

    /// The number of the entry for `key`, which is made if there is none. `table` is a copy of this finder's, which
    /// the compiler can keep in registers.
    #[inline(always)]
    fn find_or_add<L: Lanes>(
        &mut self,
        table: OpenTable<'_, E>,
        key: &E::Key,
        mut bucket: usize,
        hash_bits: u32,
    ) -> u32 {
        loop {
            let slots = table.slots::<L>(bucket);
            let free = slots.zero_words();
            let mut matching = table.matching(slots, hash_bits) & !free;
            while matching != 0 {
                let number = table.number_in(bucket, matching);
                if table.key(number as usize) == key {
                    return number;
                }
                // This clears the lowest set bit.
                matching &= matching - 1;
            }
            if free == 0 {
                bucket = if bucket + 1 == table.buckets.len() { 0 } else { bucket + 1 };
                continue;
            }
            let number = self.write_unpublished(E::new(*key));
            if table.fill_slot(bucket, free, hash_bits & !table.number_mask | number) {
                self.reserved.start += 1;
                self.added += 1;
                return number;
            }
        }
    }

    /// Writes `entry` to the first reserved place, and returns the number of that.
    #[inline(always)]
    fn write_unpublished(&mut self, entry: E) -> u32 {
        if self.reserved.is_empty() {
            let start = self.table.len.fetch_add(RUN, Ordering::Acquire);
            self.reserved = start..start + RUN;
        }
        // SAFETY: the place is reserved for this thread, and is not published.
        unsafe { *self.table.entries[self.reserved.start].get() = entry };
        self.reserved.start as u32
    }
}

impl<E: Entry> Drop for Finder<'_, E> {
    /// Gives back the entries that are still reserved; or if later ones are in use, leaves them as gaps.
    fn drop(&mut self) {
        let Range { start, end } = self.reserved;
        if self.table.len.compare_exchange(end, start, Ordering::AcqRel, Ordering::Relaxed).is_err() {
            while !self.reserved.is_empty() {
                self.write_unpublished(E::zeroed());
                self.reserved.start += 1;
            }
        }
    }
}

struct FindOne<'a, 'b, E: Entry> {
    finder: &'a mut Finder<'b, E>,
    key: E::Key,
}

impl<E: Entry> Job for FindOne<'_, '_, E> {
    type Output = Id;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Id {
        let hash = hash(&self.key);
        let bucket = bucket_of(hash, self.finder.table.buckets.len());
        self.finder.find_or_add::<L>(self.finder.table, &self.key, bucket, hash as u32) | E::TAG
    }
}

struct FindAll<'a, 'b, E: Entry> {
    finder: &'a mut Finder<'b, E>,
    keys: &'a [E::Key],
    ids: &'a mut [Id],
    searches: &'a mut Searches,
}

impl<E: Entry> Job for FindAll<'_, '_, E> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        // This gives a thread that is alone its own copy of the loops, without the tests for other threads.
        let table = self.finder.table;
        match table.threads {
            1 => self.find_in::<L>(OpenTable { threads: 1, ..table }),
            _ => self.find_in::<L>(table),
        }
    }
}

impl<E: Entry> FindAll<'_, '_, E> {
    /// Two loops here build a list without a branch, which the processor could not predict: they write every item at
    /// the end of the list, and count only those that belong there. Their `% MOST_KEYS` changes no index, but spares a
    /// bounds check.
    #[inline(always)]
    fn find_in<L: Lanes>(self, table: OpenTable<'_, E>) {
        let Self { finder, keys, ids, searches: Searches { all, misses } } = self;
        let ids = &mut ids[..keys.len()];

        // Empty keys, which in a sparse pattern are most, need no search.
        ids.fill(EMPTY);
        let mut count = 0;
        for (place, key) in (0..).zip(keys) {
            all[count % MOST_KEYS].place = place;
            count += usize::from(*key != E::Key::zeroed());
        }
        let searches = &mut all[..count];

        for search in &mut *searches {
            let hash = hash(&keys[search.place as usize]);
            search.bucket = bucket_of(hash, table.buckets.len()) as u32;
            search.hash_bits = hash as u32;
            prefetch(table.buckets, search.bucket as usize);
        }
        for search in &mut *searches {
            search.guess = table.guess::<L>(search);
            table.prefetch(search.guess as usize);
        }
        let mut missed = 0;
        for (search_number, search) in (0..).zip(&*searches) {
            ids[search.place as usize] = search.guess | E::TAG;
            misses[missed % MOST_KEYS] = search_number;
            missed += usize::from(*table.key(search.guess as usize) != keys[search.place as usize]);
        }

        for &search_number in &misses[..missed] {
            let Search { place, bucket, hash_bits, .. } = searches[search_number as usize];
            let place = place as usize;
            ids[place] = finder.find_or_add::<L>(table, &keys[place], bucket as usize, hash_bits) | E::TAG;
        }
    }
}

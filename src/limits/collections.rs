//! A list, a map and a buffer of bytes that claim their memory from a budget before they take it.
//!
//! While a collection moves to a larger allocation, the old one and the new one are both claimed.

use std::hash::Hash;
use std::io::{self, Write};
use std::ops::{Deref, DerefMut};

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::budget::{Budget, Claim};
use crate::{Error, Result};

/// The subject of the errors of lists and maps.
const WHAT: &str = "the pattern";

/// Runs `allocate`, which takes up to `bytes` beside what `claim` covers, and returns the bytes that
/// are in use when it is done. It returns `None` if the system refuses, and then nothing has changed.
pub(crate) fn grow(claim: &mut Claim, bytes: u128, allocate: impl FnOnce() -> Option<usize>) -> Result<()> {
    let before = claim.bytes();
    claim.resize(bytes.saturating_add(before.into()), WHAT)?;
    let after = allocate();
    claim.insist(after.map_or(before, |after| after as u64));
    if after.is_some() { Ok(()) } else { Err(Error::refused_by_system()) }
}

/// How many places to add to a full list of `length` items of type `T`.
///
/// A list doubles while memory is plentiful. After that it grows in smaller steps, so that its unused
/// places do not take what other lists need.
pub(crate) fn growth<T>(length: usize, budget: &Budget) -> usize {
    const LEAST: usize = 4;
    let doubling = length as u128 * size_of::<T>() as u128;
    if budget.allows(16 * doubling) {
        return length.max(LEAST);
    }
    let spare_places = budget.free() / 16 / size_of::<T>() as u64;
    (spare_places as usize).max(length / 16).max(LEAST)
}

/// A `Vec` within a budget.
#[derive(Debug)]
pub(crate) struct List<T> {
    items: Vec<T>,
    claim: Claim,
}

impl<T> List<T> {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { items: Vec::new(), claim: Claim::new(budget) }
    }

    /// A list of one item, which is claimed even if it does not fit.
    pub(crate) fn of_one(item: T, budget: &Budget) -> Self {
        let mut list = Self { items: vec![item], claim: Claim::new(budget) };
        list.charge_to(budget);
        list
    }

    pub(crate) fn filled(item: T, length: usize, budget: &Budget) -> Result<Self>
    where
        T: Clone,
    {
        let mut list = Self::new(budget);
        list.reserve(length)?;
        list.items.resize(length, item);
        Ok(list)
    }

    pub(crate) fn budget(&self) -> &Budget {
        self.claim.budget()
    }

    pub(crate) fn memory(&self) -> u64 {
        (self.items.capacity() * size_of::<T>()) as u64
    }

    /// Moves the claim to `budget`, even if it does not fit.
    pub(crate) fn charge_to(&mut self, budget: &Budget) {
        self.claim = Claim::new(budget);
        self.claim.insist(self.memory());
    }

    /// Makes room for exactly `more` items, unless there is room.
    #[cold]
    pub(crate) fn reserve(&mut self, more: usize) -> Result<()> {
        if more <= self.items.capacity() - self.items.len() {
            return Ok(());
        }
        let bytes = (self.items.len() as u128 + more as u128) * size_of::<T>() as u128;
        grow(&mut self.claim, bytes, || {
            self.items.try_reserve_exact(more).ok()?;
            Some(self.items.capacity() * size_of::<T>())
        })
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) -> Result<()> {
        if self.items.len() == self.items.capacity() {
            self.reserve(growth::<T>(self.items.len(), self.budget()))?;
        }
        self.items.push(item);
        Ok(())
    }

    /// Keeps the first `length` items, and gives back the memory of all other places.
    pub(crate) fn shrink_to(&mut self, length: usize) {
        self.items.truncate(length);
        self.items.shrink_to_fit();
        self.claim.insist(self.memory());
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// A hash map within a budget.
#[derive(Debug)]
pub(crate) struct Memo<K, V> {
    map: HashMap<K, V, FxBuildHasher>,
    claim: Claim,
}

impl<K: Eq + Hash, V: Copy> Memo<K, V> {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { map: HashMap::default(), claim: Claim::new(budget) }
    }

    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<V> {
        self.map.get(key).copied()
    }

    #[inline]
    pub(crate) fn remove(&mut self, key: &K) -> Option<V> {
        self.map.remove(key)
    }

    #[inline]
    pub(crate) fn insert(&mut self, key: K, value: V) -> Result<()> {
        if self.is_full() {
            self.double()?;
        }
        self.map.insert(key, value);
        Ok(())
    }

    /// Inserts an entry that only saves work. The map then grows only while that leaves most of the
    /// free memory to others. When it may not grow, it forgets all older entries.
    #[inline]
    pub(crate) fn insert_or_forget(&mut self, key: K, value: V) {
        if self.is_full() {
            let has_grown = self.claim.budget().allows(4 * self.doubled_size()) && self.double().is_ok();
            if !has_grown {
                self.map.clear();
            }
        }
        if !self.is_full() {
            self.map.insert(key, value);
        }
    }

    /// Forgets every entry, and gives back the memory.
    pub(crate) fn release(&mut self) {
        self.map = HashMap::default();
        self.claim.insist(0);
    }

    fn is_full(&self) -> bool {
        self.map.len() == self.map.capacity()
    }

    fn doubled_size(&self) -> u128 {
        (2 * self.map.allocation_size() as u128).max(8 * size_of::<(K, V)>() as u128)
    }

    #[cold]
    fn double(&mut self) -> Result<()> {
        let bytes = self.doubled_size();
        grow(&mut self.claim, bytes, || {
            self.map.try_reserve(1).ok()?;
            Some(self.map.allocation_size())
        })
    }
}

/// Bytes within a budget.
#[derive(Debug)]
pub(crate) struct Buffer {
    pub(crate) bytes: Vec<u8>,
    claim: Claim,
    /// The subject of the error when there is no room, such as "the picture".
    what: &'static str,
}

impl Buffer {
    pub(crate) fn new(budget: &Budget, what: &'static str) -> Self {
        Self { bytes: Vec::new(), claim: Claim::new(budget), what }
    }

    /// Makes room for `more` bytes. A failure leaves the contents as they are.
    pub(crate) fn reserve(&mut self, more: usize) -> Result<()> {
        let length = self.bytes.len();
        if more <= self.bytes.capacity() - length {
            return Ok(());
        }
        // Growing by an eighth, not by doubling, wastes little of the budget.
        let more = more.max(length / 8);
        self.claim.resize(length as u128 + more as u128, self.what)?;
        self.bytes.try_reserve_exact(more).map_err(|_| Error::refused_by_system())
    }

    pub(crate) fn append(&mut self, piece: &[u8]) -> Result<()> {
        self.reserve(piece.len())?;
        self.bytes.extend_from_slice(piece);
        Ok(())
    }

    /// The bytes as text, and a claim for it and for this many `copies`. A character that is cut short is replaced.
    pub(crate) fn into_text(mut self, copies: u128) -> Result<(String, Claim)> {
        let bytes = self.bytes.capacity() as u128 + copies * self.bytes.len() as u128;
        self.claim.resize(bytes, self.what)?;
        let text = String::from_utf8(self.bytes);
        Ok((text.unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()), self.claim))
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

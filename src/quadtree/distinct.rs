//! A list in which each value stands once.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::LEAF_TAG;
use crate::limits::{Budget, Claim, List, grow};
use crate::{Error, ErrorKind, Result};

/// Numbers values from 1, in the order in which they first come. Index 0 holds a placeholder, which is
/// never found.
///
/// Invariant: the table has either the index of every value, or no memory at all. It can always be
/// made again from the list, so it is dropped before a larger one is made, and when it is not needed.
#[derive(Debug)]
pub(super) struct Distinct<T> {
    values: List<T>,
    table: HashTable<u32>,
    table_claim: Claim,
}

fn hash<T: Hash>(value: &T) -> u64 {
    FxBuildHasher.hash_one(value)
}

impl<T: Copy + Eq + Hash> Distinct<T> {
    pub(super) fn new(placeholder: T, budget: &Budget) -> Self {
        Self::without_table(List::of_one(placeholder, budget))
    }

    fn without_table(values: List<T>) -> Self {
        Self { table: HashTable::new(), table_claim: Claim::new(values.budget()), values }
    }

    /// Removes the repeats from `values` in place. The first value is the placeholder. `moved` is told
    /// the old and the new index of each of the others.
    pub(super) fn from_list(values: List<T>, mut moved: impl FnMut(usize, u32)) -> Result<Self> {
        let mut distinct = Self::without_table(values);
        distinct.make_empty_table()?;
        let Self { values, table, .. } = &mut distinct;
        let mut kept = 1;
        for old in 1..values.len() {
            let value = values[old];
            let new = match Self::entry(table, values, &value) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    values[kept] = value;
                    kept += 1;
                    *entry.insert(kept as u32 - 1).get()
                }
            };
            moved(old, new);
        }
        values.shrink_to(kept);
        Ok(distinct)
    }

    #[inline]
    pub(super) fn values(&self) -> &[T] {
        &self.values
    }

    /// The index of `value`, which is added if it is new. An index is below [`LEAF_TAG`].
    #[inline]
    pub(super) fn index_of(&mut self, value: T) -> Result<u32> {
        if self.table.len() == self.table.capacity() {
            self.make_table()?;
        }
        match Self::entry(&mut self.table, &self.values, &value) {
            Entry::Occupied(entry) => Ok(*entry.get()),
            Entry::Vacant(entry) => {
                let index = self.values.len() as u32;
                if index == LEAF_TAG {
                    return Err(Error::new(ErrorKind::MemoryLimit, "the pattern has more than 2^31 squares"));
                }
                self.values.push(value)?;
                entry.insert(index);
                Ok(index)
            }
        }
    }

    #[inline]
    fn entry<'a>(table: &'a mut HashTable<u32>, values: &[T], value: &T) -> Entry<'a, u32> {
        let is_equal = |&index: &u32| values[index as usize] == *value;
        table.entry(hash(value), is_equal, |&index| hash(&values[index as usize]))
    }

    /// Makes a table of all the values, with room for at least one more.
    #[cold]
    fn make_table(&mut self) -> Result<()> {
        self.make_empty_table()?;
        let hash_at = |&index: &u32| hash(&self.values[index as usize]);
        for index in 1..self.values.len() as u32 {
            self.table.insert_unique(hash_at(&index), index, hash_at);
        }
        Ok(())
    }

    fn make_empty_table(&mut self) -> Result<()> {
        self.drop_table();
        // A table has a power of two of buckets, and fills 7/8 of them. Each has an index and a tag byte.
        let entries = self.values.len().max(14);
        let buckets = (entries as u128 * 8).div_ceil(7).next_power_of_two();
        grow(&mut self.table_claim, buckets * 5, || {
            // The table is empty, so nothing is hashed.
            self.table.try_reserve(entries, |_| 0).ok()?;
            Some(self.table.allocation_size())
        })
    }

    fn drop_table(&mut self) {
        self.table = HashTable::new();
        self.table_claim.insist(0);
    }

    /// Gives back all memory but that of the values.
    pub(super) fn shrink(&mut self) {
        self.drop_table();
        self.values.shrink_to(self.values.len());
    }

    pub(super) fn budget(&self) -> &Budget {
        self.values.budget()
    }

    pub(super) fn memory(&self) -> u64 {
        self.values.memory() + self.table_claim.bytes()
    }

    /// Moves the claims to `budget`, even if they do not fit.
    pub(super) fn charge_to(&mut self, budget: &Budget) {
        self.values.charge_to(budget);
        self.table_claim = Claim::new(budget);
        self.table_claim.insist(self.table.allocation_size() as u64);
    }
}

//! The map of candidates: for each cell that has a live cell near it, its neighbourhood.
//!
//! A *neighbourhood* is the 3×3 block around a candidate as nine bits, which are set where it has heard
//! of a live cell:
//!
//! ```text
//!   0 1 2
//!   3 4 5      bit 4 is the candidate itself
//!   6 7 8
//! ```
//!
//! With an entry for each candidate, a live cell would need nine look-ups. So eight candidates that lie
//! side by side share one entry, a [`Group`], and a live cell mostly needs three: one for each row.

use crate::hashing::{Key, KeyMap};
use crate::quadtree::set_bits;
use crate::{Cell, Error, ErrorKind, Result};

/// The number of candidates in a group.
const WIDTH: i64 = 8;

/// The bits that each candidate has in a group, of which its neighbourhood uses nine.
const FIELD: i64 = 16;

/// The neighbourhoods of eight candidates in a row, packed into one number. The group with the key
/// (i, y) starts at the cell (8i, y).
///
/// Below, the live cell # is announced to the row under it. It is above and to the right of candidate 2
/// (bit 2 of that neighbourhood), straight above candidate 3 (bit 1), and above and to the left of
/// candidate 4 (bit 0). One `|` sets all three.
///
/// ```text
///   row y - 1       .     .     .     #     .     .     .     .
///   row y        |  0  |  1  |  2  |  3  |  4  |  5  |  6  |  7  |   candidate
///   bits         0     16    32    48    64    80    96    112
///   set                       100   010   001
/// ```
#[derive(Clone, Copy, Debug, Default)]
struct Group(u128);

impl Group {
    /// How a live cell in the row above appears to candidates 0, 1 and 2, when it is above candidate 1.
    const BELOW_A_LIVE_CELL: u128 = 0b100 | 0b010 << FIELD | 0b001 << (2 * FIELD);

    fn neighbourhood(self, candidate: i64) -> usize {
        (self.0 >> (FIELD * candidate)) as u16 as usize
    }
}

#[derive(Debug, Default)]
pub(super) struct Candidates {
    groups: KeyMap<Group>,
    /// The most bytes that the map may take, counting the old and the new table while it grows.
    pub(super) most_bytes: u64,
}

impl Candidates {
    /// No candidates, with as much room as these have if the system gives it. If not, the next step asks again.
    pub(super) fn with_same_room(&self) -> Self {
        let mut empty = Self::default();
        let _ = empty.groups.try_reserve(self.groups.capacity());
        empty
    }

    /// Forgets all candidates, and keeps the memory.
    pub(super) fn clear(&mut self) {
        self.groups.clear();
    }

    /// Adds the live `cell` to the neighbourhoods of the nine candidates around it.
    #[inline]
    pub(super) fn announce(&mut self, cell: Cell) -> Result<()> {
        /// Three rows, in each of which the three candidates may lie in two groups.
        const MOST_NEW_GROUPS: usize = 6;
        if self.groups.capacity() < self.groups.len() + MOST_NEW_GROUPS {
            self.grow(MOST_NEW_GROUPS)?;
        }
        let leftmost = cell.x - 1;
        let column = leftmost.div_euclid(WIDTH);
        let first_candidate = leftmost.rem_euclid(WIDTH);
        self.add_to_three_rows(column, cell.y, Group::BELOW_A_LIVE_CELL << (FIELD * first_candidate));

        // The candidates that fell off the end of that group are at the start of the next.
        let in_this_group = WIDTH - first_candidate;
        if in_this_group < 3 {
            self.add_to_three_rows(column + 1, cell.y, Group::BELOW_A_LIVE_CELL >> (FIELD * in_this_group));
        }
        Ok(())
    }

    /// `bits` are for the row below the live cell, which has the cell in the top row of its
    /// neighbourhoods. Each row further up has it one row lower in them, which is three bits higher.
    #[inline(always)]
    fn add_to_three_rows(&mut self, column: i64, y: i64, bits: u128) {
        self.groups.entry(Key(column, y + 1)).or_default().0 |= bits;
        self.groups.entry(Key(column, y)).or_default().0 |= bits << 3;
        self.groups.entry(Key(column, y - 1)).or_default().0 |= bits << 6;
    }

    /// The candidates whose neighbourhood `lives` accepts. Each group's neighbourhoods are overwritten
    /// by its verdicts, a bit for each candidate.
    #[inline]
    pub(super) fn judge<F: Fn(usize) -> bool>(&mut self, lives: F) -> NextGeneration<'_> {
        // Judging all first gives the population, so the caller can make room for them.
        let mut count = 0;
        for group in self.groups.values_mut() {
            let mut verdicts = 0u8;
            for candidate in 0..WIDTH {
                verdicts |= u8::from(lives(group.neighbourhood(candidate))) << candidate;
            }
            count += verdicts.count_ones() as usize;
            group.0 = verdicts.into();
        }
        NextGeneration {
            groups: self.groups.iter(),
            start: Cell::default(),
            verdicts: 0,
            count,
            map_bytes: self.memory(),
        }
    }

    pub(super) fn memory(&self) -> u64 {
        self.groups.allocation_size() as u64
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<()> {
        let needed = u128::from(self.memory()) + table_bytes::<(Key, Group)>(self.groups.len() + more);
        if needed > self.most_bytes.into() || self.groups.try_reserve(more).is_err() {
            return Err(Error::new(ErrorKind::MemoryLimit, "there is no room for more candidates"));
        }
        Ok(())
    }
}

/// The size of a hash table with room for `entries`: it is at most 7/8 full, its length is a power of
/// two, and it has a byte besides each entry.
pub(super) fn table_bytes<Entry>(entries: usize) -> u128 {
    (entries as u128 * 8 / 7).next_power_of_two() * (size_of::<Entry>() as u128 + 1)
}

/// The candidates that were judged to be alive, whether they are born or survive.
pub(super) struct NextGeneration<'a> {
    /// After judging, bit i of a group is set if its candidate i is alive.
    groups: hashbrown::hash_map::Iter<'a, Key, Group>,
    /// The first cell of the present group, and its bits that are still to be yielded.
    start: Cell,
    verdicts: u64,
    count: usize,
    /// The memory of the map that they are read from.
    pub(super) map_bytes: u64,
}

impl Iterator for NextGeneration<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.verdicts == 0 {
            let (&Key(column, y), group) = self.groups.next()?;
            self.start = Cell::new(column * WIDTH, y);
            self.verdicts = group.0 as u64;
        }
        let candidate = set_bits(self.verdicts).next()?;
        self.verdicts ^= 1 << candidate;
        self.count -= 1;
        Some(Cell::new(self.start.x + i64::from(candidate), self.start.y))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count, Some(self.count))
    }
}

impl ExactSizeIterator for NextGeneration<'_> {}

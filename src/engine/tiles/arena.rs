//! The tiles themselves: making them, finding them and freeing them.
//!
//! Tiles are numbered from 1, and their parts lie in parallel arrays. Tile 0 is always empty, and
//! stands in for every neighbour that does not exist.
//!
//! Invariant: the frames beyond the last tile are empty, so a new tile need not be cleared.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::links::{LinkTable, LinkedFrames};
use crate::bricks::neighbours;
use crate::engine::slab::Slab;
use crate::hashing::Key;
use crate::kernel::frame::Frame;
use crate::{Error, Result};

/// Two frames, links, a position, and a share of the hash table, the schedule and a sweep's lists.
pub(crate) const BYTES_PER_TILE: u128 = 360;

/// The second buffer starts this many frames into its slab. A processor delays a load if an earlier
/// store has the same low 12 address bits, and a tile's two frames otherwise would have.
const SKEW: usize = 16;

/// Fewer tiles than this fit the cache in any order, so they are not sorted.
const SORTED_FROM: usize = 1024;

#[derive(Debug)]
pub(super) struct Arena {
    buffers: [Slab<Frame>; 2],
    links: LinkTable,
    positions: Vec<Key>,
    /// Whether each tile has been edited since the last round.
    pub(super) is_edited: Vec<bool>,
    /// The tiles, by the hash of their position.
    by_position: HashTable<u32>,
    /// The number of tiles that there is room for, with tile 0.
    capacity: usize,
}

fn hash(position: Key) -> u64 {
    FxBuildHasher.hash_one(position)
}

impl Arena {
    /// An arena that has only tile 0. It needs a capacity before it is used.
    pub(super) fn new() -> Self {
        Self {
            buffers: [Slab::new(), Slab::new()],
            links: LinkTable::new(),
            positions: vec![Key(0, 0)],
            is_edited: vec![false],
            by_position: HashTable::new(),
            capacity: 0,
        }
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        let [first, second] = &self.buffers;
        Ok(Self {
            buffers: [first.try_clone()?, second.try_clone()?],
            links: self.links.try_clone()?,
            positions: self.positions.clone(),
            is_edited: self.is_edited.clone(),
            by_position: self.by_position.clone(),
            capacity: self.capacity,
        })
    }

    /// One more than the highest tile number.
    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    pub(super) fn tiles(&self) -> std::ops::Range<u32> {
        1..self.len() as u32
    }

    pub(super) fn find(&self, position: Key) -> Option<u32> {
        self.by_position.find(hash(position), |&tile| self.position(tile) == position).copied()
    }

    pub(super) fn position(&self, tile: u32) -> Key {
        self.positions[tile as usize]
    }

    pub(super) fn links(&self) -> &LinkTable {
        &self.links
    }

    pub(super) fn frames(&self, buffer: usize) -> &[Frame] {
        &self.buffers[buffer][buffer * SKEW..][..self.len()]
    }

    pub(super) fn frame_mut(&mut self, buffer: usize, tile: u32) -> &mut Frame {
        &mut self.buffers[buffer][buffer * SKEW + tile as usize]
    }

    /// What a round reads, which is buffer `present`, and what it writes, which is the other.
    pub(super) fn for_round(&mut self, present: usize) -> (LinkedFrames<'_>, &mut [Frame]) {
        let len = self.len();
        let [first, second] = &mut self.buffers;
        let (first, second) = (&mut first[..len], &mut second[SKEW..][..len]);
        let (read, written) = if present == 0 { (first, second) } else { (second, first) };
        (self.links.with_frames(read), written)
    }

    /// Makes room for `capacity` tiles, which is no fewer than there are.
    pub(super) fn set_capacity(&mut self, capacity: usize) -> Result<()> {
        // If the system refuses half-way, every array still has at least the lesser of the two sizes.
        self.capacity = self.capacity.min(capacity);
        self.buffers[0].resize(capacity)?;
        self.buffers[1].resize(capacity + SKEW)?;
        self.links.set_capacity(capacity)?;

        let more = capacity - self.len();
        let Self { positions, is_edited, by_position, .. } = self;
        positions.shrink_to(capacity);
        positions.try_reserve_exact(more).map_err(|_| Error::refused_by_system())?;
        is_edited.try_reserve_exact(more).map_err(|_| Error::refused_by_system())?;
        let hash_of = |&tile: &u32| hash(positions[tile as usize]);
        by_position.shrink_to(capacity, hash_of);
        by_position.try_reserve(more, hash_of).map_err(|_| Error::refused_by_system())?;
        self.capacity = capacity;
        Ok(())
    }

    /// Adds an empty tile at a position that has none. There must be room for it.
    pub(super) fn add(&mut self, position: Key) -> u32 {
        let tile = self.len() as u32;
        let mut around = [0; 6];
        for (number, beside) in around.iter_mut().zip(neighbours(position)) {
            *number = self.find(beside).unwrap_or(0);
        }
        self.links.push(around);
        // The frames are empty already, but new memory must be written before it is read; see `Slab::resize`.
        *self.frame_mut(0, tile) = Frame::default();
        *self.frame_mut(1, tile) = Frame::default();
        self.positions.push(position);
        self.is_edited.push(false);
        self.by_position.insert_unique(hash(position), tile, |&tile| hash(self.positions[tile as usize]));
        tile
    }

    /// Leaves only the positions and one buffer: enough to go through all the tiles and read their
    /// cells. No tile can be found by its position any more.
    pub(super) fn free_all_but(&mut self, buffer: usize) {
        self.buffers[1 - buffer] = Slab::new();
        self.links = LinkTable::new();
        self.by_position = HashTable::new();
    }

    /// Frees the tiles that are not `needed`, which must be empty, and renumbers the rest. `flags` has a
    /// byte for each tile, which moves with it.
    pub(super) fn keep_only(&mut self, needed: &[bool], flags: &mut [u8]) {
        let mut kept: Vec<u32> = self.tiles().filter(|&tile| needed[tile as usize]).collect();
        if kept.len() >= SORTED_FROM {
            // In reading order, neighbours lie near each other in memory.
            kept.sort_by_key(|&tile| {
                let Key(column, row) = self.position(tile);
                (row, column)
            });
        }
        // A freed tile becomes tile 0, so links to it become links to no neighbour.
        let mut new_numbers = vec![0; self.len()];
        for (new, &old) in (1..).zip(&kept) {
            new_numbers[old as usize] = new;
        }
        let new_len = kept.len() + 1;

        self.move_tiles(new_numbers.clone(), flags);
        flags[new_len..self.len()].fill(0);
        self.links.renumber(new_len, &new_numbers);
        self.positions.truncate(new_len);
        self.is_edited.truncate(new_len);
        self.by_position.retain(|tile| {
            *tile = new_numbers[*tile as usize];
            *tile != 0
        });
    }

    /// Moves each tile to its place in `destinations`, by swaps. Those whose place is 0 end up last.
    fn move_tiles(&mut self, mut destinations: Vec<u32>, flags: &mut [u8]) {
        let [first, second] = &mut self.buffers;
        let (first, second) = (&mut **first, &mut second[SKEW..]);
        for here in 1..destinations.len() {
            // Each swap puts the tile that is here in its final place, and brings another here.
            loop {
                let there = destinations[here] as usize;
                if there == 0 || there == here {
                    break;
                }
                first.swap(here, there);
                second.swap(here, there);
                self.links.swap(here, there);
                self.positions.swap(here, there);
                self.is_edited.swap(here, there);
                flags.swap(here, there);
                destinations.swap(here, there);
            }
        }
    }
}

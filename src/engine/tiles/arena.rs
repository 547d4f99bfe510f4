//! The tiles themselves: making them, linking them and freeing them.
//!
//! Tiles are numbered from 1 and their parts lie in parallel arrays. Tile 0 is always empty, and
//! stands in for every neighbour that does not exist.
//!
//! Invariant, on which the visits' `unsafe` rests: links name only tiles below [`Arena::len`].

use bytemuck::{Pod, Zeroable};

use super::layout::{FACING, Zones, neighbours};
use crate::Result;
use crate::engine::slab::Slab;
use crate::hashing::{Key, KeyMap};
use crate::kernel::frame::Frame;
use crate::limits::Budget;

/// Two frames, links, a position, and a share of the hash map and the schedule.
pub(crate) const BYTES_PER_TILE: u128 = 360;

/// The second buffer starts this many frames into its slab. A load waits for an earlier store that
/// agrees with it in the low 12 address bits, as a tile's two frames otherwise would.
const SKEW: usize = 16;

/// Fewer tiles than this fit the cache in any order.
const SORTED_FROM: usize = 1024;

/// A tile's *place* is its number times this: the offset of its frame in 64-bit words, which an
/// address can take as it is.
const PLACE_STEP: u32 = (size_of::<Frame>() / 8) as u32;

/// The number of the tile at `place`.
#[inline(always)]
pub(super) fn number(place: u32) -> u32 {
    place / PLACE_STEP
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Links {
    /// The places of the six neighbours, and of the tile itself.
    pub(super) places: [u32; 7],
    /// The zones that face a neighbour that does not exist.
    pub(super) missing: Zones,
}

impl Links {
    fn new(tile: u32, [a, b, c, d, e, f]: [u32; 6]) -> Self {
        let mut links = Self { places: [a, b, c, d, e, f, tile], missing: 0 };
        links.places.iter_mut().for_each(|place| *place *= PLACE_STEP);
        links.find_missing();
        links
    }

    fn find_missing(&mut self) {
        self.missing =
            (0..6).fold(0, |missing, side| missing | if self.places[side] == 0 { FACING[side] } else { 0 });
    }

    pub(super) fn neighbours(&self) -> [u32; 6] {
        std::array::from_fn(|side| number(self.places[side]))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Arena {
    buffers: [Slab<Frame>; 2],
    links: Slab<Links>,
    positions: Vec<Key>,
    /// Whether each tile has been edited since the last round.
    pub(super) is_edited: Vec<bool>,
    numbers: KeyMap<u32>,
}

impl Arena {
    pub(super) fn new() -> Self {
        Self {
            buffers: [Slab::new(), Slab::new()],
            links: Slab::new(),
            positions: vec![Key(0, 0)],
            is_edited: vec![false],
            numbers: KeyMap::default(),
        }
    }

    /// One more than the highest tile number.
    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    pub(super) fn capacity(&self) -> usize {
        self.links.len()
    }

    pub(super) fn tiles(&self) -> std::ops::Range<u32> {
        1..self.len() as u32
    }

    pub(super) fn find(&self, position: Key) -> Option<u32> {
        self.numbers.get(&position).copied()
    }

    pub(super) fn position(&self, tile: u32) -> Key {
        self.positions[tile as usize]
    }

    pub(super) fn links(&self) -> &[Links] {
        &self.links[..self.len()]
    }

    pub(super) fn frames(&self, buffer: usize) -> &[Frame] {
        &self.buffers[buffer][buffer * SKEW..][..self.len()]
    }

    pub(super) fn frame_mut(&mut self, buffer: usize, tile: u32) -> &mut Frame {
        &mut self.buffers[buffer][buffer * SKEW + tile as usize]
    }

    /// The links, the frames of buffer `present`, and those of the other.
    pub(super) fn split(&mut self, present: usize) -> (&[Links], &[Frame], &mut [Frame]) {
        let (len, [first, second]) = (self.len(), &mut self.buffers);
        let (first, second) = (&mut first[..len], &mut second[SKEW..][..len]);
        if present == 0 { (&self.links[..len], first, second) } else { (&self.links[..len], second, first) }
    }

    /// Makes room for `more` tiles, and for as many again as there are if the budget allows.
    pub(super) fn reserve(&mut self, more: usize, budget: &Budget) -> Result<()> {
        let needed = self.len().saturating_add(more);
        if needed <= self.capacity() {
            return Ok(());
        }
        budget.check(needed as u128 * BYTES_PER_TILE, "the tile engine")?;
        let generous = needed.max(2 * self.len()).max(32);
        let capacity = if budget.allows(generous as u128 * BYTES_PER_TILE) {
            generous
        } else {
            (u128::from(budget.limit()) / BYTES_PER_TILE) as usize
        };
        if capacity > (u32::MAX / PLACE_STEP) as usize {
            return Err(budget.exceeded("the tile engine"));
        }
        self.set_capacity(capacity)
    }

    fn set_capacity(&mut self, capacity: usize) -> Result<()> {
        self.buffers[0].resize(capacity)?;
        self.buffers[1].resize(capacity + SKEW)?;
        self.links.resize(capacity)
    }

    /// Adds an empty tile at a free position, in room that has been reserved.
    pub(super) fn add(&mut self, position: Key) -> u32 {
        let tile = self.len() as u32;
        let mut around = [0; 6];
        for (number, beside) in around.iter_mut().zip(neighbours(position)) {
            *number = self.numbers.get(&beside).map_or(0, |&number| number);
        }
        let links = &mut *self.links;
        for (side, neighbour) in around.into_iter().enumerate().filter(|&(_, neighbour)| neighbour != 0) {
            let theirs = &mut links[neighbour as usize];
            theirs.places[side ^ 1] = tile * PLACE_STEP;
            theirs.find_missing();
        }
        links[tile as usize] = Links::new(tile, around);
        self.positions.push(position);
        self.is_edited.push(false);
        self.numbers.insert(position, tile);
        tile
    }

    /// Leaves only the positions and one buffer: enough to read all the cells, and for nothing else.
    pub(super) fn free_all_but(&mut self, buffer: usize) {
        (self.buffers[1 - buffer], self.links, self.numbers) = (Slab::new(), Slab::new(), KeyMap::default());
    }

    /// Frees the tiles that are not `needed`, and renumbers the rest: many in reading order, so that
    /// neighbours lie near each other in memory. `flags` move with their tiles.
    pub(super) fn keep_only(&mut self, needed: &[bool], flags: &mut [u8]) {
        let mut kept: Vec<u32> = self.tiles().collect();
        kept.retain(|&tile| needed[tile as usize]);
        if kept.len() >= SORTED_FROM {
            kept.sort_by_key(|&tile| (self.position(tile).1, self.position(tile).0));
        }
        let mut new_numbers = vec![0; self.len()];
        for (new, &old) in (1..).zip(&kept) {
            new_numbers[old as usize] = new;
        }
        self.numbers.retain(|_, tile| {
            *tile = new_numbers[*tile as usize];
            *tile != 0
        });
        for &tile in &kept {
            let links = &mut self.links[tile as usize];
            *links = Links::new(
                new_numbers[tile as usize],
                links.neighbours().map(|neighbour| new_numbers[neighbour as usize]),
            );
        }
        // Each swap puts one tile in its final place. The freed ones, which are empty, end up last.
        let [first, second] = &mut self.buffers;
        let (first, second, links) = (&mut **first, &mut second[SKEW..], &mut *self.links);
        for here in 1..new_numbers.len() {
            while let there @ 1.. = new_numbers[here] as usize
                && there != here
            {
                first.swap(here, there);
                second.swap(here, there);
                links.swap(here, there);
                flags.swap(here, there);
                self.positions.swap(here, there);
                self.is_edited.swap(here, there);
                new_numbers.swap(here, there);
            }
        }
        flags[kept.len() + 1..new_numbers.len()].fill(0);
        self.positions.truncate(kept.len() + 1);
        self.is_edited.truncate(kept.len() + 1);
        if self.capacity() > 8 * self.len().max(64) {
            // If the system refuses even to take memory back, the larger arrays still serve.
            let _ = self.links.resize(2 * self.len()).and_then(|()| self.set_capacity(self.capacity()));
            self.positions.shrink_to_fit();
            self.numbers.shrink_to_fit();
        }
    }
}

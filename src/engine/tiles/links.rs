//! The links from each tile to its six neighbours.
//!
//! A visit reads seven frames through these links, and checking seven indices would slow it. So this
//! file reads them unchecked, and nothing outside it can write a link.
//!
//! Invariant, on which the `unsafe` rests: every link in a [`LinkTable`] names a tile below its `len`.

use bytemuck::{Pod, Zeroable};

use crate::Result;
use crate::bricks::{FACING, SEEN_BY, Zones};
use crate::engine::slab::Slab;
use crate::kernel::frame::Frame;
use crate::kernel::lanes::Lanes;

/// A link is stored as the offset of the tile's frame in 64-bit words, because the processor can use
/// that in an address as it is. This is the offset from one frame to the next.
const WORDS_PER_FRAME: u32 = (size_of::<Frame>() / size_of::<u64>()) as u32;

/// The most tiles whose offsets fit a link.
pub(super) const MOST_TILES: usize = (u32::MAX / WORDS_PER_FRAME) as usize;

/// The links of one tile. A neighbour that does not exist is tile 0.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Links {
    /// The six neighbours in the order of [`FACING`], and then the tile itself.
    offsets: [u32; 7],
    /// The zones of this tile that face a neighbour that does not exist.
    missing: Zones,
}

impl Links {
    fn new(tile: u32, neighbours: [u32; 6]) -> Self {
        let mut links = Self { offsets: [tile * WORDS_PER_FRAME; 7], missing: 0 };
        for (side, neighbour) in neighbours.into_iter().enumerate() {
            links.offsets[side] = neighbour * WORDS_PER_FRAME;
            links.missing |= if neighbour == 0 { FACING[side] } else { 0 };
        }
        links
    }

    fn neighbours(&self) -> [u32; 6] {
        std::array::from_fn(|side| self.offsets[side] / WORDS_PER_FRAME)
    }
}

#[derive(Debug)]
pub(super) struct LinkTable {
    links: Slab<Links>,
    /// The number of tiles, with tile 0.
    len: usize,
}

impl LinkTable {
    /// A table that has only tile 0. It needs a capacity before it is used.
    pub(super) fn new() -> Self {
        Self { links: Slab::new(), len: 1 }
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        Ok(Self { links: self.links.try_clone()?, len: self.len })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn set_capacity(&mut self, capacity: usize) -> Result<()> {
        assert!((self.len..=MOST_TILES).contains(&capacity));
        self.links.resize(capacity)
    }

    pub(super) fn neighbours(&self, tile: u32) -> [u32; 6] {
        self.links[..self.len][tile as usize].neighbours()
    }

    /// Adds a tile with these neighbours, and links them back to it.
    pub(super) fn push(&mut self, neighbours: [u32; 6]) {
        let tile = self.len as u32;
        assert!(neighbours.iter().all(|&neighbour| neighbour < tile));
        let links = &mut *self.links;
        links[self.len] = Links::new(tile, neighbours);
        self.len += 1;
        for (side, neighbour) in neighbours.into_iter().enumerate().filter(|&(_, neighbour)| neighbour != 0) {
            let mut theirs = links[neighbour as usize].neighbours();
            theirs[side ^ 1] = tile;
            links[neighbour as usize] = Links::new(neighbour, theirs);
        }
    }

    /// Exchanges the entries of two tiles. The links in them still hold the old numbers.
    pub(super) fn swap(&mut self, first: usize, second: usize) {
        self.links[..self.len].swap(first, second);
    }

    /// Keeps the first `len` entries, and replaces each number in them by `new_numbers[number]`.
    pub(super) fn renumber(&mut self, len: usize, new_numbers: &[u32]) {
        assert!(new_numbers.len() == self.len && new_numbers.iter().all(|&number| (number as usize) < len));
        for (tile, links) in (0..).zip(&mut self.links[..self.len][..len]) {
            *links = Links::new(tile, links.neighbours().map(|old| new_numbers[old as usize]));
        }
        self.len = len;
    }

    /// Pairs the links with a frame for each tile.
    pub(super) fn with_frames<'a>(&'a self, frames: &'a [Frame]) -> LinkedFrames<'a> {
        assert_eq!(frames.len(), self.len);
        LinkedFrames { links: &self.links[..self.len], frames }
    }
}

/// One buffer of all tiles, and their links.
#[derive(Clone, Copy)]
pub(super) struct LinkedFrames<'a> {
    links: &'a [Links],
    /// As long as `links`.
    frames: &'a [Frame],
}

impl<'a> LinkedFrames<'a> {
    #[inline(always)]
    pub(super) fn tile(self, tile: u32) -> LinkedTile<'a> {
        LinkedTile { links: &self.links[tile as usize], frames: self.frames }
    }
}

/// One tile, from which its neighbours can be reached.
#[derive(Clone, Copy)]
pub(super) struct LinkedTile<'a> {
    links: &'a Links,
    frames: &'a [Frame],
}

impl<'a> LinkedTile<'a> {
    /// The frames of the six neighbours, and then of the tile itself.
    #[inline(always)]
    pub(super) fn frames(self) -> [&'a Frame; 7] {
        [
            self.frame(0),
            self.frame(1),
            self.frame(2),
            self.frame(3),
            self.frame(4),
            self.frame(5),
            self.frame(6),
        ]
    }

    #[inline(always)]
    fn frame(self, side: usize) -> &'a Frame {
        let offset = self.links.offsets[side];
        debug_assert!(offset.is_multiple_of(WORDS_PER_FRAME));
        debug_assert!(((offset / WORDS_PER_FRAME) as usize) < self.frames.len());
        // SAFETY: the link is the offset of a tile below the table's `len`, and `with_frames` has
        // checked that there are that many frames.
        unsafe { &*self.frames.as_ptr().cast::<u64>().add(offset as usize).cast() }
    }

    /// Whether any of `zones` faces a neighbour that does not exist.
    #[inline(always)]
    pub(super) fn lacks_neighbour_at(self, zones: Zones) -> bool {
        zones & self.links.missing != 0
    }

    /// Writes to the front of `list` this tile if it has changed at all, each neighbour that faces one of the
    /// `changed` zones, and perhaps tile 0. Returns how many that is: at most seven. This takes no branch.
    #[inline(always)]
    pub(super) fn list_affected<L: Lanes>(self, changed: Zones, list: &mut [Link; 8]) -> usize {
        L::pick(bytemuck::cast_ref(self.links), &SEEN_BY, changed, bytemuck::cast_mut(list))
    }
}

/// A copy of one link.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Link(u32);

impl Link {
    pub(super) const NONE: Link = Link(0);

    #[inline(always)]
    pub(super) fn tile(self) -> u32 {
        self.0 / WORDS_PER_FRAME
    }
}

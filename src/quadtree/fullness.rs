//! How full each pixel of a screen is, roughly, and quickly enough for every frame.
//!
//! A pixel is 2^k cells wide, like the tree's squares of level k. Each of those is given to the pixel that its centre lies
//! in. So no square is ever split between pixels, as it is for [exact counts](super::density), and a cell is shown at most half
//! a pixel from its place.

use super::{EMPTY, Id, LEAF_LEVEL, Leaf, Nodes, Square, Tree};
use crate::geometry::Area;

/// A pixel's *fullness* is 0 if it has no cell, 1 for one cell, and this much more for each doubling.
pub(crate) const STEPS_PER_DOUBLING: u8 = 4;
/// The fullness of 2^63 cells and more.
pub(crate) const FULLEST: u8 = 63 * STEPS_PER_DOUBLING + 1;

/// The pixels are worked out in square blocks of 2 to this power a side, so at most one for each leaf.
const BLOCK_LEVEL: u32 = LEAF_LEVEL;
const BLOCK_SIDE: usize = 1 << BLOCK_LEVEL;
type Block = [[u8; BLOCK_SIDE]; BLOCK_SIDE];

/// So many blocks are remembered, for squares that come again.
const KEPT_BLOCKS: usize = 512;

const fn fullness(population: u64) -> u8 {
    let Some(doublings) = population.checked_ilog2() else { return 0 };
    if doublings == 63 {
        return FULLEST;
    }
    // The two binary digits after the first say how far it is to the next doubling.
    let quarters = (population << (63 - doublings) >> 61 & 3) as u8;
    1 + doublings as u8 * STEPS_PER_DOUBLING + quarters
}

/// The fullness of each population that a quarter of a leaf can have.
const FULLNESS_OF_FEW: [u8; 65] = {
    let mut table = [0; 65];
    let mut population = 0;
    while population < table.len() {
        table[population] = fullness(population as u64);
        population += 1;
    }
    table
};

impl Tree {
    /// The [fullness](STEPS_PER_DOUBLING) of each pixel of `window`, in reading order. A pixel is 2^`level` cells wide, and the
    /// window is a whole number of them.
    pub(crate) fn fullness_by_pixel(&self, window: Area, level: u32) -> Vec<u8> {
        let columns = ((window.right - window.left) >> level) as usize;
        let rows = ((window.bottom - window.top) >> level) as usize;
        let half = 1 << level.min(self.root.level) >> 1;
        let mut screen = Screen {
            tree: self,
            level,
            area: Area { left: 0, top: 0, right: columns as i128, bottom: rows as i128 },
            pixels: vec![0; columns * rows],
            kept: vec![(EMPTY, Block::default()); KEPT_BLOCKS],
        };
        let x = (self.root.x + half - window.left) >> level;
        let y = (self.root.y + half - window.top) >> level;
        screen.paint(Square { x, y, level: self.root.level.saturating_sub(level), ..self.root });
        screen.pixels
    }

    /// Fills in `block` from the pixel (`x`, `y`) on, with the square `id` of 2^`size` pixels of 2^`level` cells a side.
    fn paint_block(&self, block: &mut Block, (x, y): (usize, usize), id: Id, size: u32, level: u32) {
        if id == EMPTY {
            return;
        }
        if size == 0 {
            block[y][x] = u64::try_from(self.store.population(id)).map_or(FULLEST, fullness);
        } else if size + level > LEAF_LEVEL {
            let half = 1 << (size - 1);
            let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
            for (corner, child) in corners.into_iter().zip(self.children(id)) {
                self.paint_block(block, corner, child, size - 1, level);
            }
        } else {
            let leaf = self.leaf(id);
            match level {
                0 => *block = leaf.map(bits_as_bytes),
                1 => paint_leaf::<2>(&mut block[y..], x, leaf),
                2 => paint_leaf::<4>(&mut block[y..], x, leaf),
                _ => paint_leaf::<8>(&mut block[y..], x, leaf),
            }
        }
    }
}

struct Screen<'a> {
    tree: &'a Tree,
    level: u32,
    /// In pixels.
    area: Area,
    pixels: Vec<u8>,
    kept: Vec<(Id, Block)>,
}

impl Screen<'_> {
    /// The place and the level of `square` are in pixels, not in cells.
    fn paint(&mut self, square: Square) {
        if square.id == EMPTY {
            return;
        }
        let Some(seen) = self.area.intersection(square.area()) else { return };
        if square.level > BLOCK_LEVEL {
            for quadrant in square.quadrants(self.tree) {
                self.paint(quadrant);
            }
            return;
        }
        let (id, block) = &mut self.kept[square.id as usize % KEPT_BLOCKS];
        if *id != square.id {
            *id = square.id;
            *block = Block::default();
            self.tree.paint_block(block, (0, 0), square.id, square.level, self.level);
        }
        let columns = self.area.right as usize;
        let part = seen.shifted(-square.x, -square.y);
        let width = (part.right - part.left) as usize;
        for (y, row) in (seen.top as usize..).zip(&block[part.top as usize..part.bottom as usize]) {
            let pixels = &mut self.pixels[y * columns + seen.left as usize..][..width];
            // A whole row is one instruction, and a part of one is a call.
            match <&mut [u8; BLOCK_SIDE]>::try_from(&mut *pixels) {
                Ok(whole) => *whole = *row,
                Err(_) => pixels.copy_from_slice(&row[part.left as usize..][..width]),
            }
        }
    }
}

/// A byte of 0 or 1 for each bit, the lowest first.
fn bits_as_bytes(bits: u16) -> [u8; BLOCK_SIDE] {
    // Each byte gets a copy of eight bits and keeps its own. Adding 127 carries that to the top of the byte.
    let spread = |eight: u8| {
        let own_bits = (u64::from(eight) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        ((own_bits + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101).to_le_bytes()
    };
    bytemuck::cast(bits.to_le_bytes().map(spread))
}

/// Paints `leaf` into the first of `rows`, from column `x` on, with `SIDE` cells to the side of a pixel.
fn paint_leaf<const SIDE: usize>(rows: &mut [[u8; BLOCK_SIDE]], x: usize, leaf: Leaf) {
    let pairs_of_rows: [u32; 8] = bytemuck::cast(leaf);
    let first_pixel: u32 = ((1 << SIDE) - 1) * 0x0001_0001;
    for (row, band) in rows.iter_mut().zip(pairs_of_rows.chunks_exact(SIDE / 2)) {
        for (column, pixel) in row[x..][..BLOCK_SIDE / SIDE].iter_mut().enumerate() {
            let mask = first_pixel << (column * SIDE);
            let population: u32 = band.iter().map(|pair| (pair & mask).count_ones()).sum();
            *pixel = FULLNESS_OF_FEW[population as usize];
        }
    }
}

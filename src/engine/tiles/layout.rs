//! Where tiles lie, and how a tile's cells are stored.
//!
//! A tile owns a *core* of 24×24 cells. Tiles are laid like bricks, so each has six neighbours:
//!
//! ```text
//!      +------+------+
//!      |  NW  |  NE  |
//!   +--+---+--+---+--+---+
//!   |  W   | core |  E   |
//!   +--+---+--+---+--+---+
//!      |  SW  |  SE  |
//!      +------+------+
//! ```
//!
//! The core is the middle of a 32×32 [`Frame`]. The *halo* of four cells around it is fetched from
//! the neighbours, and is used up by four generations.
//!
//! Invariant: in a stored frame the four columns on either side are dead, the top four rows repeat
//! the core's last four, and the bottom four rows its first four. A neighbour thus finds the rows
//! that it needs already in the place where it needs them.

use crate::Cell;
use crate::geometry::Area;
use crate::hashing::Key;
use crate::kernel::frame::Frame;
use crate::kernel::lanes::{Lanes, Words};

pub(super) const SIDE: i64 = 24;
pub(super) const HALO: u32 = 4;

/// The core's columns in a row of the frame.
pub(super) const CORE_COLUMNS: u32 = 0x0fff_fff0;

/// The words of a vector that hold rows of the core.
pub(super) const CORE_WORDS: Words = by_place(!0, 0);

/// One value for the words that hold rows of the core, and another for those of the halo.
pub(super) const fn by_place(core: u32, halo: u32) -> Words {
    let mut words = [core; 16];
    (words[0], words[7], words[8], words[15]) = (halo, halo, halo, halo);
    words
}

/// The positions of a tile's neighbours: W, E, NW, SE, NE, SW. The opposite of direction d is d ^ 1.
pub(super) fn neighbours(Key(column, row): Key) -> [Key; 6] {
    let east = column + (row & 1);
    [
        Key(column - 1, row),
        Key(column + 1, row),
        Key(east - 1, row - 1),
        Key(east, row + 1),
        Key(east, row - 1),
        Key(east - 1, row + 1),
    ]
}

/// The tile that owns `cell`, and the cell's column and row in its core.
pub(super) fn locate(cell: Cell) -> (Key, u32, usize) {
    let row = cell.y.div_euclid(SIDE);
    let x = cell.x - (row & 1) * SIDE / 2;
    (Key(x.div_euclid(SIDE), row), x.rem_euclid(SIDE) as u32, cell.y.rem_euclid(SIDE) as usize)
}

pub(super) fn top_left(Key(column, row): Key) -> Cell {
    Cell::new(column * SIDE + (row & 1) * SIDE / 2, row * SIDE)
}

pub(super) fn core_area(position: Key) -> Area {
    let corner = top_left(position);
    Area::square(corner.x.into(), corner.y.into(), SIDE.into())
}

/// Row `y` of the core, with column x in bit x.
pub(super) fn core_row(frame: &Frame, y: usize) -> u32 {
    frame.row(y + HALO as usize) >> HALO
}

pub(super) fn set_core_row(frame: &mut Frame, y: usize, bits: u32) {
    let y = y + HALO as usize;
    *frame.row_mut(y) = bits << HALO;
    if let Some(repeat) = y.checked_sub(SIDE as usize).or(Some(y + SIDE as usize).filter(|&y| y < 32)) {
        *frame.row_mut(repeat) = bits << HALO;
    }
}

#[inline(always)]
pub(super) fn population(frame: &Frame) -> u64 {
    let (pairs, core): (&[u64; 16], [u64; 16]) = (bytemuck::cast_ref(frame), bytemuck::cast([CORE_WORDS; 2]));
    pairs.iter().zip(core).map(|(pair, core)| u64::from((pair & core).count_ones())).sum()
}

/// A coarse map of where a stored frame has set bits, to be tested against [`FACING`].
pub(super) type Zones = u32;

/// For each direction, the zones that lie in that neighbour's halo.
pub(super) const FACING: [Zones; 6] =
    [0x0111_1110, 0x0888_8880, 0x3000_0000, 0x0000_0006, 0x6000_0000, 0x0000_0003];

/// Zone 4w + b is byte b of word w, in either half of either vector. The outer bytes of the core's
/// words are just the columns that W and E see. The repeated rows are first moved four columns, so
/// that their bytes are the thirds of the core, of which a diagonal neighbour sees two.
#[inline(always)]
pub(super) fn zones<L: Lanes>([even, odd]: [L; 2]) -> Zones {
    let bytes = even.or(odd).shr_each(L::load(&const { by_place(0, HALO) })).nonzero_bytes();
    (bytes | bytes >> 32) as Zones
}

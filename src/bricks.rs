//! Where tiles lie, and how a tile's cells are stored. The tile engine and the soup search both use this.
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
//! The core is the middle of a 32×32 [`Frame`]. A visit fills the ring around it, which is four cells
//! deep, from the neighbours. That ring is the *halo*.
//! Each generation leaves one more ring of the frame wrong, since it lacks the cells
//! outside. After four generations just the core is right, and that is stored.
//!
//! The halo is not stored. In its place, the spare rows hold copies that make the next visits quicker:
//!
//! ```text
//!   frame rows  0 to  3    core rows 20 to 23   the tiles below need these in their rows 0 to 3
//!   frame rows  4 to 27    core rows  0 to 23
//!   frame rows 28 to 31    core rows  0 to  3   the tiles above need these in their rows 28 to 31
//! ```
//!
//! Invariant: a stored frame has these copies, and its four columns on either side are dead.

use crate::Cell;
use crate::geometry::Area;
use crate::hashing::Key;
use crate::kernel::frame::Frame;
use crate::kernel::lanes::{Lanes, Words};

pub(crate) const SIDE: i64 = 24;
pub(crate) const HALO: u32 = 4;

/// All the cells of a row of the core, as [`core_row`] gives it.
pub(crate) const FULL_ROW: u32 = (1 << SIDE) - 1;

/// The core's columns in a row of the frame.
pub(crate) const CORE_COLUMNS: u32 = FULL_ROW << HALO;

/// The words of a vector that hold rows of the core.
///
/// The kernel holds a frame as two *vectors* of sixteen 32-bit *words*, a row in each word:
///
/// ```text
///   word           0  1  2  3  4  5  6  7 |  8  9 10 11 12 13 14 15
///   even vector    0  4  8 12 16 20 24 28 |  2  6 10 14 18 22 26 30    rows of the frame
///   odd vector     1  5  9 13 17 21 25 29 |  3  7 11 15 19 23 27 31
/// ```
pub(crate) const CORE_WORDS: Words = core_and_halo(!0, 0);

/// A vector with one value in the words that hold rows of the core, and another in those of the spare rows.
///
/// In each half of a vector, word 0 holds one of the top four rows, and word 7 one of the bottom four.
pub(crate) const fn core_and_halo(core: u32, halo: u32) -> Words {
    [halo, core, core, core, core, core, core, halo, halo, core, core, core, core, core, core, halo]
}

/// The positions of a tile's neighbours: W, E, NW, SE, NE, SW. The opposite of side s is side s ^ 1.
///
/// A position is a column and a row of tiles. Odd rows lie half a tile further right.
pub(crate) fn neighbours(Key(column, row): Key) -> [Key; 6] {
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

/// Where a cell is kept.
pub(crate) struct Location {
    /// The position of the tile that owns it.
    pub(crate) position: Key,
    /// Its column and row in that tile's core.
    pub(crate) x: u32,
    pub(crate) y: usize,
}

pub(crate) fn locate(cell: Cell) -> Location {
    let row = cell.y.div_euclid(SIDE);
    let x = cell.x - (row & 1) * SIDE / 2;
    Location {
        position: Key(x.div_euclid(SIDE), row),
        x: x.rem_euclid(SIDE) as u32,
        y: cell.y.rem_euclid(SIDE) as usize,
    }
}

pub(crate) fn top_left(Key(column, row): Key) -> Cell {
    Cell::new(column * SIDE + (row & 1) * SIDE / 2, row * SIDE)
}

pub(crate) fn core_area(position: Key) -> Area {
    let corner = top_left(position);
    Area::square(corner.x.into(), corner.y.into(), SIDE.into())
}

/// Row `y` of the core, with column x in bit x.
#[inline]
pub(crate) fn core_row(frame: &Frame, y: usize) -> u32 {
    frame.row(y + HALO as usize) >> HALO
}

/// Sets row `y` of the core, and its copy if it has one.
#[inline]
pub(crate) fn set_core_row(frame: &mut Frame, y: usize, bits: u32) {
    let (side, halo) = (SIDE as usize, HALO as usize);
    let row = bits << HALO;
    *frame.row_mut(y + halo) = row;
    if y < halo {
        *frame.row_mut(y + halo + side) = row;
    } else if y >= side - halo {
        *frame.row_mut(y + halo - side) = row;
    }
}

/// The least rectangle around the live cells of the tile at `position`.
pub(crate) fn live_area(position: Key, frame: &Frame) -> Option<Area> {
    let rows: [u32; SIDE as usize] = std::array::from_fn(|y| core_row(frame, y));
    let corner = top_left(position);
    Some(Area::around_bits(&rows)?.shifted(corner.x.into(), corner.y.into()))
}

#[inline(always)]
pub(crate) fn population(frame: &Frame) -> u64 {
    // Counting 64 bits at a time halves the work.
    let pairs: &[u64; 16] = bytemuck::cast_ref(frame);
    let core: [u64; 16] = bytemuck::cast([CORE_WORDS; 2]);
    pairs.iter().zip(core).map(|(pair, core)| u64::from((pair & core).count_ones())).sum()
}

/// A coarse map of a stored frame, with a bit for each *zone* that has a set bit. It tells at once which
/// neighbours can see a change, or a live cell.
///
/// The frame is cut into eight bands of four rows, and each band into four zones:
///
/// ```text
///                    core columns:  0-7     8-15    16-23
///   band 0 (copy of the last rows)   0       1        2       SW sees zones 0 and 1, SE 1 and 2
///
///                    core columns:  0-3   4-11   12-19  20-23
///   band 1 (core rows 0 to 3)        4      5      6      7   W sees the first zone of each band,
///   ...                                                       and E the last
///   band 6 (core rows 20 to 23)     24     25     26     27
///
///                    core columns:  0-7     8-15    16-23
///   band 7 (copy of the first rows) 28      29       30       NW sees zones 28 and 29, NE 29 and 30
/// ```
pub(crate) type Zones = u32;

/// For each side, in the order of [`neighbours`], the zones that lie in that neighbour's halo.
pub(crate) const FACING: [Zones; 6] = [
    in_every_core_band(0),
    in_every_core_band(3),
    zone(7, 0) | zone(7, 1),
    zone(0, 1) | zone(0, 2),
    zone(7, 1) | zone(7, 2),
    zone(0, 0) | zone(0, 1),
];

/// The same for the six neighbours and then the tile itself, in the form that [`Lanes::pick`] takes.
pub(crate) const SEEN_BY: [Zones; 8] =
    [FACING[0], FACING[1], FACING[2], FACING[3], FACING[4], FACING[5], !0, 0];

const fn zone(band: u32, across: u32) -> Zones {
    1 << (4 * band + across)
}

const fn in_every_core_band(across: u32) -> Zones {
    zone(1, across) | zone(2, across) | zone(3, across) | zone(4, across) | zone(5, across) | zone(6, across)
}

/// The zones in which a frame, given as its even and odd rows, has set bits.
#[inline(always)]
pub(crate) fn zones<L: Lanes>([even, odd]: [L; 2]) -> Zones {
    // The four rows of band b are word b of both halves of both vectors, and a zone is a byte of that
    // word. The copied rows are first moved four columns, so that their bytes are thirds of the core.
    let moved = even.or(odd).shr_each(L::load(&const { core_and_halo(0, HALO) }));
    let in_both_halves = moved.nonzero_bytes();
    (in_both_halves | in_both_halves >> 32) as Zones
}

/// A tile's core with its halo, as the even and the odd rows. `frames` are those of its [`neighbours`], and
/// then its own.
#[inline(always)]
pub(crate) fn gather<L: Lanes>(frames: [&Frame; 7]) -> [L; 2] {
    let [w, e, nw, se, ne, sw, own] = [0, 1, 2, 3, 4, 5, 6];
    // The neighbours beside are a whole tile away, and those above and below half a tile.
    let distance = L::load(&const { core_and_halo(SIDE as u32, SIDE as u32 / 2) });
    let mut gathered = [L::splat(0); 2];
    for (parity, rows) in gathered.iter_mut().enumerate() {
        let of = |side: usize| &frames[side].0[parity];
        // A stored frame repeats its outer rows where a neighbour needs them, so no row has to move.
        let from_west = L::load(of(w)).with_halo(L::load(of(nw)), L::load(of(sw))).shr_each(distance);
        let from_east = L::load(of(e)).with_halo(L::load(of(ne)), L::load(of(se))).shl_each(distance);
        let halo = from_west.or(from_east);
        *rows = halo.or_both(L::load(of(own)), L::load(&CORE_WORDS));
    }
    gathered
}

/// Stores the core of `rows`, and tells where it differs from what the frame held.
#[inline(always)]
pub(crate) fn store<L: Lanes>(frame: &mut Frame, rows: [L; 2]) -> Zones {
    let mut differences = rows;
    for parity in 0..2 {
        let stored = rows[parity].wrap_halo().and(L::splat(CORE_COLUMNS));
        differences[parity] = stored.xor(L::load(&frame.0[parity]));
        frame.0[parity] = stored.words();
    }
    zones(differences)
}

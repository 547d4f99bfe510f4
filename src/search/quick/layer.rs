//! A fixed square of cells, stored as [bricks].
//!
//! Every tile exists from the start and has a fixed number, so nothing is allocated or looked up. Tiles are
//! numbered row by row, with one unused number after every second row. That cancels the half tile by which
//! odd rows are shifted, so a neighbour's number always differs from a tile's by the same amount:
//!
//! ```text
//!   row 0    | 0 | 1 | 2 | (3)        With 3 columns, the tiles below tile n are
//!   row 1      | 4 | 5 | 6 |          n + 3 and n + 4, in odd and even rows alike.
//!   row 2    | 7 | 8 | 9 | (10)
//! ```

use std::ops::Range;

use crate::Cell;
use crate::bricks::{self, HALO, SIDE};
use crate::geometry::Area;
use crate::hashing::Key;
use crate::kernel::frame::Frame;
use crate::kernel::lanes::word_of_line;
use crate::quadtree::set_bits;

/// The number of rows of tiles, and of tiles in a row.
const TILES_ACROSS: usize = 90;

/// How far the numbers go up in two rows.
const TWO_ROWS: usize = 2 * TILES_ACROSS + 1;

/// The number of tile numbers.
pub(super) const TILES: usize = TILES_ACROSS / 2 * TWO_ROWS;

/// The most by which a neighbour's number differs from a tile's.
pub(super) const FARTHEST: usize = TILES_ACROSS + 1;

/// What to add to a tile's number to get each neighbour's, in the order of [`bricks::neighbours`], and
/// then its own.
pub(super) const TO_NEIGHBOURS: [isize; 7] = {
    let row = TILES_ACROSS as isize;
    [-1, 1, -row - 1, row + 1, -row, row, 0]
};

/// The cells of a layer. Only tiles that lie in [`INTERIOR`] have all six neighbours.
const WHOLE: Area = Area { left: 0, top: 0, right: CELLS_ACROSS, bottom: CELLS_ACROSS };
pub(super) const INTERIOR: Area = Area { left: BORDER, top: BORDER, right: FAR_BORDER, bottom: FAR_BORDER };
/// The middle of a tile in the middle of the layer.
pub(super) const CENTRE: Cell = Cell::new(MIDDLE_TILE * SIDE + SIDE / 2, MIDDLE_TILE * SIDE + SIDE / 2);
/// An even row, which is not shifted.
const MIDDLE_TILE: i64 = TILES_ACROSS as i64 / 4 * 2;

const CELLS_ACROSS: i128 = TILES_ACROSS as i128 * SIDE as i128;
const BORDER: i128 = 2 * SIDE as i128;
const FAR_BORDER: i128 = CELLS_ACROSS - BORDER;

fn number(Key(column, row): Key) -> usize {
    column as usize + (row as usize * TWO_ROWS).div_ceil(2)
}

/// The cells that a tile owns.
pub(super) fn tile_area(tile: usize) -> Area {
    let row = 2 * tile / TWO_ROWS;
    let first_in_row = number(Key(0, row as i64));
    bricks::core_area(Key((tile - first_in_row) as i64, row as i64))
}

/// The part of an area that lies in one tile.
pub(super) struct Piece {
    pub(super) tile: usize,
    /// The tile's top-left cell.
    corner: Cell,
    /// The rows of the tile's core that are in the area.
    rows: Range<usize>,
    /// Bit x is set if column x of the core is in the area.
    columns: u32,
}

/// For each word of a frame, a bit for the row of the core that it holds. The spare rows have none.
const ROW_BITS: [u32; 32] = {
    let mut bits = [0; 32];
    let mut y = 0;
    while y < SIDE as usize {
        let in_frame = y + HALO as usize;
        bits[in_frame % 2 * 16 + word_of_line(in_frame / 2)] = 1 << y;
        y += 1;
    }
    bits
};

impl Piece {
    /// The columns and the rows of the core in which this piece of `frame` has live cells, as a bit for each.
    #[inline(always)]
    fn outline(&self, frame: &Frame) -> (u32, u32) {
        let wanted_rows: u32 = (1 << self.rows.end) - (1 << self.rows.start);
        let wanted_columns = self.columns << HALO;
        let mut columns = 0;
        let mut rows = 0;
        // All words are treated alike and without a branch, so that the compiler makes vector code.
        let all_bits_if = |condition: bool| u32::from(condition).wrapping_neg();
        for (word, row_bit) in frame.0.as_flattened().iter().zip(&ROW_BITS) {
            let bits = word & wanted_columns & all_bits_if(row_bit & wanted_rows != 0);
            columns |= bits;
            rows |= row_bit & all_bits_if(bits != 0);
        }
        (columns >> HALO, rows)
    }
}

/// Calls `use_piece` for each tile under `area`, which must lie in the layer.
#[inline(always)]
pub(super) fn for_each_piece(area: Area, mut use_piece: impl FnMut(Piece)) {
    debug_assert!(WHOLE.covers(area));
    // Small unsigned numbers divide quickest.
    let [left, top, right, bottom] = [area.left, area.top, area.right, area.bottom].map(|edge| edge as u32);
    let side = SIDE as u32;
    for row in top / side..bottom.div_ceil(side) {
        let tile_top = row * side;
        let rows = top.saturating_sub(tile_top) as usize..(bottom - tile_top).min(side) as usize;
        let indent = row % 2 * side / 2;
        for column in left.saturating_sub(indent) / side..right.saturating_sub(indent).div_ceil(side) {
            let tile_left = column * side + indent;
            let before_right = (1 << (right - tile_left).min(side)) - 1;
            let from_left = !0 << left.saturating_sub(tile_left);
            use_piece(Piece {
                tile: number(Key(column.into(), row.into())),
                corner: Cell::new(tile_left.into(), tile_top.into()),
                rows: rows.clone(),
                columns: before_right & from_left,
            });
        }
    }
}

#[derive(Debug)]
pub(super) struct Layer {
    pub(super) frames: Vec<Frame>,
}

impl Layer {
    pub(super) fn new() -> Self {
        Self { frames: vec![Frame::default(); TILES] }
    }

    pub(super) fn set_alive(&mut self, cell: Cell) {
        let place = bricks::locate(cell);
        let frame = &mut self.frames[number(place.position)];
        let row = bricks::core_row(frame, place.y);
        bricks::set_core_row(frame, place.y, row | 1 << place.x);
    }

    /// Kills the cells in `area`, and passes each to `use_cell`. They come tile by tile.
    #[inline(always)]
    pub(super) fn take(&mut self, area: Area, mut use_cell: impl FnMut(Cell)) {
        for_each_piece(area, |piece| {
            let frame = &mut self.frames[piece.tile];
            for y in piece.rows {
                let row = bricks::core_row(frame, y);
                for x in set_bits((row & piece.columns).into()) {
                    use_cell(Cell::new(piece.corner.x + i64::from(x), piece.corner.y + y as i64));
                }
                bricks::set_core_row(frame, y, row & !piece.columns);
            }
        });
    }

    /// The cells of `area`, which is at most 32×32, with its top-left cell in bit 0 of row 0.
    pub(super) fn rows(&self, area: Area) -> [u32; 32] {
        let mut rows = [0; 32];
        for_each_piece(area, |piece| {
            // The tile begins less than 32 columns to the left of the area, so this is not negative.
            let shift = piece.corner.x - area.left as i64 + 32;
            for y in piece.rows {
                let bits = bricks::core_row(&self.frames[piece.tile], y) & piece.columns;
                let row = piece.corner.y + y as i64 - area.top as i64;
                rows[row as usize] |= (u64::from(bits) << shift >> 32) as u32;
            }
        });
        rows
    }

    /// The first live cell of `tile`, in reading order.
    pub(super) fn first_cell(&self, tile: usize) -> Option<Cell> {
        let frame = &self.frames[tile];
        if frame.is_empty() {
            return None;
        }
        let y = (0..SIDE as usize).find(|&y| bricks::core_row(frame, y) != 0)?;
        let x = bricks::core_row(frame, y).trailing_zeros();
        let area = tile_area(tile);
        Some(Cell::new(area.left as i64 + i64::from(x), area.top as i64 + y as i64))
    }

    pub(super) fn is_clear(&self, area: Area) -> bool {
        let mut live_columns = 0;
        for_each_piece(area, |piece| {
            let frame = &self.frames[piece.tile];
            if live_columns == 0 && !frame.is_empty() {
                (live_columns, _) = piece.outline(frame);
            }
        });
        live_columns == 0
    }

    /// The least rectangle around the live cells of `tile`.
    pub(super) fn bounds_of(&self, tile: usize) -> Option<Area> {
        self.bounds_within(tile_area(tile))
    }

    /// The least rectangle around the live cells in `area`.
    fn bounds_within(&self, area: Area) -> Option<Area> {
        let mut bounds: Option<Area> = None;
        for_each_piece(area, |piece| {
            let (columns, rows) = piece.outline(&self.frames[piece.tile]);
            if columns != 0 {
                let in_tile = Area {
                    left: columns.trailing_zeros().into(),
                    top: rows.trailing_zeros().into(),
                    right: (columns.ilog2() + 1).into(),
                    bottom: (rows.ilog2() + 1).into(),
                };
                let found = in_tile.shifted(piece.corner.x.into(), piece.corner.y.into());
                bounds = Some(bounds.map_or(found, |so_far| so_far.union(found)));
            }
        });
        bounds
    }

    /// The least rectangle around `start` that has no live cell within `gap` cells outside it, unless
    /// that is wider or higher than `longest_side`. `gap` is at most a tile's side.
    pub(super) fn enclose(&self, start: Area, gap: i128, longest_side: i128) -> Option<Area> {
        let mut bounds = start;
        while bounds.right - bounds.left <= longest_side && bounds.bottom - bounds.top <= longest_side {
            match self.bounds_within(bounds.grown(gap)) {
                Some(found) if !bounds.covers(found) => bounds = bounds.union(found),
                _ => return Some(bounds),
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_agree_with_the_layout_of_bricks() {
        let inner = 1..TILES_ACROSS as i64 - 1;
        for position in inner.clone().flat_map(|row| inner.clone().map(move |column| Key(column, row))) {
            let tile = number(position);
            assert_eq!(tile_area(tile), bricks::core_area(position));
            for (neighbour, offset) in bricks::neighbours(position).into_iter().zip(TO_NEIGHBOURS) {
                assert_eq!(number(neighbour), tile.wrapping_add_signed(offset));
            }
        }
    }
}

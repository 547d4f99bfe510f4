//! Drawing a window of the tiles on a bitmap, about as fast as a step.
//!
//! A word of the bitmap is 32 cells wide, so it takes its cells from two or three tiles of one row:
//!
//! ```text
//!   tiles   |  24  |  24  |  24  |  24  |
//!   words      |   32    |   32    |
//! ```
//!
//! Each of those frames is shifted into place as a whole, which gives that word for all 24 rows at once.

use super::Tiles;
use crate::bricks::{HALO, Location, SIDE, locate};
use crate::engine::bitmap::{Bitmap, WORD_BITS};
use crate::hashing::Key;
use crate::kernel::Job;
use crate::kernel::frame::Frame;
use crate::kernel::lanes::Lanes;
use crate::{Cell, Rect};

const WORD_WIDTH: i64 = WORD_BITS as i64;

impl Tiles {
    pub(super) fn draw_tiles_and_ships(&self, bitmap: &mut Bitmap<'_>) {
        if bitmap.window().intersection(Rect::PLANE.into()).is_none() {
            // No cell is there, and the positions of tiles might overflow.
            return;
        }
        self.draw_tiles(bitmap);
        for (corner, leaf) in self.fleet.ships_near(bitmap.window()) {
            bitmap.draw(corner.x.into(), corner.y.into(), leaf);
        }
    }

    pub(super) fn draw_tiles(&self, bitmap: &mut Bitmap<'_>) {
        self.setup.stepper.run(DrawTiles { tiles: self, bitmap });
    }
}

struct DrawTiles<'a, 'b> {
    tiles: &'a Tiles,
    bitmap: &'a mut Bitmap<'b>,
}

impl Job for DrawTiles<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { tiles, bitmap } = self;
        let window = bitmap.window().to_rect();
        let height = window.height as usize;
        let mut rows_done = 0;
        while rows_done < height {
            let start = locate(Cell::new(window.x, window.y + rows_done as i64));
            let shown_rows = start.y..(SIDE as usize).min(start.y + height - rows_done);
            let mut cursor = Cursor::at(tiles, start);
            for word in 0..bitmap.words_across() {
                let [even, odd] = cursor.next_word::<L>();
                if even.or(odd).nonzero_bytes() != 0 {
                    let frame = Frame([even.words(), odd.words()]);
                    let mut rows = [0; SIDE as usize];
                    for (y, row) in rows.iter_mut().enumerate() {
                        *row = frame.row(y + HALO as usize);
                    }
                    bitmap.add_words(word, rows_done, rows[shown_rows.clone()].iter().copied());
                }
            }
            rows_done += shown_rows.len();
        }
    }
}

/// A place in a row of tiles, which moves to the right one word at a time.
struct Cursor<'a> {
    tiles: &'a Tiles,
    frames: &'a [Frame],
    position: Key,
    /// The tile at that position, or the empty tile 0.
    tile: u32,
    /// The column of the next word in which the tile's core starts. It is negative if the core starts earlier.
    core_start: i64,
}

impl<'a> Cursor<'a> {
    fn at(tiles: &'a Tiles, Location { position, x, .. }: Location) -> Self {
        let tile = tiles.arena.find(position).unwrap_or(0);
        Self { tiles, frames: tiles.arena.frames(tiles.present), position, tile, core_start: -i64::from(x) }
    }

    /// The next 32 columns, as the even and the odd rows of a frame.
    #[inline(always)]
    fn next_word<L: Lanes>(&mut self) -> [L; 2] {
        let mut word = [L::splat(0); 2];
        loop {
            // A column further right is a higher bit.
            let frame_start = self.core_start - i64::from(HALO);
            let up = frame_start.max(0) as u32;
            let down = (-frame_start).max(0) as u32;
            for (rows, stored) in word.iter_mut().zip(&self.frames[self.tile as usize].0) {
                *rows = rows.or(L::load(stored).shl(up).shr(down));
            }
            if self.core_start + SIDE >= WORD_WIDTH {
                break;
            }
            self.go_to_next_tile();
        }
        self.core_start -= WORD_WIDTH;
        word
    }

    #[inline(always)]
    fn go_to_next_tile(&mut self) {
        let Key(column, row) = self.position;
        self.position = Key(column + 1, row);
        self.core_start += SIDE;
        self.tile = if self.tile == 0 {
            self.tiles.arena.find(self.position).unwrap_or(0)
        } else {
            let [_west, east, ..] = self.tiles.arena.links().neighbours(self.tile);
            east
        };
    }
}

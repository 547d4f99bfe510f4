//! Cells into the tiles: loading a tree, and editing.
//!
//! An edit writes to the present buffer, and notes the tile. Before the next round,
//! [`wake_around_edits`](Tiles::wake_around_edits) restores the invariants of the engine.

use super::Tiles;
use crate::bricks::{FULL_ROW, Location, SIDE, core_area, core_row, locate, set_core_row};
use crate::engine::{Bitmap, Setup, State, WORD_BITS};
use crate::geometry::Area;
use crate::hashing::Key;
use crate::limits::Budget;
use crate::quadtree::{Leaf, Tree};
use crate::{Cell, Result};

impl Tiles {
    pub(crate) fn new(tree: &Tree, setup: &Setup, budget: &Budget) -> Result<Self> {
        let mut tiles = Self::empty(setup, budget);
        // A tile overlaps at most nine leaves. So this refuses a vast pattern before taking any memory.
        let least_tiles = tree.occupied_leaves() / 9;
        tiles.reserve(usize::try_from(least_tiles).unwrap_or(usize::MAX))?;
        tree.root().for_each_leaf(tree, Area::EVERYWHERE, &mut |left, top, leaf| {
            tiles.draw(Cell::new(left as i64, top as i64), leaf)
        })?;
        Ok(tiles.loaded())
    }

    /// Like [`new`](Self::new), for `cells` in a dense layout. They are read in rows, which is quicker than making a
    /// tree of them, but takes time for all of their bounds.
    pub(crate) fn from_dense(
        cells: &dyn State,
        bounds: Area,
        setup: &Setup,
        budget: &Budget,
    ) -> Result<Self> {
        let mut tiles = Self::empty(setup, budget);
        tiles.reserve(usize::try_from(cells.occupied_leaves() / 2).unwrap_or(usize::MAX))?;
        let side = SIDE as usize;
        // The first tile of a row may start before the bounds, and the last may end after them.
        let width = (bounds.right - bounds.left) as usize + side;
        let stride = (width + side).div_ceil(WORD_BITS) + 1;
        let mut words = vec![0; side * stride];
        let row_of = |y: i128| y.div_euclid(SIDE.into()) as i64;
        for row in row_of(bounds.top)..=row_of(bounds.bottom - 1) {
            let first = locate(Cell::new(bounds.left as i64, row * SIDE)).position;
            let window = Area { right: bounds.right, ..core_area(first) };
            cells.draw_on(&mut Bitmap::cleared(window, &mut words, stride));
            for (column, x) in (first.0..).zip((0..width).step_by(side)) {
                let core: [u32; SIDE as usize] = std::array::from_fn(|y| {
                    let index = y * stride + x / WORD_BITS;
                    let pair = u64::from(words[index]) | u64::from(words[index + 1]) << WORD_BITS;
                    (pair >> (x % WORD_BITS)) as u32 & FULL_ROW
                });
                tiles.add_rows(Key(column, row), 0, core.into_iter())?;
            }
        }
        Ok(tiles.loaded())
    }

    /// Gets the tiles ready once all their cells have been added.
    fn loaded(mut self) -> Self {
        self.wake_around_edits();
        // Cells that fit must load, even if there is no room to step them. The first round will report that.
        let _ = self.make_wanted_tiles();
        self.sweep();
        self
    }

    /// Adds cells to the tile at `position`, from the row `top` of its core on. No tile is made for empty `rows`.
    #[inline]
    fn add_rows(&mut self, position: Key, top: usize, rows: impl Iterator<Item = u32> + Clone) -> Result<()> {
        if rows.clone().all(|row| row == 0) {
            return Ok(());
        }
        let tile = self.wake_at(position)?;
        self.note_edit(tile);
        let frame = self.arena.frame_mut(self.present, tile);
        for (y, row) in (top..).zip(rows) {
            set_core_row(frame, y, core_row(frame, y) | row);
        }
        self.populations[self.present].take();
        Ok(())
    }

    /// Adds the cells of a leaf whose top-left cell is `corner`. That makes at most four tiles: two in
    /// each of two rows.
    pub(super) fn draw(&mut self, corner: Cell, leaf: &Leaf) -> Result<()> {
        let mut rows_done = 0;
        while rows_done < leaf.len() {
            let start = Cell::new(corner.x, corner.y + rows_done as i64);
            let Location { position: Key(column, row), x, y } = locate(start);
            let rows_left = &leaf[rows_done..];
            let rows_here = &rows_left[..rows_left.len().min(SIDE as usize - y)];
            for across in 0..2 {
                // The part of a row of the leaf that lies in this tile, in the tile's columns.
                let part = |&row: &u16| ((u64::from(row) << x) >> (across * SIDE)) as u32 & FULL_ROW;
                self.add_rows(Key(column + across, row), y, rows_here.iter().map(part))?;
            }
            rows_done += rows_here.len();
        }
        Ok(())
    }

    pub(super) fn write_cell(&mut self, cell: Cell, alive: bool) -> Result<()> {
        let Location { position, x, y } = locate(cell);
        if alive {
            let tile = self.wake_at(position)?;
            self.edit_row(tile, y, |row| row | 1 << x);
        } else {
            self.erase_cell(cell);
        }
        Ok(())
    }

    pub(super) fn erase_cell(&mut self, cell: Cell) {
        let Location { position, x, y } = locate(cell);
        if let Some(tile) = self.arena.find(position) {
            self.edit_row(tile, y, |row| row & !(1 << x));
        }
    }

    /// Replaces row `y` of a tile's core by what `edit` makes of it.
    pub(super) fn edit_row(&mut self, tile: u32, y: usize, edit: impl FnOnce(u32) -> u32) {
        let frame = self.arena.frame_mut(self.present, tile);
        let old = core_row(frame, y);
        let new = edit(old);
        if new == old {
            return;
        }
        set_core_row(frame, y, new);
        if let Some(population) = self.populations[self.present].get_mut() {
            *population = *population + u64::from(new.count_ones()) - u64::from(old.count_ones());
        }
        self.note_edit(tile);
    }

    fn note_edit(&mut self, tile: u32) {
        self.copies.forget(self.present, &[tile]);
        let was_edited = std::mem::replace(&mut self.arena.is_edited[tile as usize], true);
        if !was_edited {
            self.edited.push(tile);
        }
    }

    /// Wakes the edited tiles and their neighbours, and asks for the neighbours that they now need.
    pub(super) fn wake_around_edits(&mut self) {
        if self.edited.is_empty() {
            return;
        }
        let live_zones = self.live_zones(self.edited.iter().copied());
        for (index, zones) in live_zones.into_iter().enumerate() {
            let tile = self.edited[index];
            self.schedule.wake(tile);
            for neighbour in self.arena.links().neighbours(tile) {
                self.schedule.wake(neighbour);
            }
            self.want_neighbours(tile, zones);
        }
    }
}

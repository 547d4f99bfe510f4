//! Cells into the tiles: loading a tree, and editing.
//!
//! An edit writes to the present buffer, and notes the tile. Before the next round,
//! [`wake_around_edits`](Tiles::wake_around_edits) restores the invariants of the engine.

use super::Tiles;
use crate::bricks::{FULL_ROW, Location, SIDE, core_row, locate, set_core_row};
use crate::engine::Setup;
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
        tiles.wake_around_edits();
        // Cells that fit must load, even if there is no room to step them. The first round will report that.
        let _ = tiles.make_wanted_tiles();
        tiles.sweep();
        Ok(tiles)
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
                let part = |row: u16| ((u64::from(row) << x) >> (across * SIDE)) as u32 & FULL_ROW;
                if rows_here.iter().all(|&row| part(row) == 0) {
                    continue;
                }
                let tile = self.wake_at(Key(column + across, row))?;
                self.note_edit(tile);
                let frame = self.arena.frame_mut(self.present, tile);
                for (y, &row) in (y..).zip(rows_here) {
                    set_core_row(frame, y, core_row(frame, y) | part(row));
                }
            }
            rows_done += rows_here.len();
        }
        self.populations[self.present].take();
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

//! Bounded planes and tori, as edits between rounds.
//!
//! Before a round, a torus repeats its outermost cells beyond the opposite edges, as deep as the
//! halo. After a round, whatever lies outside the grid is removed. Only the tiles on the grid's rim
//! are looked at, so the cost follows the live cells and not the size of the grid.

use super::Tiles;
use super::layout::{HALO, SIDE, core_area, core_row, top_left};
use crate::geometry::Area;
use crate::hashing::Key;
use crate::quadtree::set_bits;
use crate::{Cell, Grid, Result};

/// The work of a round for each tile on the rim: of removing cells, and on a torus of repeating them too.
const WORK_TO_CLIP: u64 = 30;
const WORK_TO_REPEAT_AND_CLIP: u64 = 100;

impl Tiles {
    /// The work that the grid's edges add to a round.
    pub(super) fn work_on_rim(&self) -> u64 {
        let wraps = matches!(self.setup.rule.grid(), Grid::Torus { .. });
        self.rim.len() as u64 * if wraps { WORK_TO_REPEAT_AND_CLIP } else { WORK_TO_CLIP }
    }

    /// Adds `tile` to the rim, if its core or halo reaches outside the grid.
    pub(super) fn note_if_on_rim(&mut self, tile: u32) {
        let grid = self.setup.rule.grid();
        if grid == Grid::Unbounded {
            return;
        }
        let with_halo = core_area(self.arena.position(tile)).grown(HALO.into());
        if !grid.interior().covers(with_halo) {
            self.rim.push(tile);
        }
    }

    /// On a torus, copies the cells near each edge to beyond the opposite one.
    pub(super) fn repeat_across_seams(&mut self) -> Result<()> {
        let grid @ Grid::Torus { .. } = self.setup.rule.grid() else { return Ok(()) };
        let away_from_edges = grid.interior().grown(-i128::from(HALO));
        let mut images = Vec::new();
        for &tile in &self.rim {
            let position = self.arena.position(tile);
            let frame = &self.arena.frames(self.present)[tile as usize];
            let corner = top_left(position);
            let is_away = row_mask(position, away_from_edges);
            for y in 0..SIDE as usize {
                let near_edge = core_row(frame, y) & !is_away(y);
                for x in set_bits(near_edge.into()) {
                    let cell = Cell::new(corner.x + i64::from(x), corner.y + y as i64);
                    images.extend(grid.images(cell, HALO.into()));
                }
            }
        }
        images.into_iter().try_for_each(|image| self.write_cell(image, true))
    }

    /// Removes the cells that lie outside the grid.
    pub(super) fn clip_to_grid(&mut self) {
        for index in 0..self.rim.len() {
            let tile = self.rim[index];
            let inside = row_mask(self.arena.position(tile), self.setup.rule.grid().interior());
            for y in 0..SIDE as usize {
                self.edit_row(tile, y, |row| row & inside(y));
            }
        }
    }
}

/// For the tile at `position`, a function from a row of its core to the cells of that row inside `area`.
fn row_mask(position: Key, area: Area) -> impl Fn(usize) -> u32 {
    let core = core_area(position);
    let (rows, columns) = match core.intersection(area) {
        Some(inside) => {
            let inside = inside.shifted(-core.left, -core.top);
            (inside.top as usize..inside.bottom as usize, (1 << inside.right) - (1 << inside.left))
        }
        None => (0..0, 0),
    };
    move |y| if rows.contains(&y) { columns } else { 0 }
}

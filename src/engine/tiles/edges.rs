//! Bounded grids, as edits between rounds.
//!
//! Before a round, a grid with joined edges repeats its outermost cells on the other side of the join: a plain torus as
//! deep as the halo, and any other one cell deep. After a round, whatever lies outside the grid is removed. Only the tiles on the grid's rim
//! are looked at, so the cost follows the live cells and not the size of the grid.

use super::Tiles;
use crate::bricks::{HALO, SIDE, core_area, core_row, top_left};
use crate::geometry::Area;
use crate::hashing::Key;
use crate::quadtree::set_bits;
use crate::rule::Edges;
use crate::{Cell, Grid, Result};

/// The work of going through the rows of a tile on the rim, and of repeating one cell across a seam.
const WORK_PER_RIM_TILE: u64 = 50;
const WORK_PER_IMAGE: u64 = 50;

impl Tiles {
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

    /// Copies the cells near each joined edge to where they are seen from the other side of the join.
    pub(super) fn repeat_across_seams(&mut self) -> Result<()> {
        let grid = self.setup.rule.grid();
        if grid.edges() == Edges::Dead {
            return Ok(());
        }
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
        self.work_on_rim += WORK_PER_RIM_TILE * self.rim.len() as u64 + WORK_PER_IMAGE * images.len() as u64;
        images.into_iter().try_for_each(|image| self.write_cell(image, true))
    }

    /// Removes the cells that lie outside the grid.
    pub(super) fn clip_to_grid(&mut self) {
        for index in 0..self.rim.len() {
            self.clip(self.rim[index]);
        }
    }

    /// Does the same after a round. A tile that has slept holds an earlier result, which was clipped then.
    pub(super) fn clip_visited_tiles(&mut self) {
        if self.rim.is_empty() {
            return;
        }
        let (rim, awake) = (&self.rim[..], self.schedule.awake());
        let (fewer, more) = if rim.len() < awake.len() { (rim, awake) } else { (awake, rim) };
        let in_both: Vec<u32> =
            fewer.iter().copied().filter(|tile| more.binary_search(tile).is_ok()).collect();
        self.work_on_rim += WORK_PER_RIM_TILE * in_both.len() as u64;
        for tile in in_both {
            self.clip(tile);
        }
    }

    fn clip(&mut self, tile: u32) {
        let inside = row_mask(self.arena.position(tile), self.setup.rule.grid().interior());
        for y in 0..SIDE as usize {
            self.edit_row(tile, y, |row| row & inside(y));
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

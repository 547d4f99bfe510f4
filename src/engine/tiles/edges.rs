//! Bounded planes and tori, as edits between rounds.
//!
//! Before a round, a torus repeats its outermost cells beyond the opposite edges, as deep as the
//! halo. After a round, whatever lies outside the grid is removed. Only the tiles on the rim are
//! looked at, so the cost follows the live cells and not the size of the grid.

use super::Tiles;
use super::cells::row_mask;
use super::layout::{HALO, SIDE, core_area, core_row, top_left};
use crate::quadtree::set_bits;
use crate::{Cell, Grid, Result};

impl Tiles {
    pub(super) fn note_if_on_rim(&mut self, tile: u32) {
        let grid = self.setup.rule.grid();
        if grid != Grid::Unbounded
            && !grid.interior().covers(core_area(self.arena.position(tile)).grown(HALO.into()))
        {
            self.rim.push(tile);
        }
    }

    pub(super) fn repeat_across_seams(&mut self) -> Result<()> {
        let grid @ Grid::Torus { .. } = self.setup.rule.grid() else { return Ok(()) };
        let middle = grid.interior().grown(-i128::from(HALO));
        let mut images = Vec::new();
        for &tile in &self.rim {
            let (position, frame) =
                (self.arena.position(tile), &self.arena.frames(self.present)[tile as usize]);
            let (corner, in_middle) = (top_left(position), row_mask(position, middle));
            for y in 0..SIDE as usize {
                for x in set_bits((core_row(frame, y) & !in_middle(y)).into()) {
                    images.extend(
                        grid.images(Cell::new(corner.x + i64::from(x), corner.y + y as i64), HALO.into()),
                    );
                }
            }
        }
        images.into_iter().try_for_each(|image| self.write_cell(image, true))
    }

    pub(super) fn clip_to_grid(&mut self) {
        for index in 0..self.rim.len() {
            let tile = self.rim[index];
            let inside = row_mask(self.arena.position(tile), self.setup.rule.grid().interior());
            (0..SIDE as usize).for_each(|y| self.edit_row(tile, y, |row| row & inside(y)));
        }
    }
}

//! Counting the objects on a field that seems to repeat.
//!
//! The field is run for the time after which it seems to repeat, and all those generations are overlaid
//! to make a *trail*. Parts of the trail that are out of each other's reach did not affect each other
//! meanwhile. If each such part is periodic within that time, it never leaves its trail, so they never will.
//! That proves that the field is ash, and its census is the sum of those of the parts.

use super::field::{Field, ROUND};
use super::layer::Layer;
use super::schedule::AtEdge;
use super::shapes::{ObjectId, Shapes};
use crate::Cell;
use crate::analysis::clusters;
use crate::geometry::Area;
use crate::kernel::frame::Frame;
use crate::motion::REACH;

/// A part of the trail that is larger than this is left to `identify`.
const LONGEST_SIDE: i128 = 256;

#[derive(Debug)]
pub(super) struct AshCounter {
    /// The first of the generations that are overlaid.
    start: Layer,
    trail: Layer,
    /// Room for the cells that each layer has in one rectangle.
    start_cells: Vec<Cell>,
    trail_cells: Vec<Cell>,
}

impl AshCounter {
    pub(super) fn new() -> Self {
        Self { start: Layer::new(), trail: Layer::new(), start_cells: Vec::new(), trail_cells: Vec::new() }
    }

    /// Runs the field for `period`, a whole number of rounds, and adds its objects to `objects`. Returns
    /// whether it was proved to consist of still lifes and oscillators.
    pub(super) fn count(
        &mut self,
        field: &mut Field,
        period: u64,
        shapes: &mut Shapes,
        objects: &mut Vec<ObjectId>,
    ) -> bool {
        let is_ash = self.make_trail(field, period).is_ok()
            && field
                .used()
                .iter()
                .all(|&tile| self.take_parts(tile as usize, period, shapes, objects).is_some());
        // Taking every part has emptied both layers for the next soup. Otherwise something is left.
        if !is_ash {
            for &tile in field.used() {
                self.start.frames[tile as usize] = Frame::default();
                self.trail.frames[tile as usize] = Frame::default();
            }
        }
        is_ash
    }

    fn make_trail(&mut self, field: &mut Field, period: u64) -> Result<(), AtEdge> {
        for &tile in field.used() {
            self.start.frames[tile as usize] = field.present().frames[tile as usize];
        }
        for _ in 0..period / ROUND {
            field.overlay_round(&mut self.trail);
            field.advance()?;
        }
        Ok(())
    }

    /// Removes and counts each part that has a cell in `tile`. `None` if one is not periodic in place.
    fn take_parts(
        &mut self,
        tile: usize,
        period: u64,
        shapes: &mut Shapes,
        objects: &mut Vec<ObjectId>,
    ) -> Option<()> {
        while let Some(cell) = self.trail.first_cell(tile) {
            let area = self.trail.enclose(Area::from(cell), REACH.into(), LONGEST_SIDE)?;
            self.trail_cells.clear();
            self.trail.take(area, |cell| self.trail_cells.push(cell));
            self.start_cells.clear();
            self.start.take(area, |cell| self.start_cells.push(cell));

            // Nearly always the rectangle holds one part, which has been seen before.
            if let Some(known) =
                shapes.recall(&self.start_cells, period).filter(|known| !known.recurrence.moves())
            {
                objects.extend_from_slice(&known.objects);
                continue;
            }
            self.start_cells.sort_unstable();
            self.trail_cells.sort_unstable();
            for mut part in clusters(&self.trail_cells, REACH) {
                part.retain(|cell| self.start_cells.binary_search(cell).is_ok());
                let periodic =
                    shapes.look_up(&part, period).filter(|periodic| !periodic.recurrence.moves())?;
                objects.extend_from_slice(&periodic.objects);
            }
        }
        Some(())
    }
}

//! The number of live cells in each dot of a panel, counted one row of dots at a time.

use super::layout::View;
use crate::geometry::Area;
use crate::quadtree::Tree;
use crate::{Control, Result};

/// The dots that are counted between two checks of the limits. One takes up to a few microseconds.
const DOTS_PER_CHECK: usize = 1024;

/// Some cells, as a view shows them.
#[derive(Clone, Debug)]
pub(super) struct Dots {
    pub(super) cells: Tree,
    pub(super) view: View,
}

/// What must be known about all the dots before the first is painted.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Survey {
    /// The number of dots that have a live cell.
    pub(super) lit: usize,
    /// The largest population of a dot.
    pub(super) fullest: f64,
}

impl Dots {
    /// The population of each dot in `row`, from the left.
    pub(super) fn row(&self, row: u32, control: &Control<'_>) -> Result<Vec<f64>> {
        let View { left, top, columns, cells_per_dot, .. } = self.view;
        let in_cells = |dots: u32| i128::from(dots) * i128::from(cells_per_dot);
        let top = top + in_cells(row);
        let mut populations = vec![0.0; columns as usize];
        for (first, counts) in (0..).step_by(DOTS_PER_CHECK).zip(populations.chunks_mut(DOTS_PER_CHECK)) {
            control.check()?;
            let left = left + in_cells(first);
            let dots =
                Area { left, top, right: left + in_cells(counts.len() as u32), bottom: top + in_cells(1) };
            self.cells.count_by_pixel(dots, cells_per_dot, counts);
        }
        Ok(populations)
    }

    pub(super) fn survey(&self, control: &Control<'_>) -> Result<Survey> {
        let mut survey = Survey::default();
        for row in 0..self.view.rows {
            for population in self.row(row, control)? {
                if population > 0.0 {
                    survey.lit += 1;
                    survey.fullest = survey.fullest.max(population);
                }
            }
        }
        Ok(survey)
    }
}

//! A ship's [`Cycle`] in the form that the tiles read quickly: rows of bits, and an outline.

use crate::geometry::Area;
use crate::motion::{COMMON_PERIOD, Cycle, Offset, Outline, Recurrence};
use crate::quadtree::Leaf;

/// All that a ship does, apart from where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Course {
    pub(super) motion: Recurrence,
    /// Its cells in each generation of a period, all measured from one *corner*. Any further leaves are empty.
    pub(super) phases: [Leaf; COMMON_PERIOD as usize],
    pub(super) populations: [u64; COMMON_PERIOD as usize],
    /// Around all the phases, measured from the corner.
    pub(super) outline: Outline,
}

impl Course {
    /// The course of `cycle`, and where the cycle has its corner. `None` if the phases do not fit one leaf.
    pub(super) fn of(cycle: &Cycle) -> Option<(Course, Offset)> {
        let around_cells =
            Outline::around(cycle.phases.iter().flatten().map(|cell| (cell.x.into(), cell.y.into())))?;
        let bounds = around_cells.area();
        if !Area::square(bounds.left, bounds.top, 16).covers(bounds) {
            return None;
        }
        let mut phases = [Leaf::default(); COMMON_PERIOD as usize];
        let mut populations = [0; COMMON_PERIOD as usize];
        for (phase, cells) in cycle.phases.iter().enumerate() {
            populations[phase] = cells.len() as u64;
            for cell in cells {
                phases[phase][(cell.y - bounds.top as i64) as usize] |= 1 << (cell.x - bounds.left as i64);
            }
        }
        let outline = around_cells.placed_at(&Outline::of_point((-bounds.left, -bounds.top)));
        Some((Course { motion: cycle.recurrence, phases, populations, outline }, (bounds.left, bounds.top)))
    }
}

//! Skipping whole periods on a bounded grid, once a [recurrence](super::repeats) is known.

use super::Universe;
use super::policy::work_to_change_twice;
use super::repeats::Recurrence;
use crate::limits::Budget;
use crate::quadtree::Tree;
use crate::{Grid, Result, SetOperation};

impl Universe {
    /// Puts the cells where they will be after as many whole periods as fit into `generations`. Returns the
    /// generations that those make, which the caller adds to the count.
    pub(super) fn skip_periods(&mut self, generations: u64) -> u64 {
        let Some(Recurrence { period, dx, dy, work }) = self.repeats.recurrence() else { return 0 };
        let periods = generations / period;
        if periods == 0 || (dx, dy) == (0, 0) {
            return periods * period;
        }
        // Moving the cells means starting the engine afresh, and stepping may be quicker.
        let is_worth_moving = periods as f64 * work as f64 > work_to_change_twice(self.held());
        if is_worth_moving && self.move_cells(dx * i128::from(periods), dy * i128::from(periods)) {
            periods * period
        } else {
            0
        }
    }

    /// Tells whether there was memory for the move. If not, the cells are as they were.
    fn move_cells(&mut self, dx: i128, dy: i128) -> bool {
        let before = self.free_engine();
        let after = moved_on_grid(&before, self.setup.rule.grid(), dx, dy, &self.budget);
        let has_moved = after.and_then(|after| self.start_first_of(&[self.engine], after)).is_ok();
        if !has_moved {
            // Looking for the recurrence again spaces the tries out.
            self.forget_repeats();
            // On failure the cells stay stored, and the next turn tries again and reports it.
            let _ = self.start_first_of(&[self.engine], before);
        }
        has_moved
    }
}

/// The `cells` moved by `dx` and `dy`. What passes an edge of the grid comes in at the opposite one.
fn moved_on_grid(cells: &Tree, grid: Grid, dx: i128, dy: i128, budget: &Budget) -> Result<Tree> {
    let (width, height) = grid.size();
    let mut moved = Tree::default();
    for down in distances(dy, height) {
        for right in distances(dx, width) {
            let landing_on_grid = cells.cropped_within(grid.interior().shifted(-right, -down), budget)?;
            moved = SetOperation::Union.apply(&moved, &landing_on_grid.shifted(right, down), budget)?;
        }
    }
    Ok(moved)
}

/// How far a cell ends up from its start when it goes `distance` along an axis of `length` cells: if it stops
/// before the edge, and if it passes the edge. An axis of length 0 has no edge.
fn distances(distance: i128, length: u64) -> Vec<i128> {
    if length == 0 {
        return vec![distance];
    }
    let without_laps = distance.rem_euclid(length.into());
    vec![without_laps, without_laps - i128::from(length)]
}

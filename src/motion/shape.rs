//! Finding the cycle of a few cells, by stepping them alone in one window of the kernel.

use super::cycle::Cycle;
use super::recurrence::Recurrence;
use crate::Cell;
use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::quadtree::set_bits;

/// 32×32 cells, with column x in bit x of a row.
pub(crate) type Window = [u32; 32];

/// A shape that is stepped needs two spare cells on every side: one to grow into, and one that the step
/// leaves wrong.
const SPARE: usize = 2;

/// Some cells that fit a window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// The cells touch the first row and the first column, so equal shapes have equal rows.
    pub(super) rows: Window,
    /// Where that row and that column are.
    pub(super) corner: Cell,
}

impl Shape {
    pub(crate) const LONGEST_SIDE: i128 = 32 - 2 * SPARE as i128;

    /// The cells of a `window` whose top-left cell is `corner`. `None` if there are none, or they are too far apart.
    pub(crate) fn in_window(window: &Window, corner: Cell) -> Option<Shape> {
        let bounds =
            Area::around_bits(window).filter(|&bounds| bounds.longer_side() <= Self::LONGEST_SIDE)?;
        let mut rows = Window::default();
        for (row, bits) in rows.iter_mut().zip(&window[bounds.top as usize..bounds.bottom as usize]) {
            *row = bits >> bounds.left;
        }
        Some(Shape { rows, corner: Cell::new(corner.x + bounds.left as i64, corner.y + bounds.top as i64) })
    }

    /// The same for a list of `cells`.
    #[cfg(any(feature = "search", test))]
    pub(crate) fn of_cells(cells: &[Cell]) -> Option<Shape> {
        let bounds = Some(Area::around(cells)).filter(|&bounds| bounds.longer_side() <= 32)?;
        let corner = bounds.to_rect().top_left();
        let mut window = Window::default();
        for cell in cells {
            window[(cell.y - corner.y) as usize] |= 1 << (cell.x - corner.x);
        }
        Self::in_window(&window, corner)
    }

    /// The next generation, unless that is empty or too large.
    pub(super) fn next(&self, stepper: &Stepper) -> Option<Shape> {
        let mut padded = Window::default();
        for (row, bits) in padded[SPARE..].iter_mut().zip(&self.rows) {
            *row = bits << SPARE;
        }
        let corner = Cell::new(self.corner.x - SPARE as i64, self.corner.y - SPARE as i64);
        Self::in_window(&stepper.step_square(&padded), corner)
    }

    /// Its least period, if that is at most `longest_period` and every phase fits a window.
    pub(crate) fn recurrence(&self, longest_period: u64, stepper: &Stepper) -> Option<Recurrence> {
        let mut phase = *self;
        for period in 1..=longest_period {
            phase = phase.next(stepper)?;
            if phase.rows == self.rows {
                let displacement = (phase.corner.x - self.corner.x, phase.corner.y - self.corner.y);
                return Some(Recurrence { period, displacement });
            }
        }
        None
    }

    /// Whether, within `generations`, one of its phases turns into two copies of itself and nothing else.
    #[cfg(feature = "search")]
    pub(crate) fn replicates(&self, generations: usize, stepper: &Stepper) -> bool {
        let mut phases: Vec<(Shape, u32)> = Vec::new();
        for phase in std::iter::successors(Some(*self), |phase| phase.next(stepper)).take(generations + 1) {
            let population = phase.population();
            if phases.iter().any(|(earlier, cells)| 2 * cells == population && phase.is_twice(earlier)) {
                return true;
            }
            phases.push((phase, population));
        }
        false
    }

    /// Whether it is two copies of `half`, in opposite corners of its bounds.
    #[cfg(feature = "search")]
    fn is_twice(&self, half: &Shape) -> bool {
        let (Some(whole), Some(part)) = (Area::around_bits(&self.rows), Area::around_bits(&half.rows)) else {
            return false;
        };
        if !whole.covers(part) {
            return false;
        }
        let right = (whole.right - part.right) as u32;
        let down = (whole.bottom - part.bottom) as usize;
        [(0, right), (right, 0)].into_iter().any(|(upper_shift, lower_shift)| {
            let mut both = half.rows.map(|row| row << upper_shift);
            both[down..].iter_mut().zip(half.rows).for_each(|(row, lower)| *row |= lower << lower_shift);
            both == self.rows
        })
    }

    fn population(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    /// The phases of its [`recurrence`](Self::recurrence), measured from its corner.
    pub(crate) fn cycle(&self, recurrence: Recurrence, stepper: &Stepper) -> Cycle {
        let first = Shape { corner: Cell::default(), ..*self };
        let generations = std::iter::successors(Some(first), |phase| phase.next(stepper));
        let phases = generations.take(recurrence.period as usize).map(|phase| phase.cells()).collect();
        Cycle::new(recurrence, phases, None)
    }

    fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.population() as usize);
        for (y, &row) in (self.corner.y..).zip(&self.rows) {
            for x in set_bits(row.into()) {
                cells.push(Cell::new(self.corner.x + i64::from(x), y));
            }
        }
        cells
    }
}

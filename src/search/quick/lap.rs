//! Finding the period of a small shape, by stepping it alone in one frame.

use crate::Cell;
use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::quadtree::set_bits;

/// Up to 32×32 cells, with column x in bit x of a row. They touch the first row and the first column.
pub(super) type Shape = [u32; 32];

/// A shape that is stepped needs two spare cells on every side: one to grow into, and one that the step
/// leaves wrong.
const SPARE: usize = 2;
pub(super) const LONGEST_SIDE: i128 = 32 - 2 * SPARE as i128;

/// One period of a shape that comes back.
#[derive(Debug)]
pub(super) struct Lap {
    /// Its cells in each generation, in reading order, all measured from the corner of the first.
    pub(super) phases: Vec<Vec<Cell>>,
    pub(super) displacement: (i64, i64),
}

impl Lap {
    /// The lap of `shape`, if it comes back within `longest_period` and never outgrows [`LONGEST_SIDE`].
    pub(super) fn of(shape: Shape, longest_period: u64, stepper: &Stepper) -> Option<Lap> {
        let first = Phase { shape, bounds: Area::around_bits(&shape)? };
        let mut phase = first.next(stepper)?;
        let mut period = 1;
        while phase.shape != shape {
            if period >= longest_period {
                return None;
            }
            phase = phase.next(stepper)?;
            period += 1;
        }

        // Most shapes never come back, so the cells are listed only now.
        let lap = std::iter::successors(Some(first), |phase| phase.next(stepper));
        let phases = lap.take(period as usize).map(|phase| phase.cells()).collect();
        Some(Lap { phases, displacement: (phase.bounds.left as i64, phase.bounds.top as i64) })
    }

    pub(super) fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub(super) fn moves(&self) -> bool {
        self.displacement != (0, 0)
    }
}

/// The shape of `cells`, unless they are wider or higher than [`LONGEST_SIDE`].
pub(super) fn shape_of(cells: &[Cell]) -> Option<Shape> {
    let bounds = area_around(cells).filter(|&bounds| fits(bounds))?;
    let mut shape = [0; 32];
    for cell in cells {
        shape[(cell.y - bounds.top as i64) as usize] |= 1 << (cell.x - bounds.left as i64);
    }
    Some(shape)
}

/// The least area that holds `cells`.
pub(super) fn area_around<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Option<Area> {
    cells.into_iter().map(|&cell| Area::from(cell)).reduce(Area::union)
}

fn fits(bounds: Area) -> bool {
    bounds.right - bounds.left <= LONGEST_SIDE && bounds.bottom - bounds.top <= LONGEST_SIDE
}

/// One generation of a shape that is run alone.
#[derive(Clone, Copy)]
struct Phase {
    shape: Shape,
    bounds: Area,
}

impl Phase {
    /// The next generation, unless that is empty or too large.
    fn next(&self, stepper: &Stepper) -> Option<Phase> {
        let mut padded = [0; 32];
        for (row, bits) in padded[SPARE..].iter_mut().zip(self.shape) {
            *row = bits << SPARE;
        }
        let stepped = stepper.step_square(&padded);
        let found = Area::around_bits(&stepped).filter(|&found| fits(found))?;
        let mut shape = [0; 32];
        for (row, bits) in shape.iter_mut().zip(&stepped[found.top as usize..]) {
            *row = bits >> found.left;
        }
        let bounds = found.shifted(self.bounds.left - SPARE as i128, self.bounds.top - SPARE as i128);
        Some(Phase { shape, bounds })
    }

    fn cells(&self) -> Vec<Cell> {
        let left = self.bounds.left as i64;
        let rows = (self.bounds.top as i64..).zip(self.shape);
        rows.flat_map(|(y, bits)| set_bits(bits.into()).map(move |x| Cell::new(left + i64::from(x), y)))
            .collect()
    }
}

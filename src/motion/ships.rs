//! Recognising the small spaceships that the tile engine and the soup search set aside.
//!
//! Any small group of cells that comes back to its shape in another place is a ship under the present rule. In
//! Life the two limits below admit the glider and the three standard spaceships. To set another kind of ship
//! aside, raise them: the loafer needs a period of 7 and a side of 10.

use std::sync::Arc;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::cycle::Cycle;
use super::recurrence::Offset;
use super::shape::{Shape, Window};
use crate::kernel::Stepper;

/// Ships up to this period are always looked for. Ruling out cells that are no ship costs a step for each period.
pub(crate) const COMMON_PERIOD: u64 = 4;

/// So are ships up to this width and height. It can be at most 14, to fit a window with the cells around it.
pub(crate) const COMMON_SIDE: i128 = 8;

/// The table of a [`Recogniser`] is emptied at this size.
const MOST_KNOWN: usize = 256;

/// Recognises ships under one rule, and remembers their cycles. What it remembers never changes an answer.
#[derive(Debug, Default)]
pub(crate) struct Recogniser {
    known: HashMap<Window, Arc<Cycle>, FxBuildHasher>,
}

impl Recogniser {
    /// The ship that has `shape` at `time`, if there is one with a period up to `longest_period`. It is given as
    /// the cycle and the origin of its [track](super::Track).
    pub(crate) fn find(
        &mut self,
        mut shape: Shape,
        mut time: i128,
        longest_period: u64,
        stepper: &Stepper,
    ) -> Option<(Arc<Cycle>, Offset)> {
        let mut cycle = self.cycle_of(&shape, longest_period, stepper)?;
        let recurrence = cycle.recurrence;
        // The cycle must begin with the shape that the ship has at time 0, and so after each whole period.
        let (_, phase) = recurrence.in_periods(time);
        if phase > 0 {
            for _ in phase..recurrence.period {
                shape = shape.next(stepper)?;
                time += 1;
            }
            cycle = self.cycle_of(&shape, longest_period, stepper)?;
        }
        let (dx, dy) = recurrence.drift(time);
        Some((cycle, (i128::from(shape.corner.x) - dx, i128::from(shape.corner.y) - dy)))
    }

    /// The cycle that begins with `shape`, if that moves.
    fn cycle_of(&mut self, shape: &Shape, longest_period: u64, stepper: &Stepper) -> Option<Arc<Cycle>> {
        if let Some(known) = self.known.get(&shape.rows) {
            return (known.recurrence.period <= longest_period).then(|| known.clone());
        }
        let recurrence = shape.recurrence(longest_period, stepper).filter(|recurrence| recurrence.moves())?;
        let cycle = Arc::new(shape.cycle(recurrence, stepper));
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert(shape.rows, cycle.clone());
        Some(cycle)
    }
}

//! Every phase of a periodic object. With these, its cells at any time are known without running it.
//!
//! Invariant: a cycle has its first phase at time 0. Time may be negative.

use std::sync::Arc;

use super::path::Path;
use super::recurrence::{Offset, Recurrence};
use crate::Cell;
use crate::geometry::Area;
use crate::limits::Claim;

#[derive(Debug)]
pub(crate) struct Cycle {
    pub(crate) recurrence: Recurrence,
    /// The cells of each generation of one period, in reading order.
    pub(crate) phases: Vec<Vec<Cell>>,
    /// A rectangle that travels with the object: moved by the [drift](Recurrence::drift) of any
    /// generation, it holds that generation's cells.
    pub(crate) envelope: Area,
    _claim: Option<Claim>,
}

impl Cycle {
    /// `claim` is for the memory of the `phases`, unless they are too small to count.
    pub(crate) fn new(recurrence: Recurrence, phases: Vec<Vec<Cell>>, claim: Option<Claim>) -> Self {
        let mut envelope = Area::around(&phases[0]);
        for (time, cells) in (1..).zip(&phases[1..]) {
            let (dx, dy) = recurrence.drift(time);
            envelope = envelope.union(Area::around(cells).shifted(-dx, -dy));
        }
        Self { recurrence, phases, envelope, _claim: claim }
    }

    /// The number of cells in all phases together.
    pub(crate) fn size(&self) -> usize {
        self.phases.iter().map(Vec::len).sum()
    }
}

/// A cycle at a place.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub(crate) cycle: Arc<Cycle>,
    /// Where the cycle's cell (0, 0) is at time 0.
    pub(crate) origin: Cell,
}

impl Track {
    pub(crate) fn moves(&self) -> bool {
        self.cycle.recurrence.moves()
    }

    pub(crate) fn path(&self) -> Path {
        Path { area: self.envelope(), motion: self.cycle.recurrence }
    }

    /// The envelope at time 0.
    pub(crate) fn envelope(&self) -> Area {
        self.cycle.envelope.shifted(self.origin.x.into(), self.origin.y.into())
    }

    #[inline]
    pub(crate) fn envelope_at(&self, time: i128) -> Area {
        let (x, y) = self.origin_at(time);
        self.cycle.envelope.shifted(x, y)
    }

    /// Where its origin has drifted to at `time`.
    #[inline]
    pub(crate) fn origin_at(&self, time: i128) -> Offset {
        let (dx, dy) = self.cycle.recurrence.drift(time);
        (i128::from(self.origin.x) + dx, i128::from(self.origin.y) + dy)
    }

    /// Where its cells are at `time`, if it is left alone.
    pub(crate) fn cells_at(&self, time: i128) -> impl ExactSizeIterator<Item = Offset> {
        let (_, phase) = self.cycle.recurrence.in_periods(time);
        let (x, y) = self.origin_at(time - i128::from(phase));
        let cells = &self.cycle.phases[phase as usize];
        cells.iter().map(move |cell| (x + i128::from(cell.x), y + i128::from(cell.y)))
    }
}

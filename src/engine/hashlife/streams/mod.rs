//! Glider streams that pass each other.
//!
//! Two streams that go opposite ways form new squares at every offset between them, so remembered results are of no
//! use, and the cost grows with their length times the generations. But if a node holds nothing but such streams, on
//! lanes that keep them apart, its result needs no stepping at all: each stream has simply moved on.
//!
//! [`traffic`] proves that a node is like that, and [`moving`] then makes its result. Both cost as much as the streams
//! are long. What they gain is decided here: they run on *credit*. Ordinary work earns a little, so that there is an
//! attempt now and then. A success earns the work that it has saved, for its own level and the one above.

mod moving;
mod traffic;

use super::access::Access;
use super::store::Span;
use crate::Cell;
use crate::kernel::Stepper;
use crate::motion::{Shape, Window};
use crate::quadtree::{Id, LEAF_LEVEL};
use traffic::{Axis, KnownFrames, PERIOD, Traffic};

/// Below these levels the recursion is as quick. Above them, one attempt would keep the caller waiting too long.
const LOWEST_LEVEL: u32 = 11;
const LEVELS: usize = 8;

/// Without streams, the attempts on one level take one part in this many of the work.
const WORK_PER_CREDIT: u64 = 512;

/// If merging makes n new nodes, stepping would have made about as many in each of n steps. This is the work for one.
const WORK_SAVED_PER_NODE: u64 = 150;

/// Credit is limited, so that the attempts soon end when the streams do.
const MOST_CREDIT: u64 = 10_000_000;

/// An attempt needs credit for two streams that cross the node. This is their work for each leaf along its side.
const WORK_PER_LEAF_OF_SIDE: u64 = 300;

/// A batch gets no more attempts after this much work, so that a run can be stopped promptly.
const MOST_WORK_FOR_BATCH: u64 = 8_000_000;

#[derive(Clone, Debug)]
pub(super) struct Streams {
    /// For each level, the work that attempts may still take.
    credits: [u64; LEVELS],
    /// The work of the recursion that has not been turned into credit yet.
    unpaid_work: u64,
    /// The axis that was last found, which is tried first.
    axis: Axis,
    known: KnownFrames,
}

/// The work that an attempt has done, and the most that it may.
struct Meter {
    work: u64,
    limit: u64,
}

impl Meter {
    /// `None` if that passes the limit.
    fn add(&mut self, work: u64) -> Option<()> {
        self.work += work;
        (self.work <= self.limit).then_some(())
    }
}

impl Streams {
    /// `None` if gliders do not fly under the rule of `stepper`.
    pub(super) fn new(stepper: &Stepper) -> Option<Self> {
        let mut window = Window::default();
        window[..3].copy_from_slice(&[0b010, 0b100, 0b111]);
        let recurrence = Shape::in_window(&window, Cell::default())?.recurrence(PERIOD.into(), stepper)?;
        let is_glider = recurrence.period == u64::from(PERIOD) && recurrence.displacement == (1, 1);
        is_glider.then_some(Self {
            credits: [0; LEVELS],
            unpaid_work: 0,
            axis: Axis::Falling,
            known: KnownFrames::default(),
        })
    }

    /// Must be called before a collection gives the leaves other ids.
    pub(super) fn forget_ids(&mut self) {
        self.known = KnownFrames::default();
    }

    /// Notes some `work` of the recursion.
    pub(super) fn note_work(&mut self, work: u64) {
        self.unpaid_work += work;
    }

    /// Gives their full results to some nodes of `batch` that hold only streams, and takes them out of it. Returns the
    /// work.
    pub(super) fn finish_some(&mut self, batch: &mut Vec<Id>, level: u32, access: &mut Access<'_>) -> u64 {
        let index = level.wrapping_sub(LOWEST_LEVEL) as usize;
        if index >= LEVELS {
            return 0;
        }
        earn(&mut self.credits, self.unpaid_work / WORK_PER_CREDIT);
        self.unpaid_work %= WORK_PER_CREDIT;

        let least_credit = WORK_PER_LEAF_OF_SIDE << (level - LEAF_LEVEL);
        let mut work = 0;
        batch.retain(|&id| {
            let mut meter = Meter { work: 0, limit: self.credits[index] };
            if meter.limit < least_credit || work > MOST_WORK_FOR_BATCH {
                return true;
            }
            let outcome = self.attempt(id, level, &mut meter, access);
            self.credits[index] = meter.limit.saturating_sub(meter.work);
            work += meter.work;
            let Some((result, saved_work)) = outcome else { return true };
            earn(self.credits[index..].iter_mut().take(2), saved_work);
            access.store.set_result(id, Span::Full, result);
            false
        });
        work
    }

    /// The full result of the node `id`, and about the work that stepping would have taken for it.
    fn attempt(
        &mut self,
        id: Id,
        level: u32,
        meter: &mut Meter,
        access: &mut Access<'_>,
    ) -> Option<(Id, u64)> {
        let axes = [self.axis, self.axis.other()];
        let traffic = axes
            .into_iter()
            .find_map(|axis| Traffic::of(id, level, axis, &mut self.known, access.store, meter))?;
        self.axis = traffic.axis;
        let nodes_before = access.new_nodes();
        let result = moving::result(id, level, &traffic, access, meter)?;
        // Streams that all go one way are as quick to step.
        let merged_nodes = if traffic.goes_both_ways() { access.new_nodes() - nodes_before } else { 0 };
        Some((result, merged_nodes * merged_nodes * WORK_SAVED_PER_NODE))
    }
}

fn earn<'a>(credits: impl IntoIterator<Item = &'a mut u64>, work: u64) {
    for credit in credits {
        *credit = (*credit + work).min(MOST_CREDIT);
    }
}

#[cfg(test)]
mod tests;

//! Noticing that a run repeats, with a copy of only one generation.
//!
//! This is Brent's method. The copy is the *anchor*, and later generations are compared with it. The run may not
//! have entered its cycle yet, or the cycle may be long. So a new anchor is taken each time that the run's cost has
//! grown by half. In the end an anchor lies in the cycle, and is kept for long enough to come round again.

use super::recurrence::{Recurrence, Vector};

/// The caller steps the cells, and says how to copy them into an anchor of type `A` and how to compare them.
#[derive(Debug)]
pub(crate) struct RepeatSearch<A> {
    pub(crate) anchor: Option<A>,
    /// The generations since the anchor was taken.
    generations: u64,
    /// The cost of the run so far, in any unit, and the cost at which the next anchor is due.
    pub(crate) cost: u64,
    next_anchor: u64,
}

impl<A> Default for RepeatSearch<A> {
    fn default() -> Self {
        Self { anchor: None, generations: 0, cost: 0, next_anchor: 0 }
    }
}

impl<A> RepeatSearch<A> {
    /// Notes that the run has gone on by `generations`, at this `cost`, and compares its cells with the anchor. If
    /// they are the same, `displacement_from` gives how far they have moved. The period may not be the least.
    pub(crate) fn look(
        &mut self,
        generations: u64,
        cost: u64,
        displacement_from: impl FnOnce(&mut A) -> Option<Vector>,
    ) -> Option<Recurrence> {
        self.generations += generations;
        self.cost += cost;
        let displacement = displacement_from(self.anchor.as_mut()?)?;
        Some(Recurrence { period: self.generations, displacement })
    }

    pub(crate) fn is_anchor_due(&self) -> bool {
        self.cost >= self.next_anchor
    }

    /// Replaces the anchor by a `copy` of the cells. Copies are at least `least_cost` apart, and so is the first
    /// from the start: a short run does not pay for one.
    pub(crate) fn take_anchor(&mut self, least_cost: u64, copy: impl FnOnce() -> Option<A>) {
        if self.cost < least_cost {
            self.next_anchor = least_cost;
            return;
        }
        self.next_anchor = self.cost + least_cost.max(self.cost / 2);
        self.generations = 0;
        // The old anchor goes first, to make room.
        self.anchor = None;
        self.anchor = copy();
    }
}

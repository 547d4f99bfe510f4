//! Periodic objects in flight, and whether they meet.
//!
//! Time is counted from the generation at which the objects were found, and may be negative.
//! Two objects at different velocities are near each other for one stretch of time at most, which
//! their envelopes give exactly, however far off it is. Only that stretch is looked at cell by cell.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::cycle::{Cycle, shares};
use super::lab::{Lab, Outcome};
use super::space::{neighbourhood, widened};
use crate::Cell;
use crate::geometry::Area;
use crate::rule::CENTRE;

/// Cells further apart than this have no neighbour in common.
pub(super) const REACH: i64 = 2;

/// A cycle at a place.
#[derive(Clone, Debug)]
pub(super) struct Object {
    pub(super) cycle: Rc<Cycle>,
    pub(super) origin: Cell,
}

impl Object {
    pub(super) fn envelope(&self) -> Area {
        self.cycle.envelope.shifted(self.origin.x.into(), self.origin.y.into())
    }

    /// Where its cells are at `time`, if it is left alone.
    pub(super) fn cells_at(&self, time: i128) -> impl ExactSizeIterator<Item = (i128, i128)> {
        let phase = time.rem_euclid(self.cycle.recurrence.period.into());
        let (dx, dy) = self.cycle.recurrence.drift(time - phase);
        let (x, y) = (dx + i128::from(self.origin.x), dy + i128::from(self.origin.y));
        self.cycle.phases[phase as usize]
            .iter()
            .map(move |cell| (x + i128::from(cell.x), y + i128::from(cell.y)))
    }

    /// The part of `times` in which `other`, if it has another velocity, may be within reach.
    fn encounter(&self, other: &Object, times: &RangeInclusive<i128>) -> Option<RangeInclusive<i128>> {
        let (own, others) = (self.cycle.recurrence, other.cycle.recurrence);
        let (gain, scale) = (own.gain_on(others), i128::from(own.period) * i128::from(others.period));
        if gain == (0, 0) {
            return None;
        }
        // One cell more makes up for the rounding of the drifts.
        let (a, b) = (widened(self.envelope(), i128::from(REACH) + 1), other.envelope());
        let (mut first, mut last) = (*times.start(), *times.end());
        for (gain, least, most) in
            [(gain.0, b.left - a.right, b.right - a.left), (gain.1, b.top - a.bottom, b.bottom - a.top)]
        {
            if gain != 0 {
                let [from, to] =
                    [least, most].map(|cells| cells.saturating_mul(scale).max(-i128::MAX) / gain);
                (first, last) = (first.max(from.min(to)), last.min(from.max(to)));
            } else if least > 0 || most < 0 {
                return None;
            }
        }
        (first <= last).then_some(first..=last)
    }
}

/// A step that some objects take differently together than apart.
#[derive(Debug)]
pub(super) struct Meeting {
    /// The time from which the step is taken.
    pub(super) time: i128,
    pub(super) objects: Vec<usize>,
}

/// The last meeting within `times` of objects at different velocities, each taken to be on its course.
pub(super) fn last_meeting(
    lab: &mut Lab,
    objects: &[Object],
    mut times: RangeInclusive<i128>,
) -> Outcome<Option<Meeting>> {
    let mut meeting = None;
    for (index, ship) in objects.iter().enumerate().filter(|(_, object)| object.cycle.recurrence.moves()) {
        lab.handle(objects.len() as u128 / 4)?;
        let encounters: Vec<_> = (0..objects.len())
            .filter_map(|other| Some((other, ship.encounter(&objects[other], &times)?)))
            .collect();
        let last_before = |time: i128| {
            let begun = encounters.iter().filter(|(_, span)| *span.start() < time);
            begun.map(|(_, span)| (time - 1).min(*span.end())).max()
        };
        for time in std::iter::successors(last_before(i128::MAX), |&time| last_before(time)) {
            let near = encounters.iter().filter(|(_, span)| span.contains(&time)).map(|&(other, _)| other);
            let near: Vec<usize> = near.collect();
            if is_disturbed(lab, ship, near.iter().map(|&other| &objects[other]), time)? {
                meeting = Some(Meeting { time, objects: near.into_iter().chain([index]).collect() });
                times = time + 1..=*times.end();
                break;
            }
        }
    }
    Ok(meeting)
}

/// Whether any cell beside `ship` has another fate at `time` than the objects would give it apart.
fn is_disturbed<'a>(
    lab: &mut Lab,
    ship: &'a Object,
    others: impl Iterator<Item = &'a Object>,
    time: i128,
) -> Outcome<bool> {
    let (rule, space) = (lab.rule(), lab.space());
    // Places are taken from the ship, which may be far outside the plane by then.
    let (dx, dy) = ship.cycle.recurrence.drift(time);
    let (left, top) = (dx + i128::from(ship.origin.x), dy + i128::from(ship.origin.y));
    let window = widened(ship.cycle.envelope, REACH.into());
    let mut cells = Vec::new();
    for (label, object) in [ship].into_iter().chain(others).enumerate() {
        lab.handle(object.cells_at(time).len() as u128)?;
        let places = object.cells_at(time).map(|(x, y)| (x - left, y - top));
        let near = places.filter(|&(x, y)| window.covers(Area::square(x, y, 1)));
        cells.extend(near.map(|(x, y)| (space.cell(x, y), label)));
    }
    let mut is_disturbed = false;
    if cells.last().is_some_and(|&(_, label)| label != 0) {
        space.for_each_neighbourhood(cells.into_iter(), |members| {
            let apart = shares(members.iter().map(|member| (member.label, member.bit)));
            let count = |holds: &dyn Fn(usize) -> bool| apart.values().filter(|&&bits| holds(bits)).count();
            let together = usize::from(rule.next_state(neighbourhood(members)));
            is_disturbed |= apart.contains_key(&0)
                && (count(&|bits| bits & CENTRE != 0) > 1
                    || count(&|bits| rule.next_state(bits)) != together);
        });
    }
    Ok(is_disturbed)
}

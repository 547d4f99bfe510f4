//! Periodic objects in flight, and whether a ship meets one.
//!
//! A glider may hit a block after 10^12 generations, so running the pattern cannot show that objects
//! never meet. But each object stays inside a rectangle that moves at a constant velocity, its
//! *envelope*. Two envelopes with different velocities are near each other during one interval at most,
//! which a division gives, however far off it is. Only in that interval are cells compared.
//!
//! Time is counted from the generation at which the objects were found, and may be negative.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::cycle::Cycle;
use super::lab::{Lab, Outcome};
use super::space::{BYTES_PER_NEIGHBOUR_CELL, Member, neighbourhood, shares};
use crate::geometry::Area;
use crate::rule::CENTRE;
use crate::{Cell, Rule};

/// Cells further apart than this have no neighbour in common.
pub(super) const REACH: i64 = 2;

/// Envelopes this far apart cannot affect each other. One cell makes up for the rounding of their drifts.
pub(super) const MARGIN: i128 = REACH as i128 + 1;

/// The label of the ship's cells in [`is_disturbed`].
const SHIP: usize = 0;

/// A cycle at a place, which tells where an object's cells are at any time.
#[derive(Clone, Debug)]
pub(super) struct Track {
    pub(super) cycle: Rc<Cycle>,
    /// Where the cycle's cell (0, 0) is at time 0.
    pub(super) origin: Cell,
}

impl Track {
    pub(super) fn moves(&self) -> bool {
        self.cycle.recurrence.moves()
    }

    /// The envelope at time 0.
    pub(super) fn envelope(&self) -> Area {
        self.cycle.envelope.shifted(self.origin.x.into(), self.origin.y.into())
    }

    pub(super) fn envelope_at(&self, time: i128) -> Area {
        let (x, y) = self.origin_at(time);
        self.cycle.envelope.shifted(x, y)
    }

    /// Where its origin has drifted to at `time`.
    fn origin_at(&self, time: i128) -> (i128, i128) {
        let (dx, dy) = self.cycle.recurrence.drift(time);
        (i128::from(self.origin.x) + dx, i128::from(self.origin.y) + dy)
    }

    /// Where its cells are at `time`, if it is left alone.
    pub(super) fn cells_at(&self, time: i128) -> impl ExactSizeIterator<Item = (i128, i128)> {
        let phase = time.rem_euclid(self.cycle.recurrence.period.into());
        let (x, y) = self.origin_at(time - phase);
        let cells = &self.cycle.phases[phase as usize];
        cells.iter().map(move |cell| (x + i128::from(cell.x), y + i128::from(cell.y)))
    }

    /// The times at which `other` may be within reach, if there are any. `None` also if it has the same velocity.
    pub(super) fn times_near(&self, other: &Track) -> Option<RangeInclusive<i128>> {
        let own_motion = self.cycle.recurrence;
        let other_motion = other.cycle.recurrence;
        // Seen from `other`, this object moves by (`dx`, `dy`) every `common_period` generations.
        let (dx, dy) = own_motion.relative_displacement(other_motion);
        let common_period = i128::from(own_motion.period) * i128::from(other_motion.period);
        if (dx, dy) == (0, 0) {
            return None;
        }

        // The times at which a motion of `step` cells per common period has gone `least..=most` cells.
        let times_between = |step: i128, least: i128, most: i128| {
            if step == 0 {
                return (least..=most).contains(&0).then_some(i128::MIN..=i128::MAX);
            }
            // `i128::MIN / -1` would overflow.
            let time_at = |cells: i128| cells.saturating_mul(common_period).max(-i128::MAX) / step;
            let ends = [time_at(least), time_at(most)];
            Some(ends[0].min(ends[1])..=ends[0].max(ends[1]))
        };
        let own = self.envelope().grown(MARGIN);
        let others = other.envelope();
        let columns_overlap = times_between(dx, others.left - own.right, others.right - own.left)?;
        let rows_overlap = times_between(dy, others.top - own.bottom, others.bottom - own.top)?;

        let first = *columns_overlap.start().max(rows_overlap.start());
        let last = *columns_overlap.end().min(rows_overlap.end());
        (first <= last).then_some(first..=last)
    }
}

/// Whether, in the step from `time`, any cell beside `ship` fares otherwise than if the objects were apart.
/// `others` are the places of the cells of each other object.
pub(super) fn is_disturbed(
    lab: &mut Lab,
    ship: &Track,
    others: impl Iterator<Item = impl Iterator<Item = (i128, i128)>>,
    time: i128,
) -> Outcome<bool> {
    let rule = lab.rule();
    let space = lab.space();
    // The ship may be far outside the plane by then, so places are measured from its origin.
    let (origin_x, origin_y) = ship.origin_at(time);
    let surroundings = ship.cycle.envelope.grown(REACH.into());
    let nearby_cell = |(x, y): (i128, i128)| {
        let x = x - origin_x;
        let y = y - origin_y;
        surroundings.covers(Area::square(x, y, 1)).then(|| space.cell(x, y))
    };
    let mut cells: Vec<_> = ship.cells_at(time).filter_map(nearby_cell).map(|cell| (cell, SHIP)).collect();
    lab.charge_cells(cells.len() as u128)?;
    let mut claim = lab.claim(cells.len() as u128, BYTES_PER_NEIGHBOUR_CELL)?;
    let mut has_company = false;
    for (places, label) in others.zip(SHIP + 1..) {
        lab.charge_cells(places.size_hint().0 as u128)?;
        let listed = cells.len();
        cells.extend(places.filter_map(nearby_cell).map(|cell| (cell, label)));
        has_company |= cells.len() > listed;
        lab.enlarge(&mut claim, (cells.len() - listed) as u128, BYTES_PER_NEIGHBOUR_CELL)?;
    }
    let mut is_disturbed = false;
    if has_company {
        space.for_each_neighbourhood(cells.into_iter(), |members| {
            let is_beside_ship = members.iter().any(|member| member.label == SHIP);
            is_disturbed |= is_beside_ship && differs_apart(rule, members);
        });
    }
    Ok(is_disturbed)
}

/// Whether the centre of a neighbourhood shows that the objects in it are not independent: two of them
/// occupy it, or it has another future with all of them than with each alone.
fn differs_apart(rule: Rule, members: &[Member]) -> bool {
    let apart = shares(members.iter().map(|member| (member.label, member.bit)));
    let occupants = apart.values().filter(|&&bits| bits & CENTRE != 0).count();
    let next_occupants_apart = apart.values().filter(|&&bits| rule.next_state(bits)).count();
    let next_occupants_together = usize::from(rule.next_state(neighbourhood(members)));
    occupants > 1 || next_occupants_apart != next_occupants_together
}

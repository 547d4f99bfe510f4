//! Proving that the leaders and strays of a gun never meet anything.
//!
//! One period turns the cells that repeat into themselves and the leaders. If the leaders are then left
//! alone for ever, the cells that repeat do the same again, and again. So that is all there is to prove.
//!
//! A ship is safe from something if there is a direction in which it is ahead of it, and at least as fast.
//! That settles the mechanism, and the streams that have another velocity. Ships that have the same velocity
//! keep their distance, so they are compared cell by cell through one cycle.

use super::layout::Layout;
use crate::analysis::lab::{Lab, Outcome};
use crate::analysis::recurrence::Recurrence;
use crate::analysis::space::{Vector, lcm};
use crate::analysis::track::{MARGIN, Track, is_disturbed};
use crate::geometry::Area;

/// An area at time 0, and how it moves from there.
#[derive(Clone, Copy, Debug)]
struct MovingArea {
    area: Area,
    motion: Recurrence,
}

impl MovingArea {
    fn fixed(area: Area) -> Self {
        Self { area, motion: Recurrence { period: 1, displacement: (0, 0) } }
    }

    fn of(ship: &Track) -> Self {
        Self { area: ship.envelope(), motion: ship.cycle.recurrence }
    }

    /// Whether this is for ever beyond `other`, as measured in `direction`.
    fn stays_ahead_of(self, other: MovingArea, direction: Vector) -> bool {
        let measure = |(x, y): (i128, i128)| x * i128::from(direction.0) + y * i128::from(direction.1);
        // Measuring from a corner of `other` keeps the products small.
        let corners = |area: Area| {
            let Area { left, top, right, bottom } = area.shifted(-other.area.left, -other.area.top);
            [(left, top), (right, top), (left, bottom), (right, bottom)].map(measure).into_iter()
        };
        let is_ahead = corners(self.area).min() >= corners(other.area.grown(MARGIN)).max();
        is_ahead && measure(self.motion.relative_displacement(other.motion)) >= 0
    }

    /// Whether this stays away from both `ends` and all that lies between them. `course` is the direction
    /// from one end to the other.
    fn stays_clear_of(self, ends: [MovingArea; 2], course: Vector) -> bool {
        let (dx, dy) = course;
        let directions = [(1, 0), (-1, 0), (0, 1), (0, -1), (dy, -dx), (-dy, dx)];
        directions.into_iter().any(|direction| ends.iter().all(|&end| self.stays_ahead_of(end, direction)))
    }
}

/// Whether no leader or stray can ever meet the mechanism or a stream.
pub(super) fn is_certain(lab: &mut Lab, layout: &Layout) -> Outcome<bool> {
    let leaders = &layout.parts.leaders;
    let mechanism = MovingArea::fixed(layout.mechanism);
    for ship in leaders.iter().chain(&layout.parts.strays) {
        lab.charge_cells(leaders.len() as u128)?;
        let flight = MovingArea::of(ship);
        if !flight.stays_clear_of([mechanism; 2], flight.motion.displacement) {
            return Ok(false);
        }
        for (leader, &emission) in leaders.iter().zip(&layout.emissions) {
            // A stream reaches from the place where its ships are emitted to its leader.
            let tail = MovingArea::fixed(leader.envelope_at(emission));
            let head = MovingArea::of(leader);
            let ends = if flight.motion.has_velocity_of(head.motion) { [tail; 2] } else { [tail, head] };
            if !flight.stays_clear_of(ends, head.motion.displacement) {
                return Ok(false);
            }
        }
        if !is_left_alone_by_companions(lab, layout, ship)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether `ship` runs as if alone, among the ships of the streams that fly beside it.
fn is_left_alone_by_companions(lab: &mut Lab, layout: &Layout, ship: &Track) -> Outcome<bool> {
    let motion = ship.cycle.recurrence;
    let surroundings = ship.envelope().grown(MARGIN);
    let mut companions = Vec::new();
    for other in layout.ships_at(0) {
        lab.charge_cells(1)?;
        let is_itself = std::ptr::eq(other.leader, ship) && other.delay == 0;
        let is_near = surroundings.intersection(other.leader.envelope_at(-other.delay)).is_some();
        if is_near && !is_itself && motion.has_velocity_of(other.leader.cycle.recurrence) {
            companions.push(other);
        }
    }
    if companions.is_empty() {
        return Ok(true);
    }

    let periods = companions.iter().map(|other| other.leader.cycle.recurrence.period);
    let Some(common_period) = lcm(periods.chain([motion.period])) else { return Ok(false) };
    for time in 0..i128::from(common_period) {
        let others = companions.iter().map(|other| other.leader.cells_at(time - other.delay));
        if is_disturbed(lab, ship, others, time)? {
            return Ok(false);
        }
    }
    Ok(true)
}

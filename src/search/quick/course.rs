//! Where a spaceship goes, and whether it may meet something on the way.
//!
//! Nothing here knows a glider. Any small group of cells that comes back to its shape in another place is a
//! ship under the present rule.

use super::lap::{self, Lap};
use super::shapes::{Contents, Shapes};
use crate::Cell;
use crate::geometry::Area;

/// A constant velocity: `dx` and `dy` cells in every `period` generations.
#[derive(Clone, Copy, Debug)]
pub(super) struct Velocity {
    pub(super) dx: i64,
    pub(super) dy: i64,
    pub(super) period: i64,
}

impl Velocity {
    pub(super) const ZERO: Velocity = Velocity { dx: 0, dy: 0, period: 1 };
}

/// All that a ship does, apart from where it is.
#[derive(Debug)]
pub(super) struct Course {
    pub(super) velocity: Velocity,
    /// Its cells in each generation of one period, all measured from the corner of the first.
    pub(super) phases: Vec<Vec<Cell>>,
    /// Around all those phases.
    pub(super) envelope: Area,
    pub(super) contents: Contents,
}

impl Course {
    /// The course of the shape that has `lap`, if it moves.
    pub(super) fn of(lap: Lap, shapes: &mut Shapes) -> Option<Course> {
        if !lap.moves() {
            return None;
        }
        let (dx, dy) = lap.displacement;
        Some(Course {
            velocity: Velocity { dx, dy, period: lap.period() as i64 },
            envelope: lap::area_around(lap.phases.iter().flatten())?,
            contents: shapes.take_apart(&lap)?.contents,
            phases: lap.phases,
        })
    }
}

/// A rectangle in steady motion.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    /// Where it is now.
    pub(super) area: Area,
    pub(super) velocity: Velocity,
}

impl Flight {
    /// Whether the two rectangles overlap, now or later. A near miss may count too.
    pub(super) fn may_meet(self, other: Flight) -> bool {
        // Time is counted in units of both periods multiplied. In one unit, `self` moves by a whole number
        // of cells as seen from `other`.
        let own = self.velocity;
        let theirs = other.velocity;
        let dx = own.dx * theirs.period - theirs.dx * own.period;
        let dy = own.dy * theirs.period - theirs.dy * own.period;
        let columns = times_between(dx, other.area.left - self.area.right, other.area.right - self.area.left);
        let rows = times_between(dy, other.area.top - self.area.bottom, other.area.bottom - self.area.top);
        let first = columns.first.max(rows.first).max(0.0);
        let last = columns.last.min(rows.last);
        first <= last
    }
}

/// An interval of time. It is empty if `first` is after `last`.
struct Interval {
    first: f64,
    last: f64,
}

/// The times at which a motion of `speed` has gone from `least` to `most` cells. Rounding keeps the order of
/// these quotients, so intervals that overlap never seem to be apart.
fn times_between(speed: i64, least: i128, most: i128) -> Interval {
    if speed == 0 {
        let is_between = least <= 0 && 0 <= most;
        return Interval { first: 0.0, last: if is_between { f64::INFINITY } else { -1.0 } };
    }
    let [one, other] = [least, most].map(|cells| cells as i64 as f64 / speed as f64);
    Interval { first: one.min(other), last: one.max(other) }
}

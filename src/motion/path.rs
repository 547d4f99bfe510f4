//! Whether two things that fly straight can meet.
//!
//! A glider may hit a block after 10^12 generations, so running the pattern cannot show that objects never
//! meet. But each object stays inside a rectangle that moves at a constant velocity. Measured along any one
//! direction, two such rectangles are near each other during one interval at most:
//!
//! ```text
//!   [ one ]-->          [ other ]
//!          <--- least --->              They are near while `one` has gone from `least`
//!   <------------ most ------------>    to `most` cells, as seen from `other`.
//! ```
//!
//! A division gives that interval, however far off it is. They can meet only while they are near in every direction.

use std::ops::RangeInclusive;

use super::recurrence::{Offset, Recurrence, Vector};
use crate::geometry::Area;

/// Cells further apart than this have no neighbour in common.
pub(crate) const REACH: i64 = 2;

/// Paths this far apart cannot affect each other. One cell makes up for the rounding of their drifts.
pub(crate) const MARGIN: i128 = REACH as i128 + 1;

/// An area at time 0, and how it moves from there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    pub(crate) area: Area,
    pub(crate) motion: Recurrence,
}

/// Two paths, measured along one direction as in the picture above.
struct Approach {
    least: i128,
    most: i128,
    /// The one gains `step` on the other in every `generations`.
    step: i128,
    generations: i128,
}

impl Path {
    pub(crate) fn fixed(area: Area) -> Self {
        Self { area, motion: Recurrence::STILL }
    }

    /// The times, past or future, at which `other` may be within reach.
    pub(crate) fn times_near(self, other: Path) -> Option<RangeInclusive<i128>> {
        let columns_are_near = self.approach(other, (1, 0)).times_near()?;
        let rows_are_near = self.approach(other, (0, 1)).times_near()?;
        let first = *columns_are_near.start().max(rows_are_near.start());
        let last = *columns_are_near.end().min(rows_are_near.end());
        (first <= last).then_some(first..=last)
    }

    /// Whether from time 0 on this stays away from all of `ends`, and from all that lies between them. It does
    /// if there is a direction in which it has passed them all: along an axis, or at a right angle to `course`.
    pub(crate) fn stays_clear_of(self, ends: &[Path], course: Vector) -> bool {
        let (dx, dy) = (i128::from(course.0), i128::from(course.1));
        let has_passed_all = |direction| ends.iter().all(|&end| self.approach(end, direction).has_passed());
        [(1, 0), (-1, 0), (0, 1), (0, -1), (dy, -dx), (-dy, dx)].into_iter().any(has_passed_all)
    }

    #[inline(always)]
    fn approach(self, other: Path, direction: Offset) -> Approach {
        // The moves of this area after which it touches the other.
        let touching = Area {
            left: other.area.left - self.area.right,
            top: other.area.top - self.area.bottom,
            right: other.area.right - self.area.left,
            bottom: other.area.bottom - self.area.top,
        };
        let (least, most) = extent_along(touching.grown(MARGIN), direction).into_inner();
        let (dx, dy) = self.motion.relative_displacement(other.motion);
        let generations = i128::from(self.motion.period) * i128::from(other.motion.period);
        Approach { least, most, step: dx * direction.0 + dy * direction.1, generations }
    }
}

impl Approach {
    fn has_passed(&self) -> bool {
        self.most <= 0 && self.step >= 0
    }

    fn times_near(&self) -> Option<RangeInclusive<i128>> {
        if self.step == 0 {
            return (self.least..=self.most).contains(&0).then_some(i128::MIN..=i128::MAX);
        }
        // `i128::MIN / -1` would overflow.
        let time_at = |cells: i128| cells.saturating_mul(self.generations).max(-i128::MAX) / self.step;
        let [one_end, other_end] = [time_at(self.least), time_at(self.most)];
        Some(one_end.min(other_end)..=one_end.max(other_end))
    }
}

/// The values that x·dx + y·dy takes on `area`, with its right and bottom edges.
#[inline(always)]
pub(crate) fn extent_along(area: Area, (dx, dy): Offset) -> RangeInclusive<i128> {
    let (first_x, last_x) = if dx >= 0 { (area.left, area.right) } else { (area.right, area.left) };
    let (first_y, last_y) = if dy >= 0 { (area.top, area.bottom) } else { (area.bottom, area.top) };
    first_x * dx + first_y * dy..=last_x * dx + last_y * dy
}

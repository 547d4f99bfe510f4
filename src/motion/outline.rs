//! An octagon around some cells, to tell cheaply that two things cannot touch.
//!
//! This is the test on [paths](super::path) in the form that the tile engine needs for thousands of ships. It makes
//! no division, so it knows only that a gap is open now and never shrinks. It also measures along the diagonals,
//! which tells the gliders of a dense stream apart.

use super::path::REACH;
use super::recurrence::{Offset, Recurrence, Vector};
use crate::geometry::Area;

/// How far some cells reach in each of eight *directions*: their greatest x, −x, y, −y, x + y, −x − y, x − y
/// and y − x. The opposite of direction d is d ^ 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outline([i128; 8]);

/// The most that an outline can grow in each direction in one generation, by a cell born beside its edge.
/// It is given as a power of two.
const GROWTH_POWERS: [u32; 8] = [0, 0, 0, 0, 1, 1, 1, 1];

impl Outline {
    pub(crate) fn of_point((x, y): Offset) -> Self {
        Self([x, -x, y, -y, x + y, -x - y, x - y, y - x])
    }

    /// `None` if there are no `points`.
    pub(crate) fn around(points: impl Iterator<Item = Offset>) -> Option<Self> {
        points.map(Self::of_point).reduce(|outline, point| outline.union(&point))
    }

    fn of_vector((dx, dy): Vector) -> Self {
        Self::of_point((dx.into(), dy.into()))
    }

    #[inline]
    pub(crate) fn of_area(area: Area) -> Self {
        let (left, top, right, bottom) = (area.left, area.top, area.right - 1, area.bottom - 1);
        Self([right, -left, bottom, -top, right + bottom, -left - top, right - top, bottom - left])
    }

    /// The least rectangle around the outline.
    pub(crate) fn area(&self) -> Area {
        let [right, minus_left, bottom, minus_top, ..] = self.0;
        Area { left: -minus_left, top: -minus_top, right: right + 1, bottom: bottom + 1 }
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|direction| self.0[direction].max(other.0[direction])))
    }

    #[inline]
    pub(crate) fn covers(&self, other: &Self) -> bool {
        (0..8).all(|direction| self.0[direction] >= other.0[direction])
    }

    /// The outline of copies of this one, each moved by a point of `offsets`.
    pub(crate) fn placed_at(&self, offsets: &Self) -> Self {
        Self(std::array::from_fn(|direction| self.0[direction] + offsets.0[direction]))
    }

    /// Whether this outline sticks out of `other` in a direction in which `velocity` takes it further.
    pub(crate) fn is_leaving(&self, velocity: Vector, other: &Self) -> bool {
        let Self(speeds) = Self::of_vector(velocity);
        (0..8).any(|direction| speeds[direction] > 0 && self.0[direction] > other.0[direction])
    }

    /// Whether two ships will never have a neighbour in common. Each outline is around all the phases of its ship's
    /// present period, and jumps by the displacement at each multiple of that period.
    pub(crate) fn stays_apart_from(
        &self,
        motion: Recurrence,
        other: &Self,
        other_motion: Recurrence,
    ) -> bool {
        let (dx, dy) = motion.relative_displacement(other_motion);
        let velocity = (dx as i64, dy as i64);
        if motion.period == other_motion.period {
            return self.lead_over(velocity, other).is_some();
        }
        // They jump at different times, so each can be up to one jump from where a steady motion would have it.
        let jump = |(dx, dy): Vector| i128::from(dx.abs().max(dy.abs()));
        let slack = Area::square(0, 0, 1).grown(jump(motion.displacement) + jump(other_motion.displacement));
        self.placed_at(&Self::of_area(slack)).lead_over(velocity, other).is_some()
    }

    /// The generations for which this outline is sure to have no neighbour in common with `other`, even if `other`
    /// spreads as fast as anything can. `None` means that they may have one now, or that this outline is
    /// heading for the other.
    ///
    /// The `velocity` only picks the directions in which this outline does not come nearer. In those it is taken
    /// to stand still.
    pub(crate) fn lead_over(&self, velocity: Vector, other: &Self) -> Option<u64> {
        let Self(speeds) = Self::of_vector(velocity);
        let mut best = None;
        for direction in (0..8).filter(|&direction| speeds[direction] >= 0) {
            let trailing_edge = -self.0[direction ^ 1];
            let gap = trailing_edge - other.0[direction];
            // Two cells have a neighbour in common only if two generations' growth would bridge the gap.
            let growth = 1 << GROWTH_POWERS[direction];
            let spare = gap - (i128::from(REACH) * growth + 1);
            if spare >= 0 {
                best = best.max(Some(u64::try_from(spare >> GROWTH_POWERS[direction]).unwrap_or(u64::MAX)));
            }
        }
        best
    }
}

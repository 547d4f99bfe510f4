//! An octagon around some cells, to tell cheaply that two things cannot touch.

use crate::geometry::Area;

/// A move to the right and down.
pub(super) type Offset = (i128, i128);

/// How far some cells reach in each of eight *directions*: their greatest x, −x, y, −y, x + y, −x − y, x − y
/// and y − x. The opposite of direction d is d ^ 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Outline([i128; 8]);

/// The most that an outline can grow in each direction in one generation, by a cell born beside its edge.
/// It is given as a power of two.
const GROWTH_POWERS: [u32; 8] = [0, 0, 0, 0, 1, 1, 1, 1];

impl Outline {
    pub(super) fn of_point((x, y): Offset) -> Self {
        Self([x, -x, y, -y, x + y, -x - y, x - y, y - x])
    }

    #[inline]
    pub(super) fn of_area(area: Area) -> Self {
        let (left, top, right, bottom) = (area.left, area.top, area.right - 1, area.bottom - 1);
        Self([right, -left, bottom, -top, right + bottom, -left - top, right - top, bottom - left])
    }

    /// The least rectangle around the outline.
    pub(super) fn area(&self) -> Area {
        let [right, minus_left, bottom, minus_top, ..] = self.0;
        Area { left: -minus_left, top: -minus_top, right: right + 1, bottom: bottom + 1 }
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|direction| self.0[direction].max(other.0[direction])))
    }

    #[inline]
    pub(super) fn covers(&self, other: &Self) -> bool {
        (0..8).all(|direction| self.0[direction] >= other.0[direction])
    }

    /// The outline of copies of this one, each moved by a point of `offsets`.
    pub(super) fn placed_at(&self, offsets: &Self) -> Self {
        Self(std::array::from_fn(|direction| self.0[direction] + offsets.0[direction]))
    }

    /// Whether this outline sticks out of `other` in a direction in which `velocity` takes it further.
    pub(super) fn is_leaving(&self, velocity: Offset, other: &Self) -> bool {
        let Self(speeds) = Self::of_point(velocity);
        (0..8).any(|direction| speeds[direction] > 0 && self.0[direction] > other.0[direction])
    }

    /// Whether this outline, moving at `velocity`, will never have a neighbour in common with `other`, which stays
    /// as it is. It is so if they are apart now in a direction in which the gap does not shrink.
    pub(super) fn stays_apart_from(&self, velocity: Offset, other: &Self) -> bool {
        self.lead_over(velocity, other).is_some()
    }

    /// The generations for which this outline is sure to have no neighbour in common with `other`, even if `other`
    /// spreads as fast as anything can. `None` means that they may have one now, or that this outline is
    /// heading for the other.
    ///
    /// The `velocity` only picks the directions in which this outline does not come nearer. In those it is taken
    /// to stand still.
    pub(super) fn lead_over(&self, velocity: Offset, other: &Self) -> Option<u64> {
        let Self(speeds) = Self::of_point(velocity);
        let mut best = None;
        for direction in (0..8).filter(|&direction| speeds[direction] >= 0) {
            let trailing_edge = -self.0[direction ^ 1];
            let gap = trailing_edge - other.0[direction];
            // Two cells have a neighbour in common only if two generations' growth would bridge the gap.
            let growth = 1 << GROWTH_POWERS[direction];
            let spare = gap - (2 * growth + 1);
            if spare >= 0 {
                best = best.max(Some(u64::try_from(spare >> GROWTH_POWERS[direction]).unwrap_or(u64::MAX)));
            }
        }
        best
    }
}

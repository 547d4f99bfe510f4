//! The ways to join a grid's edges. [`Edges::seen_at`] defines them all, and everything else asks it.

use std::fmt;

use super::Grid;

/// A direction on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Axis {
    /// Left and right, as the top and the bottom edge run.
    X,
    /// Up and down, as the left and the right edge run.
    Y,
}

/// What lies beyond the edges of a bounded [`Grid`] or a [`Board`](crate::bounded::Board).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Edges {
    /// Cells that are always dead.
    #[default]
    Dead,
    /// The opposite edge.
    Torus,
    /// The opposite edge, with one pair shifted: `:T30+5,20` or `:T30,20+5`.
    ShiftedTorus {
        /// The direction of the shifted pair.
        along: Axis,
        /// The cell beyond the bottom or the right edge is this much further along.
        by: i64,
    },
    /// The opposite edge, with one pair reversed: `:K30*,20` or `:K30,20*`.
    KleinBottle {
        /// The direction of the reversed pair.
        along: Axis,
        /// Whether that pair is also shifted by one cell, as in `:K30*+1,20`. It has no effect if their length is odd.
        shifted: bool,
    },
    /// The opposite edge, with both pairs reversed: `:C30,20`.
    CrossSurface,
    /// The top edge is joined to the left one, and the bottom edge to the right one: `:S30`. It must be square.
    Sphere,
}

/// Two numbers, the first along x and the second along y.
pub(crate) type Pair = (i128, i128);

impl Edges {
    /// The grid of this size that has these edges.
    pub(crate) fn grid(self, width: u64, height: u64) -> Grid {
        match self {
            Self::Dead => Grid::Plane { width, height },
            Self::Torus => Grid::Torus { width, height },
            edges => Grid::Joined { width, height, edges },
        }
    }

    /// The places next to a grid of this size, counted from its top-left cell.
    pub(crate) fn ring((width, height): Pair) -> impl Iterator<Item = Pair> {
        let above_and_below = (-1..=width).flat_map(move |x| [(x, -1), (x, height)]);
        above_and_below.chain((0..height).flat_map(move |y| [(-1, y), (width, y)]))
    }

    /// The cell that is seen at a place beyond the edges, unless that is dead. Both are counted from the grid's top-left
    /// cell. Except on a plain torus, the place must be next to the grid.
    #[inline]
    pub(crate) fn seen_at(self, (x, y): Pair, (width, height): Pair) -> Option<Pair> {
        let (across, down) = (side_of(x, width), side_of(y, height));
        let reversed =
            |at: i128, length: i128, is_crossing: bool| if is_crossing { length - 1 - at } else { at };
        let twisted = |at, length: i128, is_crossing, is_shifted: bool| {
            reversed(at, length, is_crossing) - i128::from(is_crossing && is_shifted && length % 2 == 0)
        };
        let (x, y) = match self {
            Self::Dead => return None,
            Self::Torus => (x, y),
            Self::ShiftedTorus { along: Axis::X, by } => (x + down * i128::from(by), y),
            Self::ShiftedTorus { along: Axis::Y, by } => (x, y + across * i128::from(by)),
            Self::KleinBottle { along: Axis::X, shifted } => (twisted(x, width, down != 0, shifted), y),
            Self::KleinBottle { along: Axis::Y, shifted } => (x, twisted(y, height, across != 0, shifted)),
            Self::CrossSurface => (reversed(x, width, down != 0), reversed(y, height, across != 0)),
            // A corner cell is its own outer diagonal neighbour.
            Self::Sphere if across != 0 && down != 0 => (x - across, y - down),
            Self::Sphere => (y - down, x - across),
        };
        Some((wrapped(x, width), wrapped(y, height)))
    }
}

/// −1 before the start of an axis of this length, 1 after its end, and otherwise 0. A length of 0 is endless.
#[inline]
pub(super) fn side_of(at: i128, length: i128) -> i128 {
    if length == 0 { 0 } else { i128::from(at >= length) - i128::from(at < 0) }
}

#[inline]
fn wrapped(at: i128, length: i128) -> i128 {
    // Nearly every place is within a lap of the grid, and that spares it a slow division.
    let nearer = at - side_of(at, length) * length;
    if side_of(nearer, length) == 0 { nearer } else { nearer.rem_euclid(length) }
}

/// Words such as "Klein bottle".
impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "plane",
            Self::Torus => "torus",
            Self::ShiftedTorus { .. } => "shifted torus",
            Self::KleinBottle { .. } => "Klein bottle",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
        })
    }
}

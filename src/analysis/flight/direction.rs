//! The direction in which a ship flies, and distances along and across it.

use std::fmt;
use std::str::FromStr;

use crate::error::quoted;
use crate::motion::{Offset, Vector, gcd};
use crate::{Error, ErrorKind, Result};

const COMPASS: [(&str, Vector); 8] = [
    ("n", (0, -1)),
    ("ne", (1, -1)),
    ("e", (1, 0)),
    ("se", (1, 1)),
    ("s", (0, 1)),
    ("sw", (-1, 1)),
    ("w", (-1, 0)),
    ("nw", (-1, -1)),
];

/// The way that a ship flies. Its text is a point of the compass, with `n` upwards: `se` is to the right and down. Any
/// other direction is written `DX:DY`.
///
/// ```
/// use sparselife::analysis::Direction;
///
/// assert_eq!("SW".parse::<Direction>()?.step(), (-1, 1));
/// assert_eq!(Direction::of((4, -2)).unwrap().to_string(), "2:-1");
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction {
    dx: i32,
    dy: i32,
}

impl Direction {
    /// The direction of a move to the right and down. `None` for no move, or one whose lowest terms do not fit 32 bits.
    pub fn of((dx, dy): (i64, i64)) -> Option<Direction> {
        let steps = i128::from(gcd(dx.unsigned_abs(), dy.unsigned_abs()));
        let reduced = |cells: i64| i32::try_from(i128::from(cells).checked_div(steps)?).ok();
        Some(Direction { dx: reduced(dx)?, dy: reduced(dy)? })
    }

    /// The shortest move of whole cells in this direction.
    pub fn step(self) -> (i64, i64) {
        (self.dx.into(), self.dy.into())
    }

    pub(super) fn wide_step(self) -> Offset {
        (self.dx.into(), self.dy.into())
    }

    /// How far ahead of (0, 0) a place is, for a ship that flies this way.
    pub(super) fn ahead(self, (x, y): Offset) -> i128 {
        let (dx, dy) = self.wide_step();
        x * dx + y * dy
    }

    /// The lane of a place. Lanes are numbered towards the ship's right, and (0, 0) is on lane 0.
    pub(super) fn lane(self, (x, y): Offset) -> i128 {
        let (dx, dy) = self.wide_step();
        y * dx - x * dy
    }

    /// A move from one lane to the next.
    pub(super) fn to_next_lane(self) -> Offset {
        // Euclid's algorithm, on two moves whose changes of lane have no common divisor.
        let mut one = (1, 0);
        let mut other = (0, 1);
        while self.lane(other) != 0 {
            let times = self.lane(one) / self.lane(other);
            (one, other) = (other, (one.0 - times * other.0, one.1 - times * other.1));
        }
        let sign = self.lane(one);
        (sign * one.0, sign * one.1)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match COMPASS.iter().find(|(_, step)| *step == self.step()) {
            Some((name, _)) => f.pad(name),
            None => f.pad(&format!("{}:{}", self.dx, self.dy)),
        }
    }
}

impl FromStr for Direction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = COMPASS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, step)| step);
        let numbers = text.split_once(':').and_then(|(dx, dy)| dx.parse().ok().zip(dy.parse().ok()));
        named.or(numbers).and_then(Direction::of).ok_or_else(|| {
            let message =
                format!("{} is no direction; expected n, ne, e, se, s, sw, w, nw or DX:DY", quoted(text));
            Error::new(ErrorKind::InvalidArgument, message)
        })
    }
}

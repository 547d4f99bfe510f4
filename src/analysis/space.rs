//! The geometry of a rule's grid: which moves are symmetries, and which cells are adjacent.
//!
//! A pattern may be moved along an unbounded axis, and round a torus. Between walls it may not.

use crate::geometry::Area;
use crate::{Cell, Grid, Pattern, Result};

/// A move: so many cells to the right, and so many down.
pub(super) type Vector = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Axis {
    Unbounded,
    Walled(u64),
    Wrapped(u64),
}

impl Axis {
    fn wrap(self, coordinate: i128) -> i64 {
        let Axis::Wrapped(length) = self else { return coordinate as i64 };
        let half = i128::from(length / 2);
        ((coordinate + half).rem_euclid(length.into()) - half) as i64
    }

    fn holds(self, coordinate: i64) -> bool {
        let Axis::Walled(length) = self else { return true };
        (0..length.into()).contains(&(i128::from(coordinate) + i128::from(length / 2)))
    }

    /// The middle of cells that lie in `start..end`, at `coordinates`. On a torus they are taken to
    /// begin after their widest gap.
    fn middle(self, start: i128, end: i128, coordinates: impl Iterator<Item = i64>) -> i64 {
        match self {
            Axis::Unbounded => (start + (end - start) / 2) as i64,
            Axis::Walled(_) => 0,
            Axis::Wrapped(length) => {
                let mut lines: Vec<i128> =
                    coordinates.map(i128::from).chain([start + i128::from(length)]).collect();
                lines.sort_unstable();
                let gaps = lines.windows(2).map(|pair| (pair[1] - pair[0] - 1, pair[1]));
                // With no room between its ends, a pattern has no place but its own.
                let widest = gaps.max().filter(|&(gap, _)| gap >= 2);
                widest.map_or(0, |(gap, after)| self.wrap(after + (i128::from(length) - gap) / 2))
            }
        }
    }
}

/// A live cell as one of its neighbours, or it itself, sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) centre: Cell,
    /// Its bit in the centre's neighbourhood.
    pub(super) bit: usize,
    pub(super) label: usize,
}

/// The neighbourhood that `members` make.
pub(super) fn neighbourhood<'a>(members: impl IntoIterator<Item = &'a Member>) -> usize {
    members.into_iter().fold(0, |bits, member| bits | member.bit)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Space {
    x: Axis,
    y: Axis,
}

impl Space {
    pub(super) fn new(grid: Grid) -> Self {
        let axis = |length: u64| match grid {
            _ if length == 0 => Axis::Unbounded,
            Grid::Torus { .. } => Axis::Wrapped(length),
            _ => Axis::Walled(length),
        };
        Self { x: axis(grid.size().0), y: axis(grid.size().1) }
    }

    pub(super) fn is_unbounded(self) -> bool {
        (self.x, self.y) == (Axis::Unbounded, Axis::Unbounded)
    }

    pub(super) fn is_torus(self) -> bool {
        matches!(self.x, Axis::Wrapped(_)) || matches!(self.y, Axis::Wrapped(_))
    }

    /// The cell at (`x`, `y`), which along an axis that does not wrap must fit `i64`.
    pub(super) fn cell(self, x: i128, y: i128) -> Cell {
        Cell::new(self.x.wrap(x), self.y.wrap(y))
    }

    pub(super) fn moved(self, cell: Cell, (dx, dy): Vector) -> Cell {
        self.cell(i128::from(cell.x) + i128::from(dx), i128::from(cell.y) + i128::from(dy))
    }

    /// The pattern's *shape*, which is the pattern moved to the origin as far as the grid allows,
    /// and the cell that was moved there.
    pub(super) fn shape(self, pattern: &Pattern) -> Result<(Pattern, Cell)> {
        let Some(area) = pattern.bounds().map(Area::from) else {
            return Ok((pattern.clone(), Cell::default()));
        };
        let cells = || self.is_torus().then(|| pattern.cells()).into_iter().flatten();
        let x = self.x.middle(area.left, area.right, cells().map(|cell| cell.x));
        let y = self.y.middle(area.top, area.bottom, cells().map(|cell| cell.y));
        Ok((self.shifted(pattern, (-x, -y))?, Cell::new(x, y)))
    }

    pub(super) fn shifted(self, pattern: &Pattern, by: Vector) -> Result<Pattern> {
        if self.is_torus() {
            Ok(pattern.cells().map(|cell| self.moved(cell, by)).collect())
        } else {
            pattern.shifted(by.0, by.1)
        }
    }

    /// Calls `visit` with the members of each neighbourhood that holds any of the labelled `cells`.
    pub(super) fn for_each_neighbourhood(
        self,
        cells: impl Iterator<Item = (Cell, usize)>,
        visit: impl FnMut(&[Member]),
    ) {
        let mut members = Vec::new();
        for (cell, label) in cells {
            for place in 0..9 {
                let centre = self.moved(cell, (1 - place % 3, 1 - place / 3));
                if self.x.holds(centre.x) && self.y.holds(centre.y) {
                    members.push(Member { centre, bit: 1 << place, label });
                }
            }
        }
        members.sort_unstable_by_key(|member| member.centre);
        members.chunk_by(|a, b| a.centre == b.centre).for_each(visit);
    }
}

/// `area` with `margin` more cells on each side.
pub(super) fn widened(area: Area, margin: i128) -> Area {
    Area {
        left: area.left - margin,
        top: area.top - margin,
        right: area.right + margin,
        bottom: area.bottom + margin,
    }
}

/// The least area that holds `cells`; an empty one if there are none.
pub(super) fn area_of(cells: &[Cell]) -> Area {
    cells.iter().map(|&cell| Area::from(cell)).reduce(Area::union).unwrap_or(Area::square(0, 0, 0))
}

pub(super) fn longer_side(area: Area) -> i128 {
    (area.right - area.left).max(area.bottom - area.top)
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple of positive numbers, if it fits.
pub(super) fn lcm(numbers: impl IntoIterator<Item = u64>) -> Option<u64> {
    numbers.into_iter().try_fold(1, |multiple, number| (multiple / gcd(multiple, number)).checked_mul(number))
}

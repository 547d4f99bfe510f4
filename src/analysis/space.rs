//! The geometry of a rule's grid: how a pattern may be moved, and which cells are adjacent.
//!
//! A spaceship is a pattern that comes back "the same, but moved", and what that means depends on the
//! grid. Along an unbounded axis or round a torus, a moved pattern behaves as before. Between walls it
//! does not, so there a pattern is never moved.

use std::collections::BTreeMap;

use crate::geometry::Area;
use crate::rule::Edges;
use crate::{Cell, Grid, Pattern, Result};

/// A move: so many cells to the right, and so many down.
pub(super) type Vector = (i64, i64);

/// One direction of a grid. If it wraps, it has a length, and its first cell is `-(length / 2)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Axis {
    Unbounded,
    Walled,
    Wrapped(u64),
}

impl Axis {
    fn wrap(self, coordinate: i128) -> i64 {
        let Axis::Wrapped(length) = self else { return coordinate as i64 };
        let half = i128::from(length / 2);
        ((coordinate + half).rem_euclid(length.into()) - half) as i64
    }

    /// The middle of cells that lie in `start..end`, or 0 if they cannot be moved. Only a wrapped axis
    /// asks for their `coordinates`.
    fn middle<I: Iterator<Item = i64>>(self, start: i128, end: i128, coordinates: impl FnOnce() -> I) -> i64 {
        let length = match self {
            Axis::Unbounded => return (start + (end - start) / 2) as i64,
            Axis::Walled => return 0,
            Axis::Wrapped(length) => i128::from(length),
        };
        // On a torus a pattern has no ends of its own, so it is taken to begin after its widest gap. The
        // first coordinate is repeated one lap later, for the gap across the seam.
        let mut occupied: Vec<i128> = coordinates().map(i128::from).collect();
        occupied.push(start + length);
        occupied.sort_unstable();
        let gap_between = |pair: &[i128]| pair[1] - pair[0] - 1;
        match occupied.windows(2).max_by_key(|pair| gap_between(pair)) {
            Some(pair) if gap_between(pair) >= 2 => {
                let beginning = pair[1];
                let extent = length - gap_between(pair);
                self.wrap(beginning + extent / 2)
            }
            // With a narrower gap the pattern reaches all the way round, and is left where it is.
            _ => 0,
        }
    }
}

/// A live cell, as a member of the 3×3 neighbourhood around `centre`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) centre: Cell,
    /// Its bit among the nine that [`Rule::next_state`](crate::Rule) takes.
    pub(super) bit: usize,
    /// The number that the caller gave the cell.
    pub(super) label: usize,
}

/// The memory that [`Space::for_each_neighbourhood`] takes for a cell, with the caller's list of them.
pub(super) const BYTES_PER_NEIGHBOUR_CELL: usize = 9 * size_of::<Member>() + 2 * size_of::<(Cell, usize)>();

/// The nine bits of the neighbourhood that `members` make.
pub(super) fn neighbourhood(members: &[Member]) -> usize {
    members.iter().fold(0, |bits, member| bits | member.bit)
}

/// One neighbourhood, split up by owner: for each label, the bits that its cells alone would set.
pub(super) type Shares = BTreeMap<usize, usize>;

/// Collects pairs of a label and some bits of a neighbourhood.
pub(super) fn shares(labelled_bits: impl Iterator<Item = (usize, usize)>) -> Shares {
    let mut shares = Shares::new();
    for (label, bits) in labelled_bits {
        *shares.entry(label).or_default() |= bits;
    }
    shares
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Space {
    grid: Grid,
    x: Axis,
    y: Axis,
}

impl Space {
    pub(super) const UNBOUNDED: Space =
        Space { grid: Grid::Unbounded, x: Axis::Unbounded, y: Axis::Unbounded };

    pub(super) fn new(grid: Grid) -> Self {
        let axis = |length: u64| match grid.edges() {
            _ if length == 0 => Axis::Unbounded,
            Edges::Torus => Axis::Wrapped(length),
            Edges::Dead => Axis::Walled,
        };
        let (width, height) = grid.size();
        Self { grid, x: axis(width), y: axis(height) }
    }

    pub(super) fn is_unbounded(self) -> bool {
        self.x == Axis::Unbounded && self.y == Axis::Unbounded
    }

    pub(super) fn is_torus(self) -> bool {
        matches!(self.x, Axis::Wrapped(_)) || matches!(self.y, Axis::Wrapped(_))
    }

    /// The cell at (`x`, `y`). Along an axis that does not wrap, the coordinate must fit `i64`.
    pub(super) fn cell(self, x: i128, y: i128) -> Cell {
        Cell::new(self.x.wrap(x), self.y.wrap(y))
    }

    pub(super) fn moved(self, cell: Cell, (dx, dy): Vector) -> Cell {
        self.cell(i128::from(cell.x) + i128::from(dx), i128::from(cell.y) + i128::from(dy))
    }

    /// The pattern's *shape* and its *place*. The shape is the pattern with its middle moved to (0, 0),
    /// as far as the grid allows. The place is where that middle was.
    pub(super) fn shape(self, pattern: &Pattern) -> Result<(Pattern, Cell)> {
        let Some(area) = pattern.bounds().map(Area::from) else {
            return Ok((pattern.clone(), Cell::default()));
        };
        let x = self.x.middle(area.left, area.right, || pattern.cells().map(|cell| cell.x));
        let y = self.y.middle(area.top, area.bottom, || pattern.cells().map(|cell| cell.y));
        Ok((self.shifted(pattern, (-x, -y))?, Cell::new(x, y)))
    }

    pub(super) fn shifted(self, pattern: &Pattern, (dx, dy): Vector) -> Result<Pattern> {
        if self.is_torus() {
            Ok(pattern.cells().map(|cell| self.moved(cell, (dx, dy))).collect())
        } else {
            pattern.shifted(dx, dy)
        }
    }

    /// Calls `visit` with the members of each neighbourhood that holds any of the labelled `cells`.
    pub(super) fn for_each_neighbourhood(
        self,
        cells: impl Iterator<Item = (Cell, usize)>,
        visit: impl FnMut(&[Member]),
    ) {
        let mut members = Vec::with_capacity(9 * cells.size_hint().0);
        for (cell, label) in cells {
            // The cell takes each of the nine places of some neighbourhood, counted in reading order.
            for place in 0..9 {
                let column = place % 3;
                let row = place / 3;
                let (x, y) = (i128::from(cell.x) + 1 - column, i128::from(cell.y) + 1 - row);
                if let Some(centre) = self.grid.cell_seen_at(x, y) {
                    members.push(Member { centre, bit: 1 << place, label });
                }
            }
        }
        members.sort_unstable_by_key(|member| member.centre);
        members.chunk_by(|a, b| a.centre == b.centre).for_each(visit);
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

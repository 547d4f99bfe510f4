//! The space that a rule runs on, and which cell lies beyond each of its [edges](super::edges).

use either::Either;

use super::edges::{Axis, Edges, Pair, side_of};
use crate::geometry::Area;
use crate::{Cell, Error, ErrorKind, Rect, Result};

/// The space that a [`Rule`](super::Rule) runs on.
///
/// As in Golly, a bounded grid's top-left cell is (−⌊width/2⌋, −⌊height/2⌋), and a size of 0
/// leaves that axis unbounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Grid {
    /// The whole plane.
    #[default]
    Unbounded,
    /// A rectangle outside which every cell is always dead.
    Plane {
        /// The number of columns.
        width: u64,
        /// The number of rows.
        height: u64,
    },
    /// A rectangle whose opposite edges are joined.
    Torus {
        /// The number of columns.
        width: u64,
        /// The number of rows.
        height: u64,
    },
    /// A rectangle whose edges are joined in another way. Neither of its sizes may be 0.
    Joined {
        /// The number of columns.
        width: u64,
        /// The number of rows.
        height: u64,
        /// How they are joined.
        edges: Edges,
    },
}

impl Grid {
    /// The cells of the grid. Along an unbounded axis that is the extent of [`Rect::PLANE`].
    ///
    /// ```
    /// use sparselife::{Grid, Rect};
    ///
    /// assert_eq!(Grid::Plane { width: 9, height: 4 }.rect(), Rect::new(-4, -2, 9, 4));
    /// ```
    pub fn rect(self) -> Rect {
        let (width, height) = self.size();
        let [width, height] = [width, height].map(|side| if side == 0 { Rect::PLANE.width } else { side });
        Rect::new(-((width / 2) as i64), -((height / 2) as i64), width, height)
    }

    /// Where Golly puts the top-left cell of a pattern of this size that has no position: at (0, 0), but on a
    /// bounded grid in the middle, or in the corner if it does not fit.
    pub(crate) fn default_position(self, (width, height): (u64, u64)) -> Cell {
        let (grid_width, grid_height) = self.size();
        let fits = |side: u64, room: u64| side > 0 && (side <= room || room == 0);
        let is_centred = self != Grid::Unbounded && fits(width, grid_width) && fits(height, grid_height);
        let (width, height) = if is_centred { (width, height) } else { (grid_width, grid_height) };
        Cell::new(-((width / 2) as i64), -((height / 2) as i64))
    }

    /// Whether both axes are bounded.
    pub(crate) fn is_finite(self) -> bool {
        let (width, height) = self.size();
        width > 0 && height > 0
    }

    /// The cells that can be alive: along an unbounded axis, also those beyond the plane.
    pub(crate) fn interior(self) -> Area {
        let (mut area, (width, height)) = (Area::from(self.rect()), self.size());
        if width == 0 {
            (area.left, area.right) = (Area::EVERYWHERE.left, Area::EVERYWHERE.right);
        }
        if height == 0 {
            (area.top, area.bottom) = (Area::EVERYWHERE.top, Area::EVERYWHERE.bottom);
        }
        area
    }

    /// What lies beyond the grid's edges. The whole plane has none, and so none that are joined.
    pub fn edges(self) -> Edges {
        match self {
            Grid::Unbounded | Grid::Plane { .. } => Edges::Dead,
            Grid::Torus { .. } => Edges::Torus,
            Grid::Joined { edges, .. } => edges,
        }
    }

    /// The grid in the one form that all equal grids share. Fails if its edges cannot be joined at its size.
    pub(crate) fn checked(self) -> Result<Grid> {
        let (width, height) = self.size();
        let invalid = |need: &str| {
            let message = format!("a {} needs {need}, but this one is {width}×{height}", self.edges());
            Err(Error::new(ErrorKind::InvalidRule, message))
        };
        let length = |along| i128::from(if along == Axis::X { width } else { height });
        let edges = match self.edges() {
            Edges::Dead | Edges::Torus if (width, height) == (0, 0) => return Ok(Grid::Unbounded),
            Edges::Dead | Edges::Torus => self.edges(),
            _ if !self.is_finite() => return invalid("a width and a height"),
            Edges::Sphere if width != height => return invalid("to be square"),
            Edges::ShiftedTorus { along, by } => match i128::from(by).rem_euclid(length(along)) {
                0 => Edges::Torus,
                by => Edges::ShiftedTorus { along, by: by as i64 },
            },
            Edges::KleinBottle { along, shifted } => {
                Edges::KleinBottle { along, shifted: shifted && length(along) % 2 == 0 }
            }
            edges => edges,
        };
        Ok(edges.grid(width, height))
    }

    /// The cell of the grid that is seen at (`x`, `y`), which may lie beyond its edges: on a plain torus at any
    /// distance, and otherwise next to them. `None` is a dead cell.
    pub(crate) fn cell_seen_at(self, x: i128, y: i128) -> Option<Cell> {
        if self.is_inside((x, y)) {
            return Some(Cell::new(x as i64, y as i64));
        }
        let (width, height) = self.wide_size();
        let (x, y) = self.edges().seen_at((x + width / 2, y + height / 2), (width, height))?;
        Some(Cell::new((x - width / 2) as i64, (y - height / 2) as i64))
    }

    fn is_inside(self, (x, y): Pair) -> bool {
        let (width, height) = self.wide_size();
        side_of(x + width / 2, width) == 0 && side_of(y + height / 2, height) == 0
    }

    /// Whether the plane, tiled with copies of the grid, evolves as the grid does. A reversed copy would only under some
    /// rules, and the corner of a sphere under none.
    pub(crate) fn is_periodic(self) -> bool {
        matches!(self, Grid::Unbounded | Grid::Torus { .. })
    }

    /// The places beyond the edges at which `cell` is seen: on a plain torus those within `reach` of the grid, and
    /// otherwise those next to it. A place may come twice.
    pub(crate) fn images(self, cell: Cell, reach: i64) -> impl Iterator<Item = Cell> {
        let places = match self.edges() {
            Edges::Torus => Either::Left(self.copies_on_torus(cell, reach.into())),
            _ => Either::Right(self.images_across_joins(cell)),
        };
        places.map(|(x, y)| Cell::new(x as i64, y as i64))
    }

    /// Think of the plane as tiled with copies of the grid. A cell near the left edge is seen in the copy to the right.
    fn copies_on_torus(self, cell: Cell, reach: i128) -> impl Iterator<Item = Pair> {
        let (width, height) = self.wide_size();
        let (x, y) = (i128::from(cell.x), i128::from(cell.y));
        let laps = move |at: i128, side: i128| -lap_of(at + reach, side)..=-lap_of(at - reach, side);
        let copies = laps(y, height).flat_map(move |down| laps(x, width).map(move |across| (across, down)));
        copies
            .filter(|&copy| copy != (0, 0))
            .map(move |(across, down)| (x + across * width, y + down * height))
    }

    /// If `cell` sees another across a join, that one sees it too. So its images lie beside the cells that it sees, or
    /// else at the grid's corners.
    fn images_across_joins(self, cell: Cell) -> impl Iterator<Item = Pair> {
        let beyond_edge = move |cell: Cell| {
            let (x, y) = (i128::from(cell.x), i128::from(cell.y));
            [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]
                .into_iter()
                .filter(move |&place| !self.is_inside(place))
        };
        let candidates = beyond_edge(cell).flat_map(move |(x, y)| {
            let Area { left, top, right, bottom } = self.interior();
            let corners = [(left - 1, top - 1), (right, top - 1), (left - 1, bottom), (right, bottom)];
            self.cell_seen_at(x, y).into_iter().flat_map(beyond_edge).chain(corners)
        });
        candidates.filter(move |&(x, y)| self.cell_seen_at(x, y) == Some(cell))
    }

    /// Width and height, 0 where unbounded.
    pub(crate) fn size(self) -> (u64, u64) {
        match self {
            Grid::Unbounded => (0, 0),
            Grid::Plane { width, height }
            | Grid::Torus { width, height }
            | Grid::Joined { width, height, .. } => (width, height),
        }
    }

    fn wide_size(self) -> Pair {
        let (width, height) = self.size();
        (width.into(), height.into())
    }
}

/// How many lengths beyond the grid the coordinate `at` lies. An unbounded axis is all one lap.
#[inline]
fn lap_of(at: i128, length: i128) -> i128 {
    let from_start = at + length / 2;
    // Nearly every cell is on the grid, and the test spares it a slow division.
    if side_of(from_start, length) == 0 { 0 } else { from_start.div_euclid(length) }
}

//! The space that a rule runs on, and which cell lies beyond each of its edges.
//!
//! Think of the plane as tiled with copies of the grid. A copy is named by its *laps*: how many widths to the right
//! it lies, and how many heights down. The grid itself is (0, 0).
//!
//! ```text
//!   (-1,-1) | (0,-1) | (1,-1)
//!   (-1, 0) |  grid  | (1, 0)
//!   (-1, 1) | (0, 1) | (1, 1)
//! ```
//!
//! A way to join the edges is a case of [`Edges`], and `Edges::image` says what each copy then shows. Everything else
//! asks the [`Grid`]. The one exception is the packed board, which copies whole rows and so has a case for each join.

use crate::geometry::Area;
use crate::{Cell, Rect};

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
}

/// Two numbers, the first along x and the second along y.
type Pair = (i128, i128);

impl Edges {
    /// The grid of this size that has these edges.
    pub fn grid(self, width: u64, height: u64) -> Grid {
        match self {
            Self::Dead => Grid::Plane { width, height },
            Self::Torus => Grid::Torus { width, height },
        }
    }

    /// Where the copy that lies `across` and `down` shows the cell (`x`, `y`), if it shows it at all.
    #[inline]
    fn image(self, (x, y): Pair, (across, down): Pair, (width, height): (u64, u64)) -> Option<Pair> {
        match self {
            Self::Dead => ((across, down) == (0, 0)).then_some((x, y)),
            Self::Torus => Some((x + across * i128::from(width), y + down * i128::from(height))),
        }
    }
}

/// The lap in which the coordinate `at` lies, along an axis of this length. An unbounded axis is all one lap.
#[inline]
fn lap_of(at: i128, length: u64) -> i128 {
    let length = i128::from(length);
    let from_start = at + length / 2;
    // Nearly every cell is on the grid, and the test spares it a slow division.
    if length == 0 || (0..length).contains(&from_start) { 0 } else { from_start.div_euclid(length) }
}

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
        }
    }

    /// The cell of the grid that is seen at (`x`, `y`), which may lie beyond its edges. `None` is a dead cell.
    pub(crate) fn cell_seen_at(self, x: i128, y: i128) -> Option<Cell> {
        let (width, height) = self.size();
        let laps_back = (-lap_of(x, width), -lap_of(y, height));
        self.edges().image((x, y), laps_back, self.size()).map(|(x, y)| Cell::new(x as i64, y as i64))
    }

    /// The places beyond the edges, and within `reach` of them, at which `cell` is seen.
    pub(crate) fn images(self, cell: Cell, reach: i64) -> impl Iterator<Item = Cell> {
        let (width, height) = self.size();
        let (x, y, reach) = (i128::from(cell.x), i128::from(cell.y), i128::from(reach));
        // A cell near the left edge is seen in the copy to the right, and so on.
        let laps = move |at: i128, side: u64| -lap_of(at + reach, side)..=-lap_of(at - reach, side);
        let copies = laps(y, height).flat_map(move |down| laps(x, width).map(move |across| (across, down)));
        let images = copies
            .filter(|&copy| copy != (0, 0))
            .filter_map(move |copy| self.edges().image((x, y), copy, (width, height)));
        images.map(|(x, y)| Cell::new(x as i64, y as i64))
    }

    /// Width and height, 0 where unbounded.
    pub(crate) fn size(self) -> (u64, u64) {
        match self {
            Grid::Unbounded => (0, 0),
            Grid::Plane { width, height } | Grid::Torus { width, height } => (width, height),
        }
    }
}

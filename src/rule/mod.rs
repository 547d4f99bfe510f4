//! Rules: which cells are alive in the next generation, and on what grid.
//!
//! A rule is a table over *neighbourhoods*: the 3×3 block around a cell as nine bits,
//!
//! ```text
//!   0 1 2
//!   3 4 5      bit 4 is the cell itself
//!   6 7 8
//! ```
//!
//! Invariants: the table is the same under rotation and reflection, and an empty neighbourhood
//! stays empty (no B0).

pub(crate) mod hensel;
mod notation;
mod transitions;

use std::fmt;

use crate::geometry::Area;
use crate::{Cell, Rect};

/// The cell's own bit in a neighbourhood.
pub(crate) const CENTRE: usize = 1 << 4;

/// A two-state rule on the eight neighbours, with the grid that it runs on.
///
/// Every B/S rule without B0 is accepted, also with Hensel's letters, and with Golly's suffixes
/// for a bounded plane (`:P`) or a torus (`:T`). The default is [`Rule::LIFE`].
///
/// ```
/// use sparselife::{Grid, Rule};
///
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// assert_eq!("HighLife".parse::<Rule>()?.to_string(), "B36/S23");
/// let torus = Rule::LIFE.with_grid(Grid::Torus { width: 30, height: 20 })?;
/// assert_eq!(torus.to_string(), "B3/S23:T30,20");
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    table: [u64; 8],
    grid: Grid,
}

/// The space that a [`Rule`] runs on.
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

    /// Where a torus repeats `cell` outside itself, within `reach` cells of its edges.
    pub(crate) fn images(self, cell: Cell, reach: i64) -> impl Iterator<Item = Cell> {
        let (width, height) = if let Grid::Torus { width, height } = self { (width, height) } else { (0, 0) };
        let repeats = move |at: i64, side: u64| {
            let (at, side, reach) = (i128::from(at), i128::from(side), i128::from(reach));
            let (before, after) = (at + side / 2 + reach, side - side / 2 - 1 - at + reach);
            let turns = -before.checked_div(side).unwrap_or(0)..=after.checked_div(side).unwrap_or(0);
            turns.map(move |turn| (at + turn * side) as i64)
        };
        let images =
            repeats(cell.y, height).flat_map(move |y| repeats(cell.x, width).map(move |x| Cell::new(x, y)));
        images.filter(move |&image| image != cell)
    }

    /// Width and height, 0 where unbounded.
    pub(crate) fn size(self) -> (u64, u64) {
        match self {
            Grid::Unbounded => (0, 0),
            Grid::Plane { width, height } | Grid::Torus { width, height } => (width, height),
        }
    }
}

impl Rule {
    /// Conway's Life, B3/S23, on the unbounded plane.
    pub const LIFE: Rule = Rule::from_counts(1 << 3, 1 << 2 | 1 << 3);

    /// The rule under which a cell with n neighbours is born if `birth` has bit n, and survives if
    /// `survival` has. Bit 0 of `birth` must be clear.
    pub(crate) const fn from_counts(birth: u16, survival: u16) -> Rule {
        let mut table = [0; 8];
        let mut neighbourhood = 0;
        while neighbourhood < 512 {
            let counts = if neighbourhood & CENTRE == 0 { birth } else { survival };
            let alive = counts >> (neighbourhood & !CENTRE).count_ones() & 1;
            table[neighbourhood / 64] |= (alive as u64) << (neighbourhood % 64);
            neighbourhood += 1;
        }
        Rule { table, grid: Grid::Unbounded }
    }

    /// The grid that the rule runs on.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The same rule on another grid.
    ///
    /// # Errors
    ///
    /// If the grid is larger than [the plane](Rect::PLANE).
    pub fn with_grid(self, grid: Grid) -> crate::Result<Rule> {
        let (width, height) = grid.size();
        if width.max(height) > Rect::PLANE.width {
            return Err(crate::Error::outside_plane(format_args!("a grid of {width}×{height}")));
        }
        Ok(Rule { grid: if (width, height) == (0, 0) { Grid::Unbounded } else { grid }, ..self })
    }

    /// Whether the centre of `neighbourhood` is alive in the next generation.
    #[inline]
    pub(crate) fn next_state(&self, neighbourhood: usize) -> bool {
        self.table[neighbourhood / 64 % 8] >> (neighbourhood % 64) & 1 != 0
    }

    /// The arguments of [`Rule::from_counts`], if only the number of neighbours matters.
    pub(crate) fn counts(&self) -> Option<(u16, u16)> {
        let counts_with = |centre: usize| {
            (0..=8).fold(0, |counts, n| {
                let first_n = (1usize << n) - 1;
                counts | u16::from(self.next_state(first_n & 15 | (first_n >> 4) << 5 | centre)) << n
            })
        };
        let (birth, survival) = (counts_with(0), counts_with(CENTRE));
        (Rule::from_counts(birth, survival).table == self.table).then_some((birth, survival))
    }

    /// Whether this is B3/S23, on whatever grid.
    pub(crate) fn is_life(&self) -> bool {
        self.table == Rule::LIFE.table
    }
}

impl Default for Rule {
    fn default() -> Self {
        Rule::LIFE
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

/// A rule is stored as its text, such as `"B3/S23:T30,20"`.
#[cfg(feature = "serde")]
impl serde::Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Rule {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

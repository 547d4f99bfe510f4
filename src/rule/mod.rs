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

mod grid;
pub(crate) mod hensel;
mod notation;
mod transitions;

use std::fmt;

pub use grid::{Edges, Grid};

use crate::geometry::Area;
use crate::{Error, ErrorKind, Rect};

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
            return Err(Error::outside_plane(format_args!("a grid of {width}×{height}")));
        }
        Ok(Rule { grid: if (width, height) == (0, 0) { Grid::Unbounded } else { grid }, ..self })
    }

    /// The same rule on the unbounded plane.
    pub(crate) fn without_grid(self) -> Rule {
        Rule { grid: Grid::Unbounded, ..self }
    }

    /// Fails unless `cells`, which `what` names, lie on the rule's grid.
    pub(crate) fn check_on_grid(&self, cells: Area, what: impl fmt::Display) -> crate::Result<()> {
        if self.grid.interior().covers(cells) {
            return Ok(());
        }
        let message = format!("{what} reaches outside the grid of {self}, which is {}", self.grid.rect());
        Err(Error::new(ErrorKind::OutsidePlane, message))
    }

    /// Whether the centre of `neighbourhood` is alive in the next generation.
    #[inline]
    pub(crate) fn next_state(&self, neighbourhood: usize) -> bool {
        self.table[neighbourhood / 64 % 8] >> (neighbourhood % 64) & 1 != 0
    }

    /// The arguments of [`Rule::from_counts`], if only the number of neighbours matters.
    pub(crate) fn counts(&self) -> Option<(u16, u16)> {
        self.deciding_counts(0).zip(self.deciding_counts(CENTRE))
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

#[cfg(feature = "serde")]
crate::serial::write_as_text!(Rule, and read);

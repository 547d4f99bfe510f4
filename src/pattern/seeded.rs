//! Catagolue's soups: a seed and a symmetry name a random start that anyone can make again.
//!
//! The SHA-256 of the seed fills a square of 16×16 cells, whose top-left cell is (0, 0). A symmetric soup
//! is that square with copies of it, mirrored or turned, above it and to its left.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::quadtree::set_bits;
use crate::{Cell, Error, ErrorKind, Grid, Pattern, Rect, Result, Rule};

/// Catagolue makes the `C2_2` soup of a seed that starts with this from the transposed square.
pub(crate) const TRANSPOSING_PREFIX: &str = "l_";

/// The soup that `seed` names in Catagolue, up to its position, rotation and reflection. For a random start of
/// any size and density, see [`Pattern::soup`].
///
/// ```
/// use sparselife::search::{self, Symmetry};
///
/// let soup = search::soup("k_abc12", Symmetry::default());
/// assert_eq!(soup.bounds().map(|bounds| (bounds.width, bounds.height)), Some((16, 16)));
///
/// let symmetric = search::soup("k_abc12", "D8_1".parse()?);
/// assert_eq!(symmetric.bounds().map(|bounds| (bounds.width, bounds.height)), Some((31, 31)));
/// # Ok::<(), sparselife::Error>(())
/// ```
pub fn soup(seed: &str, symmetry: Symmetry) -> Pattern {
    cells(seed, symmetry).into_iter().collect()
}

/// The soup with `rule`. On a bounded grid it is moved to the middle, and must fit.
pub(crate) fn under_rule(seed: &str, symmetry: Symmetry, rule: Rule) -> Result<Pattern> {
    let soup = soup(seed, symmetry).with_rule(rule);
    let Some(bounds) = soup.bounds().filter(|_| rule.grid() != Grid::Unbounded) else { return Ok(soup) };
    let corner = rule.grid().default_position((bounds.width, bounds.height));
    let centred = Rect::new(corner.x, corner.y, bounds.width, bounds.height);
    if !rule.grid().rect().contains_rect(centred) {
        let message =
            format!("a soup of {}×{} cells does not fit the grid of {rule}", bounds.width, bounds.height);
        return Err(Error::new(ErrorKind::OutsidePlane, message));
    }
    soup.moved_to(corner)
}

/// The cells of a soup, in no order. Where two copies overlap, a cell may be listed twice.
pub(crate) fn cells(seed: &str, symmetry: Symmetry) -> Vec<Cell> {
    let mut square = square(seed);
    if symmetry == Symmetry::C2_2 && seed.starts_with(TRANSPOSING_PREFIX) {
        square = square.iter().map(|cell| Cell::new(cell.y, cell.x)).collect();
    }
    // The square made symmetric about its diagonal, from the cells on one side of that.
    let upper = || with_transpose(square.iter().filter(|cell| cell.x >= cell.y));
    let lower = || with_transpose(square.iter().filter(|cell| cell.x <= cell.y));
    let transposed = || square.iter().map(|cell| Cell::new(cell.y, cell.x)).collect();
    let plain = || square.clone();
    let none = Vec::new;

    let [bottom_right, top_right, bottom_left, top_left] = match symmetry.group {
        Group::Trivial => return square,
        Group::Diagonal => return upper(),
        Group::HalfTurn => [plain(), none(), none(), plain()],
        Group::QuarterTurns => [plain(), transposed(), transposed(), plain()],
        Group::Mirror => [plain(), plain(), none(), none()],
        Group::TwoMirrors => [plain(), plain(), plain(), plain()],
        Group::TwoDiagonals => [upper(), lower(), lower(), upper()],
        Group::Full => [upper(), upper(), upper(), upper()],
    };
    let to_left = |cell: Cell| Cell::new(symmetry.columns.mirrored(cell.x), cell.y);
    let to_top = |cell: Cell| Cell::new(cell.x, symmetry.rows.mirrored(cell.y));
    let mut cells = bottom_right;
    cells.extend(top_right.into_iter().map(to_top));
    cells.extend(bottom_left.into_iter().map(to_left));
    cells.extend(top_left.into_iter().map(to_left).map(to_top));
    cells
}

/// The asymmetric soup. Each two bytes of the digest are a row, with the highest bit leftmost.
fn square(seed: &str) -> Vec<Cell> {
    let digest = Sha256::digest(seed.as_bytes());
    let (rows, _) = digest.as_chunks::<2>();
    let mut cells = Vec::with_capacity(8 * digest.len());
    for (y, &bytes) in (0..).zip(rows) {
        let leftmost_lowest = u16::from_be_bytes(bytes).reverse_bits();
        cells.extend(set_bits(leftmost_lowest.into()).map(|x| Cell::new(x.into(), y)));
    }
    cells
}

fn with_transpose<'a>(cells: impl Iterator<Item = &'a Cell>) -> Vec<Cell> {
    cells.flat_map(|&cell| [cell, Cell::new(cell.y, cell.x)]).collect()
}

/// One of Catagolue's sixteen symmetries of a soup. It is made from its name, and the default is `C1`.
///
/// | Names | The soup is unchanged by |
/// |---|---|
/// | `C1` | nothing |
/// | `C2_1`, `C2_2`, `C2_4` | a half turn |
/// | `C4_1`, `C4_4` | a quarter turn |
/// | `D2_+1`, `D2_+2`, `D2_x` | one mirror, level (`+`) or diagonal (`x`) |
/// | `D4_+1`, `D4_+2`, `D4_+4`, `D4_x1`, `D4_x4` | two mirrors |
/// | `D8_1`, `D8_4` | every turn and mirror |
///
/// The last digit is the number of cells that meet at the centre.
///
/// One more name is read. `C2_2_v1` gives the soups that a search file of version 1 calls `C2_2`. They differ
/// from Catagolue's only for seeds that start with `l_`.
///
/// ```
/// use sparselife::search::Symmetry;
///
/// let symmetry: Symmetry = "d4_+1".parse()?;
/// assert_eq!(symmetry.to_string(), "D4_+1");
/// assert!("D3".parse::<Symmetry>().is_err());
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symmetry {
    name: &'static str,
    group: Group,
    /// How the left copies meet the right ones.
    columns: Seam,
    /// How the top copies meet the bottom ones.
    rows: Seam,
}

/// The turns and reflections that leave a soup unchanged.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    Trivial,
    HalfTurn,
    QuarterTurns,
    Mirror,
    Diagonal,
    TwoMirrors,
    TwoDiagonals,
    Full,
}

/// How the square meets a mirrored copy.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Seam {
    /// They have a row or a column in common.
    Shared,
    Abutting,
}

impl Seam {
    fn mirrored(self, coordinate: i64) -> i64 {
        match self {
            Self::Shared => -coordinate,
            Self::Abutting => -coordinate - 1,
        }
    }
}

impl Symmetry {
    pub(crate) const C2_2: Symmetry = Self::new("C2_2", Group::HalfTurn, Seam::Shared, Seam::Abutting);
    pub(crate) const C2_2_V1: Symmetry = Self { name: "C2_2_v1", ..Self::C2_2 };

    const ALL: [Symmetry; 16] = {
        use Seam::{Abutting, Shared};
        [
            Self::new("C1", Group::Trivial, Shared, Shared),
            Self::new("C2_1", Group::HalfTurn, Shared, Shared),
            Self::C2_2,
            Self::new("C2_4", Group::HalfTurn, Abutting, Abutting),
            Self::new("C4_1", Group::QuarterTurns, Shared, Shared),
            Self::new("C4_4", Group::QuarterTurns, Abutting, Abutting),
            Self::new("D2_+1", Group::Mirror, Shared, Shared),
            Self::new("D2_+2", Group::Mirror, Abutting, Abutting),
            Self::new("D2_x", Group::Diagonal, Shared, Shared),
            Self::new("D4_+1", Group::TwoMirrors, Shared, Shared),
            Self::new("D4_+2", Group::TwoMirrors, Abutting, Shared),
            Self::new("D4_+4", Group::TwoMirrors, Abutting, Abutting),
            Self::new("D4_x1", Group::TwoDiagonals, Shared, Shared),
            Self::new("D4_x4", Group::TwoDiagonals, Abutting, Abutting),
            Self::new("D8_1", Group::Full, Shared, Shared),
            Self::new("D8_4", Group::Full, Abutting, Abutting),
        ]
    };

    const fn new(name: &'static str, group: Group, columns: Seam, rows: Seam) -> Self {
        Self { name, group, columns, rows }
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if name.eq_ignore_ascii_case(Self::C2_2_V1.name) {
            return Ok(Self::C2_2_V1);
        }
        crate::names::find("symmetry", name, &Self::ALL)
    }
}

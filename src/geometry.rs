//! Places on the plane. x grows to the right and y downward.

use std::cmp::Ordering;
use std::fmt;

/// The position of one cell. Row `r`, column `c` of a board is `Cell::new(c, r)`.
///
/// Cells compare in reading order: by row, then by column.
///
/// ```
/// use sparselife::Cell;
///
/// assert!(Cell::new(9, 0) < Cell::new(0, 1));
/// assert_eq!(Cell::from((3, -4)).y, -4);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// The column; it grows to the right.
    pub x: i64,
    /// The row; it grows downward.
    pub y: i64,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The eight adjacent cells, in reading order. At the ends of `i64`, far outside
    /// [the plane](Rect::PLANE), there are fewer.
    ///
    /// ```
    /// # use sparselife::Cell;
    /// assert_eq!(Cell::new(0, 0).neighbours().next(), Some(Cell::new(-1, -1)));
    /// ```
    pub fn neighbours(self) -> impl Iterator<Item = Cell> + Clone {
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
            .into_iter()
            .filter_map(move |(dx, dy)| Some(Cell::new(self.x.checked_add(dx)?, self.y.checked_add(dy)?)))
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<(i64, i64)> for Cell {
    fn from((x, y): (i64, i64)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (i64, i64) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle of cells, given by its top-left cell and its size.
///
/// ```
/// use sparselife::{Cell, Rect};
///
/// let window = Rect::new(-2, -2, 4, 4);
/// assert!(window.contains(Cell::new(1, 1)));
/// assert!(!window.contains(Cell::new(2, 1)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Rect {
    /// The plane on which universes run: −2^62 ≤ x, y < 2^62.
    pub const PLANE: Rect = Rect::new(-(1 << 62), -(1 << 62), 1 << 63, 1 << 63);

    /// The rectangle of `width` columns and `height` rows whose top-left cell is (`x`, `y`).
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self { x, y, width, height }
    }

    /// The cell in the leftmost column and the top row.
    pub const fn top_left(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// Whether the rectangle has no cells.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether `cell` lies inside.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.x >= self.x
            && cell.y >= self.y
            && cell.x.abs_diff(self.x) < self.width
            && cell.y.abs_diff(self.y) < self.height
    }

    /// Whether every cell of `other` lies inside.
    pub fn contains_rect(self, other: Rect) -> bool {
        other.is_empty() || Area::from(self).covers(other.into())
    }

    /// The cells that lie in both rectangles, or `None` if there are none.
    ///
    /// ```
    /// # use sparselife::Rect;
    /// assert_eq!(Rect::new(0, 0, 4, 4).intersection(Rect::new(3, 2, 9, 9)), Some(Rect::new(3, 2, 1, 2)));
    /// ```
    pub fn intersection(self, other: Rect) -> Option<Rect> {
        Area::from(self).intersection(other.into()).map(Area::to_rect)
    }

    /// The least rectangle that holds the cells of both. Its size stops at `u64::MAX`.
    ///
    /// ```
    /// # use sparselife::Rect;
    /// assert_eq!(Rect::new(0, 0, 1, 1).union(Rect::new(4, 2, 1, 1)), Rect::new(0, 0, 5, 3));
    /// ```
    #[must_use]
    pub fn union(self, other: Rect) -> Rect {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, false) => other,
            (false, false) => Area::from(self).union(other.into()).to_rect(),
        }
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{} at {}", self.width, self.height, self.top_left())
    }
}

/// A rectangle in arithmetic wide enough that nothing overflows. `right` and `bottom` lie just
/// outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub(crate) left: i128,
    pub(crate) top: i128,
    pub(crate) right: i128,
    pub(crate) bottom: i128,
}

impl Area {
    /// Every cell that `i64` can name.
    pub(crate) const EVERYWHERE: Area =
        Area { left: -(1 << 63), top: -(1 << 63), right: 1 << 63, bottom: 1 << 63 };

    /// The area with `margin` more cells on every side.
    pub(crate) fn grown(self, margin: i128) -> Area {
        Area {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    pub(crate) fn square(left: i128, top: i128, side: i128) -> Self {
        Self { left, top, right: left + side, bottom: top + side }
    }

    /// The least area around the set bits of `rows`, where bit x of row y is the cell (x, y).
    pub(crate) fn around_bits(rows: &[u32]) -> Option<Area> {
        let top = rows.iter().position(|&row| row != 0)?;
        let last_row = rows.iter().rposition(|&row| row != 0)?;
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        Some(Area {
            left: columns.trailing_zeros().into(),
            top: top as i128,
            right: (columns.ilog2() + 1).into(),
            bottom: last_row as i128 + 1,
        })
    }

    /// The same for rows of several words, where column x is bit x % 32 of word x / 32.
    pub(crate) fn around_rows<'a>(rows: impl Iterator<Item = &'a [u32]>) -> Option<Area> {
        let mut columns = Vec::new();
        let (mut top, mut bottom) = (None, 0);
        for (y, row) in (0..).zip(rows).filter(|(_, row)| row.iter().any(|&word| word != 0)) {
            columns.resize(row.len(), 0);
            columns.iter_mut().zip(row).for_each(|(all, word)| *all |= word);
            top.get_or_insert(y);
            bottom = y + 1;
        }
        let first_word = columns.iter().position(|&word| word != 0)?;
        let last_word = columns.iter().rposition(|&word| word != 0)?;
        let left = 32 * first_word as i128 + i128::from(columns[first_word].trailing_zeros());
        let right = 32 * last_word as i128 + i128::from(columns[last_word].ilog2() + 1);
        Some(Area { left, top: top?, right, bottom })
    }

    /// The least area that holds `cells`; an empty one if there are none.
    pub(crate) fn around(cells: &[Cell]) -> Area {
        cells.iter().map(|&cell| Area::from(cell)).reduce(Area::union).unwrap_or(Area::square(0, 0, 0))
    }

    pub(crate) fn longer_side(self) -> i128 {
        (self.right - self.left).max(self.bottom - self.top)
    }

    pub(crate) fn covers(self, other: Area) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }

    pub(crate) fn intersection(self, other: Area) -> Option<Area> {
        let common = Area {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (common.left < common.right && common.top < common.bottom).then_some(common)
    }

    /// The cells that are not in `inner`, as up to four areas.
    pub(crate) fn without(self, inner: Area) -> impl Iterator<Item = Area> {
        let no_rows_at_bottom = Area { top: self.bottom, ..self };
        let inner = self.intersection(inner).unwrap_or(no_rows_at_bottom);
        let above = Area { bottom: inner.top, ..self };
        let below = Area { top: inner.bottom, ..self };
        let to_the_left = Area { left: self.left, right: inner.left, ..inner };
        let to_the_right = Area { left: inner.right, right: self.right, ..inner };
        let parts = [above, below, to_the_left, to_the_right];
        parts.into_iter().filter(|part| part.left < part.right && part.top < part.bottom)
    }

    pub(crate) fn union(self, other: Area) -> Area {
        Area {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(crate) fn shifted(self, dx: i128, dy: i128) -> Area {
        Area { left: self.left + dx, top: self.top + dy, right: self.right + dx, bottom: self.bottom + dy }
    }

    /// The same rectangle, provided that its corner fits `i64`. Its size stops at `u64::MAX`.
    pub(crate) fn to_rect(self) -> Rect {
        let length = |cells: i128| u64::try_from(cells).unwrap_or(u64::MAX);
        Rect::new(
            self.left as i64,
            self.top as i64,
            length(self.right - self.left),
            length(self.bottom - self.top),
        )
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        let (left, top) = (i128::from(rect.x), i128::from(rect.y));
        Area { left, top, right: left + i128::from(rect.width), bottom: top + i128::from(rect.height) }
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Area::square(cell.x.into(), cell.y.into(), 1)
    }
}

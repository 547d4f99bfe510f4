//! The shape of a board of nested rows, and the places in it.

use std::fmt;

use crate::Rect;

/// The size of a board. [`Shape::of`] also checks the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

/// A cell of a board, counted from 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub(super) row: usize,
    pub(super) column: usize,
}

impl Shape {
    /// The number of rows, and the length of the first.
    pub(super) fn unchecked<C>(board: &[impl AsRef<[C]>]) -> Shape {
        Shape { rows: board.len(), columns: board.first().map_or(0, |cells| cells.as_ref().len()) }
    }

    pub(super) fn is_shape_of<C>(self, board: &[impl AsRef<[C]>]) -> bool {
        board.len() == self.rows && board.iter().all(|cells| cells.as_ref().len() == self.columns)
    }

    pub(super) fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The board of this shape whose top-left cell is at (0, 0).
    pub(super) fn rect(self) -> Rect {
        Rect::new(0, 0, self.columns as u64, self.rows as u64)
    }

    /// Every (row, column), in reading order.
    pub(super) fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (row, column)))
    }

    /// How many of the neighbours of (`row`, `column`) are on the board and alive.
    #[inline]
    pub(super) fn live_neighbours(
        self,
        row: usize,
        column: usize,
        is_alive: impl Fn(usize, usize) -> bool,
    ) -> i8 {
        let around = |index: usize, length: usize| index.saturating_sub(1)..length.min(index + 2);
        let mut count = 0;
        for r in around(row, self.rows) {
            for c in around(column, self.columns) {
                count += i8::from(is_alive(r, c));
            }
        }
        count - i8::from(is_alive(row, column))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = |count: usize| if count == 1 { "" } else { "s" };
        let Shape { rows, columns } = *self;
        write!(f, "{rows} row{} and {columns} column{}", ending(rows), ending(columns))
    }
}

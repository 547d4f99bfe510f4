//! What every method does with nested rows: check them, and find a cell's neighbours.

use std::fmt;

use super::CellValue;
use crate::{Cell, Error, ErrorKind, Result};

/// The size of a board whose rows are equally long and hold only 0 and 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Shape {
    /// Checks the whole board, so that a method that goes on cannot fail halfway.
    pub(super) fn of<C: CellValue>(board: &[impl AsRef<[C]>]) -> Result<Shape> {
        let columns = board.first().map_or(0, |cells| cells.as_ref().len());
        for (row, cells) in board.iter().map(AsRef::as_ref).enumerate() {
            if let Some(column) = cells.iter().position(|&cell| cell != C::DEAD && cell != C::ALIVE) {
                return Err(invalid(row, column, format_args!("found {}; expected 0 or 1", cells[column])));
            } else if cells.len() != columns {
                let fault = format_args!("this row's length is {}, but row 0's is {columns}", cells.len());
                return Err(invalid(row, cells.len().min(columns), fault));
            }
        }
        Ok(Shape { rows: board.len(), columns })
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

fn invalid(row: usize, column: usize, fault: fmt::Arguments) -> Error {
    Error::new(ErrorKind::InvalidBoard, format!("row {row}, column {column}: {fault}"))
        .at_cell(Cell::new(column as i64, row as i64))
}

//! Checking that an array is a board: its rows are equally long, and hold only 0 and 1.
//!
//! Every solution checks the whole board before it changes a cell, so that it cannot fail halfway.

use std::fmt;
use std::iter::once;

use super::CellValue;
use super::rows::Shape;
use super::value::is_dead_or_alive;
use crate::kernel::lanes::Lanes;
use crate::kernel::{self, Job};
use crate::{Cell, Error, ErrorKind, Result};

impl Shape {
    /// The shape of nested rows, or the first thing that is wrong with them.
    pub(super) fn of<C: CellValue>(board: &[impl AsRef<[C]>]) -> Result<Shape> {
        let shape = Shape::unchecked(board);
        let rows = || board.iter().map(AsRef::as_ref);
        if !shape.is_shape_of(board) || !has_only_0_and_1(rows()) {
            find_fault(rows(), shape.columns)?;
        }
        Ok(shape)
    }

    /// The shape of rows of `width` cells that follow each other, or what is wrong with them.
    pub(super) fn of_flat<C: CellValue>(cells: &[C], width: usize) -> Result<Shape> {
        let rows = cells.len().checked_div(width).unwrap_or(0);
        let left_over = cells.len() - rows * width;
        if left_over > 0 {
            let length = cells.len();
            let fault = format_args!("the slice's length, {length}, is not a multiple of the width, {width}");
            return Err(invalid(rows, left_over.min(width), fault));
        }
        if !has_only_0_and_1(once(cells)) {
            find_fault(cells.chunks_exact(width), width)?;
        }
        Ok(Shape { rows, columns: width })
    }
}

/// Any other value has a bit that 1 lacks. So it is enough to look at the `|` of all values, which is worked out
/// a vector at a time.
fn has_only_0_and_1<'a, C: CellValue + 'a>(rows: impl Iterator<Item = &'a [C]>) -> bool {
    is_dead_or_alive(kernel::run_fastest(BitsOfAll { rows }))
}

struct BitsOfAll<I> {
    rows: I,
}

impl<'a, C: CellValue + 'a, I: Iterator<Item = &'a [C]>> Job for BitsOfAll<I> {
    type Output = C;

    #[inline(always)]
    fn run<L: Lanes>(self) -> C {
        let mut bits = C::DEAD;
        for cells in self.rows {
            for &cell in cells {
                bits = C::bits_of_both(bits, cell);
            }
        }
        bits
    }
}

/// Goes through the cells one by one, and fails at the first that is wrong, missing or one too many.
fn find_fault<'a, C: CellValue + 'a>(rows: impl Iterator<Item = &'a [C]>, columns: usize) -> Result<()> {
    for (row, cells) in rows.enumerate() {
        if let Some(column) = cells.iter().position(|&cell| !is_dead_or_alive(cell)) {
            return Err(invalid(row, column, format_args!("found {}; expected 0 or 1", cells[column])));
        }
        if cells.len() != columns {
            let fault = format_args!("this row's length is {}, but row 0's is {columns}", cells.len());
            return Err(invalid(row, cells.len().min(columns), fault));
        }
    }
    Ok(())
}

fn invalid(row: usize, column: usize, fault: fmt::Arguments) -> Error {
    Error::new(ErrorKind::InvalidBoard, format!("row {row}, column {column}: {fault}"))
        .at_cell(Cell::new(column as i64, row as i64))
}

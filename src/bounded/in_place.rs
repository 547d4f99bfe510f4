//! The quick solution for an array: in place, with four rows of bytes beside it.
//!
//! The sweep goes down the board. It keeps a copy of three rows as they were, so it can overwrite the middle
//! one. It adds those three up column by column, and three neighbouring sums are then a cell's 3×3 block:
//!
//! ```text
//!   above      0 1 0 0
//!   own        0 0 1 0       The block of the third cell is 2 + 2 + 0.
//!   below      1 1 1 0
//!   sums     0 1 2 2 0 0     The sums have a dead column at each end.
//! ```
//!
//! Each step is a plain loop over bytes, whatever the type of the cells, and the compiler vectorises it. The
//! sweep is a [`Job`] only so that it is compiled for each instruction set.

use super::CellValue;
use super::rows::Shape;
use super::value::value_of;
use crate::Result;
use crate::kernel::lanes::Lanes;
use crate::kernel::{self, Job};

/// Advances a board of 0 and 1, or of `bool`, by one generation of B3/S23, in place. Everything
/// outside the board is dead.
///
/// It uses the processor's vector instructions, and four bytes of extra memory for each column. An empty
/// board is left as it is.
///
/// ```
/// let mut board = vec![vec![0, 0, 0], vec![1, 1, 1], vec![0, 0, 0]];
/// sparselife::bounded::game_of_life(&mut board)?;
/// assert_eq!(board, [[0, 1, 0]; 3]);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If the rows differ in length, or a value is neither 0 nor 1. The error names the row and the
/// column, counted from 0, and the board is left as it was.
pub fn game_of_life<C: CellValue>(board: &mut [impl AsRef<[C]> + AsMut<[C]>]) -> Result<()> {
    let columns = Shape::of(board)?.columns;
    kernel::run_fastest(Sweep { rows: board.iter_mut().map(AsMut::as_mut), columns });
    Ok(())
}

/// [`game_of_life`] for rows of `width` cells that follow each other in one slice, as they do in an image or
/// an `ndarray`.
///
/// ```
/// let mut cells: [u8; 9] = [0, 0, 0, 1, 1, 1, 0, 0, 0];
/// sparselife::bounded::game_of_life_flat(&mut cells, 3)?;
/// assert_eq!(cells, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If the length of `cells` is not a multiple of `width`, or a value is neither 0 nor 1. The error names the
/// row and the column, counted from 0, and the cells are left as they were.
pub fn game_of_life_flat<C: CellValue>(cells: &mut [C], width: usize) -> Result<()> {
    Shape::of_flat(cells, width)?;
    if width > 0 {
        kernel::run_fastest(Sweep { rows: cells.chunks_exact_mut(width), columns: width });
    }
    Ok(())
}

/// One generation of rows that have been checked.
struct Sweep<I> {
    rows: I,
    columns: usize,
}

impl<'a, C: CellValue + 'a, I: Iterator<Item = &'a mut [C]>> Job for Sweep<I> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { mut rows, columns } = self;
        let Some(mut row) = rows.next() else { return };
        let mut memory = vec![0u8; 4 * columns + 2];
        let (mut above, rest) = memory.split_at_mut(columns);
        let (mut own, rest) = rest.split_at_mut(columns);
        let (mut below, sums) = rest.split_at_mut(columns);

        copy_as_bytes(row, own);
        for next_row in rows {
            copy_as_bytes(next_row, below);
            add_columns(above, own, below, sums);
            write_next_states(own, sums, row);
            // Move down a row. The bytes of the top row are free for the new bottom row.
            (above, own, below) = (own, below, above);
            row = next_row;
        }
        below.fill(0);
        add_columns(above, own, below, sums);
        write_next_states(own, sums, row);
    }
}

#[inline(always)]
fn copy_as_bytes<C: CellValue>(row: &[C], bytes: &mut [u8]) {
    for (byte, &cell) in bytes.iter_mut().zip(row) {
        *byte = u8::from(cell == C::ALIVE);
    }
}

#[inline(always)]
fn add_columns(above: &[u8], own: &[u8], below: &[u8], sums: &mut [u8]) {
    for (((sum, above), own), below) in sums[1..].iter_mut().zip(above).zip(own).zip(below) {
        *sum = above + own + below;
    }
}

#[inline(always)]
fn write_next_states<C: CellValue>(own: &[u8], sums: &[u8], row: &mut [C]) {
    for ((cell, &alive), three_sums) in row.iter_mut().zip(own).zip(sums.windows(3)) {
        let neighbours = three_sums[0] + three_sums[1] + three_sums[2] - alive;
        // This holds for three neighbours, and for two if the cell is alive.
        *cell = value_of(neighbours | alive == 3);
    }
}

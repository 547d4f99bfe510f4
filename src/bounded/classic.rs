//! The four textbook solutions, for B3/S23 on nested rows.
//!
//! All cells change at once, so a cell's old state must stay readable until its last neighbour has
//! been computed. The solutions differ only in where they keep it.

use super::rows::Shape;
use super::value::value_of;
use super::{CellValue, Integer, SignedInteger};
use crate::Result;

/// B3/S23.
#[inline]
pub(super) fn lives(alive: bool, neighbours: i8) -> bool {
    neighbours == 3 || (alive && neighbours == 2)
}

/// Advances one generation by writing the next state to a second array.
///
/// Extra memory: m×n bytes.
///
/// ```
/// let mut board = [[1, 1], [1, 0]];
/// sparselife::bounded::copy(&mut board)?;
/// assert_eq!(board, [[1, 1], [1, 1]]);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// As for [`game_of_life`](super::game_of_life).
pub fn copy<C: CellValue>(board: &mut [impl AsRef<[C]> + AsMut<[C]>]) -> Result<()> {
    let shape = Shape::of(board)?;
    let is_alive = |row: usize, column: usize| board[row].as_ref()[column] == C::ALIVE;
    let next: Vec<bool> = shape
        .places()
        .map(|(row, column)| lives(is_alive(row, column), shape.live_neighbours(row, column, is_alive)))
        .collect();
    for (cell, alive) in board.iter_mut().flat_map(AsMut::as_mut).zip(next) {
        *cell = value_of(alive);
    }
    Ok(())
}

/// Advances one generation in place, with the old state in each cell's sign and its neighbour count
/// in the magnitude.
///
/// A live cell with no neighbours would lose its sign, so it is stored as 4: it dies either way.
///
/// Extra memory: none.
///
/// ```
/// let mut board: [[i8; 2]; 2] = [[1, 1], [1, 0]];
/// sparselife::bounded::sign_magnitude(&mut board)?;
/// assert_eq!(board, [[1, 1], [1, 1]]);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// Cells without a sign do not compile:
///
/// ```compile_fail,E0277
/// let mut board: [[u8; 2]; 2] = [[1, 1], [1, 0]];
/// sparselife::bounded::sign_magnitude(&mut board).unwrap();
/// ```
///
/// # Errors
///
/// As for [`game_of_life`](super::game_of_life).
pub fn sign_magnitude<C: SignedInteger>(board: &mut [impl AsRef<[C]> + AsMut<[C]>]) -> Result<()> {
    let shape = Shape::of(board)?;
    for (row, column) in shape.places() {
        let was_alive = |row: usize, column: usize| board[row].as_ref()[column].to_small() > 0;
        let stored = match (was_alive(row, column), shape.live_neighbours(row, column, was_alive)) {
            (true, 0) => 4,
            (true, count) => count,
            (false, count) => -count,
        };
        board[row].as_mut()[column] = C::from_small(stored);
    }
    for cell in board.iter_mut().flat_map(AsMut::as_mut) {
        *cell = value_of(lives(cell.to_small() > 0, cell.to_small().abs()));
    }
    Ok(())
}

/// Advances one generation in place: the next state goes into bit 1, then every cell shifts right.
///
/// Extra memory: none.
///
/// ```
/// let mut board: [[u8; 2]; 2] = [[1, 1], [1, 0]];
/// sparselife::bounded::second_bit(&mut board)?;
/// assert_eq!(board, [[1, 1], [1, 1]]);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// As for [`game_of_life`](super::game_of_life).
pub fn second_bit<C: Integer>(board: &mut [impl AsRef<[C]> + AsMut<[C]>]) -> Result<()> {
    let shape = Shape::of(board)?;
    for (row, column) in shape.places() {
        let was_alive = |row: usize, column: usize| board[row].as_ref()[column].to_small() & 1 != 0;
        let next = lives(was_alive(row, column), shape.live_neighbours(row, column, was_alive));
        let cell = &mut board[row].as_mut()[column];
        *cell = C::from_small(cell.to_small() | i8::from(next) << 1);
    }
    for cell in board.iter_mut().flat_map(AsMut::as_mut) {
        *cell = C::from_small(cell.to_small() >> 1);
    }
    Ok(())
}

/// Advances one generation in place, even where a cell has no spare bit, by remembering the row
/// above as it was.
///
/// Extra memory: n bytes, for one row.
///
/// ```
/// let mut board = [[true, true], [true, false]];
/// sparselife::bounded::row_buffer(&mut board)?;
/// assert_eq!(board, [[true; 2]; 2]);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// As for [`game_of_life`](super::game_of_life).
pub fn row_buffer<C: CellValue>(board: &mut [impl AsRef<[C]> + AsMut<[C]>]) -> Result<()> {
    let columns = Shape::of(board)?.columns;
    // The old row above. As the sweep passes a column, the old cell of this row takes its place.
    let mut above = vec![false; columns];
    let mut rest = board;
    while let Some((row, lower)) = rest.split_first_mut() {
        let (row, below) = (row.as_mut(), lower.first().map_or(&[][..], AsRef::as_ref));
        let live_in_column = |column: usize, above: &[bool], row: &[C]| {
            let count = |cells: &[C]| i8::from(cells.get(column) == Some(&C::ALIVE));
            i8::from(above.get(column) == Some(&true)) + count(row) + count(below)
        };
        let (mut left, mut middle) = (0, live_in_column(0, &above, row));
        for column in 0..columns {
            let (alive, right) = (row[column] == C::ALIVE, live_in_column(column + 1, &above, row));
            row[column] = value_of(lives(alive, left + middle + right - i8::from(alive)));
            above[column] = alive;
            (left, middle) = (middle, right);
        }
        rest = lower;
    }
    Ok(())
}

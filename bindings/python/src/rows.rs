//! Boards as nested lists, or other sequences of sequences.

use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList, PyMemoryView, PySequence};
use sparselife::bounded::{self, Board};

use crate::arrays::{buffer_dimensions, is_array, wait_for_turn};
use crate::errors::{OrRaise, wrong_type};
use crate::turns::Access;

/// A copy of nested lists. The rows may differ in length, which the library reports.
#[derive(Clone, PartialEq)]
struct Rows {
    /// All the rows, one after another. So a board that is too large fails at once, in a single allocation.
    cells: Vec<u8>,
    lengths: Vec<usize>,
}

/// Advances `board` by one generation, in place. Each row stays the same object, and `bool`s stay `bool`s.
pub(crate) fn game_of_life(board: &Bound<'_, PyAny>) -> PyResult<()> {
    let py = board.py();
    let lists = lists_of(board)?;
    for (row, list) in lists.iter().enumerate() {
        if !list.hasattr("__setitem__")? {
            return Err(wrong_type(&format!("a list that can be changed as row {row}"), list));
        }
    }
    let _turn = wait_for_turn(py, other_than_lists(&lists), Access::Write)?;
    let before = Rows::read(py, &lists)?;
    let mut after = before.clone();
    // The GIL is kept, so that no other thread changes the lists between the reading and the writing.
    bounded::game_of_life(&mut after.slices_mut()).or_raise()?;

    let outcome = write_changes(&lists, &before, &after).and_then(|()| check_written(py, &lists, &after));
    if outcome.is_err() {
        // If a row refused to be written to, this fails at the same cell, with all the earlier ones put back.
        let _ = write_changes(&lists, &after, &before);
    }
    outcome
}

/// The board that nested lists of 0 and 1 show.
pub(crate) fn board(rows: &Bound<'_, PyAny>) -> PyResult<Board> {
    let lists = lists_of(rows)?;
    let _turn = wait_for_turn(rows.py(), other_than_lists(&lists), Access::Read)?;
    let mut copy = Rows::read(rows.py(), &lists)?;
    Board::from_rows(&copy.slices_mut()).or_raise()
}

/// The rows that may lie in the memory of an array.
fn other_than_lists<'a, 'py>(rows: &'a [Bound<'py, PyAny>]) -> impl Iterator<Item = &'a Bound<'py, PyAny>> {
    rows.iter().filter(|row| !row.is_instance_of::<PyList>())
}

fn lists_of<'py>(board: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    if board.cast::<PySequence>().is_err() {
        return Err(wrong_type("nested lists or a numpy array", board));
    }
    let mut lists = Vec::new();
    for list in board.try_iter()? {
        let list = list?;
        // A `memoryview` cannot list its items if its format names a byte order.
        let is_sequence = list.cast::<PySequence>().is_ok() && !list.is_instance_of::<PyMemoryView>();
        if is_sequence || is_array(&list)? {
            lists.push(list);
        } else if buffer_dimensions(&list) == Some(1) {
            lists.push(board.py().import("numpy")?.call_method1("asarray", (list,))?);
        } else {
            return Err(wrong_type(&format!("a list of cells as row {}", lists.len()), &list));
        }
    }
    Ok(lists)
}

impl Rows {
    fn read(py: Python<'_>, lists: &[Bound<'_, PyAny>]) -> PyResult<Self> {
        let lengths = lists.iter().map(|list| list.len()).collect::<PyResult<Vec<usize>>>()?;
        let total = lengths.iter().copied().fold(0, usize::saturating_add);
        let mut cells = Vec::new();
        if cells.try_reserve_exact(total).is_err() {
            return Err(PyMemoryError::new_err(format!(
                "there is not the memory for a board of {total} cells"
            )));
        }
        for (row, (list, &length)) in lists.iter().zip(&lengths).enumerate() {
            py.check_signals()?;
            let end = cells.len() + length;
            for (column, value) in list.try_iter()?.take(length).enumerate() {
                cells.push(state(&value?, row, column)?);
            }
            if cells.len() != end {
                return Err(PyValueError::new_err(format!("row {row} got shorter while it was read")));
            }
        }
        Ok(Self { cells, lengths })
    }

    fn slices_mut(&mut self) -> Vec<&mut [u8]> {
        let mut rest = self.cells.as_mut_slice();
        self.lengths.iter().filter_map(|&length| rest.split_off_mut(..length)).collect()
    }
}

/// 0 or 1, from any sort of integer or `bool`.
fn state(value: &Bound<'_, PyAny>, row: usize, column: usize) -> PyResult<u8> {
    let fault = |found: &str| format!("row {row}, column {column}: found {found}; expected 0 or 1");
    match value.extract::<i64>() {
        Ok(state @ (0 | 1)) => Ok(state as u8),
        Ok(number) => Err(PyValueError::new_err(fault(&number.to_string()))),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(PyValueError::new_err(fault("a number of more than 63 bits")))
        }
        // numpy's `bool` is no integer.
        Err(_) => match value.extract::<bool>() {
            Ok(is_alive) => Ok(is_alive.into()),
            Err(_) => {
                Err(PyTypeError::new_err(fault(&format!("a value of type {}", value.get_type().name()?))))
            }
        },
    }
}

/// Changes `lists` from `old` to `new`, which have the same shape.
fn write_changes(lists: &[Bound<'_, PyAny>], old: &Rows, new: &Rows) -> PyResult<()> {
    let mut pairs = old.cells.iter().zip(&new.cells);
    for (list, &length) in lists.iter().zip(&old.lengths) {
        for (column, (&old_state, &new_state)) in pairs.by_ref().take(length).enumerate() {
            if old_state == new_state {
                continue;
            }
            if list.get_item(column)?.is_instance_of::<PyBool>() {
                list.set_item(column, new_state == 1)?;
            } else {
                list.set_item(column, new_state)?;
            }
        }
    }
    Ok(())
}

/// Fails if the lists do not hold what was written to them, because one list stands for several rows.
fn check_written(py: Python<'_>, lists: &[Bound<'_, PyAny>], written: &Rows) -> PyResult<()> {
    if Rows::read(py, lists)? == *written {
        return Ok(());
    }
    Err(PyValueError::new_err(
        "rows that must differ are the same list, as in [[0] * n] * m; write [[0] * n for _ in range(m)]",
    ))
}

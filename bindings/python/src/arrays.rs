//! numpy's arrays, read and written through the buffer protocol.
//!
//! The library works on plain slices. An array that is laid out as one is used where it lies, and numpy
//! copies any other into that form. numpy is imported only when an array has to be made.

use pyo3::buffer::{Element, ElementType, PyBuffer, PyUntypedBuffer};
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use sparselife::bounded::{self, Board, CellValue};
use sparselife::{Cell, Pattern, Rect};

use crate::errors::{OrRaise, wrong_type};

/// Calls `function(py, buffer)`, which is generic over the integers, with the buffer of a [`plain`] array.
macro_rules! call_with_buffer {
    ($function:ident, $array:expr) => {{
        let py = $array.py();
        let buffer = PyUntypedBuffer::get($array)?;
        match ElementType::from_format(buffer.format()) {
            ElementType::SignedInteger { bytes: 1 } => $function::<i8>(py, buffer.into_typed()?),
            ElementType::SignedInteger { bytes: 2 } => $function::<i16>(py, buffer.into_typed()?),
            ElementType::SignedInteger { bytes: 4 } => $function::<i32>(py, buffer.into_typed()?),
            ElementType::SignedInteger { bytes: 8 } => $function::<i64>(py, buffer.into_typed()?),
            ElementType::UnsignedInteger { bytes: 1 } => $function::<u8>(py, buffer.into_typed()?),
            ElementType::UnsignedInteger { bytes: 2 } => $function::<u16>(py, buffer.into_typed()?),
            ElementType::UnsignedInteger { bytes: 4 } => $function::<u32>(py, buffer.into_typed()?),
            // `into_typed` refuses whatever else it may be.
            _ => $function::<u64>(py, buffer.into_typed()?),
        }
    }};
}

/// Whether numpy can make an array of `object` without going through its items.
pub(crate) fn is_array(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    object.hasattr("__array__")
}

/// Advances `board` by one generation, in place.
pub(crate) fn game_of_life(board: &Bound<'_, PyAny>) -> PyResult<()> {
    let numpy = board.py().import("numpy")?;
    // Of anything else numpy may make a copy, and the result would be lost.
    if !board.is_instance(&numpy.getattr("ndarray")?)? {
        return Err(wrong_type("nested lists or a numpy array", board));
    }
    let array = numpy.call_method1("asarray", (board,))?;
    if !array.getattr("flags")?.getattr("writeable")?.is_truthy()? {
        return Err(PyValueError::new_err("the array is read-only; pass a copy"));
    }
    let cells = plain(&array)?;
    if cells.is(&array) {
        return call_with_buffer!(step, &cells);
    }

    let before = cells.call_method0("copy")?;
    call_with_buffer!(step, &cells)?;
    let everything = board.py().Ellipsis();
    array.set_item(&everything, &cells)?;
    // With strides such as 0, several cells are one place in memory.
    if !numpy.call_method1("array_equal", (&array, &cells))?.is_truthy()? {
        array.set_item(&everything, before)?;
        return Err(PyValueError::new_err("cells that must differ share their memory; pass a copy"));
    }
    Ok(())
}

/// The board that an array of 0 and 1 shows.
pub(crate) fn board(array: &Bound<'_, PyAny>) -> PyResult<Board> {
    let cells = plain(array)?;
    call_with_buffer!(pack, &cells)
}

/// The pattern whose cells are the rows (x, y) of `array`.
pub(crate) fn pattern_of_coordinates(array: &Bound<'_, PyAny>) -> PyResult<Pattern> {
    let coordinates = plain(array)?;
    call_with_buffer!(collect, &coordinates)
}

/// A new `uint8` array for `window`, which `read` fills.
pub(crate) fn of_window<'py>(
    py: Python<'py>,
    window: Rect,
    read: impl FnOnce(&mut [u8]) -> sparselife::Result<()> + Send,
) -> PyResult<Bound<'py, PyAny>> {
    filled(py, window.height.into(), window.width, "uint8", read)
}

/// A new `int64` array with a row (x, y) for each live cell.
pub(crate) fn of_coordinates<'py>(py: Python<'py>, pattern: &Pattern) -> PyResult<Bound<'py, PyAny>> {
    filled(py, pattern.population(), 2, "int64", |numbers: &mut [i64]| {
        for (row, cell) in numbers.chunks_exact_mut(2).zip(pattern) {
            row.copy_from_slice(&[cell.x, cell.y]);
        }
        Ok(())
    })
}

fn filled<'py, C: Element + Send>(
    py: Python<'py>,
    rows: u128,
    columns: u64,
    dtype: &str,
    fill: impl FnOnce(&mut [C]) -> sparselife::Result<()> + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let bytes = rows.saturating_mul(columns.into()).saturating_mul(size_of::<C>() as u128);
    if bytes > isize::MAX as u128 {
        let message = format!("an array of {rows} rows and {columns} columns is too large for any memory");
        return Err(PyMemoryError::new_err(message));
    }
    let array = py.import("numpy")?.call_method1("zeros", ((rows, columns), dtype))?;
    let mut buffer = PyBuffer::get(&array)?;
    let items = items_mut(&mut buffer)?;
    py.detach(|| fill(items)).or_raise()?;
    Ok(array)
}

/// `array` as rows of aligned integers in the machine's byte order, one row after another. It is the same
/// object if it has that form already.
fn plain<'py>(array: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let array = array.py().import("numpy")?.call_method1("asarray", (array,))?;
    if array.getattr("ndim")?.ne(2)? {
        let shape = array.getattr("shape")?;
        return Err(PyValueError::new_err(format!(
            "expected an array of two dimensions, but its shape is {shape}"
        )));
    }

    let dtype = array.getattr("dtype")?;
    let flags = array.getattr("flags")?;
    let is_plain = dtype.getattr("isnative")?.is_truthy()?
        && flags.getattr("c_contiguous")?.is_truthy()?
        && flags.getattr("aligned")?.is_truthy()?;
    match dtype.getattr("kind")?.extract()? {
        'i' | 'u' if is_plain => Ok(array),
        'i' | 'u' => array.call_method1("astype", (dtype.call_method1("newbyteorder", ("=",))?, "C")),
        // numpy takes any byte but 0 as true, and this makes them all 1.
        'b' => array.call_method1("astype", ("uint8", "C")),
        _ => Err(PyTypeError::new_err(format!(
            "expected an array of integers or bool, not of {dtype}; `astype` converts it"
        ))),
    }
}

fn step<C: Element + CellValue>(py: Python<'_>, mut buffer: PyBuffer<C>) -> PyResult<()> {
    let width = buffer.shape()[1];
    let cells = items_mut(&mut buffer)?;
    py.detach(|| bounded::game_of_life_flat(cells, width)).or_raise()
}

fn pack<C: Element + CellValue>(py: Python<'_>, buffer: PyBuffer<C>) -> PyResult<Board> {
    let width = buffer.shape()[1];
    let cells = items(&buffer)?;
    py.detach(|| Board::from_flat(cells, width)).or_raise()
}

fn collect<C: Element + Sync + TryInto<i64>>(py: Python<'_>, buffer: PyBuffer<C>) -> PyResult<Pattern> {
    let columns = buffer.shape()[1];
    if columns != 2 {
        return Err(PyValueError::new_err(format!(
            "expected the two columns x and y, but there are {columns}"
        )));
    }
    let numbers = items(&buffer)?;
    let cell = |row: &[C]| Some(Cell::new(row[0].try_into().ok()?, row[1].try_into().ok()?));
    let pattern: Option<Pattern> = py.detach(|| numbers.chunks_exact(2).map(cell).collect());
    pattern.ok_or_else(|| PyOverflowError::new_err("a coordinate can be at most 2**63 - 1"))
}

fn items<C: Element>(buffer: &PyBuffer<C>) -> PyResult<&[C]> {
    let items = buffer.as_slice_ptr().ok_or_else(|| PyValueError::new_err("the array has gaps"))?;
    // SAFETY: `PyBuffer` has checked the type, the alignment and that the items follow each other, and it
    // keeps the memory in place while it is borrowed. As with numpy's own functions, it is for the caller not
    // to write to the array from another thread meanwhile.
    Ok(unsafe { items.as_ref() })
}

fn items_mut<C: Element>(buffer: &mut PyBuffer<C>) -> PyResult<&mut [C]> {
    let items = buffer.as_slice_ptr().filter(|_| !buffer.readonly());
    let mut items = items.ok_or_else(|| PyValueError::new_err("the array has gaps, or is read-only"))?;
    // SAFETY: as in `items`, and the buffer may be written to.
    Ok(unsafe { items.as_mut() })
}

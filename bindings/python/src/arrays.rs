//! numpy's arrays, read and written through the buffer protocol.
//!
//! The library works on plain slices. An array that is laid out as one is used where it lies, and numpy
//! copies any other into that form. numpy is imported only when an array has to be made.
//!
//! The GIL is released meanwhile, so threads [take turns](wait_for_turn) with the memory of the caller's arrays.

use std::fmt::Display;
use std::ops::Range;

use pyo3::buffer::{Element, ElementType, PyBuffer, PyUntypedBuffer};
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyMemoryView;
use sparselife::bounded::{self, Board, CellValue};
use sparselife::{Cell, Pattern, Rect};

use crate::arguments;
use crate::errors::{OrRaise, wrong_type};
use crate::turns::{Access, Queue, Turn};

/// The calls that are using arrays, by the addresses of their memory. So two views of one array clash.
static MEMORY: Queue = Queue::new("array");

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
    Ok(object.hasattr("__array__")? || buffer_dimensions(object) == Some(2))
}

/// The number of dimensions of `object`, if it shares its memory as `memoryview` and ctypes' arrays do.
pub(crate) fn buffer_dimensions(object: &Bound<'_, PyAny>) -> Option<usize> {
    PyMemoryView::from(object).ok()?.getattr("ndim").ok()?.extract().ok()
}

/// Waits until no other call of ours is in the way of this `access` to the numpy `arrays`.
pub(crate) fn wait_for_turn<'a, 'py: 'a>(
    py: Python<'py>,
    arrays: impl IntoIterator<Item = &'a Bound<'py, PyAny>>,
    access: Access,
) -> PyResult<Turn<'static>> {
    let spans = arrays.into_iter().filter_map(addresses);
    let all = spans.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end));
    MEMORY.wait(py, all.unwrap_or_default(), access)
}

/// From the first to the last byte of `array`. `None` if it has no items, or does not share its memory.
fn addresses(array: &Bound<'_, PyAny>) -> Option<Range<usize>> {
    let buffer = PyUntypedBuffer::get(array).ok()?;
    let mut start = buffer.buf_ptr().addr();
    let mut end = start + buffer.item_size();
    for (&length, &stride) in buffer.shape().iter().zip(buffer.strides()) {
        let reach = length.checked_sub(1)?.saturating_mul(stride.unsigned_abs());
        if stride < 0 {
            start = start.saturating_sub(reach);
        } else {
            end = end.saturating_add(reach);
        }
    }
    Some(start..end)
}

/// Advances `board` by one generation, in place.
pub(crate) fn game_of_life(board: &Bound<'_, PyAny>) -> PyResult<()> {
    let numpy = board.py().import("numpy")?;
    // Of anything else numpy may make a copy, and the result would be lost.
    if !board.is_instance(&numpy.getattr("ndarray")?)? && buffer_dimensions(board).is_none() {
        return Err(wrong_type("nested lists or a numpy array", board));
    }
    let array = checked(board)?;
    if !array.getattr("flags")?.getattr("writeable")?.is_truthy()? {
        return Err(PyValueError::new_err("the array is read-only; pass a copy"));
    }
    let _turn = wait_for_turn(board.py(), [&array], Access::Write)?;
    let cells = plain(&array)?;
    if is_plain(&array)? {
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
    let array = checked(array)?;
    let _turn = wait_for_turn(array.py(), [&array], Access::Read)?;
    let cells = plain(&array)?;
    call_with_buffer!(pack, &cells)
}

/// The pattern whose cells are the rows (x, y) of `array`.
pub(crate) fn pattern_of_coordinates(array: &Bound<'_, PyAny>) -> PyResult<Pattern> {
    let array = checked(array)?;
    let _turn = wait_for_turn(array.py(), [&array], Access::Read)?;
    let coordinates = plain(&array)?;
    call_with_buffer!(collect, &coordinates)
}

/// The cells of an array, or of nested lists, whose states are not 0.
pub(crate) fn states(array: &Bound<'_, PyAny>) -> PyResult<Vec<(Cell, u8)>> {
    let array = checked(array)?;
    let _turn = wait_for_turn(array.py(), [&array], Access::Read)?;
    let states = plain(&array)?;
    call_with_buffer!(list_states, &states)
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

pub(crate) fn filled<'py, C: Element + Send>(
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

/// `object` as a numpy array of two dimensions, which holds integers or `bool` and has no masked item.
fn checked<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let numpy = object.py().import("numpy")?;
    // `asanyarray` keeps a mask, and `asarray` drops it.
    let given = numpy.call_method1("asanyarray", (object,))?;
    let array = numpy.call_method1("asarray", (&given,))?;
    if array.getattr("ndim")?.ne(2)? {
        let shape = array.getattr("shape")?;
        return Err(PyValueError::new_err(format!(
            "expected an array of two dimensions, but its shape is {shape}"
        )));
    }
    let dtype = array.getattr("dtype")?;
    if !matches!(dtype.getattr("kind")?.extract()?, 'i' | 'u' | 'b') {
        return Err(PyTypeError::new_err(format!(
            "expected an array of integers or bool, not of {dtype}; `astype` converts it"
        )));
    }
    if !given.is(&array) {
        check_unmasked(&given)?;
    }
    Ok(array)
}

/// A masked item is neither alive nor dead, whatever lies under the mask.
fn check_unmasked(array: &Bound<'_, PyAny>) -> PyResult<()> {
    let mask = array.py().import("numpy.ma")?.call_method1("getmask", (array,))?;
    if !mask.call_method0("any")?.is_truthy()? {
        return Ok(());
    }
    let first: usize = mask.call_method0("argmax")?.extract()?;
    let (_, columns): (usize, usize) = array.getattr("shape")?.extract()?;
    let row = first / columns;
    let column = first % columns;
    Err(PyValueError::new_err(format!(
        "row {row}, column {column} is masked; `filled` gives the masked items a value"
    )))
}

/// Whether a [`checked`] array is rows of aligned integers in the machine's byte order, one after another.
fn is_plain(array: &Bound<'_, PyAny>) -> PyResult<bool> {
    let dtype = array.getattr("dtype")?;
    let flags = array.getattr("flags")?;
    Ok(dtype.getattr("kind")?.ne("b")?
        && dtype.getattr("isnative")?.is_truthy()?
        && flags.getattr("c_contiguous")?.is_truthy()?
        && flags.getattr("aligned")?.is_truthy()?)
}

/// A [`checked`] array in plain form: a view of it if it [is plain](is_plain) already, and otherwise a copy.
fn plain<'py>(array: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let dtype = array.getattr("dtype")?;
    if dtype.getattr("kind")?.eq("b")? {
        // numpy takes any byte but 0 as true, and this makes them all 1.
        return array.call_method1("astype", ("uint8", "C"));
    }
    // A type may spell the machine's own byte order out, as in `<i`, which PyO3 refuses. This one never does.
    let native = dtype.call_method1("newbyteorder", ("=",))?;
    if is_plain(array)? {
        array.call_method1("view", (native,))
    } else {
        array.call_method1("astype", (native, "C"))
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

fn list_states<C: Element + TryInto<u8> + Display>(
    _: Python<'_>,
    buffer: PyBuffer<C>,
) -> PyResult<Vec<(Cell, u8)>> {
    let width = buffer.shape()[1];
    let mut cells = Vec::new();
    for (index, &number) in items(&buffer)?.iter().enumerate() {
        if let state @ 1.. = arguments::state(number)? {
            cells.push((Cell::new((index % width) as i64, (index / width) as i64), state));
        }
    }
    Ok(cells)
}

fn items<C: Element>(buffer: &PyBuffer<C>) -> PyResult<&[C]> {
    let items = buffer.as_slice_ptr().ok_or_else(|| PyValueError::new_err("the array has gaps"))?;
    // SAFETY: `PyBuffer` has checked the type, the alignment and that the items follow each other, and it
    // keeps the memory in place while it is borrowed. The array is a new one, or this call has its turn, so
    // no other call of ours writes to it. As with numpy's own functions, the caller's code must not either.
    Ok(unsafe { items.as_ref() })
}

fn items_mut<C: Element>(buffer: &mut PyBuffer<C>) -> PyResult<&mut [C]> {
    let items = buffer.as_slice_ptr().filter(|_| !buffer.readonly());
    let mut items = items.ok_or_else(|| PyValueError::new_err("the array has gaps, or is read-only"))?;
    // SAFETY: as in `items`, and the buffer may be written to. A turn to write keeps our readers out too.
    Ok(unsafe { items.as_mut() })
}

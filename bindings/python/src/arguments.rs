//! The small values that many functions take, each checked as it comes from Python.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use sparselife::{Cell, Edges, Error, Rect};

use crate::errors::{OrRaise, wrong_type};
use crate::records::record;

/// A number of generations, soups, cells or bytes.
#[derive(Clone, Copy)]
pub(crate) struct Count(pub(crate) u64);

impl Count {
    pub(crate) fn as_usize(self) -> usize {
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }
}

impl FromPyObject<'_, '_> for Count {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.extract::<u64>() {
            Ok(count) => Ok(Count(count)),
            Err(error) if !error.is_instance_of::<PyOverflowError>(object.py()) => Err(error),
            Err(_) if object.lt(0)? => Err(PyValueError::new_err("a count cannot be negative")),
            Err(_) => Err(PyOverflowError::new_err("a count can be at most 2**64 - 1")),
        }
    }
}

/// A time, which Python gives in seconds.
#[derive(Clone, Copy)]
pub(crate) struct Seconds(pub(crate) Duration);

impl FromPyObject<'_, '_> for Seconds {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let seconds: f64 = object.extract()?;
        if seconds.is_nan() || seconds < 0.0 {
            return Err(PyValueError::new_err(format!("expected 0 or more seconds, not {seconds}")));
        }
        Ok(Seconds(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
    }
}

/// A value that Python gives by its name, such as a rule, an engine or a theme.
#[derive(Clone, Copy)]
pub(crate) struct Named<T>(pub(crate) T);

impl<T: FromStr<Err = Error>> FromPyObject<'_, '_> for Named<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.extract::<&str>()?.parse::<T>().map(Named).or_raise()
    }
}

pub(crate) fn edges(name: &str) -> PyResult<Edges> {
    match name {
        "dead" => Ok(Edges::Dead),
        "torus" => Ok(Edges::Torus),
        _ => Err(PyValueError::new_err(format!("unknown edges {name:?}; expected one of dead, torus"))),
    }
}

/// A cell, from any sequence of x and y.
pub(crate) fn cell(pair: &Bound<'_, PyAny>) -> PyResult<Cell> {
    if pair.len().ok() != Some(2) {
        return Err(wrong_type("a cell as the two numbers (x, y)", pair));
    }
    Ok(Cell::new(coordinate(&pair.get_item(0)?)?, coordinate(&pair.get_item(1)?)?))
}

pub(crate) fn state(number: impl TryInto<u8> + Copy + Display) -> PyResult<u8> {
    number.try_into().map_err(|_| PyValueError::new_err(format!("a state is from 0 to 255, not {number}")))
}

fn coordinate(number: &Bound<'_, PyAny>) -> PyResult<i64> {
    // For a masked item, numpy's own message does not say what it is.
    let explain = |error: PyErr| {
        if error.is_instance_of::<PyTypeError>(number.py()) {
            wrong_type("an integer", number)
        } else {
            error
        }
    };
    number.extract().map_err(explain)
}

/// A rectangle. It comes from any sequence of four numbers, and goes to Python as a `Rect`.
#[derive(Clone, Copy)]
pub(crate) struct PyRect(pub(crate) Rect);

impl FromPyObject<'_, '_> for PyRect {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.len().ok() != Some(4) {
            return Err(wrong_type("a rectangle as the four numbers (x, y, width, height)", &object));
        }
        let x = object.get_item(0)?.extract()?;
        let y = object.get_item(1)?.extract()?;
        let Count(width) = object.get_item(2)?.extract()?;
        let Count(height) = object.get_item(3)?.extract()?;
        Ok(PyRect(Rect::new(x, y, width, height)))
    }
}

impl<'py> IntoPyObject<'py> for PyRect {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let Rect { x, y, width, height } = self.0;
        record!(py, Rect { x: x, y: y, width: width, height: height })
    }
}

/// The window of `to_numpy`, or `None` if it is left to the bounds.
pub(crate) fn window(
    x: Option<i64>,
    y: Option<i64>,
    width: Option<Count>,
    height: Option<Count>,
) -> PyResult<Option<Rect>> {
    match (x, y, width, height) {
        (Some(x), Some(y), Some(Count(width)), Some(Count(height))) => {
            Ok(Some(Rect::new(x, y, width, height)))
        }
        (None, None, None, None) => Ok(None),
        _ => Err(PyTypeError::new_err("give all of x, y, width and height, or none of them")),
    }
}

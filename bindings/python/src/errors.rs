//! The library's errors and warnings as Python's, with the same text.

use std::ffi::CString;
use std::io;

use pyo3::exceptions::{
    PyMemoryError, PyOverflowError, PyTimeoutError, PyTypeError, PyUserWarning, PyValueError,
};
use pyo3::prelude::*;
use sparselife::{Error, ErrorKind};

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for sparselife::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

impl<T> OrRaise<T> for serde_json::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| PyValueError::new_err(error.to_string()))
    }
}

pub(crate) fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::OutsidePlane | ErrorKind::GenerationOverflow => PyOverflowError::new_err(message),
        ErrorKind::MemoryLimit => PyMemoryError::new_err(message),
        ErrorKind::TimeLimit => PyTimeoutError::new_err(message),
        // PyO3 picks the subclass of `OSError`, such as `FileNotFoundError`.
        ErrorKind::Io => io::Error::from(error).into(),
        _ => PyValueError::new_err(message),
    }
}

/// A `TypeError` that says what was `expected`, and names the type of what was `found`.
pub(crate) fn wrong_type(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, not {name}")),
        Err(error) => error,
    }
}

pub(crate) fn warn(py: Python<'_>, warnings: &[impl ToString]) -> PyResult<()> {
    for warning in warnings {
        let message = CString::new(warning.to_string())?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)?;
    }
    Ok(())
}

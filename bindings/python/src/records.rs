//! Reports go to Python as plain records. Their classes are in `_records.py`, which gives them `==`, `repr`
//! and pickling.

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use sparselife::analysis::Census;

/// `record!(py, Class { field: value, … })` makes an instance of that class of `_records.py`.
macro_rules! record {
    ($py:expr, $class:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        let fields = pyo3::types::PyDict::new($py);
        $(fields.set_item(stringify!($field), $value)?;)*
        $py.import("sparselife._records")?.getattr(stringify!($class))?.call((), Some(&fields))
    }};
}
pub(crate) use record;

/// A census as a `collections.Counter` of apgcodes, the most numerous first.
pub(crate) fn counter<'py>(py: Python<'py>, census: &Census) -> PyResult<Bound<'py, PyAny>> {
    let counts = census.entries().map(|entry| (&entry.apgcode, entry.count)).into_py_dict(py)?;
    py.import("collections")?.call_method1("Counter", (counts,))
}

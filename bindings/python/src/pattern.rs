//! `Pattern`.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use sparselife::format::Writer;
use sparselife::{Cell, Cells, Orientation, Pattern, Placement, Rect, SetOperation};

use crate::arguments::{self, Count, Named, PyRect, Seconds};
use crate::arrays;
use crate::classes::PyPattern;
use crate::errors::{OrRaise, warn, wrong_type};
use crate::pictures::PyPicture;
use crate::waiting::interruptible;
use crate::{construct, input};

#[pymethods]
impl PyPattern {
    #[new]
    #[pyo3(signature = (source=None, *, rule=None, rules=None))]
    fn new(source: Option<&Bound<'_, PyAny>>, rule: Option<&str>, rules: Option<PathBuf>) -> PyResult<Self> {
        Ok(Self(input::pattern_or_empty(source, rule, rules)?))
    }

    /// The pattern under `rule` whose states are these rows: nested lists or an array. Its top-left cell is (0, 0).
    #[staticmethod]
    #[pyo3(signature = (states, rule, *, rules=None))]
    fn from_states(states: &Bound<'_, PyAny>, rule: &str, rules: Option<PathBuf>) -> PyResult<Self> {
        let rule = input::pattern_or_empty(None, Some(rule), rules)?.rule();
        let cells = arrays::states(states)?;
        states.py().detach(|| Pattern::from_states(rule, cells)).map(Self).or_raise()
    }

    /// The pattern of these live cells: pairs (x, y), or an array with those two columns.
    #[staticmethod]
    fn from_cells(cells: &Bound<'_, PyAny>) -> PyResult<Self> {
        let read = |pair: PyResult<Bound<'_, PyAny>>| {
            cells.py().check_signals()?;
            arguments::cell(&pair?)
        };
        let pattern: Pattern = if arrays::is_array(cells)? {
            arrays::pattern_of_coordinates(cells)?
        } else {
            cells.try_iter()?.map(read).collect::<PyResult<_>>()?
        };
        // The library would hold such a pattern, but could neither run nor write it.
        if pattern.bounds().is_some_and(|bounds| !Rect::PLANE.contains_rect(bounds)) {
            return Err(PyOverflowError::new_err("a cell lies outside the plane, -2^62 <= x, y < 2^62"));
        }
        Ok(Self(pattern))
    }

    /// The number of live cells.
    #[getter]
    fn population(&self) -> u128 {
        self.0.population()
    }

    /// The least rectangle that holds every live cell, or None if there is none.
    #[getter]
    fn bounds(&self) -> Option<PyRect> {
        self.0.bounds().map(PyRect)
    }

    /// The rule that a universe made from this pattern runs under, such as "B3/S23".
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The generation that a universe made from this pattern starts at.
    #[getter]
    fn generation(&self) -> u64 {
        self.0.generation()
    }

    /// The name, if it has one.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    /// Who found or built it, if that is recorded.
    #[getter]
    fn author(&self) -> Option<&str> {
        self.0.author()
    }

    /// The comments, in order.
    #[getter]
    fn comments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.comments())
    }

    /// The same cells under another rule.
    fn with_rule(&self, rule: &str) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_rule(input::rule_after(self.0.rule(), rule)?)))
    }

    /// The same cells, labelled with another generation.
    fn with_generation(&self, generation: Count) -> Self {
        Self(self.0.clone().with_generation(generation.0))
    }

    /// The same cells under another name. An empty name removes it.
    fn with_name(&self, name: String) -> Self {
        Self(self.0.clone().with_name(name))
    }

    /// The same cells with another author. An empty one removes it.
    fn with_author(&self, author: String) -> Self {
        Self(self.0.clone().with_author(author))
    }

    /// The same cells with these comments in place of the old ones.
    fn with_comments(&self, comments: &Bound<'_, PyAny>) -> PyResult<Self> {
        let comments: Vec<String> =
            comments.extract().map_err(|_| wrong_type("a list of strings", comments))?;
        Ok(Self(self.0.clone().with_comments(comments)))
    }

    /// Whether the cell in column `x` of row `y` is alive.
    fn is_alive(&self, x: i64, y: i64) -> bool {
        self.0.is_alive(Cell::new(x, y))
    }

    /// The state of the cell in column `x` of row `y`.
    fn state(&self, x: i64, y: i64) -> u8 {
        self.0.state(Cell::new(x, y))
    }

    /// A window as a uint8 array, like `to_numpy`, with the state of each cell.
    ///
    /// With no arguments it is the least that holds every cell whose state is not 0.
    #[pyo3(signature = (x=None, y=None, width=None, height=None))]
    fn states<'py>(
        &self,
        py: Python<'py>,
        x: Option<i64>,
        y: Option<i64>,
        width: Option<Count>,
        height: Option<Count>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let window = arguments::window(x, y, width, height)?.or(self.0.extent()).unwrap_or_default();
        arrays::of_window(py, window, |bytes| self.0.read_states(window, bytes))
    }

    /// The cells of each state but 0 that has any, by state.
    fn by_state(&self, py: Python<'_>) -> BTreeMap<u8, Self> {
        py.detach(|| self.0.by_state()).into_iter().map(|(state, cells)| (state, Self(cells))).collect()
    }

    /// For a History or Super pattern, its live cells under the plain rule, which runs many times as fast.
    ///
    /// Any other pattern stays as it is. So does one with state 6, which kills its neighbours.
    fn without_marks(&self, py: Python<'_>) -> Self {
        Self(py.detach(|| self.0.without_marks()))
    }

    /// An iterator over the live cells (x, y), row by row from the top. They are found as they are asked for.
    fn cells(&self, py: Python<'_>) -> PyCells {
        PyCells(py.detach(|| self.0.cells()))
    }

    /// The live cells as an int64 array with the columns x and y, in the order of `cells`.
    fn coordinates<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        arrays::of_coordinates(py, &self.0)
    }

    /// A window as a uint8 array of `height` rows and `width` columns, with 1 for a live cell. See also `states`.
    ///
    /// (x, y) is the window's top-left cell. With no arguments it is the `bounds`.
    #[pyo3(signature = (x=None, y=None, width=None, height=None))]
    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        x: Option<i64>,
        y: Option<i64>,
        width: Option<Count>,
        height: Option<Count>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let window = arguments::window(x, y, width, height)?.or(self.0.bounds()).unwrap_or_default();
        arrays::of_window(py, window, |bytes| self.0.read_bytes(window, bytes))
    }

    /// The pattern moved `dx` cells to the right and `dy` cells down.
    fn shifted(&self, py: Python<'_>, dx: i64, dy: i64) -> PyResult<Self> {
        py.detach(|| self.0.shifted(dx, dy)).map(Self).or_raise()
    }

    /// The pattern moved so that its bounds start at (x, y).
    fn moved_to(&self, py: Python<'_>, x: i64, y: i64) -> PyResult<Self> {
        py.detach(|| self.0.moved_to(Cell::new(x, y))).map(Self).or_raise()
    }

    /// The pattern rotated clockwise or reflected about the cell (0, 0).
    ///
    /// `orientation` is "identity", "rotate90", "rotate180", "rotate270", "flip-left-right",
    /// "flip-top-bottom", "transpose" or "anti-transpose".
    fn oriented(&self, py: Python<'_>, orientation: Named<Orientation>) -> PyResult<Self> {
        py.detach(|| self.0.oriented(orientation.0)).map(Self).or_raise()
    }

    /// The pattern so many generations later.
    #[pyo3(signature = (generations, *, time_limit=None))]
    fn advanced(&self, py: Python<'_>, generations: Count, time_limit: Option<Seconds>) -> PyResult<Self> {
        interruptible(py, time_limit, |control| self.0.advanced_with(generations.0, control)).map(Self)
    }

    /// The pattern after a `Placement`, such as one from `aim`: advanced, turned about (0, 0), and shifted.
    fn placed(&self, py: Python<'_>, placement: &Bound<'_, PyAny>) -> PyResult<Self> {
        let placement = construct::placement(placement)?;
        let Self(later) = self.advanced(py, Count(placement.generations), None)?;
        py.detach(|| later.placed(Placement { generations: 0, ..placement })).map(Self).or_raise()
    }

    /// The part of the pattern inside `window`, which is (x, y, width, height).
    fn cropped(&self, py: Python<'_>, window: PyRect) -> Self {
        Self(py.detach(|| self.0.cropped(window.0)))
    }

    /// Saves the pattern in the format that the file's ending names: .rle, .mc, .cells, .lif or .json, with
    /// .gz after it or not. It warns of what the format cannot hold. A file is replaced only by a complete
    /// one.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let warnings = interruptible(py, None, |control| Writer::new().control(control).save(&self.0, path))?;
        warn(py, &warnings)
    }

    fn __or__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, SetOperation::Union, other)
    }

    fn __and__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, SetOperation::Intersection, other)
    }

    fn __sub__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, SetOperation::Difference, other)
    }

    fn __xor__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, SetOperation::SymmetricDifference, other)
    }

    fn __contains__(&self, cell: &Bound<'_, PyAny>) -> PyResult<bool> {
        match arguments::cell(cell) {
            Err(error) if error.is_instance_of::<PyOverflowError>(cell.py()) => Ok(false),
            cell => Ok(self.0.is_alive(cell?)),
        }
    }

    fn __iter__(&self, py: Python<'_>) -> PyCells {
        self.cells(py)
    }

    fn __bool__(&self) -> bool {
        !self.0.is_empty()
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> bool {
        py.detach(|| self.0 == other.0)
    }

    fn __hash__(&self, py: Python<'_>) -> u64 {
        let mut hasher = DefaultHasher::new();
        py.detach(|| self.0.hash(&mut hasher));
        hasher.finish()
    }

    fn __str__(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_string())
    }

    fn __repr__(&self) -> String {
        let name = self.0.name().map(|name| format!(" {name:?}")).unwrap_or_default();
        let (population, generation, rule) = (self.0.population(), self.0.generation(), self.0.rule());
        format!("<Pattern{name}: population {population}, generation {generation}, rule {rule}>")
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        PyPicture::png_for_notebook(py, self.0.clone().into())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let json = py.detach(|| serde_json::to_string(&self.0)).or_raise()?;
        Ok((py.get_type::<Self>().getattr("_from_json")?, (json,)))
    }

    #[classmethod]
    fn _from_json(class: &Bound<'_, PyType>, json: &str) -> PyResult<Self> {
        class.py().detach(|| serde_json::from_str(json)).map(Self).or_raise()
    }
}

impl PyPattern {
    /// Rust's own operators have no memory budget, and would abort where this raises `MemoryError`.
    fn combined(&self, py: Python<'_>, operation: SetOperation, other: &Self) -> PyResult<Self> {
        interruptible(py, None, |control| self.0.combined(operation, &other.0, control)).map(Self)
    }
}

/// An iterator over live cells (x, y).
#[pyclass(name = "Cells", module = "sparselife")]
pub(crate) struct PyCells(pub(crate) Cells);

#[pymethods]
impl PyCells {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<(i64, i64)>> {
        // `list` and `sum` never look for Ctrl-C themselves, and there may be 10^20 cells.
        py.check_signals()?;
        Ok(self.0.next().map(Into::into))
    }
}

/// The names of the built-in patterns, each of which `Pattern` takes.
#[pyfunction]
pub(crate) fn catalog() -> Vec<&'static str> {
    sparselife::catalog::names().collect()
}

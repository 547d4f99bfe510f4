//! `Universe`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sparselife::{Cell, Engine, Rect, Universe};

use crate::arguments::{self, Count, Named, PyRect, Seconds};
use crate::arrays;
use crate::classes::{PyPattern, PyUniverse};
use crate::errors::OrRaise;
use crate::input;
use crate::pattern::PyCells;
use crate::pictures::PyPicture;
use crate::turns::Turns;
use crate::waiting::advance;

#[pymethods]
impl PyUniverse {
    #[new]
    #[pyo3(signature = (pattern=None, *, rule=None, rules=None, engine=Named(Engine::Auto), threads=None, max_memory=None))]
    #[pyo3(
        text_signature = "(pattern=None, *, rule=None, rules=None, engine='auto', threads=None, max_memory=None)"
    )]
    fn new(
        py: Python<'_>,
        pattern: Option<&Bound<'_, PyAny>>,
        rule: Option<&str>,
        rules: Option<PathBuf>,
        engine: Named<Engine>,
        threads: Option<Count>,
        max_memory: Option<Count>,
    ) -> PyResult<Self> {
        let pattern = input::pattern_or_empty(pattern, rule, rules)?;
        let mut builder = Universe::builder().engine(engine.0).threads(threads.map_or(0, Count::as_usize));
        if let Some(Count(bytes)) = max_memory {
            builder = builder.max_memory(bytes);
        }
        Ok(Self {
            universe: Turns::new(py.detach(|| builder.build(&pattern)).or_raise()?),
            engine: engine.0,
            threads: threads.map(|threads| threads.0),
            max_memory: max_memory.map(|bytes| bytes.0),
        })
    }

    /// Goes exactly `generations` generations on.
    ///
    /// It raises TimeoutError after `time_limit` seconds, MemoryError if the pattern outgrows the memory
    /// budget, and OverflowError if a cell would leave the plane. After any of those, or Ctrl-C, the universe
    /// is at an exact earlier generation, and can be read or advanced again.
    #[pyo3(signature = (generations=Count(1), *, time_limit=None))]
    #[pyo3(text_signature = "($self, generations=1, *, time_limit=None)")]
    fn advance(&self, py: Python<'_>, generations: Count, time_limit: Option<Seconds>) -> PyResult<()> {
        self.universe.take(py, |universe| {
            advance(py, universe, Universe::generation, Universe::advance_with, generations, time_limit)
        })
    }

    /// The present generation.
    #[getter]
    fn generation(&self, py: Python<'_>) -> PyResult<u64> {
        self.with(py, |universe| universe.generation())
    }

    /// The number of live cells.
    #[getter]
    fn population(&self, py: Python<'_>) -> PyResult<u128> {
        self.with(py, |universe| universe.population())
    }

    /// The least rectangle that holds every live cell, or None if there is none.
    #[getter]
    fn bounds(&self, py: Python<'_>) -> PyResult<Option<PyRect>> {
        self.with(py, |universe| universe.bounds().map(PyRect))
    }

    /// The rule that the universe runs under, such as "B3/S23".
    #[getter]
    fn rule(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |universe| universe.rule().to_string())
    }

    /// The engine that is running; never "auto".
    #[getter]
    fn engine(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |universe| universe.engine().to_string())
    }

    /// The bytes that count against the memory budget.
    #[getter]
    fn memory(&self, py: Python<'_>) -> PyResult<u64> {
        self.with(py, |universe| universe.memory())
    }

    /// A copy of the present generation. `restore` goes back to it.
    pub(crate) fn pattern(&self, py: Python<'_>) -> PyResult<PyPattern> {
        self.with(py, |universe| PyPattern(universe.pattern()))
    }

    /// Whether the cell in column `x` of row `y` is alive.
    fn is_alive(&self, py: Python<'_>, x: i64, y: i64) -> PyResult<bool> {
        self.with(py, |universe| universe.is_alive(Cell::new(x, y)))
    }

    /// An iterator over the live cells (x, y), row by row from the top. Later changes do not show in it.
    fn cells(&self, py: Python<'_>) -> PyResult<PyCells> {
        self.with(py, |universe| PyCells(universe.cells()))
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
        let window = arguments::window(x, y, width, height)?;
        self.universe.take(py, |universe| {
            let window = window.or_else(|| universe.bounds()).unwrap_or_default();
            arrays::of_window(py, window, |bytes| universe.read_bytes(window, bytes))
        })
    }

    /// A float64 array of the live cells in each pixel of `window`, which is (x, y, width, height).
    ///
    /// A pixel is `side` cells wide. From 64 on, cells near a pixel's border may be shared with the next.
    fn populations<'py>(&self, py: Python<'py>, window: PyRect, side: Count) -> PyResult<Bound<'py, PyAny>> {
        let (PyRect(window), Count(side)) = (window, side);
        let [rows, columns] = [window.height, window.width].map(|cells| cells.div_ceil(side.max(1)));
        self.universe.take(py, |universe| {
            arrays::filled(py, rows.into(), columns, "float64", |counts| {
                universe.read_populations(window, side, counts)
            })
        })
    }

    /// Makes the cell in column `x` of row `y` alive or dead.
    #[pyo3(signature = (x, y, alive=true))]
    fn set_cell(
        &self,
        py: Python<'_>,
        x: i64,
        y: i64,
        #[pyo3(from_py_with = PyAnyMethods::is_truthy)] alive: bool,
    ) -> PyResult<()> {
        self.with(py, |universe| universe.set_cell(Cell::new(x, y), alive))?.or_raise()
    }

    /// The state of the cell in column `x` of row `y`.
    fn state(&self, py: Python<'_>, x: i64, y: i64) -> PyResult<u8> {
        self.with(py, |universe| universe.state(Cell::new(x, y)))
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
        let window = arguments::window(x, y, width, height)?;
        self.universe.take(py, |universe| {
            let window = window.or_else(|| universe.extent()).unwrap_or_default();
            arrays::of_window(py, window, |bytes| universe.read_states(window, bytes))
        })
    }

    /// Gives the cell in column `x` of row `y` this state. One that the rule lacks is a ValueError.
    fn set_state(&self, py: Python<'_>, x: i64, y: i64, state: i64) -> PyResult<()> {
        let state = arguments::state(state)?;
        self.with(py, |universe| universe.set_state(Cell::new(x, y), state))?.or_raise()
    }

    /// Adds the live cells of `pattern`, where they are.
    fn paste(&self, py: Python<'_>, pattern: &Bound<'_, PyAny>) -> PyResult<()> {
        let input = input::read(pattern, None)?;
        self.with(py, |universe| universe.paste(input.pattern()))?.or_raise()
    }

    /// Makes every cell inside `region` dead. It is (x, y, width, height), or by default everything.
    #[pyo3(signature = (region=None))]
    fn clear(&self, py: Python<'_>, region: Option<PyRect>) -> PyResult<()> {
        let region = region.map_or(Rect::PLANE, |region| region.0);
        self.with(py, |universe| universe.clear(region))?.or_raise()
    }

    /// Goes back to the cells, the generation and the rule of `pattern`. Nested lists and arrays have no rule, and
    /// leave it as it is.
    fn restore(&self, py: Python<'_>, pattern: &Bound<'_, PyAny>) -> PyResult<()> {
        let own_rule = self.with(py, |universe| Named(universe.rule()))?;
        let input = input::read(pattern, input::is_bare_board(pattern)?.then_some(own_rule))?;
        self.with(py, |universe| universe.restore(input.pattern()))?.or_raise()
    }

    /// Runs on under `rule`. If a live cell lies outside its grid, that is a ValueError and nothing changes.
    fn set_rule(&self, py: Python<'_>, rule: &str) -> PyResult<()> {
        let rule = input::rule_after(self.with(py, |universe| universe.rule())?, rule)?;
        self.with(py, |universe| universe.set_rule(rule))?.or_raise()
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let PyPattern(one) = self.pattern(py)?;
        let PyPattern(other) = other.pattern(py)?;
        Ok(one.generation() == other.generation() && one.rule() == other.rule() && py.detach(|| one == other))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |universe| {
            let (population, generation, rule) =
                (universe.population(), universe.generation(), universe.rule());
            format!("<Universe: population {population}, generation {generation}, rule {rule}>")
        })
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        PyPicture::png_for_notebook(py, self.pattern(py)?.0.into())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (PyPattern,))> {
        let options = PyDict::new(py);
        options.set_item("engine", self.engine.to_string())?;
        options.set_item("threads", self.threads)?;
        options.set_item("max_memory", self.max_memory)?;
        let make =
            py.import("functools")?.call_method("partial", (py.get_type::<Self>(),), Some(&options))?;
        Ok((make, (self.pattern(py)?,)))
    }
}

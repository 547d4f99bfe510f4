//! `Board`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use sparselife::bounded::Board;
use sparselife::{Cell, Edges, Rule};

use crate::arguments::{self, Count, Named, PyRect, Seconds};
use crate::classes::{PyBoard, PyPattern};
use crate::errors::OrRaise;
use crate::pictures::{self, PyPicture};
use crate::turns::Turns;
use crate::waiting::advance;
use crate::{arrays, input};

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (source, *, rect=None, edges=None, rule=None))]
    fn new(
        source: &Bound<'_, PyAny>,
        rect: Option<PyRect>,
        edges: Option<&str>,
        rule: Option<Named<Rule>>,
    ) -> PyResult<Self> {
        let (mut loaded, own_edges) = input::read_with_edges(source, rule)?;
        if let Some(PyRect(rect)) = rect {
            let rule = loaded.pattern().rule();
            if rule.grid().edges() != Edges::Dead && rect != rule.grid().rect() {
                let grid = rule.grid().rect();
                return Err(PyValueError::new_err(format!(
                    "the rule {rule} joins the edges of its own grid, {grid}; leave out rect, or the rule's grid"
                )));
            }
            loaded = loaded.cropped(rect);
        }
        let edges = edges.map(arguments::edges).transpose()?.or(own_edges);
        let board = source.py().detach(|| loaded.to_board(edges, sparselife::Control::new())).or_raise()?;
        Ok(Self(Turns::new(board)))
    }

    /// Goes exactly `generations` generations on. Once the board repeats, whole periods are skipped.
    #[pyo3(signature = (generations=Count(1), *, time_limit=None))]
    #[pyo3(text_signature = "($self, generations=1, *, time_limit=None)")]
    fn advance(&self, py: Python<'_>, generations: Count, time_limit: Option<Seconds>) -> PyResult<()> {
        self.0.take(py, |board| {
            advance(py, board, Board::generation, Board::advance_with, generations, time_limit)
        })
    }

    /// Where the board lies on the plane.
    #[getter]
    fn rect(&self, py: Python<'_>) -> PyResult<PyRect> {
        self.with(py, |board| PyRect(board.rect()))
    }

    /// "dead", "torus", or the name of another way to join them.
    #[getter]
    fn edges(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |board| match board.edges() {
            Edges::Dead => "dead".to_owned(),
            joined => joined.to_string(),
        })
    }

    /// The present generation.
    #[getter]
    fn generation(&self, py: Python<'_>) -> PyResult<u64> {
        self.with(py, |board| board.generation())
    }

    /// The number of live cells.
    #[getter]
    fn population(&self, py: Python<'_>) -> PyResult<u128> {
        self.with(py, |board| board.population())
    }

    /// The rule, without a grid.
    #[getter]
    fn rule(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |board| board.rule().to_string())
    }

    /// Whether the cell (x, y) of the plane is alive. The board's first cell is (rect.x, rect.y).
    fn is_alive(&self, py: Python<'_>, x: i64, y: i64) -> PyResult<bool> {
        self.with(py, |board| board.is_alive(Cell::new(x, y)))
    }

    /// Makes the cell (x, y) of the plane alive or dead. It must lie in `rect`.
    #[pyo3(signature = (x, y, alive=true))]
    fn set_cell(
        &self,
        py: Python<'_>,
        x: i64,
        y: i64,
        #[pyo3(from_py_with = PyAnyMethods::is_truthy)] alive: bool,
    ) -> PyResult<()> {
        self.with(py, |board| board.set_cell(Cell::new(x, y), alive))?.or_raise()
    }

    /// The whole board as a uint8 array.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.0.take(py, |board| arrays::of_window(py, board.rect(), |bytes| board.copy_to_flat(bytes)))
    }

    /// The whole board as nested lists.
    fn to_list(&self, py: Python<'_>) -> PyResult<Vec<Vec<i8>>> {
        self.with(py, |board| board.to_rows())
    }

    /// A copy of the live cells, on the infinite board.
    fn pattern(&self, py: Python<'_>) -> PyResult<PyPattern> {
        self.with(py, |board| PyPattern(board.to_pattern()))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let other = other.with(py, |board| board.clone())?;
        self.with(py, |board| *board == other)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |board| {
            format!(
                "<Board: {}, population {}, generation {}>",
                board.rect(),
                board.population(),
                board.generation()
            )
        })
    }

    fn _repr_png_(this: &Bound<'_, Self>) -> PyResult<Vec<u8>> {
        PyPicture::png_for_notebook(this.py(), pictures::scene(this)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let json = self.with(py, |board| serde_json::to_string(board))?.or_raise()?;
        Ok((py.get_type::<Self>().getattr("_from_json")?, (json,)))
    }

    #[classmethod]
    fn _from_json(_class: &Bound<'_, PyType>, json: &str) -> PyResult<Self> {
        Ok(Self(Turns::new(serde_json::from_str(json).or_raise()?)))
    }
}

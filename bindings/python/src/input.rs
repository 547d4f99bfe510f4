//! Whatever Python may give where a pattern is wanted.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PySequence, PyString, PyTuple};
use sparselife::bounded::Board;
use sparselife::format::Reader;
use sparselife::{Pattern, Rect, Rule};

use crate::arguments::Named;
use crate::errors::{OrRaise, warn, wrong_type};
use crate::pattern::PyPattern;
use crate::universe::PyUniverse;
use crate::waiting::interruptible;
use crate::{arrays, rows};

pub(crate) struct Input {
    pub(crate) pattern: Pattern,
    /// The whole board, dead cells included, if the pattern was given as one.
    pub(crate) drawn: Option<Rect>,
}

impl Input {
    /// Reads `source`. A `rule` takes the place of its own.
    pub(crate) fn read(source: &Bound<'_, PyAny>, rule: Option<Named<Rule>>) -> PyResult<Self> {
        let py = source.py();
        let mut input = if let Ok(pattern) = source.cast::<PyPattern>() {
            Self { pattern: pattern.get().0.clone(), drawn: None }
        } else if let Ok(universe) = source.cast::<PyUniverse>() {
            Self { pattern: universe.get().pattern(py)?.0, drawn: None }
        } else if source.is_instance_of::<PyString>() || source.hasattr("__fspath__")? {
            return Self::load(py, source.extract()?, rule);
        } else {
            let board = board(source)?;
            Self { pattern: py.detach(|| board.to_pattern()), drawn: Some(board.rect()) }
        };
        if let Some(Named(rule)) = rule {
            input.pattern = input.pattern.with_rule(rule);
            input.centre_on(rule.grid().rect()).or_raise()?;
        }
        Ok(input)
    }

    /// A board has no place of its own. If it does not fit `grid` at (0, 0), it goes in the middle, as one that
    /// is read from text does.
    fn centre_on(&mut self, grid: Rect) -> sparselife::Result<()> {
        let Some(board) = self.drawn.filter(|&board| !grid.contains_rect(board)) else { return Ok(()) };
        let x = -(board.width as i64 / 2);
        let y = -(board.height as i64 / 2);
        self.pattern = self.pattern.shifted(x, y)?;
        self.drawn = Some(Rect { x, y, ..board });
        Ok(())
    }

    /// The pattern of `source`, or one with no cells.
    pub(crate) fn read_or_empty(
        source: Option<&Bound<'_, PyAny>>,
        rule: Option<Named<Rule>>,
    ) -> PyResult<Pattern> {
        match source {
            Some(source) => Ok(Self::read(source, rule)?.pattern),
            None => Ok(Pattern::new().with_rule(rule.map_or(Rule::LIFE, |rule| rule.0))),
        }
    }

    fn load(py: Python<'_>, source: PathBuf, rule: Option<Named<Rule>>) -> PyResult<Self> {
        let mut reader = Reader::new();
        if let Some(Named(rule)) = rule {
            reader = reader.rule(rule);
        }
        let loaded = interruptible(py, None, |control| reader.control(control).load(source))?;
        warn(py, loaded.warnings())?;
        Ok(Self { drawn: loaded.board(), pattern: loaded.into_pattern() })
    }
}

fn board(source: &Bound<'_, PyAny>) -> PyResult<Board> {
    if arrays::is_array(source)? {
        return arrays::board(source);
    }
    let expected = "a Pattern, a Universe, a name, a text, a path, nested lists or an array";
    let is_bytes = source.is_instance_of::<PyBytes>();
    let Some(sequence) = source.cast::<PySequence>().ok().filter(|_| !is_bytes) else {
        return Err(wrong_type(&format!("{expected} (Pattern.from_cells takes cells)"), source));
    };
    // [(0, 0), (0, 1), (1, 0), (1, 1)] is meant as a block, but it would pass for a board of two columns.
    if sequence.len()? > 0 && sequence.get_item(0)?.cast::<PyTuple>().is_ok_and(|first| first.len() == 2) {
        return Err(PyTypeError::new_err(
            "pairs could be cells or rows: give cells to Pattern.from_cells, and rows as lists",
        ));
    }
    rows::board(source)
}

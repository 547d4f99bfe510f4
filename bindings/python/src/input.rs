//! Whatever Python may give where a pattern is wanted.

use std::path::PathBuf;

use pyo3::exceptions::{PyNotADirectoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PySequence, PyString, PyTuple};
use sparselife::bounded::Board;
use sparselife::format::{Loaded, Reader};
use sparselife::{Edges, Pattern, Rule};

use crate::arguments::Named;
use crate::classes::{PyBoard, PyPattern, PyUniverse};
use crate::errors::{OrRaise, warn, wrong_type};
use crate::waiting::interruptible;
use crate::{arrays, rows};

/// Reads `source`. A `rule` takes the place of its own. A `Board` with joined edges is refused, since they would be lost.
pub(crate) fn read(source: &Bound<'_, PyAny>, rule: Option<Named<Rule>>) -> PyResult<Loaded> {
    read_with(Reader::new(), source, rule.map(|Named(rule)| rule))
}

/// Like [`read`], for a caller that keeps the edges of a `Board`. It gets them too, if `source` is one.
pub(crate) fn read_with_edges(
    source: &Bound<'_, PyAny>,
    rule: Option<Named<Rule>>,
) -> PyResult<(Loaded, Option<Edges>)> {
    let Some(board) = own_board(source)? else { return Ok((read(source, rule)?, None)) };
    let loaded = read_board(source.py(), Reader::new(), &board, rule.map(|Named(rule)| rule))?;
    Ok((loaded, Some(board.edges())))
}

/// A copy of `source`, if it is a `Board`.
pub(crate) fn own_board(source: &Bound<'_, PyAny>) -> PyResult<Option<Board>> {
    let Ok(board) = source.cast::<PyBoard>() else { return Ok(None) };
    board.get().with(source.py(), |board| Some(board.clone()))
}

/// Reads some `sources` that are used together, so that a name or a code takes the rule of the others.
pub(crate) fn read_together<'py>(
    sources: impl IntoIterator<Item = Bound<'py, PyAny>>,
    rule: Option<Named<Rule>>,
) -> PyResult<Vec<Pattern>> {
    let all: Vec<Loaded> = sources.into_iter().map(|source| read(&source, rule)).collect::<PyResult<_>>()?;
    Ok(all.iter().map(|loaded| loaded.pattern().clone().with_rule(loaded.rule_among(&all))).collect())
}

fn read_with(mut reader: Reader, source: &Bound<'_, PyAny>, rule: Option<Rule>) -> PyResult<Loaded> {
    let py = source.py();
    let under_rule = |pattern: Pattern| {
        let rule = rule.unwrap_or(pattern.rule());
        Loaded::from(pattern.with_rule(rule))
    };
    if let Some(rule) = rule {
        reader = reader.rule(rule);
    }
    if let Ok(pattern) = source.cast::<PyPattern>() {
        Ok(under_rule(pattern.get().0.clone()))
    } else if let Ok(universe) = source.cast::<PyUniverse>() {
        Ok(under_rule(universe.get().with(py, |universe| universe.pattern())?))
    } else if is_name(source)? {
        let source: PathBuf = source.extract()?;
        let loaded = interruptible(py, None, |control| reader.control(control).load(source))?;
        warn(py, loaded.warnings())?;
        Ok(loaded)
    } else {
        let board = board(source)?;
        if board.edges() != Edges::Dead {
            let edges = board.edges();
            return Err(PyValueError::new_err(format!(
                "this Board is a {edges}, whose edges would be lost here; its pattern() gives the cells alone"
            )));
        }
        read_board(py, reader, &board, rule)
    }
}

fn read_board(py: Python<'_>, reader: Reader, board: &Board, rule: Option<Rule>) -> PyResult<Loaded> {
    let reader = reader.rule(rule.unwrap_or(board.rule()));
    interruptible(py, None, |control| reader.control(control).read_board(board))
}

/// The patterns of a file or a text that has many, or of an iterable of sources.
pub(crate) fn read_all(sources: &Bound<'_, PyAny>, rule: Option<Named<Rule>>) -> PyResult<Vec<Pattern>> {
    if let Ok(only) = sources.cast::<PyPattern>() {
        // It can be iterated too, but over its cells.
        return Ok(vec![read(only, rule)?.into_pattern()]);
    } else if !is_name(sources)? {
        return sources.try_iter()?.map(|source| Ok(read(&source?, rule)?.into_pattern())).collect();
    }
    let source: PathBuf = sources.extract()?;
    let all: Vec<Loaded> = interruptible(sources.py(), None, |control| {
        let mut reader = Reader::new().control(control.max_memory(None));
        if let Some(Named(rule)) = rule {
            reader = reader.rule(rule);
        }
        reader.load_all(source).collect()
    })?;
    all.iter().try_for_each(|loaded| warn(sources.py(), loaded.warnings()))?;
    Ok(all.into_iter().map(Loaded::into_pattern).collect())
}

/// The pattern of `source`, or one with no cells. Rule files are looked for in the folder `rules`, and beside `source`.
pub(crate) fn pattern_or_empty(
    source: Option<&Bound<'_, PyAny>>,
    rule: Option<&str>,
    rules: Option<PathBuf>,
) -> PyResult<Pattern> {
    let mut reader = Reader::new();
    if let Some(folder) = rules {
        // A rule of the same name elsewhere must not be run in place of the one that was meant.
        std::fs::read_dir(&folder)
            .map_err(|cause| PyNotADirectoryError::new_err(format!("{}: {cause}", folder.display())))?;
        reader = reader.rules(folder);
    }
    let Some(source) = source else {
        let rule = rule.map(|text| reader.find_rule(text, None)).transpose().or_raise()?;
        return Ok(Pattern::new().with_rule(rule.unwrap_or_default()));
    };
    let loaded = match rule {
        None => read_with(reader, source, None),
        Some(text) if is_name(source)? => read_with(reader.rule_named(text), source, None),
        Some(text) => {
            // Of the other sources, only a pattern or a universe can have a rule file.
            let own_rule = match (source.cast::<PyPattern>(), source.cast::<PyUniverse>()) {
                (Ok(pattern), _) => pattern.get().0.rule(),
                (_, Ok(universe)) => universe.get().with(source.py(), |universe| universe.rule())?,
                _ => Rule::LIFE,
            };
            let rule = reader.clone().known_rule(own_rule).find_rule(text, None).or_raise()?;
            read_with(reader, source, Some(rule))
        }
    };
    Ok(loaded?.into_pattern())
}

/// The rule of `text`, which may name the file of the `present` rule.
pub(crate) fn rule_after(present: Rule, text: &str) -> PyResult<Rule> {
    Reader::new().known_rule(present).find_rule(text, None).or_raise()
}

/// Whether `source` is nested lists or an array, which have no rule of their own.
pub(crate) fn is_bare_board(source: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(!(source.is_instance_of::<PyPattern>()
        || source.is_instance_of::<PyUniverse>()
        || source.is_instance_of::<PyBoard>()
        || is_name(source)?))
}

fn is_name(source: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(source.is_instance_of::<PyString>() || source.hasattr("__fspath__")?)
}

fn board(source: &Bound<'_, PyAny>) -> PyResult<Board> {
    if let Some(board) = own_board(source)? {
        return Ok(board);
    } else if arrays::is_array(source)? {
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

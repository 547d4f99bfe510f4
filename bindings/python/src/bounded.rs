//! The bounded board: `game_of_life`, `compare`, and the core of `check`.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sparselife::bounded::{self, Answers, Checker};
use sparselife::{Rule, Universe};

use crate::arguments::{Count, Named, PyRect, Seconds};
use crate::classes::PyPattern;
use crate::errors::OrRaise;
use crate::input;
use crate::records::record;
use crate::waiting::interruptible;
use crate::{arrays, rows};

type Rows = Vec<Vec<i64>>;

/// Advances a board of 0 and 1 by one generation of B3/S23, in place. Everything outside it is dead.
///
/// `board` is nested lists, or an array of any integer type or bool. If it is no board, TypeError or
/// ValueError says where the fault is, and nothing has changed.
#[pyfunction]
pub(crate) fn game_of_life(board: &Bound<'_, PyAny>) -> PyResult<()> {
    if arrays::is_array(board)? { arrays::game_of_life(board) } else { rows::game_of_life(board) }
}

/// Runs `pattern` for `generations`, both on a board with dead edges and on the infinite board.
///
/// `pattern` is nested lists, an array, or anything else that `Pattern` takes. `board` is (x, y, width,
/// height), and may be vast. By default it is the array itself, or else the pattern's bounds. A rule's bounded plane
/// is the board, and a torus is refused.
#[pyfunction]
#[pyo3(signature = (pattern, generations, *, board=None, rule=None, max_memory=None, time_limit=None))]
pub(crate) fn compare<'py>(
    pattern: &Bound<'py, PyAny>,
    generations: Count,
    board: Option<PyRect>,
    rule: Option<Named<Rule>>,
    max_memory: Option<Count>,
    time_limit: Option<Seconds>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = pattern.py();
    let input = input::read(pattern, rule)?;
    let (start, own_board) = input.to_compare(None, None).or_raise()?;
    let board = board.map_or(own_board, |board| board.0);
    let comparison = interruptible(py, time_limit, |control| {
        let control = control.max_memory(max_memory.map(|bytes| bytes.0));
        bounded::compare_pattern_with(&start, board, generations.0, &Universe::builder(), control)
    })?;
    record!(
        py,
        Comparison {
            board: PyRect(comparison.board()),
            generations: comparison.generations(),
            first_escape: comparison.first_escape(),
            first_difference: comparison.first_difference(),
            smallest_board: comparison.smallest_board().map(PyRect),
            differing_cells: PyPattern(py.detach(|| comparison.differing_cells())),
            bounded: PyPattern(comparison.bounded().clone()),
            unbounded: PyPattern(comparison.unbounded().clone()),
        }
    )
}

/// Checks `solve`, which takes a list of boards and returns its answers and a fault or None.
///
/// The result is None if it passes, and otherwise the counterexample's text, board, expected and actual
/// result.
#[pyfunction]
pub(crate) fn check_batches<'py>(
    solve: &Bound<'py, PyAny>,
    seed: Count,
    random_boards: Count,
    empty_boards: bool,
) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let checker =
        Checker::new().seed(seed.0).random_boards(random_boards.as_usize()).empty_boards(empty_boards);
    let verdict = checker.check_batches(|boards: &[Rows]| {
        let (answers, fault): (Vec<Rows>, Option<String>) = solve.call1((boards,))?.extract()?;
        PyResult::Ok(match fault {
            Some(fault) => Answers::new(answers).with_fault(fault),
            None => Answers::new(answers),
        })
    })?;
    let Some(found) = verdict.counterexample() else { return Ok(None) };
    (found.to_string(), found.board(), found.expected(), found.actual()).into_pyobject(solve.py()).map(Some)
}

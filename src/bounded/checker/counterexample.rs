//! A board that a solution gets wrong, and what is known about why.

use std::fmt;

use super::boards::next_generation;
use super::{Mistake, Rows, drawing};
use crate::bounded::CellValue;
use crate::bounded::rows::{Place, Shape};

/// A board that an implementation gets wrong.
///
/// Its text gives the board and both results, draws them with the wrong cells marked, and explains the
/// [mistakes](Self::mistakes).
///
/// ```
/// let does_nothing = sparselife::bounded::check(|_: &mut Vec<Vec<i32>>| {}).unwrap_err();
/// assert!(does_nothing.to_string().starts_with("board:    [[1]]\nexpected: [[0]]\nactual:   [[1]]\n"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample<C> {
    board: Rows<C>,
    expected: Rows<C>,
    /// The result, or the fault.
    actual: Result<Rows<C>, String>,
    pub(super) mistakes: Vec<Mistake>,
    stderr: Option<Box<str>>,
}

impl<C: CellValue> Counterexample<C> {
    pub(super) fn new(board: Rows<C>, actual: Result<Rows<C>, String>, stderr: Option<String>) -> Self {
        let stderr = stderr.map(String::into_boxed_str);
        Self { expected: next_generation(&board), board, actual, mistakes: Vec::new(), stderr }
    }

    /// The board that the implementation was given.
    pub fn board(&self) -> &[Vec<C>] {
        &self.board
    }

    /// The right result.
    pub fn expected(&self) -> &[Vec<C>] {
        &self.expected
    }

    /// The implementation's result, or `None` if it had a [fault](Self::fault).
    pub fn actual(&self) -> Option<&[Vec<C>]> {
        self.actual.as_deref().ok()
    }

    /// What happened instead of a result: a word or two such as `panicked`, then a colon and the details.
    pub fn fault(&self) -> Option<&str> {
        self.actual.as_ref().err().map(String::as_str)
    }

    /// The classic mistakes that together account for the implementation's results on dozens of other boards.
    /// There are none if it is wrong in some other way.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// What the solution [wrote to its standard error](super::Answers::with_stderr) when it failed.
    pub fn stderr(&self) -> Option<&str> {
        self.stderr.as_deref()
    }

    pub(super) fn fails_alone(&self) -> bool {
        !self.mistakes.contains(&Mistake::DependsOnEarlierBoards)
    }

    /// The implementation's result, if it can be compared cell by cell.
    pub(super) fn actual_of_right_shape(&self) -> Option<&[Vec<C>]> {
        self.actual().filter(|actual| Shape::unchecked(&self.board).is_shape_of(actual))
    }

    /// The cells in which such a result is wrong, in reading order.
    pub(super) fn wrong_cells(&self) -> impl Iterator<Item = Place> {
        self.actual_of_right_shape().into_iter().flat_map(move |actual| {
            let places = Shape::unchecked(actual).places();
            let wrong =
                places.filter(move |&(row, column)| actual[row][column] != self.expected[row][column]);
            wrong.map(|(row, column)| Place { row, column })
        })
    }
}

impl<C: CellValue> fmt::Display for Counterexample<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "board:    {:?}", self.board)?;
        writeln!(f, "expected: {:?}", self.expected)?;
        match &self.actual {
            Ok(actual) => write!(f, "actual:   {actual:?}")?,
            Err(fault) => f.write_str(fault)?,
        }
        if Shape::unchecked(&self.board).cells() > 0 {
            write!(f, "\n\n{}", drawing::side_by_side(self))?;
        }
        for mistake in &self.mistakes {
            write!(f, "\n\n{mistake}")?;
        }
        Ok(())
    }
}

impl<C: CellValue> std::error::Error for Counterexample<C> {}

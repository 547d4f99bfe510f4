//! What one run of a solution gave.

use super::Rows;

/// What a solution gave for one batch of boards; see [`Checker::check_batches`](super::Checker::check_batches).
///
/// ```
/// use sparselife::bounded::Answers;
///
/// let one_answer_then_a_crash = Answers::new(vec![vec![vec![0, 0]]])
///     .with_fault("crashed: it exited with status 1")
///     .with_stderr("IndexError: list index out of range");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Answers<C> {
    pub(super) boards: Vec<Rows<C>>,
    fault: Option<String>,
    pub(super) stderr: Option<String>,
}

impl<C> Answers<C> {
    /// The next generations that the solution gave, in order. They may have any shape and any values, and
    /// there may be too few or too many.
    pub fn new(boards: Vec<Vec<Vec<C>>>) -> Self {
        Self { boards, fault: None, stderr: None }
    }

    /// Says that after these answers the solution crashed, hung or gave something that is no board. The text
    /// becomes the [`fault`](super::Counterexample::fault) of the failure. The checker works out which board caused it.
    pub fn with_fault(self, fault: impl Into<String>) -> Self {
        Self { fault: Some(fault.into()), ..self }
    }

    /// Adds what the solution wrote to its standard error, for the failure's [`stderr`](super::Counterexample::stderr).
    pub fn with_stderr(self, stderr: impl Into<String>) -> Self {
        Self { stderr: Some(stderr.into()), ..self }
    }

    /// The fault, if there is one. Not giving just one answer for each of `asked` boards is a fault too.
    pub(super) fn fault(&self, asked: usize) -> Option<String> {
        let given = self.boards.len();
        let boards = if asked == 1 { "1 board".to_owned() } else { format!("{asked} boards") };
        if self.fault.is_some() || given == asked {
            self.fault.clone()
        } else if given < asked {
            Some(format!("stopped early: it answered {given} of {boards}"))
        } else {
            Some(format!("bad output: it gave {given} answers for {boards}"))
        }
    }
}

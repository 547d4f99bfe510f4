//! Running the solution on batches of boards, and finding the board that a failure belongs to.
//!
//! The first board without a right answer need not be the one at fault. A program that buffers its output
//! loses right answers when it crashes, and one that skips a line shifts all the later ones. So a board is
//! blamed only after it has been tried alone.

use super::boards::next_generation;
use super::{Answers, Counterexample, Mistake, Rows, Verdict};
use crate::bounded::CellValue;
use crate::bounded::rows::Shape;

/// Any batch is full at this many cells. The boards of the default checker fit in one.
pub(super) const MOST_BATCH_CELLS: usize = 1 << 20;

type Solve<'a, C, E> = &'a mut dyn FnMut(&[Rows<C>]) -> Result<Answers<C>, E>;

/// The solution that is being checked.
pub(super) struct Solution<'a, C, E> {
    solve: Solve<'a, C, E>,
    /// A function costs nothing to call, so it is given no board beyond the first that fails.
    takes_batches: bool,
}

/// A batch that went wrong.
struct Failure<C> {
    batch_length: usize,
    /// How many answers were right before the first that was wrong or missing.
    right_answers: usize,
    /// The place in the batch of the board that is blamed. For a fault that is the last board.
    index: usize,
    counterexample: Counterexample<C>,
}

impl<'a, C: CellValue, E> Solution<'a, C, E> {
    pub(super) fn in_batches(solve: Solve<'a, C, E>) -> Self {
        Self { solve, takes_batches: true }
    }

    pub(super) fn one_by_one(solve: Solve<'a, C, E>) -> Self {
        Self { solve, takes_batches: false }
    }

    /// An answer for each board, right or wrong; or `None` if there was a fault.
    pub(super) fn answers(&mut self, boards: &[Rows<C>]) -> Result<Option<Vec<Rows<C>>>, E> {
        let answers = (self.solve)(boards)?;
        Ok(answers.fault(boards.len()).is_none().then_some(answers.boards))
    }

    /// Tries `boards` up to the first that fails. The first batch has about `batch_cells`, and later ones more.
    pub(super) fn try_until_failure(
        &mut self,
        mut boards: impl Iterator<Item = Rows<C>>,
        mut batch_cells: usize,
    ) -> Result<Verdict<C>, E> {
        let mut passed = 0;
        loop {
            let batch = next_batch(&mut boards, if self.takes_batches { batch_cells } else { 0 });
            if batch.is_empty() {
                return Ok(Verdict { boards: passed, counterexample: None });
            }
            if let Some(failure) = self.try_batch(&batch)? {
                let Failure { index, counterexample, .. } = self.find_cause(&batch, failure)?;
                return Ok(Verdict { boards: passed + index + 1, counterexample: Some(counterexample) });
            }
            passed += batch.len();
            batch_cells = (4 * batch_cells).min(MOST_BATCH_CELLS);
        }
    }

    /// Runs the solution once, on a batch that is not empty.
    fn try_batch(&mut self, batch: &[Rows<C>]) -> Result<Option<Failure<C>>, E> {
        let mut answers = (self.solve)(batch)?;
        let pairs = batch.iter().zip(&answers.boards);
        let right_answers = pairs.take_while(|&(board, answer)| *answer == next_generation(board)).count();
        let (index, actual) = match answers.fault(batch.len()) {
            Some(fault) => (batch.len() - 1, Err(fault)),
            None if right_answers == batch.len() => return Ok(None),
            None => (right_answers, Ok(answers.boards.swap_remove(right_answers))),
        };
        let counterexample = Counterexample::new(batch[index].clone(), actual, answers.stderr);
        Ok(Some(Failure { batch_length: batch.len(), right_answers, index, counterexample }))
    }

    /// Turns the `failure` of a whole batch into that of one board, if possible one that fails alone.
    fn find_cause(&mut self, batch: &[Rows<C>], mut failure: Failure<C>) -> Result<Failure<C>, E> {
        if failure.counterexample.fault().is_some() && batch.len() > 1 {
            // The cause is most likely at or soon after the first answer that is not right.
            let suspect = failure.right_answers;
            if suspect > 0
                && let Some(shortest) = self.shortest_failure(&batch[suspect..])?
            {
                let found = self.retry_alone(shortest)?;
                if found.counterexample.fails_alone() {
                    return Ok(Failure { index: suspect + found.index, ..found });
                }
            }
            failure = self.shortest_failure(batch)?.unwrap_or(failure);
        }
        self.retry_alone(failure)
    }

    /// Tries the blamed board without the others. If it passes then, the failure is marked as depending on them.
    fn retry_alone(&mut self, mut failure: Failure<C>) -> Result<Failure<C>, E> {
        if failure.batch_length == 1 {
            return Ok(failure);
        }
        if let Some(alone) = self.try_batch(&[failure.counterexample.board().to_vec()])? {
            return Ok(Failure { index: failure.index, ..alone });
        }
        failure.counterexample.mistakes = vec![Mistake::DependsOnEarlierBoards];
        Ok(failure)
    }

    /// Finds the fewest boards from the start of `boards` that fail as a batch.
    ///
    /// The batch doubles until it fails, and then the gap is halved. So an early cause takes few runs, and
    /// few of them fail, which matters when each failure is a wait for a time limit.
    fn shortest_failure(&mut self, boards: &[Rows<C>]) -> Result<Option<Failure<C>>, E> {
        let mut longest_passing = 0;
        let mut shortest_failing = boards.len() + 1;
        let mut found = None;
        while longest_passing + 1 < shortest_failing {
            let length = (2 * longest_passing + 1).min(longest_passing.midpoint(shortest_failing));
            match self.try_batch(&boards[..length])? {
                Some(failure) => {
                    shortest_failing = length;
                    found = Some(failure);
                }
                None => longest_passing = length,
            }
        }
        Ok(found)
    }
}

/// Takes boards until they have `cells` cells, and at least one board if there is any.
fn next_batch<C>(boards: &mut impl Iterator<Item = Rows<C>>, cells: usize) -> Vec<Rows<C>> {
    let mut batch = Vec::new();
    let mut taken = 0;
    for board in boards {
        taken += Shape::unchecked(&board).cells();
        batch.push(board);
        if taken >= cells {
            break;
        }
    }
    batch
}

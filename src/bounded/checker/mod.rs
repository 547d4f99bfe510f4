//! Testing someone else's bounded Life against [`copy`](super::copy).
//!
//! 1. The [`boards`] are tried from small to large. They go to the [`solution`] in batches, because it may be
//!    a program that is slow to start.
//! 2. The first board that fails is [shrunk](shrink) for as long as it still fails.
//! 3. The [`diagnosis`] tries more boards, to see whether a classic [`Mistake`] explains all the answers.

mod answers;
mod boards;
mod counterexample;
mod diagnosis;
mod drawing;
mod imitation;
mod mistake;
mod shrink;
mod solution;
mod verdict;

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use answers::Answers;
pub use counterexample::Counterexample;
pub use mistake::Mistake;
use solution::{MOST_BATCH_CELLS, Solution};
pub use verdict::Verdict;

use super::CellValue;

type Rows<C> = Vec<Vec<C>>;

/// Tests an implementation of one bounded generation with the default [`Checker`].
///
/// ```
/// use sparselife::bounded::{self, Mistake};
///
/// assert!(bounded::check(|board: &mut Vec<Vec<i32>>| bounded::second_bit(board).unwrap()).is_ok());
///
/// let does_nothing = bounded::check(|_: &mut Vec<Vec<i32>>| {}).unwrap_err();
/// assert_eq!(does_nothing.board(), [[1]]);
/// assert_eq!(does_nothing.expected(), [[0]]);
/// assert_eq!(does_nothing.mistakes(), [Mistake::ChangesNothing]);
/// ```
///
/// # Errors
///
/// A small board on which `step` gives a wrong result or panics.
pub fn check<C: CellValue>(step: impl FnMut(&mut Vec<Vec<C>>)) -> Result<(), Counterexample<C>> {
    Checker::new().check(step)
}

/// Tests your own implementation of one generation of B3/S23 on a board with dead edges.
///
/// It tries every board of up to nine cells, then single rows, single columns and sizes around
/// those of machine words, then seeded random boards.
///
/// ```
/// use sparselife::bounded::{self, Checker};
///
/// let checker = Checker::new().seed(7).random_boards(50).empty_boards(true);
/// assert!(checker.check(|board: &mut Vec<Vec<bool>>| bounded::row_buffer(board).unwrap()).is_ok());
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    seed: u64,
    random_boards: usize,
    empty_boards: bool,
}

impl Default for Checker {
    fn default() -> Self {
        Self { seed: 0, random_boards: 500, empty_boards: false }
    }
}

impl Checker {
    /// A checker with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The seed of the random boards; 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many random boards to try; 500 by default.
    pub fn random_boards(self, random_boards: usize) -> Self {
        Self { random_boards, ..self }
    }

    /// Whether to try boards with no rows or no columns too. By default they are left out, as the
    /// classic exercise leaves them out.
    pub fn empty_boards(self, empty_boards: bool) -> Self {
        Self { empty_boards, ..self }
    }

    /// Calls `step` on each board, which it should advance by one generation.
    ///
    /// # Errors
    ///
    /// A small board on which `step` gives a wrong result or panics.
    pub fn check<C: CellValue>(
        &self,
        mut step: impl FnMut(&mut Vec<Vec<C>>),
    ) -> Result<(), Counterexample<C>> {
        let mut solve = |boards: &[Rows<C>]| Ok::<_, Infallible>(answers_of_function(&mut step, boards));
        let Ok(verdict) = self.judge(&mut Solution::one_by_one(&mut solve));
        verdict.into_result()
    }

    /// Tests a solution that takes many boards at a time, such as another program.
    ///
    /// Each call of `solve` should start the solution afresh, give it the boards, and return its [`Answers`].
    /// With the default options a right solution is called once. A wrong one is called again for each round of
    /// shrinking.
    ///
    /// ```
    /// use sparselife::bounded::{self, Answers, Checker};
    ///
    /// let verdict = Checker::new().check_batches(|boards: &[Vec<Vec<u8>>]| {
    ///     // Like a program that crashes before it has flushed its output.
    ///     if boards.iter().any(|board| board.len() > 20) {
    ///         return Ok(Answers::new(Vec::new()).with_fault("crashed: too many rows"));
    ///     }
    ///     let mut next = boards.to_vec();
    ///     next.iter_mut().try_for_each(|board| bounded::game_of_life(board))?;
    ///     Ok::<_, sparselife::Error>(Answers::new(next))
    /// })?;
    /// assert_eq!(verdict.counterexample().unwrap().board(), [[0]; 21]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first error of `solve`, which ends the check at once. It is for what is not the solution's fault,
    /// such as Ctrl-C.
    pub fn check_batches<C: CellValue, E>(
        &self,
        mut solve: impl FnMut(&[Vec<Vec<C>>]) -> Result<Answers<C>, E>,
    ) -> Result<Verdict<C>, E> {
        self.judge(&mut Solution::in_batches(&mut solve))
    }

    fn judge<C: CellValue, E>(&self, solution: &mut Solution<C, E>) -> Result<Verdict<C>, E> {
        let mut verdict = solution.try_until_failure(boards::all(self), MOST_BATCH_CELLS)?;
        // A failure that depends on earlier boards has its explanation already, and cannot be shrunk.
        if let Some(first) = verdict.counterexample.take_if(|first| first.fails_alone()) {
            let mut smallest = shrink::smallest_failure(solution, first)?;
            smallest.mistakes = diagnosis::mistakes(solution, &smallest)?;
            verdict.counterexample = Some(smallest);
        }
        Ok(verdict)
    }
}

/// Calls `step` on a copy of each board, until it panics.
fn answers_of_function<C: CellValue>(step: &mut impl FnMut(&mut Rows<C>), boards: &[Rows<C>]) -> Answers<C> {
    let mut results = Vec::new();
    for board in boards {
        let mut result = board.clone();
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| step(&mut result))) {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let literal = panic.downcast_ref::<&str>().copied();
            let message = formatted.or(literal).unwrap_or("no message");
            return Answers::new(results).with_fault(format!("panicked: {message}"));
        }
        results.push(result);
    }
    Answers::new(results)
}

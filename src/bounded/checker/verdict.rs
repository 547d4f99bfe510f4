//! The outcome of a whole check.

use super::Counterexample;

/// The outcome of [`Checker::check_batches`](super::Checker::check_batches).
///
/// ```
/// use sparselife::bounded::{Answers, Checker};
///
/// let echo = |boards: &[Vec<Vec<u8>>]| Ok::<_, std::io::Error>(Answers::new(boards.to_vec()));
/// let verdict = Checker::new().check_batches(echo)?;
/// assert_eq!(verdict.boards(), 2); // [[0]] is right, and [[1]] is not
/// assert!(verdict.into_result().is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Verdict<C> {
    pub(super) boards: usize,
    pub(super) counterexample: Option<Counterexample<C>>,
}

impl<C> Verdict<C> {
    /// How many boards were tried: all of them, or those up to and including the first that failed.
    pub fn boards(&self) -> usize {
        self.boards
    }

    /// A small board that the solution gets wrong, or `None` if it passed.
    pub fn counterexample(&self) -> Option<&Counterexample<C>> {
        self.counterexample.as_ref()
    }

    /// The outcome as [`check`](super::check) gives it.
    ///
    /// # Errors
    ///
    /// The counterexample, if there is one.
    pub fn into_result(self) -> Result<(), Counterexample<C>> {
        self.counterexample.map_or(Ok(()), Err)
    }
}

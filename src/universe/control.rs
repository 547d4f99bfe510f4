//! Watching and stopping a long run.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::{Engine, Error, ErrorKind, Result};

type Callback<'a> = Box<dyn FnMut(Progress) + Send + 'a>;

/// A time limit, a cancel token and a progress callback for [`Universe::advance_with`].
///
/// All three are heeded about once a millisecond, also in the middle of one HashLife jump. Only a
/// single generation of a very large pattern, a garbage collection or a change of engine is not
/// interrupted.
///
/// ```
/// use std::time::Duration;
/// use sparselife::{CancelToken, Control, ErrorKind, Universe, catalog};
///
/// let mut universe = Universe::new(&catalog::get("gosper-gun")?);
/// let token = CancelToken::new(); // a clone of it can cancel from another thread
/// let control = Control::new()
///     .time_limit(Duration::from_secs(60))
///     .cancel_token(&token)
///     .on_progress(|progress| if progress.done > 100 { token.cancel() });
///
/// let error = universe.advance_with(1 << 60, control).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Cancelled);
/// assert_eq!(error.generation(), Some(universe.generation()));
/// universe.advance(1_000)?; // it carries on from there
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// [`Universe::advance_with`]: crate::Universe::advance_with
#[derive(Default)]
#[must_use]
pub struct Control<'a> {
    time_limit: Option<Duration>,
    cancel_token: Option<CancelToken>,
    /// Never locked: the mutex only makes a control `Sync` whatever its callback is.
    on_progress: Option<Mutex<Callback<'a>>>,
}

impl<'a> Control<'a> {
    /// No limit, no token and no callback.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the run when it has taken this long. Where there is no clock, as on
    /// `wasm32-unknown-unknown`, a run with a time limit is refused: cancel from the callback instead.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops the run when `token` is cancelled.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { cancel_token: Some(token.clone()), ..self }
    }

    /// Calls `callback` as the run goes on, and when it has reached its end.
    pub fn on_progress(self, callback: impl FnMut(Progress) + Send + 'a) -> Self {
        Self { on_progress: Some(Mutex::new(Box::new(callback))), ..self }
    }

    /// The start of the run, if there is a time limit to measure from it.
    pub(crate) fn start(&self) -> Result<Option<Instant>> {
        if self.time_limit.is_some() && cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "a time limit needs a clock, and this platform has none",
            ));
        }
        Ok(self.time_limit.map(|_| Instant::now()))
    }

    /// Fails if the run must stop.
    pub(crate) fn check(&self, start: Option<Instant>) -> Result<()> {
        if self.cancel_token.as_ref().is_some_and(CancelToken::is_cancelled) {
            return Err(Error::new(ErrorKind::Cancelled, "the run was cancelled"));
        }
        match self.time_limit.zip(start) {
            Some((limit, start)) if start.elapsed() >= limit => {
                Err(Error::new(ErrorKind::TimeLimit, format!("the time limit of {limit:?} has passed")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn report(&mut self, progress: impl FnOnce() -> Progress) {
        if let Some(Ok(callback)) = self.on_progress.as_mut().map(Mutex::get_mut) {
            callback(progress());
        }
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("time_limit", &self.time_limit)
            .field("cancel_token", &self.cancel_token)
            .finish_non_exhaustive()
    }
}

/// Cancels runs, from any thread. Its clones are the same token, and once cancelled it stays so.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every run that watches this token.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How far a run has come; see [`Control::on_progress`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The generation that the universe is at.
    pub generation: u64,
    /// The generations that this run has gone. It stands still during a HashLife jump.
    pub done: u64,
    /// The generations that this run was asked for.
    pub total: u64,
    /// The engine that is running.
    pub engine: Engine,
    /// The bytes that count against the memory budget.
    pub memory: u64,
}

//! Watching and stopping a long operation.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::Budget;
use crate::{Engine, Error, ErrorKind, Result};

type Callback<'a> = Arc<Mutex<dyn FnMut(Progress) + Send + 'a>>;

/// The limits of a long operation: a time limit, a cancel token, a memory budget and a progress
/// callback. Running, comparing, identifying, reading, writing and drawing all take one.
///
/// The time limit and the token are heeded about once a millisecond, also in the middle of one HashLife
/// jump. Only a single generation of a very large pattern, a garbage collection or a copy of the
/// cells is not interrupted.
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
/// Clones share one clock, one token, one budget and one callback. So a job of many calls keeps to
/// one set of limits if each call is given a clone.
#[derive(Clone, Default)]
#[must_use]
pub struct Control<'a> {
    clock: Option<Arc<Clock>>,
    cancel_token: Option<CancelToken>,
    budget: Option<Budget>,
    on_progress: Option<Callback<'a>>,
}

struct Clock {
    limit: Duration,
    /// When the clock was first read.
    start: OnceLock<Instant>,
}

impl<'a> Control<'a> {
    /// No time limit, no token and no callback. Each operation keeps to its own memory budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the work this long after the control, or a clone of it, was first used. Where there is no
    /// clock, as on `wasm32-unknown-unknown`, work with a time limit is refused: cancel from the
    /// callback instead.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { clock: Some(Arc::new(Clock { limit, start: OnceLock::new() })), ..self }
    }

    /// Stops the work when `token` is cancelled.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { cancel_token: Some(token.clone()), ..self }
    }

    /// One memory budget for all that is read, built, run, copied, drawn and written under this control
    /// and its clones. It takes the place of each operation's own `max_memory`. With `None` it has
    /// the [default size](crate::UniverseBuilder::max_memory).
    ///
    /// A universe, a pattern or a picture counts against the budget until it is dropped.
    pub fn max_memory(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { budget: Some(Budget::or_default(bytes.into())), ..self }
    }

    /// Calls `callback` as a run goes on, and when it has reached its end.
    pub fn on_progress(self, callback: impl FnMut(Progress) + Send + 'a) -> Self {
        Self { on_progress: Some(Arc::new(Mutex::new(callback))), ..self }
    }

    /// Asks whether the work may go on. Call it in a long loop of your own.
    ///
    /// # Errors
    ///
    /// If the token is cancelled or the time limit has passed.
    pub fn check(&self) -> Result<()> {
        if self.cancel_token.as_ref().is_some_and(CancelToken::is_cancelled) {
            return Err(Error::new(ErrorKind::Cancelled, "the run was cancelled"));
        }
        let Some(Clock { limit, start }) = self.clock.as_deref() else { return Ok(()) };
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            let message = "a time limit needs a clock, and this platform has none";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        if start.get_or_init(Instant::now).elapsed() >= *limit {
            return Err(Error::new(ErrorKind::TimeLimit, format!("the time limit of {limit:?} has passed")));
        }
        Ok(())
    }

    /// Like [`time_limit`](Self::time_limit), but the present limit stays if it would pass sooner.
    pub(crate) fn time_limit_at_most(self, limit: Duration) -> Self {
        let time_left = |clock: &Clock| {
            let used = clock.start.get().map_or(Duration::ZERO, Instant::elapsed);
            clock.limit.saturating_sub(used)
        };
        match self.clock.as_deref() {
            Some(clock) if time_left(clock) < limit => self,
            _ => self.time_limit(limit),
        }
    }

    pub(crate) fn with_budget(self, budget: &Budget) -> Self {
        Self { budget: Some(budget.clone()), ..self }
    }

    pub(crate) fn budget(&self) -> Option<&Budget> {
        self.budget.as_ref()
    }

    /// The control's budget; or if it has none, a new one of the operation's `own` size.
    pub(crate) fn budget_or(&self, own: Option<u64>) -> Budget {
        self.budget.clone().unwrap_or_else(|| Budget::or_default(own))
    }

    /// Tells the callback of `progress`, which is worked out only if there is a callback.
    pub(crate) fn report(&self, progress: impl FnOnce() -> Progress) {
        // The lock fails only after the callback has panicked, and then it is not called again.
        if let Some(Ok(mut callback)) = self.on_progress.as_deref().map(Mutex::lock) {
            callback(progress());
        }
    }

    /// A control with the same clock and token, and no budget or callback.
    pub(crate) fn stops_only<'b>(&self) -> Control<'b> {
        Control { clock: self.clock.clone(), cancel_token: self.cancel_token.clone(), ..Control::new() }
    }

    /// The control for one part of a larger job. It has the same clock and token, and no budget. The
    /// callback hears of the part's progress as `restate` puts it in terms of the whole.
    pub(crate) fn for_part<'b>(&'b self, restate: impl Fn(Progress) -> Progress + Send + 'b) -> Control<'b> {
        let part: Control<'b> = self.stops_only();
        match self.on_progress {
            Some(_) => part.on_progress(move |progress| self.report(|| restate(progress))),
            None => part,
        }
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("time_limit", &self.clock.as_ref().map(|clock| clock.limit))
            .field("cancel_token", &self.cancel_token)
            .field("max_memory", &self.budget.as_ref().map(Budget::limit))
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
///
/// A soup search counts soups in `done` and `total`, where a total of 0 is not known. Its `generation` is 0.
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

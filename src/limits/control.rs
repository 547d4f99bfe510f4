//! Watching and stopping a long operation.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::Budget;
use super::clock::{self, Instant};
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
    memory: Memory,
    on_progress: Option<Callback<'a>>,
}

/// Where the memory budget of an operation comes from.
#[derive(Clone, Debug, Default)]
enum Memory {
    /// Each operation has a budget of its own, of the default size.
    #[default]
    Default,
    /// The same, of this many bytes. This is what the `max_memory` of a reader, a writer or a builder sets.
    Each(u64),
    Shared(Budget),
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

    /// Stops the work this long after the control, or a clone of it, was first used. On
    /// `wasm32-unknown-unknown` that needs the feature `browser-clock`. Without it, work with a time limit is refused:
    /// cancel from the callback instead.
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
        self.with_budget(&bytes.into().map_or_else(Budget::default, Budget::new))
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
        clock::check_exists("a time limit")?;
        if start.get_or_init(Instant::now).elapsed() >= *limit {
            return Err(Error::new(ErrorKind::TimeLimit, format!("the time limit of {limit:?} has passed")));
        }
        Ok(())
    }

    /// [`check`](Self::check) for a loop whose rounds are too short to read the clock in each. They `count` up from 0.
    #[inline]
    pub(crate) fn check_now_and_then(&self, count: u64) -> Result<()> {
        const ROUNDS_PER_CHECK: u64 = 4096;
        if count.is_multiple_of(ROUNDS_PER_CHECK) { self.check() } else { Ok(()) }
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
        Self { memory: Memory::Shared(budget.clone()), ..self }
    }

    /// Gives each operation a budget of `bytes`, unless they share one.
    pub(crate) fn max_memory_each(self, bytes: u64) -> Self {
        if self.shared_budget().is_some() { self } else { Self { memory: Memory::Each(bytes), ..self } }
    }

    /// Takes the size of each operation's budget from `other`, unless this control says anything about memory.
    pub(crate) fn or_memory_of(self, other: &Control<'_>) -> Self {
        match (&self.memory, &other.memory) {
            (Memory::Default, &Memory::Each(bytes)) => self.max_memory_each(bytes),
            _ => self,
        }
    }

    pub(crate) fn shared_budget(&self) -> Option<&Budget> {
        if let Memory::Shared(budget) = &self.memory { Some(budget) } else { None }
    }

    /// The budget for one operation: the shared one, or else a new one.
    pub(crate) fn budget(&self) -> Budget {
        match &self.memory {
            Memory::Default => Budget::default(),
            Memory::Each(bytes) => Budget::new(*bytes),
            Memory::Shared(budget) => budget.clone(),
        }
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

/// A control with a [memory budget](Control::max_memory) alone.
impl From<Option<u64>> for Control<'_> {
    fn from(max_memory: Option<u64>) -> Self {
        Control::new().max_memory(max_memory)
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("time_limit", &self.clock.as_ref().map(|clock| clock.limit))
            .field("cancel_token", &self.cancel_token)
            .field("memory", &self.memory)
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

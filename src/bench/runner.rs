//! Timing one run.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::bounded::{self, Board};
use crate::limits::clock::{self, Instant};
use crate::{Control, Engine, Error, ErrorKind, Grid, Pattern, Rect, Result, UniverseBuilder};

/// A short run is repeated, and its best time kept, up to this often and until this much time has
/// gone on it: a single run of microseconds measures mostly cold caches.
const MOST_REPEATS: usize = 5;
const ENOUGH_TIME: Duration = Duration::from_millis(20);

/// The hash set takes longer than this over one generation of one cell, on any machine.
const LEAST_HASH_SET_NANOSECONDS: u128 = 10;

/// A way to run a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Runner {
    /// A [`Universe`](crate::Universe) on this engine.
    Engine(Engine),
    /// The smallest [`Board`] on which the run is exact. Finding it is not timed.
    Bounded,
}

/// What is the same for every run of a benchmark.
pub(super) struct Conditions<'a> {
    pub(super) builder: &'a UniverseBuilder,
    pub(super) control: &'a Control<'static>,
    pub(super) allowance: Duration,
}

impl Conditions<'_> {
    /// The control for one run. Its time limit is the allowance, or what is left of the benchmark's.
    fn control_for_run(&self) -> Control<'static> {
        self.control.clone().time_limit_at_most(self.allowance)
    }
}

/// A finished run.
pub(super) struct Run {
    pub(super) cells: Pattern,
    pub(super) time: Duration,
    pub(super) memory: u64,
}

impl Runner {
    /// Every runner. The hash set is first: it is the definition that the others are compared with.
    ///
    /// ```
    /// # use sparselife::bench::Runner;
    /// assert!(Runner::ALL.contains(&Runner::Bounded));
    /// ```
    pub const ALL: &[Runner] = &[
        Runner::Engine(Engine::HashSet),
        Runner::Bounded,
        Runner::Engine(Engine::Tiles),
        Runner::Engine(Engine::HashLife),
        Runner::Engine(Engine::Auto),
    ];

    /// Every run starts afresh, so that none gains from what an earlier one has cached.
    pub(super) fn time(
        self,
        pattern: &Pattern,
        generations: u64,
        conditions: &Conditions<'_>,
    ) -> Result<Run> {
        match self {
            Runner::Engine(engine) => best_of(|| time_engine(engine, pattern, generations, conditions)),
            Runner::Bounded => {
                let pattern = pattern.clone().with_rule(conditions.builder.rule.unwrap_or(pattern.rule()));
                let rect = smallest_board(&pattern, generations, conditions)?;
                best_of(|| time_board(rect, &pattern, generations, conditions))
            }
        }
    }
}

fn time_engine(
    engine: Engine,
    pattern: &Pattern,
    generations: u64,
    conditions: &Conditions<'_>,
) -> Result<Run> {
    // Neither filling the hash set nor one of its generations can be stopped, and with many cells they are slow.
    let least_nanoseconds = pattern.population().saturating_mul(LEAST_HASH_SET_NANOSECONDS);
    if engine == Engine::HashSet && least_nanoseconds > conditions.allowance.as_nanos() {
        return Err(Error::new(
            ErrorKind::TimeLimit,
            "one generation of so many cells would pass the allowance",
        ));
    }
    // The budget also holds another runner's result. So keep room for this one's, or the engine could fill it.
    let budget = conditions.control.clone().or_memory_of(&conditions.builder.limits).budget();
    let room_for_result = budget.claim(pattern.tree().memory().into(), "the benchmark")?;
    let builder = conditions.builder.clone().engine(engine);
    let mut universe = builder.build_with(pattern, conditions.control.clone())?;
    let control = conditions.control_for_run();
    let start = Instant::now();
    universe.advance_with(generations, control)?;
    let time = start.elapsed();
    let memory = universe.memory();
    drop(room_for_result);
    Ok(Run { cells: universe.into_pattern(), time, memory })
}

fn time_board(rect: Rect, pattern: &Pattern, generations: u64, conditions: &Conditions<'_>) -> Result<Run> {
    let budget = conditions.control.clone().or_memory_of(&conditions.builder.limits).budget();
    let board = Board::from_pattern_with(pattern, rect, Control::new().with_budget(&budget))?;
    let mut board = board.with_threads(conditions.builder.threads);
    let control = conditions.control_for_run();
    let start = Instant::now();
    board.advance_with(generations, control)?;
    let time = start.elapsed();
    Ok(Run { cells: board.to_pattern_within(&budget)?, time, memory: board.memory() })
}

/// Does `run`, and if it was short repeats it for a better time.
fn best_of(run: impl Fn() -> Result<Run>) -> Result<Run> {
    if clock::IS_COARSE {
        return mean_of(run);
    }
    let start = Instant::now();
    let mut best = run()?;
    for _ in 1..MOST_REPEATS {
        if start.elapsed() >= ENOUGH_TIME {
            break;
        }
        // A repeat that meets a limit takes nothing away from the run that finished.
        if let Ok(repeat) = run() {
            best.time = best.time.min(repeat.time);
        }
    }
    Ok(best)
}

/// Like [`best_of`], for a clock on which a short run takes either no time or one whole step. Only the mean of many such
/// times is right.
fn mean_of(run: impl Fn() -> Result<Run>) -> Result<Run> {
    let start = Instant::now();
    let first = run()?;
    let mut total = first.time;
    let mut count = 1;
    while start.elapsed() < ENOUGH_TIME || total.is_zero() {
        let Ok(repeat) = run() else { break };
        total += repeat.time;
        count += 1;
    }
    Ok(Run { time: total / count, ..first })
}

fn smallest_board(pattern: &Pattern, generations: u64, conditions: &Conditions<'_>) -> Result<Rect> {
    if pattern.rule().grid() != Grid::Unbounded {
        return Err(Error::new(ErrorKind::Unsupported, "the rule has a bounded grid of its own"));
    }
    let builder = conditions.builder.clone().engine(Engine::Auto);
    let control = conditions.control_for_run();
    let comparison = bounded::compare_pattern_with(pattern, Rect::PLANE, generations, &builder, control)?;
    Ok(comparison.smallest_board().unwrap_or(Rect::new(0, 0, 1, 1)))
}

impl From<Engine> for Runner {
    fn from(engine: Engine) -> Self {
        Runner::Engine(engine)
    }
}

impl FromStr for Runner {
    type Err = Error;

    /// Reads an engine's name, or `bounded`.
    fn from_str(text: &str) -> Result<Self> {
        crate::names::find("engine", text, Self::ALL)
    }
}

impl fmt::Display for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Runner::Engine(engine) => engine.fmt(f),
            Runner::Bounded => f.pad("bounded"),
        }
    }
}

#[cfg(feature = "serde")]
crate::serial::write_as_text!(Runner);

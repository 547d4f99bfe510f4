//! Timing one run.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::bounded::{self, Board};
use crate::limits::Budget;
use crate::{Control, Engine, Error, ErrorKind, Grid, Pattern, Rect, Result, UniverseBuilder};

/// A short run is repeated, and its best time kept, up to this often and until this much time has
/// gone on it: a single run of microseconds measures mostly cold caches.
const MOST_REPEATS: usize = 5;
const ENOUGH_TIME: Duration = Duration::from_millis(20);

/// A way to run a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Runner {
    /// A [`Universe`](crate::Universe) on this engine.
    Engine(Engine),
    /// The smallest [`Board`] on which the run is exact. Finding it is not timed.
    Bounded,
}

pub(super) struct Run {
    pub(super) cells: Pattern,
    pub(super) time: Duration,
    pub(super) memory: u64,
}

impl Runner {
    /// The hash set is first: it is the definition that the others are compared with.
    pub(super) const ALL: [Runner; 5] = [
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
        builder: &UniverseBuilder,
        limit: Duration,
    ) -> Result<Run> {
        match self {
            Runner::Engine(engine) => best_of(|| {
                let mut universe = builder.clone().engine(engine).build(pattern)?;
                let start = Instant::now();
                universe.advance_with(generations, Control::new().time_limit(limit))?;
                let (time, memory) = (start.elapsed(), universe.memory());
                Ok(Run { cells: universe.pattern(), time, memory })
            }),
            Runner::Bounded => {
                let pattern = builder.build(pattern)?.pattern();
                let rect = smallest_board(&pattern, generations, builder, limit)?;
                // A board keeps two generations, at a bit a cell.
                let bytes = u128::from(rect.width) * u128::from(rect.height) / 4;
                builder.max_memory.map(Budget::new).unwrap_or_default().check(bytes, "the board")?;
                best_of(|| {
                    let mut board = Board::from_pattern(&pattern, rect)?.with_threads(builder.threads);
                    let start = Instant::now();
                    board.advance_with(generations, Control::new().time_limit(limit))?;
                    let (time, memory) = (start.elapsed(), board.memory());
                    Ok(Run { cells: board.to_pattern(), time, memory })
                })
            }
        }
    }
}

fn best_of(run: impl Fn() -> Result<Run>) -> Result<Run> {
    let start = Instant::now();
    let mut best = run()?;
    for _ in (1..MOST_REPEATS).take_while(|_| start.elapsed() < ENOUGH_TIME) {
        best.time = run().map_or(best.time, |again| best.time.min(again.time));
    }
    Ok(best)
}

fn smallest_board(
    pattern: &Pattern,
    generations: u64,
    builder: &UniverseBuilder,
    limit: Duration,
) -> Result<Rect> {
    if pattern.rule().grid() != Grid::Unbounded {
        return Err(Error::new(ErrorKind::Unsupported, "the rule has a bounded grid of its own"));
    }
    let (builder, control) = (builder.clone().engine(Engine::Auto), Control::new().time_limit(limit));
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
        let names = Self::ALL.map(|runner| runner.to_string());
        let found = names.iter().position(|name| name.eq_ignore_ascii_case(text));
        found
            .map(|index| Self::ALL[index])
            .ok_or_else(|| Error::unknown_name("engine", text, names.iter().map(String::as_str)))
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

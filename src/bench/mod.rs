//! Timing patterns on every engine, and checking that the engines agree.
//!
//! Each pattern is run for 10^2, 10^3, … generations, every time from its start, by each
//! [`Runner`], until that runner passes the time allowance.
//!
//! ```
//! use sparselife::bench::Benchmark;
//!
//! let gun = sparselife::catalog::get("gosper-gun")?;
//! let report = Benchmark::new().pattern("gun", &gun).max_generations(100).run()?;
//! assert!(report.disagreements().is_empty());
//! for row in report.measurements() {
//!     println!("{}: {:?} for {} cells", row.runner, row.time, row.population);
//! }
//! # Ok::<(), sparselife::Error>(())
//! ```

mod chart;
mod report;
mod runner;
mod session;
mod summary;
mod table;

pub use report::{Disagreement, Measurement, Report, Stop};
pub use runner::Runner;
pub use summary::{Lead, Overtaking, Summary};
pub use table::Table;

use std::time::Duration;

use crate::limits::clock;
use crate::{Control, Error, ErrorKind, Pattern, Result, Universe, UniverseBuilder, catalog};
use runner::{Conditions, Run};
use session::Session;

const FIRST_GENERATIONS: u64 = 100;

/// What to time, and for how long.
#[derive(Clone, Debug)]
#[must_use]
pub struct Benchmark {
    patterns: Vec<(String, Pattern)>,
    runners: Vec<Runner>,
    builder: UniverseBuilder,
    allowance: Duration,
    max_generations: u64,
    control: Control<'static>,
}

impl Benchmark {
    /// A benchmark of the catalog's glider guns on every runner.
    pub fn new() -> Self {
        Self {
            patterns: Vec::new(),
            runners: Runner::ALL.to_vec(),
            builder: Universe::builder(),
            allowance: Duration::from_secs(1),
            max_generations: 10u64.pow(18),
            control: Control::new(),
        }
    }

    /// Adds a pattern, which the report calls `name`. Once there is one, the guns are left out.
    pub fn pattern(mut self, name: impl Into<String>, pattern: &Pattern) -> Self {
        self.patterns.push((name.into(), pattern.clone()));
        self
    }

    /// Uses only these runners, each once.
    pub fn runners(mut self, runners: impl IntoIterator<Item = Runner>) -> Self {
        self.runners.clear();
        for runner in runners {
            if !self.runners.contains(&runner) {
                self.runners.push(runner);
            }
        }
        self
    }

    /// The rule, kernel, threads and memory budget of the runs. Its engine is not used, nor its
    /// kernel by [`Runner::Bounded`].
    pub fn builder(self, builder: UniverseBuilder) -> Self {
        Self { builder, ..self }
    }

    /// The time allowed for one run; a second by default. A runner that passes it is given no
    /// longer run of that pattern.
    pub fn allowance(self, allowance: Duration) -> Self {
        Self { allowance, ..self }
    }

    /// The length of the last run, which need not be a power of ten; 10^18 by default.
    pub fn max_generations(self, max_generations: u64) -> Self {
        Self { max_generations, ..self }
    }

    /// Limits for the whole benchmark. The control's memory budget takes the place of the
    /// [builder](Self::builder)'s, and its callback hears of each run, within the measured time.
    ///
    /// The token and the time limit stop the run under way. The report has what was measured until then,
    /// and its last [stop](Report::stops) says why it ends there.
    ///
    /// ```
    /// use sparselife::bench::Benchmark;
    /// use sparselife::{CancelToken, Control, ErrorKind};
    ///
    /// let token = CancelToken::new();
    /// let benchmark = Benchmark::new().control(Control::new().cancel_token(&token));
    /// let report = benchmark.run_with(|_| token.cancel())?;
    /// assert_eq!(report.measurements().len(), 1);
    /// assert_eq!(report.stops().last().map(|stop| stop.kind), Some(ErrorKind::Cancelled));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn control(self, control: Control<'static>) -> Self {
        Self { control, ..self }
    }

    /// Takes the measurements. A runner that meets a limit, or cannot run a pattern, is among the
    /// report's [`stops`](Report::stops); differing cells are among its
    /// [`disagreements`](Report::disagreements).
    ///
    /// # Errors
    ///
    /// If there is no runner or no generation to run, or no clock, as in WebAssembly without the
    /// feature `browser-clock`.
    pub fn run(&self) -> Result<Report> {
        self.run_with(|_| {})
    }

    /// Like [`run`](Self::run), and shows each measurement to `on_measurement` as it is taken.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_with(&self, mut on_measurement: impl FnMut(&Measurement)) -> Result<Report> {
        clock::check_exists("a benchmark")?;
        if self.runners.is_empty() || self.max_generations == 0 {
            let message = "a benchmark needs at least one runner and one generation";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let conditions =
            Conditions { builder: &self.builder, control: &self.control, allowance: self.allowance };
        let time =
            |runner: Runner, pattern: &Pattern, generations| runner.time(pattern, generations, &conditions);
        self.collect(&time, &mut on_measurement)
    }

    /// Lets `time` do every run.
    fn collect(
        &self,
        time: &dyn Fn(Runner, &Pattern, u64) -> Result<Run>,
        on_measurement: &mut dyn FnMut(&Measurement),
    ) -> Result<Report> {
        let mut session = Session { benchmark: self, time, on_measurement, report: Report::default() };
        for (name, pattern) in &self.patterns_or_guns()? {
            if session.measure(name, pattern).is_break() {
                break;
            }
        }
        Ok(session.report)
    }

    fn patterns_or_guns(&self) -> Result<Vec<(String, Pattern)>> {
        if !self.patterns.is_empty() {
            return Ok(self.patterns.clone());
        }
        catalog::guns().map(|name| Ok((name.to_owned(), catalog::get(name)?))).collect()
    }

    /// The generations of each run.
    fn lengths(&self) -> impl Iterator<Item = u64> {
        let last = self.max_generations;
        let powers =
            std::iter::successors(Some(FIRST_GENERATIONS), |generations| generations.checked_mul(10));
        powers.take_while(move |&generations| generations < last).chain([last])
    }
}

impl Default for Benchmark {
    fn default() -> Self {
        Self::new()
    }
}

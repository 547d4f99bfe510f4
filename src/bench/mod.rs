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

mod report;
mod runner;

pub use report::{Disagreement, Measurement, Report, Stop};
pub use runner::Runner;

use std::time::Duration;

use crate::{Control, Error, ErrorKind, Pattern, Result, Universe, UniverseBuilder, catalog};
use runner::{Conditions, Run};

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
    /// The token stops the run under way. The time limit is looked at between runs, so it can be passed
    /// by about one [allowance](Self::allowance). Either way the report has what was measured until
    /// then, and its last [stop](Report::stops) says why it ends there.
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
    /// If there is no runner or no generation to run, or no clock, as in WebAssembly.
    pub fn run(&self) -> Result<Report> {
        self.run_with(|_| {})
    }

    /// Like [`run`](Self::run), and shows each measurement to `on_measurement` as it is taken.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_with(&self, on_measurement: impl FnMut(&Measurement)) -> Result<Report> {
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "a benchmark needs a clock, and there is none here",
            ));
        } else if self.runners.is_empty() || self.max_generations == 0 {
            let message = "a benchmark needs at least one runner and one generation";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        let conditions =
            Conditions { builder: &self.builder, control: &self.control, allowance: self.allowance };
        self.collect(
            |runner, pattern, generations| runner.time(pattern, generations, &conditions),
            on_measurement,
        )
    }

    /// Lets `time` do every run, and compares the cells that they end with.
    fn collect(
        &self,
        time: impl Fn(Runner, &Pattern, u64) -> Result<Run>,
        mut on_measurement: impl FnMut(&Measurement),
    ) -> Result<Report> {
        let mut report = Report::default();
        for (name, pattern) in &self.patterns_or_guns()? {
            // The runners that have finished every length so far.
            let mut runners = self.runners.clone();
            for generations in self.lengths() {
                let mut reference: Option<Reference> = None;
                for runner in runners.clone() {
                    if let Err(error) = self.control.check() {
                        report.stops.push(Stop::new(name, runner, generations, &error));
                        return Ok(report);
                    }
                    let run = match time(runner, pattern, generations) {
                        Ok(run) => run,
                        Err(error) => {
                            report.stops.push(Stop::new(name, runner, generations, &error));
                            if error.kind() == ErrorKind::Cancelled {
                                return Ok(report);
                            }
                            runners.retain(|&other| other != runner);
                            continue;
                        }
                    };

                    let measurement = Measurement::new(name, runner, generations, &run);
                    on_measurement(&measurement);
                    report.measurements.push(measurement);
                    match &reference {
                        None => reference = Some(Reference { runner, cells: run.cells }),
                        Some(reference) if reference.cells == run.cells => {}
                        Some(reference) => report.disagreements.push(Disagreement {
                            pattern: name.clone(),
                            generations,
                            runners: (reference.runner, runner),
                        }),
                    }
                }
            }
        }
        Ok(report)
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

/// The first runner to finish a run, and the cells that the others must end with too.
struct Reference {
    runner: Runner,
    cells: Pattern,
}

impl Default for Benchmark {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Engine;

    const PLAIN: Runner = Runner::Engine(Engine::HashSet);

    fn finished(cells: Pattern) -> Result<Run> {
        Ok(Run { cells, time: Duration::from_millis(1), memory: 0 })
    }

    fn block_benchmark() -> Benchmark {
        let block = "2o$2o!".parse().unwrap();
        Benchmark::new().pattern("block", &block).runners([PLAIN, Runner::Bounded]).max_generations(10_000)
    }

    #[test]
    fn the_right_population_in_the_wrong_place_is_a_disagreement() {
        let drifting = |runner, pattern: &Pattern, generations| {
            finished(pattern.shifted((runner == Runner::Bounded && generations == 1_000).into(), 0)?)
        };
        let report = block_benchmark().collect(drifting, |_| {}).unwrap();
        let found: Vec<_> = report.disagreements().iter().map(ToString::to_string).collect();
        assert_eq!(found, ["block: hashset and bounded have different cells after 1000 generations"]);
    }

    #[test]
    fn a_runner_that_stops_gets_no_longer_run_and_the_rest_go_on() {
        let slow = |runner, pattern: &Pattern, generations| match (runner, generations) {
            (PLAIN, 1_000) => Err(Error::new(ErrorKind::TimeLimit, "too slow")),
            _ => finished(pattern.clone()),
        };
        let report = block_benchmark().collect(slow, |_| {}).unwrap();
        let runs: Vec<_> = report.measurements().iter().map(|row| (row.runner, row.generations)).collect();
        assert_eq!(
            runs,
            [(PLAIN, 100), (Runner::Bounded, 100), (Runner::Bounded, 1_000), (Runner::Bounded, 10_000)]
        );
        let stops: Vec<_> =
            report.stops().iter().map(|stop| (stop.runner, stop.generations, stop.kind)).collect();
        assert_eq!(stops, [(PLAIN, 1_000, ErrorKind::TimeLimit)]);
    }
}

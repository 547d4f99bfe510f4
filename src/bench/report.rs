//! What a benchmark found, and that as CSV and as a chart.

use std::fmt;
use std::ops::AddAssign;
use std::time::Duration;

use super::runner::{Run, Runner};
use super::{Summary, Table};
use crate::{Error, ErrorKind};

/// The results of a [`Benchmark`](super::Benchmark).
///
/// With the `serde` feature it is written as its `summaries`, which hold the measurements, its `stops` and its
/// `disagreements`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[must_use = "the runners may have disagreed"]
pub struct Report {
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) measurements: Vec<Measurement>,
    pub(super) summaries: Vec<Summary>,
    pub(super) stops: Vec<Stop>,
    pub(super) disagreements: Vec<Disagreement>,
}

/// One finished run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measurement {
    /// The pattern's name in the benchmark.
    pub pattern: String,
    /// What ran it.
    pub runner: Runner,
    /// The length of the run.
    pub generations: u64,
    /// The population at the end.
    pub population: u128,
    /// The time of the stepping, without loading the pattern. Of a short run, the best of a few.
    pub time: Duration,
    /// The bytes that the universe or board held at the end.
    pub memory: u64,
}

/// The run that a runner did not finish, after which it was given no longer one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Stop {
    /// The pattern's name in the benchmark.
    pub pattern: String,
    /// What stopped.
    #[cfg_attr(feature = "serde", serde(rename = "engine"))]
    pub runner: Runner,
    /// The length of the run.
    pub generations: u64,
    /// The kind of reason; mostly [`ErrorKind::TimeLimit`].
    #[cfg_attr(feature = "serde", serde(skip))]
    pub kind: ErrorKind,
    /// The reason in words.
    pub reason: String,
}

/// Two runners that ended one run with different cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Disagreement {
    /// The pattern's name in the benchmark.
    pub pattern: String,
    /// The length of the run.
    pub generations: u64,
    /// The first runner to finish it, and one that differs from that.
    #[cfg_attr(feature = "serde", serde(rename = "engines"))]
    pub runners: (Runner, Runner),
}

impl Report {
    /// The finished runs: by pattern, then by generations, then by runner.
    pub fn measurements(&self) -> &[Measurement] {
        &self.measurements
    }

    /// One for each pattern that was reached, in their order.
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// Where and why runners stopped.
    pub fn stops(&self) -> &[Stop] {
        &self.stops
    }

    /// The runs whose cells differed. Any at all means a fault in an engine.
    pub fn disagreements(&self) -> &[Disagreement] {
        &self.disagreements
    }

    /// The measurements as CSV, under the header
    /// `pattern,engine,generations,population,seconds,generations_per_second,memory_bytes`.
    pub fn to_csv(&self) -> String {
        let mut csv =
            "pattern,engine,generations,population,seconds,generations_per_second,memory_bytes\n".to_owned();
        for row in &self.measurements {
            let Measurement { runner, generations, population, memory, .. } = row;
            let name = crate::csv_line([&row.pattern]);
            let seconds = row.time.as_secs_f64();
            let speed = row.generations_per_second();
            csv += &format!("{name},{runner},{generations},{population},{seconds:.9},{speed:.6e},{memory}\n");
        }
        csv
    }

    /// The table with a row for each pattern.
    pub fn table(&self) -> Table<'_> {
        Table::new(&self.summaries)
    }

    /// The [chart](Self::to_svg) as a PNG file. It needs the feature `chart-png`.
    ///
    /// # Errors
    ///
    /// If it has so many rows that it would pass 16,384 pixels.
    #[cfg(feature = "chart-png")]
    pub fn to_png(&self) -> crate::Result<Vec<u8>> {
        crate::chart::png::from_svg(&self.to_svg())
    }

    /// A chart as SVG. For up to three patterns it has time against generations, with a line for each pattern
    /// and runner and a mark for each overtaking. For more it has a row for each pattern, with the runners'
    /// times of the [table](Self::table) and the fastest runner at every length.
    pub fn to_svg(&self) -> String {
        super::chart::svg(&self.summaries)
    }
}

/// Joins the reports of several benchmarks.
///
/// ```
/// use sparselife::bench::{Benchmark, Report};
///
/// let mut all = Report::default();
/// for name in ["glider", "acorn"] {
///     all += Benchmark::new().pattern(name, &sparselife::catalog::get(name)?).max_generations(10).run()?;
/// }
/// assert_eq!(all.summaries().len(), 2);
/// # Ok::<(), sparselife::Error>(())
/// ```
impl AddAssign for Report {
    fn add_assign(&mut self, later: Report) {
        self.measurements.extend(later.measurements);
        self.summaries.extend(later.summaries);
        self.stops.extend(later.stops);
        self.disagreements.extend(later.disagreements);
    }
}

impl Measurement {
    pub(super) fn new(pattern: &str, runner: Runner, generations: u64, run: &Run) -> Self {
        let population = run.cells.population();
        Self { pattern: pattern.into(), runner, generations, population, time: run.time, memory: run.memory }
    }

    /// The speed. It is always finite.
    pub fn generations_per_second(&self) -> f64 {
        self.generations as f64 / self.seconds()
    }

    /// Never 0, even if the clock has not ticked.
    pub(super) fn seconds(&self) -> f64 {
        self.time.max(Duration::from_nanos(1)).as_secs_f64()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Measurement {
    /// The fields are the columns of [`Report::to_csv`].
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::serial::write_struct!(serializer, "Measurement", {
            pattern: self.pattern,
            engine: self.runner,
            generations: self.generations,
            population: self.population,
            seconds: self.time.as_secs_f64(),
            generations_per_second: self.generations_per_second(),
            memory_bytes: self.memory,
        })
    }
}

impl Stop {
    pub(super) fn new(pattern: &str, runner: Runner, generations: u64, error: &Error) -> Self {
        Self { pattern: pattern.into(), runner, generations, kind: error.kind(), reason: error.to_string() }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pattern, runner, generations, reason, .. } = self;
        write!(f, "{pattern}: {runner} did not finish {generations} generations: {reason}")
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pattern, generations, runners: (first, second) } = self;
        write!(f, "{pattern}: {first} and {second} have different cells after {generations} generations")
    }
}

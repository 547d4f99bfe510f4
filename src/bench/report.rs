//! What a benchmark found, and that as CSV and as a chart.

use std::fmt;
use std::time::Duration;

use super::runner::{Run, Runner};
use crate::chart::{Axis, Chart, Line};
use crate::{Error, ErrorKind};

/// The results of a [`Benchmark`](super::Benchmark).
#[derive(Clone, Debug, Default)]
#[must_use = "the runners may have disagreed"]
pub struct Report {
    pub(super) measurements: Vec<Measurement>,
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
#[non_exhaustive]
pub struct Stop {
    /// The pattern's name in the benchmark.
    pub pattern: String,
    /// What stopped.
    pub runner: Runner,
    /// The length of the run.
    pub generations: u64,
    /// The kind of reason; mostly [`ErrorKind::TimeLimit`].
    pub kind: ErrorKind,
    /// The reason in words.
    pub reason: String,
}

/// Two runners that ended one run with different cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The pattern's name in the benchmark.
    pub pattern: String,
    /// The length of the run.
    pub generations: u64,
    /// The first runner to finish it, and one that differs from that.
    pub runners: (Runner, Runner),
}

impl Report {
    /// The finished runs: by pattern, then by generations, then by runner.
    pub fn measurements(&self) -> &[Measurement] {
        &self.measurements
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
            let name = csv_field(&row.pattern);
            let seconds = row.time.as_secs_f64();
            let speed = row.generations_per_second();
            csv += &format!("{name},{runner},{generations},{population},{seconds:.9},{speed:.6e},{memory}\n");
        }
        csv
    }

    /// A log-log chart of time against generations as SVG, with a line for each pattern and runner.
    pub fn to_svg(&self) -> String {
        let first_name = self.measurements.first().map(|row| &row.pattern);
        let only_name = first_name.filter(|&name| self.measurements.iter().all(|row| row.pattern == *name));
        let mut lines: Vec<Line> = Vec::new();
        for row in &self.measurements {
            let label = if only_name.is_some() {
                row.runner.to_string()
            } else {
                format!("{}, {}", row.pattern, row.runner)
            };
            let point = (row.generations as f64, row.seconds());
            // Two patterns may share a name. The second starts at fewer generations than the first ended
            // with, and so gets a line of its own.
            let ends_earlier =
                |line: &Line| line.points.last().is_some_and(|&(generations, _)| generations < point.0);
            let line = lines.iter_mut().rfind(|line| line.label == label);
            match line.filter(|line| ends_earlier(line)) {
                Some(line) => line.points.push(point),
                None => lines.push(Line { label, points: vec![point] }),
            }
        }
        let title = only_name.map_or("Time to reach a generation".into(), |name| {
            format!("{name}: time to reach a generation")
        });
        Chart { title: &title, x: Axis::Log("generations"), y: Axis::Log("seconds"), lines }.to_string()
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
    fn seconds(&self) -> f64 {
        self.time.max(Duration::from_nanos(1)).as_secs_f64()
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

fn csv_field(text: &str) -> String {
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into()
    }
}

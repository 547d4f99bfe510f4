//! The table for a few patterns: a row for each run, and sentences after them.

use std::io;
use std::time::Duration;

use sparselife::bench::{Measurement, Report};
use sparselife::{ErrorKind, Rect};

use crate::terminal::{self, counted, grouped, power_of_ten_or_grouped, safe};

/// Rows are printed as they are measured, under a heading for each pattern.
#[derive(Default)]
pub(super) struct Runs {
    /// The pattern of the last row.
    pattern: Option<String>,
}

impl Runs {
    pub(super) fn print(&mut self, row: &Measurement) -> io::Result<()> {
        if self.pattern.as_ref() != Some(&row.pattern) {
            if self.pattern.is_some() {
                terminal::print("")?;
            }
            self.pattern = Some(row.pattern.clone());
            terminal::print(safe(&row.pattern))?;
            print_line(["generations", "engine", "time", "gen/s", "population", "memory"])?;
        }
        print_line([
            &power_of_ten_or_grouped(row.generations),
            &row.runner.to_string(),
            &duration(row.time),
            &format!("{:.1e}", row.generations_per_second()),
            &grouped(row.population),
            &with_unit(row.memory as f64 / 1024.0, 1024.0, &["KiB", "MiB", "GiB"]),
        ])
    }
}

fn print_line([generations, engine, time, speed, population, memory]: [&str; 6]) -> io::Result<()> {
    terminal::print(format_args!(
        "{generations:>11}  {engine:8} {time:>10} {speed:>9} {population:>24} {memory:>11}"
    ))
}

pub(super) fn duration(time: Duration) -> String {
    with_unit(time.as_secs_f64() * 1e6, 1000.0, &["µs", "ms", "s"])
}

/// Writes `value`, which is in the first of `units`, in the largest unit of which it is at least 1.
/// Each unit is `ratio` times the one before.
fn with_unit(mut value: f64, ratio: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= ratio && unit + 1 < units.len() {
        value /= ratio;
        unit += 1;
    }
    format!("{value:.1} {:2}", units[unit])
}

/// Sentences on what each pattern is, where the engines overtake each other, and which passed the allowance.
pub(super) fn findings(report: &Report, allowance: Duration) -> Vec<String> {
    let mut sentences = Vec::new();
    for summary in report.summaries() {
        let pattern = safe(&summary.pattern);
        if let (Some(period), Some(Rect { width, height, .. })) = (summary.period, summary.bounds) {
            sentences.push(format!("{pattern}: period {}, size {width}×{height}.", grouped(period)));
        }
        sentences.extend(summary.overtakings.iter().map(|overtaking| format!("{pattern}: {overtaking}.")));
    }
    for stop in report.stops().iter().filter(|stop| stop.kind == ErrorKind::TimeLimit) {
        let pattern = safe(&stop.pattern);
        let generations = counted(stop.generations, "generation");
        sentences
            .push(format!("{pattern}: {} needs more than {allowance:?} for {generations}.", stop.runner));
    }
    sentences
}

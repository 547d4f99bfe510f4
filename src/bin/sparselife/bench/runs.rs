//! The table for a few patterns: a row for each run, and sentences after them.

use std::io;
use std::time::Duration;

use sparselife::bench::{Measurement, Report};
use sparselife::digits::duration;
use sparselife::{ErrorKind, Rect};

use crate::table::field;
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
            &size(row.memory),
        ])
    }
}

fn print_line([generations, engine, time, speed, population, memory]: [&str; 6]) -> io::Result<()> {
    terminal::print(format_args!(
        "{generations:>11}  {engine:8} {time:>10} {speed:>9} {population:>24} {memory:>11}"
    ))
}

fn size(bytes: u64) -> String {
    let (shift, unit) =
        [(30, "GiB"), (20, "MiB")].into_iter().find(|(shift, _)| bytes >> shift > 0).unwrap_or((10, "KiB"));
    format!("{:.1} {unit}", bytes as f64 / (1u64 << shift) as f64)
}

/// Sentences on what each pattern is, where the engines overtake each other, and which passed the allowance.
pub(super) fn findings(report: &Report, allowance: Duration) -> Vec<String> {
    let mut sentences = Vec::new();
    for summary in report.summaries() {
        let pattern = safe(&summary.pattern);
        if let (Some(period), Some(Rect { width, height, .. })) = (summary.period, summary.bounds) {
            let interval = summary
                .streams
                .first()
                .map(|stream| stream.interval())
                .filter(|&interval| interval != period);
            let fires = field(interval.map(|interval| format!(", a ship every {}", grouped(interval))));
            sentences.push(format!("{pattern}: period {}{fires}, size {width}×{height}.", grouped(period)));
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

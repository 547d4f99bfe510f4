//! The table that `bench` prints, and the sentences after it.

use std::io;
use std::time::Duration;

use sparselife::ErrorKind;
use sparselife::bench::{Measurement, Report};

use crate::terminal::{self, counted, grouped, safe};

/// Rows are printed as they are measured, under a heading for each pattern.
#[derive(Default)]
pub(super) struct Table {
    /// The pattern of the last row.
    pattern: Option<String>,
}

impl Table {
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
            &as_power_of_ten(row.generations).unwrap_or_else(|| grouped(row.generations)),
            &row.runner.to_string(),
            &with_unit(row.time.as_secs_f64() * 1e6, 1000.0, &["µs", "ms", "s"]),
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

/// `10^2`, `10^3` and so on, if `number` is one of them.
fn as_power_of_ten(number: u64) -> Option<String> {
    let exponent = number.checked_ilog10()?;
    (exponent >= 2 && number == 10u64.pow(exponent)).then(|| format!("10^{exponent}"))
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

/// Says which engines passed the allowance, and whether the cells agree.
pub(super) fn print_summary(report: &Report, allowance: Duration) -> io::Result<()> {
    let mut lines = Vec::new();
    for stop in report.stops().iter().filter(|stop| stop.kind == ErrorKind::TimeLimit) {
        let pattern = safe(&stop.pattern);
        let generations = counted(stop.generations, "generation");
        lines.push(format!("{pattern}: {} needs more than {allowance:?} for {generations}.", stop.runner));
    }
    let runs =
        report.measurements().chunk_by(|a, b| a.pattern == b.pattern && a.generations == b.generations);
    let compared = runs.filter(|rows| rows.len() > 1).count();
    if compared > 0 && report.disagreements().is_empty() {
        let runs = counted(compared as u64, "run");
        lines.push(format!("The cells agree in all {runs} that several engines finished."));
    }
    if lines.is_empty() { Ok(()) } else { terminal::print(format_args!("\n{}", lines.join("\n"))) }
}

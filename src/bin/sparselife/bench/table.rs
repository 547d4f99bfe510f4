//! The table that `bench` prints as it goes, and the sentences after it.

use std::io;
use std::time::Duration;

use sparselife::bench::{Measurement, Report, Runner};

use super::overview;
use super::runs::{self, Runs};
use crate::terminal::{self, grouped, safe};

/// With more patterns than this, a row for each run would fill several screens.
const MOST_PATTERNS_BY_RUNS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(super) enum Rows {
    Runs,
    Patterns,
}

pub(super) struct Table {
    /// `None` if there are no rows for the runs.
    runs: Option<Runs>,
    has_rows_for_patterns: bool,
    /// After an error nothing more is printed. The benchmark goes on, because its files may still be wanted.
    printed: io::Result<()>,
}

impl Table {
    /// A table for so many `patterns`. Unless the user has chosen the `rows`, a few patterns get both kinds.
    pub(super) fn new(rows: Option<Rows>, patterns: usize) -> Self {
        let has_runs = rows.map_or(patterns <= MOST_PATTERNS_BY_RUNS, |rows| rows == Rows::Runs);
        let has_rows_for_patterns = rows.map_or(patterns > 1, |rows| rows == Rows::Patterns);
        Self { runs: has_runs.then(Runs::default), has_rows_for_patterns, printed: Ok(()) }
    }

    pub(super) fn has_rows_for_runs(&self) -> bool {
        self.runs.is_some()
    }

    pub(super) fn show_run(&mut self, row: &Measurement) {
        if let (Some(runs), Ok(())) = (&mut self.runs, &self.printed) {
            self.printed = runs.print(row);
        }
    }

    pub(super) fn finish(self, report: &Report, runners: &[Runner], allowance: Duration) -> io::Result<()> {
        self.printed?;
        if self.has_rows_for_patterns && !report.measurements().is_empty() {
            let gap = if self.runs.is_some() { "\n" } else { "" };
            let lines: Vec<String> = report.table().to_string().lines().map(safe).collect();
            terminal::print(format_args!("{gap}{}", lines.join("\n")))?;
        }
        let mut sentences = match self.runs {
            Some(_) => runs::findings(report, allowance),
            None => overview::overtakings(report, runners),
        };
        sentences.extend(agreement(report));
        if sentences.is_empty() {
            Ok(())
        } else {
            terminal::print(format_args!("\n{}", sentences.join("\n")))
        }
    }
}

fn agreement(report: &Report) -> Option<String> {
    let summaries = report.summaries().iter();
    let runs =
        summaries.flat_map(|summary| summary.measurements.chunk_by(|a, b| a.generations == b.generations));
    let compared = runs.filter(|rows| rows.len() > 1).count();
    let runs =
        if compared == 1 { "the one run".into() } else { format!("all {} runs", grouped(compared as u64)) };
    (compared > 0 && report.disagreements().is_empty())
        .then(|| format!("The cells agree in {runs} that several engines finished."))
}

//! The table that `bench` prints as it goes, and the sentences after it.

use std::io;
use std::time::Duration;

use sparselife::bench::{Measurement, Report, Runner, Summary};

use super::overview::{self, Overview};
use super::runs::{self, Runs};
use super::subjects::Subject;
use crate::terminal::{self, grouped};

/// With more patterns than this, a row for each run would fill several screens.
const MOST_PATTERNS_BY_RUNS: usize = 3;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(super) enum Rows {
    Runs,
    Patterns,
}

pub(super) struct Table {
    layout: Layout,
    /// After an error nothing more is printed. The benchmark goes on, because its files may still be wanted.
    printed: io::Result<()>,
}

enum Layout {
    Runs(Runs),
    Patterns(Overview),
}

impl Table {
    pub(super) fn new(
        rows: Option<Rows>,
        patterns: &[Subject],
        runners: &[Runner],
        generations: u64,
    ) -> Self {
        let usual_rows = if patterns.len() <= MOST_PATTERNS_BY_RUNS { Rows::Runs } else { Rows::Patterns };
        match rows.unwrap_or(usual_rows) {
            Rows::Runs => Self { layout: Layout::Runs(Runs::default()), printed: Ok(()) },
            Rows::Patterns => {
                let names: Vec<&str> = patterns.iter().map(|subject| subject.name.as_str()).collect();
                let overview = Overview::new(&names, runners, generations);
                Self { printed: overview.print_headings(), layout: Layout::Patterns(overview) }
            }
        }
    }

    pub(super) fn show_run(&mut self, row: &Measurement) {
        if let (Layout::Runs(runs), Ok(())) = (&mut self.layout, &self.printed) {
            self.printed = runs.print(row);
        }
    }

    pub(super) fn show_pattern(&mut self, summary: &Summary) {
        if let (Layout::Patterns(overview), Ok(())) = (&self.layout, &self.printed) {
            self.printed = overview.print(summary);
        }
    }

    pub(super) fn finish(self, report: &Report, runners: &[Runner], allowance: Duration) -> io::Result<()> {
        self.printed?;
        let mut sentences = match self.layout {
            Layout::Runs(_) => runs::findings(report, allowance),
            Layout::Patterns(_) => overview::overtakings(report, runners),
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

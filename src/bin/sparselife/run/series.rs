//! The population and bounds along a `run`, as CSV and SVG.

use std::path::{Path, PathBuf};
use std::time::Duration;

use sparselife::analysis::Series;
use sparselife::{Control, ErrorKind, Universe};

use crate::failure::{Failure, Outcome};
use crate::numbers;
use crate::output::Output;

/// Without `--every`, a series has no more intervals than this.
const MOST_INTERVALS: u64 = 10_000;

#[derive(Debug, clap::Args)]
#[group(id = "series_options")]
#[command(group = clap::ArgGroup::new("series_files").multiple(true))]
pub(super) struct Args {
    /// Write the population and bounds along the run as CSV; - is standard output
    #[arg(long, value_name = "FILE", group = "series_files", help_heading = "Series")]
    csv: Option<PathBuf>,

    /// Plot them as SVG; - is standard output
    #[arg(long, value_name = "FILE", group = "series_files", help_heading = "Series")]
    plot: Option<PathBuf>,

    /// Generations from sample to sample [default: the least power of 2 that gives at most 10,000]
    #[arg(long, value_name = "K", value_parser = interval, requires = "series_files", help_heading = "Series")]
    every: Option<u64>,
}

fn interval(text: &str) -> Result<u64, String> {
    match numbers::count(text)? {
        0 => Err("the interval is at least 1 generation".into()),
        interval => Ok(interval),
    }
}

impl Args {
    /// The files, checked as far as can be before the run.
    pub(super) fn prepare(&self) -> Outcome<SeriesFiles> {
        let ending = self.plot.as_deref().and_then(Path::extension);
        if let Some(ending) = ending.filter(|ending| !ending.eq_ignore_ascii_case("svg")) {
            return Err(Failure::Usage(format!("--plot writes SVG, not .{}", ending.display())));
        }
        Ok(SeriesFiles {
            csv: self.csv.as_deref().map(Output::checked).transpose()?,
            plot: self.plot.as_deref().map(Output::checked).transpose()?,
        })
    }

    /// The series for a run of `generations`, if one is wanted.
    pub(super) fn empty_series(&self, generations: u64) -> Option<Series> {
        self.is_wanted().then(|| Series::every(self.interval(generations)))
    }

    pub(super) fn is_wanted(&self) -> bool {
        self.csv.is_some() || self.plot.is_some()
    }

    fn interval(&self, generations: u64) -> u64 {
        self.every.unwrap_or(generations.div_ceil(MOST_INTERVALS).next_power_of_two())
    }

    /// Takes the same samples as [`Series::record_with`], but lets `advance` run from each to the next.
    pub(super) fn record_by(
        &self,
        series: &mut Series,
        universe: &mut Universe,
        generations: u64,
        budget: &Control<'static>,
        mut advance: impl FnMut(&mut Universe, u64) -> sparselife::Result<()>,
    ) -> sparselife::Result<()> {
        // Given no time to run, the series only checks that all its samples fit, and takes the first.
        match series.record_with(universe, generations, budget.clone().time_limit(Duration::ZERO)) {
            Err(error) if error.kind() == ErrorKind::TimeLimit => {}
            outcome => return outcome,
        }
        let mut remaining = generations;
        while remaining > 0 {
            let to_next_sample = self.interval(generations).min(remaining);
            let advanced = advance(universe, to_next_sample);
            // Recording no generations adds one sample.
            let sampled = series.record_with(universe, 0, budget.clone());
            advanced.and(sampled)?;
            remaining -= to_next_sample;
        }
        Ok(())
    }
}

pub(super) struct SeriesFiles {
    csv: Option<Output>,
    plot: Option<Output>,
}

impl SeriesFiles {
    pub(super) fn outputs(&self) -> impl Iterator<Item = &Output> {
        self.csv.iter().chain(&self.plot)
    }

    /// Writes `series`, unless the run never began. `name` is the pattern's.
    pub(super) fn save(&self, series: &Series, name: Option<&str>) -> Outcome {
        if series.samples().is_empty() {
            return Ok(());
        }
        let title = name.unwrap_or("Population and size");
        let csv = self.csv.as_ref().map(|to| to.write_or_rescue("csv", |out| series.write_csv(out)));
        let plot = self.plot.as_ref().map(|to| to.write_or_rescue("svg", |out| series.write_svg(title, out)));
        Failure::all_of(csv.into_iter().chain(plot))
    }
}

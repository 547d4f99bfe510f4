//! The population and bounds along a `run`, as CSV and SVG.

use std::io::Write;
use std::path::{Path, PathBuf};

use sparselife::analysis::Series;
use sparselife::format::save_atomically;
use sparselife::{Control, Universe};

use crate::failure::{Failure, Outcome};
use crate::input::is_standard_stream;
use crate::{destination, numbers, terminal};

/// Without `--every`, a series has no more intervals than this.
const MOST_INTERVALS: u64 = 10_000;

#[derive(Debug, clap::Args)]
#[group(id = "series_options")]
#[command(group = clap::ArgGroup::new("series_files").multiple(true))]
pub(crate) struct Args {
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
    fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.csv, &self.plot].into_iter().filter_map(Option::as_deref)
    }

    pub(crate) fn is_wanted(&self) -> bool {
        self.files().next().is_some()
    }

    /// Whether the series goes to standard output, so that `run`'s report must not.
    pub(crate) fn takes_stdout(&self) -> bool {
        self.files().any(is_standard_stream)
    }

    /// Finds what can be known to fail before the run.
    pub(crate) fn check(&self) -> Outcome {
        if self.csv.is_some() && self.csv == self.plot {
            return Err(Failure::Usage("--csv and --plot need different files".into()));
        }
        let ending = self.plot.as_deref().and_then(Path::extension);
        if let Some(ending) = ending.filter(|ending| !ending.eq_ignore_ascii_case("svg")) {
            return Err(Failure::Usage(format!("--plot writes SVG, not .{}", ending.display())));
        }
        self.files().filter(|path| !is_standard_stream(path)).try_for_each(destination::check_writable)
    }
}

/// Advances `universe` in place of `advance_with`, and writes the series, also of a stopped run.
pub(crate) fn advance(args: &Args, universe: &mut Universe, generations: u64, control: Control) -> Outcome {
    let title = universe.pattern_in(Default::default()).name().unwrap_or("Population and size").to_owned();
    let mut series =
        Series::every(args.every.unwrap_or(generations.div_ceil(MOST_INTERVALS).next_power_of_two()));
    let recorded = series.record_with(universe, generations, control).map_err(Failure::from);
    if series.samples().is_empty() {
        return recorded;
    }
    let csv = args.csv.as_deref().map(|path| save(path, |out| series.write_csv(out)));
    let plot = args.plot.as_deref().map(|path| save(path, |out| series.write_svg(&title, out)));
    Failure::all_of([recorded].into_iter().chain(csv).chain(plot))
}

fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> sparselife::Result<()>) -> Outcome {
    if is_standard_stream(path) {
        terminal::with_stdout(|out| Ok(write(out)?))
    } else {
        Ok(save_atomically(path, write)?)
    }
}

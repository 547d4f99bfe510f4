//! A report as one table, with a row for each pattern. The chart of many patterns shows the same figures.

use std::fmt;
use std::time::Duration;

use super::{Measurement, Runner, Summary};
use crate::analysis::Stream;
use crate::digits::{self, grouped, power_of_ten_or_grouped};

/// What a field has if its figure is not known.
const NO_FIGURE: &str = "-";

/// A gun's streams are described in at most this many characters.
const LONGEST_STREAMS: usize = 48;

/// A [`Report`](super::Report) with a row for each pattern: its period, its firing interval, the size and the cells of its
/// mechanism, its streams, and each runner's time for one length of run. It prints as aligned text.
///
/// ```
/// use sparselife::{bench::Benchmark, catalog};
///
/// let report = Benchmark::new().pattern("gun", &catalog::get("gosper-gun")?).max_generations(100).run()?;
/// assert!(report.table().to_markdown().contains("| gun | 30 | 30 | 36×9 | 36 | glider |"));
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table<'a> {
    pub(super) summaries: &'a [Summary],
    /// Those that have a measurement.
    pub(super) runners: Vec<Runner>,
    pub(super) generations: u64,
    /// The folder that all the names start with. It is left out.
    folder: &'a str,
}

/// The headings of [`Table::figures`].
pub(super) const FIGURES: [&str; 6] = ["pattern", "period", "interval", "size", "cells", "stream"];

impl<'a> Table<'a> {
    pub(super) fn new(summaries: &'a [Summary]) -> Self {
        let all = || summaries.iter().flat_map(|summary| &summary.measurements);
        let is_measured = |&runner: &Runner| all().any(|run| run.runner == runner);
        let runners: Vec<Runner> = Runner::ALL.iter().copied().filter(is_measured).collect();

        let shortest = all().map(|run| run.generations).min().unwrap_or(0);
        let finished = |runner: Runner, length| {
            all().filter(|run| (run.runner, run.generations) == (runner, length)).count()
        };
        let is_usual = |&length: &u64| {
            runners.iter().all(|&runner| 4 * finished(runner, length) >= 3 * finished(runner, shortest))
        };
        let mut lengths: Vec<u64> = all().map(|run| run.generations).collect();
        lengths.sort_unstable();
        lengths.dedup();
        let generations = lengths.into_iter().rfind(is_usual).unwrap_or(shortest);

        let first = summaries.first().map_or("", |summary| &summary.pattern);
        let mut folders = first.rmatch_indices('/').map(|(slash, _)| &first[..=slash]);
        let folder =
            folders.find(|folder| summaries.iter().all(|summary| summary.pattern.starts_with(folder)));
        Self { summaries, runners, generations, folder: folder.unwrap_or("") }
    }

    /// The table in Markdown, below a sentence that gives the length of the runs.
    pub fn to_markdown(&self) -> String {
        let line = |fields: &Vec<String>| {
            let fields: Vec<String> = fields.iter().map(|field| escaped(field)).collect();
            format!("| {} |\n", fields.join(" | "))
        };
        let rows = self.rows();
        let alignments: String =
            (0..rows[0].len()).map(|column| if self.is_text(column) { "---|" } else { "--:|" }).collect();
        let body: String = rows[1..].iter().map(line).collect();
        format!("{}\n\n{}|{alignments}\n{body}", self.sentence(), line(&rows[0]))
    }

    /// The table as CSV, with plain numbers. The header is `pattern,period,interval,width,height,cells,stream,generations`,
    /// and then a column such as `tiles_seconds` for each runner.
    pub fn to_csv(&self) -> String {
        let figures = "pattern,period,interval,width,height,cells,stream,generations";
        let times: String = self.runners.iter().map(|runner| format!(",{runner}_seconds")).collect();
        let mut csv = format!("{figures}{times}\n");
        for summary in self.summaries {
            let number = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
            let mut fields = vec![
                summary.pattern.clone(),
                number(summary.period),
                intervals(&summary.streams, |interval| interval.to_string()).unwrap_or_default(),
                number(summary.bounds.map(|bounds| bounds.width)),
                number(summary.bounds.map(|bounds| bounds.height)),
                summary.cells().to_string(),
                ships(&summary.streams).unwrap_or_default(),
                self.generations.to_string(),
            ];
            let seconds = |time: Duration| format!("{:.9}", time.as_secs_f64());
            fields.extend(self.times(summary).map(|time| time.map(seconds).unwrap_or_default()));
            csv += &(crate::csv_line(fields) + "\n");
        }
        csv
    }

    fn sentence(&self) -> String {
        let length = power_of_ten_or_grouped(self.generations);
        format!("Each engine's time is for {length} generations; {NO_FIGURE} is a run not finished.")
    }

    /// What is known of a pattern, under the headings [`FIGURES`].
    pub(super) fn figures(&self, summary: &Summary) -> [String; 6] {
        let name = summary.pattern[self.folder.len()..].replace(char::is_control, " ");
        let size = summary.bounds.map(|bounds| format!("{}×{}", bounds.width, bounds.height));
        let ships = ships(&summary.streams).map(|ships| match ships.char_indices().nth(LONGEST_STREAMS) {
            Some((end, _)) => format!("{}…", &ships[..end]),
            None => ships,
        });
        let period = summary.period.map(grouped);
        [
            Some(name),
            period,
            intervals(&summary.streams, grouped),
            size,
            Some(grouped(summary.cells())),
            ships,
        ]
        .map(or_no_figure)
    }

    fn times(&self, summary: &Summary) -> impl Iterator<Item = Option<Duration>> {
        self.runners.iter().map(|&runner| {
            let is_shown = |run: &&Measurement| (run.runner, run.generations) == (runner, self.generations);
            summary.measurements.iter().find(is_shown).map(|run| run.time)
        })
    }

    /// The headings, and then the fields of each pattern.
    fn rows(&self) -> Vec<Vec<String>> {
        let engines = self.runners.iter().map(Runner::to_string);
        let headings = FIGURES
            .map(String::from)
            .into_iter()
            .chain(engines)
            .chain(["longest run".into(), "fastest".into()]);
        let row = |summary: &Summary| {
            let times = self.times(summary).map(|time| or_no_figure(time.map(digits::duration)));
            let rest = [longest_run(summary), leads(summary)].map(or_no_figure);
            self.figures(summary).into_iter().chain(times).chain(rest).collect()
        };
        [headings.collect()].into_iter().chain(self.summaries.iter().map(row)).collect()
    }

    /// Whether a column is aligned to the left.
    fn is_text(&self, column: usize) -> bool {
        column == 0 || column == FIGURES.len() - 1 || column >= FIGURES.len() + self.runners.len()
    }
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows();
        let width_of = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows[0].len()).map(width_of).collect();
        writeln!(f, "{}", self.sentence())?;
        for row in &rows {
            let padded = |(column, field): (usize, &String)| {
                let width = widths[column];
                if self.is_text(column) { format!("{field:width$}") } else { format!("{field:>width$}") }
            };
            let fields: Vec<String> = row.iter().enumerate().map(padded).collect();
            write!(f, "\n{}", fields.join("  ").trim_end())?;
        }
        Ok(())
    }
}

fn or_no_figure(text: Option<String>) -> String {
    text.unwrap_or_else(|| NO_FIGURE.into())
}

/// The different intervals of some `streams`, each `spelt` so, with spaces between.
fn intervals(streams: &[Stream], spelt: impl Fn(u64) -> String) -> Option<String> {
    let mut intervals: Vec<u64> = streams.iter().map(Stream::interval).collect();
    intervals.sort_unstable();
    intervals.dedup();
    intervals.into_iter().map(spelt).reduce(|list, next| format!("{list} {next}"))
}

/// Such as `glider`, or `2 × glider` for two streams.
fn ships(streams: &[Stream]) -> Option<String> {
    let mut names: Vec<&str> =
        streams.iter().map(|stream| stream.name().unwrap_or(stream.apgcode())).collect();
    names.sort_unstable();
    let counted = |alike: &[&str]| match alike {
        [only] => (*only).to_owned(),
        _ => format!("{} × {}", alike.len(), alike[0]),
    };
    names.chunk_by(|a, b| a == b).map(counted).reduce(|list, next| format!("{list}, {next}"))
}

/// The longest run that was finished, with its best time.
fn longest_run(summary: &Summary) -> Option<String> {
    let length = summary.measurements.last()?.generations;
    let runs = summary.measurements.iter().filter(|row| row.generations == length);
    let time = runs.map(|row| row.time).min()?;
    Some(format!("{} in {}", power_of_ten_or_grouped(length), digits::duration(time)))
}

/// Such as `tiles, hashlife from 10^4`.
fn leads(summary: &Summary) -> Option<String> {
    let (first, later) = summary.leads.split_first()?;
    let mut text = first.runner.to_string();
    for lead in later {
        text += &format!(", {} from {}", lead.runner, power_of_ten_or_grouped(lead.generations));
    }
    Some(text)
}

/// `text`, with nothing left that Markdown would take for a link, a tag, a style or the end of a field.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        if "\\`*_[]<>|&~$!".contains(symbol) {
            escaped.push('\\');
        }
        escaped.push(symbol);
    }
    escaped
}

//! `sparselife bench`: time patterns on every engine.

mod overview;
mod results;
mod runs;
mod subjects;
mod table;

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use sparselife::ErrorKind;
use sparselife::bench::{Benchmark, Report, Runner};

use crate::engine::ProcessorArgs;
use crate::failure::{Failure, Outcome};
use crate::input::{PATTERN_HELP, ReadArgs};
use crate::output::{self, Output};
use crate::terminal::{self, counted};
use crate::{limits, numbers};
use results::{ResultFormat, result_files};
use subjects::{Subject, Subjects};
use table::{Rows, Table};

const EXAMPLES: &str = "\
Examples:
  sparselife bench
  sparselife bench gosper-gun -o chart.svg -o times.csv
  sparselife bench guns/*.rle --allowance 0.2 -o guns.md -o guns.png
  sparselife bench acorn r-pentomino -g 1e6 --engine tiles,hashlife --threads 1 --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[arg(
        value_name = "PATTERN",
        help = format!("{PATTERN_HELP}. A file may hold many patterns [default: three well-known guns]")
    )]
    patterns: Vec<PathBuf>,

    /// The longest run; the others are of 100, 1000, ... generations
    #[arg(short, long, value_name = "N", default_value = "1e18", value_parser = numbers::count)]
    generations: u64,

    /// The time for one run. An engine that passes it gets no longer run of that pattern
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = numbers::seconds)]
    allowance: Duration,

    /// Save the measurements as .csv or .json, the table of patterns as .md, or a chart as .svg or .png. May be given several times
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    /// What the table has a row for [default: runs for one pattern, both for up to three, else patterns]
    #[arg(long, value_name = "ROWS", conflicts_with_all = ["json", "markdown"])]
    table: Option<Rows>,

    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,

    /// Print CSV in place of the table: a line for each run, or with --table patterns, for each pattern
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print the table of patterns as Markdown
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    markdown: bool,

    #[command(flatten)]
    options: ReadArgs,

    /// Some of hashset, bounded, tiles, hashlife and auto, with commas [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Speed")]
    engine: Vec<Runner>,

    #[command(flatten)]
    processor: ProcessorArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let files = result_files(&args.output)?;
    let outputs = || files.iter().map(|file| &file.output);
    output::check_distinct(outputs())?;
    output::check_spare(outputs(), &args.patterns)?;
    let budget = args.options.budget();
    let Subjects { patterns, unreadable } = Subjects::load(&args.patterns, &args.options, &budget)?;

    let runners = args.runners();
    let benchmark = Benchmark::new()
        .builder(args.processor.builder())
        .runners(runners.iter().copied())
        .allowance(args.allowance)
        .max_generations(args.generations)
        .control(limits::interruptible(&budget));
    let format = args.printed_format();
    let has_table = format.is_none() && !outputs().any(Output::is_standard_output);
    let mut table = has_table.then(|| Table::new(args.table, patterns.len()));
    let report = measure(&benchmark, patterns, table.as_mut())?;

    let printed = match table {
        Some(table) => table.finish(&report, &runners, args.allowance).map_err(Failure::from),
        None => output::print_report(outputs(), format.is_some(), |out| {
            Ok(out.write_all(&format.unwrap_or(ResultFormat::Csv).bytes(&report)?)?)
        }),
    };
    for stop in report.stops() {
        if !matches!(stop.kind, ErrorKind::TimeLimit | ErrorKind::Cancelled) {
            terminal::warn(stop);
        }
    }

    let mut outcomes = vec![printed];
    if !report.measurements().is_empty() {
        outcomes.extend(files.iter().map(|file| file.save(&report)));
    }
    outcomes.extend(unreadable.into_iter().map(Err));
    outcomes.extend(faults(&report).into_iter().map(|fault| Err(Failure::Message(fault))));
    Failure::all_of(outcomes)
}

impl Args {
    /// What is printed in place of the table, if anything is.
    fn printed_format(&self) -> Option<ResultFormat> {
        let csv = if self.table == Some(Rows::Patterns) { ResultFormat::TableCsv } else { ResultFormat::Csv };
        let choices =
            [(self.json, ResultFormat::Json), (self.csv, csv), (self.markdown, ResultFormat::Markdown)];
        choices.into_iter().find(|&(is_chosen, _)| is_chosen).map(|(_, format)| format)
    }

    /// Each of them once.
    fn runners(&self) -> Vec<Runner> {
        let mut runners = if self.engine.is_empty() { Runner::ALL.to_vec() } else { self.engine.clone() };
        let mut seen = HashSet::new();
        runners.retain(|&runner| seen.insert(runner));
        runners
    }
}

/// Runs `benchmark` on one pattern after another, and lets the `table` show each run as soon as it is done.
fn measure(benchmark: &Benchmark, patterns: Vec<Subject>, mut table: Option<&mut Table>) -> Outcome<Report> {
    let mut report = Report::default();
    let total = patterns.len();
    let is_silent = !table.as_ref().is_some_and(|table| table.has_rows_for_runs());
    for (Subject { name, pattern }, number) in patterns.into_iter().zip(1..) {
        if is_silent && io::stderr().is_terminal() {
            terminal::note(format_args!("timing {name}, {number} of {total}"));
        }
        let part = benchmark.clone().pattern(name, &pattern).run_with(|row| {
            if let Some(table) = &mut table {
                table.show_run(row);
            }
        })?;
        let is_cancelled = part.stops().iter().any(|stop| stop.kind == ErrorKind::Cancelled);
        report += part;
        if is_cancelled {
            break;
        }
    }
    Ok(report)
}

/// What makes the command fail: differing cells, Ctrl-C, or a pattern with no measurement at all.
fn faults(report: &Report) -> Vec<String> {
    let mut faults: Vec<String> = report.disagreements().iter().map(ToString::to_string).collect();
    for stops in report.stops().chunk_by(|a, b| a.pattern == b.pattern) {
        let pattern = &stops[0].pattern;
        let has_stop = |kind: ErrorKind| stops.iter().any(|stop| stop.kind == kind);
        let is_measured = report.measurements().iter().any(|row| row.pattern == *pattern);
        if has_stop(ErrorKind::Cancelled) {
            let measured = counted(report.measurements().len() as u64, "measurement");
            faults.push(format!("the benchmark was cancelled after {measured}"));
        } else if !is_measured {
            let generations = counted(stops[0].generations, "generation");
            let hint = if has_stop(ErrorKind::TimeLimit) { "; raise --allowance or lower -g" } else { "" };
            faults.push(format!("{pattern}: no engine finished {generations}{hint}"));
        }
    }
    faults
}

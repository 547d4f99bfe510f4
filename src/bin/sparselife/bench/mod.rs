//! `sparselife bench`: time patterns on every engine.

mod table;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use sparselife::bench::{Benchmark, Measurement, Report, Runner};
use sparselife::{Control, ErrorKind, catalog};

use crate::engine::ProcessorArgs;
use crate::failure::{Failure, Outcome};
use crate::input::{ReadArgs, describe};
use crate::output::{self, Output};
use crate::terminal::{self, counted};
use crate::{json, limits, numbers};
use table::Table;

const EXAMPLES: &str = "\
Examples:
  sparselife bench
  sparselife bench gosper-gun -o chart.svg -o times.csv
  sparselife bench acorn r-pentomino -g 1e6 --engine tiles,hashlife --threads 1 --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Files, - for standard input, catalog names or apgcodes [default: the catalog's guns]
    #[arg(value_name = "PATTERN")]
    patterns: Vec<PathBuf>,

    /// The longest run; the others are of 100, 1000, ... generations
    #[arg(short, long, value_name = "N", default_value = "1e18", value_parser = numbers::count)]
    generations: u64,

    /// The time for one run. An engine that passes it gets no longer run of that pattern
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = numbers::seconds)]
    allowance: Duration,

    /// Save the measurements as .csv or .json, or a chart as .svg. May be given several times
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,

    /// Print CSV in place of the table
    #[arg(long, conflicts_with = "json")]
    csv: bool,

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
    let budget = args.options.budget();
    let benchmark = benchmark(&args, &budget)?.control(limits::interruptible(&budget));

    let has_table = !args.json && !args.csv && !outputs().any(Output::is_standard_output);
    let mut table = Table::default();
    let mut table_printed = Ok(());
    let report = benchmark.run_with(|row| {
        if has_table && table_printed.is_ok() {
            table_printed = table.print(row);
        }
    })?;

    let printed = if has_table {
        table_printed.and_then(|()| table::print_summary(&report, args.allowance)).map_err(Failure::from)
    } else {
        let format = if args.json { ResultFormat::Json } else { ResultFormat::Csv };
        output::print_report(outputs(), args.json || args.csv, |out| {
            Ok(out.write_all(format.text(&report)?.as_bytes())?)
        })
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
    outcomes.extend(faults(&report).into_iter().map(|fault| Err(Failure::Message(fault))));
    Failure::all_of(outcomes)
}

fn benchmark(args: &Args, budget: &Control<'static>) -> Outcome<Benchmark> {
    let builder = args.processor.builder();
    let mut benchmark =
        Benchmark::new().builder(builder).allowance(args.allowance).max_generations(args.generations);
    if !args.engine.is_empty() {
        benchmark = benchmark.runners(args.engine.iter().copied());
    }
    let guns: Vec<PathBuf> = catalog::guns().map(PathBuf::from).collect();
    let sources = if args.patterns.is_empty() { &guns } else { &args.patterns };
    for source in sources {
        benchmark = benchmark.pattern(describe(source), &args.options.load(source, budget)?.pattern);
    }
    Ok(benchmark)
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

/// One `-o FILE`.
struct ResultFile {
    output: Output,
    format: ResultFormat,
}

/// The files at `paths`, checked as far as can be before the run. A path given twice counts once.
fn result_files(paths: &[PathBuf]) -> Outcome<Vec<ResultFile>> {
    let mut files: Vec<ResultFile> = Vec::new();
    for path in paths {
        if files.iter().all(|file| file.output.path() != path) {
            let format = ResultFormat::from_path(path)?;
            files.push(ResultFile { output: Output::checked(path)?, format });
        }
    }
    Ok(files)
}

impl ResultFile {
    fn save(&self, report: &Report) -> Outcome {
        let text = self.format.text(report)?;
        self.output.write_or_rescue(self.format.ending(), |out| Ok(out.write_all(text.as_bytes())?))
    }
}

#[derive(Clone, Copy)]
enum ResultFormat {
    Csv,
    Json,
    Svg,
}

impl ResultFormat {
    fn from_path(path: &Path) -> Outcome<Self> {
        let ending = path.extension().unwrap_or_default();
        let formats = [Self::Csv, Self::Json, Self::Svg];
        formats.into_iter().find(|format| ending.eq_ignore_ascii_case(format.ending())).ok_or_else(|| {
            Failure::Message(format!("{}: the name must end in .csv, .json or .svg", path.display()))
        })
    }

    fn ending(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Svg => "svg",
        }
    }

    fn text(self, report: &Report) -> io::Result<String> {
        Ok(match self {
            Self::Csv => report.to_csv(),
            Self::Json => {
                let rows: Vec<JsonRow<'_>> = report.measurements().iter().map(JsonRow::new).collect();
                json::text(&rows)? + "\n"
            }
            Self::Svg => report.to_svg(),
        })
    }
}

#[derive(Serialize)]
struct JsonRow<'a> {
    pattern: &'a str,
    engine: String,
    generations: u64,
    population: u128,
    seconds: f64,
    generations_per_second: f64,
    memory_bytes: u64,
}

impl<'a> JsonRow<'a> {
    fn new(row: &'a Measurement) -> Self {
        Self {
            pattern: &row.pattern,
            engine: row.runner.to_string(),
            generations: row.generations,
            population: row.population,
            seconds: row.time.as_secs_f64(),
            generations_per_second: row.generations_per_second(),
            memory_bytes: row.memory,
        }
    }
}

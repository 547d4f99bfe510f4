//! `sparselife bench`: time patterns on every engine.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};
use sparselife::bench::{Benchmark, Measurement, Report, Runner};
use sparselife::format::save_atomically;
use sparselife::{ErrorKind, Kernel, Universe, UniverseBuilder, catalog};

use crate::destination::check_writable;
use crate::failure::{Failure, Outcome};
use crate::input::{ReadArgs, describe};
use crate::terminal::{self, counted, grouped, safe};
use crate::{json, numbers};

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

    /// The instruction set: auto, portable, avx2, avx512 or neon
    #[arg(long, value_name = "K", default_value = "auto", help_heading = "Speed")]
    kernel: Kernel,

    /// The number of threads; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Speed")]
    threads: usize,
}

/// Turns a report into the text of a file.
type Writer = fn(&Report) -> String;

pub(crate) fn run(args: Args) -> Outcome {
    let files: Vec<(&PathBuf, Writer)> =
        args.output.iter().map(|path| Ok((path, writer_for(path)?))).collect::<Outcome<_>>()?;
    let benchmark = benchmark(&args)?;

    let mut table = (!args.json && !args.csv).then(Table::default);
    let mut printed = Ok(());
    let report = benchmark.run_with(|row| {
        if let (Some(table), Ok(())) = (&mut table, &printed) {
            printed = table.print(row);
        }
    })?;
    let printed = printed.and_then(|()| match table {
        Some(_) => print_summary(&report, args.allowance),
        None => terminal::print(if args.json { to_json(&report) } else { report.to_csv() }.trim_end()),
    });
    report.stops().iter().filter(|stop| stop.kind != ErrorKind::TimeLimit).for_each(terminal::warn);

    let save = |(path, writer): (&PathBuf, Writer)| {
        Ok(save_atomically(path, |out| Ok(out.write_all(writer(&report).as_bytes())?))?)
    };
    let has_rows = !report.measurements().is_empty();
    let saved = files.into_iter().filter(|_| has_rows).map(save);
    Failure::all_of([printed].into_iter().chain(saved).chain(faults(&report).map(Failure::Message).map(Err)))
}

fn benchmark(args: &Args) -> Outcome<Benchmark> {
    let builder = Universe::builder().kernel(args.kernel).threads(args.threads);
    let builder = args.options.max_memory.into_iter().fold(builder, UniverseBuilder::max_memory);
    let mut benchmark =
        Benchmark::new().builder(builder).allowance(args.allowance).max_generations(args.generations);
    if !args.engine.is_empty() {
        benchmark = benchmark.runners(args.engine.iter().copied());
    }
    let guns: Vec<PathBuf> = catalog::guns().map(PathBuf::from).collect();
    for source in if args.patterns.is_empty() { &guns } else { &args.patterns } {
        benchmark = benchmark.pattern(describe(source), &args.options.load(source)?.pattern);
    }
    Ok(benchmark)
}

fn writer_for(path: &Path) -> Outcome<Writer> {
    let writer: Writer = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv") => Report::to_csv,
        Some("json") => to_json,
        Some("svg") => Report::to_svg,
        _ => {
            return Err(Failure::Message(format!(
                "{}: the name must end in .csv, .json or .svg",
                path.display()
            )));
        }
    };
    check_writable(path).map(|()| writer)
}

/// What makes the command fail: differing cells, or a pattern with no measurement at all.
fn faults(report: &Report) -> impl Iterator<Item = String> {
    let is_measured = |name: &str| report.measurements().iter().any(|row| row.pattern == name);
    let patterns = report.stops().chunk_by(|a, b| a.pattern == b.pattern);
    let unmeasured = patterns.filter(move |stops| !is_measured(&stops[0].pattern)).map(|stops| {
        let is_slow = stops.iter().any(|stop| stop.kind == ErrorKind::TimeLimit);
        let hint = if is_slow { "; raise --allowance or lower -g" } else { "" };
        format!(
            "{}: no engine finished {}{hint}",
            stops[0].pattern,
            counted(stops[0].generations, "generation")
        )
    });
    report.disagreements().iter().map(ToString::to_string).chain(unmeasured)
}

fn to_json(report: &Report) -> String {
    let row = |row: &Measurement| {
        json!({
            "pattern": row.pattern,
            "engine": row.runner.to_string(),
            "generations": row.generations,
            "population": row.population,
            "seconds": row.time.as_secs_f64(),
            "generations_per_second": row.generations_per_second(),
            "memory_bytes": row.memory,
        })
    };
    json::text(&Value::from_iter(report.measurements().iter().map(row))) + "\n"
}

/// Rows are printed as they are measured, under a heading for each pattern.
#[derive(Default)]
struct Table {
    pattern: Option<String>,
}

impl Table {
    fn print(&mut self, row: &Measurement) -> Outcome {
        let line = |[generations, engine, time, speed, population, memory]: [&str; 6]| {
            terminal::print(format_args!(
                "{generations:>11}  {engine:8} {time:>10} {speed:>9} {population:>24} {memory:>11}"
            ))
        };
        let previous = self.pattern.replace(row.pattern.clone());
        if previous != self.pattern {
            terminal::print(format_args!(
                "{}{}",
                if previous.is_some() { "\n" } else { "" },
                safe(&row.pattern)
            ))?;
            line(["generations", "engine", "time", "gen/s", "population", "memory"])?;
        }
        let is_round = row.generations >= 100 && row.generations == 10u64.pow(row.generations.ilog10());
        line([
            &if is_round { format!("10^{}", row.generations.ilog10()) } else { grouped(row.generations) },
            &row.runner.to_string(),
            &with_unit(row.time.as_secs_f64() * 1e6, 1000.0, &["µs", "ms", "s"]),
            &format!("{:.1e}", row.generations_per_second()),
            &grouped(row.population),
            &with_unit(row.memory as f64 / 1024.0, 1024.0, &["KiB", "MiB", "GiB"]),
        ])
    }
}

/// `value` of the first unit, in the largest one of which there is at least 1.
fn with_unit(value: f64, ratio: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if value >= ratio && !larger.is_empty() => with_unit(value / ratio, ratio, larger),
        _ => format!("{value:.1} {:2}", units[0]),
    }
}

fn print_summary(report: &Report, allowance: Duration) -> Outcome {
    let runs =
        || report.measurements().chunk_by(|a, b| (&a.pattern, a.generations) == (&b.pattern, b.generations));
    let mut lines = Vec::new();
    for stop in report.stops().iter().filter(|stop| stop.kind == ErrorKind::TimeLimit) {
        let generations = counted(stop.generations, "generation");
        lines.push(format!(
            "{}: {} needs more than {allowance:?} for {generations}.",
            safe(&stop.pattern),
            stop.runner
        ));
    }
    let compared = runs().filter(|rows| rows.len() > 1).count();
    if compared > 0 && report.disagreements().is_empty() {
        lines.push(format!(
            "The cells agree in all {} that several engines finished.",
            counted(compared as u64, "run")
        ));
    }
    if lines.is_empty() { Ok(()) } else { terminal::print(format_args!("\n{}", lines.join("\n"))) }
}

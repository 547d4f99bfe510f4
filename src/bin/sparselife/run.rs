//! `sparselife run`: advance a pattern on the infinite board.

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};

use serde_json::json;
use sparselife::{Engine, ErrorKind, Kernel, Rect, Rule, Universe};

use crate::destination::{Destination, DestinationArgs};
use crate::engine::EngineArgs;
use crate::failure::{Failure, Outcome};
use crate::input::PatternArgs;
use crate::supervisor::TimeoutArgs;
use crate::terminal::{self, grouped};
use crate::{json, numbers, series, show};

/// A run that took longer than this is not one to ask the user to repeat.
const WORTH_KEEPING: Duration = Duration::from_secs(1);

const EXAMPLES: &str = "\
Examples:
  sparselife run gosper-gun -g 1e18 --json
  sparselife run r-pentomino -g 1103 -o ash.rle
  sparselife run glider -g 4 --show
  sparselife run acorn -g 2^20 --engine hashlife --max-memory 64M --timeout 10 -o acorn.mc
  sparselife run ash.rle -g 0 -o ash.mc.gz      (convert)
  echo 'bo$2bo$3o!' | sparselife run - -g 100 -o -";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many more generations: 1000000, 1_000_000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = numbers::count)]
    generations: u64,

    #[command(flatten)]
    input: PatternArgs,

    #[command(flatten)]
    destination: DestinationArgs,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    /// Draw the result in the terminal
    #[arg(long, conflicts_with = "json")]
    show: bool,

    #[command(flatten)]
    timeout: TimeoutArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    series: series::Args,
}

pub(crate) fn run(args: Args) -> Outcome {
    let destination = args.destination.prepare(&args.input.options)?;
    args.series.check()?;
    // Freeing a large universe piece by piece would only delay the exit.
    let universe =
        &mut *ManuallyDrop::new(args.engine.builder(&args.input.options).build(&args.input.load()?)?);
    let supervisor = args.timeout.supervisor();
    let control = supervisor.control();

    let start = Instant::now();
    let advanced = if args.series.is_wanted() {
        series::advance(&args.series, universe, args.generations, control)
    } else {
        universe.advance_with(args.generations, control).map_err(Failure::from)
    };
    let population = universe.population();
    let elapsed = start.elapsed();

    let is_precious = advanced.is_err() || elapsed > WORTH_KEEPING;
    let saved = destination.as_ref().map_or(Ok(()), |to| to.write(&universe.pattern(), is_precious));
    let report = Report::new(universe, population, elapsed, &advanced);
    let print = |out: &mut dyn Write| {
        if args.show {
            show::write(out, universe)?;
        }
        Ok(if args.json { writeln!(out, "{}", json::text(&report.to_json())) } else { report.write(out) }?)
    };
    let takes_stdout = destination.as_ref().is_some_and(Destination::is_standard_output);
    let printed = match (takes_stdout || args.series.takes_stdout(), args.json || args.show) {
        (false, _) => terminal::with_stdout(print),
        (true, true) => print(&mut io::stderr()),
        (true, false) => Ok(()),
    };

    if let (Err(_), Ok(()), Some(file)) =
        (&advanced, &saved, destination.as_ref().and_then(Destination::file))
    {
        let generation = grouped(report.generation);
        terminal::note(format_args!("generation {generation} is saved; run {} to carry on", file.display()));
    }
    Failure::all_of([advanced, saved, printed])
}

/// The state of a universe after a run.
struct Report {
    generation: u64,
    population: u128,
    bounds: Option<Rect>,
    rule: Rule,
    engine: Engine,
    kernel: Kernel,
    elapsed: Duration,
    /// Why the run ended early, if it did.
    stopped: Option<&'static str>,
}

impl Report {
    fn new(universe: &Universe, population: u128, elapsed: Duration, advanced: &Outcome) -> Self {
        let stopped = advanced.as_ref().err().map(|failure| match failure.kind() {
            Some(ErrorKind::Cancelled) => "cancelled",
            Some(ErrorKind::TimeLimit) => "time-limit",
            Some(ErrorKind::MemoryLimit) => "memory-limit",
            Some(ErrorKind::OutsidePlane) => "outside-plane",
            Some(ErrorKind::GenerationOverflow) => "generation-overflow",
            _ => "error",
        });
        Self {
            generation: universe.generation(),
            population,
            bounds: universe.bounds(),
            rule: universe.rule(),
            engine: universe.engine(),
            kernel: universe.kernel(),
            elapsed,
            stopped,
        }
    }

    fn to_json(&self) -> serde_json::Value {
        json!({
            "generation": self.generation,
            "population": self.population,
            "bounds": json::rect(self.bounds),
            "rule": self.rule.to_string(),
            "engine": self.engine.to_string(),
            "kernel": self.kernel.to_string(),
            "step_seconds": self.elapsed.as_secs_f64(),
            "stopped": self.stopped,
        })
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let stopped = self.stopped.map(|reason| format!(" (stopped early: {reason})")).unwrap_or_default();
        writeln!(out, "generation  {}{stopped}", grouped(self.generation))?;
        writeln!(out, "population  {}", grouped(self.population))?;
        writeln!(out, "bounds      {}", self.bounds.map_or("none".into(), |bounds| bounds.to_string()))?;
        writeln!(out, "rule        {}", self.rule)?;
        writeln!(out, "engine      {} ({})", self.engine, self.kernel)?;
        writeln!(out, "time        {:.3?}", self.elapsed)
    }
}

//! `sparselife run`: advance a pattern on the infinite board.

mod checkpoint;
mod destination;
mod report;
mod resume;
mod series;
mod show;

use std::path::Path;
use std::time::{Duration, Instant};

use sparselife::analysis::Series;
use sparselife::{Control, Pattern, Progress, Result, Universe};

use crate::engine::EngineArgs;
use crate::failure::{Failure, Outcome};
use crate::input::{Input, PatternArgs};
use crate::json::{self, JsonArgs};
use crate::limits::TimeoutArgs;
use crate::numbers;
use crate::output::{self, Output};
use crate::progress::Bar;
use crate::terminal::{self, grouped};
use checkpoint::{Checkpoints, Plan};
use destination::Destination;
pub(crate) use destination::DestinationArgs;
use report::Report;
use resume::Mark;
use series::SeriesFiles;

/// A run that took longer than this is not one to ask the user to repeat.
const WORTH_KEEPING: Duration = Duration::from_secs(1);

const EXAMPLES: &str = "\
Examples:
  sparselife run gosper-gun -g 1e18 --json
  sparselife run r-pentomino -g 1103 -o ash.rle
  sparselife run glider -g 4 --show
  sparselife run acorn -g 2^20 --engine hashlife --max-memory 64M --timeout 10 -o acorn.mc
  sparselife run soup.rle -g 1e9 --checkpoint 600 -o later.mc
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

    /// Save to FILE this often during the run, so that a crash loses little of it. The same command then carries on
    #[arg(long, value_name = "SECONDS", value_parser = checkpoint::interval, requires = "output")]
    checkpoint: Option<Duration>,

    #[command(flatten)]
    json: JsonArgs,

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
    let budget = args.input.options.budget();
    let mut destination = args.destination.prepare(false, &args.input.options, &budget)?;
    let series_files = args.series.prepare()?;
    output::check_distinct(outputs(&destination, &series_files))?;
    let is_replaceable = destination.as_ref().is_some_and(|to| to.output.is_replaceable());
    if args.checkpoint.is_some() && !is_replaceable {
        return Err(Failure::Usage("--checkpoint needs a file as -o, not a stream or a device".into()));
    }
    if args.checkpoint.is_some() && !destination.as_ref().is_some_and(Destination::holds_everything) {
        return Err(Failure::Usage(
            "--checkpoint needs .rle or .mc, which keep the generation and the position".into(),
        ));
    }
    output::check_spare(series_files.outputs(), [&args.input.pattern])?;

    let input = args.input.options.load(&args.input.pattern, &budget)?;
    if let Some(destination) = &destination {
        destination.check(&input, &args.input.pattern)?;
    }
    let Input { loaded, title } = input;
    let mut pattern = loaded.into_pattern();
    let rule = pattern.rule();
    if destination.is_none() && !args.show {
        // Nobody will see the marks of History, and without them the run is many times as fast.
        pattern = pattern.without_marks();
    }
    let (start, generations) = match destination.as_mut().filter(|_| args.checkpoint.is_some()) {
        Some(destination) => resume(&args, pattern, destination, &budget)?,
        None => (resume::unmarked(pattern), args.generations),
    };
    let mut universe = args.engine.builder().build_with(&start, budget.clone())?;
    drop(start);

    let mut series = args.series.empty_series(generations);
    let Finished { outcome, report, time } =
        advance(&args, &mut universe, generations, series.as_mut(), destination.as_mut(), &budget);
    let report = report.under(rule);
    let is_worth_keeping = outcome.is_err() || time > WORTH_KEEPING;

    let result = if destination.is_some() || args.show { Some(universe.snapshot()) } else { None };
    if result.is_some() || series.is_some() {
        // The writers may need the memory that the engine has.
        drop(universe);
    } else {
        // Freeing it piece by piece would only delay the exit.
        std::mem::forget(universe);
    }

    let series_saved = series.map_or(Ok(()), |series| series_files.save(&series, title.as_deref()));
    let saved = match (&mut destination, &result) {
        (Some(destination), Some(result)) => destination.save(result, is_worth_keeping),
        _ => Ok(()),
    };
    let was_asked_for = args.json.is_wanted || args.show;
    let printed = output::print_report(outputs(&destination, &series_files), was_asked_for, |out| {
        if let Some(result) = result.as_ref().filter(|_| args.show) {
            show::write(out, result)?;
        }
        Ok(if args.json.is_wanted { json::write(out, &report) } else { report.write_text(out) }?)
    });

    if outcome.is_err()
        && saved.is_ok()
        && let Some(to) = &destination
        && let (Some(file), Some(generation)) = (to.output.file(), to.saved_generation)
    {
        let generation = grouped(generation);
        terminal::note(format_args!("generation {generation} is saved; run {} to carry on", file.display()));
    }
    Failure::all_of([outcome.map_err(Failure::from), series_saved, saved, printed])
}

/// Where a run with checkpoints starts, and how many generations it has left. It carries on from its own file.
fn resume(
    args: &Args,
    start: Pattern,
    destination: &mut Destination,
    budget: &Control<'static>,
) -> Outcome<(Pattern, u64)> {
    let file = destination.output.path();
    let options = &args.input.options;
    let is_in_place = destination.output.replaces(&args.input.pattern);
    if is_in_place && (options.transforms() || args.series.is_wanted()) {
        let reason = "the same command could not carry on with a crop, a turn, a shift or a series";
        return Err(Failure::Usage(format!("--checkpoint needs another file than the input: {reason}")));
    }
    let (mark, saved) = match is_in_place {
        true => (Mark::in_place(&start, args.generations), None),
        false => {
            let beside_input = args.input.pattern.parent().unwrap_or(Path::new("."));
            Mark::find(
                &start,
                args.generations,
                file,
                &options.plain_reader(budget).rules(beside_input),
                budget,
            )?
        }
    };
    let done = saved.as_ref().map_or(start.generation(), Pattern::generation) - mark.first;
    if done > 0 {
        let generation = grouped(mark.first + done);
        let plan = if args.series.is_wanted() {
            "running again from the start for the series"
        } else {
            "carrying on"
        };
        terminal::note(format_args!("{} holds generation {generation}; {plan}", file.display()));
    }
    destination.saved_generation = saved.as_ref().map(Pattern::generation);
    destination.mark = Some(mark);
    if args.series.is_wanted() {
        return Ok((resume::unmarked(start), args.generations));
    }
    Ok((saved.unwrap_or_else(|| resume::unmarked(start)), args.generations - done))
}

fn outputs<'a>(
    destination: &'a Option<Destination>,
    series: &'a SeriesFiles,
) -> impl Iterator<Item = &'a Output> {
    destination.iter().map(|to| &to.output).chain(series.outputs())
}

/// A run that has reached its end, or has been stopped.
struct Finished {
    outcome: Result<()>,
    report: Report,
    /// With the time spent on checkpoints, which the report leaves out.
    time: Duration,
}

/// Does the run itself, with its progress bar, its series and its checkpoints.
fn advance(
    args: &Args,
    universe: &mut Universe,
    total: u64,
    series: Option<&mut Series>,
    destination: Option<&mut Destination>,
    budget: &Control<'static>,
) -> Finished {
    // With checkpoints the run is many calls. The bar shows how far all of them have come.
    let first = universe.generation();
    let bar = Bar::new();
    let control = bar.attach(&args.timeout.stoppable(budget), move |mut progress: Progress| {
        progress.done = progress.generation.saturating_sub(first);
        progress.total = total;
        progress
    });

    let builder = args.engine.builder();
    let mut checkpoints = args.checkpoint.zip(destination).map(|(interval, destination)| {
        let timeout = args.timeout.timeout;
        Checkpoints::start(Plan { interval, timeout, destination, builder: &builder, budget, bar: &bar })
    });

    let start = Instant::now();
    let outcome = match (series, &mut checkpoints) {
        (None, None) => universe.advance_with(total, control),
        (None, Some(checkpoints)) => checkpoints.advance(universe, total, &control),
        (Some(series), None) => series.record_with(universe, total, control),
        (Some(series), Some(checkpoints)) => {
            args.series.record_by(series, universe, total, budget, |universe, generations| {
                checkpoints.advance(universe, generations, &control)
            })
        }
    };
    let population = universe.population();
    let time = start.elapsed();

    let time_saving = checkpoints.map_or(Duration::ZERO, |checkpoints| checkpoints.time_saving());
    let report = Report::new(universe, population, time.saturating_sub(time_saving), outcome.as_ref().err());
    Finished { outcome, report, time }
}

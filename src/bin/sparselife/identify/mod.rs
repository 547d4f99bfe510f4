//! `sparselife identify`: say what a pattern is, or what each of many is.

mod list;
mod report;
mod text;

use std::iter;
use std::path::{Path, PathBuf};

use sparselife::analysis::{Identifier, Kind};
use sparselife::{Control, ErrorKind};

use crate::edges::EdgeArgs;
use crate::failure::{Failure, Outcome};
use crate::input::{self, Input, PATTERN_HELP, ReadArgs};
use crate::json::{self, JsonArgs};
use crate::limits::{self, TimeoutArgs};
use crate::terminal::{self, counted, grouped};
use crate::{numbers, progress};
use list::{Form, List};
use report::{Failed, Report};

const EXAMPLES: &str = "\
Examples:
  sparselife identify glider
  sparselife identify gosper-gun --ships-by 1e18 --json
  sparselife identify acorn -g 1e4 --timeout 10
  sparselife identify guns/*.rle --csv > guns.csv
  sparselife identify board.json --torus
  echo '2b3o$bo2bo$o3bo$o2bo$3o!' | sparselife identify - --rule B36/S23 -g 1000

With several patterns, --timeout is for each one, and one that fails does not stop the rest.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[arg(value_name = "PATTERN", required = true, help = format!("{PATTERN_HELP}. A file may hold many patterns"))]
    patterns: Vec<PathBuf>,

    /// Look up to this generation, however long it takes [default: 2^20, or a few seconds' work]
    #[arg(short, long, value_name = "N", value_parser = numbers::count)]
    generations: Option<u64>,

    /// For a gun, count the ships that it has emitted by this generation
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    ships_by: Option<u64>,

    #[command(flatten)]
    edges: EdgeArgs,

    #[command(flatten)]
    options: ReadArgs,

    /// Print the report as CSV, with a line for each pattern
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    json: JsonArgs,

    #[command(flatten)]
    timeout: TimeoutArgs,
}

/// A pattern that has been read, or the reason why not.
struct Subject {
    /// Its source, with a number if that holds several patterns: `guns.rle #2`.
    label: String,
    input: Outcome<Input>,
}

pub(crate) fn run(args: Args) -> Outcome {
    let budget = args.options.budget();
    // A wrong rule would otherwise be reported once for each pattern.
    args.options.check_rule(args.patterns.first().map(PathBuf::as_path), &budget)?;
    let mut subjects = args.patterns.iter().flat_map(|source| subjects_in(source, &args, &budget)).peekable();
    let Some(first) = subjects.next() else { return Ok(()) };
    let is_alone = args.patterns.len() == 1 && subjects.peek().is_none();
    let interruptible = limits::interruptible(&budget);
    if is_alone && !args.csv {
        print_one(&args, &identify(&args, &first.label, first.input?, &interruptible)?)
    } else {
        print_many(&args, iter::once(first).chain(subjects), &interruptible)
    }
}

/// The patterns that `source` holds. They are read as they are needed, and one ahead.
fn subjects_in<'a>(
    source: &'a Path,
    args: &'a Args,
    budget: &Control<'static>,
) -> impl Iterator<Item = Subject> + use<'a> {
    let mut inputs = args.options.load_all(source, budget).zip(1u64..).peekable();
    iter::from_fn(move || {
        let (input, number) = inputs.next()?;
        let is_alone = number == 1 && inputs.peek().is_none();
        let name = input::describe(source);
        Some(Subject { label: if is_alone { name } else { format!("{name} #{number}") }, input })
    })
}

fn identify(args: &Args, label: &str, input: Input, interruptible: &Control<'static>) -> Outcome<Report> {
    let mut identifier = Identifier::new();
    if let Some(generations) = args.generations {
        identifier = identifier.max_generations(generations);
    }
    let control = progress::with_bar(&args.timeout.starting_anew(interruptible));
    let identity = match args.edges.board(&input, interruptible)? {
        Some(board) => identifier.identify_board(&board, control)?,
        None => identifier.identify_with(input.pattern(), control)?,
    };
    Ok(Report {
        pattern: label.to_owned(),
        title: input.pattern().name().map(String::from),
        ships_emitted: args.ships_by.and_then(|generation| identity.ships_emitted(generation)),
        identity,
        error: None,
    })
}

fn print_one(args: &Args, report: &Report) -> Outcome {
    if args.json.is_wanted {
        return Ok(terminal::print(json::text(report)?)?);
    }
    terminal::print(text::in_full(&report.identity, args.ships_by))?;
    if report.identity.kind() == Kind::Unknown {
        let generation = grouped(report.identity.seen().generation);
        terminal::note(format_args!(
            "nothing was proved by generation {generation}; a larger -g looks further"
        ));
    }
    Ok(())
}

fn print_many(
    args: &Args,
    subjects: impl Iterator<Item = Subject>,
    interruptible: &Control<'static>,
) -> Outcome {
    let form = match (args.json.is_wanted, args.csv) {
        (true, _) => Form::Json,
        (_, true) => Form::Csv,
        _ => Form::Table,
    };
    let mut list = List::begin(form, &args.patterns)?;
    let mut total = 0u64;
    let mut failed = 0u64;
    for Subject { label, input } in subjects {
        total += 1;
        match input.and_then(|input| identify(args, &label, input, interruptible)) {
            Ok(report) => list.add(&report)?,
            Err(failure) if failure.kind() == Some(ErrorKind::Cancelled) => {
                list.end()?;
                return Err(Failure::Message(format!("{label}: {failure}")));
            }
            Err(failure) => {
                failed += 1;
                list.add_failure(&Failed::new(label, &failure))?;
            }
        }
    }
    list.end()?;
    if failed > 0 {
        return Err(Failure::Message(format!("{} of {} failed", grouped(failed), counted(total, "pattern"))));
    }
    Ok(())
}

//! `sparselife find`: list the places of an object, and remove or replace it.

use std::io::Write;
use std::path::PathBuf;

use sparselife::construct::{self, Found, Match};

use crate::failure::Outcome;
use crate::input::PatternArgs;
use crate::json::{self, JsonArgs};
use crate::limits::TimeoutArgs;
use crate::run::DestinationArgs;
use crate::terminal::grouped;
use crate::{output, table};

const EXAMPLES: &str = "\
OBJECT is found in any orientation and phase, wherever no live cell touches it. OTHER is turned, moved and
advanced as OBJECT was, so draw it where it should be beside OBJECT. With neither --remove nor --replace, -o
saves the matches alone.

Examples:
  sparselife find eater machine.rle
  sparselife find glider huge.mc --count
  sparselife find glider ash.rle --remove -o still.rle
  sparselife find block machine.rle --replace boat -o boats.rle";

/// With more matches than this, the table is left out.
const MOST_ROWS: u128 = 100_000;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// What to look for. It is named as a PATTERN is, and takes the rule of PATTERN
    #[arg(value_name = "OBJECT")]
    object: PathBuf,

    #[command(flatten)]
    input: PatternArgs,

    /// Take the matches out of the pattern
    #[arg(long, conflicts_with = "replace")]
    remove: bool,

    /// Put this pattern in the place of each match
    #[arg(long, value_name = "OTHER")]
    replace: Option<PathBuf>,

    #[command(flatten)]
    destination: DestinationArgs,

    /// Print only the number of matches
    #[arg(long)]
    count: bool,

    #[command(flatten)]
    json: JsonArgs,

    #[command(flatten)]
    timeout: TimeoutArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let PatternArgs { pattern: source, options } = &args.input;
    let budget = options.budget();
    let is_edit = args.remove || args.replace.is_some();
    let wants_report = args.json.is_wanted || args.count;
    let destination = args.destination.prepare(is_edit && !wants_report, options, &budget)?;
    let input = options.load(source, &budget)?;
    let object = options.load_beside(&args.object, &input, &budget)?;
    let other = args.replace.as_ref().map(|other| options.load_beside(other, &input, &budget)).transpose()?;
    if let Some(destination) = &destination {
        destination.check(&input, source)?;
        // Only an edited pattern may be saved over its file.
        let spared = [Some(&args.object), args.replace.as_ref(), Some(source).filter(|_| !is_edit)];
        output::check_spare([&destination.output], &spared.into_iter().flatten().collect::<Vec<_>>())?;
    }

    let found = construct::find(&object, input.pattern(), args.timeout.stoppable(&budget))?;
    let has_table = destination.is_none() && found.count() <= MOST_ROWS;
    let is_listed = !args.count && (args.json.is_wanted || has_table);
    let matches = is_listed.then(|| found.matches()).transpose()?;
    let edited = match &other {
        Some(other) => Some(found.replaced(other)?),
        None => args.remove.then(|| found.removed()).transpose()?,
    };
    let mut outputs = None;
    if let Some(mut destination) = destination {
        destination.save(&edited.map_or_else(|| found.matched(), Ok)?, false)?;
        outputs = Some(destination.output);
    }
    output::print_report(&outputs, wants_report, |out| write_report(out, &args, &found, matches))
}

fn write_report(out: &mut dyn Write, args: &Args, found: &Found, matches: Option<Vec<Match>>) -> Outcome {
    match matches {
        _ if args.count => return Ok(writeln!(out, "{}", found.count())?),
        Some(matches) if args.json.is_wanted => return Ok(json::write(out, &matches)?),
        Some(matches) if !matches.is_empty() => writeln!(out, "{}\n", to_table(&matches))?,
        _ => {}
    }
    let noun = if found.count() == 1 { "match" } else { "matches" };
    let fate = match (args.remove, &args.replace) {
        (true, _) => " removed",
        (_, Some(_)) => " replaced",
        _ if args.destination.is_given() => " saved",
        _ if found.count() > MOST_ROWS => ", too many for a table",
        _ => "",
    };
    Ok(writeln!(out, "{} {noun}{fate}", grouped(found.count()))?)
}

fn to_table(matches: &[Match]) -> String {
    let row = |&Match { bounds, orientation, phase, .. }: &Match| {
        [
            bounds.x.to_string(),
            bounds.y.to_string(),
            table::size(bounds),
            orientation.to_string(),
            phase.to_string(),
        ]
    };
    table::in_columns(
        ["x", "y", "size", "orientation", "phase"],
        &matches.iter().map(row).collect::<Vec<_>>(),
    )
}

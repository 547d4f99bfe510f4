//! `sparselife combine`: put patterns together, each moved, turned and advanced.

use std::path::{Path, PathBuf};

use serde::Serialize;
use sparselife::analysis::Flight;
use sparselife::{Cell, Control, Grid, Orientation, Pattern, Rect, Rule, construct};

use crate::failure::{Failure, Outcome};
use crate::input::{self, ReadArgs, RuleAndLimitArgs};
use crate::json::{self, JsonArgs};
use crate::limits::TimeoutArgs;
use crate::run::DestinationArgs;
use crate::terminal::{self, counted};
use crate::{numbers, output, table};

const EXAMPLES: &str = "\
A part is a PATTERN, which stays where it is, or one of these:
  PATTERN@X,Y[,ORIENTATION][,+N]           advanced by N, turned, and its top-left corner put at X,Y
  PATTERN@DIRECTION,LANE,TIMING[,VARIANT]  a ship, or a gun's first ship, put on that flight

ORIENTATION: rotate90, rotate180, rotate270, flip-left-right, flip-top-bottom, transpose, anti-transpose
DIRECTION: n, ne, e, se, s, sw, w, nw. 'identify' and 'collide' print lanes and timings.

Examples:
  sparselife combine first.rle second.rle@100,0 -o both.rle
  sparselife combine block glider@-10,-12 glider@10,-9,rotate90,+1
  sparselife combine gosper-gun@se,0,200 gosper-gun@sw,3,200 -o guns.rle";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The patterns, each with its place
    #[arg(value_name = "PATTERN[@PLACE]", required = true)]
    parts: Vec<PathBuf>,

    #[command(flatten)]
    destination: DestinationArgs,

    #[command(flatten)]
    options: RuleAndLimitArgs,

    #[command(flatten)]
    json: JsonArgs,

    #[command(flatten)]
    timeout: TimeoutArgs,
}

/// What follows the `@`.
enum Place {
    Unchanged,
    Corner { corner: Cell, orientation: Orientation, generations: u64 },
    Flight(Flight),
}

#[derive(Serialize)]
struct Report {
    population: u128,
    bounds: Option<Rect>,
    rule: String,
    /// The number of cells that are alive in several parts, and where they are.
    overlap: u128,
    overlap_bounds: Option<Rect>,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (sources, places): (Vec<&Path>, Vec<Place>) =
        args.parts.iter().map(|part| split(part)).collect::<Outcome<_>>()?;
    let options = ReadArgs::from(args.options);
    let budget = options.budget();
    let destination = args.destination.prepare(!args.json.is_wanted, &options, &budget)?;
    let inputs = sources.iter().map(|source| options.load(source, &budget)).collect::<Outcome<Vec<_>>>()?;
    if let Some(destination) = &destination {
        inputs.iter().zip(&sources).try_for_each(|(input, source)| destination.check(input, source))?;
    }

    let stoppable = args.timeout.stoppable(&budget);
    let rules = input::shared_rules(&inputs);
    let mut parts = Vec::new();
    for (index, rule) in rules.into_iter().enumerate() {
        let named = |error| Failure::Message(format!("{}: {error}", input::describe(&args.parts[index])));
        parts.push(places[index].apply(inputs[index].pattern(), rule, &stoppable).map_err(named)?);
    }
    let construct::Combined { pattern, overlap, .. } = construct::combine(&parts, stoppable)?;
    if let Some(bounds) = overlap.bounds() {
        terminal::warn(format_args!(
            "the parts overlap in {}, within {bounds}",
            counted(overlap.population(), "cell")
        ));
    }

    let mut outputs = None;
    if let Some(mut destination) = destination {
        destination.save(&pattern, false)?;
        outputs = Some(destination.output);
    }
    let report = Report {
        population: pattern.population(),
        bounds: pattern.bounds(),
        rule: pattern.rule().to_string(),
        overlap: overlap.population(),
        overlap_bounds: overlap.bounds(),
    };
    output::print_report(&outputs, args.json.is_wanted, |out| {
        if args.json.is_wanted {
            return Ok(json::write(out, &report)?);
        }
        let place = table::field(report.bounds.map(|bounds| format!(", {bounds}")));
        Ok(writeln!(out, "{}{place}", counted(report.population, "cell"))?)
    })
}

/// The PATTERN and the place of one part. The name of a file may have an `@`, and so may a picture of cells.
fn split(part: &Path) -> Outcome<(&Path, Place)> {
    let halves = part.to_str().and_then(|text| text.rsplit_once('@'));
    match halves.filter(|(_, place)| !part.exists() && !place.contains(['\n', ']', '/'])) {
        None => Ok((part, Place::Unchanged)),
        Some((source, place)) => match Place::parse(place) {
            Ok(place) => Ok((Path::new(source), place)),
            Err(reason) => Err(Failure::Usage(format!("{}: {reason}", part.display()))),
        },
    }
}

impl Place {
    fn parse(text: &str) -> Result<Place, String> {
        let expected = "expected @X,Y[,ORIENTATION][,+N] or @DIRECTION,LANE,TIMING[,VARIANT]";
        let fields: Vec<&str> = text.split(',').map(str::trim).collect();
        let [first, second, rest @ ..] = &fields[..] else { return Err(expected.into()) };
        if first.starts_with(char::is_alphabetic) || first.contains(':') {
            return text.parse().map(Place::Flight).map_err(|error| format!("{error}"));
        }

        let corner = Cell::new(numbers::coordinate(first)?, numbers::coordinate(second)?);
        let (turns, generations) = match rest {
            [turns @ .., last] if last.starts_with('+') => (turns, numbers::count(last)?),
            turns => (turns, 0),
        };
        let orientation = match turns {
            [] => Orientation::Identity,
            [name] => name.parse().map_err(|error| format!("{error}; or +N for generations"))?,
            _ => return Err(expected.into()),
        };
        Ok(Place::Corner { corner, orientation, generations })
    }

    /// `pattern` in this place, under `rule`.
    fn apply(&self, pattern: &Pattern, rule: Rule, control: &Control<'_>) -> sparselife::Result<Pattern> {
        // A pattern that takes over a rule is not on that rule's grid until it has been placed.
        let own_rule = if pattern.rule() == rule { rule } else { rule.with_grid(Grid::Unbounded)? };
        let pattern = pattern.clone().with_rule(own_rule);
        let placed = match *self {
            Place::Unchanged => pattern,
            Place::Corner { corner, orientation, generations } => pattern
                .advanced_with(generations, control.clone())?
                .oriented(orientation)?
                .moved_to(corner)?,
            Place::Flight(flight) => pattern.placed(construct::aim(&pattern, flight, control.clone())?)?,
        };
        Ok(placed.with_rule(rule))
    }
}

//! `sparselife collide`: list the ways in which a ship can hit a target.

use std::io::Write;
use std::path::{Path, PathBuf};

use sparselife::analysis::Identifier;
use sparselife::construct::{self, Collision};
use sparselife::format::{Format, Writer};
use sparselife::render::{ImageFormat, Renderer};
use sparselife::{Control, Pattern};

use crate::failure::{Failure, Outcome};
use crate::input::{self, ReadArgs, RuleAndLimitArgs};
use crate::json::{self, JsonArgs};
use crate::limits::TimeoutArgs;
use crate::output::{self, Output};
use crate::progress::Bar;
use crate::table::{self, field};
use crate::terminal::{counted, grouped};

const EXAMPLES: &str = "\
The target stays where it is. Each way has the ship's flight as 'combine' takes it, so
'combine TARGET SHIP@FLIGHT' makes that collision. A gun may stand for the ship there.

Examples:
  sparselife collide glider block
  sparselife collide glider glider -o collisions.rle
  sparselife view collisions.rle#30
  sparselife collide lwss blinker -o collisions.png";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A spaceship, named as a PATTERN is. It comes from every direction
    #[arg(value_name = "SHIP")]
    ship: PathBuf,

    /// A still life, an oscillator or a spaceship
    #[arg(value_name = "TARGET")]
    target: PathBuf,

    /// Save the collisions as patterns in one .rle file, or as a labelled .png, .svg or .gif
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: RuleAndLimitArgs,

    #[command(flatten)]
    json: JsonArgs,

    #[command(flatten)]
    timeout: TimeoutArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let options = ReadArgs::from(args.options);
    let budget = options.budget();
    let sources = [args.ship.as_path(), args.target.as_path()];
    let output = args.output.as_deref().map(checked_output).transpose()?;
    output::check_spare(&output, sources)?;
    let inputs = [options.load(&args.ship, &budget)?, options.load(&args.target, &budget)?];
    let rules = input::shared_rules(&inputs);
    let [ship, target] = [0, 1].map(|index| inputs[index].pattern().clone().with_rule(rules[index]));

    let stoppable = args.timeout.stoppable(&budget);
    let bar = Bar::describing(|progress, _| {
        format!("{} of {}", grouped(progress.done), counted(progress.total, "way"))
    });
    let collisions = construct::collide(&ship, &target, bar.attach(&stoppable, |progress| progress))?;
    drop(bar);

    let saved = output.as_ref().map_or(Ok(()), |output| save(&collisions, output, &budget));
    let printed = output::print_report(&output, args.json.is_wanted, |out| {
        if args.json.is_wanted {
            Ok(json::write(out, &collisions)?)
        } else {
            write_text(out, &collisions, &target)
        }
    });
    Failure::all_of([saved, printed])
}

fn checked_output(path: &Path) -> Outcome<Output> {
    let output = Output::checked(path)?;
    let is_rle =
        path.extension().map_or(output.file().is_none(), |ending| ending.eq_ignore_ascii_case("rle"));
    if is_rle || ImageFormat::from_path(path).is_ok() {
        return Ok(output);
    }
    Err(Failure::Message(format!("{}: the name must end in .rle, .png, .svg or .gif", path.display())))
}

fn save(collisions: &[Collision], output: &Output, budget: &Control<'static>) -> Outcome {
    let patterns: Vec<Pattern> = collisions.iter().map(|collision| collision.pattern.clone()).collect();
    if let Ok(format) = ImageFormat::from_path(output.path()) {
        let bytes = Renderer::new().control(budget.clone()).gallery(&patterns)?.to_bytes(format)?;
        return output.write_or_rescue(&format.to_string(), |out| Ok(out.write_all(&bytes)?));
    }
    let writer = Writer::new().format(Format::Rle).control(budget.clone());
    output.write_or_rescue("rle", |out| {
        patterns.iter().try_for_each(|pattern| writer.write(pattern, &mut *out).map(drop))
    })
}

/// A table with a row for each way, under a line for each outcome.
fn write_text(out: &mut dyn Write, collisions: &[Collision], target: &Pattern) -> Outcome {
    let row = |(collision, number): (&Collision, u64)| {
        [format!("#{number}"), collision.flight.to_string(), field(collision.settling_time().map(grouped))]
    };
    let rows: Vec<_> = collisions.iter().zip(1..).map(row).collect();
    let table = table::in_columns(["way", "direction,lane,timing", "generations to settle"], &rows);
    let mut lines = table.lines();
    writeln!(out, "  {}", lines.next().unwrap_or_default())?;

    let mut outcomes = 0u64;
    for alike in collisions.chunk_by(|a, b| a.pattern.name() == b.pattern.name()) {
        outcomes += 1;
        writeln!(out, "{}: {}", field(alike[0].pattern.name()), counted(alike.len() as u64, "way"))?;
        lines.by_ref().take(alike.len()).try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    writeln!(out, "\n{} with {}.", counted(collisions.len() as u64, "way"), counted(outcomes, "outcome"))?;
    if let Some(flight) = Identifier::new().identify(target)?.flight() {
        writeln!(out, "The target's flight is {flight}.")?;
    }
    Ok(())
}

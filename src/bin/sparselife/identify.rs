//! `sparselife identify`: say what a pattern is.

use serde_json::{Value, json};
use sparselife::Rule;
use sparselife::analysis::{Census, Identifier, Identity, Kind};

use crate::failure::Outcome;
use crate::input::PatternArgs;
use crate::supervisor::TimeoutArgs;
use crate::terminal::{self, counted, grouped};
use crate::{json, numbers};

const EXAMPLES: &str = "\
Examples:
  sparselife identify glider
  sparselife identify gosper-gun --json
  sparselife identify acorn -g 1e4 --timeout 10
  echo '2b3o$bo2bo$o3bo$o2bo$3o!' | sparselife identify - --rule B36/S23 -g 1000";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Look up to this generation, however long it takes [default: 2^20, or a few seconds' work]
    #[arg(short, long, value_name = "N", value_parser = numbers::count)]
    generations: Option<u64>,

    #[command(flatten)]
    input: PatternArgs,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    timeout: TimeoutArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let pattern = args.input.load()?;
    let identifier = args.generations.into_iter().fold(Identifier::new(), Identifier::max_generations);
    let identifier = args.input.options.max_memory.into_iter().fold(identifier, Identifier::max_memory);
    let identity = identifier.identify_with(&pattern, args.timeout.supervisor().control())?;
    if args.json {
        return json::print(&to_json(&identity, pattern.rule()));
    }
    terminal::print(to_text(&identity, pattern.rule()))?;
    if identity.kind() == Kind::Unknown {
        let generation = grouped(identity.seen().generation);
        terminal::note(format_args!(
            "nothing was proved by generation {generation}; a larger -g looks further"
        ));
    }
    Ok(())
}

fn to_json(identity: &Identity, rule: Rule) -> Value {
    let counts =
        |census: &Census| -> Value { census.entries().map(|entry| (&*entry.apgcode, entry.count)).collect() };
    let seen = identity.seen();
    json!({
        "kind": identity.kind().to_string(),
        "period": identity.period(),
        "displacement": identity.displacement(),
        "speed": identity.speed(),
        "apgcode": identity.apgcode(),
        "name": identity.name(),
        "lifespan": identity.lifespan(),
        "census": identity.census().map(counts),
        "emitted": identity.emitted().map(counts),
        "rate": identity.rate(),
        "rule": rule.to_string(),
        "generation": seen.generation,
        "population": seen.population,
        "bounds": json::rect(seen.bounds),
    })
}

/// A line for each thing that applies.
fn to_text(identity: &Identity, rule: Rule) -> String {
    let (seen, speed) = (identity.seen(), identity.speed());
    let displacement = identity.displacement().filter(|_| speed.is_some());
    let every = identity.period().map(|period| counted(period, "generation")).unwrap_or_default();
    let bounds = seen.bounds.map(|bounds| format!(", {bounds}")).unwrap_or_default();
    let cells = counted(seen.population, "cell");
    let rows = [
        ("kind", Some(identity.kind().to_string())),
        ("name", identity.name().map(String::from)),
        ("period", identity.period().map(grouped)),
        ("displacement", displacement.map(|(dx, dy)| format!("({dx}, {dy})"))),
        ("speed", speed),
        ("apgcode", identity.apgcode().map(String::from)),
        ("lifespan", identity.lifespan().map(grouped)),
        ("census", identity.census().map(Census::to_string)),
        ("emits", identity.emitted().map(|emitted| format!("{emitted} every {every}"))),
        ("rate", identity.rate().map(|rate| format!("{} cells a generation", rounded(rate)))),
        ("seen", Some(format!("{cells} in generation {}{bounds}", grouped(seen.generation)))),
        ("rule", Some(rule.to_string())),
    ];
    let lines = rows.into_iter().filter_map(|(label, value)| Some(format!("{label:<14}{}", value?)));
    lines.collect::<Vec<_>>().join("\n")
}

/// To four significant digits.
fn rounded(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}

//! `sparselife identify`: say what a pattern is.

use serde::{Serialize, Serializer};
use sparselife::Rule;
use sparselife::analysis::{Census, Identifier, Identity, Kind};

use crate::failure::Outcome;
use crate::input::PatternArgs;
use crate::json::{self, JsonArgs};
use crate::limits::TimeoutArgs;
use crate::terminal::{self, counted, grouped};
use crate::{numbers, progress};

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

    #[command(flatten)]
    json: JsonArgs,

    #[command(flatten)]
    timeout: TimeoutArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let budget = args.input.options.budget();
    let pattern = args.input.load(&budget)?;
    let mut identifier = Identifier::new();
    if let Some(generations) = args.generations {
        identifier = identifier.max_generations(generations);
    }
    let stoppable = args.timeout.stoppable(&budget);
    let identity = identifier.identify_with(&pattern, progress::with_bar(&stoppable))?;
    if args.json.is_wanted {
        return Ok(terminal::print(json::text(&JsonReport::new(&identity, pattern.rule()))?)?);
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

#[derive(Serialize)]
struct JsonReport<'a> {
    kind: String,
    period: Option<u64>,
    displacement: Option<(i64, i64)>,
    speed: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    lifespan: Option<u64>,
    census: Option<Counts<'a>>,
    emitted: Option<Counts<'a>>,
    rate: Option<f64>,
    rule: String,
    generation: u64,
    population: u128,
    bounds: Option<json::Rect>,
}

impl<'a> JsonReport<'a> {
    fn new(identity: &'a Identity, rule: Rule) -> Self {
        let seen = identity.seen();
        Self {
            kind: identity.kind().to_string(),
            period: identity.period(),
            displacement: identity.displacement(),
            speed: identity.speed(),
            apgcode: identity.apgcode(),
            name: identity.name(),
            lifespan: identity.lifespan(),
            census: identity.census().map(Counts),
            emitted: identity.emitted().map(Counts),
            rate: identity.rate(),
            rule: rule.to_string(),
            generation: seen.generation,
            population: seen.population,
            bounds: seen.bounds.map(json::Rect::from),
        }
    }
}

/// A census as an object of apgcodes and their counts, the most numerous first.
struct Counts<'a>(&'a Census);

impl Serialize for Counts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.entries().map(|entry| (&*entry.apgcode, entry.count)))
    }
}

/// A line for each thing that applies.
fn to_text(identity: &Identity, rule: Rule) -> String {
    let seen = identity.seen();
    let speed = identity.speed();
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

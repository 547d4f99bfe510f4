//! `sparselife list`: the patterns of the catalog.

use serde::Serialize;
use sparselife::analysis::{self, Kind};
use sparselife::{Rect, catalog};

use crate::failure::Outcome;
use crate::json::{self, JsonArgs};
use crate::table::{self, field};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  sparselife list
  sparselife list --json
  sparselife run bi-gun -g 100 --show";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    json: JsonArgs,
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    title: Option<String>,
    discoverer: Option<String>,
    description: String,
    kind: Kind,
    period: Option<u64>,
    apgcode: Option<String>,
    population: u128,
    bounds: Option<Rect>,
}

pub(crate) fn run(args: Args) -> Outcome {
    let entries: Vec<Entry> = catalog::names().map(Entry::new).collect::<Outcome<_>>()?;
    if args.json.is_wanted {
        return Ok(terminal::print(json::text(&entries)?)?);
    }
    let rows: Vec<_> = entries.iter().map(Entry::row).collect();
    let headings = ["name", "kind", "period", "size", "title", "discoverer"];
    Ok(terminal::print(table::in_columns(headings, &rows))?)
}

impl Entry {
    fn new(name: &'static str) -> Outcome<Self> {
        let pattern = catalog::get(name)?;
        let identity = analysis::identify(&pattern)?;
        Ok(Self {
            name,
            title: pattern.name().map(String::from),
            discoverer: pattern.author().map(String::from),
            description: pattern.comments().join(" "),
            kind: identity.kind(),
            period: identity.period(),
            apgcode: identity.apgcode().map(String::from),
            population: pattern.population(),
            bounds: pattern.bounds(),
        })
    }

    fn row(&self) -> [String; 6] {
        [
            self.name.to_owned(),
            self.kind.to_string(),
            field(self.period),
            field(self.bounds.map(table::size)),
            field(self.title.as_ref()),
            field(self.discoverer.as_ref()),
        ]
    }
}

//! `identify` and the series of a run, through the library and the command line.

mod boards;
mod budgets;
mod census;
#[cfg(feature = "cli")]
mod command;
mod crowds;
mod growth;
mod guns;
#[cfg(feature = "cli")]
mod lists;
mod objects;
mod periodic;
mod rules;
mod series;
mod settling;

use sparselife::analysis::{self, Census, Identity};
use sparselife::{Pattern, Universe, catalog};

/// A catalog name, or the text of a pattern.
fn pattern(text: &str) -> Pattern {
    catalog::get(text).or_else(|_| text.parse()).unwrap()
}

fn at(text: &str, x: i64, y: i64) -> Pattern {
    pattern(text).shifted(x, y).unwrap()
}

fn under(rule: &str, pattern: Pattern) -> Pattern {
    pattern.with_rule(rule.parse().unwrap())
}

fn after(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::new(pattern);
    universe.advance(generations).unwrap();
    universe.pattern()
}

fn identify(pattern: &Pattern) -> Identity {
    analysis::identify(pattern).unwrap()
}

fn listed(census: Option<&Census>) -> String {
    census.expect("a census").to_string()
}

const BLOCK: &str = "2o$2o!";

//! The catalog and the well-known rules, to pick from.

use serde::Serialize;
use sparselife::analysis::{Identifier, Kind};
use sparselife::{Rect, Rule, catalog};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Outcome;
use crate::examiner::Examiner;
use crate::frame::{Frame, View, css_colours, theme};

/// The most pixels along a side of a thumbnail.
const THUMBNAIL: u64 = 56;

/// Enough for the periods of the catalog. What grows or settles would take long, and has a comment that describes it.
const GENERATIONS_TO_LOOK: u64 = 400;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub struct PatternEntry {
    name: String,
    title: String,
    author: Option<String>,
    /// Such as `oscillator, p3`.
    description: String,
    /// Whether it is a still life, an oscillator or a spaceship.
    is_periodic: bool,
    thumbnail: Option<Frame>,
}

#[derive(Serialize, Tsify)]
pub struct RuleEntry {
    name: String,
    notation: String,
    /// Those of the states, from the background on.
    colours: Vec<String>,
}

#[wasm_bindgen]
impl Examiner {
    pub fn patterns(&self, is_dark: bool) -> Outcome<Vec<Ts<PatternEntry>>> {
        catalog::names().map(|name| Ok(pattern_entry(name, is_dark)?.into_ts()?)).collect()
    }

    pub fn rules(&self, is_dark: bool) -> Outcome<Vec<Ts<RuleEntry>>> {
        Rule::names().map(|name| Ok(rule_entry(name, is_dark)?.into_ts()?)).collect()
    }
}

fn pattern_entry(name: &str, is_dark: bool) -> Outcome<PatternEntry> {
    let pattern = catalog::get(name)?;
    let identity = Identifier::new().max_generations(GENERATIONS_TO_LOOK).identify(&pattern)?;
    let (description, is_periodic) = match (identity.kind(), identity.period()) {
        (Kind::StillLife, _) => ("still life".to_owned(), true),
        (kind @ (Kind::Oscillator | Kind::Spaceship), Some(period)) => (format!("{kind}, p{period}"), true),
        _ => (pattern.comments().join(" "), false),
    };
    let window: Rect = pattern.bounds().unwrap_or_default();
    let side = window.width.max(window.height).div_ceil(THUMBNAIL).next_power_of_two();
    Ok(PatternEntry {
        name: name.to_owned(),
        title: pattern.name().unwrap_or(name).to_owned(),
        author: pattern.author().map(String::from),
        description,
        is_periodic,
        thumbnail: View { window, side, is_dark }.frames(pattern)?.pop(),
    })
}

fn rule_entry(name: &str, is_dark: bool) -> Outcome<RuleEntry> {
    let rule: Rule = name.parse()?;
    let colours = css_colours(theme(is_dark).state_colours(&rule));
    Ok(RuleEntry { name: name.to_owned(), notation: rule.to_string(), colours })
}

//! The catalog and the well-known rules, to pick from.

use serde::Serialize;
use sparselife::analysis::Identifier;
use sparselife::{Rect, Rule, catalog};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Outcome;
use crate::examiner::Examiner;
use crate::frame::{Frame, View, css_colours, theme};

/// The most pixels along a side of a thumbnail.
const THUMBNAIL: u64 = 56;

#[derive(Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct Menus {
    patterns: Vec<PatternEntry>,
    rules: Vec<RuleEntry>,
}

#[derive(Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct PatternEntry {
    name: String,
    title: String,
    author: Option<String>,
    kind: String,
    period: Option<u64>,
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
    pub fn menus(&self, is_dark: bool) -> Outcome<Ts<Menus>> {
        let patterns = catalog::names().map(|name| pattern_entry(name, is_dark)).collect::<Outcome<_>>()?;
        let rules = Rule::names().map(|name| rule_entry(name, is_dark)).collect::<Outcome<_>>()?;
        Ok(Menus { patterns, rules }.into_ts()?)
    }
}

fn pattern_entry(name: &str, is_dark: bool) -> Outcome<PatternEntry> {
    let pattern = catalog::get(name)?;
    let identity = Identifier::new().identify(&pattern)?;
    let window: Rect = pattern.bounds().unwrap_or_default();
    let side = window.width.max(window.height).div_ceil(THUMBNAIL).next_power_of_two();
    Ok(PatternEntry {
        name: name.to_owned(),
        title: pattern.name().unwrap_or(name).to_owned(),
        author: pattern.author().map(String::from),
        kind: identity.kind().to_string(),
        period: identity.period(),
        thumbnail: View { window, side, is_dark }.frames(pattern)?.pop(),
    })
}

fn rule_entry(name: &str, is_dark: bool) -> Outcome<RuleEntry> {
    let rule: Rule = name.parse()?;
    let colours = css_colours(theme(is_dark).state_colours(&rule));
    Ok(RuleEntry { name: name.to_owned(), notation: rule.to_string(), colours })
}

//! Finding a rule in a title, a comment or the fields of a JSON object, where no format says how it is written.

use crate::Rule;

/// The words of the longest name, "Conway's Game of Life".
const MOST_WORDS: usize = 4;

/// The rule in a text such as `rule: B36/S23`, `"rule": "Day & Night"`, `#R 23/36` or a bare `B36/S23`.
/// It may be one that is not supported.
pub(super) fn rule_in(text: &str) -> Option<String> {
    let bare = text.trim().trim_start_matches(['#', '!', '%', '/', ' ']);
    if bare.starts_with(['B', 'b']) && bare.contains('/') && bare.parse::<Rule>().is_ok() {
        return Some(bare.into());
    }
    let is_gap = |symbol: char| symbol.is_whitespace() || "\"=(){}".contains(symbol);
    let words = text.split(is_gap).map(|word| word.trim_matches([':', ',', ';', '.', '\'']));
    let mut words = words.filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        let label = word.trim_start_matches(['#', '!', '%', '/']);
        if label.eq_ignore_ascii_case("rule") || word.eq_ignore_ascii_case("#r") {
            let following: Vec<&str> = words.clone().take(MOST_WORDS).collect();
            if let Some(rule) = rule_at_start(&following) {
                return Some(rule);
            }
        }
    }
    None
}

/// The longest name that `words` start with, since `Life without death` is not `Life`; or else a first
/// word in some notation.
fn rule_at_start(words: &[&str]) -> Option<String> {
    let mut names = (2..=words.len()).rev().map(|count| words[..count].join(" "));
    let name = names.find(|name| name.parse::<Rule>().is_ok());
    name.or_else(|| words.first().filter(|word| Rule::is_meant(word)).map(|word| word.to_string()))
}

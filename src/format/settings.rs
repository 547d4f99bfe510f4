//! What a text says about how its cells are meant: the rule, the edges, and which value is alive.
//!
//! A *statement* is a name and a value that belong to the board: `rule: B36/S23` on a line above it, or a field
//! beside it in JSON. It is obeyed, or else the text is refused.
//!
//! A *mention* is the same thing in a sentence or in another JSON object, where it may be about something else.
//! It is never obeyed. If it differs from the default and no statement settles the matter, the text is refused.

use super::source::Place;
use super::words::{unquoted, word_state};
use crate::error::quoted;
use crate::rule::Edges;
use crate::{Error, ErrorKind, Result, Rule};

/// Names and values are compared as [`plain`] makes them.
const RULE_NAMES: [&str; 6] = ["rule", "rules", "rulestring", "ruleset", "rulename", "liferule"];
const WRAP_NAMES: [&str; 8] =
    ["wrap", "wraps", "wrapped", "wrapping", "wraparound", "wrapedges", "torus", "toroidal"];
const EDGE_NAMES: [&str; 6] = ["edge", "edges", "border", "boundary", "boundaries", "topology"];
const ALIVE_NAMES: [&str; 4] = ["alive", "live", "living", "on"];
const DEAD_NAMES: [&str; 3] = ["dead", "off", "empty"];

/// A name that contains one of these is about the rule or the edges, in a way that is not read.
const RULE_PARTS: [&str; 5] = ["rule", "birth", "born", "surviv", "neighbo"];
const EDGE_PARTS: [&str; 6] = ["loop", "wrap", "torus", "toroid", "periodic", "boundar"];

/// A name that contains one of these asks for other cells than those that are written.
const CHANGE_PARTS: [&str; 5] = ["invert", "transpos", "flip", "rotat", "mirror"];

/// Whether a name and a value are a statement or a mention.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Weight {
    Statement,
    Mention,
}

#[derive(Debug, Default)]
pub(super) struct Settings {
    pub(super) rule: Setting<Rule>,
    /// Holds `None` if the text says that the edges are not joined, and no more.
    pub(super) edges: Setting<Option<Edges>>,
    /// Why the cells cannot be taken as they are written.
    pub(super) changed_cells: Option<Error>,
}

/// All that has been said about one matter.
#[derive(Debug, Default)]
pub(super) struct Setting<T> {
    /// The stated value, or why the statements cannot be obeyed.
    stated: Option<Result<T>>,
    /// The error for the first mention of another value than the default.
    doubt: Option<Error>,
}

impl<T: Default + PartialEq> Setting<T> {
    fn note(&mut self, value: Result<T>, weight: Weight, said: Said<'_>) {
        if weight == Weight::Mention {
            if !value.is_ok_and(|value| value == T::default()) {
                self.doubt.get_or_insert_with(|| said.refusal(DOUBTFUL));
            }
            return;
        }
        match (&self.stated, value) {
            (None, value) => self.stated = Some(value.map_err(|error| said.place.mark(error))),
            (Some(Ok(earlier)), value) if value.as_ref().ok() != Some(earlier) => {
                self.stated = Some(Err(said.refusal("contradicts an earlier statement")));
            }
            (Some(_), _) => {}
        }
    }

    /// The stated value. Mentions are not looked at.
    pub(super) fn stated(self) -> Result<Option<T>> {
        self.stated.transpose()
    }

    /// The stated value, unless there is none and a mention leaves a doubt.
    pub(super) fn undoubted(self) -> Result<Option<T>> {
        self.stated.or(self.doubt.map(Err)).transpose()
    }
}

const DOUBTFUL: &str =
    "may or may not be meant for this board; state what is meant, as in \"rule: B3/S23\" or \"wrap: true\"";

/// A piece of the text, for an error.
#[derive(Clone, Copy)]
struct Said<'a> {
    text: &'a str,
    place: Place,
}

impl Said<'_> {
    fn refusal(self, reason: &str) -> Error {
        self.place.error(ErrorKind::InvalidBoard, format!("{} {reason}", quoted(self.text.trim())))
    }
}

impl Settings {
    /// Refuses `fields` that are passed over, if they speak of a rule or of edges.
    pub(super) fn check_passed_over(fields: &str, place: Place) -> Result<()> {
        let mut settings = Self::default();
        for (name, value) in clauses(fields).filter_map(name_and_value) {
            settings.read_field(name, value, Weight::Mention, place);
        }
        match settings.rule.doubt.or(settings.edges.doubt) {
            Some(_) => {
                let reason = "is not read; give the rule and its grid as in \"rule = B3/S23:T30,20\"";
                Err(Said { text: fields, place }.refusal(reason))
            }
            None => Ok(()),
        }
    }

    /// Takes in a title, a comment or a line of code. Returns whether it has a statement.
    pub(super) fn read_line(&mut self, line: &str, place: Place) -> bool {
        let mut has_statement = false;
        for clause in clauses(line) {
            match name_and_value(clause) {
                Some((name, value)) => {
                    has_statement |= self.read_field(name, value, Weight::Statement, place);
                }
                None => {
                    self.read_prose(Said { text: clause, place });
                    has_statement |= self.read_legend(Said { text: clause, place });
                }
            }
        }
        has_statement
    }

    /// Takes in a name and its value. Returns whether the name is that of a setting.
    pub(super) fn read_field(&mut self, name: &str, value: &str, weight: Weight, place: Place) -> bool {
        let said = Said { text: &format!("{}: {value}", name.trim()), place };
        let (name, plain_value) = (plain(name), plain(value));
        let is_off = ["false", "no", "none", "null", "0"].contains(&plain_value.as_str());
        let has_part = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        let is_among = |names: &[&str]| names.contains(&name.as_str());

        if is_among(&RULE_NAMES) {
            if !is_off && !value.is_empty() {
                self.rule.note(value.trim_end_matches('.').parse(), weight, said);
            }
        } else if is_among(&WRAP_NAMES) || is_among(&EDGE_NAMES) {
            let is_on = is_among(&WRAP_NAMES) && ["true", "yes", "1"].contains(&plain_value.as_str());
            let edges = match plain_value.as_str() {
                _ if is_on || WRAP_NAMES.contains(&plain_value.as_str()) => Ok(Some(Edges::Torus)),
                "periodic" => Ok(Some(Edges::Torus)),
                "dead" | "fixed" | "zero" | "plane" | "bounded" => Ok(Some(Edges::Dead)),
                "infinite" | "unbounded" | "open" => Ok(None),
                _ if is_off => Ok(None),
                _ => Err(said.refusal("names edges that are not known; expected dead or torus")),
            };
            self.edges.note(edges, weight, said);
        } else {
            let is_set = !is_off && !value.is_empty();
            let is_list_of_counts = is_among(&["b", "s"]) && value.starts_with('[');
            if is_set && has_part(&CHANGE_PARTS) && weight == Weight::Statement {
                let reason = "may change the cells; remove it, and give its result";
                self.changed_cells.get_or_insert_with(|| said.refusal(reason));
            } else if is_set && has_part(&EDGE_PARTS) {
                self.edges.doubt.get_or_insert_with(|| said.refusal(DOUBTFUL));
            } else if is_set && (has_part(&RULE_PARTS) || is_list_of_counts) && plain_value != "moore" {
                self.rule.note(value.parse(), Weight::Mention, said);
            }
            self.read_prose(Said { text: value, place });
            return self.read_legend(said);
        }
        true
    }

    /// Notes the rules and the tori that a sentence speaks of.
    fn read_prose(&mut self, said: Said<'_>) {
        let speaks_of_rule = plain(said.text).contains("rule");
        for word in said.text.split(|symbol: char| !(symbol.is_alphanumeric() || "/-".contains(symbol))) {
            let may_be_name =
                word.starts_with(char::is_uppercase) && speaks_of_rule || plain(word).ends_with("life");
            if is_rule_notation(word) || (may_be_name && word.len() > 2 && word.parse::<Rule>().is_ok()) {
                self.rule.note(word.parse(), Weight::Mention, said);
            } else if WRAP_NAMES.contains(&plain(word).as_str()) {
                self.edges.note(Ok(Some(Edges::Torus)), Weight::Mention, said);
            }
        }
    }

    /// Takes in words with one state and one cell, such as `alive: 0` or `dead cells are X`. Returns whether they
    /// are such words.
    fn read_legend(&mut self, said: Said<'_>) -> bool {
        let words = said.text.split([' ', ':', '=', '_']).filter(|word| !word.is_empty());
        let state_named = |word: &str| {
            let name = plain(word);
            let name = name.trim_end_matches("value").trim_end_matches("cell");
            let is_alive = ALIVE_NAMES.contains(&name);
            (is_alive || DEAD_NAMES.contains(&name)).then_some(is_alive)
        };
        let named: Vec<bool> = words.clone().filter_map(state_named).collect();
        let cells: Vec<bool> = words.clone().filter_map(word_state).collect();
        // A longer sentence may have a 0 or a dash for any reason.
        let ([named], [cell], ..=4) = (&named[..], &cells[..], words.count()) else { return false };
        if named != cell {
            let reason = "reverses the usual meaning; write the board with 0 or '.' for dead cells";
            self.changed_cells.get_or_insert_with(|| said.refusal(reason));
        }
        true
    }
}

/// The parts of `line` between commas, semicolons and brackets. A comma inside a grid's size, as in
/// `B3/S23:T30,20` or `:K30*,20`, does not end one.
fn clauses(line: &str) -> impl Iterator<Item = &str> {
    let mut after_digit = false;
    line.split(move |symbol: char| {
        let is_end = ";()".contains(symbol) || (symbol == ',' && !after_digit);
        after_digit = symbol.is_ascii_digit() || symbol == '*';
        is_end
    })
    .flat_map(|clause| clause.split(", "))
}

/// The two halves of `rule: Seeds`, `const wrap = true`, or `rule B36/S23`; or of a bare `B36/S23`.
fn name_and_value(clause: &str) -> Option<(&str, &str)> {
    let clause = clause.trim().trim_end_matches(',');
    if is_rule_notation(clause) {
        return Some(("rule", clause));
    }
    let (first_word, rest) = clause.split_once(' ').unwrap_or((clause, ""));
    if ["rule", "r"].contains(&plain(first_word).as_str()) && Rule::is_meant(rest) {
        return Some(("rule", rest));
    }
    let (left, right) = clause.split_once([':', '='])?;
    let (left, right) = (left.trim(), right.trim());
    // In code, a type or a keyword may stand before the name, and a comment after the value.
    let name = if clause.contains('=') { left.rsplit(' ').next()? } else { left };
    let value = [" #", " //"].into_iter().find_map(|mark| Some(right.split_once(mark)?.0)).unwrap_or(right);
    Some((name, unquoted(value.trim())))
}

/// Whether `word` is like `B36/S23`, whether or not that rule can be run.
fn is_rule_notation(word: &str) -> bool {
    word.contains(['B', 'b']) && word.contains(['S', 's']) && word.contains('/') && Rule::is_meant(word)
}

/// The letters and digits of `text`, in lower case, so that `wrap_around` is the same as `wrapAround`.
pub(super) fn plain(text: &str) -> String {
    const LONGEST: usize = 64;
    text.chars().filter(|symbol| symbol.is_alphanumeric()).take(LONGEST).collect::<String>().to_lowercase()
}

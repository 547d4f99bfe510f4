//! Rule strings: `B3/S23`, `B2/S34H`, `MAP…`, `W22`, `345/2/4`, `LifeHistory:T30,20`.
//!
//! Many spellings are read and one is written, so equal rules print alike. Golly reads all that are written. A rule of
//! any other family is refused by name.

mod grids;
mod lists;
mod map;
mod names;

use std::fmt;
use std::str::FromStr;

use lists::{Lists, split_neighbourhood, starts_with_digit};
use map::Map;

use super::file::{self, RULE_FILE_START};
use super::{Background, CENTRE, Family, Grid, Neighbourhood, Outcomes, Rule};
use crate::error::quoted;
use crate::{Error, ErrorKind, Result};

/// These may follow a two-state rule, and add states that mark its cells.
const SUFFIXES: [(&str, Family); 2] = [("history", Family::History), ("super", Family::Super)];

const UNKNOWN_NAME: &str =
    "it is no known name; expected B/S notation such as B3/S23, or a name such as Life, HighLife or Seeds";

/// The outcome of reading part of a rule: an error is the reason for the refusal.
type Reading<T> = Result<T, String>;

impl Rule {
    /// Whether `text` looks like a rule, even one that cannot be run, and not like ordinary words.
    pub(crate) fn is_meant(text: &str) -> bool {
        let lower = split_grid(text).0.to_ascii_lowercase();
        let (base, _) = split_marks(&lower);
        let has_lists =
            base.contains('/') && (Lists::of(base).is_some() || split_generations(base).is_some());
        let has_letter_and_number = base.strip_prefix(['w', 'g']).is_some_and(starts_with_digit);
        let is_other = has_letter_and_number || base.starts_with("map") || foreign_family(base).is_some();
        has_lists || (is_other && !base.contains(' ')) || text.parse::<Rule>().is_ok()
    }

    /// Whether Golly would take `text` for the name of a rule file. It knows no other name than Life.
    pub(crate) fn may_name_file(text: &str) -> bool {
        let name = split_grid(text).0;
        let lower = name.to_ascii_lowercase();
        let (base, _) = split_marks(&lower);
        let is_our_name = base != "life" && (names::notation_for(base).is_some() || is_wireworld(base));
        file::is_file_name(name) && (is_our_name || read_without_grid(name).is_err())
    }

    /// Whether both texts may stand for one rule file, on whatever grids.
    pub(crate) fn name_same_file(one: &str, other: &str) -> bool {
        split_grid(one).0 == split_grid(other).0 && Rule::may_name_file(one)
    }

    /// The grid that follows the colon in `text`, whatever comes before it.
    pub(crate) fn grid_in(text: &str) -> Result<Grid> {
        let read = |grid: &str| {
            let grid = grids::read(&grid.to_ascii_lowercase())?;
            Rule::LIFE.with_grid(grid).map(|rule| rule.grid).map_err(|error| error.to_string())
        };
        split_grid(text).1.map_or(Ok(Grid::Unbounded), read).map_err(|reason| refusal(text, &reason))
    }

    /// Whether `text` names a History or a Super rule, even one that cannot be run; and if so, with how many states.
    pub(crate) fn marks_in(text: &str) -> Option<u16> {
        let (_, family) = split_marks(&split_grid(text).0.to_ascii_lowercase());
        family.map(|family| Rule { family, ..Rule::LIFE }.state_count())
    }
}

/// Also reads what `{:#}` writes, and a rule file by itself.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rule> {
        if let Some((heading, file)) = split_file(text) {
            return Rule::from_file_for(heading, file);
        }
        let rule = read_without_grid(split_grid(text).0).map_err(|reason| refusal(text, &reason))?;
        Ok(Rule { grid: Rule::grid_in(text)?, ..rule })
    }
}

pub(super) fn refusal(text: &str, reason: &str) -> Error {
    Error::new(ErrorKind::InvalidRule, format!("cannot run the rule {}: {reason}", quoted(text.trim())))
}

/// If `text` has a rule file: the line before it, which may be empty, and the file.
fn split_file(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let (heading, file) = text.split_at(text.find(RULE_FILE_START)?);
    (heading.is_empty() || heading.trim_end_matches(['\r', '\n']).len() < heading.len())
        .then_some((heading, file))
}

/// What comes before and after the colon.
pub(super) fn split_grid(text: &str) -> (&str, Option<&str>) {
    match text.split_once(':') {
        Some((rule, grid)) => (rule.trim(), Some(grid.trim())),
        None => (text.trim(), None),
    }
}

/// `text`, which is in small letters, without a suffix for marks; and the family of that.
fn split_marks(text: &str) -> (&str, Option<Family>) {
    let split = |(suffix, family)| Some((text.strip_suffix(suffix)?.trim_end(), Some(family)));
    SUFFIXES.into_iter().find_map(split).unwrap_or((text, None))
}

fn is_wireworld(text: &str) -> bool {
    names::is_spelling_of(text, "wireworld")
}

/// Why `text` is no rule, if there is more to say than that it is an unknown name.
pub(super) fn fault_in(text: &str) -> Option<String> {
    read_without_grid(text).err().filter(|reason| reason != UNKNOWN_NAME)
}

fn read_without_grid(text: &str) -> Reading<Rule> {
    let lower = text.to_ascii_lowercase();
    if lower.starts_with("map") {
        return read_map(&text["map".len()..]);
    }
    let (base, marks) = split_marks(&lower);
    let base = names::notation_for(base).unwrap_or(base);
    let rule = if let Some(family) = foreign_family(base) {
        return Err(format!("{family} are not supported"));
    } else if is_wireworld(base) {
        file::wireworld().map_err(|error| error.to_string())?
    } else if let Some(number) = base.strip_prefix('w').filter(|number| starts_with_digit(number)) {
        read_wolfram(number)?
    } else if let Some((lists, states)) = split_generations(base) {
        with_generations(lists.rule()?, states)?
    } else {
        Lists::of(base).ok_or(UNKNOWN_NAME)?.rule()?
    };
    marks.map_or(Ok(rule), |family| with_marks(rule, family))
}

/// Reads what follows `MAP`.
fn read_map(text: &str) -> Reading<Rule> {
    let is_suffix = |suffix: &str| {
        let is_marks = SUFFIXES.into_iter().any(|(marks, _)| suffix.eq_ignore_ascii_case(marks));
        suffix.is_empty() || is_marks || suffix.strip_prefix('/').is_some_and(is_number)
    };
    let (map, suffix) = Map::split(text, is_suffix)?;
    let rule = map.rule(suffix.is_empty())?;
    match split_marks(&suffix.to_ascii_lowercase()) {
        (_, Some(family)) => with_marks(rule, family),
        ("", None) => Ok(rule),
        (states, None) => with_generations(rule, &states[1..]),
    }
}

fn read_wolfram(number: &str) -> Reading<Rule> {
    let number = number.parse::<u8>().ok().filter(|number| number % 2 == 0);
    let number = number.ok_or("a W rule has an even number from 0 to 254")?;
    let is_born = |neighbourhood: usize| {
        let [north_west, north, north_east] = [0, 1, 2].map(|place| neighbourhood >> place & 1);
        number >> (4 * north_west + 2 * north + north_east) & 1 != 0
    };
    let outcomes = Outcomes::from_fn(|neighbourhood| neighbourhood & CENTRE != 0 || is_born(neighbourhood));
    Ok(Rule { family: Family::Wolfram(number), ..Rule::plain(outcomes, Neighbourhood::Moore) })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The lists and the number of states in `345/2/4`, `b2/s345/c4`, `b2s345g4`, `g4b2s345` or `34/2/3h`.
fn split_generations(text: &str) -> Option<(Lists<'_>, &str)> {
    let (text, neighbourhood) = split_neighbourhood(text);
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let (lists, states) = if let Some(rest) = text.strip_prefix('g') {
        let lists = rest.trim_start_matches(is_digit);
        (lists.trim_start_matches(['/', '_']), &rest[..rest.len() - lists.len()])
    } else {
        let (before, states) = text.split_at(text.trim_end_matches(is_digit).len());
        let before = before.trim_end();
        let separated = before.strip_suffix(['c', 'g']).unwrap_or(before).trim_end().strip_suffix(['/', '_']);
        (separated.or(before.strip_suffix('g'))?.trim_end(), states)
    };
    // In `b3/23` the last number is a list, and there is no third part.
    let has_both = lists.contains(['/', '_']) || (lists.contains('b') && lists.contains('s'));
    let lists = Lists::of(lists)?.or_on(neighbourhood)?;
    (has_both && is_number(states)).then_some((lists, states))
}

fn with_generations(rule: Rule, states: &str) -> Reading<Rule> {
    match states.parse::<u16>() {
        _ if rule.background != Background::Dead => Err("a Generations rule cannot have B0".into()),
        Ok(2) => Ok(rule),
        Ok(states @ 3..=256) => {
            Ok(Rule { family: Family::Generations { last_state: (states - 1) as u8 }, ..rule })
        }
        _ => Err(format!("a Generations rule has 2 to 256 states, not {}", quoted(states))),
    }
}

fn with_marks(rule: Rule, family: Family) -> Reading<Rule> {
    if rule.family != Family::Plain || rule.flashes() {
        return Err(
            "History and Super follow only a two-state B/S or MAP rule whose background does not flash"
                .into(),
        );
    }
    Ok(Rule { family, ..rule })
}

/// The family of a rule that other programs run and this one does not.
fn foreign_family(text: &str) -> Option<&'static str> {
    if text.strip_prefix('r').is_some_and(starts_with_digit) && text.contains([',', 'b']) {
        Some("Larger than Life rules")
    } else if ["jvn29", "nobili32", "hutton32"].contains(&text) {
        Some("von Neumann's 29-state rule and its extensions")
    } else {
        None
    }
}

/// Writes the rule as Golly does. For a rule from a file that is its name, and `{:#}` adds the file's text on further
/// lines, so that `parse` can read it back anywhere.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.spell_without_grid() + &grids::spell(self.grid);
        if let Some(file) = self.file_text().filter(|_| f.alternate()) {
            text = format!("{text}\n{file}");
        }
        f.pad(&text)
    }
}

impl Rule {
    fn spell_without_grid(&self) -> String {
        let letter = self.neighbourhood.suffix();
        let two_states = || match lists::spell(self) {
            Some([birth, survival]) => format!("B{birth}/S{survival}{letter}"),
            None => map::spell(self),
        };
        let marked = |suffix: &str| {
            let is_life = self.without_grid().without_marks() == Rule::LIFE;
            if is_life { format!("Life{suffix}") } else { two_states() + suffix }
        };
        match self.family {
            Family::Plain => two_states(),
            Family::Wolfram(number) => format!("W{number}"),
            Family::Generations { .. } => match lists::spell(self) {
                Some([birth, survival]) => format!("{survival}/{birth}/{}{letter}", self.state_count()),
                None => format!("{}/{}", map::spell(self), self.state_count()),
            },
            Family::History => marked("History"),
            Family::Super => marked("Super"),
            Family::File(file) => file.name.clone(),
        }
    }
}

//! Rule strings: `B3/S23`, `23/3`, `B2-a/S12`, `Life:T30,20`.
//!
//! Many spellings are read and one is written, so equal rules print alike. A rule of any other
//! family is refused by name.

use std::fmt;
use std::str::FromStr;

use super::{CENTRE, Grid, Rule, hensel};
use crate::error::quoted;
use crate::{Error, ErrorKind, Result};

/// Well-known rules, by their names in small letters and without spaces or punctuation.
const NAMES: [(&str, &str); 18] = [
    ("life", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("daynight", "b3678/s34678"),
    ("dayandnight", "b3678/s34678"),
    ("seeds", "b2/s"),
    ("drylife", "b37/s23"),
    ("pedestrianlife", "b38/s23"),
    ("2x2", "b36/s125"),
    ("maze", "b3/s12345"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("replicator", "b1357/s1357"),
    ("diamoeba", "b35678/s5678"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("tlife", "b3/s2-i34q"),
    ("justfriends", "b2-a/s12"),
    ("conwaysgameoflife", "b3/s23"),
];

/// These may follow any rule. They add states that only mark cells, so the rule stays the same.
const SUFFIXES: [&str; 2] = ["history", "super"];

/// The outcome of reading part of a rule: an error is the reason for the refusal.
type Reading<T> = Result<T, String>;

impl Rule {
    /// Whether `text` looks like a rule, even one that cannot be run, and not like ordinary words.
    pub(crate) fn is_meant(text: &str) -> bool {
        let lower = text.to_ascii_lowercase();
        let lists = plain(&lower);
        let is_notation = lists.contains('/') && split_lists(lists).is_some();
        let is_foreign = !lists.contains(' ') && foreign_family(lists).is_some();
        is_notation || is_foreign || text.parse::<Rule>().is_ok()
    }

    /// Makes a cell with the neighbours `ring` alive in the next generation. `centre` is its own bit: 0 for a birth,
    /// and [`CENTRE`] for a survival.
    fn allow(&mut self, centre: usize, ring: u8) {
        let neighbourhood = hensel::neighbourhood(ring) | centre;
        self.table[neighbourhood / 64] |= 1 << (neighbourhood % 64);
    }

    fn allows(&self, centre: usize, ring: u8) -> bool {
        self.next_state(hensel::neighbourhood(ring) | centre)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rule> {
        let lower = text.to_ascii_lowercase();
        let read = || {
            let rule = read_transitions(plain(&lower))?;
            let grid =
                lower.split_once(':').map_or(Ok(Grid::Unbounded), |(_, grid)| read_grid(grid.trim()))?;
            rule.with_grid(grid).map_err(|error| error.to_string())
        };
        read().map_err(|reason| refusal(text, &reason))
    }
}

fn refusal(text: &str, reason: &str) -> Error {
    Error::new(ErrorKind::InvalidRule, format!("cannot run the rule {}: {reason}", quoted(text.trim())))
}

/// The B/S part of a rule that is in small letters: `b36/s23` for `b36/s23history:t9,9`, and for `highlife`.
fn plain(text: &str) -> &str {
    let text = text.split(':').next().unwrap_or_default().trim();
    let text = SUFFIXES.into_iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text).trim_end();
    let letters = text.chars().filter(|&symbol| !" -_&'’".contains(symbol));
    NAMES.into_iter().find(|(name, _)| letters.clone().eq(name.chars())).map_or(text, |(_, lists)| lists)
}

fn repeated_count(list: &str) -> Option<char> {
    ('0'..='8').find(|&count| list.matches(count).nth(1).is_some())
}

fn read_transitions(text: &str) -> Reading<Rule> {
    if let Some(family) = foreign_family(text) {
        return Err(format!("{family} are not supported"));
    }
    let (birth, survival) = split_lists(text).ok_or(
        "it is no known name; expected B/S notation such as B3/S23, or a name such as Life, HighLife or Seeds",
    )?;
    if let Some(count) = repeated_count(birth).or(repeated_count(survival)) {
        return Err(format!("the count {count} is given twice, which programs read differently"));
    }
    let mut rule = Rule::from_counts(0, 0);
    read_list(birth, |ring| rule.allow(0, ring))?;
    read_list(survival, |ring| rule.allow(CENTRE, ring))?;
    if rule.allows(0, 0) {
        return Err("B0 (birth with no neighbours) would light the whole empty plane".into());
    }
    Ok(rule)
}

/// The family of a rule that other programs run and this one does not.
fn foreign_family(text: &str) -> Option<&'static str> {
    let numbered = |letter| text.strip_prefix(letter).is_some_and(starts_with_digit);
    let ends_in = |letter| text.strip_suffix(letter).and_then(split_lists).is_some();
    let has_states = text.rsplit_once(['/', '_']).is_some_and(|(lists, states)| {
        lists.contains(['/', '_'])
            && split_lists(lists).is_some()
            && starts_with_digit(states.trim_start_matches(['c', 'g']))
    });
    [
        (text.starts_with("map"), "MAP rules"),
        (numbered('w'), "Wolfram's one-dimensional rules"),
        (numbered('r'), "Larger than Life rules"),
        (numbered('g') || has_states, "Generations rules, which have more than two states,"),
        (ends_in('h'), "rules on the hexagonal neighbourhood"),
        (ends_in('v'), "rules on the von Neumann neighbourhood"),
    ]
    .into_iter()
    .find_map(|(matches, family)| matches.then_some(family))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// The birth and the survival list of `b3/s23`, `s23/b3`, `b3s23` or `23/3`. `None` if the text is none of these.
fn split_lists(text: &str) -> Option<(&str, &str)> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some((first, second)) => (first.trim(), second.trim()),
        None => {
            // With no separator, the second list starts at its letter, or is missing.
            let second_letter = match text.chars().next()? {
                'b' => 's',
                's' => 'b',
                _ => return None,
            };
            let (first, second) = text.split_at(text.find(second_letter).unwrap_or(text.len()));
            (first.trim(), second)
        }
    };
    // Without letters, survival comes first.
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    let lists = [birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)];
    lists.iter().all(|list| list.is_empty() || starts_with_digit(list)).then_some(lists.into())
}

/// Calls `allow` with each ring of a list such as `2-a34q`.
fn read_list(mut list: &str, mut allow: impl FnMut(u8)) -> Reading<()> {
    while let Some(digit) = list.chars().next() {
        let count = digit.to_digit(9).ok_or_else(|| format!("a cell has 0 to 8 neighbours, not {digit}"))?;
        let after_digit = &list[1..];
        list = after_digit.trim_start_matches(|symbol: char| !symbol.is_ascii_digit());
        let letters = &after_digit[..after_digit.len() - list.len()];
        if letters.is_empty() {
            (0..=u8::MAX).filter(|ring| ring.count_ones() == count).for_each(&mut allow);
            continue;
        }
        // `2ak` is those two shapes, and `2-ak` is all the others.
        let (letters, is_negated) = letters.strip_prefix('-').map_or((letters, false), |rest| (rest, true));
        check_letters(count, letters)?;
        let shapes = hensel::shapes(count).filter(|&(letter, _)| letters.contains(letter) != is_negated);
        shapes.flat_map(|(_, ring)| hensel::images(ring)).for_each(&mut allow);
    }
    Ok(())
}

fn check_letters(count: u32, letters: &str) -> Reading<()> {
    let known: String = hensel::shapes(count).map(|(letter, _)| letter).collect();
    match letters.chars().find(|&letter| !known.contains(letter)) {
        Some(letter) if known.is_empty() => Err(format!("unexpected {letter:?}; {count} takes no letters")),
        Some(letter) => Err(format!("unexpected {letter:?} after {count}, whose letters are {known}")),
        None if letters.is_empty() => Err(format!("expected letters after \"{count}-\"")),
        None => Ok(()),
    }
}

fn read_grid(text: &str) -> Reading<Grid> {
    let size = || {
        let (width, height) = text[1..].split_once(',').unwrap_or((&text[1..], &text[1..]));
        let side = |side: &str| side.trim().parse().map_err(|_| "expected a grid size such as :T30,20");
        Ok::<_, String>((side(width)?, side(height)?))
    };
    let unsupported = |grids| Err(format!("{grids} are not supported, only planes (:P) and plain tori (:T)"));
    match text.chars().next() {
        Some('p' | 't') if text.contains(['+', '-', '*']) => unsupported("shifted or twisted edges"),
        Some('p') => size().map(|(width, height)| Grid::Plane { width, height }),
        Some('t') => size().map(|(width, height)| Grid::Torus { width, height }),
        Some('k') => unsupported("Klein bottles"),
        Some('c') => unsupported("cross-surfaces"),
        Some('s') => unsupported("spheres"),
        _ => Err("expected a plane such as :P30,20 or a torus such as :T30,20 after the colon".into()),
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |centre| (0..=8).map(|count| spell_count(self, centre, count)).collect::<String>();
        let grid = match self.grid {
            Grid::Unbounded => String::new(),
            Grid::Plane { width, height } => format!(":P{width},{height}"),
            Grid::Torus { width, height } => format!(":T{width},{height}"),
        };
        f.pad(&format!("B{}/S{}{grid}", list(0), list(CENTRE)))
    }
}

/// The shortest entry for `count` neighbours: nothing, `2`, `2ak` or `2-a`.
fn spell_count(rule: &Rule, centre: usize, count: u32) -> String {
    let letters = |allowed: bool| -> String {
        let shapes = hensel::shapes(count).filter(|&(_, ring)| rule.allows(centre, ring) == allowed);
        shapes.map(|(letter, _)| letter).collect()
    };
    let (present, absent) = (letters(true), letters(false));
    if present.is_empty() || absent.is_empty() {
        // All the shapes agree, so any ring with this many neighbours gives the answer.
        let any_ring = ((1u16 << count) - 1) as u8;
        if rule.allows(centre, any_ring) { count.to_string() } else { String::new() }
    } else if absent.len() + 1 < present.len() {
        format!("{count}-{absent}")
    } else {
        format!("{count}{present}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_name_the_published_shapes() {
        // Each picture is the 3×3 block, row by row, turned or mirrored from the usual chart.
        for (count, letter, picture) in [
            (1, 'c', "... ... o.."),
            (2, 'k', "..o o.. ..."),
            (2, 'n', "o.. ... ..o"),
            (3, 'i', "o.. o.. o.."),
            (3, 'y', "o.o ... .o."),
            (4, 't', ".o. ... ooo"),
            (4, 'z', "oo. ... .oo"),
            (5, 'i', "ooo o.o ..."),
            (7, 'e', "ooo ..o ooo"),
        ] {
            let cells = picture.bytes().filter(|&cell| cell != b' ');
            let neighbourhood = cells.rev().fold(0, |bits, cell| bits << 1 | usize::from(cell == b'o'));
            let rule: Rule = format!("B{count}{letter}/S{count}-{letter}").parse().unwrap();
            assert!(rule.next_state(neighbourhood), "{count}{letter}");
            assert!(!rule.next_state(neighbourhood | CENTRE), "{count}{letter}");
        }
    }
}

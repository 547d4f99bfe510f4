//! The birth and the survival list of a rule: `B3/S23`, `23/3`, `B2-a/S12`, `B2/S34H`. All text is in small letters.

use super::Reading;
use crate::rule::{CENTRE, Neighbourhood, Outcomes, Rule, hensel};

/// The birth and the survival list, and the neighbourhood that they count.
#[derive(Clone, Copy)]
pub(super) struct Lists<'a> {
    birth: &'a str,
    survival: &'a str,
    neighbourhood: Neighbourhood,
}

impl<'a> Lists<'a> {
    /// `None` if the text is not two lists, whether or not they are right.
    pub(super) fn of(text: &'a str) -> Option<Self> {
        let (text, neighbourhood) = split_neighbourhood(text);
        let (birth, survival) = split_lists(text)?;
        Some(Self { birth, survival, neighbourhood })
    }

    /// The same lists on `neighbourhood`, unless they have named one.
    pub(super) fn or_on(self, neighbourhood: Neighbourhood) -> Option<Self> {
        match (self.neighbourhood, neighbourhood) {
            (_, Neighbourhood::Moore) => Some(self),
            (Neighbourhood::Moore, _) => Some(Self { neighbourhood, ..self }),
            _ => None,
        }
    }

    pub(super) fn rule(self) -> Reading<Rule> {
        let Self { birth, survival, neighbourhood } = self;
        if let Some(count) = repeated_count(birth).or(repeated_count(survival)) {
            return Err(format!("the count {count} is given twice, which programs read differently"));
        }
        let mut lives = [false; 512];
        for (list, centre) in [(birth, 0), (survival, CENTRE)] {
            read_list(list, neighbourhood, |ring| lives[hensel::neighbourhood(ring) | centre] = true)?;
        }
        // A ring with n cells stands for any n of the neighbours, so the cells that are no neighbours are left out.
        Ok(Rule::plain(Outcomes::from_fn(|cells| lives[neighbourhood.seen_of(cells)]), neighbourhood))
    }
}

/// `text` without a final `h` or `v`, and the neighbourhood that it names.
pub(super) fn split_neighbourhood(text: &str) -> (&str, Neighbourhood) {
    match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(rest), _) => (rest.trim_end(), Neighbourhood::Hexagonal),
        (_, Some(rest)) => (rest.trim_end(), Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    }
}

fn repeated_count(list: &str) -> Option<char> {
    ('0'..='8').find(|&count| list.matches(count).nth(1).is_some())
}

pub(super) fn starts_with_digit(text: &str) -> bool {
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
fn read_list(mut list: &str, neighbourhood: Neighbourhood, mut allow: impl FnMut(u8)) -> Reading<()> {
    while let Some(digit) = list.chars().next() {
        let most = neighbourhood.size();
        let count = digit.to_digit(most + 1);
        let count = count.ok_or_else(|| format!("a cell has 0 to {most} neighbours, not {digit}"))?;
        let after_digit = &list[1..];
        list = after_digit.trim_start_matches(|symbol: char| !symbol.is_ascii_digit());
        let letters = &after_digit[..after_digit.len() - list.len()];
        if letters.is_empty() {
            (0..=u8::MAX).filter(|ring| ring.count_ones() == count).for_each(&mut allow);
            continue;
        } else if neighbourhood != Neighbourhood::Moore {
            return Err(format!("unexpected {letters:?}; letters are only for the eight neighbours"));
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

/// The birth and the survival list of `rule`, if it can be written so.
pub(super) fn spell(rule: &Rule) -> Option<[String; 2]> {
    let has_counts = rule.deciding_counts(0).and(rule.deciding_counts(CENTRE)).is_some();
    let has_letters = || rule.neighbourhood == Neighbourhood::Moore && rule.is_isotropic();
    let outcomes = rule.true_outcomes();
    let list = |centre| match rule.deciding_counts(centre) {
        Some(counts) => {
            (0..=8).filter(|count| counts >> count & 1 != 0).map(|count| count.to_string()).collect()
        }
        None => (0..=8).map(|count| spell_count(&outcomes, centre, count)).collect(),
    };
    (has_counts || has_letters()).then(|| [list(0), list(CENTRE)])
}

/// The shortest entry for `count` neighbours: nothing, `2`, `2ak` or `2-a`.
fn spell_count(outcomes: &Outcomes, centre: usize, count: u32) -> String {
    let allows = |ring| outcomes.lives(hensel::neighbourhood(ring) | centre);
    let letters = |allowed: bool| -> String {
        let shapes = hensel::shapes(count).filter(|&(_, ring)| allows(ring) == allowed);
        shapes.map(|(letter, _)| letter).collect()
    };
    let (present, absent) = (letters(true), letters(false));
    if present.is_empty() || absent.is_empty() {
        // All the shapes agree, so any ring with this many neighbours gives the answer.
        let any_ring = ((1u16 << count) - 1) as u8;
        if allows(any_ring) { count.to_string() } else { String::new() }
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
            assert!(rule.lives(neighbourhood), "{count}{letter}");
            assert!(!rule.lives(neighbourhood | CENTRE), "{count}{letter}");
        }
    }
}

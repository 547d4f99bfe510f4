//! `MAP` rules: the outcome of every neighbourhood as one bit, written in base 64.

use super::Reading;
use crate::rule::{Neighbourhood, Outcomes, Rule};

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BITS_PER_DIGIT: usize = 6;

const NEIGHBOURHOODS: [Neighbourhood; 3] =
    [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann];

/// The places of the cells that spell a bit's number, the most significant first. Golly has another order for two-state
/// hexagonal rules than for the rest.
fn order(neighbourhood: Neighbourhood, has_two_states: bool) -> &'static [usize] {
    match neighbourhood {
        Neighbourhood::Moore => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        Neighbourhood::Hexagonal if has_two_states => &[7, 8, 3, 4, 5, 0, 1],
        Neighbourhood::Hexagonal => &[0, 1, 3, 4, 5, 7, 8],
        Neighbourhood::VonNeumann => &[1, 3, 4, 5, 7],
    }
}

fn digits_for(neighbourhood: Neighbourhood) -> usize {
    (2usize << neighbourhood.size()).div_ceil(BITS_PER_DIGIT)
}

fn number_of(neighbourhood: usize, order: &[usize]) -> usize {
    order.iter().fold(0, |number, place| number << 1 | neighbourhood >> place & 1)
}

/// The digits of a rule, not yet read.
pub(super) struct Map<'a> {
    digits: &'a str,
    neighbourhood: Neighbourhood,
}

impl<'a> Map<'a> {
    /// The digits at the start of `text`, and the suffix after them. A digit may be a letter or a slash, so only their
    /// number tells where they end.
    pub(super) fn split(text: &'a str, is_suffix: impl Fn(&str) -> bool) -> Reading<(Self, &'a str)> {
        let split = |neighbourhood| {
            let (digits, rest) = text.split_at_checked(digits_for(neighbourhood))?;
            let suffix = rest.strip_prefix("==").unwrap_or(rest);
            is_suffix(suffix).then_some((Self { digits, neighbourhood }, suffix))
        };
        let found = NEIGHBOURHOODS.into_iter().find_map(split);
        found
            .ok_or_else(|| format!("MAP is followed by 86, 22 or 6 characters, not {}", text.chars().count()))
    }

    pub(super) fn rule(&self, has_two_states: bool) -> Reading<Rule> {
        let value_of = |digit| DIGITS.find(digit).ok_or_else(|| format!("{digit:?} is no digit of base 64"));
        let values = self.digits.chars().map(value_of).collect::<Reading<Vec<usize>>>()?;
        let order = order(self.neighbourhood, has_two_states);
        let lives = |neighbourhood| {
            let bit = number_of(neighbourhood, order);
            values[bit / BITS_PER_DIGIT] >> (BITS_PER_DIGIT - 1 - bit % BITS_PER_DIGIT) & 1 != 0
        };
        Ok(Rule::plain(Outcomes::from_fn(lives), self.neighbourhood))
    }
}

/// `MAP` and the digits of `rule`.
pub(super) fn spell(rule: &Rule) -> String {
    let order = order(rule.neighbourhood, rule.state_count() == 2);
    let outcomes = rule.true_outcomes();
    let mut values = vec![0; digits_for(rule.neighbourhood)];
    for neighbourhood in (0..512).filter(|&neighbourhood| outcomes.lives(neighbourhood)) {
        let bit = number_of(neighbourhood, order);
        values[bit / BITS_PER_DIGIT] |= 1 << (BITS_PER_DIGIT - 1 - bit % BITS_PER_DIGIT);
    }
    "MAP".chars().chain(values.into_iter().map(|value: usize| char::from(DIGITS.as_bytes()[value]))).collect()
}

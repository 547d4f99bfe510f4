//! Sets of seeds, as ranges of the numbers that follow a root.
//!
//! One seed can belong to two roots: `a12` is number 12 of `a`, and number 2 of `a1`. So overlaps are looked
//! for between roots too.
//!
//! Invariant: no seed is in a set twice.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::error::quoted;
use crate::{Error, ErrorKind, Result};

/// The order in which seeds are listed: the shorter first, which for one root is the order of their numbers.
pub(super) fn order(one: &str, other: &str) -> Ordering {
    (one.len(), one).cmp(&(other.len(), other))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Seeds {
    /// The ranges of each root are in order. None is empty, and no two touch.
    by_root: BTreeMap<String, Vec<Range<u64>>>,
}

impl Seeds {
    pub(super) fn of(root: &str, numbers: Range<u64>) -> Self {
        let mut seeds = Self::default();
        if !numbers.is_empty() {
            seeds.by_root.insert(root.to_owned(), vec![numbers]);
        }
        seeds
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_root.is_empty()
    }

    /// How many there are. The count stops at `u64::MAX`.
    pub(super) fn count(&self) -> u64 {
        self.ranges().map(|(_, range)| range.end - range.start).fold(0, u64::saturating_add)
    }

    pub(super) fn ranges(&self) -> impl Iterator<Item = (&str, Range<u64>)> {
        self.by_root
            .iter()
            .flat_map(|(root, ranges)| ranges.iter().map(|range| (root.as_str(), range.clone())))
    }

    /// The numbers that make one of these seeds when they follow `root`, in order.
    pub(super) fn numbers_of(&self, root: &str) -> Vec<Range<u64>> {
        let mut numbers = Vec::new();
        for (own_root, range) in self.ranges() {
            numbers.extend(renumbered(own_root, range, root));
        }
        numbers.sort_by_key(|range| range.start);
        numbers
    }

    /// The parts of `numbers` whose seeds, with `root`, are not in this set.
    pub(super) fn missing(&self, root: &str, numbers: Range<u64>) -> Vec<Range<u64>> {
        let mut missing = Vec::new();
        let mut next = numbers.start;
        for held in self.numbers_of(root) {
            missing.push(next..held.start.min(numbers.end));
            next = next.max(held.end);
        }
        missing.push(next..numbers.end);
        missing.retain(|range| !range.is_empty());
        missing
    }

    /// The seeds that are missing between the first and the last of each root.
    pub(super) fn gaps(&self) -> Vec<(&str, Range<u64>)> {
        let mut gaps = Vec::new();
        for (root, ranges) in &self.by_root {
            let (Some(first), Some(last)) = (ranges.first(), ranges.last()) else { continue };
            let missing = self.missing(root, first.start..last.end);
            gaps.extend(missing.into_iter().map(|numbers| (root.as_str(), numbers)));
        }
        gaps
    }

    pub(super) fn contains_all(&self, other: &Seeds) -> bool {
        other.ranges().all(|(root, range)| self.missing(root, range).is_empty())
    }

    /// Fails, naming the seeds, if the sets overlap.
    pub(super) fn check_apart(&self, other: &Seeds) -> Result<()> {
        for (root, range) in other.ranges() {
            for held in self.numbers_of(root) {
                let common = held.start.max(range.start)..held.end.min(range.end);
                if !common.is_empty() {
                    let message =
                        format!("the ranges overlap: {} would be counted twice", describe(root, common));
                    return Err(Error::new(ErrorKind::InvalidArgument, message));
                }
            }
        }
        Ok(())
    }

    /// Adds `other`, which is [apart](Self::check_apart) from this set.
    pub(super) fn add(&mut self, other: Seeds) {
        for (root, added) in other.by_root {
            let ranges = self.by_root.entry(root).or_default();
            ranges.extend(added);
            ranges.sort_by_key(|range| range.start);
            ranges.dedup_by(|later, earlier| {
                let touches = earlier.end == later.start;
                if touches {
                    earlier.end = later.end;
                }
                touches
            });
        }
    }
}

/// Whether two different roots make some of the same seeds.
pub(super) fn can_overlap(root: &str, other_root: &str) -> bool {
    root != other_root && !renumbered(root, 0..u64::MAX, other_root).is_empty()
}

/// Names the seeds of a range that is not empty.
fn describe(root: &str, numbers: Range<u64>) -> String {
    let seed = |number: u64| quoted(&format!("{root}{number}"));
    match numbers.end - numbers.start {
        1 => format!("the seed {}", seed(numbers.start)),
        _ => format!("the seeds {} to {}", seed(numbers.start), seed(numbers.end - 1)),
    }
}

/// Those of the seeds `root` + `numbers` that are also `new_root` and a number, as ranges of that number.
fn renumbered(root: &str, numbers: Range<u64>, new_root: &str) -> Vec<Range<u64>> {
    if root == new_root {
        return vec![numbers];
    }
    let is_shorter = new_root.len() < root.len();
    let digits = if is_shorter { root.strip_prefix(new_root) } else { new_root.strip_prefix(root) };
    // The longer root must be the shorter one with the first digits of a number, so no sign and no 0 first.
    let digits = digits.filter(|digits| !digits.starts_with(['0', '+']));
    let Some(leading) = digits.and_then(|digits| digits.parse::<u64>().ok()) else { return Vec::new() };

    // After the longer root, a number of `length` digits stands for itself plus `offset` after the shorter.
    let mut ranges = Vec::new();
    for length in 1..=u64::MAX.ilog10() {
        let power = 10i128.pow(length);
        let least = if length == 1 { 0 } else { power / 10 };
        let offset = i128::from(leading).saturating_mul(power).min(u64::MAX.into());
        let (old_offset, new_offset) = if is_shorter { (0, offset) } else { (offset, 0) };
        let start = (i128::from(numbers.start) - old_offset).max(least);
        let end = (i128::from(numbers.end) - old_offset).min(power);
        let to_number = |number: i128| (number + new_offset).clamp(0, u64::MAX.into()) as u64;
        ranges.push(to_number(start)..to_number(end));
    }
    ranges.retain(|range| !range.is_empty());
    ranges
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn root() -> impl Strategy<Value = &'static str> {
        prop::sample::select(&["", "1", "a", "a0", "a1", "a10", "a12", "a+1", "b"][..])
    }

    fn range() -> impl Strategy<Value = Range<u64>> {
        (0..300u64, 0..1500u64).prop_map(|(first, count)| first..first + count)
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn seeds_are_missing_if_their_text_is(held_root in root(), held in range(), root in root(), asked in range()) {
            let texts: BTreeSet<String> = held.clone().map(|number| format!("{held_root}{number}")).collect();
            let expected: Vec<u64> =
                asked.clone().filter(|number| !texts.contains(&format!("{root}{number}"))).collect();

            let seeds = Seeds::of(held_root, held);
            let missing: Vec<u64> = seeds.missing(root, asked.clone()).into_iter().flatten().collect();
            prop_assert_eq!(&missing, &expected);
            let are_apart = seeds.check_apart(&Seeds::of(root, asked.clone())).is_ok();
            prop_assert_eq!(are_apart, expected.len() == asked.count());
        }
    }
}

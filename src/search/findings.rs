//! What a search has found, and how the findings of two searches add up.
//!
//! Invariant: findings depend only on the set of seeds. Each list is in a fixed order and is cut to a fixed
//! length, so merging gives the same whatever the order and however the seeds were divided.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Symmetry;
use super::seeds::{self, Seeds};
use crate::analysis::{Census, Kind};
use crate::pattern::seeded::TRANSPOSING_PREFIX;
use crate::{Error, ErrorKind, Result, Rule};

/// The number of seeds that are kept for each kind of object.
pub(super) const SAMPLES: usize = 3;

/// The number of the longest-lived soups that are kept.
pub(super) const LONGEST: usize = 10;

/// What a [search](super::Search) has found. The default has no soups, and merges with any findings.
///
/// Every soup is in the [`census`](Self::census), or among those that are [`growing`](Self::growing) or
/// [`unknown`](Self::unknown).
///
/// ```
/// use sparselife::search::Search;
///
/// let search = Search::new().seed("doc");
/// let mut findings = search.run(0..30)?;
/// findings.merge(search.run(30..100)?)?;
/// assert_eq!(findings, search.run(0..100)?);
///
/// // No soup is counted twice.
/// assert!(findings.merge(search.run(99..110)?).is_err());
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    pub(super) rule: Rule,
    /// `None` for the user's own patterns.
    pub(super) symmetry: Option<Symmetry>,
    pub(super) seeds: Seeds,
    /// For the user's own patterns: by root, the sum of the [hashes](super::source::checksum) of them all.
    pub(super) checksums: BTreeMap<String, u32>,
    pub(super) census: Census,
    pub(super) samples: BTreeMap<String, Vec<String>>,
    pub(super) longest: Vec<LongLived>,
    pub(super) growing: Vec<Growing>,
    pub(super) unknown: Vec<String>,
}

/// A soup that takes long to settle.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct LongLived {
    /// Its seed.
    pub seed: String,
    /// Its exact [lifespan](crate::analysis::Identity::lifespan).
    pub lifespan: u64,
}

/// A soup that is proved to grow for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Growing {
    /// Its seed.
    pub seed: String,
    /// [`Kind::Gun`] or [`Kind::LinearGrowth`].
    pub kind: Kind,
    /// The period of what makes it grow.
    pub period: u64,
}

impl Findings {
    /// The rule that the soups were run under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The symmetry of the soups. `None` if they were [your own patterns](super::Search::run_patterns), or
    /// for the default findings.
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.symmetry
    }

    /// The number of soups.
    pub fn soups(&self) -> u64 {
        self.seeds.count()
    }

    /// The seeds that were run: each root with a range of the numbers that follow it.
    pub fn ranges(&self) -> impl Iterator<Item = (&str, Range<u64>)> {
        self.seeds.ranges()
    }

    /// The parts of `numbers` whose seeds, with this `root`, have not been run. They are in order.
    ///
    /// ```
    /// let findings = sparselife::search::Search::new().seed("doc").run(3..5)?;
    /// assert_eq!(findings.missing("doc", 0..10), [0..3, 5..10]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn missing(&self, root: &str, numbers: Range<u64>) -> Vec<Range<u64>> {
        self.seeds.missing(root, numbers)
    }

    /// The seeds that have not been run, though earlier and later ones of the same root have. After a
    /// [merge](Self::merge) they show which shards are missing or were cut short.
    ///
    /// ```
    /// let search = sparselife::search::Search::new().seed("doc");
    /// let mut findings = search.run(0..3)?;
    /// findings.merge(search.run(5..9)?)?;
    /// assert_eq!(findings.gaps(), [("doc", 3..5)]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn gaps(&self) -> Vec<(&str, Range<u64>)> {
        self.seeds.gaps()
    }

    /// The objects of all the soups that settled.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// The first three seeds whose soups leave this object.
    pub fn samples(&self, apgcode: &str) -> &[String] {
        self.samples.get(apgcode).map_or(&[], Vec::as_slice)
    }

    /// The ten soups that take longest to settle, the longest first.
    pub fn longest(&self) -> &[LongLived] {
        &self.longest
    }

    /// The soups that grow for ever. They add nothing to the census.
    pub fn growing(&self) -> &[Growing] {
        &self.growing
    }

    /// The seeds of the soups about which nothing was proved within their budget.
    pub fn unknown(&self) -> &[String] {
        &self.unknown
    }

    /// Adds `other`. The result is exactly what one search of all the seeds would give.
    ///
    /// # Errors
    ///
    /// If the two have a seed in common, or differ in rule or symmetry, or if a count would pass `u64::MAX`.
    /// Nothing is added then.
    pub fn merge(&mut self, mut other: Findings) -> Result<()> {
        if other.seeds.is_empty() {
            return Ok(());
        }
        if other.are_soups_of(self.symmetry) {
            other.symmetry = self.symmetry;
        }
        self.check_same_sort(other.rule, other.symmetry)?;
        self.seeds.check_apart(&other.seeds)?;
        self.check_counts_fit(&other)?;
        self.add(other);
        Ok(())
    }

    /// No soups yet, of this sort.
    pub(super) fn empty(rule: Rule, symmetry: Option<Symmetry>) -> Self {
        Self { rule, symmetry, ..Self::default() }
    }

    /// Fails if soups of this rule and symmetry cannot be added.
    pub(super) fn check_same_sort(&self, rule: Rule, symmetry: Option<Symmetry>) -> Result<()> {
        let describe = |symmetry: Option<Symmetry>| match symmetry {
            Some(symmetry) => format!("soups of symmetry {symmetry}"),
            None => "patterns of your own, which have no symmetry".to_owned(),
        };
        let message = if self.seeds.is_empty() {
            return Ok(());
        } else if rule != self.rule {
            format!("the rules differ: {} and {}", self.rule, rule.name_beside(&self.rule))
        } else if self.are_soups_of(symmetry) {
            return Ok(());
        } else if is_c2_2(self.symmetry) && is_c2_2(symmetry) {
            "the symmetries differ: for seeds that start with \"l_\", the C2_2 soups in a file of version 1 are \
             not Catagolue's, and are now called C2_2_v1; carry such a search on with that symmetry, and keep it \
             apart from those of C2_2"
                .to_owned()
        } else {
            format!("the symmetries differ: {}, and {}", describe(self.symmetry), describe(symmetry))
        };
        Err(Error::new(ErrorKind::InvalidArgument, message))
    }

    /// Whether `symmetry` makes the very soups that were run from these seeds.
    fn are_soups_of(&self, symmetry: Option<Symmetry>) -> bool {
        let are_both_c2_2 = is_c2_2(self.symmetry) && is_c2_2(symmetry);
        symmetry == self.symmetry || (are_both_c2_2 && !self.has_transposing_seeds())
    }

    /// Whether it has seeds for which `C2_2` and `C2_2_v1` make different soups.
    pub(super) fn has_transposing_seeds(&self) -> bool {
        self.ranges().any(|(root, _)| root.starts_with(TRANSPOSING_PREFIX))
    }

    /// Fails if adding `other` would make a count pass `u64::MAX`.
    pub(super) fn check_counts_fit(&self, other: &Findings) -> Result<()> {
        checked_sum(self.soups(), other.soups(), "soups")?;
        for entry in &other.census {
            checked_sum(self.census.count(&entry.apgcode), entry.count, &entry.apgcode)?;
        }
        Ok(())
    }

    /// Adds `other`, which is of the same sort and has other seeds.
    pub(super) fn add(&mut self, other: Findings) {
        self.rule = other.rule;
        self.symmetry = other.symmetry;
        self.seeds.add(other.seeds);
        for (root, checksum) in other.checksums {
            let sum = self.checksums.entry(root).or_default();
            *sum = sum.wrapping_add(checksum);
        }
        self.census += other.census;
        for (apgcode, seeds) in other.samples {
            self.add_samples(apgcode, seeds);
        }
        self.add_long_lived(other.longest);
        insert_in_order(&mut self.growing, other.growing, |growing| &growing.seed);
        insert_in_order(&mut self.unknown, other.unknown, |seed| seed);
    }

    pub(super) fn add_samples(&mut self, apgcode: String, seeds: Vec<String>) {
        let samples = self.samples.entry(apgcode).or_default();
        insert_in_order(samples, seeds, |seed| seed);
        samples.dedup();
        samples.truncate(SAMPLES);
    }

    pub(super) fn add_long_lived(&mut self, soups: impl IntoIterator<Item = LongLived>) {
        self.longest.extend(soups);
        self.longest.sort_by(|a, b| b.lifespan.cmp(&a.lifespan).then_with(|| seeds::order(&a.seed, &b.seed)));
        self.longest.truncate(LONGEST);
    }

    /// No soup with a shorter lifespan than this can be among the longest.
    pub(super) fn lifespan_to_reach(&self) -> u64 {
        self.longest.get(LONGEST - 1).map_or(0, |last| last.lifespan)
    }
}

/// The sum of two counts of `what`.
pub(super) fn checked_sum(count: u64, more: u64, what: &str) -> Result<u64> {
    let too_large = || Error::new(ErrorKind::TooLarge, format!("the count of {what} would pass 2^64 - 1"));
    count.checked_add(more).ok_or_else(too_large)
}

fn is_c2_2(symmetry: Option<Symmetry>) -> bool {
    matches!(symmetry, Some(Symmetry::C2_2 | Symmetry::C2_2_V1))
}

/// Adds items to a list that is in the [order](seeds::order) of their seeds. Most belong near its end.
fn insert_in_order<T>(list: &mut Vec<T>, added: Vec<T>, seed_of: impl Fn(&T) -> &String) {
    let order = |a: &T, b: &T| seeds::order(seed_of(a), seed_of(b));
    let Some(first) = added.iter().min_by(|a, b| order(a, b)) else { return };
    let unmoved = list.partition_point(|item| order(item, first).is_lt());
    list.extend(added);
    list[unmoved..].sort_by(order);
}

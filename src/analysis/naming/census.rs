//! Counts of objects.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::{self, AddAssign};
use std::{fmt, vec};

use crate::Rule;
use crate::catalog::common_name;
use crate::motion::gcd;

/// How many there are of each object.
///
/// Objects are split as far as each part still runs the same alone: a traffic light is four
/// blinkers and a bi-block two blocks, but a pulsar or an aircraft carrier is one object.
///
/// ```
/// use sparselife::{Pattern, analysis};
///
/// let t_tetromino: Pattern = "3o$bo!".parse()?;
/// let identity = analysis::identify(&t_tetromino)?;
/// let census = identity.census().unwrap();
/// assert_eq!(census.count("xp2_7"), 4);
/// assert_eq!(census.to_string(), "4 × blinker");
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// Censuses can be added with `+`, `+=` and `sum`, and iterated in the order of [`entries`](Self::entries).
/// A count stops at `u64::MAX`. `==` compares the apgcodes and their counts.
///
/// ```
/// use sparselife::analysis::{self, Census};
///
/// let mut total = Census::default();
/// for methuselah in ["r-pentomino", "acorn"] {
///     total += analysis::identify(&sparselife::catalog::get(methuselah)?)?.census().unwrap();
/// }
/// let commonest = total.into_iter().next().unwrap();
/// assert_eq!((commonest.name, commonest.count), (Some("blinker"), 45));
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// With the `serde` feature it is a map such as `{"xp2_7": 4}`. The map has no rule, so a census that is
/// read from one has the names of B3/S23.
#[derive(Clone, Debug, Default)]
pub struct Census {
    by_apgcode: BTreeMap<String, CensusEntry>,
}

/// One sort of object in a [`Census`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusEntry {
    /// The canonical apgcode. An object too large for one has `ov_` and its class, such as `ov_p177`.
    pub apgcode: String,
    /// The common name, if the [catalog](crate::catalog) has it.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
}

impl Census {
    /// The entries, the most numerous first, and otherwise in the order of their apgcodes.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &CensusEntry> {
        self.into_iter()
    }

    /// How many objects have this canonical apgcode.
    pub fn count(&self, apgcode: &str) -> u64 {
        self.by_apgcode.get(apgcode).map_or(0, |entry| entry.count)
    }

    /// Whether there is no object at all.
    pub fn is_empty(&self) -> bool {
        self.by_apgcode.is_empty()
    }

    pub(crate) fn add(&mut self, apgcode: String, rule: &Rule, count: u64) {
        self.add_entry(&CensusEntry { name: common_name(&apgcode, rule), apgcode, count });
    }

    pub(crate) fn add_entry(&mut self, added: &CensusEntry) {
        match self.by_apgcode.get_mut(&added.apgcode) {
            Some(entry) => {
                entry.count = entry.count.saturating_add(added.count);
                entry.name = entry.name.or(added.name);
            }
            None => {
                self.by_apgcode.insert(added.apgcode.clone(), added.clone());
            }
        }
    }

    /// The greatest number that divides `number` and every count.
    pub(crate) fn common_divisor(&self, number: u64) -> u64 {
        self.by_apgcode.values().fold(number, |divisor, entry| gcd(divisor, entry.count))
    }

    pub(crate) fn divide(&mut self, divisor: u64) {
        self.by_apgcode.values_mut().for_each(|entry| entry.count /= divisor);
    }
}

impl PartialEq for Census {
    fn eq(&self, other: &Self) -> bool {
        self.by_apgcode.len() == other.by_apgcode.len()
            && self.by_apgcode.values().all(|entry| other.count(&entry.apgcode) == entry.count)
    }
}

impl Eq for Census {}

impl<C: Borrow<Census>> AddAssign<C> for Census {
    fn add_assign(&mut self, other: C) {
        for entry in other.borrow().by_apgcode.values() {
            self.add_entry(entry);
        }
    }
}

impl<C: Borrow<Census>> ops::Add<C> for Census {
    type Output = Census;

    fn add(mut self, other: C) -> Census {
        self += other;
        self
    }
}

impl<C: Borrow<Census>> ops::Add<C> for &Census {
    type Output = Census;

    fn add(self, other: C) -> Census {
        self.clone() + other
    }
}

impl<C: Borrow<Census>> Sum<C> for Census {
    fn sum<I: Iterator<Item = C>>(censuses: I) -> Census {
        censuses.fold(Census::default(), |total, census| total + census)
    }
}

impl IntoIterator for Census {
    type Item = CensusEntry;
    type IntoIter = vec::IntoIter<CensusEntry>;

    fn into_iter(self) -> Self::IntoIter {
        most_numerous_first(self.by_apgcode.into_values().collect())
    }
}

impl<'a> IntoIterator for &'a Census {
    type Item = &'a CensusEntry;
    type IntoIter = vec::IntoIter<&'a CensusEntry>;

    fn into_iter(self) -> Self::IntoIter {
        most_numerous_first(self.by_apgcode.values().collect())
    }
}

fn most_numerous_first<E: Borrow<CensusEntry>>(mut entries: Vec<E>) -> vec::IntoIter<E> {
    entries.sort_by_key(|entry| Reverse(entry.borrow().count));
    entries.into_iter()
}

/// A list such as `8 × block, 1 × xs12_330f96`, or `nothing`.
impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe =
            |entry: &CensusEntry| format!("{} × {}", entry.count, entry.name.unwrap_or(&entry.apgcode));
        let items: Vec<String> = self.entries().map(describe).collect();
        if items.is_empty() { f.write_str("nothing") } else { f.write_str(&items.join(", ")) }
    }
}

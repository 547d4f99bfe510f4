//! Counts of objects, and the common names of Life's.

use std::collections::BTreeMap;
use std::fmt;

use super::space::gcd;
use crate::Rule;

/// The names that the commonest objects have under B3/S23.
const NAMES: [(&str, &str); 36] = [
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs6_bd", "snake"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater 1"),
    ("xs7_3lo", "long snake"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_25ak8", "long barge"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_312ko", "canoe"),
    ("xs9_4aar", "hat"),
    ("xs9_31ego", "integral sign"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs11_g8o652z11", "boat-ship-tie"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_69bqic", "paperclip"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
];

/// The common name of the object that has `apgcode` under `rule`.
pub(super) fn common_name(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    let &(_, name) = NAMES.iter().find(|(code, _)| *code == apgcode)?;
    rule.is_life().then_some(name)
}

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    by_apgcode: BTreeMap<String, CensusEntry>,
}

/// One sort of object in a [`Census`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusEntry {
    /// The canonical apgcode. An object too large for one has `ov_` and its class, such as `ov_p177`.
    pub apgcode: String,
    /// The common name, for the commonest objects of B3/S23.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
}

impl Census {
    /// The entries, the most numerous first, and otherwise in the order of their apgcodes.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &CensusEntry> {
        let mut entries: Vec<_> = self.by_apgcode.values().collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.count));
        entries.into_iter()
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
        let entry = CensusEntry { name: common_name(&apgcode, rule), apgcode: apgcode.clone(), count: 0 };
        self.by_apgcode.entry(apgcode).or_insert(entry).count += count;
    }

    /// The greatest number that divides `number` and every count.
    pub(super) fn common_divisor(&self, number: u64) -> u64 {
        self.by_apgcode.values().fold(number, |divisor, entry| gcd(divisor, entry.count))
    }

    pub(super) fn divide(&mut self, divisor: u64) {
        self.by_apgcode.values_mut().for_each(|entry| entry.count /= divisor);
    }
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

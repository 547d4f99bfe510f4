//! Famous patterns by name: the objects of Life that people meet, small parts, methuselahs and guns.
//!
//! Each has its top-left corner at (0, 0). The names and the discoverers are those that the
//! [LifeWiki](https://conwaylife.com/wiki/) records.
//!
//! ```
//! use sparselife::catalog;
//!
//! let gun = catalog::get("gosper-gun")?;
//! assert_eq!((gun.population(), gun.author()), (36, Some("Bill Gosper")));
//! assert_eq!(catalog::get("Lightweight spaceship")?, catalog::get("lwss")?);
//! # Ok::<(), sparselife::Error>(())
//! ```

use std::sync::LazyLock;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::format::built_in::{ENTRIES, Entry};
use crate::{Grid, Pattern, Result, Rule};

/// The pattern called `name`, with its title and its discoverer.
///
/// `name` is one of [`names`], or a title, or any name that an [analysis](crate::analysis) gives to an
/// object. Capitals, spaces, hyphens, underscores and apostrophes make no difference.
///
/// # Errors
///
/// If no pattern has that name. The error suggests the nearest [`names`].
pub fn get(name: &str) -> Result<Pattern> {
    Entry::called(name)?.pattern()
}

/// The names of all patterns in the catalog.
pub fn names() -> impl Iterator<Item = &'static str> + Clone {
    ENTRIES.iter().map(|entry| entry.name)
}

/// The names of the three best-known glider guns, which a [benchmark](crate::bench) runs by default.
/// The other guns are among the [`names`].
pub fn guns() -> impl Iterator<Item = &'static str> + Clone {
    ["gosper-gun", "simkin-gun", "p46-gun"].into_iter()
}

/// The address of an object's page in Catagolue, Adam P. Goucher's census. `None` unless `rule` has two states, is the same
/// in all directions, and has neither B0 nor a bounded grid; and for a code that stands for many objects, such as `ov_p177`.
///
/// ```
/// use sparselife::{Rule, catalog};
///
/// let address = catalog::catagolue_address("xq4_153", Rule::LIFE);
/// assert_eq!(address.unwrap(), "https://catagolue.hatsya.com/object/xq4_153/b3s23");
/// ```
pub fn catagolue_address(apgcode: &str, rule: Rule) -> Option<String> {
    let notation = rule.to_string().to_ascii_lowercase();
    let (birth, survival) = notation.strip_prefix('b')?.split_once("/s")?;
    let is_plain = rule.state_count() == 2 && rule.grid() == Grid::Unbounded && !birth.starts_with('0');
    let is_code = apgcode.starts_with(['x', 'y'])
        && apgcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (is_plain && is_code)
        .then(|| format!("https://catagolue.hatsya.com/object/{apgcode}/b{birth}s{survival}"))
}

/// The common name of the object that has `apgcode` under `rule`.
pub(crate) fn common_name(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    static BY_CODE: LazyLock<HashMap<&str, &Entry, FxBuildHasher>> =
        LazyLock::new(|| ENTRIES.iter().map(|entry| (entry.apgcode, entry)).collect());
    let entry = BY_CODE.get(apgcode)?;
    rule.is_life().then_some(entry.title)
}

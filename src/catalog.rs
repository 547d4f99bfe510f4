//! Famous patterns by name: the common objects of Life, three methuselahs and some small guns.
//!
//! Each has its top-left corner at (0, 0), in the phase that the LifeWiki shows.
//!
//! ```
//! use sparselife::catalog;
//!
//! let gun = catalog::get("gosper-gun")?;
//! assert_eq!((gun.population(), gun.author()), (36, Some("Bill Gosper")));
//! assert_eq!(catalog::get("Lightweight spaceship")?, catalog::get("lwss")?);
//! # Ok::<(), sparselife::Error>(())
//! ```

use crate::format::built_in::{ENTRIES, Entry};
use crate::{Pattern, Result, Rule};

/// The pattern called `name`, with its title and its discoverer.
///
/// `name` is one of [`names`], or a title, or any name that an [analysis](crate::analysis) gives to an
/// object. Capitals, spaces, hyphens and underscores make no difference.
///
/// # Errors
///
/// If no pattern has that name. The error lists the [`names`].
pub fn get(name: &str) -> Result<Pattern> {
    Entry::called(name)?.text().parse()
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

/// The common name of the object that has `apgcode` under `rule`.
pub(crate) fn common_name(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    let entry = ENTRIES.iter().find(|entry| entry.apgcode == apgcode)?;
    rule.is_life().then_some(entry.title)
}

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

mod entries;

use entries::{ENTRIES, Entry};

use crate::{Error, Pattern, Result, Rule};

/// The pattern called `name`, with its title and its discoverer.
///
/// `name` is one of [`names`], or a title, or any name that an [analysis](crate::analysis) gives to an
/// object. Capitals, spaces, hyphens and underscores make no difference.
///
/// # Errors
///
/// If no pattern has that name. The error lists the [`names`].
pub fn get(name: &str) -> Result<Pattern> {
    let is_called = |entry: &&Entry| is_same_name(name, entry.name) || is_same_name(name, entry.title);
    let entry =
        ENTRIES.iter().find(is_called).ok_or_else(|| Error::unknown_name("pattern", name, names()))?;
    let pattern: Pattern = entry.rle.parse()?;
    let (initial, rest) = entry.title.split_at(1);
    let title = initial.to_ascii_uppercase() + rest;
    Ok(pattern.with_name(title).with_author(entry.author).with_comments([entry.comment]))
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

fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

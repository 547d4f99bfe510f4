//! The careful path: asking `identify` about a pattern that the quick path leaves in doubt.

use super::findings::Growing;
use crate::analysis::{Census, Identifier, Identity, Kind};
use crate::{Control, Error, ErrorKind, Pattern, Result, Rule};

/// What becomes of a pattern.
#[derive(Debug)]
pub(super) enum Fate {
    Settles { census: Census, lifespan: u64 },
    Grows(Growing),
    Unknown,
}

/// What becomes of `pattern`, which is called `seed`. One that needs too much memory is unknown.
pub(super) fn fate(identifier: &Identifier, pattern: &Pattern, seed: &str, control: Control) -> Result<Fate> {
    let identity = match identifier.identify_with(pattern, control) {
        Err(error) if error.kind() == ErrorKind::MemoryLimit => return Ok(Fate::Unknown),
        Err(error) if error.kind() == ErrorKind::OutsidePlane => {
            return Err(Error::new(ErrorKind::OutsidePlane, format!("{seed}: {error}")));
        }
        identity => identity?,
    };
    if let Some(census) = census_of(&identity, pattern.rule()) {
        return Ok(Fate::Settles { census, lifespan: identity.lifespan().unwrap_or(0) });
    }
    Ok(match (identity.kind(), identity.period()) {
        (kind @ (Kind::Gun | Kind::LinearGrowth), Some(period)) => {
            Fate::Grows(Growing { seed: seed.to_owned(), kind, period })
        }
        _ => Fate::Unknown,
    })
}

pub(super) fn is_periodic(identity: &Identity) -> bool {
    matches!(identity.kind(), Kind::StillLife | Kind::Oscillator | Kind::Spaceship)
}

/// The objects that a pattern is or becomes. An identity has no census for a single object.
pub(super) fn census_of(identity: &Identity, rule: Rule) -> Option<Census> {
    if !is_periodic(identity) && identity.lifespan().is_none() {
        return None;
    }
    if let Some(census) = identity.census() {
        return Some(census.clone());
    }
    let mut census = Census::default();
    census.add(identity.apgcode()?.to_owned(), &rule, 1);
    Some(census)
}

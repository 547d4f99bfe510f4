//! The careful path: asking `identify` about a pattern that the quick path leaves in doubt.

use super::findings::Growing;
use crate::analysis::{Census, Identifier, Identity, Kind};
use crate::{Control, Engine, Error, ErrorKind, Pattern, Result, Rule, Universe};

/// A pattern is seldom ash for longer than this before the quick path notices.
const USUAL_DELAY: u64 = 128;

/// Enough generations to identify any ash that the quick path can count.
const GENERATIONS_FOR_ASH: u64 = 1 << 20;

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

/// The lifespan of `pattern`, which is known to be ash in generation `settled_by`.
///
/// `identify` would take many times as long on the whole life as on its end. So the pattern is run to shortly
/// before that generation and identified there. If it is ash already, an earlier generation is tried.
pub(super) fn lifespan(pattern: &Pattern, settled_by: u64) -> Result<u64> {
    let identifier = Identifier::new().on_one_thread().max_generations(GENERATIONS_FOR_ASH);
    let builder = Universe::builder().engine(Engine::Tiles).threads(1);
    let mut delay = USUAL_DELAY;
    loop {
        let skipped = settled_by.saturating_sub(delay);
        let mut universe = builder.build(&pattern.clone().with_generation(0))?;
        universe.advance(skipped)?;
        let rest = identifier.identify(&universe.pattern())?.lifespan().unwrap_or(0);
        if rest > 0 || skipped == 0 {
            return Ok(skipped + rest);
        }
        delay *= 4;
    }
}

//! The careful path: asking `identify` about a pattern that the quick path leaves in doubt.
//!
//! Invariant: no answer depends on the memory budget. A small budget leaves a soup less than its
//! [full share](FULL_SHARE). If that is not enough, the answer is an error, and never "unknown".

use super::findings::Growing;
use crate::analysis::soups::catagolue;
use crate::analysis::{Census, Identifier, Identity, Kind, can_allocate};
use crate::{Control, Error, ErrorKind, Pattern, Result};

/// The memory for one soup. A soup that needs more is unknown.
pub(super) const FULL_SHARE: u64 = 512 << 20;

/// What becomes of a pattern.
#[derive(Debug)]
pub(super) enum Fate {
    Settles { census: Census, lifespan: u64 },
    Grows(Growing),
    Unknown,
}

#[derive(Debug)]
pub(super) struct CarefulPath {
    identifier: Identifier,
    bytes: u64,
}

impl CarefulPath {
    /// A path on which each pattern may take this many `bytes`.
    pub(super) fn new(bytes: u64) -> Self {
        Self { identifier: Identifier::new().on_one_thread().max_memory(bytes), bytes }
    }

    /// What becomes of `pattern`, which is called `seed`.
    pub(super) fn fate(&self, pattern: &Pattern, seed: &str, control: &Control) -> Result<Fate> {
        let find = || {
            let identity = self.identifier.identify_with(pattern, control.stops_only())?;
            if let Some(census) = self.census_of(pattern, &identity, control)? {
                return Ok(Fate::Settles { census, lifespan: identity.lifespan().unwrap_or(0) });
            }
            Ok(match (identity.kind(), identity.period()) {
                (kind @ (Kind::Gun | Kind::LinearGrowth), Some(period)) => {
                    Fate::Grows(Growing { seed: seed.to_owned(), kind, period })
                }
                _ => Fate::Unknown,
            })
        };
        find().or_else(|error: Error| match error.kind() {
            ErrorKind::MemoryLimit => self.check_share_was_full().map(|()| Fate::Unknown),
            _ => Err(error),
        })
    }

    /// The objects that `pattern` is or becomes, by Catagolue's names.
    fn census_of(&self, pattern: &Pattern, identity: &Identity, control: &Control) -> Result<Option<Census>> {
        let is_periodic = matches!(identity.kind(), Kind::StillLife | Kind::Oscillator | Kind::Spaceship);
        if !is_periodic && identity.lifespan().is_none() {
            return Ok(None);
        }
        let control = control.stops_only().max_memory(self.bytes);
        // An identity has no census for a single object, and no apgcode if that is vast.
        let counts: Vec<(&str, u64)> = match (identity.census(), identity.apgcode(), identity.period()) {
            (Some(census), _, _) => census.entries().map(|entry| (&*entry.apgcode, entry.count)).collect(),
            (None, Some(apgcode), _) => vec![(apgcode, 1)],
            (None, None, Some(period)) => return catagolue::census(pattern, period, control),
            (None, None, None) => return Ok(None),
        };
        let rule = pattern.rule();
        let mut census = Census::default();
        for (apgcode, count) in counts {
            census.add(catagolue::name(apgcode, rule, control.clone())?, &rule, count);
        }
        Ok(Some(census))
    }

    /// After the memory has run out: fails unless it would have with any budget and on any machine.
    fn check_share_was_full(&self) -> Result<()> {
        let message = if self.bytes < FULL_SHARE {
            "this soup needs more memory than the budget leaves it; a budget of 1 GiB is enough for any soup"
        } else if !can_allocate(FULL_SHARE.into()) {
            "this soup needs more memory than the system gives"
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::MemoryLimit, message))
    }
}

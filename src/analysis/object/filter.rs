//! Choosing objects by what they are.

use std::str::FromStr;

use super::Object;
use crate::analysis::Kind;
use crate::format::built_in::Entry;
use crate::{Error, ErrorKind, Result};

/// Picks out some [`Object`]s. It is made from a list with commas, in which each item is a [`Kind`] such as `spaceship`, a
/// name of the [catalog](crate::catalog) or an apgcode.
///
/// ```
/// use sparselife::analysis::{self, Filter};
///
/// let objects = analysis::objects(&sparselife::catalog::get("r-pentomino")?.advanced(1_200)?)?;
/// let filter: Filter = "spaceship,loaf".parse()?;
/// assert_eq!(objects.iter().filter(|object| filter.accepts(object)).count(), 7);
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    kinds: Vec<Kind>,
    apgcodes: Vec<String>,
}

impl Filter {
    /// Whether `object` is any of the items.
    pub fn accepts(&self, object: &Object) -> bool {
        self.kinds.contains(&object.kind()) || self.apgcodes.iter().any(|code| object.apgcode() == Some(code))
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self> {
        let mut filter = Filter { kinds: Vec::new(), apgcodes: Vec::new() };
        for item in list.split(',').map(str::trim) {
            let kinds = [Kind::StillLife, Kind::Oscillator, Kind::Spaceship, Kind::Unknown];
            if let Ok(kind) = crate::names::find("kind", item, &kinds) {
                filter.kinds.push(kind);
            } else if item.starts_with('x') && item.contains('_') {
                filter.apgcodes.push(item.into());
            } else {
                filter.apgcodes.push(apgcode_of(item)?.into());
            }
        }
        Ok(filter)
    }
}

fn apgcode_of(name: &str) -> Result<&'static str> {
    let entry = Entry::called(name)?;
    Some(entry.apgcode).filter(|code| code.starts_with('x')).ok_or_else(|| {
        let message =
            format!("{} is no still life, oscillator or spaceship; use find to look for it", entry.name);
        Error::new(ErrorKind::InvalidArgument, message)
    })
}

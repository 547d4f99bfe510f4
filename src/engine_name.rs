//! The engines by name.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// The way a universe holds and steps its cells. It changes speed and memory, never results.
///
/// ```
/// use sparselife::Engine;
///
/// assert_eq!("hashlife".parse::<Engine>()?, Engine::HashLife);
/// assert_eq!(Engine::default().to_string(), "auto");
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Picks one of the others, and changes it as the pattern changes.
    #[default]
    Auto,
    /// A hash set of live coordinates. Its cost follows the population, however scattered.
    HashSet,
    /// A hash map of bit-packed tiles, stepped with SIMD. The fastest on chaos.
    Tiles,
    /// A quadtree that remembers its results and jumps ahead. The fastest on anything that repeats.
    /// It does not run bounded grids.
    HashLife,
}

impl Engine {
    const ALL: [Engine; 4] = [Self::Auto, Self::HashSet, Self::Tiles, Self::HashLife];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::HashSet => "hashset",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| Error::unknown_name("engine", name, Self::ALL.map(Self::name)))
    }
}

/// An engine is stored as its name, such as `"hashlife"`.
#[cfg(feature = "serde")]
impl serde::Serialize for Engine {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Engine {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

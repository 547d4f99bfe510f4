//! The engines by name.

use crate::names::names;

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

names!(Engine, "engine", { Auto: "auto", HashSet: "hashset", Tiles: "tiles", HashLife: "hashlife" });

#[cfg(feature = "serde")]
crate::serial::write_as_text!(Engine, and read);

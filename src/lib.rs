//! Conway's Game of Life on an infinite board.

pub mod analysis;
pub mod bench;
pub mod bounded;
pub mod catalog;
pub mod format;
#[cfg(feature = "render")]
pub mod render;

mod budget;
mod engine;
mod error;
mod geometry;
mod hashing;
mod kernel;
mod pattern;
mod quadtree;
mod random;
mod rule;
mod universe;
mod workers;

pub use error::{Error, ErrorKind, Result};
pub use geometry::{Cell, Rect};
pub use kernel::Kernel;
pub use pattern::{Cells, Orientation, Pattern, SetOperation};
pub use rule::{Grid, Rule};
pub use universe::{Builder, CancelToken, Control, Engine, Progress, Universe};

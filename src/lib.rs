//! Conway's Game of Life on an infinite board: exact, fast, and checked against the bounded m×n board.
//!
//! A [`Pattern`] is a set of live cells. A [`Universe`] sets it in motion, and picks the engine that
//! suits it: a hash set of coordinates, SIMD tiles, or HashLife. All give the same cells.
//!
//! ```
//! use sparselife::{Cell, Pattern, Universe};
//!
//! let glider: Pattern = "bo$2bo$3o!".parse()?;
//! let mut universe = Universe::new(&glider);
//! universe.advance(4_000_000_000)?;
//! assert!(universe.is_alive(Cell::new(1_000_000_001, 1_000_000_000)));
//! assert_eq!(universe.pattern(), glider.shifted(1_000_000_000, 1_000_000_000)?);
//! # Ok::<(), sparselife::Error>(())
//! ```
//!
//! x grows to the right and y downward. No cell is ever dropped or wrapped: leaving
//! [the plane](Rect::PLANE), like passing a [budget](Control::max_memory), is an [`Error`].
//!
//! | To | See |
//! |---|---|
//! | get a pattern | [`Pattern::open`], `parse`, `collect`, [`Pattern::soup`], [`catalog`], [`mod@format`] |
//! | draw frames, and undo | [`Universe::read_bytes`], [`Universe::read_changes`], [`Universe::restore`] |
//! | watch or stop a long operation, or limit its memory | [`Control`] |
//! | step an m×n array, or compare it with the infinite board | [`bounded`] |
//! | learn what a pattern does | [`analysis`] |
//! | put patterns together, find an object, list collisions | [`construct`] |
//! | count what random soups leave | `search` |
//! | time the engines | [`mod@bench`] |
//! | draw | `render` |
//! | undo and redo edits and runs | [`history`] |
//!
//! The default features are `gzip`, `render`, `search`, `threads` and `cli`; `search` and `cli` bring `serde`.
//! A library user needs no `cli`, and without any of them the crate is light and builds for WebAssembly.

pub mod analysis;
pub mod bench;
pub mod bounded;
pub mod catalog;
pub mod construct;
pub mod digits;
pub mod format;
pub mod history;
#[cfg(feature = "render")]
pub mod render;
#[cfg(feature = "search")]
pub mod search;

mod bricks;
mod chart;
mod engine;
mod engine_name;
mod error;
mod geometry;
mod hashing;
mod kernel;
mod limits;
mod motion;
mod names;
mod pattern;
mod quadtree;
mod random;
mod rule;
#[cfg(feature = "serde")]
mod serial;
mod spreadsheet;
mod universe;
mod workers;

pub use engine_name::Engine;
pub use error::{Error, ErrorKind, Result};
pub use geometry::{Cell, Rect};
pub use kernel::Kernel;
pub use limits::{CancelToken, Control, Progress};
pub use pattern::{Cells, Orientation, Pattern, SetOperation, States};
pub use rule::{Axis, Edges, Grid, Neighbourhood, Rule};
pub use spreadsheet::csv_line;
pub use universe::{Changes, Placement, Universe, UniverseBuilder};

/// Runs the Rust examples of the README and the manual as tests.
#[cfg(all(doctest, feature = "cli"))]
mod manual {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/analysis.md")]
    mod analysis {}
    #[doc = include_str!("../docs/benchmarking.md")]
    mod benchmarking {}
    #[doc = include_str!("../docs/bounded.md")]
    mod bounded {}
    #[doc = include_str!("../docs/check.md")]
    mod check {}
    #[doc = include_str!("../docs/formats.md")]
    mod formats {}
    #[doc = include_str!("../docs/library.md")]
    mod library {}
    #[doc = include_str!("../docs/pictures.md")]
    mod pictures {}
    #[doc = include_str!("../docs/rules.md")]
    mod rules {}
    #[doc = include_str!("../docs/search.md")]
    mod search {}
}

//! What a pattern is, and how it changes.
//!
//! [`identify`] says whether a pattern is a still life, an oscillator, a spaceship, a gun or other
//! linear growth, or whether it settles or dies. Each answer is confirmed on the cells; where that
//! cannot be done within the budget, the answer is [`Kind::Unknown`].
//!
//! ```
//! use sparselife::analysis::{self, Kind};
//! use sparselife::catalog;
//!
//! let identity = analysis::identify(&catalog::get("r-pentomino")?)?;
//! assert_eq!((identity.kind(), identity.lifespan()), (Kind::Settles, Some(1103)));
//! assert_eq!(identity.census().unwrap().count("xq4_153"), 6);
//! # Ok::<(), sparselife::Error>(())
//! ```
//!
//! For a gun it gives the [mechanism](Identity::mechanism) and each [`Stream`].
//! [`objects`] splits any pattern into its still lifes, oscillators and spaceships, and says where each is.
//! A [`Series`] records the population and bounds along a run, and writes them as CSV or SVG.

// Each module answers one question, and uses only those that come after it in this table.
//
//   json        How is a report written?
//   identifier  What is this pattern? It asks `period`, `gun`, `ash` and `growth` in turn. Start here.
//   object      Which objects does this generation have, and where?
//   soups       The parts of those answers that a soup search needs by themselves.
//   gun         Is it a gun, and what does it emit?
//   growth      Does it grow linearly in some other way?
//   ash         Is it made of periodic objects that never meet, and of which?
//   naming      What is this object called, and how many are there of each?
//   flight      On which lane does this ship fly, and when?
//   period      Do these cells come back, and through which phases?
//   nearness    Which cells, or which rectangles, are near each other?
//   runner      Is there work and memory left for this step? Every pattern is run through it.
//   shifting    When is a pattern the same as another, but moved?
//   board       Which pattern on a bounded grid is this board?
//   series      How does the size of a pattern change along a run?

mod ash;
mod board;
mod flight;
mod growth;
mod gun;
mod identifier;
#[cfg(feature = "serde")]
mod json;
mod naming;
mod nearness;
mod object;
mod period;
mod runner;
mod series;
mod shifting;
#[cfg(feature = "search")]
pub(crate) mod soups;

pub use flight::{Direction, Flight};
pub use gun::Stream;
pub use identifier::{Identifier, Identity, identify};
pub use naming::{Census, CensusEntry, Kind};
pub(crate) use nearness::{differs_apart, for_each_neighbourhood, neighbourhood};
pub use object::{Filter, Object, objects, objects_on_board, objects_with};
pub use period::Oscillation;
pub(crate) use period::track_of;
pub use series::{Sample, Series};
#[cfg(feature = "search")]
pub(crate) use {nearness::clusters, runner::can_allocate};

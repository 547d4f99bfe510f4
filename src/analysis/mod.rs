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

// To read the code, start with `identifier`, which asks four questions: is the pattern periodic
// (`recurrence`), is it a gun (`gun`), is it ash (`ash`), and does it grow linearly (`growth`)? All four run
// patterns through the `lab`, which keeps them within the limits. `objects` starts in `object`, and does its
// work in `survey`.

mod apgcode;
mod areas;
mod ash;
#[cfg(feature = "search")]
pub(crate) mod catagolue;
mod census;
mod cycle;
mod finder;
mod growth;
mod gun;
mod identifier;
mod identity;
#[cfg(feature = "serde")]
mod json;
mod lab;
#[cfg(feature = "search")]
mod lifespan;
#[cfg(feature = "search")]
mod makeup;
mod meeting;
mod object;
mod on_board;
mod oscillation;
mod partition;
mod periodic;
mod recurrence;
mod series;
mod space;
mod split;
mod survey;
mod track;
mod traffic;

pub use census::{Census, CensusEntry};
pub use gun::Stream;
pub use identifier::{Identifier, identify};
pub use identity::{Identity, Kind};
pub use object::{Object, objects, objects_on_board, objects_with};
pub use oscillation::Oscillation;
pub use series::{Sample, Series};
#[cfg(feature = "search")]
pub(crate) use {lifespan::lifespan, makeup::Makeup, partition::clusters};

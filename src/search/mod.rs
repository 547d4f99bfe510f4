//! Soup search: running many random starts, and counting exactly what they leave.
//!
//! A *soup* is a random square of 16×16 cells, which a *seed* names. A [`Search`] runs a range of seeds and
//! gives [`Findings`]: the census, sample seeds for each object, and the soups that live longest or grow for
//! ever. Each soup adds the census that [`identify`](crate::analysis::identify) gives it.
//!
//! ```
//! use sparselife::search::{self, Search, Symmetry};
//! use sparselife::analysis;
//!
//! let findings = Search::new().seed("doc").run(0..200)?;
//! let longest = &findings.longest()[0];
//!
//! let soup = search::soup(&longest.seed, Symmetry::default());
//! assert_eq!(analysis::identify(&soup)?.lifespan(), Some(longest.lifespan));
//! # Ok::<(), sparselife::Error>(())
//! ```

// To read the code, start with `builder`. It gives a `crew` of threads a `source` of soups. Each `worker`
// tries a soup on the `quick` path, or else on the `careful` one, and reports to the `ledger`.

mod autosave;
mod builder;
mod careful;
mod crew;
mod file;
mod findings;
mod json;
mod ledger;
mod lock;
mod migration;
mod quick;
mod seeds;
mod source;
mod worker;

pub use autosave::FailedSave;
pub use builder::Search;
pub use file::SearchFile;
pub use findings::{Findings, Growing, LongLived};

pub use crate::pattern::seeded::{Symmetry, soup};

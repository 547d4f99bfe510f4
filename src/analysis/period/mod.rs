//! Whether some cells come back to their shape, and through which phases.

mod cycles;
mod oscillation;
mod search;

pub(crate) use cycles::track_of;
pub(super) use cycles::{CycleFinder, trace_cycle};
pub use oscillation::Oscillation;
pub(super) use search::PeriodSearch;

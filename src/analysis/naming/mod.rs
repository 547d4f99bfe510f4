//! What a pattern or an object is called, and how many objects there are of each name.

pub(super) mod apgcode;
mod census;
mod kind;

pub use census::{Census, CensusEntry};
pub use kind::Kind;

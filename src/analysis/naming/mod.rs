//! What a pattern or an object is called, and how many objects there are of each name.

pub(super) mod apgcode;
mod census;
mod kind;
mod pose;

pub use census::{Census, CensusEntry};
pub use kind::Kind;
pub(super) use pose::Pose;

//! The parts of `identify` that a soup search needs by themselves, because all of it would be too slow.

pub(crate) mod catagolue;
mod contents;
mod lifespan;

pub(crate) use contents::{Contents, large_cycle};
pub(crate) use lifespan::lifespan;

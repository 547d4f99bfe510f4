//! What a pattern is, and how it changes.

pub(crate) mod chart;

//! Famous patterns by name.

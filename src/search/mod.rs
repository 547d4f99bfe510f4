//! Soup search: running many random starts, and counting what they leave.

mod soup;

pub use soup::{Symmetry, soup};

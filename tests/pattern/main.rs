//! `Pattern` against a plain set of cells, and on trees too large for any such set.

mod cells;
mod edits;
mod huge;
mod model;
mod operations;
mod rules;
#[cfg(feature = "cli")]
mod serialized;
mod soups;
mod text;

//! The bounded board, against a plain model that shares no code with the library.

mod arrays;
mod batches;
mod board;
mod checker;
#[cfg(all(unix, feature = "cli"))]
mod command;
mod comparison;
mod methods;
mod mistakes;
mod model;
#[cfg(feature = "cli")]
mod serialization;

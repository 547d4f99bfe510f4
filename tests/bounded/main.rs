//! The bounded board, against a plain model that shares no code with the library.

mod board;
mod checker;
mod comparison;
mod methods;
mod model;

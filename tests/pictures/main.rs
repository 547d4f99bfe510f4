//! Pictures are decoded, and their pixels checked against the cells.
#![cfg(feature = "render")]

mod animation;
mod bitmaps;
#[cfg(feature = "cli")]
mod commands;
mod decode;
mod fit;
mod limits;
mod rules;
mod still;

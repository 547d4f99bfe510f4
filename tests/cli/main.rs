//! The commands `run`, `step` and `compare`, as a shell sees them.
#![cfg(feature = "cli")]

mod compare;
mod files;
mod limits;
mod run;
mod shell;
mod step;

//! The commands, as a shell sees them.
#![cfg(feature = "cli")]

mod building;
#[cfg(unix)]
mod checkpoint;
mod compare;
mod dependencies;
mod files;
mod input;
mod json;
mod limits;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(unix)]
mod outputs;
#[cfg(unix)]
mod process;
#[cfg(target_os = "linux")]
mod rescue;
mod rules;
mod run;
mod search;
mod shell;
#[cfg(target_os = "linux")]
mod signals;
mod solutions;
mod step;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod view;

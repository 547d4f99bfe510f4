//! The limits of a long operation: time, cancellation and memory.
//!
//! Every long operation takes a [`Control`]. It asks [`Control::check`] now and then whether to go on,
//! and [claims](Claim) its large allocations from the control's [`Budget`] before it makes them.

mod budget;
pub(crate) mod clock;
mod collections;
mod control;
mod system;

pub(crate) use budget::{Budget, Claim, describe_size, unbudgeted};
pub(crate) use collections::{Buffer, List, Memo, grow, growth};
pub use control::{CancelToken, Control, Progress};
#[cfg(target_os = "linux")]
pub(crate) use system::address_space_limit;
pub(crate) use system::largest_file;

/// Whether this is WebAssembly with no operating system, and so with no files and no clock of its own.
pub(crate) const IS_BARE_WASM: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

//! The clock. WebAssembly has none of its own, so there it is the browser's, with the feature `browser-clock`.

#[cfg(not(all(feature = "browser-clock", target_family = "wasm", target_os = "unknown")))]
pub(crate) use std::time::Instant;

#[cfg(all(feature = "browser-clock", target_family = "wasm", target_os = "unknown"))]
pub(crate) use web_time::Instant;

use super::IS_BARE_WASM;
use crate::{Error, ErrorKind, Result};

/// Whether the clock moves in steps of up to a millisecond, as a browser's does on purpose.
pub(crate) const IS_COARSE: bool = IS_BARE_WASM;

/// Fails if there is no clock, where [`Instant::now`] would panic. `need` is the subject of the sentence.
pub(crate) fn check_exists(need: &str) -> Result<()> {
    if IS_BARE_WASM && !cfg!(feature = "browser-clock") {
        let message = format!("{need} needs a clock; in a browser, turn on the feature `browser-clock`");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    Ok(())
}

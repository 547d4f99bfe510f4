//! Ctrl-C and its kin, caught without a thread.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;
use sparselife::CancelToken;

/// A second signal within this many milliseconds is the first again: `timeout` and shells send it to
/// a process and to its group.
const ECHO: u64 = 500;

/// From now on Ctrl-C, a signal to terminate or a hang-up cancels `token`. If `impatient`, a second
/// one ends the program.
pub(crate) fn cancel_on_signal(token: &CancelToken, impatient: bool) -> io::Result<()> {
    let start = Instant::now();
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        let (token, first) = (token.clone(), AtomicU64::new(u64::MAX));
        let on_signal = move || {
            token.cancel();
            let now = start.elapsed().as_millis() as u64;
            if impatient && now.saturating_sub(first.fetch_min(now, Ordering::Relaxed)) > ECHO {
                low_level::exit(1);
            }
        };
        // SAFETY: the handler uses only atomics, the monotonic clock and `_exit`, all of which are
        // safe in a signal handler.
        unsafe { low_level::register(signal, on_signal) }?;
    }
    Ok(())
}

/// SIGHUP, unless the program was started with it ignored: catching it would undo `nohup`.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_none_or(|signals| signals & 1 == 0).then_some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

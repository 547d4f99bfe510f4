//! Catching Ctrl-C, a request to terminate and a hang-up, without a thread.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use signal_hook::{consts, low_level};
use sparselife::CancelToken;

#[cfg(unix)]
const STOP_SIGNALS: &[c_int] = &[consts::SIGINT, consts::SIGTERM, consts::SIGHUP];
#[cfg(not(unix))]
const STOP_SIGNALS: &[c_int] = &[consts::SIGINT, consts::SIGTERM];

/// `timeout` and shells send one signal twice: to a process and to its group. So a repeat within this
/// many milliseconds does not count as a second signal.
const REPEAT_MILLISECONDS: u64 = 500;

/// What a signal does when it arrives for the second time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SecondSignal {
    Exits,
    DoesNothing,
}

/// From now on each of the stop signals cancels `token`.
///
/// A signal that the program was started with ignored stays ignored. That is how `nohup` and a
/// script's `&` protect a job.
pub(crate) fn cancel_on_signal(token: &CancelToken, second: SecondSignal) -> io::Result<()> {
    let start = Instant::now();
    for &signal in STOP_SIGNALS {
        if is_ignored(signal) {
            continue;
        }
        let token = token.clone();
        let first_arrival = AtomicU64::new(u64::MAX);
        let on_signal = move || {
            token.cancel();
            let now = start.elapsed().as_millis() as u64;
            let first = first_arrival.fetch_min(now, Ordering::Relaxed);
            if second == SecondSignal::Exits && now.saturating_sub(first) > REPEAT_MILLISECONDS {
                low_level::exit(1);
            }
        };
        // SAFETY: the handler uses only atomics, the monotonic clock and `_exit`, all of which are
        // safe in a signal handler.
        unsafe { low_level::register(signal, on_signal) }?;
    }
    Ok(())
}

/// Makes a write past the limit on a file's size fail with an error. By default the signal for it kills the program.
pub(crate) fn survive_file_size_limit() {
    // SAFETY: the handler does nothing. Unlike ignoring the signal, it is not passed on to the programs of `check`.
    #[cfg(unix)]
    let _ = unsafe { low_level::register(consts::SIGXFSZ, || {}) };
}

#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: `sigaction` is a plain C struct, for which all zeros are valid.
    let mut present: libc::sigaction = unsafe { std::mem::zeroed() };
    // SAFETY: without a new action the call changes nothing, and `present` is valid to write to.
    let status = unsafe { libc::sigaction(signal, std::ptr::null(), &mut present) };
    status == 0 && present.sa_sigaction == libc::SIG_IGN
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

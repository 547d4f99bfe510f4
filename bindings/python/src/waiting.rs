//! Long calls that release the GIL and stop on Ctrl-C.
//!
//! Python runs signal handlers only on its main thread, and only when that thread asks for it. The library
//! may not call back for a long time, as in one HashLife jump. So the work goes to a new thread, and the
//! caller's thread waits, looks for signals, and cancels the work if a handler raises.
//!
//! Invariant: the thread has ended when the call returns. None is left for a `fork` to lose.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use sparselife::{CancelToken, Control, ErrorKind};

use crate::arguments::{Count, Seconds};
use crate::errors::{OrRaise, exception};

/// How often a waiting thread looks for signals.
pub(crate) const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// As much as a program's main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work`, which should heed the control that it is given.
pub(crate) fn interruptible<T: Send>(
    py: Python<'_>,
    time_limit: Option<Seconds>,
    work: impl FnOnce(Control<'static>) -> sparselife::Result<T> + Send,
) -> PyResult<T> {
    watched(py, time_limit, work, || Ok(()))
}

/// Advances a universe or a board, which has these two methods.
pub(crate) fn advance<T: Send>(
    py: Python<'_>,
    subject: &mut T,
    generation: fn(&T) -> u64,
    advance_with: fn(&mut T, u64, Control<'static>) -> sparselife::Result<()>,
    Count(generations): Count,
    time_limit: Option<Seconds>,
) -> PyResult<()> {
    let start = generation(subject);
    // A short run takes less time than starting a thread for it, so try it on this one first.
    if time_limit.is_none() {
        let briefly = Control::new().time_limit(SIGNAL_INTERVAL);
        match py.detach(|| advance_with(subject, generations, briefly)) {
            Err(error) if error.kind() == ErrorKind::TimeLimit => {}
            outcome => return outcome.or_raise(),
        }
    }
    let left = generations - (generation(subject) - start);
    interruptible(py, time_limit, |control| advance_with(subject, left, control))
}

/// As [`interruptible`], and calls `watch` on the caller's thread now and then. If it fails, the work stops.
pub(crate) fn watched<T: Send>(
    py: Python<'_>,
    time_limit: Option<Seconds>,
    work: impl FnOnce(Control<'static>) -> sparselife::Result<T> + Send,
    mut watch: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    let token = CancelToken::new();
    let mut control = Control::new().cancel_token(&token);
    if let Some(Seconds(limit)) = time_limit {
        control = control.time_limit(limit);
    }

    thread::scope(|scope| {
        // Nothing is sent. The channel closes when the work ends, also by a panic.
        let (sender, mut receiver) = mpsc::channel::<()>();
        let builder = thread::Builder::new().name("sparselife".into()).stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, move || {
            let _sender = sender;
            work(control)
        })?;

        let mut interruption = None;
        while interruption.is_none() {
            let receiver = &mut receiver;
            if py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) != Err(RecvTimeoutError::Timeout) {
                break;
            }
            interruption = py.check_signals().and_then(|()| watch()).err();
        }
        token.cancel();
        let outcome = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));

        let Some(interruption) = interruption else { return outcome.or_raise() };
        // Something else may have failed while the work stopped.
        if let Some(error) = outcome.err().filter(|error| error.kind() != ErrorKind::Cancelled) {
            interruption.set_cause(py, Some(exception(error)));
        }
        Err(interruption)
    })
}

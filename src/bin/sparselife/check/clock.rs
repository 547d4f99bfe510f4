//! A clock that stands still while this program is suspended.
//!
//! After Ctrl-Z or SIGSTOP the system's clock runs on, but nobody reads the solution's answers, so that time must
//! not count against it. A program is not told that it has been stopped. But this one reads its clock every few
//! milliseconds while a solution runs, so a long gap between two readings shows that it was not running.

use std::time::{Duration, Instant};

/// A longer gap between two readings counts as only this much.
const LONGEST_GAP: Duration = Duration::from_millis(50);

pub(super) struct Clock {
    last_reading: Instant,
    elapsed: Duration,
}

impl Clock {
    pub(super) fn start() -> Self {
        Self { last_reading: Instant::now(), elapsed: Duration::ZERO }
    }

    /// The time for which this program has run since the start. It must be read far more often than every
    /// [`LONGEST_GAP`].
    pub(super) fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.elapsed += (now - self.last_reading).min(LONGEST_GAP);
        self.last_reading = now;
        self.elapsed
    }
}

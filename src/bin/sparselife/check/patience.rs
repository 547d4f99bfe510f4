//! How long to wait for the solution's next answer.
//!
//! Finding and shrinking a board that hangs takes many runs that time out. Waiting for the whole `--timeout` in
//! each would take minutes. So after the first, the wait is cut to a few times what a good run takes. One
//! board alone must still use up the whole time before the solution is said to hang.

use std::time::Duration;

/// A wait is never cut to less than this, so a busy machine is not taken for a hang.
const SHORTEST_WAIT: Duration = Duration::from_secs(1);

/// A wait is cut to this many times the slowest run that finished.
const MARGIN: u32 = 4;

pub(super) struct Patience {
    timeout: Duration,
    slowest_finished: Option<Duration>,
    has_timed_out: bool,
    has_timed_out_on_one_board: bool,
}

impl Patience {
    pub(super) fn new(timeout: Duration) -> Self {
        Self { timeout, slowest_finished: None, has_timed_out: false, has_timed_out_on_one_board: false }
    }

    /// The longest wait for an answer, in a run of this many boards.
    pub(super) fn longest_wait(&self, boards: usize) -> Duration {
        let may_be_cut = if boards == 1 { self.has_timed_out_on_one_board } else { self.has_timed_out };
        match self.slowest_finished {
            Some(slowest) if may_be_cut => (slowest * MARGIN).max(SHORTEST_WAIT).min(self.timeout),
            _ => self.timeout,
        }
    }

    pub(super) fn has_timed_out(&self) -> bool {
        self.has_timed_out
    }

    pub(super) fn note_finished(&mut self, duration: Duration) {
        self.slowest_finished = self.slowest_finished.max(Some(duration));
    }

    pub(super) fn note_timed_out(&mut self, boards: usize) {
        self.has_timed_out = true;
        self.has_timed_out_on_one_board |= boards == 1;
    }
}

//! Carrying on with another engine when one has run out of memory.
//!
//! Each engine has its own weak case: the tiles hold every copy of what repeats, HashLife holds all that
//! is about to happen, and the hash set every cell. So a run ends only when all three have failed.

use super::holder::runs;
use crate::{Engine, Rule};

/// The order in which the engines are tried.
const ORDER: [Engine; 3] = [Engine::Tiles, Engine::HashLife, Engine::HashSet];

/// A run that needs more work than this, which is about a day, cannot do without HashLife.
const HOPELESS_WORK: f64 = 1e14;

/// The failures are forgotten after this much work for each byte that the last engine to fail held.
const WORK_PER_BYTE_TO_FORGET: u64 = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Fallback {
    /// The engines that have run out of memory lately.
    failed: Vec<Engine>,
    /// The work to be done before they may be tried again. Without this wait, a caller who asks for one
    /// generation at a time would pay for a failed change of engine in every call.
    work_to_forget: u64,
    /// How often HashLife has run out of memory.
    hashlife_failures: u32,
}

impl Fallback {
    pub(super) fn start_run(&mut self) {
        if self.work_to_forget == 0 {
            self.failed.clear();
        }
    }

    pub(super) fn note_work(&mut self, work: u64) {
        self.work_to_forget = self.work_to_forget.saturating_sub(work);
    }

    pub(super) fn has_failed(&self, engine: Engine) -> bool {
        self.failed.contains(&engine)
    }

    /// Notes that `engine` has no room for cells that now take `memory` bytes.
    pub(super) fn note_failure(&mut self, engine: Engine, memory: u64) {
        if !self.has_failed(engine) {
            self.failed.push(engine);
        }
        self.work_to_forget = memory.saturating_mul(WORK_PER_BYTE_TO_FORGET);
        self.hashlife_failures += u32::from(engine == Engine::HashLife);
    }

    /// The next engine to try, if any. `work_without_hashlife` is what the rest of the run would take.
    pub(super) fn next_engine(&self, rule: &Rule, work_without_hashlife: f64) -> Option<Engine> {
        // One failure of HashLife may be due to chaos that will burn out. After a second, an error is more
        // useful than a run that never ends.
        // With more states it gets no second try.
        let has_given_up = self.hashlife_failures > 1 || rule.state_count() > 2;
        if has_given_up && work_without_hashlife > HOPELESS_WORK {
            return None;
        }
        ORDER.into_iter().find(|&engine| !self.has_failed(engine) && runs(engine, rule))
    }
}

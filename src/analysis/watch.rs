//! One [`Control`] over many calls to universes.

use std::time::Instant;

use crate::{CancelToken, Control, Progress, Result, Universe};

#[derive(Debug)]
pub(super) struct Watch<'a> {
    control: Control<'a>,
    start: Option<Instant>,
    /// Passes the control's verdict on to the call in progress.
    token: CancelToken,
}

impl<'a> Watch<'a> {
    /// Starts the clock.
    pub(super) fn new(control: Control<'a>) -> Result<Self> {
        Ok(Self { start: control.start()?, control, token: CancelToken::new() })
    }

    /// Fails if the work must stop.
    pub(super) fn check(&self) -> Result<()> {
        self.control.check(self.start)
    }

    /// Advances `universe`. The control hears of its progress as `overall` restates it.
    pub(super) fn advance(
        &mut self,
        universe: &mut Universe,
        generations: u64,
        overall: impl Fn(Progress) -> Progress + Send + Sync,
    ) -> Result<()> {
        let advanced = self.check().and_then(|()| {
            let relay = Control::new().cancel_token(&self.token).on_progress(|progress| {
                self.control.report(|| overall(progress));
                if self.control.check(self.start).is_err() {
                    self.token.cancel();
                }
            });
            universe.advance_with(generations, relay)
        });
        // The relay's cancellation may stand for the time limit.
        advanced.map_err(|error| self.check().err().unwrap_or(error).at_generation(universe.generation()))
    }
}

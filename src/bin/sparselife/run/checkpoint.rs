//! `run --checkpoint`: saving the run every so often, so that a crash loses little of it.
//!
//! The run is cut into parts by a time limit. A universe that meets its time limit is at an exact
//! generation, and carries on from there in the next call. Between two parts it is saved.

use std::collections::HashSet;
use std::mem::{self, Discriminant};
use std::time::{Duration, Instant};

use sparselife::format::Warning;
use sparselife::{Control, ErrorKind, Pattern, Result, Universe, UniverseBuilder};

use super::destination::Destination;
use crate::progress::Bar;
use crate::{numbers, terminal};

/// A shorter interval is raised to this. Otherwise a part could end before its first turn.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);

/// The `value_parser` of `--checkpoint`.
pub(super) fn interval(text: &str) -> Result<Duration, String> {
    match numbers::seconds(text)? {
        Duration::ZERO | Duration::MAX => Err("expected a finite number of seconds above 0".into()),
        interval => Ok(interval.max(SHORTEST_INTERVAL)),
    }
}

/// What a run with checkpoints is given.
pub(super) struct Plan<'a> {
    pub(super) interval: Duration,
    pub(super) timeout: Option<Duration>,
    pub(super) destination: &'a mut Destination,
    /// The builder and the budget that the universe was built with.
    pub(super) builder: &'a UniverseBuilder,
    pub(super) budget: &'a Control<'static>,
    pub(super) bar: &'a Bar,
}

/// A run with checkpoints.
pub(super) struct Checkpoints<'a> {
    plan: Plan<'a>,
    start: Instant,
    /// When the last checkpoint was finished, or the run began.
    interval_start: Instant,
    time_saving: Duration,
    tried_generation: Option<u64>,
    /// What has been warned of already, and is not repeated at each checkpoint.
    known_warnings: HashSet<Discriminant<Warning>>,
}

impl<'a> Checkpoints<'a> {
    pub(super) fn start(plan: Plan<'a>) -> Self {
        Self {
            plan,
            start: Instant::now(),
            interval_start: Instant::now(),
            time_saving: Duration::ZERO,
            tried_generation: None,
            known_warnings: HashSet::new(),
        }
    }

    /// The time that has gone on checkpoints and not on running.
    pub(super) fn time_saving(&self) -> Duration {
        self.time_saving
    }

    /// Like [`Universe::advance_with`], with the plan's timeout in place of `control`'s time limit.
    pub(super) fn advance(
        &mut self,
        universe: &mut Universe,
        generations: u64,
        control: &Control<'static>,
    ) -> Result<()> {
        let first = universe.generation();
        loop {
            let until_checkpoint = self.plan.interval.saturating_sub(self.interval_start.elapsed());
            let until_timeout =
                self.plan.timeout.unwrap_or(Duration::MAX).saturating_sub(self.start.elapsed());
            let part = control.clone().time_limit(until_checkpoint.min(until_timeout));
            let remaining = generations - (universe.generation() - first);
            match universe.advance_with(remaining, part) {
                Err(error) if error.kind() == ErrorKind::TimeLimit && until_checkpoint < until_timeout => {}
                outcome => return outcome,
            }

            let save_start = Instant::now();
            let saved = self.save(universe);
            self.time_saving += save_start.elapsed();
            self.interval_start = Instant::now();
            saved?;
        }
    }

    /// Saves the present generation. A failed save is only a warning; the error is for a universe that
    /// cannot go on.
    fn save(&mut self, universe: &mut Universe) -> Result<()> {
        let generation = universe.generation();
        if self.tried_generation == Some(generation) || self.plan.destination.has_reached(generation) {
            return Ok(());
        }
        self.tried_generation = Some(generation);

        let snapshot = universe.snapshot();
        let written = self.plan.destination.write(&snapshot);
        let needs_room = written.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryLimit);
        if !needs_room {
            self.report(written, &snapshot);
            return Ok(());
        }

        // The writer does not fit beside the engine. Free the engine, write, and build it again.
        *universe = Universe::default();
        let written = self.plan.destination.write(&snapshot);
        self.report(written, &snapshot);
        match self.plan.builder.build_with(&snapshot, self.plan.budget.clone()) {
            Ok(rebuilt) => *universe = rebuilt,
            Err(error) => {
                // The run ends here, and the caller reports and saves what `universe` holds.
                *universe = Universe::new(&snapshot);
                return Err(error);
            }
        }
        Ok(())
    }

    /// Prints what is new about the checkpoint that was `written`, and rescues it if it failed.
    fn report(&mut self, written: Result<Vec<Warning>>, snapshot: &Pattern) {
        match written {
            Ok(warnings) => {
                self.plan.destination.rescue.last_warning = None;
                for warning in warnings {
                    if self.known_warnings.insert(mem::discriminant(&warning)) {
                        self.plan.bar.suspend(|| terminal::warn(warning));
                    }
                }
            }
            Err(error) => {
                let failure = self.plan.destination.rescue(snapshot, &error.into());
                self.plan.destination.rescue.warn(&failure, self.plan.bar);
            }
        }
    }
}

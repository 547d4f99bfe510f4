//! A [`Control`] over a run that is not one call to a universe.

use std::time::Instant;

use crate::{Control, Engine, Progress, Result};

pub(super) struct Monitor<'a> {
    control: Control<'a>,
    start: Option<Instant>,
    first_generation: u64,
    total: u64,
}

impl<'a> Monitor<'a> {
    /// Starts the clock for `total` generations from `first_generation`.
    pub(super) fn new(control: Control<'a>, first_generation: u64, total: u64) -> Result<Self> {
        Ok(Self { start: control.start()?, control, first_generation, total })
    }

    pub(super) fn report(&mut self, done: u64, engine: Engine, memory: u64) {
        let (generation, total) = (self.first_generation + done, self.total);
        self.control.report(|| Progress { generation, done, total, engine, memory });
    }

    /// Reports, and fails if the run must stop.
    pub(super) fn poll(&mut self, done: u64, engine: Engine, memory: u64) -> Result<()> {
        self.report(done, engine, memory);
        self.control.check(self.start)
    }
}

//! What `run` prints.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use sparselife::{Engine, Error, ErrorKind, Rect, Rule, Universe};

use crate::terminal::grouped;

/// The state of a universe after a run.
#[derive(Serialize)]
pub(super) struct Report {
    generation: u64,
    population: u128,
    bounds: Option<Rect>,
    rule: String,
    engine: Engine,
    kernel: String,
    step_seconds: f64,
    /// Why the run ended early, if it did.
    stopped: Option<&'static str>,
}

impl Report {
    pub(super) fn new(universe: &Universe, population: u128, time: Duration, error: Option<&Error>) -> Self {
        let stopped = error.map(|error| match error.kind() {
            ErrorKind::Cancelled => "cancelled",
            ErrorKind::TimeLimit => "time-limit",
            ErrorKind::MemoryLimit => "memory-limit",
            ErrorKind::OutsidePlane => "outside-plane",
            ErrorKind::GenerationOverflow => "generation-overflow",
            _ => "error",
        });
        Self {
            generation: universe.generation(),
            population,
            bounds: universe.bounds(),
            rule: universe.rule().to_string(),
            engine: universe.engine(),
            kernel: universe.kernel().to_string(),
            step_seconds: time.as_secs_f64(),
            stopped,
        }
    }

    /// The same report for a run that stood in for one under `rule`.
    pub(super) fn under(self, rule: Rule) -> Self {
        Self { rule: rule.to_string(), ..self }
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let stopped = self.stopped.map(|reason| format!(" (stopped early: {reason})")).unwrap_or_default();
        writeln!(out, "generation  {}{stopped}", grouped(self.generation))?;
        writeln!(out, "population  {}", grouped(self.population))?;
        writeln!(out, "bounds      {}", self.bounds.map_or("none".into(), |bounds| bounds.to_string()))?;
        writeln!(out, "rule        {}", self.rule)?;
        writeln!(out, "engine      {} ({})", self.engine, self.kernel)?;
        writeln!(out, "time        {:.3?}", Duration::from_secs_f64(self.step_seconds))
    }
}

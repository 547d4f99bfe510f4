//! What `run` prints.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use sparselife::{Engine, Error, ErrorKind, Kernel, Rect, Rule, Universe};

use crate::json;
use crate::terminal::grouped;

/// The state of a universe after a run.
pub(super) struct Report {
    pub(super) generation: u64,
    population: u128,
    bounds: Option<Rect>,
    rule: Rule,
    engine: Engine,
    kernel: Kernel,
    time: Duration,
    /// Why the run ended early, if it did.
    stopped: Option<&'static str>,
}

#[derive(Serialize)]
struct JsonReport {
    generation: u64,
    population: u128,
    bounds: Option<Rect>,
    rule: String,
    engine: String,
    kernel: String,
    step_seconds: f64,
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
            rule: universe.rule(),
            engine: universe.engine(),
            kernel: universe.kernel(),
            time,
            stopped,
        }
    }

    pub(super) fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let report = JsonReport {
            generation: self.generation,
            population: self.population,
            bounds: self.bounds,
            rule: self.rule.to_string(),
            engine: self.engine.to_string(),
            kernel: self.kernel.to_string(),
            step_seconds: self.time.as_secs_f64(),
            stopped: self.stopped,
        };
        writeln!(out, "{}", json::text(&report)?)
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let stopped = self.stopped.map(|reason| format!(" (stopped early: {reason})")).unwrap_or_default();
        writeln!(out, "generation  {}{stopped}", grouped(self.generation))?;
        writeln!(out, "population  {}", grouped(self.population))?;
        writeln!(out, "bounds      {}", self.bounds.map_or("none".into(), |bounds| bounds.to_string()))?;
        writeln!(out, "rule        {}", self.rule)?;
        writeln!(out, "engine      {} ({})", self.engine, self.kernel)?;
        writeln!(out, "time        {:.3?}", self.time)
    }
}

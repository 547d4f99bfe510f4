//! A run: the engine takes turns, and between them the universe checks the limits and reports progress.

use super::Universe;
use super::edge::Attempts;
use super::holder::runs;
use crate::engine::Turn;
use crate::engine::hash_set::WORK_PER_CELL;
use crate::{Control, Engine, Error, ErrorKind, Grid, Progress, Result};

/// The generation that comes `generations` after `start`, if it can be counted.
pub(crate) fn later_generation(start: u64, generations: u64) -> Result<u64> {
    start.checked_add(generations).ok_or_else(|| {
        let message =
            format!("{generations} more generations would pass the last one that can be counted, 2^64 - 1");
        Error::new(ErrorKind::GenerationOverflow, message).at_generation(start)
    })
}

impl Universe {
    pub(super) fn run(&mut self, generations: u64, control: &Control<'_>) -> Result<()> {
        let start = self.generation;
        let end = later_generation(start, generations)?;
        if let Some(shared) = control.shared_budget().filter(|&shared| !shared.is_same_as(&self.budget)) {
            self.move_to_budget(shared.clone());
        }
        self.load()?;
        self.policy.start_run(generations);
        self.fallback.start_run();

        let mut attempts = Attempts::new();
        while self.generation < end {
            if let Err(error) = control.check().and_then(|()| self.take_turn(end, &mut attempts)) {
                // The run must not stop at a generation that lies outside the plane.
                self.end_attempt(&mut attempts)?;
                return Err(error);
            }
            control.report(|| {
                let generation = attempts.certain_generation(self.generation);
                let done = generation - start;
                Progress { generation, done, total: generations, engine: self.engine, memory: self.memory() }
            });
        }
        Ok(())
    }

    fn take_turn(&mut self, end: u64, attempts: &mut Attempts) -> Result<()> {
        if self.is_automatic && self.setup.rule.state_count() == 2 {
            self.follow_policy(end - self.generation);
        }
        if self.engine == Engine::Tiles && self.packing.reconsider(self.holder.state()) {
            // On failure the cells stay stored, and `load` tries again and reports it.
            self.change_layout();
        }
        let wanted = self.generations_for_turn(end - self.generation, attempts);
        let skipped = self.skip_periods(wanted);
        if skipped > 0 {
            return self.count_generations(skipped, attempts);
        }
        self.load()?;
        let mut turn = Turn { start: self.generation, wanted, quota: self.policy.quota(), ..Turn::default() };
        let outcome = self.advance_engine(&mut turn);
        self.policy.note_turn(self.engine, &turn);
        if self.engine == Engine::Tiles {
            self.packing.note_turn(&turn, &self.setup);
        }
        self.fallback.note_work(turn.work);
        self.count_generations(turn.generations, attempts)?;
        match outcome {
            Err(_) if self.repeats.drop_anchor() => Ok(()),
            Err(_) if self.change_layout_to_save_memory() => Ok(()),
            Err(_) if self.is_automatic && self.fall_back(end - self.generation) => Ok(()),
            outcome => outcome,
        }
    }

    /// Gives the engine its turn. On a bounded grid it is watched until its cells repeat; on the unbounded one,
    /// HashLife makes use of whatever repeats.
    fn advance_engine(&mut self, turn: &mut Turn) -> Result<()> {
        let rule = &self.setup.rule;
        let engine = self.holder.engine_mut().ok_or_else(|| self.budget.exceeded("the pattern"))?;
        if rule.grid() != Grid::Unbounded && self.repeats.recurrence().is_none() {
            self.repeats.watch(engine, turn, rule, &self.budget)
        } else {
            engine.advance(turn)
        }
    }

    /// Notes that the cells have gone `generations` on.
    fn count_generations(&mut self, generations: u64, attempts: &mut Attempts) -> Result<()> {
        self.generation += generations;
        self.clearance = self.clearance.saturating_sub(generations);
        if attempts.ends_at(self.generation) { self.end_attempt(attempts) } else { Ok(()) }
    }

    /// Changes engine if the policy says so.
    fn follow_policy(&mut self, remaining: u64) {
        let can_jump = runs(Engine::HashLife, &self.setup.rule);
        let is_open = |engine| match engine {
            // The policy spaces its trials of HashLife out by itself, and the pattern may have calmed down.
            Engine::HashLife => can_jump,
            other => !self.fallback.has_failed(other),
        };
        let choice = self.policy.choose(self.engine, remaining, self.holder.state(), is_open);
        if choice != self.engine && !self.change_engine(choice) {
            self.fallback.note_failure(choice, self.memory());
        }
    }

    /// After one layout of the tile engine has run out of memory, changes to the other if that may fit. Tells whether
    /// it did.
    fn change_layout_to_save_memory(&mut self) -> bool {
        self.engine == Engine::Tiles
            && self.packing.change_to_save_memory(&self.setup, &self.budget)
            && self.change_layout()
    }

    /// After the engine has run out of memory, changes to one that may carry on. Tells whether there is one.
    fn fall_back(&mut self, remaining: u64) -> bool {
        self.fallback.note_failure(self.engine, self.memory());
        let work_without_hashlife = match self.setup.rule.state_count() {
            2 => self.policy.work_for_stepping(remaining),
            _ => self.population() as f64 * remaining as f64 * WORK_PER_CELL as f64,
        };
        while let Some(other) = self.fallback.next_engine(&self.setup.rule, work_without_hashlife) {
            if self.change_engine(other) {
                return true;
            }
            self.fallback.note_failure(other, self.memory());
        }
        false
    }
}

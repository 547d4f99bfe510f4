//! Making the cells of any moment.
//!
//! Life cannot run backwards. So the past is reached by going back to the latest snapshot that lies
//! before it, and running and editing that again. There is always such a snapshot: the start.

use std::collections::VecDeque;

use super::moment::Moment;
use crate::{Control, Engine, Error, ErrorKind, Pattern, Result, Universe, UniverseBuilder};

/// The most snapshots that are kept only to make undo quick.
const MOST_KEPT: usize = 8;

/// The cells at a moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// How they are made.
    pub moment: Moment,
    /// The cells themselves.
    pub pattern: Pattern,
    /// The engine that they came from.
    pub engine: Engine,
}

/// A universe that can go to any [`Moment`], also one in the past.
#[derive(Debug)]
pub struct Replay {
    builder: UniverseBuilder,
    budget: Control<'static>,
    start: Snapshot,
    /// Oldest first. They count against the budget, and are given up when a run needs their memory.
    kept: VecDeque<Snapshot>,
    shown: Snapshot,
    /// `None` if the last attempt to build or edit one failed.
    run: Option<Run>,
}

/// A universe, and the moment that it is at.
#[derive(Debug)]
struct Run {
    universe: Universe,
    moment: Moment,
}

impl Replay {
    /// Starts at `pattern`. The universe and its snapshots count against the memory budget of `control`.
    ///
    /// # Errors
    ///
    /// As for [`UniverseBuilder::build`].
    pub fn new(pattern: Pattern, mut builder: UniverseBuilder, control: Control<'static>) -> Result<Self> {
        // Each snapshot has its own rule, which edits may change. So the builder's rule is that of the start alone.
        let rule = builder.rule.take().unwrap_or(pattern.rule());
        let pattern = pattern.with_rule(rule);
        let universe = builder.build_with(&pattern, control.clone())?;
        let moment = Moment::start(pattern.generation());
        let start = Snapshot { moment: moment.clone(), pattern, engine: universe.engine() };
        let run = Some(Run { universe, moment });
        Ok(Self { builder, budget: control, shown: start.clone(), start, kept: VecDeque::new(), run })
    }

    /// The cells that were reached last.
    pub fn shown(&self) -> &Snapshot {
        &self.shown
    }

    /// Runs and edits until `goal` is [shown](Self::shown).
    ///
    /// # Errors
    ///
    /// If a run or an edit fails, or `goal` lies before the start. If all the edits were made, an earlier generation
    /// than the goal's is then shown, and otherwise what was shown before.
    pub fn go_to(&mut self, goal: &Moment, control: Control<'_>) -> Result<()> {
        if !self.start.moment.leads_to(goal) {
            return Err(Error::new(ErrorKind::InvalidArgument, "the moment lies before the start"));
        }
        self.with_room(|replay| replay.attempt(goal, &control))
    }

    /// Does `work`. If that runs out of memory, it gives up the kept snapshots and does it again.
    ///
    /// # Errors
    ///
    /// Those of `work`.
    pub fn with_room<T>(&mut self, work: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        match work(self) {
            Err(error) if error.kind() == ErrorKind::MemoryLimit && !self.kept.is_empty() => {
                self.kept.clear();
                work(self)
            }
            outcome => outcome,
        }
    }

    fn attempt(&mut self, goal: &Moment, control: &Control<'_>) -> Result<()> {
        if self.shown.moment.has_same_cells(goal) {
            return Ok(());
        }
        let reached = self.run_to(goal, control);
        if let Some(Run { universe, moment }) = &mut self.run
            && moment.has_same_edits(goal)
            && !moment.has_same_cells(&self.shown.moment)
        {
            let moment = goal.at(moment.generation);
            self.shown = Snapshot { moment, engine: universe.engine(), pattern: universe.snapshot() };
        }
        reached
    }

    /// Keeps the cells that are shown, so that coming back to them is quick.
    pub fn keep_shown(&mut self) {
        // Edits are quick to make again, so one snapshot serves for all the edits of its generation.
        let shown = &self.shown.moment;
        let serves =
            |other: &Snapshot| other.moment.generation == shown.generation && other.moment.leads_to(shown);
        if serves(&self.start) || self.kept.iter().any(serves) {
            return;
        }
        if self.kept.len() == MOST_KEPT {
            self.kept.pop_front();
        }
        self.kept.push_back(self.shown.clone());
    }

    fn run_to(&mut self, goal: &Moment, control: &Control<'_>) -> Result<()> {
        let run = self.run_before(goal)?;
        for dated in run.moment.edits_until(goal) {
            run.advance_to(dated.generation, control)?;
            if let Err(error) = dated.edit.apply(&mut run.universe) {
                // Part of a line may have been erased.
                self.run = None;
                return Err(error);
            }
            run.moment = Moment::after(dated);
        }
        run.advance_to(goal.generation, control)
    }

    /// The run that has the least way to go to `goal`: the present one, or one from a snapshot.
    fn run_before(&mut self, goal: &Moment) -> Result<&mut Run> {
        let snapshots =
            self.kept.iter().chain([&self.shown]).filter(|snapshot| snapshot.moment.leads_to(goal));
        let latest = snapshots.max_by_key(|snapshot| snapshot.moment.generation).unwrap_or(&self.start);
        let is_of_use =
            |run: &Run| run.moment.generation >= latest.moment.generation && run.moment.leads_to(goal);
        let run = match self.run.take() {
            Some(run) if is_of_use(&run) => run,
            other => {
                // A universe that goes back keeps HashLife's cache. One that cannot is dropped, to make room.
                let restored =
                    other.and_then(|mut run| run.universe.restore(&latest.pattern).ok().map(|()| run));
                let universe = match restored {
                    Some(run) => run.universe,
                    None => self.builder.build_with(&latest.pattern, self.budget.clone())?,
                };
                Run { universe, moment: latest.moment.clone() }
            }
        };
        Ok(self.run.insert(run))
    }
}

impl Run {
    fn advance_to(&mut self, generation: u64, control: &Control<'_>) -> Result<()> {
        let outcome = self.universe.advance_with(generation - self.moment.generation, control.clone());
        self.moment.generation = self.universe.generation();
        outcome
    }
}

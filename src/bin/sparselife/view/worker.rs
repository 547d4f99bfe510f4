//! The thread that owns the universe, so that the screen never waits for a run or a save.
//!
//! Life cannot run backwards. So the past is reached by going back to the latest snapshot that lies
//! before it, and running and editing that again. There is always such a snapshot: the start.

use std::collections::VecDeque;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use sparselife::format::{Warning, Writer};
use sparselife::{Control, ErrorKind, Pattern, Result, Universe, UniverseBuilder};

use super::message::{Job, JobEnd, Message, Snapshot};
use super::moment::Moment;

/// The most snapshots that are kept only to make undo quick.
const MOST_KEPT: usize = 8;
/// The screen may wait this long for the engine without the user noticing.
const LONG_JOB: Duration = Duration::from_millis(50);

pub(super) struct Worker {
    builder: UniverseBuilder,
    writer: Writer,
    budget: Control<'static>,
    start: Snapshot,
    /// Oldest first. They count against the budget, and are given up when a job needs their memory.
    kept: VecDeque<Snapshot>,
    /// The end of the last job.
    shown: Snapshot,
    /// `None` if the last attempt to build or edit one failed.
    run: Option<Run>,
    messages: Sender<Message>,
}

/// A universe, and the moment that it is at.
struct Run {
    universe: Universe,
    moment: Moment,
}

impl Worker {
    pub(super) fn new(
        pattern: Pattern,
        builder: UniverseBuilder,
        writer: Writer,
        budget: Control<'static>,
        messages: Sender<Message>,
    ) -> Result<Self> {
        let universe = builder.build_with(&pattern, budget.clone())?;
        let moment = Moment::start(pattern.generation());
        let start = Snapshot { moment: moment.clone(), pattern, engine: universe.engine() };
        let run = Some(Run { universe, moment });
        Ok(Self {
            builder,
            writer,
            budget,
            shown: start.clone(),
            start,
            kept: VecDeque::new(),
            run,
            messages,
        })
    }

    pub(super) fn start(&self) -> &Snapshot {
        &self.start
    }

    /// Does `job`, and sends its progress and then its end. Sending fails only once the viewer has
    /// closed, so that is ignored.
    pub(super) fn work(&mut self, job: &Job) {
        if job.can_be_undone {
            self.keep_shown();
        }
        let control = self.control_for(job);
        let mut outcome = self.attempt(job, &control);
        if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryLimit)
            && !self.kept.is_empty()
        {
            self.kept.clear();
            outcome = self.attempt(job, &control);
        }
        let _ = self.messages.send(Message::Done(Box::new(JobEnd { snapshot: self.shown.clone(), outcome })));
    }

    /// On HashLife the cells on the screen are read from the engine's own store, so drawing them waits while
    /// the engine runs. Once a job proves long, they are therefore copied out, which `cells` does.
    fn control_for(&self, job: &Job) -> Control<'static> {
        let messages = self.messages.clone();
        let began = Instant::now();
        let mut to_copy = Some(self.shown.pattern.clone());
        self.budget.clone().cancel_token(&job.cancel).on_progress(move |progress| {
            if let Some(pattern) = to_copy.take_if(|_| began.elapsed() >= LONG_JOB) {
                drop(pattern.cells());
            }
            let _ = messages.send(Message::Progress(progress.generation));
        })
    }

    fn attempt(&mut self, job: &Job, control: &Control<'static>) -> Result<Vec<Warning>> {
        if !self.shown.moment.has_same_cells(&job.goal) {
            let reached = self.go_to(&job.goal, control);
            if let Some(Run { universe, moment }) = &mut self.run
                && moment.has_same_edits(&job.goal)
            {
                let moment = job.goal.at(moment.generation);
                self.shown = Snapshot { moment, engine: universe.engine(), pattern: universe.snapshot() };
            }
            reached?;
        }
        match &job.save_to {
            Some(path) => self.writer.clone().control(control.clone()).save(&self.shown.pattern, path),
            None => Ok(Vec::new()),
        }
    }

    /// Edits are quick to make again, so one snapshot serves for all the edits of its generation.
    fn keep_shown(&mut self) {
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

    fn go_to(&mut self, goal: &Moment, control: &Control<'static>) -> Result<()> {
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
    fn advance_to(&mut self, generation: u64, control: &Control<'static>) -> Result<()> {
        let outcome = self.universe.advance_with(generation - self.moment.generation, control.clone());
        self.moment.generation = self.universe.generation();
        outcome
    }
}

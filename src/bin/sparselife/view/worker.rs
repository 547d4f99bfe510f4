//! The thread that owns the universe, so that the screen never waits for a run.

use std::sync::mpsc::Sender;

use sparselife::{Control, Engine, Pattern, Result, Universe, UniverseBuilder};

use super::message::{Job, JobEnd, Message};

pub(super) struct Worker {
    /// Life cannot run backwards, so the past is reached by building a new universe from this.
    start: Pattern,
    builder: UniverseBuilder,
    budget: Control<'static>,
    /// `None` if the last attempt to build one failed.
    universe: Option<Universe>,
    /// The engine that ran last.
    engine: Engine,
    messages: Sender<Message>,
}

impl Worker {
    pub(super) fn new(
        start: Pattern,
        builder: UniverseBuilder,
        budget: Control<'static>,
        messages: Sender<Message>,
    ) -> Result<Self> {
        let universe = builder.build_with(&start, budget.clone())?;
        Ok(Self { start, builder, budget, engine: universe.engine(), universe: Some(universe), messages })
    }

    pub(super) fn start(&self) -> &Pattern {
        &self.start
    }

    pub(super) fn engine(&self) -> Engine {
        self.engine
    }

    /// Does `job`, and sends its progress and then its end. Sending fails only once the viewer has
    /// closed, so that is ignored.
    pub(super) fn work(&mut self, job: &Job) {
        let error = self.go_to(job).err();
        let pattern = match &mut self.universe {
            Some(universe) => {
                self.engine = universe.engine();
                universe.snapshot()
            }
            None => self.start.clone(),
        };
        let _ = self.messages.send(Message::Done(Box::new(JobEnd { pattern, engine: self.engine, error })));
    }

    fn go_to(&mut self, job: &Job) -> Result<()> {
        // A universe that is past the job's generation is dropped first, to make room for the new one.
        self.universe.take_if(|universe| universe.generation() > job.generation);
        let universe = match &mut self.universe {
            Some(universe) => universe,
            None => self.universe.insert(self.builder.build_with(&self.start, self.budget.clone())?),
        };
        let messages = self.messages.clone();
        let control = self.budget.clone().cancel_token(&job.cancel).on_progress(move |progress| {
            let _ = messages.send(Message::Progress(progress.generation));
        });
        universe.advance_with(job.generation.saturating_sub(universe.generation()), control)
    }
}

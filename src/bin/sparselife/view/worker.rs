//! The thread that owns the universe, so that the screen never waits for a step.

use std::sync::mpsc::Sender;

use sparselife::{CancelToken, Control, Engine, Error, Pattern, Universe};

use super::Message;

/// A request to go to a generation, which may lie in the past.
#[derive(Clone, Debug)]
pub(super) struct Job {
    pub(super) generation: u64,
    pub(super) cancel: CancelToken,
}

/// Where a job ended, and why if that is short of its generation.
#[derive(Debug)]
pub(super) struct Arrival {
    pub(super) pattern: Pattern,
    pub(super) engine: Engine,
    pub(super) error: Option<Error>,
}

pub(super) struct Worker {
    /// Life cannot run backwards, so the past is reached from here.
    start: Universe,
    universe: Universe,
    messages: Sender<Message>,
}

impl Worker {
    pub(super) fn new(universe: Universe, messages: Sender<Message>) -> Self {
        Self { start: universe.clone(), universe, messages }
    }

    /// Does `job`, and sends its progress and then its arrival. Nobody listens once the viewer has
    /// closed, which is no fault.
    pub(super) fn work(&mut self, job: &Job) {
        if job.generation < self.universe.generation() {
            self.universe = self.start.clone();
        }
        let messages = self.messages.clone();
        let control = Control::new().cancel_token(&job.cancel).on_progress(move |progress| {
            let _ = messages.send(Message::Progress(progress.generation));
        });
        let generations = job.generation.saturating_sub(self.universe.generation());
        let error = self.universe.advance_with(generations, control).err();
        let arrival = Arrival { pattern: self.universe.pattern(), engine: self.universe.engine(), error };
        let _ = self.messages.send(Message::Done(Box::new(arrival)));
    }
}

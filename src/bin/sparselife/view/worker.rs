//! The thread that owns the universe, so that the screen never waits for a run or a save.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use sparselife::format::Writer;
use sparselife::history::{Replay, Snapshot};
use sparselife::{Control, Pattern, Result, UniverseBuilder};

use super::message::{Job, JobEnd, Message};

/// The screen may wait this long for the engine without the user noticing.
const LONG_JOB: Duration = Duration::from_millis(50);

pub(super) struct Worker {
    replay: Replay,
    writer: Writer,
    budget: Control<'static>,
    messages: Sender<Message>,
}

impl Worker {
    pub(super) fn new(
        pattern: Pattern,
        builder: UniverseBuilder,
        writer: Writer,
        budget: Control<'static>,
        messages: Sender<Message>,
    ) -> Result<Self> {
        Ok(Self { replay: Replay::new(pattern, builder, budget.clone())?, writer, budget, messages })
    }

    pub(super) fn shown(&self) -> &Snapshot {
        self.replay.shown()
    }

    /// Does `job`, and sends its progress and then its end. Sending fails only once the viewer has
    /// closed, so that is ignored.
    pub(super) fn work(&mut self, job: &Job) {
        if job.can_be_undone {
            self.replay.keep_shown();
        }
        let control = self.control_for(job);
        let writer = self.writer.clone().control(control.clone());
        let outcome = self.replay.go_to(&job.goal, control).and_then(|()| match &job.save_to {
            Some(path) => self.replay.with_room(|replay| writer.save(&replay.shown().pattern, path)),
            None => Ok(Vec::new()),
        });
        let _ =
            self.messages.send(Message::Done(Box::new(JobEnd { snapshot: self.shown().clone(), outcome })));
    }

    /// On HashLife the cells on the screen are read from the engine's own store, so drawing them waits while
    /// the engine runs. Once a job proves long, they are therefore copied out, which `cells` does.
    fn control_for(&self, job: &Job) -> Control<'static> {
        let messages = self.messages.clone();
        let began = Instant::now();
        let mut to_copy = Some(self.shown().pattern.clone());
        self.budget.clone().cancel_token(&job.cancel).on_progress(move |progress| {
            if let Some(pattern) = to_copy.take_if(|_| began.elapsed() >= LONG_JOB) {
                drop(pattern.cells());
            }
            let _ = messages.send(Message::Progress(progress.generation));
        })
    }
}

//! What the viewer's threads send each other.

use ratatui::crossterm::event::Event;
use sparselife::{CancelToken, Engine, Error, Pattern};

/// What the other threads tell the main one.
#[derive(Debug)]
pub(super) enum Message {
    Terminal(Event),
    /// The generation that the job under way has reached.
    Progress(u64),
    Done(Box<JobEnd>),
}

/// A request to go to a generation, which may lie in the past.
#[derive(Clone, Debug)]
pub(super) struct Job {
    pub(super) generation: u64,
    pub(super) cancel: CancelToken,
}

/// Where a job ended, and why if that is short of its generation.
#[derive(Debug)]
pub(super) struct JobEnd {
    pub(super) pattern: Pattern,
    pub(super) engine: Engine,
    pub(super) error: Option<Error>,
}

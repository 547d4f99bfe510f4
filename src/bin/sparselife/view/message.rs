//! What the viewer's threads send each other.

use std::path::PathBuf;

use ratatui::crossterm::event::Event;
use sparselife::format::Warning;
use sparselife::history::{Moment, Snapshot};
use sparselife::{CancelToken, Result};

/// What the other threads tell the main one.
#[derive(Debug)]
pub(super) enum Message {
    Terminal(Event),
    /// The generation that the job under way has reached.
    Progress(u64),
    Done(Box<JobEnd>),
}

/// A request to go to a moment, which may lie in the past.
#[derive(Clone, Debug)]
pub(super) struct Job {
    pub(super) goal: Moment,
    /// Where to save the pattern once the goal is reached.
    pub(super) save_to: Option<PathBuf>,
    /// Whether undo can come back to what is now on the screen, so that it is worth keeping.
    pub(super) can_be_undone: bool,
    pub(super) cancel: CancelToken,
}

#[derive(Debug)]
pub(super) struct JobEnd {
    /// What to show. A job that fails may end at an earlier generation than its goal. If it has not made all
    /// of the goal's edits, this is what was shown before.
    pub(super) snapshot: Snapshot,
    /// The warnings of a save, or why the job failed.
    pub(super) outcome: Result<Vec<Warning>>,
}

//! Saving a running search to its file: at the start, at intervals and at the end.
//!
//! Only the first save can stop the search. Later there is work to lose, and a disk that is full now may have
//! room at the next checkpoint.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Findings, SearchFile};
use crate::{Error, Result};

/// What [`Search::on_failed_save`](super::Search::on_failed_save) is told.
#[derive(Debug)]
#[non_exhaustive]
pub struct FailedSave<'a> {
    /// Why the file could not be saved.
    pub error: Error,
    /// What should have been saved: all the soups so far, with those that the file began with.
    pub findings: &'a Findings,
    /// Whether the search has ended. If not, it goes on, and tries again at the next checkpoint.
    pub is_last: bool,
}

type Callback = dyn Fn(FailedSave<'_>) + Send + Sync;

/// The caller's function for a failed save. The wrapper keeps a `Search` usable inside `catch_unwind`.
#[derive(Clone)]
pub(super) struct Rescuer(Arc<AssertUnwindSafe<Box<Callback>>>);

impl Rescuer {
    pub(super) fn new(callback: Box<Callback>) -> Self {
        Self(Arc::new(AssertUnwindSafe(callback)))
    }

    fn call(&self, failed: FailedSave<'_>) {
        let AssertUnwindSafe(callback) = &*self.0;
        callback(failed);
    }
}

impl fmt::Debug for Rescuer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rescuer")
    }
}

#[derive(Debug)]
pub(super) struct Autosave {
    file: SearchFile,
    interval: Duration,
    rescuer: Option<Rescuer>,
    last_tried: Instant,
}

impl Autosave {
    pub(super) fn new(file: SearchFile, interval: Duration, rescuer: Option<Rescuer>) -> Self {
        Self { file, interval, rescuer, last_tried: Instant::now() }
    }

    /// The first save, by which a file that cannot be written is noticed before any work is done.
    pub(super) fn begin(&mut self, findings: &Findings) -> Result<()> {
        self.file.save(findings)?;
        self.last_tried = Instant::now();
        Ok(())
    }

    pub(super) fn is_due(&self) -> bool {
        self.last_tried.elapsed() >= self.interval
    }

    pub(super) fn checkpoint(&mut self, findings: &Findings) {
        if let (Err(error), Some(rescuer)) = (self.file.save(findings), &self.rescuer) {
            rescuer.call(FailedSave { error, findings, is_last: false });
        }
        self.last_tried = Instant::now();
    }

    /// The last save. Its error goes to the rescuer, if there is one.
    pub(super) fn finish(&self, findings: &Findings) -> Result<()> {
        let Err(error) = self.file.save(findings) else { return Ok(()) };
        let Some(rescuer) = &self.rescuer else { return Err(error) };
        rescuer.call(FailedSave { error, findings, is_last: true });
        Ok(())
    }
}

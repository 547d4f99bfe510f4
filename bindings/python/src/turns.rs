//! Python's threads use a universe, or the memory of an array, in the order in which they ask.
//!
//! A plain lock would not do. A thread that advances a universe in a loop would take it again before any
//! other woke up. Waiting for it could not be stopped with Ctrl-C. And a signal handler, or the child of a
//! `fork`, could wait for a holder that will never go on.

use std::ops::Range;
use std::process;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::waiting::SIGNAL_INTERVAL;

/// A universe, which one thread uses at a time.
pub(crate) struct Turns<T> {
    value: Mutex<T>,
    queue: Queue,
}

/// Those who use a thing or wait for it. It is a user's turn when it clashes with no earlier one.
pub(crate) struct Queue {
    /// What the thing is called in an error.
    noun: &'static str,
    /// This lock is held only with the GIL, so never during a `fork`.
    users: Mutex<Vec<Arc<User>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    Read,
    Write,
}

struct User {
    process: u32,
    thread: Thread,
    /// The part of the thing that it uses.
    part: Range<usize>,
    access: Access,
}

/// A place in a queue, which is left on drop.
pub(crate) struct Turn<'a> {
    queue: &'a Queue,
    user: Arc<User>,
}

impl<T: Send> Turns<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value: Mutex::new(value), queue: Queue::new("universe, board or series") }
    }

    /// Waits for this thread's turn, and calls `work`.
    pub(crate) fn take<R>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> PyResult<R>) -> PyResult<R> {
        let all_of_it = 0..usize::MAX;
        let _turn = self.queue.wait(py, all_of_it, Access::Write)?;
        work(&mut lock(&self.value))
    }
}

impl Queue {
    pub(crate) const fn new(noun: &'static str) -> Self {
        Self { noun, users: Mutex::new(Vec::new()) }
    }

    /// Waits until this thread may have `access` to `part`.
    pub(crate) fn wait(&self, py: Python<'_>, part: Range<usize>, access: Access) -> PyResult<Turn<'_>> {
        let turn = self.join(User { process: process::id(), thread: thread::current(), part, access })?;
        while !turn.has_come() {
            py.detach(|| thread::park_timeout(SIGNAL_INTERVAL));
            py.check_signals()?;
        }
        Ok(turn)
    }

    fn join(&self, newcomer: User) -> PyResult<Turn<'_>> {
        let refuse = |fault: &str| Err(PyRuntimeError::new_err(format!("this {} {fault}", self.noun)));
        let mut users = lock(&self.users);
        for user in users.iter().filter(|user| user.clashes_with(&newcomer)) {
            if user.process != newcomer.process {
                return refuse("was in use when the process was forked");
            }
            if user.thread.id() == newcomer.thread.id() {
                return refuse("is in use by the call that was interrupted");
            }
        }
        let user = Arc::new(newcomer);
        users.push(user.clone());
        Ok(Turn { queue: self, user })
    }
}

impl User {
    fn clashes_with(&self, other: &User) -> bool {
        let overlaps = self.part.start.max(other.part.start) < self.part.end.min(other.part.end);
        overlaps && (self.access == Access::Write || other.access == Access::Write)
    }
}

impl Turn<'_> {
    fn has_come(&self) -> bool {
        let users = lock(&self.queue.users);
        let mut earlier = users.iter().take_while(|user| !Arc::ptr_eq(user, &self.user));
        !earlier.any(|user| user.clashes_with(&self.user))
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut users = lock(&self.queue.users);
        users.retain(|user| !Arc::ptr_eq(user, &self.user));
        for user in users.iter().filter(|user| user.clashes_with(&self.user)) {
            user.thread.unpark();
        }
    }
}

/// Locks `mutex`, also after a panic, which has reached Python as an exception.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! A value that Python's threads use one at a time, in the order in which they ask.
//!
//! A plain lock would not do. A thread that advances a universe in a loop would take it again before any
//! other woke up. Waiting for it could not be stopped with Ctrl-C. And a signal handler, or the child of a
//! `fork`, could wait for a holder that will never go on.

use std::collections::VecDeque;
use std::process;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::waiting::SIGNAL_INTERVAL;

pub(crate) struct Turns<T> {
    value: Mutex<T>,
    /// It is the turn of the first. This lock is held only with the GIL, so never during a `fork`.
    queue: Mutex<VecDeque<User>>,
}

struct User {
    process: u32,
    thread: Thread,
}

/// The present thread's place in a queue, which it leaves on drop.
struct Place<'a>(&'a Mutex<VecDeque<User>>);

impl<T: Send> Turns<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value: Mutex::new(value), queue: Mutex::default() }
    }

    /// Waits for this thread's turn, and calls `work`.
    pub(crate) fn take<R>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> PyResult<R>) -> PyResult<R> {
        let place = Place::join(&self.queue)?;
        while !place.is_first() {
            py.detach(|| thread::park_timeout(SIGNAL_INTERVAL));
            py.check_signals()?;
        }
        work(&mut lock(&self.value))
    }
}

impl<'a> Place<'a> {
    fn join(queue: &'a Mutex<VecDeque<User>>) -> PyResult<Self> {
        let newcomer = User { process: process::id(), thread: thread::current() };
        let mut users = lock(queue);
        if users.iter().any(|user| user.process != newcomer.process) {
            return Err(PyRuntimeError::new_err("this universe was in use when the process was forked"));
        }
        if users.iter().any(|user| user.thread.id() == newcomer.thread.id()) {
            return Err(PyRuntimeError::new_err("this universe is in use by the call that was interrupted"));
        }
        users.push_back(newcomer);
        Ok(Place(queue))
    }

    fn is_first(&self) -> bool {
        lock(self.0).front().is_some_and(|user| user.thread.id() == thread::current().id())
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let mut users = lock(self.0);
        users.retain(|user| user.thread.id() != thread::current().id());
        if let Some(next) = users.front() {
            next.thread.unpark();
        }
    }
}

/// Locks `mutex`, also after a panic, which has reached Python as an exception.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Sharing a large step among threads.
//!
//! The calling thread always does a share of the work, and can do all of it. Helpers only make it
//! quicker, so a caller that finds none, or only busy ones, never waits for them.

#[cfg(feature = "threads")]
mod pool;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The most threads that one universe or board works on, the caller's included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Workers {
    /// 0 stands for the default: `RAYON_NUM_THREADS` if that is set, or else one for each core.
    wanted: usize,
}

impl Workers {
    pub(crate) fn new(wanted: usize) -> Self {
        Self { wanted }
    }

    /// The number of threads. Asking starts none.
    pub(crate) fn count(self) -> usize {
        pool::threads_for(self.wanted)
    }

    /// Calls `work` on every piece.
    ///
    /// Each thread has a share of neighbouring pieces, the same from call to call so that its cache
    /// stays warm. When it has finished those, it takes what is left of the other shares, from their ends.
    pub(crate) fn for_each<T: Send>(self, pieces: Vec<T>, work: impl Fn(T) + Sync) {
        let count = pieces.len();
        let threads = self.count().min(count);
        if threads <= 1 {
            return pieces.into_iter().for_each(work);
        }
        let pieces: Vec<Mutex<Option<T>>> = pieces.into_iter().map(|piece| Mutex::new(Some(piece))).collect();
        let take = |index: usize| lock(&pieces[index]).take();
        let share = |thread: usize| thread * count / threads..(thread + 1) * count / threads;
        let job = |thread: usize| {
            share(thread).map_while(take).for_each(&work);
            for other in (thread + 1..threads).chain(0..thread) {
                share(other).rev().filter_map(take).for_each(&work);
            }
        };
        pool::lead(threads, &job, |recruit| {
            recruit();
            job(0);
        });
    }

    /// Shares long work, which helpers can join at any time. Each helper calls `job` once, with a number from 1.
    ///
    /// This thread calls `own_part`, which must finish whatever the helpers leave. It should call its argument
    /// at the start and then now and again: that sets the helpers to work that are idle by then.
    pub(crate) fn lead(self, job: impl Fn(usize) + Sync, own_part: impl FnOnce(&mut dyn FnMut())) {
        pool::lead(self.count(), &job, own_part);
    }
}

/// Locks `mutex`, also after a thread has panicked with it. That panic reaches the caller by itself.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Without the `threads` feature there are no helpers.
#[cfg(not(feature = "threads"))]
mod pool {
    pub(super) fn threads_for(_wanted: usize) -> usize {
        1
    }

    pub(super) fn lead(
        _threads: usize,
        _job: &(dyn Fn(usize) + Sync),
        own_part: impl FnOnce(&mut dyn FnMut()),
    ) {
        own_part(&mut || {});
    }
}

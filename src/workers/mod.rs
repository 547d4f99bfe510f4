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
        pool::run_on(threads, &|thread| {
            share(thread).map_while(take).for_each(&work);
            for other in (thread + 1..threads).chain(0..thread) {
                share(other).rev().filter_map(take).for_each(&work);
            }
        });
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

    pub(super) fn run_on(_threads: usize, job: &(dyn Fn(usize) + Sync)) {
        job(0);
    }
}

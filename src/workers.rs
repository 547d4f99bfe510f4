//! Threads for large steps. None is started until one is needed.

#[cfg(feature = "threads")]
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// More threads than this are never started, whatever is asked for.
#[cfg(feature = "threads")]
const MOST_THREADS: usize = 256;

/// The calling thread and its helpers. Clones share the helpers.
#[derive(Clone, Debug)]
pub(crate) struct Workers {
    /// 0 stands for one per core.
    #[cfg(feature = "threads")]
    wanted: usize,
    #[cfg(feature = "threads")]
    helpers: Arc<OnceLock<Option<rayon::ThreadPool>>>,
}

#[cfg(feature = "threads")]
impl Workers {
    /// `threads` counts the caller; 0 stands for one per core.
    pub(crate) fn new(threads: usize) -> Self {
        Self { wanted: threads, helpers: Arc::default() }
    }

    fn helpers(&self) -> Option<&rayon::ThreadPool> {
        let start = || {
            let threads = match self.wanted {
                0 => std::thread::available_parallelism().map_or(1, usize::from),
                wanted => wanted,
            };
            let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.min(MOST_THREADS) - 1);
            // Where threads cannot be had, the caller does all the work.
            (threads > 1).then(|| builder.build().ok()).flatten()
        };
        self.helpers.get_or_init(start).as_ref()
    }

    /// The number of threads, the caller included. Asking starts them.
    pub(crate) fn count(&self) -> usize {
        1 + self.helpers().map_or(0, rayon::ThreadPool::current_num_threads)
    }

    /// Calls `work` on every piece. Each thread starts on a run of pieces of its own, the same
    /// from call to call so that its cache stays warm, and then helps the others from their ends.
    pub(crate) fn for_each<T: Send>(&self, pieces: Vec<T>, work: impl Fn(T) + Sync) {
        let Some(helpers) = (pieces.len() > 1).then(|| self.helpers()).flatten() else {
            return pieces.into_iter().for_each(work);
        };
        let (count, threads) = (pieces.len(), self.count().min(pieces.len()));
        let pieces: Vec<Mutex<Option<T>>> = pieces.into_iter().map(|piece| Mutex::new(Some(piece))).collect();
        let take = |index: usize| pieces[index].lock().unwrap_or_else(PoisonError::into_inner).take();
        let share = |thread: usize| thread * count / threads..(thread + 1) * count / threads;
        let run = |thread: usize| {
            share(thread).filter_map(take).for_each(&work);
            (thread + 1..threads)
                .chain(0..thread)
                .flat_map(|other| share(other).rev())
                .filter_map(take)
                .for_each(&work);
        };
        helpers.in_place_scope(|scope| {
            (1..threads).for_each(|thread| scope.spawn(move |_| run(thread)));
            run(0);
        });
    }
}

#[cfg(not(feature = "threads"))]
impl Workers {
    pub(crate) fn new(_threads: usize) -> Self {
        Self {}
    }

    pub(crate) fn count(&self) -> usize {
        1
    }

    pub(crate) fn for_each<T: Send>(&self, pieces: Vec<T>, work: impl Fn(T) + Sync) {
        pieces.into_iter().for_each(work);
    }
}

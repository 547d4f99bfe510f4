//! The helper threads that all universes and boards of a process share.
//!
//! This is not rayon, for three reasons. A rayon thread that waits for work runs other jobs of its
//! pool meanwhile, which deadlocks a caller who holds a lock. A rayon pool hangs after `fork`. And a
//! round of tiles lasts only microseconds, so a helper must be at work much sooner than a sleeping
//! thread wakes.
//!
//! A caller *borrows* idle helpers, puts its job in the mailbox of each, and runs the job itself. Then
//! it takes the job back from the helpers that have not begun, and waits only for those that have.
//!
//! Invariant, on which the `unsafe` rests: [`lead`] neither returns nor unwinds while a mailbox holds
//! its job or a helper is running it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, TryLockError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::lock;

/// More threads than this are never used, whatever is asked for.
const MOST_THREADS: usize = 256;

/// A helper watches its mailbox this long for the next job, and then goes to sleep.
const WATCH_TIME: Duration = Duration::from_micros(100);

/// A waiting thread offers its core to others after looking this often.
const LOOKS_PER_YIELD: usize = 256;

/// Work for several threads. Each calls it once, with its own number.
type Job<'a> = &'a (dyn Fn(usize) + Sync);

static POOL: Mutex<Pool> = Mutex::new(Pool { process: 0, idle: Vec::new(), started: 0 });

struct Pool {
    /// The process that the helpers run in. A child of `fork` inherits this list, but not the threads.
    process: u32,
    idle: Vec<Helper>,
    /// The number of helpers, idle or borrowed.
    started: usize,
}

struct Helper {
    mailbox: Arc<Mailbox>,
    thread: Thread,
}

#[derive(Default)]
struct Mailbox {
    /// Set while the mailbox holds a job that the helper has not finished. It can be watched without
    /// the lock.
    is_busy: AtomicBool,
    /// The job, and the helper's number in it. The helper takes it out when it begins.
    job: Mutex<Option<(Job<'static>, usize)>>,
    /// What the job panicked with, for the caller to pass on.
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

/// The number of threads for a caller who asks for `wanted`, where 0 is the default.
pub(super) fn threads_for(wanted: usize) -> usize {
    if wanted == 0 { default_threads() } else { wanted }.min(MOST_THREADS)
}

fn default_threads() -> usize {
    static THREADS: OnceLock<usize> = OnceLock::new();
    *THREADS.get_or_init(|| {
        // People use this variable to limit all of a program's parallel libraries at once.
        let chosen = std::env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
        match chosen {
            Some(threads @ 1..) => threads,
            _ => thread::available_parallelism().map_or(1, usize::from),
        }
    })
}

/// Calls `own_part` on this thread, and gives it a function that *recruits* helpers. Each time that is called,
/// those of `job(1)` to `job(threads - 1)` that have no helper yet are offered to the idle ones. These calls
/// may never be made, so `own_part` must finish whatever work they leave.
pub(super) fn lead(threads: usize, job: Job<'_>, own_part: impl FnOnce(&mut dyn FnMut())) {
    // SAFETY: only the lifetime changes. A helper is listed before it gets the reference. The loop after
    // `own_part` runs even if that panics, and leaves no listed helper with the reference.
    let lent = unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(job) };
    let mut helpers: Vec<Helper> = Vec::new();
    let mut recruit = || {
        let at_work = helpers.len();
        helpers.extend(borrow_helpers(threads, at_work));
        for (number, helper) in (1..).zip(&helpers).skip(at_work) {
            helper.mailbox.is_busy.store(true, Ordering::Release);
            *lock(&helper.mailbox.job) = Some((lent, number));
            helper.thread.unpark();
        }
    };
    let own_outcome = catch_unwind(AssertUnwindSafe(|| own_part(&mut recruit)));
    for helper in &helpers {
        helper.mailbox.take_back_or_wait();
    }

    let helper_panics: Vec<_> =
        helpers.iter().filter_map(|helper| lock(&helper.mailbox.panic).take()).collect();
    if !helpers.is_empty() {
        lock(&POOL).idle.extend(helpers);
    }
    if let Some(panic) = own_outcome.err().or(helper_panics.into_iter().next()) {
        resume_unwind(panic);
    }
}

/// More helpers for a caller who wants `threads - 1`, and has some `at_work` already. New ones are started only
/// until the whole process has `threads - 1`.
fn borrow_helpers(threads: usize, at_work: usize) -> Vec<Helper> {
    let wanted = threads.saturating_sub(1 + at_work);
    if wanted == 0 {
        return Vec::new();
    }
    // Never wait for the lock: if another thread held it during a `fork`, it stays locked in the child.
    let mut pool = match POOL.try_lock() {
        Ok(pool) => pool,
        Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
        Err(TryLockError::WouldBlock) => return Vec::new(),
    };
    let process = process_id();
    if pool.process != process {
        *pool = Pool { process, idle: Vec::new(), started: 0 };
    }
    let most_started = threads.max(threads_for(0)) - 1;
    while pool.idle.len() < wanted && pool.started < most_started {
        // Where the system gives no more threads, those that we have must do.
        let Some(helper) = Helper::start() else { break };
        pool.idle.push(helper);
        pool.started += 1;
    }
    let staying = pool.idle.len().saturating_sub(wanted);
    pool.idle.split_off(staying)
}

/// Only Unix can fork, and some other platforms have no process ids.
fn process_id() -> u32 {
    if cfg!(unix) { std::process::id() } else { 0 }
}

impl Helper {
    fn start() -> Option<Helper> {
        let mailbox = Arc::<Mailbox>::default();
        let own_mailbox = mailbox.clone();
        let started = thread::Builder::new().name("sparselife".into()).spawn(move || own_mailbox.serve());
        Some(Helper { mailbox, thread: started.ok()?.thread().clone() })
    }
}

impl Mailbox {
    /// The life of a helper thread.
    fn serve(&self) {
        loop {
            self.wait_for_job();
            let Some((job, number)) = lock(&self.job).take() else { continue };
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| job(number))) {
                *lock(&self.panic) = Some(panic);
            }
            self.is_busy.store(false, Ordering::Release);
        }
    }

    fn wait_for_job(&self) {
        let mut idle_since = Instant::now();
        while !self.becomes_busy(true) {
            if idle_since.elapsed() > WATCH_TIME {
                thread::park();
                idle_since = Instant::now();
            }
        }
    }

    /// Makes sure that the helper has nothing more to do with the job.
    fn take_back_or_wait(&self) {
        let has_not_begun = lock(&self.job).take().is_some();
        if has_not_begun {
            self.is_busy.store(false, Ordering::Release);
        }
        while !self.becomes_busy(false) {}
    }

    /// Watches for a moment, and tells whether `is_busy` became `wanted`.
    fn becomes_busy(&self, wanted: bool) -> bool {
        for _ in 0..LOOKS_PER_YIELD {
            if self.is_busy.load(Ordering::Acquire) == wanted {
                return true;
            }
            std::hint::spin_loop();
        }
        thread::yield_now();
        false
    }
}

//! Running the soups of a search on several threads.
//!
//! Each thread takes a batch of soups from one shared list, runs them, and adds what it found to the [`Ledger`].
//! No thread waits for another's batch, so a slow soup holds nothing up. It follows that a search which is
//! stopped may have finished some later seeds and not some earlier ones.

use std::sync::{Mutex, OnceLock};

use super::autosave::Autosave;
use super::careful::{self, CarefulPath};
use super::findings::Findings;
use super::ledger::{Ledger, Report};
use super::quick::{self, QuickPath};
use super::source::{Family, Start, Starts};
use super::worker::{Pace, Worker};
use crate::kernel::Stepper;
use crate::limits::Claim;
use crate::workers::{Workers, lock};
use crate::{Control, Engine, Error, Progress, Result};

/// The most soups that a thread takes at once.
const LONGEST_BATCH: u64 = 128;

/// One run of a search.
pub(super) struct Job<'a> {
    pub(super) family: &'a Family,
    pub(super) starts: Starts<'a>,
    /// The number of `starts`, if it is known.
    pub(super) count: Option<u64>,
    pub(super) stepper: Stepper,
    pub(super) workers: Workers,
    pub(super) autosave: Option<Autosave>,
}

impl<'a> Job<'a> {
    /// Runs the soups and adds them to `findings`. However it ends, those that were finished are added and saved.
    pub(super) fn run(self, findings: &'a mut Findings, control: Control) -> Result<()> {
        let Job { family, starts, count, stepper, workers, autosave } = self;
        let memory = MemoryPlan::new(&control, workers)?;
        let workers = Workers::new(memory.threads);
        let ledger = Mutex::new(Ledger::open(family, workers, findings, autosave)?);
        let starts = Mutex::new(starts);
        let crew = Crew { starts, count, ledger, first_error: OnceLock::new(), memory, control };

        let worker = |thread: usize| {
            let paths = &crew.memory.careful_paths;
            Worker::new(family, QuickPath::new(family.rule, stepper.clone()), &paths[thread % paths.len()])
        };
        // The process's other threads may be busy with other work now, and become free later. So before each of
        // its own batches, this thread calls `recruit`, which sets the free ones to `help`.
        let help = |thread: usize| crew.work(worker(thread), &mut || {});
        workers.lead(help, |recruit| crew.work(worker(0), recruit));

        lock(&crew.ledger).close()?;
        crew.first_error.into_inner().map_or(Ok(()), Err)
    }
}

/// How the memory budget is divided.
///
/// A soup that runs out of memory is unknown. If the threads split the memory between them, the result would
/// depend on their number. So a soup always gets the same amount, and a small budget runs fewer soups at once.
struct MemoryPlan {
    threads: usize,
    /// As many as the budget has room for. If there are more threads, they wait for their turn at one.
    careful_paths: Vec<Mutex<CarefulPath>>,
    claim: Claim,
}

impl MemoryPlan {
    /// Half is for the careful path and a quarter for the quick one. The rest is left to the caller.
    fn new(control: &Control, workers: Workers) -> Result<Self> {
        let budget = control.budget();
        let for_careful_paths = budget.limit() / 2;
        let bytes_per_soup = for_careful_paths.clamp(1, careful::FULL_SHARE);
        let threads = (budget.limit() / 4 / quick::BYTES).clamp(1, workers.count() as u64);
        let paths = (for_careful_paths / bytes_per_soup).clamp(1, threads);
        let claim = budget.claim((threads * quick::BYTES + paths * bytes_per_soup).into(), "the search")?;
        let careful_paths = (0..paths).map(|_| Mutex::new(CarefulPath::new(bytes_per_soup))).collect();
        Ok(Self { threads: threads as usize, careful_paths, claim })
    }
}

/// What the threads share.
struct Crew<'a, 'c> {
    starts: Mutex<Starts<'a>>,
    count: Option<u64>,
    ledger: Mutex<Ledger<'a>>,
    /// Once this is set, no thread takes more soups.
    first_error: OnceLock<Error>,
    memory: MemoryPlan,
    control: Control<'c>,
}

impl Crew<'_, '_> {
    /// Runs batches on one thread, until no soup is left or the search has failed.
    fn work(&self, mut worker: Worker, before_batch: &mut dyn FnMut()) {
        // Large batches save locking. But under a rule with many slow soups, one thread could end up with minutes
        // of work while the others have none. So the size doubles with each batch, and a slow soup resets it.
        let mut batch_size = 1;
        loop {
            let batch = self.next_batch(batch_size);
            if batch.is_empty() {
                return;
            }
            before_batch();
            batch_size = (2 * batch_size).min(LONGEST_BATCH);
            for start in batch {
                match worker.run(start, &self.control) {
                    Ok(Pace::Quick) => {}
                    Ok(Pace::Slow) => {
                        batch_size = 1;
                        self.record(worker.take_report());
                    }
                    Err(error) => {
                        self.fail(error);
                        break;
                    }
                }
            }
            self.record(worker.take_report());
        }
    }

    /// Up to `size` soups. If the next cannot be read, the batch ends before it, and so does the search.
    fn next_batch(&self, size: u64) -> Vec<Start> {
        let mut starts = lock(&self.starts);
        let mut batch = Vec::new();
        while (batch.len() as u64) < size && self.first_error.get().is_none() {
            match starts.next() {
                Some(Ok(start)) => batch.push(start),
                Some(Err(error)) => self.fail(error),
                None => break,
            }
        }
        batch
    }

    /// Adds `report` to the ledger, and tells the caller of the progress.
    fn record(&self, report: Report) {
        let mut ledger = lock(&self.ledger);
        if let Err(error) = ledger.add(report) {
            self.fail(error);
        }
        self.control.report(|| Progress {
            generation: 0,
            done: ledger.soups_reported,
            total: self.count.unwrap_or(0),
            engine: Engine::Tiles,
            memory: self.memory.claim.bytes(),
        });
    }

    fn fail(&self, error: Error) {
        self.first_error.get_or_init(|| error);
    }
}

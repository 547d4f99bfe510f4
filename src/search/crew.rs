//! Running the soups of a search on several threads.
//!
//! Each thread takes the next few soups, runs them, and reports to the [`Ledger`]. No thread waits for
//! another, so a slow soup holds nothing up, and the seeds that are done need not form one range.

use std::sync::Mutex;

use super::autosave::Autosave;
use super::careful::{self, CarefulPath};
use super::findings::Findings;
use super::ledger::{Ledger, Report};
use super::quick::{self, QuickPath};
use super::source::{Family, Start, Starts};
use super::worker::Worker;
use crate::kernel::Stepper;
use crate::limits::Claim;
use crate::workers::{Workers, lock};
use crate::{CancelToken, Control, Engine, Error, Progress, Result};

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

/// How the memory budget is divided. Each soup gets the same memory on any number of threads, so the result is
/// the same too. If the budget is small, fewer threads run, or they take turns on the careful path.
struct Division {
    threads: usize,
    bytes_per_soup: u64,
    /// A lock for each soup that may be on the careful path at once.
    shares: Vec<Mutex<()>>,
    claim: Claim,
}

impl Division {
    /// Half is for the careful path and a quarter for the quick one. The rest is left to the caller.
    fn new(control: &Control, workers: Workers) -> Result<Self> {
        let budget = control.budget();
        let for_careful_path = budget.limit() / 2;
        let bytes_per_soup = for_careful_path.clamp(1, careful::FULL_SHARE);
        let threads = (budget.limit() / 4 / quick::BYTES).clamp(1, workers.count() as u64);
        let shares = (for_careful_path / bytes_per_soup).clamp(1, threads);
        let claim = budget.claim((threads * quick::BYTES + shares * bytes_per_soup).into(), "the search")?;
        let shares = (0..shares).map(|_| Mutex::new(())).collect();
        Ok(Self { threads: threads as usize, bytes_per_soup, shares, claim })
    }
}

/// What the threads write to.
struct Desk<'a> {
    ledger: Ledger<'a>,
    autosave: Option<Autosave>,
    soups_done: u64,
    /// The first error, which ends the search.
    error: Option<Error>,
}

struct Crew<'a, 'c> {
    starts: Mutex<Starts<'a>>,
    count: Option<u64>,
    desk: Mutex<Desk<'a>>,
    has_failed: CancelToken,
    division: Division,
    control: Control<'c>,
}

impl<'a> Job<'a> {
    /// Runs the soups and adds them to `findings`. However it ends, those that were finished are added and saved.
    pub(super) fn run(self, findings: &'a mut Findings, control: Control) -> Result<()> {
        let Job { family, starts, count, stepper, workers, mut autosave } = self;
        let division = Division::new(&control, workers)?;
        let workers = Workers::new(division.threads);
        let careful_path = CarefulPath::new(division.bytes_per_soup);
        let mut ledger = Ledger::new(family, workers, findings);
        ledger.bring_up_to_date()?;
        if let Some(autosave) = &mut autosave {
            autosave.begin(ledger.findings())?;
        }
        let desk = Desk { ledger, autosave, soups_done: 0, error: None };

        let has_failed = CancelToken::new();
        let crew =
            Crew { starts: Mutex::new(starts), count, desk: Mutex::new(desk), has_failed, division, control };
        let worker = |thread: usize| {
            let shares = &crew.division.shares;
            let quick_path = QuickPath::new(family.rule, stepper.clone());
            Worker::new(family, quick_path, &careful_path, &shares[thread % shares.len()])
        };
        // The helpers may be busy with other work now, so this thread asks for them before each of its batches.
        let help = |thread: usize| crew.work(worker(thread), &mut || {});
        workers.lead(help, |recruit| crew.work(worker(0), recruit));

        lock(&crew.desk).finish()
    }
}

impl Desk<'_> {
    fn receive(&mut self, report: Report) -> Result<()> {
        self.soups_done += report.findings.soups();
        self.ledger.add(report)?;
        if let Some(autosave) = self.autosave.as_mut().filter(|autosave| autosave.is_due()) {
            self.ledger.bring_up_to_date()?;
            autosave.checkpoint(self.ledger.findings());
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        let added = self.ledger.bring_up_to_date();
        // Failing to save matters more than why the search stopped.
        if let Some(autosave) = &self.autosave {
            autosave.finish(self.ledger.findings())?;
        }
        added?;
        self.error.take().map_or(Ok(()), Err)
    }
}

impl Crew<'_, '_> {
    /// The life of one thread.
    fn work(&self, mut worker: Worker, before_batch: &mut dyn FnMut()) {
        // Batches grow while the soups are quick. So slow soups are shared evenly, and reported one by one.
        let mut batch_size = 1;
        while !self.has_failed.is_cancelled() {
            let batch = self.next_batch(batch_size);
            if batch.is_empty() {
                return;
            }
            before_batch();
            batch_size = (2 * batch_size).min(LONGEST_BATCH);
            for start in batch {
                match worker.run(start, &self.control) {
                    Ok(true) => {}
                    Ok(false) => {
                        batch_size = 1;
                        self.hand_in(worker.take_report());
                    }
                    Err(error) => {
                        self.fail(error);
                        break;
                    }
                }
            }
            self.hand_in(worker.take_report());
        }
    }

    /// Up to `size` soups. If the next cannot be read, the batch ends before it, and so does the search.
    fn next_batch(&self, size: u64) -> Vec<Start> {
        let mut starts = lock(&self.starts);
        let mut batch = Vec::new();
        while (batch.len() as u64) < size && !self.has_failed.is_cancelled() {
            match starts.next() {
                Some(Ok(start)) => batch.push(start),
                Some(Err(error)) => self.fail(error),
                None => break,
            }
        }
        batch
    }

    fn hand_in(&self, report: Report) {
        let mut desk = lock(&self.desk);
        let received = desk.receive(report);
        self.control.report(|| Progress {
            generation: 0,
            done: desk.soups_done,
            total: self.count.unwrap_or(0),
            engine: Engine::Tiles,
            memory: self.division.claim.bytes(),
        });
        drop(desk);
        if let Err(error) = received {
            self.fail(error);
        }
    }

    fn fail(&self, error: Error) {
        self.has_failed.cancel();
        lock(&self.desk).error.get_or_insert(error);
    }
}

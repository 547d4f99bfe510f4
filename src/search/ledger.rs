//! Adding up the reports of a search's threads, and saving the sum.
//!
//! The findings list the ten longest-lived soups, with their exact lifespans. The quick path gives only an upper
//! bound on a lifespan, and measuring it exactly costs as much as a hundred soups. So a soup that may belong on the
//! list waits here, as a *candidate*. Now and then the candidates are measured, from the highest bound downwards,
//! until the next bound is below the tenth lifespan. The rest cannot belong on the list, and are dropped.
//!
//! Invariant: the caller's findings are exact for the seeds that they have. So a report is added to them only when
//! its candidates have been dealt with.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::autosave::Autosave;
use super::findings::{Findings, LONGEST, LongLived};
use super::source::{Family, Start};
use crate::workers::{Workers, lock};
use crate::{Result, analysis};

/// When this many candidates wait, they are measured. A soup is kept as the number of its seed. One of the user's
/// own patterns is kept with its cells, so fewer of those may wait.
const MOST_WAITING_SOUPS: usize = 32_768;
const MOST_WAITING_PATTERNS: usize = 1_024;

/// A soup that may be among the longest-lived.
#[derive(Debug)]
pub(super) struct Candidate {
    pub(super) start: Start,
    /// Its lifespan is at most this.
    pub(super) settled_by: u64,
}

/// Findings, and those of their soups whose exact lifespans are still to be measured.
#[derive(Debug)]
pub(super) struct Report {
    pub(super) findings: Findings,
    pub(super) candidates: Vec<Candidate>,
}

impl Report {
    pub(super) fn new(family: &Family) -> Self {
        Self { findings: Findings::empty(family.rule, family.symmetry), candidates: Vec::new() }
    }
}

#[derive(Debug)]
pub(super) struct Ledger<'a> {
    family: &'a Family,
    workers: Workers,
    /// The caller's findings.
    exact: &'a mut Findings,
    /// The sum of the reports that have not been added to those yet.
    waiting: Report,
    autosave: Option<Autosave>,
    pub(super) soups_reported: u64,
}

impl<'a> Ledger<'a> {
    /// A ledger that adds to `findings`. It saves them at once, to find out whether it can.
    pub(super) fn open(
        family: &'a Family,
        workers: Workers,
        findings: &'a mut Findings,
        mut autosave: Option<Autosave>,
    ) -> Result<Self> {
        // Findings without soups take on the rule and the symmetry of this search.
        findings.add(Report::new(family).findings);
        if let Some(autosave) = &mut autosave {
            autosave.begin(findings)?;
        }
        Ok(Self {
            family,
            workers,
            exact: findings,
            waiting: Report::new(family),
            autosave,
            soups_reported: 0,
        })
    }

    pub(super) fn add(&mut self, Report { findings, mut candidates }: Report) -> Result<()> {
        self.soups_reported += findings.soups();
        self.waiting.findings.add(findings);
        candidates.retain(|soup| soup.settled_by >= self.exact.lifespan_to_reach());
        self.waiting.candidates.append(&mut candidates);

        let most_waiting =
            if self.family.symmetry.is_some() { MOST_WAITING_SOUPS } else { MOST_WAITING_PATTERNS };
        let is_save_due = self.autosave.as_ref().is_some_and(Autosave::is_due);
        if is_save_due || self.waiting.candidates.len() >= most_waiting {
            self.add_waiting()?;
        }
        if is_save_due && let Some(autosave) = &mut self.autosave {
            autosave.checkpoint(self.exact);
        }
        Ok(())
    }

    /// Adds what is still waiting, and saves. If both fail, the lost save matters more, and is the error.
    pub(super) fn close(&mut self) -> Result<()> {
        let added = self.add_waiting();
        if let Some(autosave) = &self.autosave {
            autosave.finish(self.exact)?;
        }
        added
    }

    /// Adds the waiting reports to the caller's findings. After an error none of them is added.
    fn add_waiting(&mut self) -> Result<()> {
        let Report { findings, mut candidates } =
            std::mem::replace(&mut self.waiting, Report::new(self.family));
        self.exact.check_counts_fit(&findings)?;
        candidates.sort_by_key(|candidate| Reverse(candidate.settled_by));

        // Only its list of the longest-lived soups is used.
        let mut best = Findings::default();
        best.add_long_lived(self.exact.longest.iter().chain(&findings.longest).cloned());
        let mut unmeasured = candidates.as_slice();
        // The first batch can fill the list. Later ones have a soup for each thread, since each may be the last.
        let mut batch_size = LONGEST;
        loop {
            let promising = unmeasured.partition_point(|soup| soup.settled_by >= best.lifespan_to_reach());
            if promising == 0 {
                break;
            }
            let (batch, later) = unmeasured.split_at(promising.min(batch_size));
            best.add_long_lived(self.measure(batch)?);
            unmeasured = later;
            batch_size = self.workers.count();
        }

        self.exact.add(findings);
        self.exact.longest = best.longest;
        Ok(())
    }

    fn measure(&self, candidates: &[Candidate]) -> Result<Vec<LongLived>> {
        let measure_one = |Candidate { start, settled_by }: &Candidate| {
            let lifespan = analysis::soups::lifespan(&self.family.pattern(start)?, *settled_by)?;
            Ok(LongLived { seed: self.family.seed(start.number), lifespan })
        };
        let measured = Mutex::new(Vec::new());
        self.workers.for_each(candidates.iter().collect(), |candidate| {
            let outcome = measure_one(candidate);
            lock(&measured).push(outcome);
        });
        lock(&measured).drain(..).collect()
    }
}

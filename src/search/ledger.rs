//! Adding up the reports of a search's threads.
//!
//! The quick path knows only a generation by which a soup had settled. The exact lifespan costs as much as a
//! hundred soups, and is needed only for the longest. So soups wait here as *candidates*, and now and then the
//! most promising are measured, until none of the others could be among the longest.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::findings::{Findings, LONGEST, LongLived};
use super::source::{Family, Start};
use crate::workers::{Workers, lock};
use crate::{Result, analysis};

/// When this many candidates wait, they are measured. A soup is only its number, but a pattern has its cells.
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
    /// The caller's findings. They are complete for their seeds at all times.
    complete: &'a mut Findings,
    /// What has been handed in since they were last brought up to date.
    pending: Report,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(family: &'a Family, workers: Workers, findings: &'a mut Findings) -> Self {
        Self { family, workers, complete: findings, pending: Report::new(family) }
    }

    /// The caller's findings, without what is pending.
    pub(super) fn findings(&self) -> &Findings {
        self.complete
    }

    pub(super) fn add(&mut self, report: Report) -> Result<()> {
        let to_reach = self.complete.lifespan_to_reach();
        self.pending.findings.add(report.findings);
        self.pending
            .candidates
            .extend(report.candidates.into_iter().filter(|soup| soup.settled_by >= to_reach));
        let most_waiting =
            if self.family.symmetry.is_some() { MOST_WAITING_SOUPS } else { MOST_WAITING_PATTERNS };
        if self.pending.candidates.len() >= most_waiting {
            self.bring_up_to_date()?;
        }
        Ok(())
    }

    /// Adds all that is pending to the caller's findings. After an error none of it is added.
    pub(super) fn bring_up_to_date(&mut self) -> Result<()> {
        let Report { findings, mut candidates } =
            std::mem::replace(&mut self.pending, Report::new(self.family));
        self.complete.check_counts_fit(&findings)?;
        candidates.sort_by_key(|candidate| Reverse(candidate.settled_by));

        let mut longest = Findings::default();
        longest.add_long_lived(self.complete.longest.iter().chain(&findings.longest).cloned());
        let mut rest = candidates.as_slice();
        let mut batch_size = LONGEST;
        loop {
            let promising = rest.partition_point(|soup| soup.settled_by >= longest.lifespan_to_reach());
            if promising == 0 {
                break;
            }
            let (batch, later) = rest.split_at(promising.min(batch_size));
            longest.add_long_lived(self.measure(batch)?);
            rest = later;
            batch_size = self.workers.count();
        }

        self.complete.add(findings);
        self.complete.longest = longest.longest;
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

//! One thread of a search. It takes a few soups, runs them, and reports what it found.

use std::sync::Mutex;

use super::careful::{CarefulPath, Fate};
use super::findings::{Findings, LongLived, SAMPLES};
use super::ledger::{Candidate, Report};
use super::quick::{Ending, QuickPath};
use super::seeds::Seeds;
use super::source::{self, Family, Start};
use crate::workers::lock;
use crate::{Control, Error, ErrorKind, Pattern, Result};

/// How often the quick path has met one kind of object since the last report, and where first.
#[derive(Clone, Debug, Default)]
struct Sightings {
    count: u64,
    numbers: Vec<u64>,
}

/// A soup is slow unless it settles on the quick path.
pub(super) enum Pace {
    Quick,
    Slow,
}

pub(super) struct Worker<'a> {
    family: &'a Family,
    quick_path: QuickPath,
    /// Other threads may share it, and take turns.
    careful_path: &'a Mutex<CarefulPath>,
    report: Report,
    /// By the quick path's ids.
    sightings: Vec<Sightings>,
    /// The soups that have been run since the last report, in order.
    numbers: Vec<u64>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        family: &'a Family,
        quick_path: QuickPath,
        careful_path: &'a Mutex<CarefulPath>,
    ) -> Self {
        let report = Report::new(family);
        Self { family, quick_path, careful_path, report, sightings: Vec::new(), numbers: Vec::new() }
    }

    /// Runs one soup. After an error it is as if never begun.
    pub(super) fn run(&mut self, start: Start, control: &Control) -> Result<Pace> {
        control.check()?;
        let family = self.family;
        let name_soup = |error: Error| match error.kind() {
            ErrorKind::MemoryLimit | ErrorKind::OutsidePlane => {
                Error::new(error.kind(), format!("{}: {error}", family.seed(start.number)))
            }
            _ => error,
        };
        let ending = match self.family.cells_for_quick_path(&start) {
            Some(cells) => self.quick_path.run(&cells),
            None => Ending::Doubtful,
        };
        match ending {
            Ending::Settled { by } => {
                self.count_quick_objects(start.number);
                self.report.candidates.push(Candidate { start: start.clone(), settled_by: by });
            }
            Ending::Exploded => self.report.findings.unknown.push(self.family.seed(start.number)),
            Ending::Doubtful => {
                let pattern = family.pattern(&start)?;
                self.run_carefully(&pattern, family.seed(start.number), control).map_err(name_soup)?;
            }
        }

        self.numbers.push(start.number);
        if start.own_pattern.is_some() {
            let sum = self.report.findings.checksums.entry(self.family.root.clone()).or_default();
            *sum = sum.wrapping_add(source::checksum(&start));
        }
        Ok(if matches!(ending, Ending::Settled { .. }) { Pace::Quick } else { Pace::Slow })
    }

    fn count_quick_objects(&mut self, number: u64) {
        for &id in self.quick_path.objects() {
            if id >= self.sightings.len() {
                self.sightings.resize(id + 1, Sightings::default());
            }
            let sightings = &mut self.sightings[id];
            sightings.count += 1;
            if sightings.numbers.len() < SAMPLES && sightings.numbers.last() != Some(&number) {
                sightings.numbers.push(number);
            }
        }
    }

    fn run_carefully(&mut self, pattern: &Pattern, seed: String, control: &Control) -> Result<()> {
        let findings = &mut self.report.findings;
        match lock(self.careful_path).fate(pattern, &seed, control)? {
            Fate::Settles { census, lifespan } => {
                for entry in &census {
                    findings.add_samples(entry.apgcode.clone(), vec![seed.clone()]);
                }
                findings.census += census;
                findings.add_long_lived([LongLived { seed, lifespan }]);
            }
            Fate::Grows(growing) => findings.growing.push(growing),
            Fate::Unknown => findings.unknown.push(seed),
        }
        Ok(())
    }

    /// All that it has found since the last report.
    pub(super) fn take_report(&mut self) -> Report {
        let mut report = std::mem::replace(&mut self.report, Report::new(self.family));
        let findings: &mut Findings = &mut report.findings;
        for run in self.numbers.chunk_by(|earlier, later| earlier + 1 == *later) {
            findings.seeds.add(Seeds::of(&self.family.root, run[0]..run[run.len() - 1] + 1));
        }
        self.numbers.clear();

        for (id, sightings) in self.sightings.iter_mut().enumerate().filter(|(_, seen)| seen.count > 0) {
            let Sightings { count, numbers } = std::mem::take(sightings);
            let apgcode = self.quick_path.apgcode(id);
            findings.census.add(apgcode.to_owned(), &self.family.rule, count);
            let seeds = numbers.into_iter().map(|number| self.family.seed(number)).collect();
            findings.add_samples(apgcode.to_owned(), seeds);
        }
        report
    }
}

//! The report of `search --json`. It has the fields of a search's file, so it can be merged too.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

use serde::Serialize;
use sparselife::catalog::catagolue_address;
use sparselife::search::Findings;

use super::{Origin, Work};

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    findings: &'a Findings,
    /// The common names of those objects that have one, by apgcode.
    names: BTreeMap<&'a str, &'a str>,
    /// The address of each object's page in Catagolue, by apgcode.
    catagolue: BTreeMap<&'a str, String>,
    /// The code of what makes a soup grow, by seed, where that has a name.
    growths: BTreeMap<&'a str, &'a str>,
    /// Whether every soup that was asked for has been run, or after a merge, whether no seeds are missing.
    complete: bool,
    /// After a merge, the gaps between the seeds, if there are any.
    missing: Option<Vec<Gap<'a>>>,
    seconds: f64,
}

/// Seeds in the form of the file's `ranges`.
#[derive(Serialize)]
struct Gap<'a> {
    seed: &'a str,
    first: u64,
    count: u64,
}

impl<'a> Gap<'a> {
    fn of((root, numbers): &'a (String, Range<u64>)) -> Self {
        Self { seed: root, first: numbers.start, count: numbers.end - numbers.start }
    }
}

pub(super) fn write(out: &mut dyn Write, work: &Work, origin: &Origin) -> io::Result<()> {
    let entries = work.findings.census().entries().map(|entry| (entry.apgcode.as_str(), entry.name));
    let growths = origin.growths.values().map(|(name, code)| (code.as_str(), Some(*name)));
    let objects: Vec<(&str, Option<&str>)> = entries.chain(growths).collect();
    let rule = work.findings.rule();
    let has_gaps = !work.missing.is_empty();
    let report = Report {
        findings: &work.findings,
        names: objects.iter().filter_map(|&(code, name)| Some((code, name?))).collect(),
        catagolue: objects
            .iter()
            .filter_map(|&(code, _)| Some((code, catagolue_address(code, rule)?)))
            .collect(),
        growths: origin.growths.iter().map(|(seed, (_, code))| (seed.as_str(), code.as_str())).collect(),
        complete: work.outcome.is_ok() && !has_gaps,
        missing: has_gaps.then(|| work.missing.iter().map(Gap::of).collect()),
        seconds: work.time.as_secs_f64(),
    };
    crate::json::write(out, &report)
}

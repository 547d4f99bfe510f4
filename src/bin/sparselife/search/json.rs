//! The report of `search --json`. It has the fields of a search's file, so it can be merged too.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use sparselife::search::Findings;

use super::Work;

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    findings: &'a Findings,
    /// The common names of those objects that have one, by apgcode.
    names: BTreeMap<&'a str, &'a str>,
    /// Whether every soup that was asked for has been run.
    complete: bool,
    seconds: f64,
}

pub(super) fn write(out: &mut dyn Write, work: &Work) -> io::Result<()> {
    let entries = work.findings.census().entries();
    let report = Report {
        findings: &work.findings,
        names: entries.filter_map(|entry| Some((entry.apgcode.as_str(), entry.name?))).collect(),
        complete: work.outcome.is_ok(),
        seconds: work.time.as_secs_f64(),
    };
    writeln!(out, "{}", crate::json::text(&report)?)
}

//! Giving the findings in a file of an earlier release their present meaning.
//!
//! Two things have changed since release 0.1.0.
//!
//! - Its `C2_2` soups were not Catagolue's if the seed starts with `l_`. What it found is true of the soups that
//!   it ran, so they keep their findings under the name `C2_2_v1`. A file with Catagolue's soups for such seeds
//!   is of version 2, which that release refuses. Every other file is still of version 1.
//! - It gave apgcodes to larger objects than Catagolue does. A code holds its object's cells, so it can be
//!   renamed exactly. That needs no version, because a code that is right already stays as it is.

use std::mem;

use super::findings::checked_sum;
use super::{Findings, Symmetry};
use crate::analysis::soups::catagolue;
use crate::{Control, Error, ErrorKind, Result};

/// The version of the file for `findings`.
pub(super) fn version_of(findings: &Findings) -> u64 {
    if findings.symmetry == Some(Symmetry::C2_2) && findings.has_transposing_seeds() { 2 } else { 1 }
}

/// Brings `findings`, as they stand in a file of `version`, up to date.
pub(super) fn migrate(findings: &mut Findings, version: u64) -> Result<()> {
    match (version, version_of(findings)) {
        (1, 2) => findings.symmetry = Some(Symmetry::C2_2_V1),
        (2, 1) => {
            let message = "it says version 2, which is only for C2_2 soups whose seeds start with \"l_\"";
            return Err(Error::new(ErrorKind::Syntax, message));
        }
        _ => {}
    }
    rename_large_objects(findings)
}

fn rename_large_objects(findings: &mut Findings) -> Result<()> {
    let rule = findings.rule;
    let mut old_samples = mem::take(&mut findings.samples);
    for entry in mem::take(&mut findings.census) {
        let samples = old_samples.remove(&entry.apgcode).unwrap_or_default();
        let name = catagolue::name(&entry.apgcode, rule, Control::new())?;
        checked_sum(findings.census.count(&name), entry.count, &name)?;
        findings.census.add(name.clone(), &rule, entry.count);
        findings.add_samples(name, samples);
    }
    Ok(())
}

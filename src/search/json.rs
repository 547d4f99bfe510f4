//! The serialised form of [`Findings`], which is the format of a search's file.
//!
//! Files of every released version must open for ever. So a change of meaning needs a new version and a
//! [migration](super::migration). A new field that older releases may ignore needs neither.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::findings::{Findings, Growing, LONGEST, LongLived, SAMPLES, checked_sum};
use super::migration;
use super::seeds::Seeds;
use crate::analysis::{Census, Kind};
use crate::error::quoted;
use crate::{Error, ErrorKind, Result, Rule};

const FORMAT: &str = "sparselife-search";
const LATEST_VERSION: u64 = 2;

/// The fields that every version has.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Heading {
    format: String,
    version: u64,
}

impl Heading {
    pub(super) fn check(&self) -> Result<()> {
        if self.format != FORMAT {
            return Err(damaged(format!("its format is {}, not \"{FORMAT}\"", quoted(&self.format))));
        }
        if !(1..=LATEST_VERSION).contains(&self.version) {
            let message = format!(
                "this search is of version {}; this release reads up to version {LATEST_VERSION}",
                self.version
            );
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u64,
    rule: Rule,
    symmetry: Option<String>,
    ranges: Vec<StoredRange>,
    checksums: BTreeMap<String, u32>,
    soups: u64,
    census: Census,
    samples: BTreeMap<String, Vec<String>>,
    longest: Vec<LongLived>,
    growing: Vec<StoredGrowing>,
    unknown: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredRange {
    seed: String,
    first: u64,
    count: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredGrowing {
    seed: String,
    kind: String,
    period: u64,
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut ranges = Vec::new();
        for (root, numbers) in self.ranges() {
            ranges.push(StoredRange {
                seed: root.into(),
                first: numbers.start,
                count: numbers.end - numbers.start,
            });
        }
        let mut growing = Vec::new();
        for Growing { seed, kind, period } in self.growing.clone() {
            growing.push(StoredGrowing { seed, kind: kind.to_string(), period });
        }
        let stored = Stored {
            format: FORMAT.into(),
            version: migration::version_of(self),
            rule: self.rule,
            symmetry: self.symmetry.map(|symmetry| symmetry.to_string()),
            ranges,
            checksums: self.checksums.clone(),
            soups: self.soups(),
            census: self.census.clone(),
            samples: self.samples.clone(),
            longest: self.longest.clone(),
            growing,
            unknown: self.unknown.clone(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Findings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Findings, D::Error> {
        Stored::deserialize(deserializer)?.into_findings().map_err(de::Error::custom)
    }
}

impl Stored {
    fn into_findings(self) -> Result<Findings> {
        Heading { format: self.format, version: self.version }.check()?;
        let symmetry = self.symmetry.as_deref().map(str::parse).transpose()?;

        let mut read = Findings::empty(self.rule, symmetry);
        read.seeds = seeds_of(self.ranges)?;
        if read.soups() != self.soups {
            return Err(damaged(format!(
                "it says {} soups, but its ranges have {}",
                self.soups,
                read.soups()
            )));
        }
        // A serialised census has no rule, and the common names depend on that.
        for entry in self.census {
            read.census.add(entry.apgcode, &self.rule, entry.count);
        }
        for StoredGrowing { seed, kind, period } in self.growing {
            let known = [Kind::Gun, Kind::LinearGrowth].into_iter().find(|known| known.to_string() == kind);
            let kind = known.ok_or_else(|| damaged(format!("{} is no kind of growth", quoted(&kind))))?;
            read.growing.push(Growing { seed, kind, period });
        }
        read.checksums = self.checksums;
        read.samples = self.samples;
        read.longest = self.longest;
        read.unknown = self.unknown;
        check_consistent(&read)?;
        migration::migrate(&mut read, self.version)?;

        // Adding puts the lists in order.
        let mut findings = Findings::default();
        findings.add(read);
        Ok(findings)
    }
}

fn seeds_of(ranges: Vec<StoredRange>) -> Result<Seeds> {
    let mut seeds = Seeds::default();
    let mut soups = 0;
    for StoredRange { seed, first, count } in ranges {
        soups = checked_sum(soups, count, "soups")?;
        let too_long = || damaged(format!("the range of {count} seeds from {first} is too long"));
        let added = Seeds::of(&seed, first..first.checked_add(count).ok_or_else(too_long)?);
        seeds.check_apart(&added)?;
        seeds.add(added);
    }
    Ok(seeds)
}

fn check_consistent(findings: &Findings) -> Result<()> {
    for entry in &findings.census {
        if !(1..=SAMPLES).contains(&findings.samples(&entry.apgcode).len()) {
            return Err(damaged(format!("{} should have 1 to {SAMPLES} samples", quoted(&entry.apgcode))));
        }
    }
    if let Some(apgcode) = findings.samples.keys().find(|apgcode| findings.census.count(apgcode) == 0) {
        return Err(damaged(format!("{} has samples, but is not in the census", quoted(apgcode))));
    }
    let unsettled = (findings.growing.len() + findings.unknown.len()) as u64;
    let expected = findings.soups().checked_sub(unsettled).map(|settled| settled.min(LONGEST as u64));
    if expected != Some(findings.longest.len() as u64) {
        return Err(damaged("its lists of longest, growing and unknown soups do not fit its ranges".into()));
    }
    Ok(())
}

fn damaged(fault: String) -> Error {
    Error::new(ErrorKind::Syntax, fault)
}

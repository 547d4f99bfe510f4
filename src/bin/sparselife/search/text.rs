//! The report of `search` for people. It fits one screen, and the rare finds come last, where they are seen.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::ops::Range;

use sparselife::Rule;
use sparselife::analysis::CensusEntry;
use sparselife::catalog::catagolue_address;
use sparselife::search::{Findings, Symmetry};

use super::{Origin, Work, shell};
use crate::terminal::{counted, grouped, safe};

/// The most rows in each part of the short report.
const COMMONEST: usize = 8;
const RAREST_MOVING: usize = 6;
const RAREST_STILL: usize = 3;
const LONGEST: usize = 3;
const UNSETTLED: usize = 3;
const RANGES: usize = 3;
const GAPS: usize = 10;

/// The most room for an object's name and apgcode in the short report.
const LONGEST_NAME: usize = 36;

/// Writes the report. With `is_whole` no list is cut.
pub(super) fn write(out: &mut dyn Write, work: &Work, origin: &Origin, is_whole: bool) -> io::Result<()> {
    let mut report = Report { out, findings: &work.findings, origin, is_whole };
    report.heading(work)?;
    let entries: Vec<&CensusEntry> = work.findings.census().entries().collect();
    let (commonest, rest) = entries.split_at(report.limit(COMMONEST).min(entries.len()));
    report.census(commonest, entries.len())?;
    report.longest()?;
    report.rare_finds(rest)?;
    report.growing()?;
    report.unknown()?;
    let rule = work.findings.rule();
    if rule != Rule::LIFE && work.findings.symmetry().is_some() {
        writeln!(
            report.out,
            "\nTo run one of these soups again, add --rule {}",
            shell::quoted(&rule.to_string())
        )?;
    }
    Ok(())
}

/// The line that names the seeds which a merge lacks. With `is_whole` it names them all.
pub(super) fn missing_seeds(missing: &[(String, Range<u64>)], is_whole: bool) -> String {
    let shown = if is_whole { missing } else { &missing[..missing.len().min(GAPS)] };
    let names: Vec<String> = shown.iter().map(|(root, numbers)| seeds(root, numbers)).collect();
    let mut line = format!("not complete: these seeds are missing: {}", names.join(", "));
    let hidden = (missing.len() - shown.len()) as u64;
    if hidden > 0 {
        line += &format!(", and {} (--all lists them all)", counted(hidden, "more range"));
    }
    line
}

/// Names the seeds of a range that is not empty.
fn seeds(root: &str, numbers: &Range<u64>) -> String {
    let first = format!("{root}{}", numbers.start);
    let last = format!("{root}{}", numbers.end - 1);
    safe(if first == last { first } else { format!("{first} to {last}") })
}

struct Report<'a> {
    out: &'a mut dyn Write,
    findings: &'a Findings,
    origin: &'a Origin<'a>,
    is_whole: bool,
}

impl Report<'_> {
    /// How many rows a list may have.
    fn limit(&self, if_short: usize) -> usize {
        if self.is_whole { usize::MAX } else { if_short }
    }

    fn heading(&mut self, work: &Work) -> io::Result<()> {
        let findings = self.findings;
        let what = match findings.symmetry() {
            Some(symmetry) => counted(findings.soups(), &format!("{symmetry} soup")),
            None => counted(findings.soups(), "pattern"),
        };
        write!(self.out, "{what} under {}", findings.rule())?;

        let ranges: Vec<String> = findings.ranges().map(|(root, numbers)| seeds(root, &numbers)).collect();
        if ranges.len() > self.limit(RANGES) {
            write!(self.out, ", in {} ranges of seeds", grouped(ranges.len() as u64))?;
        } else if !ranges.is_empty() {
            write!(self.out, ": {}", ranges.join(", "))?;
        }
        writeln!(self.out)?;

        if work.soups_run > 0 {
            let seconds = work.time.as_secs_f64();
            let rate = work.soups_run as f64 / seconds;
            let rate = if rate < 10.0 { format!("{rate:.2}") } else { grouped(rate as u64) };
            writeln!(self.out, "{} run in {seconds:.2} s, {rate} a second", grouped(work.soups_run))?;
        }
        Ok(())
    }

    fn census(&mut self, shown: &[&CensusEntry], kinds: usize) -> io::Result<()> {
        let objects = self.objects();
        write!(self.out, "\n{} of {}", counted(objects, "object"), counted(kinds as u64, "kind"))?;
        if shown.len() < kinds {
            write!(self.out, "; the commonest (--all lists them all)")?;
        }
        writeln!(self.out)?;
        let frequencies = shown.iter().map(|entry| frequency(entry.count, objects));
        let width = frequencies.map(|text| text.len()).max().unwrap_or(0);
        self.table(shown, |count| format!("{}  {:>width$}", grouped(count), frequency(count, objects)))
    }

    /// Lists the rarest of `entries`. Still lifes are so many that they would hide the rest, so they have
    /// their own share of the rows.
    fn rare_finds(&mut self, entries: &[&CensusEntry]) -> io::Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let mut rarest_first = entries.to_vec();
        rarest_first.sort_by_key(|entry| (entry.count, Reverse(class_number(&entry.apgcode))));
        let (still, moving): (Vec<_>, Vec<_>) =
            rarest_first.into_iter().partition(|entry| is_still_life(&entry.apgcode));
        let mut shown: Vec<&CensusEntry> = moving.into_iter().take(RAREST_MOVING).collect();
        shown.extend(still.into_iter().take(RAREST_STILL));
        writeln!(self.out, "\nRare finds")?;
        self.table(&shown, grouped)?;
        match catagolue_address(&shown[0].apgcode, self.findings.rule()) {
            Some(address) => writeln!(self.out, "  The first in Catagolue: {address}"),
            None => Ok(()),
        }
    }

    /// A row for each entry: the `figures` for its count, its name and a sample.
    fn table(&mut self, entries: &[&CensusEntry], figures: impl Fn(u64) -> String) -> io::Result<()> {
        let mut rows = Vec::new();
        for entry in entries {
            let sample = self.findings.samples(&entry.apgcode).first();
            let sample = sample.map(|seed| self.pattern_of(seed)).unwrap_or_default();
            rows.push([figures(entry.count), self.describe(entry), sample]);
        }
        let width_of = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let figures_width = width_of(0);
        // One very long apgcode should not push all the samples off the screen.
        let name_width = width_of(1).min(LONGEST_NAME);
        for [figures, name, sample] in &rows {
            writeln!(self.out, "  {figures:>figures_width$}  {name:<name_width$}  {sample}")?;
        }
        Ok(())
    }

    fn objects(&self) -> u128 {
        self.findings.census().entries().map(|entry| u128::from(entry.count)).sum()
    }

    fn describe(&self, entry: &CensusEntry) -> String {
        let mut code = entry.apgcode.clone();
        if code.len() > self.limit(LONGEST_NAME) {
            code = code.chars().take(LONGEST_NAME - 1).chain(['…']).collect();
        }
        match entry.name {
            Some(name) if name.len() + code.len() + " ()".len() <= self.limit(LONGEST_NAME) => {
                format!("{name} ({code})")
            }
            Some(name) => name.to_owned(),
            None => code,
        }
    }

    fn longest(&mut self) -> io::Result<()> {
        // What is periodic from the start has no life to speak of.
        let longest: Vec<_> = self.findings.longest().iter().filter(|soup| soup.lifespan > 0).collect();
        let Some(first) = longest.first() else { return Ok(()) };
        writeln!(self.out, "\nLongest-lived")?;
        let width = grouped(first.lifespan).len();
        for soup in longest.iter().take(self.limit(LONGEST)) {
            let pattern = self.pattern_of(&soup.seed);
            writeln!(self.out, "  {:>width$} generations  {pattern}", grouped(soup.lifespan))?;
        }
        Ok(())
    }

    fn growing(&mut self) -> io::Result<()> {
        let mut lines = Vec::new();
        for soup in self.findings.growing() {
            let name = self.origin.growths.get(&soup.seed).map(|(name, _)| name.to_string());
            let what = name.unwrap_or_else(|| soup.kind.to_string());
            lines.push(format!("{what}, period {}  {}", soup.period, self.pattern_of(&soup.seed)));
        }
        self.list("Growing for ever", &lines)
    }

    fn unknown(&mut self) -> io::Result<()> {
        let lines: Vec<String> = self.findings.unknown().iter().map(|seed| self.pattern_of(seed)).collect();
        self.list("Unknown, because nothing was proved within the budget", &lines)
    }

    fn list(&mut self, title: &str, lines: &[String]) -> io::Result<()> {
        if lines.is_empty() {
            return Ok(());
        }
        writeln!(self.out, "\n{title}: {}", grouped(lines.len() as u64))?;
        let (shown, hidden) = lines.split_at(self.limit(UNSETTLED).min(lines.len()));
        for line in shown {
            writeln!(self.out, "  {line}")?;
        }
        if !hidden.is_empty() {
            writeln!(self.out, "  and {} more", grouped(hidden.len() as u64))?;
        }
        Ok(())
    }

    /// What to give another command as PATTERN, in a shell, to get the soup of `seed`.
    fn pattern_of(&self, seed: &str) -> String {
        let Some(symmetry) = self.findings.symmetry() else {
            let Some(file) = self.origin.file.filter(|_| seed.starts_with('#')) else { return safe(seed) };
            let title = self.origin.titles.get(seed).map(|title| format!("  [{}]", safe(title)));
            return shell::quoted(&format!("{}{seed}", file.display())) + &title.unwrap_or_default();
        };
        if symmetry == Symmetry::default() && !seed.contains(':') {
            shell::quoted(&format!("soup:{seed}"))
        } else {
            shell::quoted(&format!("soup:{symmetry}:{seed}"))
        }
    }
}

/// `31.2%`, or for a rare object `1 in 24,000`.
fn frequency(count: u64, objects: u128) -> String {
    let share = count as f64 / objects as f64;
    if share >= 0.01 {
        format!("{:.1}%", 100.0 * share)
    } else {
        format!("1 in {}", grouped(objects / u128::from(count)))
    }
}

fn is_still_life(apgcode: &str) -> bool {
    apgcode.starts_with("xs") || apgcode.starts_with("ov_s")
}

/// The number in an apgcode: a still life's population, or any other object's period.
fn class_number(apgcode: &str) -> u64 {
    let from_number = apgcode.trim_start_matches(|symbol: char| !symbol.is_ascii_digit());
    from_number.split('_').next().and_then(|digits| digits.parse().ok()).unwrap_or(0)
}

//! The table for many patterns: a row for each, and then where the engines overtake each other.

use std::io;
use std::path::Path;

use sparselife::bench::{Report, Runner, Summary};

use super::runs::duration;
use crate::terminal::{self, counted, grouped, power_of_ten_or_grouped, safe};

/// The engines' times are shown for a run of this length, which most of them finish on most patterns.
const COMPARED_LENGTH: u64 = 10_000;

const TIME_WIDTH: usize = 9;

pub(super) struct Overview {
    /// The length of the folder that all names start with. It is left out.
    folder: usize,
    name_width: usize,
    runners: Vec<Runner>,
    compared_length: u64,
}

impl Overview {
    /// A table for patterns with these `names`, and runs of up to `generations`.
    pub(super) fn new(names: &[&str], runners: &[Runner], generations: u64) -> Self {
        let first = names.first().copied().unwrap_or_default();
        let is_shared =
            |folder: &&Path| names.iter().all(|name| name.starts_with(&format!("{}/", folder.display())));
        let folder = Path::new(first).ancestors().skip(1).find(is_shared);
        let folder = folder.map_or(0, |folder| folder.as_os_str().len() + 1);
        let widths = names.iter().map(|name| safe(&name[folder..]).chars().count());
        Self {
            folder,
            name_width: widths.fold("pattern".len(), usize::max),
            runners: runners.to_vec(),
            compared_length: generations.min(COMPARED_LENGTH),
        }
    }

    pub(super) fn print_headings(&self) -> io::Result<()> {
        let length = power_of_ten_or_grouped(self.compared_length);
        terminal::print(format_args!(
            "Each engine's time is for {length} generations; - is a run not finished.\n"
        ))?;
        let engines: Vec<String> = self.runners.iter().map(Runner::to_string).collect();
        self.print_line(["pattern", "period", "size"], &engines, ["longest run", "fastest"])
    }

    pub(super) fn print(&self, summary: &Summary) -> io::Result<()> {
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
        let name = safe(&summary.pattern[self.folder..]);
        let period = or_dash(summary.period.map(grouped));
        let size = or_dash(summary.bounds.map(|bounds| format!("{}×{}", bounds.width, bounds.height)));
        let time_of = |&runner: &Runner| {
            let mut runs = summary.measurements.iter().filter(|row| row.runner == runner);
            or_dash(runs.find(|row| row.generations == self.compared_length).map(|row| duration(row.time)))
        };
        let times: Vec<String> = self.runners.iter().map(time_of).collect();
        self.print_line([&name, &period, &size], &times, [&or_dash(longest_run(summary)), &leads(summary)])
    }

    fn print_line(
        &self,
        [name, period, size]: [&str; 3],
        times: &[String],
        [longest, leads]: [&str; 2],
    ) -> io::Result<()> {
        let times: String = times.iter().map(|time| format!("{time:>TIME_WIDTH$}")).collect();
        let line =
            format!("{name:0$} {period:>6} {size:>11} {times}  {longest:17}  {leads}", self.name_width);
        terminal::print(line.trim_end())
    }
}

/// The longest run that was finished, with its best time.
fn longest_run(summary: &Summary) -> Option<String> {
    let length = summary.measurements.last()?.generations;
    let runs = summary.measurements.iter().filter(|row| row.generations == length);
    let time = runs.map(|row| row.time).min()?;
    Some(format!("{:5} in {:>8}", power_of_ten_or_grouped(length), duration(time)))
}

/// Such as `tiles, hashlife from 10^4`.
fn leads(summary: &Summary) -> String {
    let Some((first, later)) = summary.leads.split_first() else { return "-".into() };
    let mut text = first.runner.to_string();
    for lead in later {
        text += &format!(", {} from {}", lead.runner, power_of_ten_or_grouped(lead.generations));
    }
    text
}

/// A sentence for each engine that overtakes another on some pattern.
pub(super) fn overtakings(report: &Report, runners: &[Runner]) -> Vec<String> {
    let patterns = counted(report.summaries().len() as u64, "pattern");
    let mut sentences = Vec::new();
    for &runner in runners {
        for other in runners {
            let all = report.summaries().iter().flat_map(|summary| &summary.overtakings);
            let of_pair =
                all.filter(|overtaking| overtaking.runner == runner && overtaking.overtaken.contains(other));
            let mut lengths: Vec<u64> = of_pair.map(|overtaking| overtaking.generations).collect();
            lengths.sort_unstable();
            if let Some(range) = describe_range(&lengths) {
                sentences.push(format!(
                    "{runner} overtakes {other} on {} of {patterns}, at {range}.",
                    lengths.len()
                ));
            }
        }
    }
    sentences
}

fn describe_range(ascending: &[u64]) -> Option<String> {
    let least = power_of_ten_or_grouped(*ascending.first()?);
    let most = power_of_ten_or_grouped(*ascending.last()?);
    let median = power_of_ten_or_grouped(ascending[ascending.len() / 2]);
    Some(if least == most {
        format!("{least} generations")
    } else {
        format!("{least} to {most} generations (median {median})")
    })
}

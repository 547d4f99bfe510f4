//! A report as a chart: lines for a few patterns, and rows for many.

use super::{Measurement, Runner, Summary};
use crate::chart::{Axis, Chart, Column, Dot, Line, Mark, Panel, RowChart};
use crate::digits::{grouped, power_of_ten_or_grouped};

/// With more patterns than this, their lines could not be told apart.
const MOST_PATTERNS_AS_LINES: usize = 3;
/// A longer name loses its start.
const LONGEST_NAME: usize = 40;

pub(super) fn svg(summaries: &[Summary]) -> String {
    if summaries.len() <= MOST_PATTERNS_AS_LINES { as_lines(summaries) } else { as_rows(summaries) }
}

fn as_lines(summaries: &[Summary]) -> String {
    let labelled = |summary: &Summary, text: String| match summaries {
        [_] => text,
        _ => format!("{}, {text}", summary.pattern),
    };
    let point = |row: &Measurement| (row.generations as f64, row.seconds());
    let mut lines = Vec::new();
    let mut marks = Vec::new();
    for summary in summaries {
        for runner in runners(&summary.measurements) {
            let points = summary.measurements.iter().filter(|row| row.runner == runner).map(point).collect();
            lines.push(Line::<Vec<_>> { label: labelled(summary, runner.to_string()), points });
        }
        for overtaking in &summary.overtakings {
            let is_its_run = |row: &&Measurement| {
                row.runner == overtaking.runner && row.generations == overtaking.generations
            };
            if let Some((x, y)) = summary.measurements.iter().find(is_its_run).map(point) {
                marks.push(Mark { x, y, note: labelled(summary, overtaking.to_string()) });
            }
        }
    }
    let title = match summaries {
        [only] => format!("{}: time to reach a generation", only.pattern),
        _ => "Time to reach a generation".into(),
    };
    Chart { title: &title, x: Axis::Log("generations"), y: Axis::Log("seconds"), lines }
        .with_marks(&marks)
        .to_string()
}

/// The rows go by population, which is what most times follow.
fn as_rows(summaries: &[Summary]) -> String {
    let mut summaries: Vec<&Summary> = summaries.iter().collect();
    summaries.sort_by_key(|summary| summary.population);
    let measurements: Vec<&Measurement> =
        summaries.iter().flat_map(|summary| &summary.measurements).collect();
    let runners = runners(measurements.iter().copied());
    let series = |runner: Runner| runners.iter().position(|&other| other == runner).unwrap_or(0);
    let compared_length = usual_length(&measurements);

    let mut times = Vec::new();
    let mut leaders = Vec::new();
    for (row, summary) in summaries.iter().enumerate() {
        for run in &summary.measurements {
            if run.generations == compared_length {
                times.push(Dot { row, series: series(run.runner), value: run.seconds() });
            }
            let lead = summary.leads.iter().rfind(|lead| lead.generations <= run.generations);
            if lead.is_some_and(|lead| lead.runner == run.runner) {
                leaders.push(Dot { row, series: series(run.runner), value: run.generations as f64 });
            }
        }
    }

    let folder = common_folder(&summaries);
    let column = |heading, text: &dyn Fn(&Summary) -> Option<String>| {
        let texts = summaries.iter().map(|summary| text(summary).unwrap_or_else(|| "-".into()));
        Column { heading, texts: texts.collect() }
    };
    let times_label = format!("seconds for {} generations", power_of_ten_or_grouped(compared_length));
    let chart = RowChart {
        title: &format!("{} patterns, and the fastest engine for each", grouped(summaries.len() as u64)),
        series: runners.iter().map(Runner::to_string).collect(),
        columns: vec![
            column("pattern", &|summary| Some(shortened(&summary.pattern[folder.len()..]))),
            column("period", &|summary| summary.period.map(grouped)),
            column("size", &|summary| {
                summary.bounds.map(|bounds| format!("{}×{}", bounds.width, bounds.height))
            }),
            column("cells", &|summary| Some(grouped(summary.population))),
        ],
        panels: vec![
            Panel { axis: Axis::Log(&times_label), dots: times },
            Panel { axis: Axis::Log("the fastest, by generations"), dots: leaders },
        ],
    };
    chart.to_string()
}

/// The runners that have a measurement, in their usual order.
fn runners<'a>(measurements: impl IntoIterator<Item = &'a Measurement> + Clone) -> Vec<Runner> {
    let is_measured = |&runner: &Runner| measurements.clone().into_iter().any(|row| row.runner == runner);
    Runner::ALL.iter().copied().filter(is_measured).collect()
}

/// The longest run that has at least three quarters as many measurements as the shortest.
fn usual_length(measurements: &[&Measurement]) -> u64 {
    let mut lengths: Vec<u64> = measurements.iter().map(|row| row.generations).collect();
    lengths.sort_unstable();
    let mut by_length = lengths.chunk_by(|a, b| a == b).peekable();
    let of_shortest = by_length.peek().map_or(0, |runs| runs.len());
    by_length.rfind(|runs| 4 * runs.len() >= 3 * of_shortest).map_or(0, |runs| runs[0])
}

/// The longest start of all the names that ends in `/`.
fn common_folder<'a>(summaries: &[&'a Summary]) -> &'a str {
    let first = summaries.first().map_or("", |summary| &summary.pattern);
    let mut folders = first.rmatch_indices('/').map(|(slash, _)| &first[..=slash]);
    folders.find(|folder| summaries.iter().all(|summary| summary.pattern.starts_with(folder))).unwrap_or("")
}

fn shortened(name: &str) -> String {
    match name.chars().count().checked_sub(LONGEST_NAME) {
        Some(excess @ 1..) => "…".chars().chain(name.chars().skip(excess + 1)).collect(),
        _ => name.to_owned(),
    }
}

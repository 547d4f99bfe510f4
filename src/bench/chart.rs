//! A report as a chart: lines for a few patterns, and rows for many.

use super::table::{FIGURES, Table};
use super::{Measurement, Runner, Summary};
use crate::chart::{Axis, Chart, Column, Dot, Line, Mark, Panel, RowChart};
use crate::digits::{grouped, power_of_ten_or_grouped};

/// With more patterns than this, their lines could not be told apart.
const MOST_PATTERNS_AS_LINES: usize = 3;
/// A longer name loses its start.
const LONGEST_NAME: usize = 40;

pub(super) fn svg(summaries: &[Summary]) -> String {
    if summaries.len() <= MOST_PATTERNS_AS_LINES {
        as_lines(summaries)
    } else {
        as_rows(&Table::new(summaries))
    }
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
        for runner in Table::new(std::slice::from_ref(summary)).runners {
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
fn as_rows(table: &Table) -> String {
    let mut summaries: Vec<&Summary> = table.summaries.iter().collect();
    summaries.sort_by_key(|summary| summary.population);
    let runners = &table.runners;
    let series = |runner: Runner| runners.iter().position(|&other| other == runner).unwrap_or(0);
    let compared_length = table.generations;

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

    let figures: Vec<_> = summaries.iter().map(|summary| table.figures(summary)).collect();
    let column = |(index, heading): (usize, &'static str)| Column {
        heading,
        texts: figures.iter().map(|row| shortened(&row[index])).collect(),
    };
    let times_label = format!("seconds for {} generations", power_of_ten_or_grouped(compared_length));
    let chart = RowChart {
        title: &format!("{} patterns, and the fastest engine for each", grouped(summaries.len() as u64)),
        series: runners.iter().map(Runner::to_string).collect(),
        columns: FIGURES.into_iter().enumerate().map(column).collect(),
        panels: vec![
            Panel { axis: Axis::Log(&times_label), dots: times },
            Panel { axis: Axis::Log("the fastest, by generations"), dots: leaders },
        ],
    };
    chart.to_string()
}

fn shortened(name: &str) -> String {
    match name.chars().count().checked_sub(LONGEST_NAME) {
        Some(excess @ 1..) => "…".chars().chain(name.chars().skip(excess + 1)).collect(),
        _ => name.to_owned(),
    }
}

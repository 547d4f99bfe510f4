//! A report as CSV, JSON, Markdown or a chart, and the files that it goes to.

use std::path::{Path, PathBuf};

use serde::Serialize;
use sparselife::Rect;
use sparselife::analysis::Stream;
use sparselife::bench::{Measurement, Report, Runner};

use crate::failure::{Failure, Outcome};
use crate::json;
use crate::output::Output;

/// One `-o FILE`.
pub(super) struct ResultFile {
    pub(super) output: Output,
    format: ResultFormat,
}

/// The files at `paths`, checked as far as can be before the run. A path given twice counts once.
pub(super) fn result_files(paths: &[PathBuf]) -> Outcome<Vec<ResultFile>> {
    let mut files: Vec<ResultFile> = Vec::new();
    for path in paths {
        if files.iter().all(|file| file.output.path() != path) {
            let format = ResultFormat::from_path(path)?;
            files.push(ResultFile { output: Output::checked(path)?, format });
        }
    }
    Ok(files)
}

impl ResultFile {
    pub(super) fn save(&self, report: &Report) -> Outcome {
        let bytes = self.format.bytes(report)?;
        self.output.write_or_rescue(self.format.ending(), |out| Ok(out.write_all(&bytes)?))
    }
}

#[derive(Clone, Copy)]
pub(super) enum ResultFormat {
    Csv,
    /// With a line for each pattern, and not for each run.
    TableCsv,
    Json,
    Markdown,
    Svg,
    Png,
}

impl ResultFormat {
    fn from_path(path: &Path) -> Outcome<Self> {
        let ending = path.extension().unwrap_or_default();
        let formats = [Self::Csv, Self::Json, Self::Markdown, Self::Svg, Self::Png];
        formats.into_iter().find(|format| ending.eq_ignore_ascii_case(format.ending())).ok_or_else(|| {
            Failure::Message(format!(
                "{}: the name must end in .md, .png, .csv, .json or .svg",
                path.display()
            ))
        })
    }

    fn ending(self) -> &'static str {
        match self {
            Self::Csv | Self::TableCsv => "csv",
            Self::Markdown => "md",
            Self::Png => "png",
            Self::Json => "json",
            Self::Svg => "svg",
        }
    }

    pub(super) fn bytes(self, report: &Report) -> Outcome<Vec<u8>> {
        let text = match self {
            Self::Csv => report.to_csv(),
            Self::TableCsv => report.table().to_csv(),
            Self::Json => json::text(&json_rows(report))? + "\n",
            Self::Markdown => report.table().to_markdown(),
            Self::Svg => report.to_svg(),
            Self::Png => return Ok(report.to_png()?),
        };
        Ok(text.into_bytes())
    }
}

/// A measurement, with what its pattern's summary adds.
#[derive(Serialize)]
struct JsonRow<'a> {
    #[serde(flatten)]
    measurement: &'a Measurement,
    period: Option<u64>,
    bounds: Option<Rect>,
    overtakes: &'a [Runner],
    mechanism_population: Option<u128>,
    streams: &'a [Stream],
}

fn json_rows(report: &Report) -> Vec<JsonRow<'_>> {
    let mut rows = Vec::new();
    for summary in report.summaries() {
        for measurement in &summary.measurements {
            let overtakes = summary
                .overtakings
                .iter()
                .find(|found| {
                    found.runner == measurement.runner && found.generations == measurement.generations
                })
                .map_or(&[][..], |overtaking| &overtaking.overtaken);
            rows.push(JsonRow {
                measurement,
                period: summary.period,
                bounds: summary.bounds,
                overtakes,
                mechanism_population: summary.mechanism_population,
                streams: &summary.streams,
            });
        }
    }
    rows
}

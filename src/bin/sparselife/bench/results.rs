//! A report as CSV, JSON or a chart, and the files that it goes to.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use sparselife::Rect;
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
        let text = self.format.text(report)?;
        self.output.write_or_rescue(self.format.ending(), |out| Ok(out.write_all(text.as_bytes())?))
    }
}

#[derive(Clone, Copy)]
pub(super) enum ResultFormat {
    Csv,
    Json,
    Svg,
}

impl ResultFormat {
    fn from_path(path: &Path) -> Outcome<Self> {
        let ending = path.extension().unwrap_or_default();
        let formats = [Self::Csv, Self::Json, Self::Svg];
        formats.into_iter().find(|format| ending.eq_ignore_ascii_case(format.ending())).ok_or_else(|| {
            Failure::Message(format!("{}: the name must end in .csv, .json or .svg", path.display()))
        })
    }

    fn ending(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Svg => "svg",
        }
    }

    pub(super) fn text(self, report: &Report) -> io::Result<String> {
        Ok(match self {
            Self::Csv => report.to_csv(),
            Self::Json => json::text(&json_rows(report))? + "\n",
            Self::Svg => report.to_svg(),
        })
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
            rows.push(JsonRow { measurement, period: summary.period, bounds: summary.bounds, overtakes });
        }
    }
    rows
}

//! `bench`.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use sparselife::bench::{Benchmark, Measurement, Overtaking, Report, Runner};

use crate::arguments::{Count, Named, Seconds};
use crate::input;
use crate::records::record;
use crate::waiting::interruptible;

/// Times the engines on `patterns`, for runs that get ten times longer each, and compares their cells.
///
/// Each pattern is anything that `Pattern` takes; with none, they are three glider guns. `engines` are some
/// of "hashset", "bounded", "tiles", "hashlife" and "auto"; by default all. One that takes more than
/// `allowance` seconds, by default 1, is given no longer run. The last run has `max_generations`, by default
/// 10**18.
#[pyfunction]
#[pyo3(signature = (*patterns, engines=None, allowance=None, max_generations=None))]
pub(crate) fn bench<'py>(
    patterns: &Bound<'py, PyTuple>,
    engines: Option<Vec<Named<Runner>>>,
    allowance: Option<Seconds>,
    max_generations: Option<Count>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut benchmark = Benchmark::new();
    for (number, source) in (1..).zip(patterns) {
        let pattern = input::read(&source, None)?.into_pattern();
        let name = match pattern.name() {
            _ if source.is_instance_of::<PyString>() => source.to_string(),
            Some(name) => name.to_owned(),
            None => format!("pattern {number}"),
        };
        benchmark = benchmark.pattern(name, &pattern);
    }
    if let Some(engines) = engines {
        benchmark = benchmark.runners(engines.into_iter().map(|engine| engine.0));
    }
    if let Some(Seconds(allowance)) = allowance {
        benchmark = benchmark.allowance(allowance);
    }
    if let Some(Count(generations)) = max_generations {
        benchmark = benchmark.max_generations(generations);
    }
    let report = interruptible(patterns.py(), None, |control| benchmark.control(control).run())?;
    report_record(patterns.py(), &report)
}

fn report_record<'py>(py: Python<'py>, report: &Report) -> PyResult<Bound<'py, PyAny>> {
    let measurements = report.measurements().iter().map(|run| measurement_record(py, run));
    let mut overtakings = Vec::new();
    for summary in report.summaries() {
        for overtaking in &summary.overtakings {
            overtakings.push(overtaking_record(py, &summary.pattern, overtaking)?);
        }
    }
    record!(
        py,
        BenchReport {
            measurements: PyTuple::new(py, measurements.collect::<PyResult<Vec<_>>>()?)?,
            overtakings: PyTuple::new(py, overtakings)?,
            stops: texts(py, report.stops())?,
            disagreements: texts(py, report.disagreements())?,
            _csv: report.to_csv(),
            _svg: report.to_svg(),
            _png: py.detach(|| report.to_png().ok()),
            _tables: (report.table().to_string(), report.table().to_markdown(), report.table().to_csv()),
        }
    )
}

fn measurement_record<'py>(py: Python<'py>, run: &Measurement) -> PyResult<Bound<'py, PyAny>> {
    record!(
        py,
        Measurement {
            pattern: &run.pattern,
            engine: run.runner.to_string(),
            generations: run.generations,
            population: run.population,
            seconds: run.time.as_secs_f64(),
            memory: run.memory,
        }
    )
}

fn overtaking_record<'py>(
    py: Python<'py>,
    pattern: &str,
    overtaking: &Overtaking,
) -> PyResult<Bound<'py, PyAny>> {
    record!(
        py,
        Overtaking {
            pattern: pattern,
            engine: overtaking.runner.to_string(),
            overtaken: texts(py, &overtaking.overtaken)?,
            generations: overtaking.generations,
        }
    )
}

fn texts<'py>(py: Python<'py>, values: &[impl ToString]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, values.iter().map(ToString::to_string))
}

//! `Findings`, their file, and a search on this machine.

use std::mem;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyRange, PyType};
use sparselife::search::{FailedSave, Findings, Growing, LongLived, Search, SearchFile, Symmetry};
use sparselife::{Control, Error, Progress, Rule};

use crate::arguments::{Count, Named};
use crate::errors::{OrRaise, exception};
use crate::input;
use crate::records::{counter, record};
use crate::turns::lock;
use crate::waiting::watched;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// A save that failed, on its way from the search's threads to the caller's.
struct Unsaved {
    error: Error,
    findings: Findings,
    is_last: bool,
}

/// Runs the soups `first` to `first + count - 1` on this machine, and adds them to `findings`, however it ends.
/// With `patterns`, it runs those instead.
///
/// If `file` cannot be saved, `rescue` is called with the exception, the findings, and whether it was the last
/// save. `sparselife.search` explains the other arguments.
#[pyfunction]
#[pyo3(signature = (findings, *, count, seed, first, symmetry, rule, max_memory, threads, file, progress, rescue, patterns=None))]
pub(crate) fn search(
    findings: &Bound<'_, PyFindings>,
    count: Count,
    seed: String,
    first: Count,
    symmetry: Named<Symmetry>,
    rule: Option<Named<Rule>>,
    max_memory: Option<Count>,
    threads: Option<Count>,
    file: Option<PathBuf>,
    progress: Option<&Bound<'_, PyAny>>,
    rescue: &Bound<'_, PyAny>,
    patterns: Option<&Bound<'_, PyAny>>,
) -> PyResult<()> {
    let py = findings.py();
    let numbers = numbers(first, count)?;
    let mut search = Search::new().seed(seed).symmetry(symmetry.0);
    let patterns = patterns.map(|patterns| input::read_all(patterns, rule)).transpose()?;
    if let Some(Named(rule)) = rule {
        search = search.rule(rule);
    }
    search = search.threads(threads.map_or(0, Count::as_usize));
    if let Some(file) = file {
        search = search.file(file);
    }

    // The search's threads leave a failed save here, and the caller's thread passes it on to Python.
    let unsaved: Arc<Mutex<Option<Unsaved>>> = Arc::default();
    let shared = unsaved.clone();
    search = search.on_failed_save(move |FailedSave { error, findings, is_last, .. }| {
        *lock(&shared) = Some(Unsaved { error, findings: findings.clone(), is_last });
    });
    let rescue_unsaved = || {
        let Some(Unsaved { error, findings, is_last }) = lock(&unsaved).take() else { return Ok(()) };
        rescue.call1((exception(error), PyFindings(findings), is_last)).map(drop)
    };

    // Likewise their count.
    let soups_left = Arc::new(AtomicU64::new(count.0));
    let shared = soups_left.clone();
    let note = move |now: Progress| shared.store(now.total.saturating_sub(now.done), Ordering::Relaxed);

    let mut last_report = Instant::now();
    let report = || {
        rescue_unsaved()?;
        if let Some(progress) = progress.filter(|_| last_report.elapsed() >= PROGRESS_INTERVAL) {
            progress.call1((count.0 - soups_left.load(Ordering::Relaxed), count.0))?;
            last_report = Instant::now();
        }
        Ok(())
    };
    let mut found = mem::take(&mut findings.try_borrow_mut()?.0);
    let work = |control: Control<'static>| {
        let control = control.max_memory(max_memory.map(|bytes| bytes.0)).on_progress(note);
        match patterns {
            Some(patterns) => search.extend_with_patterns(&mut found, patterns.into_iter().map(Ok), control),
            None => search.extend(&mut found, numbers, control),
        }
    };
    let outcome = watched(py, None, work, report);
    findings.try_borrow_mut()?.0 = found;

    let saved = rescue_unsaved();
    let Err(stop) = outcome else { return saved };
    if let Err(failure) = saved {
        stop.set_cause(py, Some(failure));
    }
    Err(stop)
}

fn numbers(Count(first): Count, Count(count): Count) -> PyResult<Range<u64>> {
    let too_large = || PyOverflowError::new_err("first and count may add up to at most 2**64 - 1");
    Ok(first..first.checked_add(count).ok_or_else(too_large)?)
}

/// What a search has found. `Findings()` has no soups, and merges with any others.
///
/// Every soup is in the `census`, or among those that are `growing` or `unknown`. `Pattern("soup:" + seed)`
/// makes one again, or `Pattern(f"soup:{symmetry}:{seed}")` a symmetric one.
#[pyclass(name = "Findings", module = "sparselife", eq)]
#[derive(PartialEq)]
pub(crate) struct PyFindings(Findings);

#[pymethods]
impl PyFindings {
    #[new]
    fn new() -> Self {
        Self(Findings::default())
    }

    /// Reads a file that `save`, `search` or the command line has written.
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| Findings::open(path)).map(Self).or_raise()
    }

    /// Writes the findings as JSON. A file is replaced only if these findings have all of its soups.
    fn save(this: &Bound<'_, Self>, path: PathBuf) -> PyResult<()> {
        // Other threads may merge into the original meanwhile.
        let findings = this.borrow().0.clone();
        this.py().detach(|| findings.save(path)).or_raise()
    }

    /// Adds `other`, in place. The result is exactly what one search of all the seeds would give.
    ///
    /// If the two have a seed in common, or differ in rule or symmetry, or a count would pass 2**64 - 1,
    /// it raises ValueError and adds nothing.
    fn merge(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<()> {
        let other = other.borrow().0.clone();
        this.try_borrow_mut()?.0.merge(other).or_raise()
    }

    /// The number of soups.
    #[getter]
    fn soups(&self) -> u64 {
        self.0.soups()
    }

    /// The rule that the soups were run under.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The symmetry of the soups, or None if they were not made from seeds.
    #[getter]
    fn symmetry(&self) -> Option<String> {
        self.0.symmetry().map(|symmetry| symmetry.to_string())
    }

    /// The seeds that were run: pairs of a root, and a range of the numbers that follow it.
    #[getter]
    fn ranges<'py>(&self, py: Python<'py>) -> PyResult<Vec<(&str, Bound<'py, PyAny>)>> {
        self.0.ranges().map(|(root, numbers)| Ok((root, range(py, numbers)?))).collect()
    }

    /// The seeds that are missing between those of `ranges`, in the same form.
    #[getter]
    fn gaps<'py>(&self, py: Python<'py>) -> PyResult<Vec<(&str, Bound<'py, PyAny>)>> {
        self.0.gaps().into_iter().map(|(root, numbers)| Ok((root, range(py, numbers)?))).collect()
    }

    /// A Counter of the objects that the soups left, by apgcode.
    #[getter]
    fn census<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        counter(py, self.0.census())
    }

    /// The common names of those objects that have one, by apgcode.
    #[getter]
    fn names<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.census().entries().filter_map(|entry| Some((&entry.apgcode, entry.name?))).into_py_dict(py)
    }

    /// The first three seeds whose soups leave this object.
    fn samples(&self, apgcode: &str) -> &[String] {
        self.0.samples(apgcode)
    }

    /// The ten soups that take longest to settle, the longest first.
    #[getter]
    fn longest<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let convert = |soup: &LongLived| record!(py, LongLived { seed: &soup.seed, lifespan: soup.lifespan });
        self.0.longest().iter().map(convert).collect()
    }

    /// The soups that are proved to grow for ever. They add nothing to the census.
    #[getter]
    fn growing<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let convert = |soup: &Growing| {
            record!(py, Growing { seed: &soup.seed, kind: soup.kind.to_string(), period: soup.period })
        };
        self.0.growing().iter().map(convert).collect()
    }

    /// The seeds of the soups about which nothing was proved.
    #[getter]
    fn unknown(&self) -> &[String] {
        self.0.unknown()
    }

    /// The ranges of those numbers, from `first` on, whose soups are not here yet.
    fn _missing<'py>(
        &self,
        py: Python<'py>,
        seed: &str,
        first: Count,
        count: Count,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let missing = self.0.missing(seed, numbers(first, count)?);
        missing.into_iter().map(|numbers| range(py, numbers)).collect()
    }

    fn __repr__(&self) -> String {
        let (soups, kinds, rule) = (self.0.soups(), self.0.census().entries().len(), self.0.rule());
        format!("<Findings: soups {soups}, kinds of object {kinds}, rule {rule}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let json = serde_json::to_string(&self.0).or_raise()?;
        Ok((py.get_type::<Self>().getattr("_from_json")?, (json,)))
    }

    #[classmethod]
    fn _from_json(_class: &Bound<'_, PyType>, json: &str) -> PyResult<Self> {
        serde_json::from_str(json).map(Self).or_raise()
    }
}

/// The file of a search, which no other search can use until `close`.
#[pyclass(name = "SearchFile", module = "sparselife._native")]
pub(crate) struct PySearchFile(Option<SearchFile>);

#[pymethods]
impl PySearchFile {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let file = py.detach(|| SearchFile::lock(path)).or_raise()?;
        Ok(Self(Some(file)))
    }

    fn read(&self, py: Python<'_>) -> PyResult<PyFindings> {
        let file = self.file()?;
        py.detach(|| file.read()).map(PyFindings).or_raise()
    }

    fn save(&self, findings: &Bound<'_, PyFindings>) -> PyResult<()> {
        let file = self.file()?;
        let copy = findings.borrow().0.clone();
        findings.py().detach(|| file.save(&copy)).or_raise()
    }

    fn close(&mut self) {
        self.0 = None;
    }
}

impl PySearchFile {
    fn file(&self) -> PyResult<&SearchFile> {
        self.0.as_ref().ok_or_else(|| PyValueError::new_err("the search's file is closed"))
    }
}

/// Python's `range`. PyO3's own holds no more than an `isize`.
fn range(py: Python<'_>, numbers: Range<u64>) -> PyResult<Bound<'_, PyAny>> {
    py.get_type::<PyRange>().call1((numbers.start, numbers.end))
}

//! `Series`.

use pyo3::prelude::*;
use sparselife::analysis::{Sample, Series};

use crate::arguments::{Count, PyRect, Seconds};
use crate::classes::PyUniverse;
use crate::errors::OrRaise;
use crate::records::record;
use crate::turns::Turns;
use crate::waiting::interruptible;

/// The population and the bounds along a run, with a sample after `every` generations. A notebook plots it.
#[pyclass(name = "Series", module = "sparselife", frozen)]
pub(crate) struct PySeries(Turns<Series>);

#[pymethods]
impl PySeries {
    #[new]
    #[pyo3(signature = (every=Count(1)), text_signature = "(every=1)")]
    fn new(every: Count) -> Self {
        Self(Turns::new(Series::every(every.0)))
    }

    /// Advances `universe` by `generations`, and adds samples: at the start, after each interval, and where it stops.
    #[pyo3(signature = (universe, generations, *, time_limit=None))]
    fn record(
        &self,
        py: Python<'_>,
        universe: &PyUniverse,
        generations: Count,
        time_limit: Option<Seconds>,
    ) -> PyResult<()> {
        self.0.take(py, |series| {
            universe.universe.take(py, |universe| {
                interruptible(py, time_limit, |control| series.record_with(universe, generations.0, control))
            })
        })
    }

    /// The samples so far.
    #[getter]
    fn samples<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let convert = |Sample { generation, population, bounds, .. }| {
            record!(py, Sample { generation: generation, population: population, bounds: bounds.map(PyRect) })
        };
        self.0.take(py, |series| Ok(series.samples().to_vec()))?.into_iter().map(convert).collect()
    }

    /// The samples as CSV, with a header.
    fn to_csv(&self, py: Python<'_>) -> PyResult<String> {
        self.text(py, |series, out| series.write_csv(out))
    }

    /// A plot of the population, the width and the height, as SVG.
    #[pyo3(signature = (title=""))]
    fn to_svg(&self, py: Python<'_>, title: &str) -> PyResult<String> {
        self.text(py, |series, out| series.write_svg(title, out))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        self.to_svg(py, "")
    }
}

impl PySeries {
    fn text(
        &self,
        py: Python<'_>,
        write: impl FnOnce(&Series, &mut Vec<u8>) -> sparselife::Result<()>,
    ) -> PyResult<String> {
        let mut bytes = Vec::new();
        self.0.take(py, |series| write(series, &mut bytes).or_raise())?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

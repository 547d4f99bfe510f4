//! `aim`, `combine`, `find` and `collide`.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sparselife::analysis::Flight;
use sparselife::construct::{self, Collision, Found, Match};
use sparselife::{Orientation, Pattern, Placement, Rule};

use crate::analysis::{flight_record, identity_record};
use crate::arguments::{Count, Named, PyRect, Seconds};
use crate::classes::PyPattern;
use crate::errors::{OrRaise, warn, wrong_type};
use crate::input;
use crate::records::record;
use crate::waiting::interruptible;

/// The `Placement` that puts a spaceship on `flight`, or for a gun, the ship of its first stream.
///
/// `flight` is a `Flight`, (direction, lane, timing), or a text such as "se,-1,40". Give the placement to
/// `Pattern.placed`, for this pattern and for whatever should go along with it.
#[pyfunction]
pub(crate) fn aim<'py>(
    pattern: &Bound<'py, PyAny>,
    flight: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = pattern.py();
    let flight = read_flight(flight)?;
    let pattern = input::read(pattern, None)?.into_pattern();
    let placement = interruptible(py, None, |control| construct::aim(&pattern, flight, control))?;
    let Placement { generations, orientation, shift } = placement;
    record!(py, Placement { generations: generations, orientation: orientation.to_string(), shift: shift })
}

fn read_flight(value: &Bound<'_, PyAny>) -> PyResult<Flight> {
    if let Ok(text) = value.extract::<&str>() {
        return text.parse::<Flight>().or_raise();
    }
    let Ok(fields) = value.cast::<PyTuple>() else {
        return Err(wrong_type("a Flight, (direction, lane, timing) or such a text", value));
    };
    let fields: Vec<String> = fields.iter().map(|field| field.to_string()).collect();
    fields.join(",").parse::<Flight>().or_raise()
}

/// A `Placement` from Python.
pub(crate) fn placement(value: &Bound<'_, PyAny>) -> PyResult<Placement> {
    let (Count(generations), Named::<Orientation>(orientation), shift) = value.extract()?;
    Ok(Placement { generations, orientation, shift })
}

/// Puts patterns together where they are, and warns if they overlap.
///
/// They must have one rule, unless `rule` gives it. A name, a code or typed cells take the rule of the others.
#[pyfunction]
#[pyo3(signature = (*parts, rule=None))]
pub(crate) fn combine(parts: &Bound<'_, PyTuple>, rule: Option<Named<Rule>>) -> PyResult<PyPattern> {
    let patterns = input::read_together(parts, rule)?;
    let combined = interruptible(parts.py(), None, |control| construct::combine(&patterns, control))?;
    if let Some(bounds) = combined.overlap.bounds() {
        let cells = combined.overlap.population();
        warn(parts.py(), &[format!("the parts overlap in {cells} of their cells, within {bounds}")])?;
    }
    Ok(PyPattern(combined.pattern))
}

/// Finds each set of cells in `pattern` that is `object`, in any orientation and phase, with no live cell next to it.
///
/// Both are anything that `Pattern` takes. The object runs under the rule of the pattern.
#[pyfunction]
#[pyo3(signature = (object, pattern, *, max_memory=None, time_limit=None))]
pub(crate) fn find(
    object: &Bound<'_, PyAny>,
    pattern: &Bound<'_, PyAny>,
    max_memory: Option<Count>,
    time_limit: Option<Seconds>,
) -> PyResult<PyFound> {
    let py = pattern.py();
    let object = input::read(object, None)?.into_pattern();
    let pattern = input::read(pattern, None)?.into_pattern();
    let mut found = PyFound { object, pattern, max_memory, time_limit, count: 0 };
    found.count = found.with(py, |found| Ok(found.count()))?;
    Ok(found)
}

/// The places at which an object is, from `find`.
#[pyclass(name = "Found", module = "sparselife", frozen)]
pub(crate) struct PyFound {
    // The library's `Found` keeps the control that it was made under, and each call here has its own. So each call
    // searches again.
    object: Pattern,
    pattern: Pattern,
    max_memory: Option<Count>,
    time_limit: Option<Seconds>,
    /// The number of matches. They are counted without being listed.
    #[pyo3(get)]
    count: u128,
}

#[pymethods]
impl PyFound {
    /// The matches, from the top down.
    fn matches<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let convert = |Match { bounds, orientation, phase, .. }| {
            py.check_signals()?;
            record!(py, Match { bounds: PyRect(bounds), orientation: orientation.to_string(), phase: phase })
        };
        self.with(py, |found| found.matches())?.into_iter().map(convert).collect()
    }

    /// The cells of all the matches.
    fn matched(&self, py: Python<'_>) -> PyResult<PyPattern> {
        self.with(py, |found| found.matched()).map(PyPattern)
    }

    /// The pattern without the matches.
    fn removed(&self, py: Python<'_>) -> PyResult<PyPattern> {
        self.with(py, |found| found.removed()).map(PyPattern)
    }

    /// The pattern with `other` in the place of each match, advanced, turned and moved as the object was.
    ///
    /// If a replacement would share a cell with its neighbours, it raises ValueError.
    fn replaced(&self, other: &Bound<'_, PyAny>) -> PyResult<PyPattern> {
        let replacement = input::read(other, None)?.into_pattern();
        self.with(other.py(), |found| found.replaced(&replacement)).map(PyPattern)
    }

    fn __repr__(&self) -> String {
        format!("<Found: count {}>", self.count)
    }
}

impl PyFound {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Found) -> sparselife::Result<T> + Send,
    ) -> PyResult<T> {
        interruptible(py, self.time_limit, |control| {
            let control = control.max_memory(self.max_memory.map(|bytes| bytes.0));
            work(construct::find(&self.object, &self.pattern, control)?)
        })
    }
}

/// Lists the ways in which `ship`, from any direction, can hit `target`: a still life, an oscillator or a ship.
///
/// The cleanest outcomes come first, and among equal ones the quickest. The target stays where it is.
#[pyfunction]
#[pyo3(signature = (ship, target, *, rule=None, max_memory=None, time_limit=None))]
pub(crate) fn collide<'py>(
    ship: &Bound<'py, PyAny>,
    target: &Bound<'py, PyAny>,
    rule: Option<Named<Rule>>,
    max_memory: Option<Count>,
    time_limit: Option<Seconds>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let py = ship.py();
    let pair = input::read_together([ship.clone(), target.clone()], rule)?;
    let collisions = interruptible(py, time_limit, |control| {
        construct::collide(&pair[0], &pair[1], control.max_memory(max_memory.map(|bytes| bytes.0)))
    })?;
    let convert = |collision: Collision| {
        record!(
            py,
            Collision {
                flight: flight_record(py, Some(collision.flight))?,
                contact: collision.contact,
                settling_time: collision.settling_time(),
                is_target_unharmed: collision.is_target_unharmed,
                outcome: identity_record(py, &collision.outcome)?,
                pattern: PyPattern(collision.pattern),
            }
        )
    };
    collisions.into_iter().map(convert).collect()
}

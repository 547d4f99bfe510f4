//! `identify` and `objects`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sparselife::Rule;
use sparselife::analysis::{self, Filter, Flight, Identifier, Identity, Object, Oscillation, Stream};
use sparselife::bounded::Board;
use sparselife::format::Loaded;

use crate::arguments::{self, Count, Named, PyRect, Seconds};
use crate::classes::PyPattern;
use crate::input;
use crate::records::{counter, record};
use crate::waiting::interruptible;

/// Says what `pattern` does: whether it is a still life, oscillator, spaceship or gun, or how it ends.
///
/// `pattern` is anything that `Pattern` takes. Nested lists and arrays run on the infinite board too, unless
/// `edges` is "dead" or "torus".
///
/// The kind is "unknown" if nothing is proved by `max_generations`. The default is 2**20, or fewer once a few
/// seconds' worth of work is spent.
#[pyfunction]
#[pyo3(signature = (pattern, *, rule=None, edges=None, max_generations=None, max_memory=None, time_limit=None))]
pub(crate) fn identify<'py>(
    pattern: &Bound<'py, PyAny>,
    rule: Option<Named<Rule>>,
    edges: Option<&str>,
    max_generations: Option<Count>,
    max_memory: Option<Count>,
    time_limit: Option<Seconds>,
) -> PyResult<Bound<'py, PyAny>> {
    let (input, board) = read(pattern, rule, edges)?;
    let mut identifier = Identifier::new();
    if let Some(Count(generations)) = max_generations {
        identifier = identifier.max_generations(generations);
    }
    let identity = interruptible(pattern.py(), time_limit, |control| {
        let control = control.max_memory(max_memory.map(|bytes| bytes.0));
        match &board {
            Some(board) => identifier.identify_board(board, control),
            None => identifier.identify_with(input.pattern(), control),
        }
    })?;
    identity_record(pattern.py(), &identity)
}

/// Splits `pattern` into its still lifes, oscillators and spaceships, from the top down.
///
/// Cells that are none of those yet are listed in groups of the kind "unknown", so each live cell is in
/// exactly one entry. `only` keeps some kinds, names or apgcodes, as in "glider,still-life". The other
/// arguments are as for `identify`.
#[pyfunction]
#[pyo3(signature = (pattern, *, only=None, rule=None, edges=None, max_memory=None, time_limit=None))]
pub(crate) fn objects<'py>(
    pattern: &Bound<'py, PyAny>,
    only: Option<Named<Filter>>,
    rule: Option<Named<Rule>>,
    edges: Option<&str>,
    max_memory: Option<Count>,
    time_limit: Option<Seconds>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (input, board) = read(pattern, rule, edges)?;
    let objects = interruptible(pattern.py(), time_limit, |control| {
        let control = control.max_memory(max_memory.map(|bytes| bytes.0));
        match &board {
            Some(board) => analysis::objects_on_board(board, control),
            None => analysis::objects_with(input.pattern(), control),
        }
    })?;
    let wanted = objects.iter().filter(|object| only.as_ref().is_none_or(|only| only.0.accepts(object)));
    wanted.map(|object| object_record(pattern.py(), object)).collect()
}

/// The address of an object's page in Catagolue, or None if it has none under that rule.
#[pyfunction]
#[pyo3(signature = (apgcode, rule=None))]
pub(crate) fn catagolue_address(apgcode: &str, rule: Option<Named<Rule>>) -> Option<String> {
    sparselife::catalog::catagolue_address(apgcode, rule.map_or(Rule::LIFE, |rule| rule.0))
}

/// Reads `source`. If it has `edges`, given or as a `Board`, the board that it was drawn as comes with it.
fn read(
    source: &Bound<'_, PyAny>,
    rule: Option<Named<Rule>>,
    edges: Option<&str>,
) -> PyResult<(Loaded, Option<Board>)> {
    let (input, own_edges) = input::read_with_edges(source, rule)?;
    let Some(edges) = edges.map(arguments::edges).transpose()?.or(own_edges) else {
        return Ok((input, None));
    };
    if input.board().is_none() {
        return Err(PyValueError::new_err(
            "`edges` needs nested lists or an array; `to_numpy` makes one of a pattern",
        ));
    }
    let board = interruptible(source.py(), None, |control| input.to_board(Some(edges), control))?;
    Ok((input, Some(board)))
}

pub(crate) fn identity_record<'py>(py: Python<'py>, identity: &Identity) -> PyResult<Bound<'py, PyAny>> {
    let streams = identity.streams().iter().map(|stream| stream_record(py, stream));
    record!(
        py,
        Identity {
            kind: identity.kind().to_string(),
            name: identity.name(),
            apgcode: identity.apgcode(),
            period: identity.period(),
            displacement: identity.displacement(),
            speed: identity.speed(),
            lifespan: identity.lifespan(),
            census: identity.census().map(|census| counter(py, census)).transpose()?,
            emitted: identity.emitted().map(|census| counter(py, census)).transpose()?,
            rate: identity.rate(),
            mechanism: identity.mechanism().map(PyRect),
            mechanism_population: identity.mechanism_population(),
            streams: PyTuple::new(py, streams.collect::<PyResult<Vec<_>>>()?)?,
            oscillation: oscillation_record(py, identity.oscillation())?,
            flight: flight_record(py, identity.flight())?,
            rule: identity.rule().to_string(),
            generation: identity.seen().generation,
            population: identity.seen().population,
            bounds: identity.seen().bounds.map(PyRect),
        }
    )
}

fn stream_record<'py>(py: Python<'py>, stream: &Stream) -> PyResult<Bound<'py, PyAny>> {
    record!(
        py,
        Stream {
            name: stream.name(),
            apgcode: stream.apgcode(),
            period: stream.period(),
            displacement: stream.displacement(),
            speed: stream.speed(),
            interval: stream.interval(),
            flight: flight_record(py, stream.flight())?,
            ship: PyPattern(stream.ship().clone()),
        }
    )
}

fn object_record<'py>(py: Python<'py>, object: &Object) -> PyResult<Bound<'py, PyAny>> {
    record!(
        py,
        Object {
            kind: object.kind().to_string(),
            name: object.name(),
            apgcode: object.apgcode(),
            bounds: PyRect(object.bounds()),
            period: object.period(),
            displacement: object.displacement(),
            speed: object.speed(),
            oscillation: oscillation_record(py, object.oscillation())?,
            orientation: object.orientation().map(|orientation| orientation.to_string()),
            phase: object.phase(),
            flight: flight_record(py, object.flight())?,
            pattern: PyPattern(object.pattern().clone()),
        }
    )
}

fn oscillation_record<'py>(
    py: Python<'py>,
    oscillation: Option<&Oscillation>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let Some(oscillation) = oscillation else { return Ok(None) };
    let record = record!(
        py,
        Oscillation {
            heat: oscillation.heat(),
            volatility: oscillation.volatility(),
            rotor: PyPattern(oscillation.rotor().clone()),
            stator: PyPattern(oscillation.stator().clone()),
        }
    );
    record.map(Some)
}

pub(crate) fn flight_record(py: Python<'_>, flight: Option<Flight>) -> PyResult<Option<Bound<'_, PyAny>>> {
    let Some(Flight { direction, lane, timing, variant, .. }) = flight else { return Ok(None) };
    record!(py, Flight { direction: direction.to_string(), lane: lane, timing: timing, variant: variant })
        .map(Some)
}

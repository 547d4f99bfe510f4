//! The details of a pattern that comes back to its shape.

use std::sync::Arc;

use super::identity::Identity;
use crate::analysis::Flight;
use crate::analysis::ash::{Ash, add_to_census, split};
use crate::analysis::naming::{Census, Kind, apgcode};
use crate::analysis::period::{Oscillation, trace_cycle};
use crate::analysis::runner::{Outcome, Runner};
use crate::analysis::series::Sample;
use crate::motion::{Recurrence, Track};
use crate::{Cell, Pattern, catalog};

/// A pattern with more cells than this gets no census.
const MOST_CELLS_TO_COUNT: u128 = 1 << 20;

/// The work allowed for the census of a pattern that is too large for an apgcode, and for measuring an
/// oscillator. Without them the answer is still worth having.
const WORK_FOR_DETAIL: u128 = 2_500_000_000;

/// An oscillator with a longer period is not measured: the work would run out anyway.
const LONGEST_MEASURED_PERIOD: u64 = 1 << 17;

/// The identity of `start`, which comes back to its shape with `recurrence`.
pub(super) fn identity(runner: &mut Runner, start: &Pattern, recurrence: Recurrence) -> Outcome<Identity> {
    runner.lift_allowance();
    let Parts { apgcode, flight, objects } =
        if runner.can_name_objects() { parts(runner, start, recurrence)? } else { Parts::default() };

    let mut census = None;
    if let Some(objects) = objects.filter(|objects| objects.len() > 1) {
        add_to_census(runner, &objects, census.insert(Census::default()))?;
    }
    let mut oscillation = None;
    if Kind::of(recurrence) == Kind::Oscillator && recurrence.period <= LONGEST_MEASURED_PERIOD {
        let measure = |runner: &mut Runner| Oscillation::measure(runner, start, recurrence.period).map(Some);
        oscillation = runner.attempt(WORK_FOR_DETAIL, measure)?;
    }
    Ok(Identity {
        period: Some(recurrence.period),
        displacement: Some(recurrence.displacement),
        name: apgcode.as_ref().and_then(|apgcode| catalog::common_name(apgcode, &runner.rule())),
        apgcode,
        census,
        oscillation,
        flight,
        ..Identity::new(Kind::of(recurrence), runner.rule(), Sample::of(start))
    })
}

/// What the cells of a periodic pattern tell of it, as far as they are few enough to list.
#[derive(Default)]
struct Parts {
    apgcode: Option<String>,
    flight: Option<Flight>,
    objects: Option<Vec<Track>>,
}

fn parts(runner: &mut Runner, start: &Pattern, recurrence: Recurrence) -> Outcome<Parts> {
    let (shape, origin) = runner.shape(start)?;
    let mut parts = Parts::default();
    if let Some(cycle) = trace_cycle(runner, &shape, recurrence, apgcode::MOST_CELLS)? {
        parts.apgcode = apgcode::canonical(runner, &cycle)?;
        let cycle = Arc::new(cycle);
        parts.flight = runner.flight(&Track { cycle: cycle.clone(), origin }, 0);
        parts.objects = Some(split::all(runner, &[Track { cycle, origin: Cell::default() }])?);
    } else if shape.population() <= MOST_CELLS_TO_COUNT {
        // The whole cycle is too large to list, but the cycles of the separate objects may be small.
        parts.objects = runner.attempt(WORK_FOR_DETAIL, |runner| {
            Ash::find(runner, &shape, recurrence.period)?.map(|ash| ash.split(runner)).transpose()
        })?;
    }
    Ok(parts)
}

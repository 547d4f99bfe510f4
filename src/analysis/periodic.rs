//! The details of a pattern that comes back to its shape.

use std::rc::Rc;

use super::ash::{Ash, add_to_census};
use super::census::Census;
use super::cycle::Cycle;
use super::identity::{Identity, Kind};
use super::lab::{Lab, Outcome};
use super::oscillation::Oscillation;
use super::recurrence::Recurrence;
use super::series::Sample;
use super::track::Track;
use super::{apgcode, split};
use crate::{Cell, Pattern, catalog};

/// A pattern with more cells than this gets no census.
const MOST_CELLS_TO_COUNT: u128 = 1 << 20;

/// The work allowed for the census of a pattern that is too large for an apgcode, and for measuring an
/// oscillator. Without them the answer is still worth having.
const WORK_FOR_DETAIL: u128 = 2_500_000_000;

/// An oscillator with a longer period is not measured: the work would run out anyway.
const LONGEST_MEASURED_PERIOD: u64 = 1 << 17;

/// The identity of `start`, which comes back to its shape with `recurrence`.
pub(super) fn identity(lab: &mut Lab, start: &Pattern, recurrence: Recurrence) -> Outcome<Identity> {
    lab.lift_allowance();
    let (shape, _) = lab.shape(start)?;
    let mut apgcode = None;
    let mut objects = None;
    if let Some(cycle) = Cycle::trace(lab, &shape, recurrence, apgcode::MOST_CELLS)? {
        apgcode = apgcode::canonical(lab, &cycle)?;
        objects = Some(split::all(lab, &[Track { cycle: Rc::new(cycle), origin: Cell::default() }])?);
    } else if shape.population() <= MOST_CELLS_TO_COUNT {
        // The whole cycle is too large to list, but the cycles of the separate objects may be small.
        objects = lab.attempt(WORK_FOR_DETAIL, |lab| {
            Ash::find(lab, &shape, recurrence.period)?.map(|ash| ash.split(lab)).transpose()
        })?;
    }

    let mut census = None;
    if let Some(objects) = objects.filter(|objects| objects.len() > 1) {
        add_to_census(lab, &objects, census.insert(Census::default()))?;
    }
    let mut oscillation = None;
    if recurrence.kind() == Kind::Oscillator && recurrence.period <= LONGEST_MEASURED_PERIOD {
        let measure = |lab: &mut Lab| Oscillation::measure(lab, start, recurrence.period).map(Some);
        oscillation = lab.attempt(WORK_FOR_DETAIL, measure)?;
    }
    Ok(Identity {
        period: Some(recurrence.period),
        displacement: Some(recurrence.displacement),
        name: apgcode.as_ref().and_then(|apgcode| catalog::common_name(apgcode, &lab.rule())),
        apgcode,
        census,
        oscillation,
        ..Identity::new(recurrence.kind(), lab.rule(), Sample::of(start))
    })
}

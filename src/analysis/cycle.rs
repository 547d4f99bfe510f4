//! Every phase of a periodic pattern, as lists of cells.
//!
//! With these, the cells of any generation are known without running the pattern.

use super::lab::{Counted, Lab, Outcome};
use super::recurrence::Recurrence;
use super::space::area_of;
use crate::geometry::Area;
use crate::limits::Claim;
use crate::{Cell, Pattern};

/// What a phase takes beside its cells, in a list that may be half empty.
const BYTES_PER_PHASE: usize = 2 * size_of::<Counted<Vec<Cell>>>();

#[derive(Debug)]
pub(super) struct Cycle {
    pub(super) recurrence: Recurrence,
    /// The cells of each generation of one period, in reading order.
    pub(super) phases: Vec<Counted<Vec<Cell>>>,
    /// A rectangle that travels with the pattern: moved by the [drift](Recurrence::drift) of any
    /// generation, it holds that generation's cells.
    pub(super) envelope: Area,
    _claim: Claim,
}

impl Cycle {
    /// Runs `pattern` through its period. `None` if the phases have more than `most_cells` in all.
    pub(super) fn trace(
        lab: &mut Lab,
        pattern: &Pattern,
        recurrence: Recurrence,
        most_cells: u128,
    ) -> Outcome<Option<Cycle>> {
        let mut universe = lab.universe(pattern)?;
        let mut claim = lab.claim(1, size_of::<Cycle>())?;
        let mut phases = Vec::new();
        let mut envelope: Option<Area> = None;
        let mut total_cells = 0u128;
        for generation in 0..recurrence.period {
            total_cells = total_cells.saturating_add(universe.population());
            if total_cells > most_cells {
                return Ok(None);
            }
            let phase = lab.snapshot(&universe)?;
            let cells = lab.cells(&phase)?;
            let area = area_at_start(&cells, generation, recurrence);
            envelope = Some(envelope.map_or(area, |so_far| so_far.union(area)));
            lab.enlarge(&mut claim, 1, BYTES_PER_PHASE)?;
            phases.push(cells);
            lab.advance(&mut universe, 1)?;
        }
        Ok(envelope.map(|envelope| Cycle { recurrence, phases, envelope, _claim: claim }))
    }

    /// The cycle that has these `phases`. `None` if there are none.
    #[cfg(feature = "search")]
    pub(super) fn of_phases(
        lab: &Lab,
        phases: &[Vec<Cell>],
        recurrence: Recurrence,
    ) -> Outcome<Option<Cycle>> {
        let areas = (0..).zip(phases).map(|(generation, cells)| area_at_start(cells, generation, recurrence));
        let Some(envelope) = areas.reduce(Area::union) else { return Ok(None) };
        let claim = lab.claim(phases.len() as u128, BYTES_PER_PHASE)?;
        let phases = phases.iter().map(|cells| lab.copy_cells(cells)).collect::<Outcome<_>>()?;
        Ok(Some(Cycle { recurrence, phases, envelope, _claim: claim }))
    }

    pub(super) fn mean_population(&self) -> f64 {
        self.size() as f64 / self.phases.len() as f64
    }

    /// The number of cells in all phases together.
    pub(super) fn size(&self) -> usize {
        self.phases.iter().map(|phase| phase.len()).sum()
    }
}

/// The area of the `cells` of `generation`, moved back by the drift so far.
fn area_at_start(cells: &[Cell], generation: u64, recurrence: Recurrence) -> Area {
    let (dx, dy) = recurrence.drift(generation.into());
    area_of(cells).shifted(-dx, -dy)
}

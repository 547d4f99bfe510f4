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
            let (dx, dy) = recurrence.drift(generation.into());
            let area = area_of(&cells).shifted(-dx, -dy);
            envelope = Some(envelope.map_or(area, |so_far| so_far.union(area)));
            lab.enlarge(&mut claim, 1, BYTES_PER_PHASE)?;
            phases.push(cells);
            lab.advance(&mut universe, 1)?;
        }
        Ok(envelope.map(|envelope| Cycle { recurrence, phases, envelope, _claim: claim }))
    }

    /// The number of cells in all phases together.
    pub(super) fn size(&self) -> usize {
        self.phases.iter().map(|phase| phase.len()).sum()
    }
}

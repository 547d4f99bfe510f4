//! Finding out whether some cells, run alone, are a periodic object.
//!
//! Ash has many copies of a few shapes, so the answer for each shape is remembered.

use std::sync::Arc;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::search::PeriodSearch;
use crate::analysis::runner::{Outcome, Runner, Stop};
use crate::geometry::Area;
use crate::limits::Claim;
use crate::motion::{Cycle, Recurrence, Track};
use crate::{Cell, Control, Grid, Pattern, Result};

/// Making a pattern costs as much as handling this many cells, beside its own.
const CELLS_PER_LOOK_UP: u128 = 32;
/// About what a remembered shape takes: for the pattern, and for each of its cells.
const BYTES_PER_SHAPE: usize = 1024;
const BYTES_PER_SHAPE_CELL: usize = 16;
/// What a phase takes beside its cells, in a list that may be half empty.
const BYTES_PER_PHASE: usize = 2 * size_of::<Vec<Cell>>();

#[derive(Debug)]
pub(crate) struct CycleFinder {
    longest_period: u64,
    /// The cycle of each shape so far, or `None` if it has none.
    known: HashMap<Pattern, Option<Arc<Cycle>>, FxBuildHasher>,
    claim: Claim,
}

impl CycleFinder {
    pub(crate) fn new(runner: &Runner, longest_period: u64) -> Outcome<Self> {
        Ok(Self { longest_period, known: HashMap::default(), claim: runner.claim(0, BYTES_PER_SHAPE)? })
    }

    /// The object that `cells` are, if they come back to their shape within the longest period.
    pub(crate) fn find(&mut self, runner: &mut Runner, cells: &[Cell]) -> Outcome<Option<Track>> {
        runner.charge_cells(cells.len() as u128 + CELLS_PER_LOOK_UP)?;
        let (shape, origin) = runner.shape(&cells.iter().copied().collect())?;
        let cycle = match self.known.get(&shape) {
            Some(known) => known.clone(),
            None => {
                runner.enlarge(&mut self.claim, 1, BYTES_PER_SHAPE + cells.len() * BYTES_PER_SHAPE_CELL)?;
                let cycle = self.run(runner, &shape, Area::around(cells).longer_side())?.map(Arc::new);
                self.known.insert(shape, cycle.clone());
                cycle
            }
        };
        Ok(cycle.map(|cycle| Track { cycle, origin }))
    }

    /// Searches for the cycle of `shape`, whose longer side is `size` cells.
    fn run(&self, runner: &mut Runner, shape: &Pattern, size: i128) -> Outcome<Option<Cycle>> {
        let mut search = PeriodSearch::new(runner, shape)?;
        if runner.grid() == Grid::Unbounded {
            // Most shapes that are not periodic soon send out a ship, so give up on one that has spread
            // far. The limit grows with the longest period, so a later search is more patient.
            search.longest_side = 2 * size + 64 + i128::from(self.longest_period / 64);
        }
        let recurrence = search.run_to(runner, self.longest_period)?;
        drop(search);
        match recurrence {
            Some(recurrence) => trace_cycle(runner, shape, recurrence, u128::MAX),
            None => Ok(None),
        }
    }
}

/// The object that `pattern` is on the open plane, if it comes back to its shape within `longest_period`.
pub(crate) fn track_of(
    pattern: &Pattern,
    longest_period: u64,
    control: Control<'_>,
) -> Result<Option<Track>> {
    let mut runner = Runner::new(pattern.rule(), control, None);
    let mut find = || {
        let cells = runner.cells(pattern)?;
        CycleFinder::new(&runner, longest_period)?.find(&mut runner, &cells)
    };
    match find() {
        Ok(track) => Ok(track),
        Err(Stop::GaveUp) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// Runs `pattern` through its period. `None` if the phases have more than `most_cells` in all.
pub(crate) fn trace_cycle(
    runner: &mut Runner,
    pattern: &Pattern,
    recurrence: Recurrence,
    most_cells: u128,
) -> Outcome<Option<Cycle>> {
    let mut universe = runner.universe(pattern)?;
    let mut claim = runner.claim(1, size_of::<Cycle>())?;
    let mut phases = Vec::new();
    let mut total_cells = 0u128;
    for _ in 0..recurrence.period {
        total_cells = total_cells.saturating_add(universe.population());
        if total_cells > most_cells {
            return Ok(None);
        }
        let phase = runner.snapshot(&universe)?;
        let cells = runner.cells(&phase)?.value;
        runner.enlarge(&mut claim, 1, BYTES_PER_PHASE + size_of_val(cells.as_slice()))?;
        phases.push(cells);
        runner.advance(&mut universe, 1)?;
    }
    Ok(Some(Cycle::new(recurrence, phases, Some(claim))))
}

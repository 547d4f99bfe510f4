//! Finding out whether some cells, run alone, are a periodic object.
//!
//! Ash has many copies of a few shapes, so the answer for each shape is remembered.

use std::rc::Rc;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::cycle::Cycle;
use super::lab::{Lab, Outcome};
use super::recurrence::Search;
use super::space::{area_of, longer_side};
use super::track::Track;
use crate::limits::Claim;
use crate::{Cell, Pattern};

/// Making a pattern costs as much as handling this many cells, beside its own.
const CELLS_PER_LOOK_UP: u128 = 32;
/// About what a remembered shape takes: for the pattern, and for each of its cells.
const BYTES_PER_SHAPE: usize = 1024;
const BYTES_PER_SHAPE_CELL: usize = 16;

#[derive(Debug)]
pub(super) struct Finder {
    longest_period: u64,
    /// The cycle of each shape so far, or `None` if it has none.
    known: HashMap<Pattern, Option<Rc<Cycle>>, FxBuildHasher>,
    claim: Claim,
}

impl Finder {
    pub(super) fn new(lab: &Lab, longest_period: u64) -> Outcome<Self> {
        Ok(Self { longest_period, known: HashMap::default(), claim: lab.claim(0, BYTES_PER_SHAPE)? })
    }

    /// The object that `cells` are, if they come back to their shape within the longest period.
    pub(super) fn find(&mut self, lab: &mut Lab, cells: &[Cell]) -> Outcome<Option<Track>> {
        lab.charge_cells(cells.len() as u128 + CELLS_PER_LOOK_UP)?;
        let (shape, origin) = lab.shape(&cells.iter().copied().collect())?;
        let cycle = match self.known.get(&shape) {
            Some(known) => known.clone(),
            None => {
                lab.enlarge(&mut self.claim, 1, BYTES_PER_SHAPE + cells.len() * BYTES_PER_SHAPE_CELL)?;
                let cycle = self.run(lab, &shape, longer_side(area_of(cells)))?.map(Rc::new);
                self.known.insert(shape, cycle.clone());
                cycle
            }
        };
        Ok(cycle.map(|cycle| Track { cycle, origin }))
    }

    /// Searches for the cycle of `shape`, whose longer side is `size` cells.
    fn run(&self, lab: &mut Lab, shape: &Pattern, size: i128) -> Outcome<Option<Cycle>> {
        let mut search = Search::new(lab, shape)?;
        if lab.space().is_unbounded() {
            // Most shapes that are not periodic soon send out a ship, so give up on one that has spread
            // far. The limit grows with the longest period, so a later search is more patient.
            search.limit_size(2 * size + 64 + i128::from(self.longest_period / 64));
        }
        let recurrence = search.run_to(lab, self.longest_period)?;
        drop(search);
        match recurrence {
            Some(recurrence) => Cycle::trace(lab, shape, recurrence, u128::MAX),
            None => Ok(None),
        }
    }
}

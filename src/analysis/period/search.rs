//! Finding the period of a pattern that comes back to its own shape.
//!
//! The plain way is to compare every generation with the first. But copying a generation out of a
//! universe costs far more than stepping it, so this uses Terr's baby-step giant-step search, which
//! looks at only about √(8p) generations to find a period p.
//!
//! The *slow* universe goes one generation at a time, and the hash of each of its shapes is noted. The
//! *fast* universe goes on by 1, 2, 3, ... generations, and each time its shape is looked up among those
//! noted. If it is there, the difference of the two generations is the period:
//!
//! ```text
//!   slow generations noted   0     0 1     0 1 2     0 1 2 3
//!   fast generation          1       3         6          10
//!   periods tested           1     3 2     6 5 4    10 9 8 7
//! ```
//!
//! So every period is tested once, and the first that is found is the least. A matching hash only
//! suggests a period. Comparing the cells confirms it.

use std::hash::BuildHasher;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::analysis::runner::{Counted, Outcome, Runner};
use crate::analysis::shifting;
use crate::geometry::Area;
use crate::limits::Claim;
use crate::motion::Recurrence;
use crate::{Cell, Pattern, Universe};

/// What an entry of [`PeriodSearch::noted`] takes, with its part of the table while that is doubling.
const BYTES_PER_NOTE: usize = 112;

/// A search that can be taken up again with a higher limit.
#[derive(Debug)]
pub(crate) struct PeriodSearch {
    shape: Pattern,
    slow: Counted<Universe>,
    fast: Counted<Universe>,
    /// The shapes that the slow universe has had, by their hashes.
    noted: HashMap<u64, Sighting, FxBuildHasher>,
    noted_claim: Claim,
    /// The search ends if the pattern gets wider or higher than this.
    pub(super) longest_side: i128,
    is_over: bool,
}

/// When and where a shape was seen.
#[derive(Clone, Copy, Debug)]
struct Sighting {
    generation: u64,
    place: Cell,
}

impl PeriodSearch {
    pub(crate) fn new(runner: &mut Runner, pattern: &Pattern) -> Outcome<Self> {
        let (shape, _) = runner.shape(pattern)?;
        Ok(Self {
            slow: runner.universe(&shape)?,
            fast: runner.universe(&shape)?,
            noted: HashMap::default(),
            noted_claim: runner.claim(0, BYTES_PER_NOTE)?,
            longest_side: i128::MAX,
            is_over: shape.is_empty(),
            shape,
        })
    }

    /// Tries every period up to `limit`.
    pub(crate) fn run_to(&mut self, runner: &mut Runner, limit: u64) -> Outcome<Option<Recurrence>> {
        while !self.is_over && self.fast.generation() < limit {
            let (hash, sighting) = look(runner, &self.slow)?;
            runner.enlarge(&mut self.noted_claim, 1, BYTES_PER_NOTE)?;
            self.noted.insert(hash, sighting);

            runner.advance(&mut self.slow, 1)?;
            runner.advance(&mut self.fast, self.slow.generation())?;
            self.is_over = match self.fast.bounds() {
                Some(bounds) => Area::from(bounds).longer_side() > self.longest_side,
                None => true,
            };

            let (hash, later) = look(runner, &self.fast)?;
            if let Some(&earlier) = self.noted.get(&hash) {
                // The pattern has entered a cycle. If its first shape is not part of that cycle, it will
                // never come back, so there is no point in searching on.
                self.is_over = true;
                return self.confirm(runner, earlier, later);
            }
        }
        Ok(None)
    }

    /// The recurrence that two sightings of one shape suggest, if the first shape has it too.
    fn confirm(
        &self,
        runner: &mut Runner,
        earlier: Sighting,
        later: Sighting,
    ) -> Outcome<Option<Recurrence>> {
        let grid = runner.grid();
        let period = later.generation - earlier.generation;
        let displacement = shifting::moved(grid, later.place, (-earlier.place.x, -earlier.place.y)).into();
        let is_confirmed =
            runner.after(&self.shape, period)? == shifting::shifted(grid, &self.shape, displacement)?;
        Ok(is_confirmed.then_some(Recurrence { period, displacement }))
    }
}

/// The hash of the universe's present shape, with when and where that is.
fn look(runner: &mut Runner, universe: &Universe) -> Outcome<(u64, Sighting)> {
    let pattern = runner.snapshot(universe)?;
    let (shape, place) = runner.shape(&pattern)?;
    Ok((FxBuildHasher.hash_one(shape), Sighting { generation: universe.generation(), place }))
}

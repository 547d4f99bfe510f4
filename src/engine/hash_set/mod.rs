//! Life as a set of live coordinates: the definition that the other engines are tested against.
//!
//! Only a live cell and its eight neighbours can be alive next. So each live cell announces itself to
//! those nine *candidates* in a hash map, and the rule then judges every candidate. No other cell is
//! ever looked at: the cost follows the population, and there is no border.
//!
//! [`step`] is the whole idea. [`candidates`] is the map, and [`engine`] adds what a universe needs
//! around it: the memory budget, bounded grids, and reading and editing cells. [`states`] is the same
//! for rules with more than two.
//!
//! Invariant: the set of live cells changes only when a step can no longer fail.

mod candidates;
mod engine;
mod states;

use candidates::{Candidates, NextGeneration};
pub(crate) use engine::{BYTES_PER_CELL, CellSet};
pub(crate) use states::{StateMap, WORK_PER_CELL};

use crate::rule::Outcomes;
use crate::{Cell, Result};

/// Returns the cells that are alive in the generation after `live`.
///
/// It fails only if `candidates` runs out of memory.
fn step<'a>(
    live: impl Iterator<Item = Cell>,
    rule: &Outcomes,
    candidates: &'a mut Candidates,
) -> Result<NextGeneration<'a>> {
    // Only a live cell's neighbours, and the cell itself, can be alive next generation.
    candidates.clear();
    for cell in live {
        candidates.announce(cell)?;
    }

    // Each candidate now knows its neighbourhood: which of the 3×3 cells around it are alive.
    Ok(candidates.judge(|neighbourhood| rule.lives(neighbourhood)))
}

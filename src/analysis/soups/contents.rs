//! Taking apart a periodic piece of a soup's ash.
//!
//! A soup search meets thousands of these in a second. It gets the answer that `identify` would give, from the
//! same code, without the cost of running each piece in a universe.

use std::sync::Arc;

use crate::analysis::ash::split;
use crate::analysis::naming::apgcode;
use crate::analysis::period::CycleFinder;
use crate::analysis::runner::Runner;
use crate::motion::Cycle;
use crate::{Cell, Control, Rule};

/// A soup with a piece that needs more memory than this goes to `identify` as a whole.
const BYTES_FOR_CYCLE: u64 = 4 << 20;

/// What a periodic pattern consists of.
#[derive(Debug)]
pub(crate) enum Contents {
    /// It is one object, which has this name in Catagolue.
    Object(String),
    /// It is several objects, which have these cells in its first phase.
    Parts(Vec<Vec<Cell>>),
}

impl Contents {
    /// The `cycle` must be small, because no budget applies.
    pub(crate) fn of(cycle: &Cycle, rule: Rule) -> Option<Contents> {
        let mut runner = Runner::new(rule, Control::new().max_memory(u64::MAX), None);
        let parts = split::parts(&mut runner, cycle).ok()?;
        if parts.len() > 1 {
            return Some(Contents::Parts(parts));
        }
        apgcode::in_catagolue(&mut runner, cycle).ok().map(Contents::Object)
    }
}

/// The cycle of `cells` that are too large for a [`Shape`](crate::motion::Shape), if they come back within
/// `longest_period`. `None` also if that takes more than a fixed amount of memory, whatever the search's budget.
pub(crate) fn large_cycle(cells: &[Cell], rule: Rule, longest_period: u64) -> Option<Cycle> {
    let mut runner = Runner::new(rule, Control::new().max_memory(BYTES_FOR_CYCLE), None).with_threads(1);
    let track = CycleFinder::new(&runner, longest_period).ok()?.find(&mut runner, cells).ok()??;
    Arc::into_inner(track.cycle)
}

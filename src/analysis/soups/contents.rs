//! Taking apart a periodic piece of a soup's ash.
//!
//! A soup search meets thousands of these in a second. It gets the answer that `identify` would give, from the
//! same code, without the cost of running each piece in a universe.

use crate::analysis::ash::split;
use crate::analysis::naming::apgcode;
use crate::analysis::runner::Runner;
use crate::motion::Cycle;
use crate::{Cell, Control, Rule};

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

//! Taking apart a small periodic pattern whose phases are known already.
//!
//! A soup search meets thousands of these in a second. It gets the answer that `identify` would give, from the
//! same code, without the cost of running each pattern in a universe.

use super::cycle::Cycle;
use super::lab::Lab;
use super::recurrence::Recurrence;
use super::{apgcode, split};
use crate::limits::Budget;
use crate::{Cell, Control, Rule};

/// What a periodic pattern consists of.
#[derive(Debug)]
pub(crate) enum Makeup {
    /// It is one object, with this apgcode.
    Object(String),
    /// It is several objects, which have these cells in its first phase.
    Parts(Vec<Vec<Cell>>),
}

impl Makeup {
    /// `phases` are the generations of one period, each in reading order. After them the first comes again,
    /// moved by `displacement`. They must be small, because no budget applies.
    pub(crate) fn of(phases: &[Vec<Cell>], displacement: (i64, i64), rule: Rule) -> Option<Makeup> {
        let mut lab = Lab::new(rule, Control::new(), Budget::unlimited(), None, 0);
        let recurrence = Recurrence { period: phases.len() as u64, displacement };
        let cycle = Cycle::of_phases(&lab, phases, recurrence).ok()??;
        let parts = split::parts(&mut lab, &cycle).ok()?;
        if parts.len() > 1 {
            return Some(Makeup::Parts(parts));
        }
        apgcode::canonical_or_class(&mut lab, &cycle).ok().map(Makeup::Object)
    }
}

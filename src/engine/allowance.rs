//! An engine's part of the memory budget.
//!
//! A run that meets its budget must still be saved, and the file opened again. Both need a copy of
//! the cells beside the engine. So an engine never takes more than three quarters of a budget.

use crate::Result;
use crate::limits::{Budget, Claim};

/// An engine may always take this much, or the whole budget if that is smaller. It could not work in much less.
const LEAST: u64 = 256 << 10;

#[derive(Debug)]
pub(super) struct Allowance {
    claim: Claim,
    /// What to call the engine in an error.
    name: &'static str,
}

impl Allowance {
    pub(super) fn new(budget: &Budget, name: &'static str) -> Self {
        Self { claim: Claim::new(budget), name }
    }

    pub(super) fn budget(&self) -> &Budget {
        self.claim.budget()
    }

    /// The bytes that the engine holds.
    pub(super) fn taken(&self) -> u64 {
        self.claim.bytes()
    }

    /// The most bytes that the engine could hold now.
    pub(super) fn most(&self) -> u64 {
        let limit = self.budget().limit();
        let not_used_by_others = self.budget().free().saturating_add(self.taken());
        not_used_by_others.min(limit / 4 * 3).max(LEAST.min(limit))
    }

    /// Whether the engine may hold `bytes` in all.
    pub(super) fn allows(&self, bytes: u128) -> bool {
        // What fits the budget twice over is surely allowed. Unlike `most`, that test need not ask the system for
        // the size of the default budget while the engine is small.
        self.budget().allows(bytes.saturating_mul(2)) || bytes <= self.most().into()
    }

    /// Fails unless the engine may hold `bytes` in all.
    pub(super) fn check(&self, bytes: u128) -> Result<()> {
        if self.allows(bytes) { Ok(()) } else { Err(self.exceeded()) }
    }

    /// Records that the engine now holds `bytes`.
    pub(super) fn record(&mut self, bytes: u128) {
        self.claim.insist(bytes as u64);
    }

    pub(super) fn exceeded(&self) -> crate::Error {
        self.budget().exceeded(self.name)
    }

    /// Makes the engine's memory count against `budget` instead, and tells whether it fits there.
    pub(super) fn move_to(&mut self, budget: &Budget) -> bool {
        let bytes = self.taken().into();
        *self = Self::new(budget, self.name);
        let fits = self.allows(bytes);
        self.record(bytes);
        fits
    }
}

/// A clone has no limit until it is [moved](Allowance::move_to) to a budget.
impl Clone for Allowance {
    fn clone(&self) -> Self {
        let mut clone = Self::new(&Budget::unlimited(), self.name);
        clone.record(self.taken().into());
        clone
    }
}

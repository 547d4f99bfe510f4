//! Sharing an engine when the system has no memory for a copy.
//!
//! `clone` and `pattern` cannot return an error, and an allocation that fails ends the process. So when memory is
//! short they copy nothing: they share the engine, which can be read but not changed. A universe that is about to
//! change its cells first *takes over* the engine, or a copy if others still share it. That step can fail.
//!
//! Invariant: from when an engine is first shared until it is taken over, it counts against no budget.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::Universe;
use super::holder::Holder;
use crate::engine::{Simulator, system_has_room};
use crate::geometry::Area;
use crate::limits::{Budget, Claim};
use crate::quadtree::{LazyTree, Recipe, Tree};
use crate::{Engine, Error, Result};

/// A clone gets its copy at once if the system has room for this many. The rest is left for using them.
const AMPLE_COPIES: u128 = 4;

/// A pattern that takes fewer bytes than this is copied without asking the system, which would take longer.
const LEAST_BYTES_TO_ASK: u128 = 1 << 20;

/// An engine that may be shared.
pub(super) struct Handle(Arc<Held>);

struct Held {
    /// It is set when the engine is first shared, and cancels the engine's own claim on its budget.
    refund: OnceLock<Claim>,
    engine: Box<dyn Simulator>,
}

impl Handle {
    pub(super) fn new(engine: Box<dyn Simulator>) -> Self {
        Self(Arc::new(Held { refund: OnceLock::new(), engine }))
    }

    /// Another handle on the engine. If this is the first, the engine has counted against `budget` so far.
    fn share(&self, budget: &Budget) -> Self {
        self.0.refund.get_or_init(|| {
            // A budget's sum wraps round, so this is a claim to a negative number of bytes.
            let mut refund = Claim::new(budget);
            refund.insist(self.memory().wrapping_neg());
            refund
        });
        Self(self.0.clone())
    }

    /// Whether the engine has been shared, and not taken over since.
    fn is_shared(&self) -> bool {
        self.0.refund.get().is_some()
    }

    /// The engine, unless it has to be taken over first.
    pub(super) fn get_mut(&mut self) -> Option<&mut dyn Simulator> {
        if self.is_shared() {
            return None;
        }
        // `Arc::get_mut` would check the same with a locked instruction, which adds a fifth to a quick edit.
        // SAFETY: only `share` makes a second handle, and it sets the refund first. Only `take_over` clears that,
        // once `Arc::get_mut` has shown that no other handle is left. So this is the only one.
        let held = unsafe { &mut *Arc::as_ptr(&self.0).cast_mut() };
        Some(held.engine.as_mut())
    }

    /// All the cells. The engine is freed, unless others share it.
    pub(super) fn into_tree(self) -> Tree {
        match Arc::try_unwrap(self.0) {
            Ok(Held { refund, engine }) => {
                drop(refund);
                engine.into_tree()
            }
            Err(held) => held.engine.tree(Area::EVERYWHERE),
        }
    }

    /// A copy of the engine, if the system has room for so many `copies`.
    fn copy(&self, copies: u128) -> Result<Self> {
        if !system_has_room(copies * u128::from(self.memory())) {
            return Err(Error::refused_by_system());
        }
        self.try_clone().map(Self::new)
    }

    /// Makes this the only handle on its engine. The caller must then move the engine to a budget.
    fn take_over(&mut self) -> Result<()> {
        match Arc::get_mut(&mut self.0) {
            Some(held) => held.refund = OnceLock::new(),
            None => *self = self.copy(1)?,
        }
        Ok(())
    }
}

impl Deref for Handle {
    type Target = dyn Simulator;

    fn deref(&self) -> &Self::Target {
        self.0.engine.as_ref()
    }
}

impl Recipe for Handle {
    fn tree(&self, window: Area) -> Tree {
        self.0.engine.tree(window)
    }
}

impl Universe {
    /// The cells for a clone, which must then be moved to its budget.
    pub(super) fn holder_for_clone(&self) -> Holder {
        match &self.holder {
            Holder::Running(engine) => {
                Holder::Running(engine.copy(AMPLE_COPIES).unwrap_or_else(|_| engine.share(&self.budget)))
            }
            Holder::Stored(tree) => Holder::Stored(tree.clone()),
        }
    }

    /// The cells as a share of the engine, if the system has no room for a copy of them.
    pub(super) fn cells_without_copy(&self) -> Option<LazyTree> {
        let Holder::Running(engine) = &self.holder else { return None };
        // HashLife lends its cells without a copy anyway.
        let bytes = if self.engine == Engine::HashLife { 0 } else { engine.bytes_to_copy() };
        if bytes < LEAST_BYTES_TO_ASK || system_has_room(bytes) {
            return None;
        }
        let shared = engine.share(&self.budget);
        Some(LazyTree::from_recipe(shared, engine.population(), engine.bounds(), &Budget::unlimited()))
    }

    /// Takes over the engine if it is shared, so that the cells can be changed.
    pub(super) fn stop_sharing(&mut self) -> Result<()> {
        if let Holder::Running(engine) = &mut self.holder
            && engine.is_shared()
        {
            engine.take_over()?;
            self.move_to_budget(self.budget.clone());
        }
        Ok(())
    }
}

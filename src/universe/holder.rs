//! Who holds the cells: starting an engine, changing to another, and copying the cells out of one.
//!
//! Cells go from one engine to the next as a tree. The old engine is freed before the new one is made, and
//! the tree counts against the budget in between.

use super::packing::Packing;
use super::sharing::Handle;
use super::{Universe, edge};
use crate::engine::hash_set::{self, CellSet, StateMap};
use crate::engine::hashlife::HashLife;
use crate::engine::state_grid::StateGrid;
use crate::engine::tiles::{self, Tiles};
use crate::engine::{Simulator, State};
use crate::geometry::Area;
use crate::limits::Budget;
use crate::pattern::check_states;
use crate::quadtree::Tree;
use crate::{Engine, Error, ErrorKind, Grid, Result, Rule};

pub(super) enum Holder {
    Running(Handle),
    /// Cells that are in no engine, because none could take them or its memory was needed. They can be
    /// read. Anything else first tries to start an engine.
    Stored(Tree),
}

impl Holder {
    pub(super) fn state(&self) -> &dyn State {
        match self {
            Holder::Running(simulator) => &**simulator,
            Holder::Stored(tree) => tree,
        }
    }

    /// The engine, if there is one and it is not [shared](super::sharing).
    pub(super) fn engine_mut(&mut self) -> Option<&mut dyn Simulator> {
        match self {
            Holder::Running(simulator) => simulator.get_mut(),
            Holder::Stored(_) => None,
        }
    }
}

/// Whether `engine` runs `rule`.
pub(super) fn runs(engine: Engine, rule: &Rule) -> bool {
    match engine {
        Engine::HashLife => rule.grid() == Grid::Unbounded,
        Engine::Tiles => rule.state_count() == 2 || rule.grid().is_finite(),
        _ => true,
    }
}

impl Universe {
    /// The engine that the caller asked for, which may be [`Engine::Auto`].
    pub(super) fn chosen_engine(&self) -> Engine {
        if self.is_automatic { Engine::Auto } else { self.engine }
    }

    /// Fails unless cells with these `bounds` can run under `rule` on the chosen engine, given the memory.
    pub(super) fn check_can_run(&self, bounds: Option<Area>, rule: Rule) -> Result<()> {
        if let Some(bounds) = bounds {
            edge::check_inside(bounds, rule, format_args!("the pattern ({})", bounds.to_rect()))?;
        }
        let message = match self.chosen_engine() {
            engine if runs(engine, &rule) => return Ok(()),
            Engine::HashLife => {
                format!("HashLife does not run bounded grids such as {rule}; use another engine")
            }
            _ => format!(
                "the tiles run {rule}, with its {} states, only on a finite grid; use another engine",
                rule.state_count()
            ),
        };
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    /// Sees to it that the universe has an engine of its own. One is started if the cells are only stored.
    pub(super) fn load(&mut self) -> Result<()> {
        self.stop_sharing()?;
        if let Holder::Stored(tree) = &self.holder {
            let tree = tree.clone();
            self.check_can_run(tree.extent(), self.rule())?;
            check_states(&tree, &self.setup.rule, &self.budget)?;
            self.clearance = edge::clearance(tree.extent(), self.setup.rule.grid()).unwrap_or(0);
            self.packing = Packing::new(&tree, &self.setup);
            let mut engines = vec![self.engine];
            if self.is_automatic {
                engines = self.policy.start_pattern(&tree, &self.setup.rule).to_vec();
                engines.retain(|&engine| runs(engine, &self.setup.rule));
            }
            self.policy.note_start();
            self.start_first_of(&engines, tree)?;
        }
        Ok(())
    }

    /// Replaces the cells by `tree`, on the first of `engines` that can hold it. If none can, the cells
    /// are stored, and the error is that of the first.
    pub(super) fn start_first_of(&mut self, engines: &[Engine], tree: Tree) -> Result<()> {
        self.holder = Holder::Stored(tree.clone());
        let mut first_error = None;
        for &engine in engines {
            match self.new_engine(engine, &tree) {
                Ok(simulator) => {
                    self.holder = Holder::Running(Handle::new(simulator));
                    self.engine = engine;
                    return Ok(());
                }
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        first_error.map_or(Ok(()), Err)
    }

    fn new_engine(&mut self, engine: Engine, tree: &Tree) -> Result<Box<dyn Simulator>> {
        let (setup, budget) = (&self.setup, &self.budget);
        let has_states = setup.rule.state_count() > 2;
        Ok(match engine {
            Engine::HashSet if has_states => Box::new(StateMap::new(tree, setup, budget)?),
            Engine::Auto | Engine::Tiles if has_states => Box::new(StateGrid::new(tree, setup, budget)?),
            Engine::HashSet => Box::new(CellSet::new(tree, setup, budget)?),
            Engine::Auto | Engine::Tiles => self.new_tiles(tree)?,
            Engine::HashLife => Box::new(HashLife::new(tree, setup, budget)?),
        })
    }

    /// The tile engine in the layout that is chosen; or if that does not fit, in the other.
    fn new_tiles(&mut self, tree: &Tree) -> Result<Box<dyn Simulator>> {
        if let Some(dense) = self.packing.dense_engine(tree, &self.setup, &self.budget) {
            return Ok(dense);
        }
        match Tiles::new(tree, &self.setup, &self.budget) {
            Ok(tiles) => Ok(Box::new(tiles)),
            Err(_) if self.packing.change_to_save_memory(&self.setup, &self.budget) => self.new_tiles(tree),
            Err(error) => Err(error),
        }
    }

    /// Moves the cells to `engine`, and tells whether they fitted. If not, they go back to the present one.
    pub(super) fn change_engine(&mut self, engine: Engine) -> bool {
        // Where it is plain that they will not fit, keep the present engine and all that it has learnt.
        let least_needed = match (&self.holder, engine) {
            (Holder::Running(hash_set), _) if self.engine == Engine::HashSet => hash_set.bytes_to_copy(),
            (_, Engine::HashSet) => self.held().population().saturating_mul(hash_set::BYTES_PER_CELL),
            (_, Engine::Tiles) => self.held().occupied_leaves().saturating_mul(tiles::BYTES_PER_TILE / 2),
            _ => 0,
        };
        if !self.budget.holds(least_needed) {
            return false;
        }
        let tree = self.free_engine();
        self.policy.note_start();
        self.start_first_of(&[engine, self.engine], tree).is_ok() && self.engine == engine
    }

    /// Moves the cells between the tiles and their dense layout, as is now chosen. Tells whether they fit either.
    pub(super) fn change_layout(&mut self) -> bool {
        if let Some(tiles) = self.packing.tiles_from(self.holder.state(), &self.setup, &self.budget) {
            self.holder = Holder::Running(Handle::new(Box::new(tiles)));
            return true;
        }
        let tree = self.free_engine();
        self.start_first_of(&[Engine::Tiles], tree).is_ok()
    }

    /// Frees the engine, if there is one, and stores the cells. Returns them too.
    pub(super) fn free_engine(&mut self) -> Tree {
        let tree = match std::mem::replace(&mut self.holder, Holder::Stored(Tree::default())) {
            Holder::Running(simulator) => simulator.into_tree().charged_to(&self.budget),
            Holder::Stored(tree) => tree,
        };
        self.holder = Holder::Stored(tree.clone());
        tree
    }

    /// A copy of the cells that counts against the budget. The engine is freed if both do not fit.
    pub(super) fn copy_of_cells(&mut self) -> Tree {
        match &self.holder {
            Holder::Running(simulator) if self.budget.allows(simulator.bytes_to_copy()) => {
                simulator.tree(Area::EVERYWHERE).charged_to(&self.budget)
            }
            _ => self.free_engine(),
        }
    }

    /// Makes the universe count against `budget`. An engine that does not fit there is freed.
    pub(super) fn move_to_budget(&mut self, budget: Budget) {
        self.budget = budget;
        self.fallback = Default::default();
        self.repeats.drop_anchor();
        if let Some(simulator) = self.holder.engine_mut()
            && !simulator.move_to(&self.budget)
        {
            self.free_engine();
        }
    }
}

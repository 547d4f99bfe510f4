//! Running a universe: loading an engine, giving it turns, changing it, and guarding the plane's edge.

use super::policy::{Size, starting_order};
use super::{Holder, Universe};
use crate::engine::hash_set::{self, CellSet};
use crate::engine::hashlife::HashLife;
use crate::engine::tiles::{self, Tiles};
use crate::engine::{Simulator, Turn};
use crate::geometry::Area;
use crate::quadtree::Tree;
use crate::{Control, Engine, Error, ErrorKind, Grid, Progress, Rect, Result};

/// The longest run between two looks at the plane's edge, so that no cell outruns `i64` unseen.
const LONGEST_UNCHECKED: u64 = 1 << 60;

/// What the tree needs for each cell of a hash set, whose cells are mostly far apart.
const TREE_BYTES_PER_CELL: u128 = 256;

impl Universe {
    fn can_jump(&self) -> bool {
        self.setup.rule.grid() == Grid::Unbounded
    }

    fn start_engine(&self, engine: Engine, tree: &Tree) -> Result<Box<dyn Simulator>> {
        Ok(match engine {
            Engine::HashSet => Box::new(CellSet::new(tree, &self.setup)?),
            Engine::Auto | Engine::Tiles => Box::new(Tiles::new(tree, &self.setup)?),
            Engine::HashLife if self.can_jump() => Box::new(HashLife::new(tree, &self.setup)?),
            Engine::HashLife => {
                let message = format!(
                    "HashLife does not run bounded grids such as {}; use another engine",
                    self.setup.rule
                );
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
        })
    }

    /// Fails unless `cells`, which `what` names, lie on the plane and the rule's grid.
    pub(super) fn check_inside(&self, cells: Area, what: impl std::fmt::Display) -> Result<()> {
        let rule = self.setup.rule;
        if !Area::from(Rect::PLANE).covers(cells) {
            Err(Error::outside_plane(what))
        } else if !rule.grid().interior().covers(cells) {
            Err(Error::new(
                ErrorKind::OutsidePlane,
                format!("{what} reaches outside the grid of {rule}, which is {}", rule.grid().rect()),
            ))
        } else {
            Ok(())
        }
    }

    /// The engine, which is started if the cells are only stored.
    pub(super) fn load(&mut self) -> Result<&mut dyn Simulator> {
        if let Holder::Stored(tree) = &self.holder {
            let tree = tree.clone();
            if let Some(bounds) = tree.bounds() {
                self.check_inside(bounds, format_args!("the pattern ({})", bounds.to_rect()))?;
            }
            let size = Size {
                population: tree.population(),
                occupied_leaves: tree.occupied_leaves(),
                distinct_squares: tree.distinct_squares() as u128,
            };
            let mut engines =
                if self.is_automatic { starting_order(size).to_vec() } else { vec![self.engine] };
            engines.retain(|&engine| engine != Engine::HashLife || self.can_jump() || !self.is_automatic);
            self.clearance = clearance(tree.bounds(), self.setup.rule.grid()).unwrap_or(0);
            self.start_first_of(&engines, tree)?;
        }
        match &mut self.holder {
            Holder::Running(simulator) => Ok(simulator.as_mut()),
            Holder::Stored(_) => Err(self.setup.budget.exceeded("the pattern")),
        }
    }

    /// Replaces the cells by `tree`, on the first of `engines` that can hold it. If none can, they
    /// are stored, and the error is the first one's.
    pub(super) fn start_first_of(&mut self, engines: &[Engine], tree: Tree) -> Result<()> {
        self.holder = Holder::Stored(tree.clone());
        let mut outcome = Ok(());
        for &engine in engines {
            match self.start_engine(engine, &tree) {
                Ok(simulator) => {
                    (self.holder, self.engine) = (Holder::Running(simulator), engine);
                    self.policy.restart();
                    return Ok(());
                }
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        outcome
    }

    /// Moves the cells to `engine`, and tells whether they fitted. If not, they stay where they were.
    fn change_engine(&mut self, engine: Engine) -> bool {
        let state = self.state();
        let least_needed = match (self.engine, engine) {
            (Engine::HashSet, _) => state.population().saturating_mul(TREE_BYTES_PER_CELL),
            (_, Engine::HashSet) => state.population().saturating_mul(hash_set::BYTES_PER_CELL),
            (_, Engine::Tiles) => state.occupied_leaves().saturating_mul(tiles::BYTES_PER_TILE / 2),
            _ => 0,
        };
        if !self.setup.budget.allows(least_needed) {
            return false;
        }
        let tree = match std::mem::replace(&mut self.holder, Holder::Stored(Tree::default())) {
            Holder::Running(simulator) => simulator.into_tree(),
            Holder::Stored(tree) => tree,
        };
        self.start_first_of(&[engine, self.engine], tree).is_ok() && self.engine == engine
    }

    /// After `failed` has run out of memory, changes to any engine that may still carry on.
    fn find_other_engine(&mut self, mut failed: Engine, remaining: u64) -> bool {
        while let Some(other) = self.policy.after_running_out(failed, self.can_jump(), remaining) {
            if other == self.engine || self.change_engine(other) {
                return true;
            }
            failed = other;
        }
        false
    }

    pub(super) fn run(&mut self, generations: u64, control: &Control<'_>) -> Result<()> {
        let Some(end) = self.generation.checked_add(generations) else {
            let message = format!(
                "{generations} more generations would pass the last one that can be counted, 2^64 - 1"
            );
            return Err(Error::new(ErrorKind::GenerationOverflow, message));
        };
        self.load()?;
        self.policy.begin(self.engine);
        let mut edge = EdgeWatch::default();
        while self.generation < end {
            if let Err(error) = control.check().and_then(|()| self.take_turn(end, &mut edge)) {
                return Err(self.leave_edge(&mut edge).err().unwrap_or(error));
            }
            let generation =
                edge.checkpoint.as_ref().map_or(self.generation, |checkpoint| checkpoint.generation);
            let done = generations - (end - generation);
            control.report(|| Progress {
                generation,
                done,
                total: generations,
                engine: self.engine,
                memory: self.memory(),
            });
        }
        Ok(())
    }

    fn take_turn(&mut self, end: u64, edge: &mut EdgeWatch) -> Result<()> {
        if self.is_automatic {
            self.reconsider(end - self.generation);
        }
        let wanted = self.safe_run(end - self.generation, edge);
        let mut turn = Turn { wanted, quota: self.policy.quota(), ..Turn::default() };
        let outcome = self.load()?.advance(&mut turn);
        self.generation += turn.generations;
        self.clearance = self.clearance.saturating_sub(turn.generations);
        if edge.checkpoint.as_ref().is_some_and(|checkpoint| self.generation == checkpoint.until) {
            self.leave_edge(edge)?;
        }

        self.policy.record(self.engine, &turn);
        outcome.or_else(|error| {
            let carries_on = self.is_automatic && self.find_other_engine(self.engine, end - self.generation);
            if carries_on { Ok(()) } else { Err(error) }
        })
    }

    /// Changes engine if the policy says so.
    fn reconsider(&mut self, remaining: u64) {
        let (can_jump, holder) = (self.can_jump(), &self.holder);
        self.policy.watch(self.engine, remaining, || holder.state().population());
        let choice =
            self.policy.choose(self.engine, can_jump, remaining, || holder.state().occupied_leaves());
        if let Some(engine) = choice
            && !self.change_engine(engine)
        {
            self.policy.after_running_out(engine, can_jump, remaining);
        }
    }

    /// How many of `remaining` generations the next turn may go.
    ///
    /// Cells move one place a generation at most, so within the clearance there is nothing to check.
    /// Beyond it, the universe takes a checkpoint and runs a stretch on trust.
    fn safe_run(&mut self, remaining: u64, edge: &mut EdgeWatch) -> u64 {
        if let Some(checkpoint) = &edge.checkpoint {
            return checkpoint.until - self.generation;
        } else if self.clearance == 0 {
            self.clearance = clearance(self.state().bounds(), self.setup.rule.grid()).unwrap_or(0);
            if self.clearance < edge.stretch.min(remaining) {
                let length = edge.stretch.min(remaining);
                self.clearance = 0;
                edge.checkpoint = Some(Checkpoint {
                    tree: self.state().tree(Area::EVERYWHERE),
                    generation: self.generation,
                    until: self.generation + length,
                });
                return length;
            }
            // A pattern that stays near the edge would otherwise never get beyond such short runs.
            edge.lengthen(self.clearance.max(edge.stretch), self.engine);
        }
        remaining.min(self.clearance)
    }

    /// Ends a stretch on trust. If a cell has left the plane, goes back to the checkpoint; and if
    /// that was only one generation ago, fails.
    fn leave_edge(&mut self, edge: &mut EdgeWatch) -> Result<()> {
        let Some(Checkpoint { tree, generation, .. }) = edge.checkpoint.take() else { return Ok(()) };
        if clearance(self.state().bounds(), self.setup.rule.grid()).is_some() {
            edge.lengthen(edge.stretch, self.engine);
            return Ok(());
        }
        let went = self.generation - generation;
        (self.generation, edge.stretch) = (generation, (went / 4).max(1));
        self.start_first_of(&[self.engine], tree)?;
        if went == 1 { Err(Error::outside_plane("the next generation")) } else { Ok(()) }
    }
}

/// The generations for which cells within `bounds` cannot leave the plane; `None` if they have.
pub(super) fn clearance(bounds: Option<Area>, grid: Grid) -> Option<u64> {
    let Some(bounds) = bounds else { return Some(u64::MAX) };
    let (plane, (width, height)) = (Area::from(Rect::PLANE), grid.size());
    let across = (width == 0).then(|| (bounds.left - plane.left).min(plane.right - bounds.right));
    let down = (height == 0).then(|| (bounds.top - plane.top).min(plane.bottom - bounds.bottom));
    u64::try_from(across.into_iter().chain(down).min().unwrap_or(u64::MAX.into())).ok()
}

/// The state of a run that is near the plane's edge.
struct EdgeWatch {
    /// The length of the next stretch on trust.
    stretch: u64,
    checkpoint: Option<Checkpoint>,
}

impl EdgeWatch {
    fn lengthen(&mut self, last: u64, engine: Engine) {
        // The hash set is the definition, so it never skips a generation's check.
        if engine != Engine::HashSet {
            self.stretch = last.saturating_mul(2).min(LONGEST_UNCHECKED);
        }
    }
}

impl Default for EdgeWatch {
    fn default() -> Self {
        Self { stretch: 1, checkpoint: None }
    }
}

/// The last generation known to lie on the plane, and the end of the stretch that began there.
struct Checkpoint {
    tree: Tree,
    generation: u64,
    until: u64,
}

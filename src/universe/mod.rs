//! A pattern in motion, on whichever engine suits it.
//!
//! This file is the type and what can be read from it. [`holder`] starts and changes engines, [`run`]
//! advances them, [`edit`] changes cells, and [`window`] reads them into buffers. [`policy`] chooses the engine,
//! [`fallback`] finds another when memory runs out, and [`edge`] keeps the cells on the plane. [`packing`]
//! chooses the tile engine's layout. On a bounded grid, [`repeats`] finds the cells' period, and [`skip`] makes use of
//! it. When memory is short, clones and patterns go without a copy by [`sharing`] the engine.

mod advanced;
mod builder;
mod changes;
mod edge;
mod edit;
mod fallback;
mod holder;
mod packing;
mod policy;
mod populations;
mod repeats;
mod run;
mod sharing;
mod skip;
mod window;

use std::fmt;

pub use advanced::Placement;
pub use builder::UniverseBuilder;
pub use changes::Changes;
use fallback::Fallback;
use holder::Holder;
use packing::Packing;
use policy::Policy;
use repeats::Repeats;
pub(crate) use run::later_generation;

use crate::engine::{Setup, State};
use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::limits::Budget;
use crate::quadtree::Tree;
use crate::workers::Workers;
use crate::{Cell, Cells, Control, Engine, Kernel, Pattern, Rect, Result, Rule};

/// Life on an infinite board: live cells that can be advanced, read and edited.
///
/// ```
/// use sparselife::{Cell, Universe, catalog};
///
/// let mut universe = Universe::new(&catalog::get("gosper-gun")?);
/// universe.advance(1_000_000_000_000)?;
/// assert_eq!(universe.population(), 166_666_666_713);
///
/// universe.set_cell(Cell::new(-50, -50), true)?;
/// assert_eq!(universe.cells().next(), Some(Cell::new(-50, -50)));
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// Whatever fails, the universe then holds one exact generation, and is ready to be read, saved or
/// advanced again.
///
/// A clone has a memory budget of its own, of the same size. If the system is short of memory, the two share
/// their cells, and the copy is made by the first to be advanced or edited. That call fails with
/// [`MemoryLimit`](crate::ErrorKind::MemoryLimit) if there is still no room.
pub struct Universe {
    holder: Holder,
    /// The engine that is running, or is to run.
    engine: Engine,
    is_automatic: bool,
    policy: Policy,
    fallback: Fallback,
    packing: Packing,
    repeats: Repeats,
    setup: Setup,
    budget: Budget,
    generation: u64,
    /// A number of generations within which no cell can leave the plane.
    clearance: u64,
    /// The starting pattern's labels, without its cells.
    labels: Pattern,
}

impl Universe {
    /// A universe that starts as `pattern`, under its rule and at its generation, and chooses its
    /// own engine.
    ///
    /// If the pattern cannot run, say because a cell lies outside the plane, [`advance`](Self::advance)
    /// reports that.
    pub fn new(pattern: &Pattern) -> Self {
        let rule = pattern.rule();
        let setup = Setup { rule, stepper: Stepper::fastest(&rule), workers: Workers::new(0) };
        let mut universe = Self::unloaded(pattern, Engine::Auto, setup, Budget::default());
        // On failure the cells stay stored, and the next use tries again and reports it.
        let _ = universe.load();
        universe
    }

    /// Options for a universe: engine, kernel, threads, memory budget and rule.
    ///
    /// ```
    /// use sparselife::{Engine, Universe, catalog};
    ///
    /// let builder = Universe::builder().engine(Engine::HashSet).max_memory(64 << 20);
    /// let mut universe = builder.build(&catalog::get("r-pentomino")?)?;
    /// universe.advance(1_103)?;
    /// assert_eq!(universe.population(), 116);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn builder() -> UniverseBuilder {
        UniverseBuilder::default()
    }

    fn unloaded(pattern: &Pattern, engine: Engine, setup: Setup, budget: Budget) -> Self {
        Self {
            holder: Holder::Stored(pattern.tree().clone()),
            engine: if engine == Engine::Auto { Engine::Tiles } else { engine },
            is_automatic: engine == Engine::Auto,
            policy: Policy::default(),
            fallback: Fallback::default(),
            packing: Packing::default(),
            repeats: Repeats::default(),
            budget,
            generation: pattern.generation(),
            clearance: 0,
            labels: pattern.with_tree(Tree::default()).with_rule(setup.rule),
            setup,
        }
    }

    fn held(&self) -> &dyn State {
        self.holder.state()
    }

    /// Goes exactly `generations` generations on.
    ///
    /// # Errors
    ///
    /// If the pattern outgrows the memory budget, a cell would leave [the plane](Rect::PLANE), or
    /// the generation count would overflow. The universe is then at the earlier generation that
    /// [`Error::generation`](crate::Error::generation) gives. A spark that leaves the plane and is gone
    /// again within the run is an error on the hash set, and need not be on the other engines.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_with(generations, Control::new())
    }

    /// Like [`advance`](Self::advance), under a [`Control`]'s time limit, cancel token and progress
    /// callback. If the control has a memory budget, the universe shares that one from now on.
    ///
    /// # Errors
    ///
    /// As `advance`; also if the time limit passes or the run is cancelled.
    pub fn advance_with(&mut self, generations: u64, control: Control<'_>) -> Result<()> {
        self.run(generations, &control).map_err(|error| error.at_generation(self.generation))
    }

    /// The present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.held().population()
    }

    /// The least rectangle that holds every live cell, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect> {
        self.held().bounds().map(Area::to_rect)
    }

    /// The least rectangle that holds every cell whose state is not 0, as [`Pattern::extent`].
    pub fn extent(&self) -> Option<Rect> {
        self.held().extent().map(Area::to_rect)
    }

    /// Whether `cell` is alive.
    pub fn is_alive(&self, cell: Cell) -> bool {
        self.held().is_alive(cell)
    }

    /// The state of `cell`. Under a rule of two states that is 1 if it is alive, and otherwise 0.
    pub fn state(&self, cell: Cell) -> u8 {
        self.held().state_of(cell)
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> Cells {
        Cells::new(self.held().tree(Area::EVERYWHERE))
    }

    /// The live cells inside `window`, in reading order.
    pub fn cells_in(&self, window: Rect) -> Cells {
        Cells::new(self.held().tree(window.into()))
    }

    /// A copy of the present generation, with the rule and the starting pattern's name, author and
    /// comments. [`restore`](Self::restore) goes back to it.
    ///
    /// On HashLife and the tiles, this costs only what has changed since an earlier pattern that is still kept.
    /// The rest of the work is done when all of the pattern is first read. If the process is near a limit on its
    /// address space, the pattern shares the cells as a clone would.
    pub fn pattern(&self) -> Pattern {
        if let Some(cells) = self.cells_without_copy() {
            return self.labels.with_lazy_tree(cells).with_generation(self.generation);
        }
        self.lent_pattern(&Budget::unlimited())
            .unwrap_or_else(|| self.labelled(self.held().tree(Area::EVERYWHERE)))
    }

    /// Like [`pattern`](Self::pattern), for the cells inside `window` alone.
    ///
    /// ```
    /// # use sparselife::{Rect, Universe, catalog};
    /// let gun = catalog::get("gosper-gun")?;
    /// let mut universe = Universe::new(&gun);
    /// universe.advance(30_000_000_000)?;
    /// assert_eq!(universe.pattern_in(Rect::new(0, 0, 36, 9)), gun);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn pattern_in(&self, window: Rect) -> Pattern {
        self.labelled(self.held().tree(window.into()))
    }

    /// Like [`pattern`](Self::pattern), but the copy counts against the universe's memory budget for as
    /// long as it lives. If there is no room for it, the engine is freed to make room, and starts
    /// afresh on the next run. So this never fails, and a run that has met its budget can be saved.
    ///
    /// While memory is ample, work is put off as for `pattern`, and its memory counts from when it is done.
    pub fn snapshot(&mut self) -> Pattern {
        if let Some(pattern) = self.lent_pattern(&self.budget) {
            return pattern;
        }
        let cells = self.copy_of_cells();
        self.labelled(cells)
    }

    /// The cells as a [snapshot](Self::snapshot), for which the engine's memory is freed first.
    pub(crate) fn into_pattern(mut self) -> Pattern {
        let cells = self.free_engine();
        self.labelled(cells)
    }

    /// The cells without a tree of their own, if the engine can give them so. They count against `budget`.
    fn lent_pattern(&self, budget: &Budget) -> Option<Pattern> {
        let Holder::Running(simulator) = &self.holder else { return None };
        Some(self.labels.with_lazy_tree(simulator.lend(budget)?).with_generation(self.generation))
    }

    fn labelled(&self, tree: Tree) -> Pattern {
        self.labels.with_tree(tree).with_generation(self.generation)
    }

    /// The rule that the universe runs under.
    pub fn rule(&self) -> Rule {
        self.setup.rule
    }

    /// The engine that is running; never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The kernel that tiles and HashLife use here; never [`Kernel::Auto`].
    pub fn kernel(&self) -> Kernel {
        self.setup.stepper.kernel()
    }

    /// The bytes that count against the [memory budget](UniverseBuilder::max_memory).
    pub fn memory(&self) -> u64 {
        self.held().memory() + self.repeats.memory()
    }

    /// Gives the universe a new [memory budget](UniverseBuilder::max_memory) of its own, so that a run which
    /// has met the old one can go on. If the cells need more than the new one, the next run says so.
    ///
    /// ```
    /// use sparselife::{ErrorKind, Universe, catalog};
    ///
    /// let seeds = Universe::builder().rule("B2/S".parse()?).max_memory(100_000);
    /// let mut universe = seeds.build(&catalog::get("acorn")?)?;
    /// assert_eq!(universe.advance(500).unwrap_err().kind(), ErrorKind::MemoryLimit);
    /// universe.set_max_memory(64 << 20);
    /// universe.advance(500 - universe.generation())?;
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn set_max_memory(&mut self, bytes: u64) {
        self.move_to_budget(Budget::new(bytes));
    }
}

impl Clone for Universe {
    fn clone(&self) -> Self {
        let mut clone = Self {
            holder: self.holder_for_clone(),
            policy: self.policy.clone(),
            fallback: Fallback::default(),
            packing: self.packing.clone(),
            repeats: self.repeats.clone(),
            setup: self.setup.clone(),
            budget: Budget::unlimited(),
            labels: self.labels.clone(),
            ..*self
        };
        clone.move_to_budget(self.budget.of_same_size());
        clone
    }
}

impl Default for Universe {
    /// An empty universe under B3/S23.
    fn default() -> Self {
        Self::new(&Pattern::new())
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &self.rule())
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("engine", &self.engine)
            .finish_non_exhaustive()
    }
}

//! A pattern in motion, on whichever engine suits it.

mod builder;
mod policy;
mod run;

use std::fmt;

pub use builder::UniverseBuilder;
use policy::Policy;

use crate::engine::{Setup, Simulator, State};
use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::quadtree::Tree;
use crate::{Cell, Cells, Control, Engine, Kernel, Pattern, Rect, Result, Rule, SetOperation};

/// An edit of up to this many cells is made in the engine, which keeps what it has learnt. A larger
/// one is made on a copy, from which the engine starts afresh.
const EDITS_IN_PLACE: u128 = 1 << 14;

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
/// Whatever fails, the universe is whole afterwards: at an exact generation, and ready to be read,
/// saved or advanced again.
#[derive(Clone)]
pub struct Universe {
    holder: Holder,
    /// The engine that is running, or is to run.
    engine: Engine,
    is_automatic: bool,
    policy: Policy,
    setup: Setup,
    generation: u64,
    /// A number of generations within which no cell can leave the plane.
    clearance: u64,
    /// The starting pattern's labels, without its cells.
    labels: Pattern,
}

#[derive(Clone)]
enum Holder {
    Running(Box<dyn Simulator>),
    /// Cells that no engine could take. They can be read; anything else reports why.
    Stored(Tree),
}

impl Holder {
    fn state(&self) -> &dyn State {
        match self {
            Holder::Running(simulator) => simulator.as_ref(),
            Holder::Stored(tree) => tree,
        }
    }
}

impl Universe {
    /// A universe that starts as `pattern`, under its rule and at its generation, and chooses its
    /// own engine.
    ///
    /// If the pattern cannot run, say because a cell lies outside the plane, [`advance`](Self::advance)
    /// reports that.
    pub fn new(pattern: &Pattern) -> Self {
        let setup = UniverseBuilder::default().setup(pattern.rule(), Stepper::fastest(&pattern.rule()));
        let mut universe = Self::unloaded(pattern, Engine::Auto, setup);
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

    fn unloaded(pattern: &Pattern, engine: Engine, setup: Setup) -> Self {
        Self {
            holder: Holder::Stored(pattern.tree().clone()),
            engine: if engine == Engine::Auto { Engine::Tiles } else { engine },
            is_automatic: engine == Engine::Auto,
            policy: Policy::default(),
            generation: pattern.generation(),
            clearance: 0,
            labels: pattern.with_tree(Tree::default()).with_rule(setup.rule),
            setup,
        }
    }

    fn state(&self) -> &dyn State {
        self.holder.state()
    }

    /// Goes exactly `generations` generations on.
    ///
    /// # Errors
    ///
    /// If the pattern outgrows the memory budget, a cell would leave [the plane](Rect::PLANE), or
    /// the generation count would overflow. The universe is then at the earlier generation that
    /// [`Error::generation`](crate::Error::generation) gives.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_with(generations, Control::new())
    }

    /// Like [`advance`](Self::advance), under a [`Control`]'s time limit, cancel token and progress
    /// callback.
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
        self.state().population()
    }

    /// The least rectangle that holds every live cell, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect> {
        self.state().bounds().map(Area::to_rect)
    }

    /// Whether `cell` is alive.
    pub fn is_alive(&self, cell: Cell) -> bool {
        self.state().is_alive(cell)
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> Cells {
        Cells::new(self.state().tree(Area::EVERYWHERE))
    }

    /// The live cells inside `window`, in reading order.
    pub fn cells_in(&self, window: Rect) -> Cells {
        Cells::new(self.state().tree(window.into()))
    }

    /// A copy of the present generation, with the rule and the starting pattern's name, author and
    /// comments.
    pub fn pattern(&self) -> Pattern {
        self.labelled(self.state().tree(Area::EVERYWHERE))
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
        self.labelled(self.state().tree(window.into()))
    }

    /// Like [`pattern`](Self::pattern), but the copy counts against the universe's memory budget for as
    /// long as it lives. If there is no room for it, the engine is freed to make room, and starts
    /// afresh on the next run. So this never fails, and a run that has met its budget can be saved.
    pub fn snapshot(&mut self) -> Pattern {
        self.pattern()
    }

    fn labelled(&self, tree: Tree) -> Pattern {
        self.labels.with_tree(tree).with_generation(self.generation)
    }

    /// Makes `cell` alive or dead.
    ///
    /// # Errors
    ///
    /// If a live cell would lie outside the plane or the rule's grid, or pass the memory budget.
    pub fn set_cell(&mut self, cell: Cell, alive: bool) -> Result<()> {
        if alive {
            self.admit(cell.into(), format_args!("the cell {cell}")).map_err(|error| error.at_cell(cell))?;
        } else if !self.is_alive(cell) {
            return Ok(());
        }
        if let Holder::Stored(_) = self.holder {
            let operation = if alive { SetOperation::Union } else { SetOperation::Difference };
            return self.edit_copy(operation, Pattern::from_iter([cell]).tree());
        }
        self.load()?.set_cell(cell, alive)
    }

    /// Adds the live cells of `pattern`, where they are. Its labels are ignored.
    ///
    /// ```
    /// # use sparselife::{Rect, Universe, catalog};
    /// let mut universe = Universe::new(&catalog::get("blinker")?);
    /// universe.paste(&catalog::get("glider")?.shifted(100, 100)?)?;
    /// universe.advance(8)?;
    /// universe.clear(Rect::new(-5, -5, 10, 10))?;
    /// assert_eq!(universe.bounds(), Some(Rect::new(102, 102, 3, 3)));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell would lie outside the plane or the rule's grid, or the result would pass the memory
    /// budget. Nothing has changed then.
    pub fn paste(&mut self, pattern: &Pattern) -> Result<()> {
        let Some(bounds) = pattern.tree().bounds() else { return Ok(()) };
        self.admit(bounds, format_args!("the pasted pattern ({})", bounds.to_rect()))?;
        self.edit(pattern.tree(), true)
    }

    /// Makes every cell inside `region` dead.
    ///
    /// # Errors
    ///
    /// If the work would pass the memory budget. Nothing has changed then.
    pub fn clear(&mut self, region: Rect) -> Result<()> {
        self.edit(&self.state().tree(region.into()), false)
    }

    /// Checks that `cells` may be alive, and allows for how near they are to the plane's edge.
    fn admit(&mut self, cells: Area, what: fmt::Arguments<'_>) -> Result<()> {
        self.check_inside(cells, what)?;
        self.clearance = self.clearance.min(run::clearance(Some(cells), self.setup.rule.grid()).unwrap_or(0));
        Ok(())
    }

    fn edit(&mut self, cells: &Tree, alive: bool) -> Result<()> {
        // An edit that fails half-way is undone, which on HashLife takes memory too.
        let can_undo = self.engine != Engine::HashLife
            || self
                .setup
                .budget
                .allows(4 * (u128::from(self.memory()) + cells.population().min(EDITS_IN_PLACE) * 2048));
        match &mut self.holder {
            _ if cells.population() == 0 => Ok(()),
            Holder::Running(simulator) if cells.population() <= EDITS_IN_PLACE && can_undo => {
                let changes: Vec<Cell> =
                    Cells::new(cells.clone()).filter(|&cell| simulator.is_alive(cell) != alive).collect();
                let mut set_all =
                    |alive: bool| changes.iter().try_for_each(|&cell| simulator.set_cell(cell, alive));
                set_all(alive).or_else(|error| set_all(!alive).and(Err(error)))
            }
            _ => self.edit_copy(if alive { SetOperation::Union } else { SetOperation::Difference }, cells),
        }
    }

    fn edit_copy(&mut self, operation: SetOperation, cells: &Tree) -> Result<()> {
        let before = self.state().tree(Area::EVERYWHERE);
        let after = operation.apply(&before, cells, &self.setup.budget)?;
        let was_running =
            matches!(std::mem::replace(&mut self.holder, Holder::Stored(after)), Holder::Running(_));
        match self.load() {
            Err(error) if was_running => {
                self.holder = Holder::Stored(before);
                self.load().and(Err(error))
            }
            _ => Ok(()),
        }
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
        self.state().memory()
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

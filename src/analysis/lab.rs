//! The means of an identification: universes to try things in, and the account of what they cost.
//!
//! Every loop of the search goes through a [`Lab`], so each is bounded by the memory budget, the
//! caller's control and the allowance of work. Work is counted in units of a nanosecond or two, from the sizes
//! of things alone.

use super::space::Space;
use crate::limits::Budget;
use crate::{Cell, Control, Error, ErrorKind, Pattern, Progress, Result, Rule, Universe, UniverseBuilder};

/// The work of any advance, however short: for itself, and for each cell.
const PER_CALL: u128 = 1_000;
const PER_WOKEN_CELL: u128 = 6;
/// The cells that are stepped one generation in a unit of work.
const STEPPED_CELLS: u128 = 8;
/// The work of copying and hashing a pattern: for itself, and for each cell.
const PER_SNAPSHOT: u128 = 10_000;
const PER_COPIED_CELL: u128 = 60;
/// The work of sorting or looking up one cell by itself.
const PER_HANDLED_CELL: u128 = 100;

/// The memory that a cell takes in the search's lists, at the worst moment.
const BYTES_PER_CELL: u128 = 64;
/// The budget is shared among the universes that are in use at one time, and those lists.
const SHARES: u64 = 6;

/// Why the search ends without an answer.
#[derive(Debug)]
pub(super) enum Stop {
    /// The generations or the allowance of work ran out.
    Spent,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop::Failed(error)
    }
}

pub(super) type Outcome<T> = Result<T, Stop>;

#[derive(Debug)]
pub(super) struct Lab<'a> {
    rule: Rule,
    builder: UniverseBuilder,
    budget: Budget,
    work_left: u128,
    control: Control<'a>,
    /// How far the pattern has been looked at, and how far it may be.
    reached: u64,
    last: u64,
}

impl<'a> Lab<'a> {
    pub(super) fn new(rule: Rule, budget: &Budget, work: u128, control: Control<'a>, last: u64) -> Self {
        let builder = Universe::builder().rule(rule).max_memory(budget.limit() / SHARES);
        Self { rule, builder, budget: budget.clone(), work_left: work, control, reached: 0, last }
    }

    pub(super) fn rule(&self) -> Rule {
        self.rule
    }

    pub(super) fn space(&self) -> Space {
        Space::new(self.rule.grid())
    }

    /// Notes that the pattern has been looked at up to `generation`.
    pub(super) fn reach(&mut self, generation: u64) {
        self.reached = generation;
    }

    /// Lifts the allowance of work, once an answer is certain.
    pub(super) fn stop_counting(&mut self) {
        self.work_left = u128::MAX;
    }

    fn spend(&mut self, work: u128) -> Outcome<()> {
        if self.work_left != u128::MAX {
            self.work_left = self.work_left.checked_sub(work).ok_or(Stop::Spent)?;
        }
        Ok(self.control.check()?)
    }

    /// Accounts for work on `cells` cells one at a time, before it is done.
    pub(super) fn handle(&mut self, cells: u128) -> Outcome<()> {
        self.spend(cells.saturating_mul(PER_HANDLED_CELL))
    }

    /// Fails unless lists of `cells` cells fit their share of the memory budget.
    pub(super) fn check_room(&self, cells: u128) -> Outcome<()> {
        let fits = self.budget.allows(cells.saturating_mul(BYTES_PER_CELL * u128::from(SHARES)));
        if fits { Ok(()) } else { Err(self.out_of_memory().into()) }
    }

    fn out_of_memory(&self) -> Error {
        self.budget.exceeded("identifying the pattern")
    }

    /// Puts a universe's complaint about its share in terms of the whole budget.
    fn reworded(&self, error: Error) -> Error {
        if error.kind() == ErrorKind::MemoryLimit { self.out_of_memory() } else { error }
    }

    pub(super) fn cells(&mut self, pattern: &Pattern) -> Outcome<Vec<Cell>> {
        self.handle(pattern.population())?;
        self.check_room(pattern.population())?;
        Ok(pattern.cells().collect())
    }

    /// [`Space::shape`], which on a torus lists the cells.
    pub(super) fn shape(&mut self, pattern: &Pattern) -> Outcome<(Pattern, Cell)> {
        if self.space().is_torus() {
            self.handle(pattern.population())?;
            self.check_room(pattern.population())?;
        }
        Ok(self.space().shape(pattern)?)
    }

    /// A universe that holds `pattern` as its generation 0.
    pub(super) fn universe(&mut self, pattern: &Pattern) -> Outcome<Universe> {
        let universe =
            self.builder.build(&pattern.clone().with_generation(0)).map_err(|error| self.reworded(error))?;
        self.spend(PER_SNAPSHOT + PER_COPIED_CELL * size(&universe))?;
        Ok(universe)
    }

    pub(super) fn snapshot(&mut self, universe: &Universe) -> Outcome<Pattern> {
        self.spend(PER_SNAPSHOT + PER_COPIED_CELL * size(universe))?;
        Ok(universe.pattern())
    }

    /// Advances in stages, so that a pattern that explodes is charged for before it is far gone.
    pub(super) fn advance(&mut self, universe: &mut Universe, mut generations: u64) -> Outcome<()> {
        while generations > 0 {
            let stage = generations.min((universe.generation() / 4).max(64).next_power_of_two());
            let cells = size(universe);
            self.spend(PER_CALL + cells * PER_WOKEN_CELL + cells * u128::from(stage) / STEPPED_CELLS)?;
            let (done, total) = (self.reached, self.last);
            let overall = |part: Progress| Progress { generation: done, done, total, ..part };
            universe
                .advance_with(stage, self.control.for_part(overall))
                .map_err(|error| self.reworded(error))?;
            generations -= stage;
        }
        Ok(())
    }

    /// What `pattern` is after `generations`.
    pub(super) fn after(&mut self, pattern: &Pattern, generations: u64) -> Outcome<Pattern> {
        let mut universe = self.universe(pattern)?;
        self.advance(&mut universe, generations)?;
        self.snapshot(&universe)
    }
}

/// The population, or less where a tree holds many cells in few nodes.
fn size(universe: &Universe) -> u128 {
    universe.population().min(universe.memory().into())
}

//! Running patterns during an identification, and keeping account of what that costs.
//!
//! An identification tries many things, and on the wrong pattern any of them could go on for ever or
//! fill the memory. So every step of it goes through one [`Runner`], which enforces three limits:
//!
//! - **The caller's control**, which is checked whenever work is charged.
//! - **An allowance of work.** Work is charged before it is done, in units of a nanosecond or two. It is
//!   estimated from the sizes of things and never timed, so the answer is the same on any machine.
//! - **The memory budget.** Each universe and each long list holds a claim on it.

use std::cell::OnceCell;
use std::ops::{Deref, Range};

use super::{Flight, shifting};
use crate::limits::{Budget, Claim};
use crate::motion::Track;
use crate::rule::{Edges, Isometry};
use crate::{
    Cell, Control, Error, ErrorKind, Grid, Orientation, Pattern, Progress, Result, Rule, Universe,
    UniverseBuilder,
};

/// The work of any run, however short: for the call, and for each cell.
const WORK_PER_RUN: u128 = 1_000;
const WORK_PER_CELL_OF_RUN: u128 = 6;
/// One unit of work steps this many cells by one generation.
const CELLS_STEPPED_PER_UNIT: u128 = 8;
/// [`Runner::step`] charges for this many steps at once.
const STEPS_PER_BATCH: u64 = 64;
/// The work of copying a pattern into or out of a universe: for the call, and for each cell.
const WORK_PER_COPY: u128 = 10_000;
const WORK_PER_COPIED_CELL: u128 = 60;
/// The work of sorting or looking up one cell by itself.
const WORK_PER_HANDLED_CELL: u128 = 100;

/// Up to this many universes exist at once. Each may grow to an equal share of the free memory, or the
/// first HashLife cache would leave nothing for the others.
const MOST_UNIVERSES: u64 = 6;
/// Before a claim of more bytes than this, the system is asked whether it has them.
const LARGE_CLAIM: u128 = 1 << 26;
/// The subject of the error when the memory runs out.
const SUBJECT: &str = "identifying the pattern";

/// Why the search ends without an answer.
#[derive(Debug)]
pub(super) enum Stop {
    /// The generations or the allowance of work ran out. The answer is "unknown".
    GaveUp,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop::Failed(error)
    }
}

pub(super) type Outcome<T> = Result<T, Stop>;

/// A value whose memory counts against the budget until it is dropped.
#[derive(Debug)]
pub(super) struct Counted<T> {
    pub(super) value: T,
    claim: Claim,
}

impl<T> Deref for Counted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

#[derive(Debug)]
pub(super) struct Runner<'a> {
    rule: Rule,
    symmetries: OnceCell<Vec<Isometry>>,
    builder: UniverseBuilder,
    control: Control<'a>,
    budget: Budget,
    /// `None` if the work is not limited.
    work_left: Option<u128>,
    /// For progress reports: from the generation that has been looked at to the last that may be.
    progress: Range<u64>,
}

impl<'a> Runner<'a> {
    /// A runner that keeps to the limits of `control`, and to an `allowance` of work if there is one.
    pub(super) fn new(rule: Rule, control: Control<'a>, allowance: Option<u128>) -> Self {
        let budget = control.budget();
        let builder = Universe::builder().max_memory(budget.free() / MOST_UNIVERSES);
        Self {
            rule,
            symmetries: OnceCell::new(),
            builder,
            control,
            budget,
            work_left: allowance,
            progress: 0..0,
        }
    }

    pub(super) fn with_threads(self, threads: usize) -> Self {
        Self { builder: self.builder.threads(threads), ..self }
    }

    pub(super) fn rule(&self) -> Rule {
        self.rule
    }

    pub(super) fn grid(&self) -> Grid {
        self.rule.grid()
    }

    /// Whether an object that lies across an edge can be put together again. That takes a plain torus.
    pub(super) fn can_name_objects(&self) -> bool {
        !matches!(self.grid(), Grid::Joined { .. })
    }

    /// The rotations and reflections that leave an object the same.
    pub(super) fn symmetries(&self) -> &[Isometry] {
        self.symmetries.get_or_init(|| self.rule.symmetries())
    }

    /// Those of the [`symmetries`](Self::symmetries) that are a square's.
    pub(super) fn orientations(&self) -> Vec<Orientation> {
        Orientation::ALL.into_iter().filter(|turn| self.symmetries().contains(&turn.isometry())).collect()
    }

    /// The flight of `track`, whose time 0 is `generation`, if it is a ship on the open plane.
    pub(super) fn flight(&self, track: &Track, generation: i128) -> Option<Flight> {
        let has_lane = track.moves() && self.grid() == Grid::Unbounded;
        has_lane.then(|| Flight::of(track, generation, &self.orientations()))?
    }

    pub(super) fn set_progress(&mut self, progress: Range<u64>) {
        self.progress = progress;
    }

    /// Stops limiting the work. Once the kind of pattern is certain, it is worth finishing the details.
    pub(super) fn lift_allowance(&mut self) {
        self.work_left = None;
    }

    /// Runs `task` with an allowance of its own, and then goes back to the present one. `None` if the
    /// task gives up.
    pub(super) fn attempt<T>(
        &mut self,
        allowance: u128,
        task: impl FnOnce(&mut Self) -> Outcome<Option<T>>,
    ) -> Outcome<Option<T>> {
        let work_left = self.work_left.replace(allowance);
        let outcome = task(self);
        self.work_left = work_left;
        match outcome {
            Err(Stop::GaveUp) => Ok(None),
            other => other,
        }
    }

    /// Runs `task` under the same rule without its bounded grid.
    pub(super) fn on_open_plane<T>(&mut self, task: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let bounded = self.rule;
        self.rule = bounded.without_grid();
        let outcome = task(self);
        self.rule = bounded;
        outcome
    }

    fn charge(&mut self, work: u128) -> Outcome<()> {
        if let Some(left) = &mut self.work_left {
            *left = left.checked_sub(work).ok_or(Stop::GaveUp)?;
        }
        Ok(self.control.check()?)
    }

    /// Charges for sorting or looking up `cells` cells. Cheaper work passes a fraction of its count.
    pub(super) fn charge_cells(&mut self, cells: u128) -> Outcome<()> {
        self.charge(cells.saturating_mul(WORK_PER_HANDLED_CELL))
    }

    /// Claims memory for `count` things of `bytes_each`.
    pub(super) fn claim(&self, count: u128, bytes_each: usize) -> Outcome<Claim> {
        let mut claim = Claim::new(&self.budget);
        self.enlarge(&mut claim, count, bytes_each)?;
        Ok(claim)
    }

    /// Adds `count` things of `bytes_each` to `claim`.
    pub(super) fn enlarge(&self, claim: &mut Claim, count: u128, bytes_each: usize) -> Outcome<()> {
        let bytes = count.saturating_mul(bytes_each as u128);
        claim.resize(bytes.saturating_add(claim.bytes().into()), SUBJECT)?;
        // A budget can be larger than the machine, and a list that the system refuses ends the process.
        if bytes > LARGE_CLAIM && !can_allocate(bytes) {
            return Err(Error::refused_by_system().into());
        }
        Ok(())
    }

    /// A universe that runs out of memory names its own share. The caller should hear of the budget.
    fn reworded(&self, error: Error) -> Error {
        if error.kind() == ErrorKind::MemoryLimit { self.budget.exceeded(SUBJECT) } else { error }
    }

    /// The live cells in reading order.
    pub(super) fn cells(&mut self, pattern: &Pattern) -> Outcome<Counted<Vec<Cell>>> {
        self.charge_cells(pattern.population())?;
        let claim = self.claim(pattern.population(), size_of::<Cell>())?;
        let mut cells = Vec::with_capacity(pattern.population() as usize);
        cells.extend(pattern.cells());
        Ok(Counted { value: cells, claim })
    }

    /// [`shifting::shape`], which is free except on a torus. There it sorts the cells' coordinates.
    pub(super) fn shape(&mut self, pattern: &Pattern) -> Outcome<(Pattern, Cell)> {
        let sorted_cells = if self.grid().edges() == Edges::Torus { pattern.population() } else { 0 };
        self.charge_cells(sorted_cells)?;
        let _claim = self.claim(sorted_cells, 2 * size_of::<i128>())?;
        Ok(shifting::shape(self.grid(), pattern)?)
    }

    /// A universe that holds `pattern` as its generation 0.
    pub(super) fn universe(&mut self, pattern: &Pattern) -> Outcome<Counted<Universe>> {
        let start = pattern.clone().with_generation(0);
        let universe =
            self.builder.clone().rule(self.rule).build(&start).map_err(|error| self.reworded(error))?;
        self.charge_copy(&universe)?;
        let claim = self.budget.claim(universe.memory().into(), SUBJECT)?;
        Ok(Counted { value: universe, claim })
    }

    /// A copy of the universe's cells. It is not claimed: only a few exist at once, and they fit in the
    /// part of its share that an engine leaves for copies.
    pub(super) fn snapshot(&mut self, universe: &Universe) -> Outcome<Pattern> {
        self.charge_copy(universe)?;
        Ok(universe.pattern())
    }

    fn charge_copy(&mut self, universe: &Universe) -> Outcome<()> {
        self.charge(WORK_PER_COPY + WORK_PER_COPIED_CELL * effective_size(universe))
    }

    /// Goes `generations` on.
    ///
    /// The charge for a run follows the size at its start, so a pattern that explodes would get a long
    /// run far too cheaply. Hence several runs, each of which adds about a quarter to the universe's age.
    pub(super) fn advance(&mut self, universe: &mut Counted<Universe>, generations: u64) -> Outcome<()> {
        let mut left = generations;
        while left > 0 {
            let longest_run = (universe.generation() / 4).max(64).next_power_of_two();
            let length = left.min(longest_run);
            let cells = effective_size(universe);
            let stepping = cells * u128::from(length) / CELLS_STEPPED_PER_UNIT;
            self.charge(WORK_PER_RUN + cells * WORK_PER_CELL_OF_RUN + stepping)?;
            self.run(universe, length)?;
            left -= length;
        }
        Ok(())
    }

    /// Goes one generation on, in a loop of many such steps. Counting the cells would cost more than a step,
    /// so the steps are charged in batches.
    pub(super) fn step(&mut self, universe: &mut Counted<Universe>) -> Outcome<()> {
        if universe.generation().is_multiple_of(STEPS_PER_BATCH) {
            self.charge(u128::from(STEPS_PER_BATCH) * (WORK_PER_RUN + effective_size(universe)))?;
        }
        self.run(universe, 1)
    }

    fn run(&self, universe: &mut Counted<Universe>, generations: u64) -> Outcome<()> {
        let Range { start: done, end: total } = self.progress;
        let control = self.control.for_part(|part| Progress { generation: done, done, total, ..part });
        universe.value.advance_with(generations, control).map_err(|error| self.reworded(error))?;
        Ok(universe.claim.resize(universe.value.memory().into(), SUBJECT)?)
    }

    /// Goes on to `generation`, and copies the cells there.
    pub(super) fn snapshot_at(
        &mut self,
        universe: &mut Counted<Universe>,
        generation: u64,
    ) -> Outcome<Pattern> {
        let generations = generation - universe.generation();
        self.advance(universe, generations)?;
        self.snapshot(universe)
    }

    /// What `pattern` is after `generations`.
    pub(super) fn after(&mut self, pattern: &Pattern, generations: u64) -> Outcome<Pattern> {
        let mut universe = self.universe(pattern)?;
        self.snapshot_at(&mut universe, generations)
    }
}

/// The number of cells to charge for. HashLife can hold very many cells in a few nodes, and its work
/// follows the nodes, so this is never more than the bytes that the universe takes.
fn effective_size(universe: &Universe) -> u128 {
    universe.population().min(universe.memory().into())
}

/// Whether the system grants `bytes` in one piece. They are not touched, and are given back at once.
pub(crate) fn can_allocate(bytes: u128) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // Or the compiler could leave the allocation out.
    std::hint::black_box(probe);
    is_granted
}

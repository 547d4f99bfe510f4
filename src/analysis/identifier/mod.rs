//! The search for what a pattern is.
//!
//! The pattern is run to generations 64, 128, 256 and so on. At each of them four questions are asked:
//!
//! 1. Has it [come back](super::period) to its first shape?
//! 2. Is it a large [gun](super::gun)?
//! 3. Has it become [ash](super::ash)?
//! 4. Does it [grow](super::growth) linearly? This finds guns too, but more slowly if they are large.
//!
//! Each question gets an effort in proportion to the generation reached. So a simple pattern is answered
//! quickly, and the attempts that fail cost about as much in all as the last one.
//!
//! A [crowd](Ash::find_crowd) of small objects is looked for before all that. Running so many cells for the first
//! two questions would take far longer, and could use up the allowance of work.

mod identity;
mod periodic;

pub use identity::Identity;

use super::ash::Ash;
use super::board::OnGrid;
use super::growth::{self, Growth};
use super::gun::{Gun, GunSearch};
use super::naming::{Census, Kind};
use super::period::PeriodSearch;
use super::runner::{Outcome, Runner, Stop};
use super::series::Sample;
use crate::bounded::Board;
use crate::geometry::Area;
use crate::{Control, Grid, Pattern, Result};

/// The generation at which the questions are first asked.
const FIRST_LOOK: u64 = 64;

/// Periods up to this are tried before the look for a crowd, because that is quicker still.
const SHORT_PERIOD: u64 = 4;

const DEFAULT_GENERATIONS: u64 = 1 << 20;

/// The work allowed by default; see [`runner`](super::runner) for the unit.
const DEFAULT_WORK: u128 = 2_500_000_000;

/// No search goes further than this, so that the place of a ship always fits `i64`.
const MOST_GENERATIONS: u64 = 1 << 60;

/// Says what `pattern` is under its rule, with the default budgets of an [`Identifier`].
///
/// ```
/// use sparselife::analysis::{self, Kind};
/// use sparselife::catalog;
///
/// let gun = analysis::identify(&catalog::get("gosper-gun")?)?;
/// assert_eq!((gun.kind(), gun.period()), (Kind::Gun, Some(30)));
/// assert_eq!(gun.emitted().unwrap().to_string(), "1 × glider");
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// As [`Identifier::identify`].
pub fn identify(pattern: &Pattern) -> Result<Identity> {
    Identifier::new().identify(pattern)
}

/// Identifies patterns, within chosen budgets.
///
/// ```
/// use sparselife::analysis::{Identifier, Kind};
/// use sparselife::catalog;
///
/// let acorn = catalog::get("acorn")?;
/// let early = Identifier::new().max_generations(1_000).max_memory(64 << 20).identify(&acorn)?;
/// assert_eq!((early.kind(), early.seen().generation), (Kind::Unknown, 1_000));
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Identifier {
    max_generations: Option<u64>,
    /// Holds the size of its own memory budget.
    limits: Control<'static>,
    /// As for a universe: 0 is one for each core.
    threads: usize,
}

impl Identifier {
    /// An identifier with the default budgets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks at the pattern up to this generation, however long that takes. Confirming what is seen
    /// there runs it further.
    ///
    /// The default is 2^20, or fewer once a few seconds' worth of work is spent. Work is counted, not
    /// timed, so the answer is the same on a slow machine.
    #[must_use]
    pub fn max_generations(self, generations: u64) -> Self {
        Self { max_generations: Some(generations), ..self }
    }

    /// The memory budget in bytes. The default is that of a [universe](crate::UniverseBuilder::max_memory).
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { limits: self.limits.max_memory_each(bytes), ..self }
    }

    /// For a caller that has a thread on each core already.
    #[cfg(feature = "search")]
    pub(crate) fn on_one_thread(self) -> Self {
        Self { threads: 1, ..self }
    }

    /// Says what `pattern` is under its rule. Running out of generations is no error: the answer is
    /// then [`Kind::Unknown`].
    ///
    /// # Errors
    ///
    /// If the work needs more than the memory budget, or the pattern has or makes a cell outside
    /// [the plane](crate::Rect::PLANE). Also if the rule's background flashes, or it has more than two states other than
    /// [marks](Pattern::without_marks).
    pub fn identify(&self, pattern: &Pattern) -> Result<Identity> {
        self.identify_with(pattern, Control::new())
    }

    /// As [`identify`](Self::identify), with a time limit, cancellation or progress reports. If `control`
    /// has a [memory budget](Control::max_memory), the work keeps to what is left of that one.
    ///
    /// # Errors
    ///
    /// As [`identify`](Self::identify), and if `control` stops the work.
    pub fn identify_with(&self, pattern: &Pattern, control: Control<'_>) -> Result<Identity> {
        let mut identity = self.identify_unnamed(pattern, control)?;
        if let Some(entry) = growth::entry_for(&identity) {
            identity.name = Some(entry.title);
            identity.apgcode = Some(entry.apgcode.into());
        }
        Ok(identity)
    }

    /// The same, but growth gets no name.
    pub(super) fn identify_unnamed(&self, pattern: &Pattern, control: Control<'_>) -> Result<Identity> {
        let pattern = &pattern.for_two_states("identifying")?;
        pattern.rule().check_steady("identifying")?;
        let last = self.max_generations.unwrap_or(DEFAULT_GENERATIONS).min(MOST_GENERATIONS);
        let allowance = if self.max_generations.is_some() { None } else { Some(DEFAULT_WORK) };
        let control = control.or_memory_of(&self.limits);
        let mut runner = Runner::new(pattern.rule(), control, allowance).with_threads(self.threads);
        runner.set_progress(0..last);
        let start = pattern.clone().with_generation(0);
        let mut seen = Sample::of(&start);
        match search(&mut runner, &start, last, &mut seen) {
            Ok(identity) => Ok(identity),
            Err(Stop::GaveUp) => Ok(Identity::new(Kind::Unknown, pattern.rule(), seen)),
            Err(Stop::Failed(error)) => Err(error.at_generation(seen.generation)),
        }
    }

    /// As [`identify_with`](Self::identify_with), for a board with its own edges. Places are the board's.
    ///
    /// ```
    /// use sparselife::analysis::{Identifier, Kind};
    /// use sparselife::bounded::{Board, Edges};
    /// use sparselife::{Control, Rect, catalog};
    ///
    /// let board = Board::from_pattern(&catalog::get("glider")?, Rect::new(0, 0, 8, 8))?;
    /// let walled = Identifier::new().identify_board(&board, Control::new())?;
    /// assert_eq!(walled.census().unwrap().to_string(), "1 × block");
    /// assert_eq!(walled.seen().bounds, Some(Rect::new(6, 6, 2, 2)));
    ///
    /// let torus = Identifier::new().identify_board(&board.with_edges(Edges::Torus), Control::new())?;
    /// assert_eq!(torus.kind(), Kind::Spaceship);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`identify_with`](Self::identify_with).
    pub fn identify_board(&self, board: &Board, control: Control<'_>) -> Result<Identity> {
        let OnGrid { pattern, to_board } = OnGrid::new(board, &control)?;
        let mut identity = self.identify_with(&pattern, control)?;
        let (dx, dy) = to_board;
        if let Some(bounds) = &mut identity.seen.bounds {
            *bounds = Area::from(*bounds).shifted(dx.into(), dy.into()).to_rect();
        }
        if let Some(oscillation) = &mut identity.oscillation {
            *oscillation = oscillation.shifted(Grid::Unbounded, to_board)?;
        }
        Ok(identity)
    }
}

/// Looks at `start` up to generation `last`. However it ends, `seen` is the latest generation looked at.
fn search(runner: &mut Runner, start: &Pattern, last: u64, seen: &mut Sample) -> Outcome<Identity> {
    let is_unbounded = runner.grid() == Grid::Unbounded;
    let mut universe = runner.universe(start)?;
    let mut period_search = PeriodSearch::new(runner, start)?;
    if let Some(recurrence) = period_search.run_to(runner, SHORT_PERIOD.min(last))? {
        return periodic::identity(runner, start, recurrence);
    }
    if let Some(ash) = Ash::find_crowd(runner, start)? {
        return settled(runner, start, &ash, 0);
    }

    let mut gun_search = GunSearch::default();
    let mut age = FIRST_LOOK.min(last);
    loop {
        let next_age = (2 * age).min(last);
        if let Some(recurrence) = period_search.run_to(runner, next_age)? {
            return periodic::identity(runner, start, recurrence);
        }

        let pattern = runner.snapshot_at(&mut universe, age)?;
        *seen = Sample::of(&pattern);
        runner.set_progress(age..last);

        if is_unbounded && let Some(gun) = gun_search.look(runner, start, &pattern)? {
            return Ok(firing(runner, gun, *seen));
        }
        // On a bounded grid all cells count as one object. Its period is long if a ship must go all the
        // way round the grid.
        let longest_period = if is_unbounded { (age / 4).max(FIRST_LOOK) } else { age };
        if let Some(ash) = Ash::find(runner, &pattern, longest_period)? {
            return settled(runner, start, &ash, age);
        }
        if is_unbounded && let Some(growth) = Growth::find(runner, &pattern, age)? {
            return growing(runner, start, &pattern, growth);
        }
        if age == last {
            return Err(Stop::GaveUp);
        }
        age = next_age;
    }
}

/// The identity of `start`, which is `ash` in generation `age`.
fn settled(runner: &mut Runner, start: &Pattern, ash: &Ash, age: u64) -> Outcome<Identity> {
    // The lifespan and the census cost about as much as the search so far.
    runner.lift_allowance();
    let first_ash = ash.first_generation(runner, start, age)?;
    // Separate oscillators can have a common period that is too long for the first question to find.
    if first_ash.generation() == 0
        && let Some(recurrence) = ash.recurrence()
    {
        return periodic::identity(runner, start, recurrence);
    }
    if !runner.can_name_objects() && !first_ash.is_empty() {
        return Ok(Identity::new(Kind::Settles, runner.rule(), Sample::of(&first_ash)));
    }
    let mut census = Census::default();
    ash.count(runner, &mut census)?;
    let kind = if census.is_empty() { Kind::Dies } else { Kind::Settles };
    Ok(Identity { census: Some(census), ..Identity::new(kind, runner.rule(), Sample::of(&first_ash)) })
}

fn firing(runner: &Runner, gun: Gun, seen: Sample) -> Identity {
    Identity {
        period: Some(gun.period),
        displacement: Some((0, 0)),
        emitted: Some(gun.emitted.clone()),
        rate: Some(gun.rate),
        gun: Some(gun),
        ..Identity::new(Kind::Gun, runner.rule(), seen)
    }
}

/// The identity of `start`, which has `growth` from the generation that `later` is.
fn growing(runner: &mut Runner, start: &Pattern, later: &Pattern, growth: Growth) -> Outcome<Identity> {
    let Growth { period, displacement, emitted, rate, gun_period } = growth;
    let seen = Sample::of(later);
    if let Some(period) = gun_period
        && let Some(gun) =
            runner.attempt(DEFAULT_WORK, |runner| Gun::describe(runner, start, later, period))?
    {
        return Ok(firing(runner, gun, seen));
    }
    let is_gun = displacement == Some((0, 0)) && emitted.is_some();
    let kind = if is_gun { Kind::Gun } else { Kind::LinearGrowth };
    let identity = Identity::new(kind, runner.rule(), seen);
    Ok(Identity { period: Some(period), displacement, emitted, rate: Some(rate), ..identity })
}

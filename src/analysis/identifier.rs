//! The search for what a pattern is.
//!
//! The pattern is run to generations 64, 128, 256 and so on. At each of them three questions are asked:
//!
//! 1. Has it [come back](super::recurrence) to its first shape?
//! 2. Has it become [ash](super::ash)?
//! 3. Does it [grow](super::growth) linearly?
//!
//! Each question gets an effort in proportion to the generation reached. So a simple pattern is answered
//! quickly, and the attempts that fail cost about as much in all as the last one.

use std::rc::Rc;

use super::ash::{self, Ash};
use super::census::{Census, common_name};
use super::cycle::Cycle;
use super::finder::Finder;
use super::growth::Growth;
use super::identity::{Identity, Kind};
use super::lab::{Lab, Outcome, Stop};
use super::recurrence::{Recurrence, Search};
use super::series::Sample;
use super::{apgcode, split};
use crate::{Control, Pattern, Result};

/// The generation at which the questions are first asked.
const FIRST_LOOK: u64 = 64;

const DEFAULT_GENERATIONS: u64 = 1 << 20;

/// The work allowed by default; see [`lab`](super::lab) for the unit.
const DEFAULT_WORK: u128 = 2_500_000_000;

/// A periodic pattern with more cells than this gets no census.
const MOST_CELLS_TO_COUNT: u128 = 1 << 20;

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
    max_memory: Option<u64>,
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
        Self { max_memory: Some(bytes), ..self }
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
    /// [the plane](crate::Rect::PLANE).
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
        let last = self.max_generations.unwrap_or(DEFAULT_GENERATIONS).min(MOST_GENERATIONS);
        let allowance = if self.max_generations.is_some() { None } else { Some(DEFAULT_WORK) };
        let budget = control.budget_or(self.max_memory);
        let mut lab = Lab::new(pattern.rule(), control, budget, allowance, last).with_threads(self.threads);
        let start = pattern.clone().with_generation(0);
        let mut seen = Sample::of(&start);
        match search(&mut lab, &start, last, &mut seen) {
            Ok(identity) => Ok(identity),
            Err(Stop::GaveUp) => Ok(Identity::new(Kind::Unknown, seen)),
            Err(Stop::Failed(error)) => Err(error.at_generation(seen.generation)),
        }
    }
}

/// Looks at `start` up to generation `last`. However it ends, `seen` is the latest generation looked at.
fn search(lab: &mut Lab, start: &Pattern, last: u64, seen: &mut Sample) -> Outcome<Identity> {
    let is_unbounded = lab.space().is_unbounded();
    let mut universe = lab.universe(start)?;
    let mut period_search = Search::new(lab, start)?;
    let mut age = FIRST_LOOK.min(last);
    loop {
        let next_age = (2 * age).min(last);
        if let Some(recurrence) = period_search.run_to(lab, next_age)? {
            return periodic(lab, start, recurrence);
        }

        let pattern = lab.snapshot_at(&mut universe, age)?;
        *seen = Sample::of(&pattern);
        lab.set_generation_reached(age);

        // On a bounded grid all cells count as one object. Its period is long if a ship must go all the
        // way round the grid.
        let longest_period = if is_unbounded { (age / 4).max(FIRST_LOOK) } else { age };
        if let Some(ash) = Ash::find(lab, &pattern, longest_period)? {
            return settled(lab, start, &ash, age);
        }
        if is_unbounded && let Some(growth) = Growth::find(lab, &pattern, age)? {
            return Ok(growing(growth, *seen));
        }
        if age == last {
            return Err(Stop::GaveUp);
        }
        age = next_age;
    }
}

/// The identity of `start`, which comes back to its shape with `recurrence`.
fn periodic(lab: &mut Lab, start: &Pattern, recurrence: Recurrence) -> Outcome<Identity> {
    lab.lift_allowance();
    let (shape, _) = lab.shape(start)?;
    let mut apgcode = None;
    let mut census = None;
    if let Some(cycle) = Cycle::trace(lab, &shape, recurrence, apgcode::MOST_CELLS)? {
        apgcode = apgcode::canonical(lab, &cycle)?;
        census = Some(census_of_cycle(lab, cycle)?);
    } else if shape.population() <= MOST_CELLS_TO_COUNT {
        // The whole cycle is too large to list, but the cycles of the separate objects may be small.
        census = lab.attempt(DEFAULT_WORK, |lab| census_of_ash(lab, &shape, recurrence.period))?;
    }
    let kind = match recurrence.period {
        _ if recurrence.moves() => Kind::Spaceship,
        1 => Kind::StillLife,
        _ => Kind::Oscillator,
    };
    Ok(Identity {
        period: Some(recurrence.period),
        displacement: Some(recurrence.displacement),
        name: apgcode.as_ref().and_then(|apgcode| common_name(apgcode, &lab.rule())),
        apgcode,
        census: census.filter(|census| census.entries().map(|entry| entry.count).sum::<u64>() > 1),
        ..Identity::new(kind, Sample::of(start))
    })
}

/// The census of the objects that `cycle` consists of. It is left empty if there is only one.
fn census_of_cycle(lab: &mut Lab, cycle: Cycle) -> Outcome<Census> {
    let mut finder = Finder::new(lab, u64::MAX)?;
    let objects = split::objects(lab, &mut finder, &Rc::new(cycle))?;
    let mut census = Census::default();
    if objects.len() > 1 {
        ash::add_to_census(lab, &objects, 1, &mut census)?;
    }
    Ok(census)
}

fn census_of_ash(lab: &mut Lab, pattern: &Pattern, longest_period: u64) -> Outcome<Option<Census>> {
    let Some(ash) = Ash::find(lab, pattern, longest_period)? else { return Ok(None) };
    let mut census = Census::default();
    ash.count(lab, &mut census)?;
    Ok(Some(census))
}

/// The identity of `start`, which is `ash` in generation `age`.
fn settled(lab: &mut Lab, start: &Pattern, ash: &Ash, age: u64) -> Outcome<Identity> {
    // The lifespan and the census cost about as much as the search so far.
    lab.lift_allowance();
    let first_ash = ash.first_generation(lab, start, age)?;
    // Separate oscillators can have a common period that is too long for the first question to find.
    if first_ash.generation() == 0
        && let Some(recurrence) = ash.recurrence()
    {
        return periodic(lab, start, recurrence);
    }
    let mut census = Census::default();
    ash.count(lab, &mut census)?;
    let kind = if census.is_empty() { Kind::Dies } else { Kind::Settles };
    Ok(Identity { census: Some(census), ..Identity::new(kind, Sample::of(&first_ash)) })
}

fn growing(growth: Growth, seen: Sample) -> Identity {
    let Growth { period, displacement, emitted, rate } = growth;
    let is_gun = displacement == Some((0, 0)) && emitted.is_some();
    let kind = if is_gun { Kind::Gun } else { Kind::LinearGrowth };
    Identity { period: Some(period), displacement, emitted, rate: Some(rate), ..Identity::new(kind, seen) }
}

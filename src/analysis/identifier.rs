//! The search for what a pattern is.
//!
//! The pattern is run to generations 64, 128, 256 and so on. At each, three questions are asked,
//! with an effort in proportion to the run so far: has it come back to its first shape, is it
//! [ash](super::ash), and does it [grow](super::growth) linearly?

use super::apgcode;
use super::ash::Ash;
use super::census::{Census, common_name};
use super::cycle::Cycle;
use super::growth::Growth;
use super::identity::{Identity, Kind};
use super::lab::{Lab, Outcome, Stop};
use super::recurrence::{Recurrence, Search};
use super::series::Sample;
use crate::limits::Budget;
use crate::{Control, Pattern, Result};

const FIRST_LOOK: u64 = 64;

const DEFAULT_GENERATIONS: u64 = 1 << 20;

/// The work allowed by default; see [`Lab`] for the unit.
const DEFAULT_WORK: u128 = 2_500_000_000;

/// No budget is higher, so that a ship's course fits `i64` for as long as it is followed.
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
    budget: Budget,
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
        Self { budget: Budget::new(bytes), ..self }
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

    /// As [`identify`](Self::identify), with a time limit, cancellation or progress reports.
    ///
    /// # Errors
    ///
    /// As [`identify`](Self::identify), and if `control` stops the work.
    pub fn identify_with(&self, pattern: &Pattern, control: Control<'_>) -> Result<Identity> {
        let last = self.max_generations.unwrap_or(DEFAULT_GENERATIONS).min(MOST_GENERATIONS);
        let work = if self.max_generations.is_some() { u128::MAX } else { DEFAULT_WORK };
        let mut lab = Lab::new(pattern.rule(), &self.budget, work, control, last);
        let start = pattern.clone().with_generation(0);
        let mut seen = Sample::of(&start);
        match search(&mut lab, &start, last, &mut seen) {
            Ok(identity) => Ok(identity),
            Err(Stop::Spent) => Ok(Identity::new(Kind::Unknown, seen)),
            Err(Stop::Failed(error)) => Err(error.at_generation(seen.generation)),
        }
    }
}

fn search(lab: &mut Lab, start: &Pattern, last: u64, seen: &mut Sample) -> Outcome<Identity> {
    let mut universe = lab.universe(start)?;
    let mut whole = Search::new(lab, start)?;
    let mut age = FIRST_LOOK.min(last);
    loop {
        if let Some(recurrence) = whole.run_to(lab, (2 * age).min(last))? {
            return periodic(lab, start, recurrence);
        }
        lab.advance(&mut universe, age - seen.generation)?;
        let pattern = lab.snapshot(&universe)?;
        *seen = Sample::of(&pattern);
        lab.reach(age);
        // On a bounded grid, a ship takes long to come back to everything else.
        let longest_period = if lab.space().is_unbounded() { (age / 4).max(FIRST_LOOK) } else { age };
        if let Some(ash) = Ash::find(lab, &pattern, longest_period)? {
            return settled(lab, start, &ash, age);
        } else if lab.space().is_unbounded()
            && let Some(growth) = Growth::find(lab, &pattern, age)?
        {
            return Ok(growing(growth, *seen));
        } else if age == last {
            return Err(Stop::Spent);
        }
        age = (2 * age).min(last);
    }
}

fn periodic(lab: &mut Lab, start: &Pattern, recurrence: Recurrence) -> Outcome<Identity> {
    lab.stop_counting();
    let (shape, _) = lab.shape(start)?;
    let cycle = Cycle::trace(lab, &shape, recurrence, apgcode::MOST_CELLS)?;
    let apgcode = cycle.map(|cycle| apgcode::canonical(lab, &cycle)).transpose()?.flatten();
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
        ..Identity::new(kind, Sample::of(start))
    })
}

fn settled(lab: &mut Lab, start: &Pattern, ash: &Ash, age: u64) -> Outcome<Identity> {
    // What is left to do costs about as much as what is done.
    lab.stop_counting();
    let (lifespan, pattern) = ash.first_generation(lab, start, age)?;
    if let Some(recurrence) = ash.recurrence().filter(|_| lifespan == 0) {
        return periodic(lab, start, recurrence);
    }
    let mut census = Census::default();
    ash.count(lab, &mut census)?;
    let kind = if census.is_empty() { Kind::Dies } else { Kind::Settles };
    Ok(Identity {
        census: Some(census),
        ..Identity::new(kind, Sample::of(&pattern.with_generation(lifespan)))
    })
}

fn growing(growth: Growth, seen: Sample) -> Identity {
    let Growth { period, displacement, emitted, rate } = growth;
    let kind = if displacement == Some((0, 0)) && emitted.is_some() { Kind::Gun } else { Kind::LinearGrowth };
    Identity { period: Some(period), displacement, emitted, rate: Some(rate), ..Identity::new(kind, seen) }
}

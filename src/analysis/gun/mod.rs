//! Guns: their period, their mechanism and their streams.
//!
//! One period later a gun looks exactly as it did, and so do its streams, because each ship has moved
//! into the place of the one ahead. Only the *leaders*, the first ships of the streams, are in new places:
//!
//! ```text
//!   generation t        gun o o o
//!   generation t + P    gun o o o O       `O` is a leader.
//! ```
//!
//! So the difference of the two generations is what the gun emits in a period, however large its ships are
//! and however close together. The steps are:
//!
//! 1. [`period`] suggests P.
//! 2. [`parts`] divides a generation into the leaders, the cells that repeat, and any stray ships.
//! 3. [`layout`] follows each leader back to where it was made. What is not a ship is the mechanism.
//! 4. [`escape`] proves that no leader or stray will ever meet anything. The next ships then go the same
//!    way, so the gun fires for ever.
//! 5. [`schedule`] works out when each ship was emitted, and [`stream`] sorts the ships into streams.

mod escape;
mod layout;
mod parts;
mod period;
mod schedule;
mod stream;

use layout::Layout;
use parts::{Division, Parts};
use schedule::Schedule;
pub use stream::Stream;

use super::ash::add_to_census;
use super::naming::Census;
use super::runner::{Outcome, Runner};
use crate::geometry::Area;
use crate::motion::Track;
use crate::{Pattern, Rect};

/// A ship is given this many generations for each cell of the gun's size to get clear of it. The slowest
/// common ships, Corderships, take 12.
const GENERATIONS_PER_CELL: u64 = 32;

/// While the pattern is not known to be a gun, its ships are given no more generations than this, beside
/// its age.
const LONGEST_WAIT: u64 = 1 << 17;

/// The first attempt tries beats up to at least this. Most large guns are running from generation 0, and
/// finding them at once avoids the tests for ash and growth, which cost far more on many cells.
const FIRST_BEATS: u64 = 2_048;

/// A pattern that is no wider or higher than this, or has more than one live cell in so many, is most likely
/// a soup.
const LARGEST_SMALL_SOUP: i128 = 32;
const SPARSEST_SOUP: u128 = 4;

/// A pattern with fewer cells than this is left to the other questions until it has this age.
const FEW_CELLS: u128 = 512;
const AGE_FOR_FEW_CELLS: u64 = 8_192;

/// A pattern that is proved to be a gun.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Gun {
    pub(super) period: u64,
    pub(super) mechanism: Rect,
    /// The cells of the mechanism in the generations that are multiples of the period.
    pub(super) population: u128,
    pub(super) streams: Vec<Stream>,
    pub(super) schedule: Schedule,
    /// What it emits in a period.
    pub(super) emitted: Census,
    /// The cells gained per generation, on average.
    pub(super) rate: f64,
}

impl Gun {
    /// Describes `start`, which is known to be a gun of `period` from the generation that `later` is.
    pub(super) fn describe(
        runner: &mut Runner,
        start: &Pattern,
        later: &Pattern,
        period: u64,
    ) -> Outcome<Option<Gun>> {
        let age = later.generation();
        Trial { period, until: age.saturating_add(time_to_leave(later)) }.run(runner, start, age)
    }

    fn new(runner: &mut Runner, start: &Pattern, layout: &Layout) -> Outcome<Gun> {
        let schedule = Schedule::find(runner, start, layout)?;
        let streams = stream::streams(runner, layout, schedule.regular_from())?;
        let Parts { period, leaders, .. } = &layout.parts;
        let mut emitted = Census::default();
        add_to_census(runner, leaders, &mut emitted)?;
        let mean_population = |ship: &Track| ship.cycle.size() as f64 / ship.cycle.phases.len() as f64;
        let cells_per_period: f64 = leaders.iter().map(mean_population).sum();
        Ok(Gun {
            period: *period,
            mechanism: layout.mechanism.to_rect(),
            population: layout.mechanism_cells.population(),
            streams,
            schedule,
            emitted,
            rate: cells_per_period / *period as f64,
        })
    }
}

/// Looks for a gun in later and later generations of one pattern.
#[derive(Debug, Default)]
pub(super) struct GunSearch {
    has_looked: bool,
    /// The latest attempt, which need not be repeated.
    failed: Option<Failure>,
}

/// No gun with this beat was found up to generation `until`.
#[derive(Clone, Copy, Debug)]
struct Failure {
    beat: u64,
    until: u64,
}

impl GunSearch {
    /// The gun that `start` is, if its period shows in the generation that `later` is.
    pub(super) fn look(
        &mut self,
        runner: &mut Runner,
        start: &Pattern,
        later: &Pattern,
    ) -> Outcome<Option<Gun>> {
        let age = later.generation();
        let Some(bounds) = start.bounds().filter(|&bounds| is_worth_a_look(start, bounds, age)) else {
            return Ok(None);
        };
        let longest_beat = if self.has_looked { age / 2 } else { FIRST_BEATS.max(age / 2) };
        self.has_looked = true;

        // The gun may have been built beside the first cells. But this window grows more slowly than
        // ships fly, so strays leave it.
        let window = Area::from(bounds).grown((age / GENERATIONS_PER_CELL).into()).to_rect();
        let Some(beat) = period::beat(runner, later, window, longest_beat)? else { return Ok(None) };
        if self.failed.is_some_and(|failed| failed.beat == beat && failed.until >= age) {
            return Ok(None);
        }

        let wait = age + time_to_leave(start).min(LONGEST_WAIT);
        let until = age + wait;
        self.failed = Some(Failure { beat, until });
        let Some(period) = period::in_beats(runner, later, window, beat, wait)? else { return Ok(None) };
        Trial { period, until }.run(runner, start, age)
    }
}

/// Whether to look for a gun in generation `age` of `start`, which has these `bounds`. This only saves time on
/// soups and ash: a gun that is passed over here is found as [growth](super::growth).
fn is_worth_a_look(start: &Pattern, bounds: Rect, age: u64) -> bool {
    let area = u128::from(bounds.width) * u128::from(bounds.height);
    let is_soup =
        Area::from(bounds).longer_side() <= LARGEST_SMALL_SOUP || start.population() > area / SPARSEST_SOUP;
    !is_soup && (start.population() >= FEW_CELLS || age >= AGE_FOR_FEW_CELLS)
}

/// The generations in which a slow ship gets clear of `pattern`.
fn time_to_leave(pattern: &Pattern) -> u64 {
    let side = pattern.bounds().map_or(0, |bounds| Area::from(bounds).longer_side());
    u64::try_from(side).unwrap_or(u64::MAX).saturating_mul(GENERATIONS_PER_CELL)
}

/// An attempt to prove that a pattern is a gun.
#[derive(Clone, Copy, Debug)]
struct Trial {
    /// The gun's period, or a multiple of it.
    period: u64,
    /// The generation up to which it waits for the first ships to get clear.
    until: u64,
}

impl Trial {
    /// Tries generation `age` of `start`, and then later ones.
    fn run(self, runner: &mut Runner, start: &Pattern, age: u64) -> Outcome<Option<Gun>> {
        let Some(home) = start.bounds() else { return Ok(None) };
        let mut universe = runner.universe(start)?;
        let mut period = self.period;
        let mut generation = age.next_multiple_of(period);
        // A gun with a long period may take a few periods to emit its first ship.
        while generation <= self.until.saturating_add(4 * period) {
            match Parts::divide(runner, &mut universe, generation, period, home)? {
                Division::Parts(parts) => {
                    let layout = Layout::trace(runner, *parts)?;
                    if let Some(shorter) = layout.shorter_period(runner)? {
                        period = shorter;
                    } else if escape::is_certain(runner, &layout)? {
                        return Gun::new(runner, start, &layout).map(Some);
                    }
                }
                Division::TooEarly => {}
                Division::NothingEmitted => break,
            }
            generation = universe.generation().max(generation + generation / 2).next_multiple_of(period);
        }
        Ok(None)
    }
}

//! Guns, puffers and other linear growth.
//!
//! A growing pattern never repeats, so its period cannot be found by comparing generations. And a gun that
//! has fired for a long time may still be destroyed by its own output. So there are four steps:
//!
//! 1. The population suggests a period, if it gains the same amount again and again.
//! 2. With that period, a [`formula`] for all the cells is fitted to a few generations.
//! 3. The formula is [proved](proof) to hold for ever.
//! 4. The formula tells which parts are the *sources* of the growth, and [what they emit](output).

mod evidence;
mod formula;
mod name;
mod output;
mod proof;

use formula::Formula;
pub(super) use name::entry_for;
use output::Output;
use proof::Proof;

use super::naming::Census;
use super::runner::{Outcome, Runner};
use crate::Pattern;
use crate::geometry::Area;
use crate::motion::{Recurrence, Vector, lcm};

/// The multiples of the population's period that are tried as the period of the cells. The cells can
/// take longer to repeat: a glider has four phases, and the same population in all.
const MULTIPLES: [u64; 9] = [1, 2, 4, 3, 6, 8, 12, 16, 24];

/// Limits that keep the arithmetic of formulas within its integers: on the generations for which the
/// population is recorded, on the age that streams are assumed to have, and on the pattern's size.
const LONGEST_RECORD: u64 = 1 << 20;
const GREATEST_AGE: u64 = 1 << 28;
const LONGEST_SIDE: i128 = 1 << 30;
/// Populations are capped at this, so that sums of them fit `i128`.
const LARGEST_POPULATION: u128 = 1 << 100;

#[derive(Debug)]
pub(super) struct Growth {
    /// The period of the sources.
    pub(super) period: u64,
    /// How far they move in that time, if they move together.
    pub(super) displacement: Option<Vector>,
    /// What they emit in that time, if it is separate objects.
    pub(super) emitted: Option<Census>,
    /// The cells gained per generation, on average.
    pub(super) rate: f64,
    /// If it may be a gun, that gun's period or a multiple of it.
    ///
    /// A stream that could not be cut into objects is taken for a wick, which its moving end makes. But if the
    /// other end stays in place, that may be a gun whose ships are too close together to be told apart.
    pub(super) gun_period: Option<u64>,
}

impl Growth {
    /// How `pattern`, which has run for `age` generations, grows, if it does so linearly from now on.
    pub(super) fn find(runner: &mut Runner, pattern: &Pattern, age: u64) -> Outcome<Option<Growth>> {
        let Some(bounds) = pattern.bounds().map(Area::from) else { return Ok(None) };
        if bounds.longer_side() >= LONGEST_SIDE {
            return Ok(None);
        }
        let (start, place) = runner.shape(pattern)?;
        let start_bounds = bounds.shifted((-place.x).into(), (-place.y).into());
        let Some(trend) = Trend::find(runner, &start, (age / 2).min(LONGEST_RECORD))? else {
            return Ok(None);
        };

        let periods = MULTIPLES.map(|multiple| trend.period * multiple);
        for period in periods.into_iter().filter(|&period| period <= age) {
            // A stream gains one repeat in a period, so this is well above the number that it can have.
            let far = (2 * age.min(GREATEST_AGE) / period + 5) as i64;
            if let Some(formula) = Formula::fit(runner, &start, period, far)?
                && let Some(proof) = proof::prove(runner, &start, &formula)?
            {
                return Self::describe(runner, &formula, &proof, start_bounds, trend.rate).map(Some);
            }
        }
        Ok(None)
    }

    /// Reads the growth from a proved formula, whose pattern at n = 0 has `start_bounds`.
    fn describe(
        runner: &mut Runner,
        formula: &Formula,
        proof: &Proof,
        start_bounds: Area,
        rate: f64,
    ) -> Outcome<Growth> {
        let Output { sources, has_fixed_end, mut emitted } = Output::of(runner, formula)?;

        // The formula's period may be a multiple of the true one. The true one is the least in which a
        // whole number of each object is emitted, and each source repeats.
        let mut periods = Vec::new();
        if let Some(census) = &emitted {
            periods.push(formula.period / census.common_divisor(formula.period));
        }
        for &displacement in &sources {
            let motion = Recurrence { period: formula.period, displacement };
            let (dx, dy) = motion.drift(i128::from(proof.n) * i128::from(formula.period));
            periods.push(least_period(runner, &proof.pattern, start_bounds.shifted(dx, dy), motion)?);
        }
        let period = lcm(periods).unwrap_or(formula.period);

        let multiple = formula.period / period;
        if let Some(census) = &mut emitted {
            census.divide(multiple);
        }
        let displacement = match sources.first() {
            Some((dx, dy)) if sources.len() == 1 => Some((dx / multiple as i64, dy / multiple as i64)),
            _ => None,
        };
        let is_gun = displacement == Some((0, 0)) && emitted.is_some();
        let gun_period = if is_gun { Some(period) } else { has_fixed_end.then_some(formula.period) };
        Ok(Growth { period, displacement, emitted, rate, gun_period })
    }
}

/// A steady rise of the population.
#[derive(Clone, Copy, Debug)]
struct Trend {
    /// The least period in which each phase gains the same number of cells every time. Different phases
    /// may gain different numbers: in a trail of beacons, all have 6 cells at once and then all have 8.
    period: u64,
    /// The cells gained per generation, on average.
    rate: f64,
}

impl Trend {
    /// The trend of the `generations` after `start`, if it lasts through all of them and three periods.
    fn find(runner: &mut Runner, start: &Pattern, generations: u64) -> Outcome<Option<Trend>> {
        let mut universe = runner.universe(start)?;
        let _claim = runner.claim(generations.into(), size_of::<i128>())?;
        let mut populations = Vec::with_capacity(generations as usize);
        for _ in 0..generations {
            runner.advance(&mut universe, 1)?;
            populations.push(universe.population().min(LARGEST_POPULATION) as i128);
        }

        for period in 1..=populations.len() / 3 {
            let gain = |from: usize| populations[from + period] - populations[from];
            let is_repeated = |from: usize| gain(from) > 0 && gain(from) == gain(from + period);
            if (0..populations.len() - 2 * period).all(is_repeated) {
                let gain_of_all_phases: i128 = (0..period).map(gain).sum();
                let rate = gain_of_all_phases as f64 / (period as f64 * period as f64);
                return Ok(Some(Trend { period: period as u64, rate }));
            }
        }
        Ok(None)
    }
}

/// The least period of the source that lies in `area` of `pattern`. It is known to repeat with `motion`,
/// so that period is a divisor of `motion.period`.
fn least_period(runner: &mut Runner, pattern: &Pattern, area: Area, motion: Recurrence) -> Outcome<u64> {
    // The cells that are compared: the source, and at least one repeat of each of its streams.
    let window = area.grown(2 * i128::from(motion.period));
    let before = pattern.cropped(window.to_rect());
    // The cells that are run: all that can affect the window within a period.
    let surroundings = window.grown(motion.period.into());
    let mut universe = runner.universe(&pattern.cropped(surroundings.to_rect()))?;

    for period in (1..motion.period).filter(|&period| motion.period.is_multiple_of(period)) {
        let (dx, dy) = motion.drift(period.into());
        let candidate = Recurrence { period, displacement: (dx as i64, dy as i64) };
        // If the drift was rounded, the source would have to move by a fraction of a cell.
        if !candidate.has_velocity_of(motion) {
            continue;
        }
        let after = runner.snapshot_at(&mut universe, period)?.cropped(window.shifted(dx, dy).to_rect());
        if after == before.shifted(dx as i64, dy as i64)? {
            return Ok(period);
        }
    }
    Ok(motion.period)
}

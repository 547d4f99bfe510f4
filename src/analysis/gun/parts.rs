//! Dividing a generation of a gun into what repeats, the leaders of the streams, and stray ships.

use crate::analysis::ash::Ash;
use crate::analysis::runner::{Counted, Outcome, Runner};
use crate::motion::Track;
use crate::{Pattern, Rect, Universe};

/// The most periods for which cells may go on dropping out of those that repeat.
const MOST_SAMPLES: usize = 64;

/// The cells that a stray shares with a ship of a stream are sought this far from its other cells.
const WIDEST_OVERLAP: usize = 4;

/// A ship's period is sought up to this, or up to the gun's if that is longer.
const LONGEST_SHIP_PERIOD: u64 = 1_024;

/// Invariant: in a period, `repeating` becomes itself and the `leaders`. With the `strays` those are the
/// whole pattern in `generation`.
#[derive(Debug)]
pub(super) struct Parts {
    pub(super) period: u64,
    /// A multiple of the period. It is time 0 of the leaders and strays.
    pub(super) generation: u64,
    /// The gun and its streams, one period before `generation`.
    pub(super) repeating: Pattern,
    /// A ship for each that the gun emits in a period.
    pub(super) leaders: Vec<Track>,
    /// The ships that are not followed by another every period, such as one that escaped while the gun was
    /// being built.
    pub(super) strays: Vec<Track>,
}

/// The result of [`Parts::divide`].
#[derive(Debug)]
pub(super) enum Division {
    Parts(Box<Parts>),
    /// The cells repeat sooner than the period that was tried.
    ShorterPeriod(u64),
    /// This generation has no such parts, but a later one may.
    TooEarly,
    NothingEmitted,
}

impl Parts {
    /// Divides the generation one `period` after `generation`. `home` is where the pattern started.
    pub(super) fn divide(
        runner: &mut Runner,
        universe: &mut Counted<Universe>,
        generation: u64,
        period: u64,
        home: Rect,
    ) -> Outcome<Division> {
        let before = runner.snapshot_at(universe, generation)?;
        let now = runner.snapshot_at(universe, generation + period)?;
        if before == now {
            return Ok(Division::NothingEmitted);
        }
        // A ship that is still among the first cells is probably not clear of the gun.
        if before.cropped(home) != now.cropped(home) {
            return Ok(Division::TooEarly);
        }

        let Some(mut near_strays) = cells_that_drop_out(runner, universe, &before, &now, period)? else {
            return Ok(Division::TooEarly);
        };
        // Cells that stop repeating belong to strays. A stray may overlap the place of a stream's next ship, and
        // its cells there seem to repeat. So nearby cells are added to the stray, a ring at a time.
        let mut last_tried = None;
        for _ in 0..=WIDEST_OVERLAP {
            let repeating = &before - &near_strays;
            if last_tried.as_ref() != Some(&repeating) {
                match Parts::around(runner, &repeating, &now, period)? {
                    Division::TooEarly => last_tried = Some(repeating),
                    division => return Ok(division),
                }
            }
            near_strays = with_neighbours(&near_strays)?;
        }
        Ok(Division::TooEarly)
    }

    /// Divides `now`, on the guess that `repeating` is the gun and its streams one `period` earlier.
    fn around(runner: &mut Runner, repeating: &Pattern, now: &Pattern, period: u64) -> Outcome<Division> {
        let grown = runner.after(repeating, period)?;
        if !is_within(repeating, &grown) || !is_within(&grown, now) {
            return Ok(Division::TooEarly);
        }
        if grown == *repeating {
            return Ok(Division::NothingEmitted);
        }
        if let Some(shorter) = shorter_period(runner, repeating, &grown, period)? {
            return Ok(Division::ShorterPeriod(shorter));
        }

        let Some(leaders) = ships(runner, &(&grown - repeating), period)? else {
            return Ok(Division::TooEarly);
        };
        let Some(strays) = ships(runner, &(now - &grown), period)? else { return Ok(Division::TooEarly) };
        let generation = now.generation();
        let repeating = repeating.clone();
        Ok(Division::Parts(Box::new(Parts { period, generation, repeating, leaders, strays })))
    }
}

/// The cells of `before` that are dead in `now`, or in any later period.
///
/// If a stream has a gap, the ships ahead of the gap are strays. As the gap flies on it empties their places
/// one by one. So the pattern is sampled until a period removes no more cells.
fn cells_that_drop_out(
    runner: &mut Runner,
    universe: &mut Counted<Universe>,
    before: &Pattern,
    now: &Pattern,
    period: u64,
) -> Outcome<Option<Pattern>> {
    let mut cells = before.clone();
    let mut sample = now.clone();
    for _ in 0..MOST_SAMPLES {
        let missing = &cells - &sample;
        if missing.is_empty() {
            return Ok(Some(before - cells));
        }
        cells -= missing;
        sample = runner.snapshot_at(universe, sample.generation() + period)?;
    }
    Ok(None)
}

fn with_neighbours(cells: &Pattern) -> crate::Result<Pattern> {
    let rows = cells | cells.shifted(-1, 0)? | cells.shifted(1, 0)?;
    Ok(&rows | rows.shifted(0, -1)? | rows.shifted(0, 1)?)
}

/// A divisor of `period` that is a period too, given that `repeating` becomes `grown` in `period`. After such
/// a divisor the gun is the same again, and has emitted some of the ships that it has in `grown`.
fn shorter_period(
    runner: &mut Runner,
    repeating: &Pattern,
    grown: &Pattern,
    period: u64,
) -> Outcome<Option<u64>> {
    let mut universe = runner.universe(repeating)?;
    for divisor in (1..=period / 2).filter(|&divisor| period.is_multiple_of(divisor)) {
        let later = runner.snapshot_at(&mut universe, divisor)?;
        if is_within(repeating, &later) && is_within(&later, grown) {
            return Ok(Some(divisor));
        }
    }
    Ok(None)
}

fn is_within(part: &Pattern, whole: &Pattern) -> bool {
    (part - whole).is_empty()
}

/// The objects of `cells`, if they are all spaceships and never meet.
fn ships(runner: &mut Runner, cells: &Pattern, gun_period: u64) -> Outcome<Option<Vec<Track>>> {
    match Ash::find(runner, cells, gun_period.max(LONGEST_SHIP_PERIOD))? {
        Some(ash) if ash.recurrences().all(|object| object.moves()) => ash.split(runner).map(Some),
        _ => Ok(None),
    }
}

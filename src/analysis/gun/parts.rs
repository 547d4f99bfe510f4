//! Dividing a generation of a gun into the cells that repeat, the leaders of the streams, and stray ships.
//!
//! ```text
//!   one period before    gun o o o        s          `gun o o o` is the same in both: it *repeats*.
//!   now                  gun o o o O        s        `O` is a *leader*, and `s` is a *stray*.
//! ```
//!
//! A leader is the first ship of a stream. A stray is a ship that no other follows a period later, such as one that
//! escaped while the gun was being built. Both have new cells now, but only a stray has left dead cells behind. So
//! the cells that stay alive are run without the strays, and what they gain in a period is the leaders.

use crate::analysis::ash::Ash;
use crate::analysis::runner::{Counted, Outcome, Runner};
use crate::motion::Track;
use crate::{Pattern, Rect, Universe};

/// The most periods for which we wait until no more cells are lost; see [`cells_that_do_not_last`].
const MOST_PERIODS_WATCHED: usize = 64;

/// If some cells of a stray seem to repeat, they are sought up to this far from its other cells.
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
    /// There are as many as the gun emits in a period.
    pub(super) leaders: Vec<Track>,
    pub(super) strays: Vec<Track>,
}

/// The result of [`Parts::divide`].
#[derive(Debug)]
pub(super) enum Division {
    Parts(Box<Parts>),
    /// This generation has no such parts, but a later one may.
    TooEarly,
    /// The cells that repeat gain nothing in a period, so they are no gun.
    NothingEmitted,
}

impl Parts {
    /// Divides the generation one `period` after `generation`. `home` is the bounds of generation 0.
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
        // If the cells at home have changed, the gun is still being built, or its first ship has not left yet.
        if before.cropped(home) != now.cropped(home) {
            return Ok(Division::TooEarly);
        }

        let Some(mut near_strays) = cells_that_do_not_last(runner, universe, &before, &now, period)? else {
            return Ok(Division::TooEarly);
        };
        // Those cells belong to strays, but may not be all of them. A stray's cell seems to repeat if a ship of a
        // stream has a cell in the same place a period later. A guess that includes it fails, so then we count the
        // cells around the strays as theirs too, and try again.
        let mut last_tried = None;
        for _ in 0..=WIDEST_OVERLAP {
            let repeating = &before - &near_strays;
            if last_tried.as_ref() != Some(&repeating) {
                match Parts::from_guess(runner, &repeating, &now, period)? {
                    Division::TooEarly => last_tried = Some(repeating),
                    division => return Ok(division),
                }
            }
            near_strays = with_neighbours(&near_strays)?;
        }
        Ok(Division::TooEarly)
    }

    /// Divides `now`, on the guess that `repeating` is the gun and its streams one `period` earlier.
    fn from_guess(runner: &mut Runner, repeating: &Pattern, now: &Pattern, period: u64) -> Outcome<Division> {
        let grown = runner.after(repeating, period)?;
        if !is_within(repeating, &grown) || !is_within(&grown, now) {
            return Ok(Division::TooEarly);
        }
        if grown == *repeating {
            return Ok(Division::NothingEmitted);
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

/// The cells of `before` that are dead in `now`, or a whole number of periods later.
///
/// One period is not enough to tell. If a stream has a gap, the ships ahead of it are strays, though at first most
/// of their places are filled again. The gap empties one of those places in each period. So the pattern is watched
/// until a period passes in which no more cells are lost. `None` if that takes too long.
fn cells_that_do_not_last(
    runner: &mut Runner,
    universe: &mut Counted<Universe>,
    before: &Pattern,
    now: &Pattern,
    period: u64,
) -> Outcome<Option<Pattern>> {
    let mut cells = before.clone();
    let mut sample = now.clone();
    for _ in 0..MOST_PERIODS_WATCHED {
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

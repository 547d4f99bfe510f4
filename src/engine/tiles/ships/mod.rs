//! Setting spaceships aside once they have got clear of everything else.
//!
//! Late in the life of most patterns, nearly all visits go to gliders that are flying away. A ship that
//! touches nothing needs no stepping, since its place follows from the generation. So now and then a
//! [`search`] finds such ships, and they move from the tiles to a [`Fleet`]. Whoever reads the cells sees both.
//! Which cells count as a ship is for the [`Recogniser`](crate::motion::Recogniser) to say.
//!
//! This is exact as long as no ship of the fleet has a neighbour in common with any other live cell:
//!
//! - Ships fly straight. So it can be known for ever that two will not meet, and only then is the second
//!   accepted.
//! - Nothing is known of what the rest of the pattern will do. But no effect travels faster than a cell a
//!   generation, so a ship's distance from the rest gives it a *lead*: a number of generations in which
//!   nothing can reach it.
//!
//! ```text
//!    the rest         too near: these stay in the tiles      far enough: the fleet
//!   +--------+
//!   |  gun   |      >       >       >       >       >       >       >       >
//!   +--------+ <------------------ lead ----------------->
//! ```
//!
//! The ships that a search finds too near stay in the tiles, but do not count as part of the rest. Left alone
//! they will never meet the fleet, as was checked. Only the rest can disturb them, and whatever comes of that is
//! still an effect of the rest, and travels no faster.
//!
//! When the least lead has run out, the leads are measured again. Mostly they have grown. A ship whose
//! lead has become too short goes back into the tiles.
//!
//! Invariant: for the fleet's `safe_generations`, no cell of the tiles can meet a ship of the fleet.

mod course;
mod fleet;
mod search;

use fleet::Ship;
pub(super) use fleet::{BYTES_PER_SHIP, Fleet};

use super::Tiles;
use super::round::LONGEST_ROUND;
use crate::motion::Outline;
use crate::{Cell, Grid, Result};

/// No ship is set aside with a shorter lead than this. It goes back if its lead is less than half of what
/// it would need to be set aside; the gap keeps it from going to and fro.
const LEAST_LEAD: u64 = 24;

/// A search for more ships is due when the work of the visits since the last one is at least
///
/// ```text
///   max(LEAST_WAIT + WAIT_PER_TILE × tiles, spacing × the work of the last search)
/// ```
///
/// where the spacing is the lesser one if the last search was a success.
const LEAST_WAIT: u64 = 20_000;
const WAIT_PER_TILE: u64 = 768;
const SPACING_AFTER_SUCCESS: u64 = 4;
const SPACING_AFTER_FAILURE: u64 = 48;

/// A search is given up when its work passes `SMALL_SEARCH + 4 × wait / spacing`. So each search may take four
/// times as long as the last, and one is finished in the end.
const SMALL_SEARCH: u64 = 20_000;

/// The last search.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lookout {
    /// The engine's count of visits at the time.
    visits: u64,
    work: u64,
    was_success: bool,
}

impl Tiles {
    /// Before a round: sets ships aside if a search is due, and sees to it that the fleet is safe for the
    /// round. Returns the work. On failure the cells are as they were.
    pub(super) fn watch_ships(&mut self) -> Result<u64> {
        let usual_wait = LEAST_WAIT + WAIT_PER_TILE * self.arena.len() as u64;
        let spacing = if self.lookout.was_success { SPACING_AFTER_SUCCESS } else { SPACING_AFTER_FAILURE };
        let wait = usual_wait.max(spacing * self.lookout.work);
        let waited = (self.visits - self.lookout.visits) * self.work_per_visit(LONGEST_ROUND);
        let mut work = 0;
        if waited >= wait && self.setup.rule.grid() == Grid::Unbounded && !self.setup.rule.flashes() {
            work += self.set_ships_aside(SMALL_SEARCH + 4 * waited / spacing)?;
        }
        if self.fleet.safe_generations < u64::from(LONGEST_ROUND) {
            work += self.renew_leads()?;
        }
        Ok(work)
    }

    /// Searches for ships, at the cost of at most `most_work`, and moves those that are far enough to the
    /// fleet. Returns the work.
    fn set_ships_aside(&mut self, most_work: u64) -> Result<u64> {
        let findings = self.search_for_ships(most_work);
        let work = findings.as_ref().map_or(most_work, |findings| findings.work);
        self.lookout = Lookout { visits: self.visits, work, was_success: false };
        let Some(findings) = findings else { return Ok(work) };
        let needed_lead = self.lead_to_repay(findings.work);
        let (found, aside_before) = (findings.ships.len(), self.fleet.len());
        for ship in findings.ships {
            let outline = self.fleet.outline_of(&ship);
            let is_far = |rest: Outline| {
                outline
                    .lead_over(ship.course.motion.displacement, &rest)
                    .is_some_and(|lead| lead >= needed_lead)
            };
            let fits = self.allowance.allows(Self::bytes_for(self.arena.capacity(), self.fleet.len() + 1));
            if fits && findings.rest.is_none_or(is_far) {
                self.fleet.live_cells_of(&ship).for_each(|cell| self.erase_cell(cell));
                self.fleet.add(ship);
            }
        }
        // It is worth coming back soon if a good share of the ships were set aside; or if there were only a few,
        // which may soon be far enough.
        let is_small = findings.work <= SMALL_SEARCH;
        self.lookout.was_success = found > 0 && (is_small || self.fleet.len() - aside_before >= found / 4);
        self.record_memory();
        self.keep_clear_of(findings.rest, needed_lead / 2)?;
        Ok(findings.work)
    }

    /// The lead that a ship needs to be worth keeping aside, if measuring the leads takes `work`.
    ///
    /// The leads are measured whenever the least has run out. So a lead should last for enough rounds that the
    /// visits which the fleet saves in them pay for the measuring.
    fn lead_to_repay(&self, work: u64) -> u64 {
        // A ship saves about three visits a round, and a fleet that is just starting is taken to have ten ships.
        // However large the fleet is, measuring should not take more than twice the visits that are left.
        let spared_visits = (3 * (self.fleet.len() + 10)).min(2 * self.schedule.awake().len() + 1);
        let rounds = work / (spared_visits as u64 * self.work_per_visit(LONGEST_ROUND));
        LEAST_LEAD.max(rounds * u64::from(LONGEST_ROUND))
    }

    /// Measures the leads again, and returns the work.
    fn renew_leads(&mut self) -> Result<u64> {
        // Mostly the fleet is far from every cell in the tiles, and it does not matter what those are.
        let work = self.work_to_look_at_tiles();
        let mut is_all_far = true;
        let lead = match self.outline_of_cells() {
            Some(cells) => {
                self.fleet.least_lead(&cells, self.lead_to_repay(work) / 2, |_| is_all_far = false)
            }
            None => u64::MAX,
        };
        if is_all_far {
            self.fleet.safe_generations = lead;
            return Ok(work);
        }
        // The near cells may be harmless ships, as in the stream from a gun.
        let findings = self.search_for_ships(u64::MAX).expect("a search without a limit is never given up");
        self.keep_clear_of(findings.rest, self.lead_to_repay(findings.work) / 2)?;
        Ok(work + findings.work)
    }

    /// Puts back the ships whose lead over `rest` is not `enough`, and notes how long the others are safe.
    fn keep_clear_of(&mut self, rest: Option<Outline>, enough: u64) -> Result<()> {
        let mut too_near = Vec::new();
        let lead = match rest {
            Some(rest) => self.fleet.least_lead(&rest, enough, |ship| too_near.push(ship)),
            None => u64::MAX,
        };
        // If there is no memory for a ship, the next round must try again.
        self.fleet.safe_generations = 0;
        too_near.iter().try_for_each(|ship| self.put_back(ship))?;
        self.fleet.safe_generations = lead;
        Ok(())
    }

    /// Moves a ship from the fleet to the tiles. On failure it stays in the fleet.
    fn put_back(&mut self, ship: &Ship) -> Result<()> {
        // With room for the four tiles that a ship may overlap, drawing it cannot fail half-way.
        if self.reserve(4).is_err() {
            self.sweep();
            self.reserve(4)?;
        }
        self.draw(self.fleet.corner(&ship.course, ship.origin), self.fleet.cells(&ship.course))?;
        self.fleet.remove(ship);
        self.record_memory();
        Ok(())
    }

    /// Gets the fleet ready for `cell` to be made alive or dead. Tells whether the tiles must then be
    /// edited, which they need not if a ship has the cell alive already.
    pub(super) fn prepare_ships_for_edit(&mut self, cell: Cell, alive: bool) -> Result<bool> {
        match self.fleet.owner_of(cell) {
            Some(_) if alive => return Ok(false),
            Some(ship) => self.put_back(&ship)?,
            None => {}
        }
        if self.fleet.safe_generations > 0 {
            // The effects of the edit spread from the cell. If a ship has no lead over it at all, the next round
            // must measure the leads again.
            let mut all_have_a_lead = true;
            let lead = self.fleet.least_lead(&Outline::of_area(cell.into()), 0, |_| all_have_a_lead = false);
            let safe = if all_have_a_lead { lead.min(self.fleet.safe_generations) } else { 0 };
            self.fleet.safe_generations = safe;
        }
        Ok(true)
    }
}

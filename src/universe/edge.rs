//! Keeping a run inside the plane, without a check in every generation.
//!
//! Cells spread by at most one place a generation. So a pattern that is n cells from the plane's edge
//! can run for n generations unchecked. That number is its *clearance*.
//!
//! A block on the very edge has no clearance, yet must be able to run for 2^60 generations. So near the
//! edge the universe makes an *attempt*: it keeps a copy of the cells, runs on, and then looks at the bounds.
//! If they are still on the plane, the next attempt is twice as long. If not, it goes back to the copy and
//! tries a shorter one. An attempt of one generation that fails is the error.
//!
//! A spark that leaves the plane and is gone again by the end of an attempt is not noticed, and does no
//! harm: the engines hold such cells exactly. The hash set makes only attempts of one generation, so there
//! it is an error. Under History it is an error on any engine, because the spark leaves a mark outside the plane.

use std::fmt;

use super::Universe;
use crate::geometry::Area;
use crate::quadtree::Tree;
use crate::{Engine, Error, Grid, Rect, Result, Rule};

/// No attempt is longer, so that no cell can outrun the range of `i64` unseen.
const LONGEST_ATTEMPT: u64 = 1 << 60;

/// The generations for which cells within `bounds` cannot leave the plane; `None` if they have left it.
pub(super) fn clearance(bounds: Option<Area>, grid: Grid) -> Option<u64> {
    let Some(bounds) = bounds else { return Some(u64::MAX) };
    let plane = Area::from(Rect::PLANE);
    let (width, height) = grid.size();
    // Cells never leave along an axis that the grid bounds.
    let mut least = i128::from(u64::MAX);
    if width == 0 {
        least = least.min(bounds.left - plane.left).min(plane.right - bounds.right);
    }
    if height == 0 {
        least = least.min(bounds.top - plane.top).min(plane.bottom - bounds.bottom);
    }
    u64::try_from(least).ok()
}

/// Fails unless `cells`, which `what` names, lie on the plane and the grid of `rule`.
pub(super) fn check_inside(cells: Area, rule: Rule, what: impl fmt::Display) -> Result<()> {
    if !Area::from(Rect::PLANE).covers(cells) {
        return Err(Error::outside_plane(what));
    }
    rule.check_on_grid(cells, what)
}

/// The attempts of one run.
pub(super) struct Attempts {
    next_length: u64,
    underway: Option<Attempt>,
}

struct Attempt {
    /// The last cells that are known to lie on the plane, and their generation.
    copy: Tree,
    start: u64,
    end: u64,
}

impl Attempts {
    pub(super) fn new() -> Self {
        Self { next_length: 1, underway: None }
    }

    /// The last generation that is known to lie on the plane, if the universe is at `generation`.
    pub(super) fn certain_generation(&self, generation: u64) -> u64 {
        self.underway.as_ref().map_or(generation, |attempt| attempt.start)
    }

    pub(super) fn ends_at(&self, generation: u64) -> bool {
        self.underway.as_ref().is_some_and(|attempt| attempt.end == generation)
    }

    fn lengthen(&mut self, last_length: u64, engine: Engine) {
        if engine != Engine::HashSet {
            self.next_length = last_length.saturating_mul(2).min(LONGEST_ATTEMPT);
        }
    }
}

impl Universe {
    /// How many of the `remaining` generations the next turn may go. Starts an attempt if there is need.
    pub(super) fn generations_for_turn(&mut self, remaining: u64, attempts: &mut Attempts) -> u64 {
        if let Some(attempt) = &attempts.underway {
            return attempt.end - self.generation;
        }
        if self.clearance == 0 {
            let clearance = clearance(self.held().extent(), self.setup.rule.grid()).unwrap_or(0);
            let length = attempts.next_length.min(remaining);
            if clearance < length {
                let (start, end) = (self.generation, self.generation + length);
                attempts.underway = Some(Attempt { copy: self.copy_of_cells(), start, end });
                return length;
            }
            self.clearance = clearance;
            // A pattern that stays a few cells from the edge must also get on to longer attempts.
            attempts.lengthen(clearance.max(attempts.next_length), self.engine);
        }
        remaining.min(self.clearance)
    }

    /// Ends the attempt that is under way, if any. If a cell has left the plane, goes back to its start;
    /// and if that was only one generation ago, fails.
    pub(super) fn end_attempt(&mut self, attempts: &mut Attempts) -> Result<()> {
        let Some(Attempt { copy, start, .. }) = attempts.underway.take() else { return Ok(()) };
        if clearance(self.held().extent(), self.setup.rule.grid()).is_some() {
            attempts.lengthen(attempts.next_length, self.engine);
            return Ok(());
        }
        let length = self.generation - start;
        attempts.next_length = (length / 4).max(1);
        self.generation = start;
        self.forget_repeats();
        self.start_first_of(&[self.engine], copy)?;
        if length == 1 { Err(Error::outside_plane("the next generation")) } else { Ok(()) }
    }
}

//! The first part of a survey: advancing a universe, and stopping to look whenever something could have happened.

use super::Survey;
use crate::geometry::Area;
use crate::{Pattern, Progress, Rect, Result};

/// For fewer generations than this, a [look at the end](Survey::look_at_end) costs more than it saves.
const WORTH_A_LOOK_AT_THE_END: u64 = 64;

impl Survey<'_> {
    /// Runs straight to the last generation, and puts its bounds into the smallest board.
    ///
    /// The walk must stop whenever the pattern could outgrow the smallest board so far. With escaping gliders that
    /// would be in every generation. The last bounds already hold the gliders' whole way, so the walk can skip ahead.
    pub(super) fn look_at_end(&mut self, start: &Pattern) -> Result<()> {
        if self.found.generations < WORTH_A_LOOK_AT_THE_END {
            return Ok(());
        }
        let mut universe = self.universe(start)?;
        // A run that fails still gives the bounds of some generation. The survey itself will meet the cause.
        let _ = self.advance_without_progress(&mut universe, self.found.generations);
        self.include(universe.bounds());
        Ok(())
    }

    /// Goes on from `start` with up to `most_stops` stops, and returns the cells of the generation reached.
    pub(super) fn walk(&mut self, start: &Pattern, most_stops: u64) -> Result<Pattern> {
        let mut universe = self.universe(start)?;
        let total = self.found.generations;
        for stop in 0.. {
            let bounds = universe.bounds();
            self.include(bounds);
            let has_escaped = bounds.is_some_and(|bounds| !self.found.board.contains_rect(bounds));
            if has_escaped && self.found.first_escape.is_none() {
                self.found.first_escape = Some(self.done);
            }
            self.control.report(|| self.progress(universe.engine(), universe.memory()));
            if self.done == total || stop == most_stops {
                break;
            }

            let generations = self.quiet_generations(bounds).clamp(1, total - self.done);
            if self.may_differ() {
                self.look_at_border(|window| universe.pattern_in(window.to_rect()))?;
            }
            let control = self.control.for_part(|part| Progress { total, done: part.generation, ..part });
            let outcome = universe.advance_with(generations, control);
            self.done = universe.generation();
            outcome?;
        }
        Ok(universe.into_pattern())
    }

    /// For how many generations cells within `bounds` can neither escape from the board nor outgrow the smallest
    /// board. They spread by at most one place in each.
    fn quiet_generations(&self, bounds: Option<Rect>) -> u64 {
        let Some(bounds) = bounds else { return u64::MAX };
        if self.may_differ() {
            return 0;
        }
        let without_growing = self.found.smallest_board.map_or(0, |smallest| least_gap(bounds, smallest));
        if self.found.first_escape.is_some() {
            return without_growing;
        }
        let without_escaping = least_gap(bounds, self.found.board);
        without_growing.min(without_escaping)
    }
}

/// The least distance from a side of `inner` to the same side of `outer`; 0 if `inner` reaches outside.
fn least_gap(inner: Rect, outer: Rect) -> u64 {
    let inner = Area::from(inner);
    let outer = Area::from(outer);
    let across = (inner.left - outer.left).min(outer.right - inner.right);
    let down = (inner.top - outer.top).min(outer.bottom - inner.bottom);
    u64::try_from(across.min(down)).unwrap_or(0)
}

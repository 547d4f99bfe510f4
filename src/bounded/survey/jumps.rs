//! The second part of a survey: HashLife jumps, made by a [`Watcher`] that also says what happened on the way.
//!
//! The watcher tells that something happened during a jump, but not when. So a jump that holds the first escape, the
//! first difference or the plane's edge is tried again at half the length, until it is of one generation.

use super::Survey;
use crate::engine::hashlife::Watcher;
use crate::geometry::Area;
use crate::{Engine, Error, Pattern, Rect, Result};

impl Survey<'_> {
    /// Covers the remaining generations from `start`, and returns the cells of the last.
    pub(super) fn jump(&mut self, start: Pattern) -> Result<Pattern> {
        if self.done == self.found.generations {
            return Ok(start);
        }
        let board = Area::from(self.found.board);
        let reached = self.found.smallest_board.unwrap_or_default().into();
        let mut watcher = Watcher::new(start.tree(), &start.rule(), board, reached, &self.budget)?;
        // Only the rule and the comments are still needed, so the memory of the cells is given back.
        let without_cells = start.with_tree(Default::default());
        drop(start);

        let mut longest = u64::MAX;
        while self.done < self.found.generations {
            let most = longest.min(self.found.generations - self.done);
            let outlook = watcher.look_ahead(most, |memory| {
                self.control.report(|| self.progress(Engine::HashLife, memory));
                self.control.check()
            })?;
            let differing = outlook.witnesses.cropped(board);
            let escapes = self.found.first_escape.is_none() && outlook.witnesses.population() > 0;
            let differs = self.may_differ() && differing.population() > 0;
            let leaves_plane =
                outlook.reached.is_some_and(|reached| !Area::from(Rect::PLANE).covers(reached));
            if outlook.generations > 1 && (escapes || differs || leaves_plane) {
                longest = outlook.generations / 2;
                continue;
            }
            if leaves_plane {
                return Err(Error::outside_plane("the next generation of the unbounded run"));
            }

            watcher.go_to(&outlook);
            self.done += outlook.generations;
            self.include(outlook.reached.map(Area::to_rect));
            if escapes {
                self.found.first_escape = Some(self.done);
                longest = u64::MAX;
            }
            if differs {
                self.found.first_difference = Some(self.done);
                self.found.differing = without_cells.with_tree(differing);
                longest = u64::MAX;
            }
        }
        self.control.report(|| self.progress(Engine::HashLife, watcher.memory()));
        Ok(without_cells.with_tree(watcher.into_tree()).with_generation(self.done))
    }
}

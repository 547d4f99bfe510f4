//! The second part of a survey: HashLife jumps, made by a [`Watcher`] that also says what happened on the way.

use super::Survey;
use crate::engine::hashlife::{Event, Watcher};
use crate::geometry::Area;
use crate::{Engine, Error, ErrorKind, Pattern, Progress, Rect, Result};

enum Jump {
    Made,
    /// It would pass the first difference or the plane's edge, and the survey must stop just before those.
    TooLong,
}

impl Survey<'_> {
    /// Covers the remaining generations from `start`, and returns the cells of the last.
    ///
    /// Jumps double in length while they succeed. One that passes the memory budget, or holds the first
    /// difference, is tried again at a shorter length.
    pub(super) fn jump(&mut self, start: Pattern) -> Result<Pattern> {
        if self.done == self.found.generations {
            return Ok(start);
        }
        let mut watcher = Watcher::new(start.tree(), &start.rule(), &self.budget)?;
        // Only the rule and the comments are still needed, so the memory of the cells is given back.
        let without_cells = start.with_tree(Default::default());
        drop(start);

        let mut power = 0;
        let mut holds_old_jumps = false;
        while self.done < self.found.generations {
            power = power.min((self.found.generations - self.done).ilog2());
            match self.try_jump(&mut watcher, power, &without_cells) {
                Ok(Jump::Made) => {
                    power += 1;
                    holds_old_jumps = true;
                }
                Ok(Jump::TooLong) => power -= 1,
                Err(error) => {
                    let could_use_less_memory = power > 0 || holds_old_jumps;
                    if error.kind() != ErrorKind::MemoryLimit || !could_use_less_memory {
                        return Err(error);
                    }
                    // A new watcher has the present cells, and remembers nothing else.
                    watcher = Watcher::new(&watcher.into_tree(), &without_cells.rule(), &self.budget)?;
                    power = power.saturating_sub(2);
                    holds_old_jumps = false;
                }
            }
        }
        self.control.report(|| self.progress(Engine::HashLife, watcher.memory()));
        Ok(without_cells.with_tree(watcher.into_tree()).with_generation(self.done))
    }

    /// Goes 2^`power` generations. A jump of one generation is never too long.
    fn try_jump(&mut self, watcher: &mut Watcher, power: u32, without_cells: &Pattern) -> Result<Jump> {
        let board = Area::from(self.found.board);
        let control = self.control.clone();
        let progress = self.progress(Engine::HashLife, 0);
        let poll = &|memory| {
            control.report(|| Progress { memory, ..progress });
            control.check()
        };
        poll(watcher.memory())?;

        if self.found.first_escape.is_none() {
            let until_escape = watcher.first(Event::Escape, board, power, poll)?;
            self.found.first_escape = until_escape.map(|generations| self.done + generations);
        }
        let differs = self.may_differ() && watcher.first(Event::Difference, board, power, poll)?.is_some();
        let envelope = watcher.envelope(power, poll)?;
        let leaves_plane = envelope.is_some_and(|envelope| !Area::from(Rect::PLANE).covers(envelope));
        if power > 0 && (differs || leaves_plane) {
            return Ok(Jump::TooLong);
        }
        if leaves_plane {
            return Err(Error::outside_plane("the next generation of the unbounded run"));
        }
        if differs {
            self.look_at_border(|window| without_cells.with_tree(watcher.tree(window)))?;
        }

        watcher.advance(power, poll)?;
        self.include(envelope.map(Area::to_rect));
        self.done += 1 << power;
        Ok(Jump::Made)
    }
}

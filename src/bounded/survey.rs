//! How a comparison is made: by watching the unbounded run alone.
//!
//! Until the two runs first differ, the bounded one is the unbounded one cropped to the board. So
//! they first differ when cropping before a step gives other cells on the board than cropping after
//! it, and no board is ever allocated.
//!
//! The first generations are *walked* one at a time on a universe, which suits young and chaotic
//! patterns. The rest are *leapt* by a [`Leaper`], which suits regular ones.

use super::Comparison;
use super::adapter::{difference, step_within};
use super::leaps::{Event, Leaper};
use crate::geometry::Area;
use crate::limits::Budget;
use crate::{Control, Engine, Error, ErrorKind, Pattern, Progress, Rect, Result, Universe, UniverseBuilder};

/// By this generation most soups have burnt down far enough for leaping to pay.
const WALKED_GENERATIONS: u64 = 1 << 12;

pub(super) struct Survey<'a> {
    /// What is known of the generations up to `done`.
    found: Comparison,
    done: u64,
    builder: UniverseBuilder,
    control: Control<'a>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        board: Rect,
        generations: u64,
        builder: UniverseBuilder,
        control: Control<'a>,
    ) -> Result<Self> {
        let found = Comparison {
            board,
            generations,
            first_escape: None,
            first_difference: None,
            smallest_board: None,
            bounded: Pattern::new(),
            unbounded: Pattern::new(),
        };
        Ok(Self { found, done: 0, builder, control })
    }

    pub(super) fn run(self, pattern: &Pattern) -> Result<Comparison> {
        self.run_walking(pattern, WALKED_GENERATIONS)
    }

    fn run_walking(mut self, pattern: &Pattern, walked: u64) -> Result<Comparison> {
        let start = pattern.clone().with_generation(0);
        let last = self.walk(&start, walked).and_then(|reached| self.leap(reached));
        let last = last.map_err(|error| error.at_generation(self.done))?;
        if self.found.first_difference.is_none() {
            (self.found.bounded, self.found.unbounded) = (last.cropped(self.found.board), last);
        }
        Ok(self.found)
    }

    /// Visits up to `most` generations from `start`, and returns the last.
    fn walk(&mut self, start: &Pattern, most: u64) -> Result<Pattern> {
        let (mut universe, board) = (self.builder.build(start)?, self.found.board);
        loop {
            let bounds = universe.bounds();
            self.include(bounds);
            if self.found.first_escape.is_none() && bounds.is_some_and(|bounds| !board.contains_rect(bounds))
            {
                self.found.first_escape = Some(self.done);
            }
            if self.done == most.min(self.found.generations) {
                self.report(universe.engine(), universe.memory());
                return Ok(universe.pattern());
            }
            self.report(universe.engine(), universe.memory());
            self.control.check()?;
            if self.found.first_escape.is_some()
                && self.found.first_difference.is_none()
                && touches(&universe, board)
            {
                self.step_both(&mut universe)?;
            } else {
                universe.advance(1)?;
            }
            self.done += 1;
        }
    }

    /// Advances `unbounded` by one generation, and notes it if a bounded run from here differs.
    fn step_both(&mut self, unbounded: &mut Universe) -> Result<()> {
        let board = self.found.board;
        let mut bounded = self.builder.build(&unbounded.pattern_in(board))?;
        step_within(&mut bounded, board)?;
        unbounded.advance(1)?;
        let bounded = bounded.pattern();
        if bounded != unbounded.pattern_in(board) {
            self.found.first_difference = Some(unbounded.generation());
            (self.found.bounded, self.found.unbounded) = (bounded, unbounded.pattern());
        }
        Ok(())
    }

    /// Covers the remaining generations from `start`, and returns the last.
    ///
    /// Leaps double in length while they succeed. One that passes the memory budget, or holds the
    /// first difference, is tried again at half the length.
    fn leap(&mut self, start: Pattern) -> Result<Pattern> {
        if self.done == self.found.generations {
            return Ok(start);
        }
        let budget = self.builder.max_memory.map(Budget::new).unwrap_or_default();
        let mut leaper = Leaper::new(start.tree(), &start.rule(), &budget)?;
        let (mut power, mut is_fresh) = (0, true);
        while self.done < self.found.generations {
            power = power.min((self.found.generations - self.done).ilog2());
            match self.try_leap(&mut leaper, power, &start) {
                Ok(true) => (power, is_fresh) = (power + 1, false),
                Ok(false) => power -= 1,
                Err(error) if error.kind() == ErrorKind::MemoryLimit && (power > 0 || !is_fresh) => {
                    leaper.restart_from(&leaper.tree())?;
                    (power, is_fresh) = (power.saturating_sub(2), true);
                }
                Err(error) => return Err(error),
            }
        }
        self.report(Engine::HashLife, leaper.memory());
        Ok(start.with_tree(leaper.tree()).with_generation(self.done))
    }

    /// Goes 2^`power` generations, unless the leap must be shorter to stop just before an incident.
    fn try_leap(&mut self, leaper: &mut Leaper, power: u32, labels: &Pattern) -> Result<bool> {
        let (board, done) = (Area::from(self.found.board), self.done);
        let (control, total) = (self.control.clone(), self.found.generations);
        let poll = &mut |memory| {
            control.report(|| Progress { generation: done, done, total, engine: Engine::HashLife, memory });
            control.check()
        };
        poll(leaper.memory())?;
        if self.found.first_escape.is_none() {
            self.found.first_escape =
                leaper.first(Event::Escape, board, power, poll)?.map(|later| done + later);
        }
        let may_differ = self.found.first_escape.is_some() && self.found.first_difference.is_none();
        let differs = may_differ && leaper.first(Event::Difference, board, power, poll)?.is_some();
        let (next, envelope) = leaper.leap(power, poll)?;
        let leaves_plane = envelope.is_some_and(|envelope| !Area::from(Rect::PLANE).covers(envelope));
        if power > 0 && (differs || leaves_plane) {
            return Ok(false);
        } else if leaves_plane {
            return Err(Error::outside_plane("the next generation of the unbounded run"));
        } else if differs {
            self.step_both(&mut self.builder.build(&labels.with_tree(leaper.tree()).with_generation(done))?)?;
        }
        leaper.land(next);
        self.include(envelope.map(Area::to_rect));
        self.done += 1 << power;
        Ok(true)
    }

    fn report(&self, engine: Engine, memory: u64) {
        let (done, total) = (self.done, self.found.generations);
        self.control.report(|| Progress { generation: done, done, total, engine, memory });
    }

    fn include(&mut self, bounds: Option<Rect>) {
        self.found.smallest_board = self.found.smallest_board.into_iter().chain(bounds).reduce(Rect::union);
    }
}

/// Whether a live cell lies just outside `board`. No other can reach it in one generation.
fn touches(universe: &Universe, board: Rect) -> bool {
    let around = Area::from(board).grown(1).intersection(Rect::PLANE.into());
    let mut ring = around.into_iter().flat_map(|around| difference(around, board.into()));
    ring.any(|side| universe.cells_in(side).next().is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn surveyed(
        pattern: &Pattern,
        board: Rect,
        generations: u64,
        walked: u64,
        builder: UniverseBuilder,
    ) -> Comparison {
        Survey::new(board, generations, builder, Control::new())
            .unwrap()
            .run_walking(pattern, walked)
            .unwrap()
    }

    #[test]
    fn leaping_finds_what_walking_finds() {
        let mut random = Random::new(1);
        for seed in 0..200 {
            let rule = ["B3/S23", "B36/S23", "B2-a/S12", "B3/S2-i34q"][seed as usize % 4].parse().unwrap();
            let soup = Pattern::soup(Rect::new(-5, -3, 9, 8), 0.4, seed).unwrap().with_rule(rule);
            let mut side = || random.below(40) as i64 - 8;
            let (left, top, right, bottom) = (side(), side(), side(), side());
            let board = Rect::new(-left, -top, (left + right).max(0) as u64, (top + bottom).max(0) as u64);
            let generations = random.below(300);
            let [walked, leapt] = [u64::MAX, seed % 3]
                .map(|walked| surveyed(&soup, board, generations, walked, Universe::builder()));
            assert_eq!(walked, leapt, "seed {seed}");
        }
    }

    #[test]
    fn a_tight_budget_shortens_the_leaps_and_changes_nothing() {
        let (acorn, board) = (crate::catalog::get("acorn").unwrap(), Rect::new(-200, -200, 400, 400));
        let walked = surveyed(&acorn, board, 2000, u64::MAX, Universe::builder());
        assert!(walked.first_difference().is_some());
        assert_eq!(surveyed(&acorn, board, 2000, 0, Universe::builder().max_memory(1 << 20)), walked);
    }
}

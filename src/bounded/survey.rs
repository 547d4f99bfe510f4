//! How a comparison is made: by watching the unbounded run alone.
//!
//! Until the two runs first differ, the bounded one is the unbounded one cropped to the board. So they first
//! differ when cropping before a step gives other cells on the board than cropping after it ([`border`]),
//! and no board is ever allocated.
//!
//! The survey first *walks*: it advances a universe, and stops to look whenever something could have
//! happened. That suits young and chaotic patterns. If it has had to stop too often, it goes the rest of the
//! way in the jumps of a [`Watcher`], which suit regular ones.

use super::{Comparison, border};
use crate::engine::hashlife::{Event, Watcher};
use crate::geometry::Area;
use crate::limits::Budget;
use crate::{
    Control, Engine, Error, ErrorKind, Pattern, Progress, Rect, Result, SetOperation, Universe,
    UniverseBuilder,
};

/// The most stops in the walk. After that many generations, most soups have burnt down far enough for jumps
/// to pay.
const MOST_STOPS: u64 = 1 << 12;

/// For fewer generations than this, a [look at the end](Survey::look_at_end) costs more than it saves.
const WORTH_A_LOOK_AT_THE_END: u64 = 64;

pub(super) struct Survey<'a> {
    /// What is known of the generations up to `done`. Its patterns are filled in last.
    found: Comparison,
    done: u64,
    builder: UniverseBuilder,
    /// It has the budget.
    control: Control<'a>,
    budget: Budget,
}

impl<'a> Survey<'a> {
    pub(super) fn new(board: Rect, generations: u64, builder: UniverseBuilder, control: Control<'a>) -> Self {
        let found = Comparison {
            board,
            generations,
            first_escape: None,
            first_difference: None,
            smallest_board: None,
            differing: Pattern::new(),
            bounded: Pattern::new(),
            unbounded: Pattern::new(),
        };
        let budget = control.budget_or(builder.max_memory);
        Self { found, done: 0, builder, control: control.with_budget(&budget), budget }
    }

    pub(super) fn run(self, pattern: &Pattern) -> Result<Comparison> {
        self.run_with_stops(pattern, MOST_STOPS)
    }

    fn run_with_stops(mut self, pattern: &Pattern, most_stops: u64) -> Result<Comparison> {
        let start = pattern.clone().with_generation(0);
        self.survey(&start, most_stops).map_err(|error| error.at_generation(self.done))?;
        Ok(self.found)
    }

    fn survey(&mut self, start: &Pattern, most_stops: u64) -> Result<()> {
        self.look_at_end(start)?;
        let reached = self.walk(start, most_stops)?;
        let mut shown = self.jump(reached)?;
        if let Some(difference) = self.found.first_difference.filter(|&difference| difference != self.done) {
            // Running again to that generation spares keeping its cells beside an engine all the way.
            drop(shown);
            let mut universe = self.universe(start)?;
            self.advance_unseen(&mut universe, difference)?;
            shown = universe.into_pattern();
        }
        let on_board = shown.tree().cropped_within(self.found.board.into(), &self.budget)?;
        let bounded =
            SetOperation::SymmetricDifference.apply(&on_board, self.found.differing.tree(), &self.budget)?;
        self.found.differing = shown.with_tree(self.found.differing.tree().clone());
        self.found.bounded = shown.with_tree(bounded);
        self.found.unbounded = shown;
        Ok(())
    }

    fn universe(&self, pattern: &Pattern) -> Result<Universe> {
        self.builder.build_with(pattern, self.control.clone())
    }

    /// Advances `universe`, without that counting as progress of the survey.
    fn advance_unseen(&self, universe: &mut Universe, generations: u64) -> Result<()> {
        universe
            .advance_with(generations, self.control.for_part(|part| self.progress(part.engine, part.memory)))
    }

    /// Starts the smallest board with the bounds of the last generation. Gliders mostly make those far wider
    /// than the earlier ones, and the walk can then skip ahead.
    fn look_at_end(&mut self, start: &Pattern) -> Result<()> {
        if self.found.generations < WORTH_A_LOOK_AT_THE_END {
            return Ok(());
        }
        let mut universe = self.universe(start)?;
        // A run that fails still gives the bounds of some generation. The survey itself will meet the cause.
        let _ = self.advance_unseen(&mut universe, self.found.generations);
        self.include(universe.bounds());
        Ok(())
    }

    /// Goes on from `start` with up to `most_stops` stops, and returns the generation reached.
    fn walk(&mut self, start: &Pattern, most_stops: u64) -> Result<Pattern> {
        let mut universe = self.universe(start)?;
        let board = self.found.board;
        for stop in 0.. {
            let bounds = universe.bounds();
            self.include(bounds);
            if self.found.first_escape.is_none() && bounds.is_some_and(|bounds| !board.contains_rect(bounds))
            {
                self.found.first_escape = Some(self.done);
            }
            self.control.report(|| self.progress(universe.engine(), universe.memory()));
            if self.done == self.found.generations || stop == most_stops {
                break;
            }
            let generations = self.quiet_generations(bounds).clamp(1, self.found.generations - self.done);
            if self.may_differ() {
                self.look_at_border(|window| universe.pattern_in(window.to_rect()))?;
            }
            let in_survey =
                |part: Progress| Progress { total: self.found.generations, done: part.generation, ..part };
            let advanced = universe.advance_with(generations, self.control.for_part(in_survey));
            self.done = universe.generation();
            advanced?;
        }
        Ok(universe.into_pattern())
    }

    fn may_differ(&self) -> bool {
        self.found.first_escape.is_some() && self.found.first_difference.is_none()
    }

    /// The generations in which nothing of interest can happen to cells that are now within `bounds`, since they
    /// spread by at most one place in each.
    fn quiet_generations(&self, bounds: Option<Rect>) -> u64 {
        let Some(bounds) = bounds.map(Area::from) else { return u64::MAX };
        let room_in = |rect: Rect| {
            let outer = Area::from(rect);
            let across = (bounds.left - outer.left).min(outer.right - bounds.right);
            let down = (bounds.top - outer.top).min(outer.bottom - bounds.bottom);
            u64::try_from(across.min(down)).unwrap_or(0)
        };
        let without_growing = self.found.smallest_board.map_or(0, room_in);
        match self.found.first_difference {
            Some(_) => without_growing,
            None if self.may_differ() => 0,
            None => without_growing.min(room_in(self.found.board)),
        }
    }

    /// Notes it if the two runs differ in the next generation.
    fn look_at_border(&mut self, cells_in: impl Fn(Area) -> Pattern) -> Result<()> {
        let differing = border::differences(self.found.board, cells_in, &self.builder, &self.control)?;
        if !differing.is_empty() {
            self.found.first_difference = Some(self.done + 1);
            self.found.differing = differing;
        }
        Ok(())
    }

    /// Covers the remaining generations from `start`, and returns the last.
    ///
    /// Jumps double in length while they succeed. One that passes the memory budget, or holds the first
    /// difference, is tried again at a shorter length.
    fn jump(&mut self, start: Pattern) -> Result<Pattern> {
        if self.done == self.found.generations {
            return Ok(start);
        }
        let mut watcher = Watcher::new(start.tree(), &start.rule(), &self.budget)?;
        let labels = start.with_tree(Default::default());
        drop(start);
        let mut power = 0;
        let mut has_garbage = false;
        while self.done < self.found.generations {
            power = power.min((self.found.generations - self.done).ilog2());
            match self.try_jump(&mut watcher, power, &labels) {
                Ok(true) => {
                    power += 1;
                    has_garbage = true;
                }
                Ok(false) => power -= 1,
                Err(error) if error.kind() == ErrorKind::MemoryLimit && (power > 0 || has_garbage) => {
                    watcher = Watcher::new(&watcher.into_tree(), &labels.rule(), &self.budget)?;
                    power = power.saturating_sub(2);
                    has_garbage = false;
                }
                Err(error) => return Err(error),
            }
        }
        self.control.report(|| self.progress(Engine::HashLife, watcher.memory()));
        Ok(labels.with_tree(watcher.into_tree()).with_generation(self.done))
    }

    /// Goes 2^`power` generations, and tells whether it did. It does not if a shorter jump is needed, to stop just
    /// before the first difference or the plane's edge.
    fn try_jump(&mut self, watcher: &mut Watcher, power: u32, labels: &Pattern) -> Result<bool> {
        let board = Area::from(self.found.board);
        let (control, progress) = (self.control.clone(), self.progress(Engine::HashLife, 0));
        let poll = &|memory| {
            control.report(|| Progress { memory, ..progress });
            control.check()
        };
        poll(watcher.memory())?;
        if self.found.first_escape.is_none() {
            let later = watcher.first(Event::Escape, board, power, poll)?;
            self.found.first_escape = later.map(|later| self.done + later);
        }
        let differs = self.may_differ() && watcher.first(Event::Difference, board, power, poll)?.is_some();
        let envelope = watcher.envelope(power, poll)?;
        let leaves_plane = envelope.is_some_and(|envelope| !Area::from(Rect::PLANE).covers(envelope));
        if power > 0 && (differs || leaves_plane) {
            return Ok(false);
        }
        if leaves_plane {
            return Err(Error::outside_plane("the next generation of the unbounded run"));
        }
        if differs {
            self.look_at_border(|window| labels.with_tree(watcher.tree(window)))?;
        }
        watcher.advance(power, poll)?;
        self.include(envelope.map(Area::to_rect));
        self.done += 1 << power;
        Ok(true)
    }

    fn progress(&self, engine: Engine, memory: u64) -> Progress {
        Progress { generation: self.done, done: self.done, total: self.found.generations, engine, memory }
    }

    /// Enlarges the smallest board to hold `bounds`.
    fn include(&mut self, bounds: Option<Rect>) {
        if let Some(bounds) = bounds {
            self.found.smallest_board = Some(bounds.union(self.found.smallest_board.unwrap_or(bounds)));
        }
    }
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
        Survey::new(board, generations, builder, Control::new()).run_with_stops(pattern, walked).unwrap()
    }

    #[test]
    fn jumping_finds_what_walking_finds() {
        let mut random = Random::new(1);
        for seed in 0..200 {
            let rule = ["B3/S23", "B36/S23", "B2-a/S12", "B3/S2-i34q"][seed as usize % 4].parse().unwrap();
            let soup = Pattern::soup(Rect::new(-5, -3, 9, 8), 0.4, seed).unwrap().with_rule(rule);
            let mut side = || random.below(40) as i64 - 8;
            let (left, top, right, bottom) = (side(), side(), side(), side());
            let board = Rect::new(-left, -top, (left + right).max(0) as u64, (top + bottom).max(0) as u64);
            let generations = random.below(300);
            let [walked, jumped] = [u64::MAX, seed % 3]
                .map(|walked| surveyed(&soup, board, generations, walked, Universe::builder()));
            assert_eq!(walked, jumped, "seed {seed}");
        }
    }

    #[test]
    fn a_tight_budget_shortens_the_jumps_and_changes_nothing() {
        let (acorn, board) = (crate::catalog::get("acorn").unwrap(), Rect::new(-200, -200, 400, 400));
        let walked = surveyed(&acorn, board, 2000, u64::MAX, Universe::builder());
        assert!(walked.first_difference().is_some());
        assert_eq!(surveyed(&acorn, board, 2000, 0, Universe::builder().max_memory(1 << 20)), walked);
    }
}

//! How a comparison is made: by watching the unbounded run alone.
//!
//! Until the two runs first differ, the bounded one is just the unbounded one cropped to the board. So the bounded run
//! need not be made, and the board takes no memory. The runs first differ when cropping before a step gives other
//! cells on the board than cropping after it. [`border`] tests that.
//!
//! The survey starts with a [`walk`], which suits young and chaotic patterns. If that has had to stop too often,
//! it goes the rest of the way in [`jumps`], which suit regular ones.

mod border;
mod jumps;
mod walk;

use super::Comparison;
use crate::geometry::Area;
use crate::limits::Budget;
use crate::{Control, Engine, Pattern, Progress, Rect, Result, SetOperation, Universe, UniverseBuilder};

/// The walk ends after stopping this often. Most soups have nearly settled by then, and jumps are quicker.
const MOST_STOPS: u64 = 1 << 12;

pub(super) struct Survey<'a> {
    /// What is known of the generations up to `done`. Its patterns are filled in last.
    found: Comparison,
    /// The generation that the survey has reached.
    done: u64,
    builder: UniverseBuilder,
    /// Holds `budget`, so that all universes of the survey count against it.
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
        let budget = control.clone().or_memory_of(&builder.limits).budget();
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
        let walked = self.walk(start, most_stops)?;
        let mut unbounded = self.jump(walked)?;
        if let Some(difference) = self.found.first_difference
            && difference != self.done
        {
            // The report shows the generation of the first difference, so run to it once more. Keeping a copy
            // of it would have taken memory from the rest of the survey.
            drop(unbounded);
            let mut universe = self.universe(start)?;
            self.advance_without_progress(&mut universe, difference)?;
            unbounded = universe.into_pattern();
        }
        self.record_patterns(unbounded)
    }

    /// Fills in both runs from the unbounded one. The bounded run is its part on the board, with the differing
    /// cells changed.
    fn record_patterns(&mut self, unbounded: Pattern) -> Result<()> {
        let differing = self.found.differing.tree().clone();
        let on_board = unbounded.tree().cropped_within(self.found.board.into(), &self.budget)?;
        let bounded = SetOperation::SymmetricDifference.apply(&on_board, &differing, &self.budget)?;
        self.found.differing = unbounded.with_tree(differing);
        self.found.bounded = unbounded.with_tree(bounded);
        self.found.unbounded = unbounded;
        Ok(())
    }

    fn universe(&self, pattern: &Pattern) -> Result<Universe> {
        self.builder.build_with(pattern, self.control.clone())
    }

    /// Advances `universe`, without that counting as progress of the survey.
    fn advance_without_progress(&self, universe: &mut Universe, generations: u64) -> Result<()> {
        let control = self.control.for_part(|part| self.progress(part.engine, part.memory));
        universe.advance_with(generations, control)
    }

    /// Whether the next generation could be the first difference. The runs cannot differ before a cell has escaped.
    fn may_differ(&self) -> bool {
        self.found.first_escape.is_some() && self.found.first_difference.is_none()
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

//! Finding which of many rectangles overlap another, without a look at each.
//!
//! The rectangles are halved by their places, and each half is halved again, until the parts are short. Each
//! part knows the bounds of its rectangles, so a search leaves out every part whose bounds it misses.

use std::ops::Range;

use crate::analysis::runner::{Outcome, Runner};
use crate::geometry::Area;
use crate::limits::Claim;

/// A part with no more rectangles than this is not halved.
const SHORT_PART: usize = 8;

/// Comparing this many rectangles costs as much as handling one cell.
const COMPARISONS_PER_CELL: u128 = 32;

/// What a rectangle takes in the index. There are at most half as many parts as rectangles.
const BYTES_PER_AREA: usize = size_of::<(Area, usize)>() + size_of::<Area>() / 2;

#[derive(Debug)]
pub(crate) struct AreaIndex {
    /// Each rectangle with its number, in an order that keeps every part together.
    entries: Vec<(Area, usize)>,
    /// The bounds of each part. Part 0 is the whole, and the halves of part n are 2n + 1 and 2n + 2.
    bounds: Vec<Area>,
    _claim: Claim,
}

/// Some consecutive entries.
struct Part {
    number: usize,
    entries: Range<usize>,
}

impl Part {
    /// `None` if the part is short.
    fn halves(&self) -> Option<[Part; 2]> {
        if self.entries.len() <= SHORT_PART {
            return None;
        }
        let middle = self.entries.start.midpoint(self.entries.end);
        let first = Part { number: 2 * self.number + 1, entries: self.entries.start..middle };
        let second = Part { number: 2 * self.number + 2, entries: middle..self.entries.end };
        Some([first, second])
    }
}

impl AreaIndex {
    /// An index of `areas`, which are numbered from 0.
    pub(crate) fn new(runner: &mut Runner, areas: impl ExactSizeIterator<Item = Area>) -> Outcome<Self> {
        runner.charge_cells(areas.len() as u128)?;
        let claim = runner.claim(areas.len() as u128, BYTES_PER_AREA)?;
        let part_count = 2 * areas.len().div_ceil(SHORT_PART).next_power_of_two();
        let bounds = vec![Area::square(0, 0, 0); part_count];
        let mut index = Self { entries: areas.zip(0..).collect(), bounds, _claim: claim };
        index.arrange(index.whole());
        Ok(index)
    }

    fn whole(&self) -> Part {
        Part { number: 0, entries: 0..self.entries.len() }
    }

    /// Finds the bounds of `part`, and halves it across their longer side.
    fn arrange(&mut self, part: Part) {
        let entries = &mut self.entries[part.entries.clone()];
        let Some(bounds) = entries.iter().map(|&(area, _)| area).reduce(Area::union) else { return };
        self.bounds[part.number] = bounds;
        let Some([first, second]) = part.halves() else { return };
        let is_wide = bounds.right - bounds.left >= bounds.bottom - bounds.top;
        let start = |(area, _): &(Area, usize)| if is_wide { area.left } else { area.top };
        entries.select_nth_unstable_by_key(first.entries.len(), start);
        self.arrange(first);
        self.arrange(second);
    }

    /// Calls `visit` with the number of each rectangle that overlaps `area`.
    pub(crate) fn for_each_overlapping(
        &self,
        runner: &mut Runner,
        area: Area,
        mut visit: impl FnMut(usize),
    ) -> Outcome<()> {
        let comparisons = self.search(self.whole(), area, &mut visit);
        runner.charge_cells(comparisons.div_ceil(COMPARISONS_PER_CELL))
    }

    /// Searches one part, and returns the number of comparisons that this took.
    fn search(&self, part: Part, area: Area, visit: &mut impl FnMut(usize)) -> u128 {
        if self.bounds[part.number].intersection(area).is_none() {
            return 1;
        }
        if let Some([first, second]) = part.halves() {
            return 1 + self.search(first, area, visit) + self.search(second, area, visit);
        }
        let entries = &self.entries[part.entries];
        for &(other, number) in entries {
            if other.intersection(area).is_some() {
                visit(number);
            }
        }
        1 + entries.len() as u128
    }
}

/// Calls `visit` with the indices of each two `areas` that are within `reach` rows and columns of each other.
pub(crate) fn for_each_near_pair(
    runner: &mut Runner,
    areas: &[Area],
    reach: i128,
    mut visit: impl FnMut(usize, usize),
) -> Outcome<()> {
    let index = AreaIndex::new(runner, areas.iter().copied())?;
    for (number, area) in areas.iter().enumerate() {
        index.for_each_overlapping(runner, area.grown(reach), |other| {
            if number < other {
                visit(number, other);
            }
        })?;
    }
    Ok(())
}

//! Suggesting the period of a gun.
//!
//! The cells that are born and die in one step are born and die again a period later. That is true of the
//! ships in a stream too, since others take their places. Most other generations fail this test at the first
//! cell or two, so it costs little more than stepping.
//!
//! But a part of the gun may be at rest in that step, and have a longer period: a block that every second
//! glider makes, and the next one removes. So the first test gives only the gun's *beat*, and its period is
//! the number of beats after which all its cells are the same again.

use std::hash::BuildHasher;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::analysis::runner::{Outcome, Runner};
use crate::{Pattern, Rect};

/// No period is sought that has more beats than this.
const MOST_BEATS: u64 = 4_096;

/// The least number of generations, up to `longest`, after which the cells of `window` that change in the
/// next step of `pattern` are all as that step leaves them. `None` also if none changes.
pub(super) fn beat(
    runner: &mut Runner,
    pattern: &Pattern,
    window: Rect,
    longest: u64,
) -> Outcome<Option<u64>> {
    let mut universe = runner.universe(pattern)?;
    // For the three copies that are made below.
    let _claim = runner.claim(universe.memory().into(), 3)?;
    let next = runner.snapshot_at(&mut universe, 1)?;
    let changed = runner.cells(&(pattern ^ &next).cropped(window))?;
    if changed.is_empty() {
        return Ok(None);
    }

    // The cell that failed last is the likeliest to fail again, so each test starts there.
    let mut suspect = 0;
    for generations in 1..=longest {
        runner.step(&mut universe)?;
        let differs = |&index: &usize| universe.is_alive(changed[index]) != next.is_alive(changed[index]);
        match (suspect..changed.len()).chain(0..suspect).find(differs) {
            Some(index) => suspect = index,
            None => return Ok(Some(generations)),
        }
    }
    Ok(None)
}

/// Looks at `window` after each `beat` of `pattern`, for about so many `generations`, until its cells are as
/// they were at an earlier look. Returns the generations between those two looks.
pub(super) fn in_beats(
    runner: &mut Runner,
    pattern: &Pattern,
    window: Rect,
    beat: u64,
    generations: u64,
) -> Outcome<Option<u64>> {
    let mut universe = runner.universe(pattern)?;
    let mut seen: HashMap<u64, u64, FxBuildHasher> = HashMap::default();
    for beats in 0..=(generations / beat + 2).min(MOST_BEATS) {
        let cells = runner.snapshot_at(&mut universe, beats * beat)?.cropped(window);
        if let Some(earlier) = seen.insert(FxBuildHasher.hash_one(cells), beats) {
            return Ok(Some((beats - earlier) * beat));
        }
    }
    Ok(None)
}

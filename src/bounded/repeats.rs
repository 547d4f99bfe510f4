//! Long runs of a bounded board. It has finitely many states, so it repeats itself in the end, and
//! from then on whole periods can be skipped.

use crate::Result;
use crate::motion::RepeatSearch;

/// States are compared this many generations apart, so that looking costs next to nothing.
const SPACING: u64 = 128;

/// How far a run got.
pub(super) struct Reached {
    pub(super) done: u64,
    /// The error that stopped the run early, if one did.
    pub(super) outcome: Result<()>,
}

/// How many copies of the cells the search for a period holds at one time: an earlier state, and the present one.
pub(super) fn copies_kept(generations: u64) -> u128 {
    (generations / SPACING).min(2).into()
}

/// Takes `state` `generations` further.
///
/// `step` is told the number of generations so far. It goes one more, or fails and changes nothing.
/// `cells_of` copies the cells, so that they can be compared with a later generation's.
pub(super) fn advance<S, C: PartialEq>(
    state: &mut S,
    generations: u64,
    cells_of: impl Fn(&mut S) -> C,
    mut step: impl FnMut(&mut S, u64) -> Result<()>,
) -> Reached {
    let mut search = RepeatSearch::default();
    let mut done = 0;
    while done < generations {
        if let Err(error) = step(state, done) {
            return Reached { done, outcome: Err(error) };
        }
        done += 1;
        if !done.is_multiple_of(SPACING) {
            continue;
        }
        let cells = cells_of(state);
        if let Some(repeat) = search.look(SPACING, SPACING, |anchor| (*anchor == cells).then_some((0, 0))) {
            let whole_periods_left = (generations - done) / repeat.period;
            done += whole_periods_left * repeat.period;
        } else if search.is_anchor_due() {
            search.take_anchor(SPACING, || Some(cells));
        }
    }
    Reached { done, outcome: Ok(()) }
}

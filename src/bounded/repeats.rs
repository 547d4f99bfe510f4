//! Long runs of a bounded board. It has finitely many states, so it repeats itself in the end, and
//! from then on whole periods can be skipped.
//!
//! Brent's method finds the repeat: keep one earlier state, and replace it each time the run has
//! doubled in length.

use crate::Result;

/// States are compared this many generations apart, so that looking costs next to nothing.
const SPACING: u64 = 128;

/// How far a run got.
pub(super) struct Reached {
    pub(super) done: u64,
    /// The error that stopped the run early, if one did.
    pub(super) outcome: Result<()>,
}

/// The cells as they were after `done` generations.
struct Earlier<C> {
    done: u64,
    cells: C,
}

/// How many copies of the cells a run of `generations` holds at one time.
pub(super) fn copies_kept(generations: u64) -> u128 {
    (generations / SPACING).min(2).into()
}

/// Takes `state` `generations` further.
///
/// `step` is told the number of generations so far, and goes one more or else changes nothing.
/// `cells_of` gives all that the future depends on.
pub(super) fn advance<S, C: PartialEq>(
    state: &mut S,
    generations: u64,
    cells_of: impl Fn(&mut S) -> C,
    mut step: impl FnMut(&mut S, u64) -> Result<()>,
) -> Reached {
    let mut earlier: Option<Earlier<C>> = None;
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
        if let Some(repeated) = earlier.as_ref().filter(|earlier| earlier.cells == cells) {
            let period = done - repeated.done;
            let whole_periods_left = (generations - done) / period;
            done += whole_periods_left * period;
        } else if earlier.as_ref().is_none_or(|earlier| done / 2 >= earlier.done) {
            earlier = Some(Earlier { done, cells });
        }
    }
    Reached { done, outcome: Ok(()) }
}

//! Long runs of a bounded board. It has finitely many states, so it repeats itself in the end, and
//! from then on whole periods can be skipped.
//!
//! Brent's method finds the repeat: keep one earlier state, and replace it each time the run has
//! doubled in length.

use crate::Result;

/// States are compared this many generations apart, so that looking costs next to nothing.
const SPACING: u64 = 128;

/// How many copies of the cells a run of `generations` holds at one time.
pub(super) fn copies_kept(generations: u64) -> u128 {
    (generations / SPACING).min(2).into()
}

/// Takes `state` `generations` further, and returns how far it got, with the reason if it stopped.
///
/// `step` is told the number of generations so far, and goes one more or else changes nothing.
/// `cells` gives all that the future depends on.
pub(super) fn advance<S, C: PartialEq>(
    state: &mut S,
    generations: u64,
    cells: impl Fn(&mut S) -> C,
    mut step: impl FnMut(&mut S, u64) -> Result<()>,
) -> (u64, Result<()>) {
    let mut earlier: Option<(u64, C)> = None;
    let mut done = 0;
    while done < generations {
        if let Err(error) = step(state, done) {
            return (done, Err(error));
        }
        done += 1;
        if done.is_multiple_of(SPACING) {
            let now = cells(state);
            match &earlier {
                Some((then, old)) if *old == now => {
                    // Skip all the whole periods that are left.
                    let period = done - then;
                    done = generations - (generations - done) % period;
                }
                Some((then, _)) if done / 2 < *then => {}
                _ => earlier = Some((done, now)),
            }
        }
    }
    (done, Ok(()))
}

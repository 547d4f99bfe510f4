//! The exact lifespan of a pattern that is known to have become ash.
//!
//! A soup search needs this for its longest-lived soups. It is the last step of `identify` alone, which takes a
//! small part of the time of all the steps.

use crate::analysis::ash::Ash;
use crate::analysis::runner::{Outcome, Runner, Stop};
use crate::{Control, Error, ErrorKind, Pattern, Result};

/// A pattern is seldom ash for longer than this before a search notices.
const USUAL_DELAY: u64 = 64;

/// The objects are looked for this many generations after the pattern has settled, in turn. Waiting allows for
/// longer periods, and lets ships get away from an oscillator whose parts have to be gathered.
const WAITS: [u64; 4] = [0, 1 << 10, 1 << 14, 1 << 18];
const LONGEST_PERIOD_AT_ONCE: u64 = 64;

/// The lifespan of `pattern`, which is ash in generation `settled_by`. It must be small, because no budget applies.
pub(crate) fn lifespan(pattern: &Pattern, settled_by: u64) -> Result<u64> {
    let mut runner = Runner::new(pattern.rule(), Control::new().max_memory(u64::MAX), None).with_threads(1);
    measure(&mut runner, pattern, settled_by).map_err(|stop| match stop {
        Stop::Failed(error) => error,
        Stop::GaveUp => Error::new(ErrorKind::InvalidArgument, format!("generation {settled_by} is not ash")),
    })
}

/// The first generation of ash is looked for shortly before `settled_by`, and then further and further back.
fn measure(runner: &mut Runner, pattern: &Pattern, settled_by: u64) -> Outcome<u64> {
    let mut delay = USUAL_DELAY;
    let mut skipped = settled_by.saturating_sub(delay);
    let mut earlier = runner.after(pattern, skipped)?;
    let settled = runner.after(&earlier, settled_by - skipped)?;
    let (ash, wait) = find_objects(runner, &settled)?;
    loop {
        let rest = ash.first_generation(runner, &earlier, settled_by + wait - skipped)?.generation();
        if rest > 0 || skipped == 0 {
            return Ok(skipped + rest);
        }
        delay *= 8;
        skipped = settled_by.saturating_sub(delay);
        earlier = runner.after(pattern, skipped)?;
    }
}

/// The objects of `settled`, and how many generations later they have been found.
fn find_objects(runner: &mut Runner, settled: &Pattern) -> Outcome<(Ash, u64)> {
    for wait in WAITS {
        let later = runner.after(settled, wait)?;
        if let Some(ash) = Ash::find(runner, &later, LONGEST_PERIOD_AT_ONCE + wait)? {
            return Ok((ash, wait));
        }
    }
    Err(Stop::GaveUp)
}

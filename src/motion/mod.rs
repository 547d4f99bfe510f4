//! Periodic things and their paths: what the engines, the analysis and the soup search all need to know.
//!
//! | Question | Answer |
//! |---|---|
//! | After how long do these cells come back, and how far off? | a [`Recurrence`] |
//! | Has this long run begun to repeat? | a [`RepeatSearch`] |
//! | Where are a periodic object's cells at any time? | its [`Cycle`], placed as a [`Track`] |
//! | Can two moving things meet, and when? | their [`Path`]s, or in a hot loop their [`Outline`]s |
//! | Which cycle do these few cells have? Do they replicate? | their [`Shape`], stepped alone |
//! | Are they a ship that can be set aside? | a [`Recogniser`] |
//!
//! Nothing here knows a glider, or any other object. What is a ship follows from the rule.

mod cycle;
mod outline;
mod path;
mod recurrence;
mod repeats;
mod shape;
mod ships;

pub(crate) use cycle::{Cycle, Track};
pub(crate) use outline::Outline;
pub(crate) use path::{MARGIN, Path, REACH, extent_along};
pub(crate) use recurrence::{Offset, Recurrence, Vector, gcd, lcm};
pub(crate) use repeats::RepeatSearch;
pub(crate) use shape::{Shape, Window};
pub(crate) use ships::{COMMON_PERIOD, COMMON_SIDE, Recogniser};

#[cfg(test)]
mod tests;

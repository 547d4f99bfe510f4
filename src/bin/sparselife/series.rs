//! The population and bounds along a `run`, as CSV and SVG.

use sparselife::{Control, Universe};

use crate::failure::Outcome;

#[derive(Debug, clap::Args)]
#[group(id = "series_options")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn is_wanted(&self) -> bool {
        false
    }

    /// Whether the series goes to standard output, so that `run`'s report must not.
    pub(crate) fn takes_stdout(&self) -> bool {
        false
    }

    /// Finds what can be known to fail before the run.
    pub(crate) fn check(&self) -> Outcome {
        Ok(())
    }
}

/// Advances `universe` in place of `advance_with`, and writes the series, also of a stopped run.
pub(crate) fn advance(_args: &Args, universe: &mut Universe, generations: u64, control: Control) -> Outcome {
    Ok(universe.advance_with(generations, control)?)
}

//! `compare -o`: a picture of the bounded and the unbounded run.

use sparselife::bounded::Comparison;
use sparselife::{Builder, Pattern};

use crate::failure::Outcome;
use crate::supervisor::Supervisor;

#[derive(Debug, clap::Args)]
#[group(id = "picture_options")]
pub(crate) struct Args {}

impl Args {
    /// Finds what can be known to fail before the comparison.
    pub(crate) fn check(&self) -> Outcome {
        Ok(())
    }
}

/// Saves the picture, if one was asked for. `start` is the whole pattern before the comparison.
pub(crate) fn save(
    _args: &Args,
    _start: &Pattern,
    _comparison: &Comparison,
    _builder: &Builder,
    _supervisor: &Supervisor,
) -> Outcome {
    Ok(())
}

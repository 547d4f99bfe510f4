//! `run --show`: a pattern as text in the terminal.

use std::io::Write;

use sparselife::Universe;

use crate::failure::{Failure, Outcome};

pub(crate) fn write(_out: &mut dyn Write, _universe: &Universe) -> Outcome {
    Err(Failure::Message("--show is not built yet".into()))
}

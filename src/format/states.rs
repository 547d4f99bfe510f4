//! The extra states of History and Super rules. They mark cells for the eye, and the odd ones are alive.

use super::draft::Draft;
use crate::{Error, ErrorKind, Result};

/// A cell of this state kills its neighbours.
const BOUNDARY: u32 = 6;

/// The states that a file's cells may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum States {
    Two,
    History,
    Super,
}

impl States {
    /// The states under the rule that is spelt `text`, even if that rule is not supported.
    pub(super) fn of_rule(text: &str) -> Self {
        let name = text.split(':').next().unwrap_or_default().trim().to_ascii_lowercase();
        if name.ends_with("history") {
            Self::History
        } else if name.ends_with("super") {
            Self::Super
        } else {
            Self::Two
        }
    }

    pub(super) fn count(self) -> u32 {
        match self {
            Self::Two => 2,
            Self::History => 7,
            Self::Super => 26,
        }
    }
}

impl Draft<'_> {
    /// Whether a cell of `state` is alive, or `None` if the file's rule has no such state.
    pub(super) fn is_alive(&mut self, state: u32) -> Result<Option<bool>> {
        if state >= self.states.count() {
            return Ok(None);
        } else if state == BOUNDARY && !self.is_rule_fixed {
            let message = "the state F kills its neighbours, which a rule of two states cannot do; \
                           to read it as a dead cell, name the plain rule, as with --rule B3/S23";
            return Err(Error::new(ErrorKind::Unsupported, message));
        } else if state > 1 {
            self.left_out = Some("the marks of its History or Super states");
        }
        Ok(Some(state % 2 == 1))
    }
}

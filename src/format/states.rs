//! The extra states of History and Super rules. They mark cells for the eye, and the odd ones are alive.

/// A cell of this state kills its neighbours.
pub(super) const BOUNDARY: u32 = 6;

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

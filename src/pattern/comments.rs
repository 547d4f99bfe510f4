//! The comments of a pattern.

use crate::Result;
use crate::limits::{Budget, Claim, List};

/// What the allocator adds to each text, at most.
const BYTES_PER_ALLOCATION: u128 = 32;

/// Lines of text that count against a budget. A file may have any number of them.
#[derive(Debug)]
pub(crate) struct Comments {
    lines: List<String>,
    /// For the text of the lines.
    claim: Claim,
}

impl Comments {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { lines: List::new(budget), claim: Claim::new(budget) }
    }

    pub(crate) fn push(&mut self, line: String) -> Result<()> {
        if line.capacity() > 0 {
            let bytes = u128::from(self.claim.bytes()) + line.capacity() as u128 + BYTES_PER_ALLOCATION;
            self.claim.resize(bytes, "the text of the comments")?;
        }
        self.lines.push(line)
    }

    pub(super) fn lines(&self) -> &[String] {
        &self.lines
    }
}

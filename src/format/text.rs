//! Keeping text harmless: nothing from a file or a label may start a line or steer a terminal.

use super::source::Source;
use crate::Result;
use crate::limits::{Budget, Claim};
use crate::quadtree::grow;

/// Text that gathers in memory, and counts against a budget.
pub(super) struct Buffer {
    pub(super) bytes: Vec<u8>,
    claim: Claim,
    /// The subject of the error when the text does not fit.
    what: &'static str,
}

impl Buffer {
    pub(super) fn new(budget: &Budget, what: &'static str) -> Self {
        Self { bytes: Vec::new(), claim: Claim::new(budget), what }
    }

    pub(super) fn append(&mut self, piece: &[u8]) -> Result<()> {
        let Self { bytes, claim, what } = self;
        let length = bytes.len() + piece.len();
        if length > bytes.capacity() {
            claim.budget().check(2 * length as u128, what)?;
            grow(claim, 2 * length as u128, || {
                bytes.try_reserve(piece.len()).ok().map(|()| bytes.capacity())
            })?;
        }
        bytes.extend_from_slice(piece);
        Ok(())
    }

    /// Appends the rest of the source's line, without its end.
    pub(super) fn read_line(&mut self, source: &mut Source<'_>) -> Result<()> {
        source.pass_while(|_| true, |piece| self.append(piece))
    }

    /// The text, with a claim for it and for so many `copies` of it.
    pub(super) fn into_text(mut self, copies: u128) -> Result<(String, Claim)> {
        let bytes = self.bytes.capacity() as u128 + copies * self.bytes.len() as u128;
        self.claim.resize(bytes, self.what)?;
        Ok((from_bytes(self.bytes), self.claim))
    }
}

/// Decodes UTF-8, with U+FFFD in place of whatever is not.
pub(super) fn from_bytes(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// The text on one line, with a space for each control code but the tab.
pub(super) fn one_line(text: &str) -> String {
    let is_harmful = |c: char| {
        // Unicode's own line breaks, and its controls of the writing direction.
        (c.is_control() && c != '\t') || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.trim_end_matches(|c: char| c.is_whitespace() || is_harmful(c)).replace(is_harmful, " ")
}

/// The length of a number in decimal, with its sign.
pub(super) fn decimal_length(number: i128) -> u128 {
    u128::from(number.unsigned_abs().checked_ilog10().unwrap_or(0)) + 1 + u128::from(number < 0)
}

//! Keeping text harmless: nothing from a file or a label may start a line or steer a terminal.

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

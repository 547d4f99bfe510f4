//! Lines drawn round a grid or through it, and quotes round its rows.
//!
//! ```text
//!   +---+      ┌───┬───┐      | 0 | 1 |
//!   |.O.|      │ x │   │      |---|---|      ".O.",
//!   +---+      └───┴───┘      | 1 | 1 |      "..O",
//! ```

use super::alphabet::unquoted;
use super::fields::without_ending;
use super::lines::{TextLine, keep};

pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// If every row has a bar at each end, removes those and the horizontal lines. Tells whether it has.
pub(super) fn remove<'a, 'b>(lines: &'a mut [TextLine<'b>]) -> (bool, &'a [TextLine<'b>]) {
    let is_row = |line: &TextLine<'_>| !line.is_blank() && !is_horizontal_line(line.text.trim());
    let mut rows = lines.iter().filter(|line| is_row(line)).peekable();
    if rows.peek().is_none() || !rows.all(|row| inside_bars(row.text).is_some()) {
        return (false, lines);
    }
    let count = keep(lines, is_row);
    for row in &mut lines[..count] {
        row.text = inside_bars(row.text).unwrap_or(row.text);
    }
    (true, &lines[..count])
}

/// Removes the quotes, if every row is one string.
pub(super) fn remove_quotes(lines: &mut [TextLine<'_>]) {
    if lines.iter().all(|line| line.is_blank() || inside_quotes(line.text).is_some()) {
        for row in lines {
            row.text = inside_quotes(row.text).unwrap_or(row.text);
        }
    }
}

fn inside_quotes(text: &str) -> Option<&str> {
    let string = without_ending(text);
    let inside = unquoted(string);
    (inside.len() < string.len() && !inside.contains(['"', '\''])).then_some(inside)
}

fn inside_bars(text: &str) -> Option<&str> {
    text.trim().strip_prefix(BARS)?.strip_suffix(BARS)
}

fn is_horizontal_line(text: &str) -> bool {
    let is_stroke =
        |symbol| matches!(symbol, '+' | '-' | '=' | '_' | '‾' | ':' | '|' | ' ' | '\u{2500}'..='\u{257f}');
    // `|---|` is a row of dead cells, but `|---|---|` is the line below a Markdown table's header.
    let is_row = |inside: &str| !(inside.contains(BARS) && inside.contains("--"));
    text.chars().all(is_stroke) && !inside_bars(text).is_some_and(is_row)
}

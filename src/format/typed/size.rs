//! The line that gives a board's size. Authors differ on whether the rows or the columns come first, so
//! either order will do, as long as it agrees with the cells.

use super::lines::TextLine;
use crate::format::source::Place;
use crate::format::words::{SEPARATORS, unpadded, value_state};
use crate::{ErrorKind, Rect, Result};

/// Words that say that the numbers on their line are a size.
const LABELS: [&str; 7] = ["size", "dimensions", "rows", "columns", "cols", "width", "height"];

/// Words that may stand beside those.
const FILLERS: [&str; 5] = ["board", "grid", "x", "by", "and"];

/// `4 5`, `4x5`, `4,5`, `rows: 4, columns: 5`, one number, or a number on each of two lines.
#[derive(Clone, Copy)]
pub(super) struct Size {
    first: u64,
    second: Option<u64>,
    place: Place,
}

impl Size {
    /// The size on `line`, if that has nothing but numbers and their labels.
    pub(super) fn labelled(line: &TextLine<'_>) -> Option<Size> {
        let is_among =
            |known: &[&str], word: &str| known.iter().any(|known| known.eq_ignore_ascii_case(word));
        let mut words =
            line.text.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty());
        let has_label = words.clone().any(|word| is_among(&LABELS, word));
        if !has_label || !words.all(|word| is_among(&LABELS, word) || is_among(&FILLERS, word)) {
            return None;
        }
        Self::from_numbers(line.text.split(|symbol: char| !symbol.is_ascii_digit()), line)
    }

    /// The size on `line`, if that has nothing but numbers. `10` and `1 1` are cells if they are written like
    /// the `last_row`.
    pub(super) fn bare(line: &TextLine<'_>, last_row: &str) -> Option<Size> {
        let is_gap = |symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol);
        let text = unpadded(line.text);
        let has_only_cells = text.chars().all(|symbol| matches!(symbol, '0' | '1') || is_gap(symbol));
        let gaps = |row: &str| row.trim_matches(' ').matches(is_gap).count();
        let is_as_long = text.len() == last_row.len() || (text == "1" && value_state(last_row).is_some());
        let is_like_row = gaps(line.text) == gaps(last_row) && (gaps(last_row) > 0 || is_as_long);
        let has_digits_at_ends = text.starts_with(char::is_numeric) && text.ends_with(char::is_numeric);
        if !has_digits_at_ends || (has_only_cells && is_like_row) {
            return None;
        }
        Self::from_numbers(text.split(|symbol| is_gap(symbol) || "xX×".contains(symbol)), line)
    }

    /// The size that two lines give together, if each has one number.
    pub(super) fn joined(self, next: Size) -> Option<Size> {
        let are_halves = self.second.is_none() && next.second.is_none();
        are_halves.then_some(Size { second: Some(next.first), ..self })
    }

    /// The size that `words` give, if they are one or two numbers and otherwise empty.
    fn from_numbers<'a>(words: impl Iterator<Item = &'a str>, line: &TextLine<'_>) -> Option<Size> {
        let side =
            |word: &str| word.parse::<u32>().ok().filter(|_| !word.starts_with(['0', '+'])).map(u64::from);
        let mut sides = words.filter(|word| !word.is_empty()).map(side);
        let (first, second) = match (sides.next()?, sides.next(), sides.next()) {
            (first, None, _) => (first?, None),
            (first, Some(second), None) => (first?, Some(second?)),
            _ => return None,
        };
        Some(Size { first, second, place: line.start() })
    }

    /// The width of the board, provided that this size agrees with what was `drawn`. If the rows are ragged,
    /// the board may be wider than they are.
    pub(super) fn agreed_width(&self, drawn: Rect, is_ragged: bool) -> Result<u64> {
        let Rect { width, height, .. } = drawn;
        let fits = |columns: u64| columns == width || (is_ragged && columns > width);
        let agreed = match (self.first, self.second) {
            (rows, Some(columns)) | (columns, Some(rows)) if rows == height && fits(columns) => Some(columns),
            (side, None) if side == height && fits(side) => Some(side),
            (side, None) if side == height || side == width => Some(width),
            _ => None,
        };
        agreed.ok_or_else(|| {
            let second = self.second.map(|second| format!(" by {second}")).unwrap_or_default();
            let message = format!(
                "this line gives the size {}{second}, but the board below it is {height} high and {width} wide",
                self.first
            );
            self.place.error(ErrorKind::InvalidBoard, message)
        })
    }
}

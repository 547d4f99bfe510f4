//! The line that gives a board's size. Authors differ on whether the rows or the columns come first, so
//! either order will do, as long as it agrees with what is drawn.

use super::Drawing;
use super::alphabet::value_state;
use super::fields::{SEPARATORS, without_ending};
use super::lines::TextLine;
use crate::format::source::Place;
use crate::{ErrorKind, Result};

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

    /// The size in bare numbers if `lines` start with one, and the lines below it.
    pub(super) fn split_off<'a, 'b>(lines: &'a mut [TextLine<'b>]) -> (Option<Size>, &'a mut [TextLine<'b>]) {
        let Some((size, length)) = Self::at_top(lines) else { return (None, lines) };
        match Self::at_top(&lines[length..]).and_then(|(next, more)| Some((size.joined(next)?, more))) {
            Some((joined, more)) => (Some(joined), &mut lines[length + more..]),
            None => (Some(size), &mut lines[length..]),
        }
    }

    /// The size that two lines give together, if each has one number.
    pub(super) fn joined(self, next: Size) -> Option<Size> {
        let are_halves = self.second.is_none() && next.second.is_none();
        are_halves.then_some(Size { second: Some(next.first), ..self })
    }

    /// The size on the first line that is not blank, and the number of lines up to and with that one.
    fn at_top(lines: &[TextLine<'_>]) -> Option<(Size, usize)> {
        let index = lines.iter().position(|line| !line.is_blank())?;
        let text = without_ending(lines[index].text);
        if !text.starts_with(char::is_numeric) || !text.ends_with(char::is_numeric) {
            return None;
        }
        let is_gap =
            |symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol) || "xX×".contains(symbol);
        let size = Self::from_numbers(text.split(is_gap), &lines[index])?;

        // `10` and `1 1` could be rows too. They are sizes only if they count the rows.
        let below = lines[index + 1..].iter().filter(|line| !line.is_blank());
        let next = without_ending(below.clone().next()?.text);
        let could_be_row = text.chars().all(|symbol| matches!(symbol, '0' | '1') || is_gap(symbol));
        let is_shaped_as_row = next.len() == text.len() || (text == "1" && value_state(next).is_some());
        let counts_rows = [Some(size.first), size.second].contains(&Some(below.count() as u64));
        let is_size = !could_be_row || (counts_rows && !is_shaped_as_row);
        is_size.then_some((size, index + 1))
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

    /// The width of the board, provided that this size agrees with `drawing` in either order.
    pub(super) fn agreed_width(&self, drawing: &Drawing) -> Result<u64> {
        let Drawing { width, height, is_ragged, .. } = *drawing;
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

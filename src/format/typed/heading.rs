//! What stands above and between the rows: titles, comments, and a line with the size.

use std::ops::Range;

use super::alphabet::{symbol_state, unquoted, value_state};
use super::fields::SEPARATORS;
use super::lines::{TextLine, keep};
use super::{Drawing, ambiguous};
use crate::format::draft::Draft;
use crate::format::source::Place;
use crate::format::text::one_line;
use crate::{ErrorKind, Result};

pub(super) struct Heading<'a> {
    /// The last line above the rows that is no comment. It may name a table's columns.
    pub(super) title: Option<TextLine<'a>>,
    /// Where in the lines the rows now are, with the size and any blank lines.
    pub(super) rows: Range<usize>,
}

/// Keeps the titles and comments at the top as labels, and moves the comments below out of the way.
pub(super) fn read<'a>(lines: &mut [TextLine<'a>], draft: &mut Draft<'_>) -> Result<Heading<'a>> {
    let last_row = last_row_without_hashes(lines);
    let mut title = None;
    let mut start = 0;
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
        let text = line.text.trim();
        let is_remark = is_comment(text, last_row);
        if !is_remark && !is_title(text) {
            break;
        }
        if !is_remark && !text.starts_with('#') {
            title = Some(*line);
        }
        keep_label(line, draft)?;
        start = index + 1;
    }
    let end = start + keep(&mut lines[start..], |line| !is_comment(line.text.trim(), last_row));
    if start > 0 && lines[start - 1].text.trim_start().starts_with('#') {
        check_lone_hash(&lines[start..end])?;
    }
    Ok(Heading { title, rows: start..end })
}

/// The last row, if a symbol other than `#` is alive. Then a line that starts with `#` can be a comment
/// even if it has no words.
fn last_row_without_hashes<'a>(lines: &[TextLine<'a>]) -> Option<&'a str> {
    let is_row = |text: &&str| !text.is_empty() && !is_comment(text, None) && !is_title(text);
    let rows = lines.iter().rev().map(|line| line.text.trim()).filter(is_row);
    let last = rows.clone().next()?;
    let is_telling = |symbol: char| symbol_state(symbol) == Some(true) || symbol.is_ascii_alphanumeric();
    let telling_row = rows.clone().find(|row| row.contains(|symbol| symbol != 'b' && is_telling(symbol)))?;
    (!telling_row.contains('#')).then_some(last)
}

/// Whether `text` is a comment, also among the rows.
fn is_comment(text: &str, last_row_without_hashes: Option<&str>) -> bool {
    match (text.strip_prefix('#'), last_row_without_hashes) {
        (Some(rest), Some(row)) => {
            let is_set_off = rest.starts_with(' ') || rest.chars().all(|symbol| "#-=".contains(symbol));
            let fits_as_row = text.chars().count() == row.chars().count();
            is_title(text) || (is_set_off && !fits_as_row)
        }
        _ => text.starts_with(['!', '%']) || text.starts_with("//"),
    }
}

/// Whether `text` is words, and not a row, nor a row with a typing mistake.
fn is_title(text: &str) -> bool {
    // No title is this long, and it spares going through a long row.
    const LONGEST: usize = 200;
    let end = text.char_indices().nth(LONGEST).map_or(text.len(), |(end, _)| end);
    let text = text[..end].trim_end_matches(SEPARATORS);
    if text.len() > 1 && text.chars().all(|symbol| symbol == '=') {
        return true;
    }
    let is_foreign = |symbol: &char| symbol.is_alphabetic() && symbol_state(*symbol).is_none();
    let Some(first_foreign) = text.chars().find(is_foreign) else { return false };

    let is_gap = |symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol);
    let words = text.split(is_gap).filter(|word| !word.is_empty()).map(unquoted);
    let is_value = |word: &&str| value_state(word).is_some();
    let values = words.clone().filter(is_value).count();
    let others = words.clone().count() - values;
    let starts_as_row = text.contains(SEPARATORS) || words.clone().next().is_some_and(|word| is_value(&word));
    if values > others || (values == others && starts_as_row) {
        return false;
    }

    let has_word = text.chars().filter(is_foreign).any(|letter| letter != first_foreign);
    let cells = text.chars().filter(|&symbol| symbol_state(symbol).is_some()).count();
    let letters = text.chars().filter(is_foreign).count();
    // One letter over and over is a symbol that is not known.
    has_word || (letters == 1 && 2 * cells <= text.chars().filter(|&symbol| !is_gap(symbol)).count())
}

fn keep_label(line: &TextLine<'_>, draft: &mut Draft<'_>) -> Result<()> {
    draft.take_rule_from_prose(line.text, line.start())?;
    let text = one_line(line.text.trim().trim_end_matches(SEPARATORS));
    let remark = text.trim_start_matches(['#', '!', '%', '/']);
    let name = text.strip_prefix("#N ").or_else(|| remark.strip_prefix("Name:"));
    let author = text.strip_prefix("#O ").or_else(|| remark.strip_prefix("Author:"));
    draft.add_label(name, author, text.strip_prefix("#C ").unwrap_or(remark))
}

/// Refuses a `#` by itself between comments and rows that are all wider.
fn check_lone_hash(rows: &[TextLine<'_>]) -> Result<()> {
    let [first, second, rest @ ..] = rows else { return Ok(()) };
    let width = second.text.trim().len();
    let are_even = rest.iter().all(|row| row.is_blank() || row.text.trim().len() == width);
    if first.text.trim() == "#" && width != 1 && are_even {
        return Err(ambiguous(
            first.start(),
            "an empty comment",
            "a row",
            "remove it, or write the row in full",
        ));
    }
    Ok(())
}

/// The size above the rows: `4 5`, `4x5`, `4,5`, one number, or a number on each of two lines.
pub(super) struct Size {
    first: u64,
    second: Option<u64>,
    place: Place,
}

impl Size {
    /// The size if there is one, and the lines below it.
    pub(super) fn split_off<'a, 'b>(lines: &'a mut [TextLine<'b>]) -> (Option<Size>, &'a mut [TextLine<'b>]) {
        let Some((mut size, mut length)) = Self::at_top(lines) else { return (None, lines) };
        if let Some((Size { first, second: None, .. }, more)) = Self::at_top(&lines[length..])
            && size.second.is_none()
        {
            size.second = Some(first);
            length += more;
        }
        (Some(size), &mut lines[length..])
    }

    /// The size on the first line that is not blank, and the number of lines up to and with that one.
    fn at_top(lines: &[TextLine<'_>]) -> Option<(Size, usize)> {
        let index = lines.iter().position(|line| !line.is_blank())?;
        let text = lines[index].text.trim().trim_end_matches(SEPARATORS);
        let is_gap = |symbol: char| symbol.is_whitespace() || ",;xX×".contains(symbol);
        let side =
            |word: &str| word.parse::<u32>().ok().filter(|_| !word.starts_with(['0', '+'])).map(u64::from);
        let mut words = text.split(is_gap).filter(|word| !word.is_empty());
        let first = side(words.next()?)?;
        let second = match words.next() {
            Some(word) => Some(side(word)?),
            None => None,
        };
        if words.next().is_some() || !text.starts_with(char::is_numeric) || !text.ends_with(char::is_numeric)
        {
            return None;
        }
        // `10` and `1 1` could be rows too. They are sizes only if they count the rows or the columns.
        let below = lines[index + 1..].iter().filter(|line| !line.is_blank());
        let next = below.clone().next()?.text.trim().trim_end_matches(SEPARATORS);
        let could_be_row = text.chars().all(|symbol| matches!(symbol, '0' | '1') || is_gap(symbol));
        let is_shaped_as_row = next.len() == text.len() || next.len() == 1 && text == "1";
        let counts_rows = [Some(first), second].contains(&Some(below.count() as u64));
        let is_size = !could_be_row || (counts_rows && !is_shaped_as_row);
        is_size.then(|| (Size { first, second, place: lines[index].start() }, index + 1))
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

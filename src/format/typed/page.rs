//! Finding the rows among the other lines of a table, a picture or a list of coordinates.
//!
//! ```text
//!   My board        titles and comments, perhaps underlined
//!   3 4             a size
//!   +----+
//!   |.O..|          the rows, perhaps in a frame or in quotes, and with comments between them
//!   +----+
//!   It settles.     sentences
//! ```
//!
//! Invariant: a line is passed over only if it cannot be a row.

use super::lines::{TextLine, keep};
use super::rows::ambiguous;
use super::size::Size;
use crate::Result;
use crate::format::draft::Draft;
use crate::format::source::Place;
use crate::format::text::one_line;
use crate::format::words::{has_word, is_foreign, is_sentence, is_words, symbol_state, unpadded, unquoted};

pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// The first line of a plain PBM image.
pub(super) const BITMAP_TAG: &str = "P1";

pub(super) struct Page<'a, 'b> {
    /// With any blank lines, and at first with any bare size and frame.
    pub(super) rows: &'a mut [TextLine<'b>],
    /// The last line above the rows that is no comment. It may name a table's columns.
    pub(super) title: Option<TextLine<'b>>,
    /// The last line of words above the rows, comment or not. numpy writes a header as a comment.
    pub(super) last_words: Option<TextLine<'b>>,
    pub(super) size: Option<Size>,
    pub(super) is_framed: bool,
}

impl<'a, 'b> Page<'a, 'b> {
    /// Keeps the words above and below the rows as labels, and moves the comments out of the way.
    pub(super) fn read(lines: &'a mut [TextLine<'b>], draft: &mut Draft<'_>) -> Result<Self> {
        let symbols = Symbols::of(lines);
        let mut page = Page { rows: &mut [], title: None, last_words: None, size: None, is_framed: false };
        let mut start = 0;
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !unpadded(line.text).is_empty()) {
            draft.control.check()?;
            let text = unpadded(line.text);
            if symbols.is_comment(text) || is_title(text) {
                page.add_words(*line, symbols.is_comment(text));
                keep_label(line, draft)?;
            } else if !symbols.is_underline(&lines[index..], page.last_words)? {
                break;
            }
            start = index + 1;
        }

        let body = &mut lines[start..];
        let is_remark = |line: &TextLine<'_>| symbols.is_comment(line.text.trim()) || is_sentence(line.text);
        let last_row = body.iter().rposition(|line| !unpadded(line.text).is_empty() && !is_remark(line));
        let below = last_row.map_or(0, |last| last + 1)..body.len();
        let end = below.into_iter().find(|&index| is_remark(&body[index])).unwrap_or(body.len());
        symbols.check_banners(body)?;
        for (index, line) in body.iter().enumerate() {
            if symbols.is_comment(line.text.trim()) || (index >= end && is_remark(line)) {
                keep_label(line, draft)?;
            }
        }
        let count = keep(&mut body[..end], |line| !symbols.is_comment(line.text.trim()));
        page.rows = &mut body[..count];
        Ok(page)
    }

    fn add_words(&mut self, line: TextLine<'b>, is_comment: bool) {
        self.last_words = Some(line);
        if !is_comment {
            self.title = Some(line);
            self.size = Size::labelled(&line).map(|size| self.joined_with(size)).or(self.size);
        }
    }

    fn joined_with(&self, size: Size) -> Size {
        self.size.and_then(|earlier| earlier.joined(size)).unwrap_or(size)
    }

    /// Takes the one or two lines of a bare size off the rows.
    pub(super) fn take_size(&mut self) {
        let mut bare: Option<Size> = None;
        loop {
            let mut drawn = self.rows.iter().enumerate().filter(|(_, line)| !unpadded(line.text).is_empty());
            let (Some((index, first)), Some((_, last))) = (drawn.next(), drawn.next_back()) else { break };
            let size = Size::bare(first, last.text.trim_matches(' '));
            let Some(size) = size.and_then(|size| bare.map_or(Some(size), |earlier| earlier.joined(size)))
            else {
                break;
            };
            bare = Some(size);
            self.rows = &mut std::mem::take(&mut self.rows)[index + 1..];
        }
        self.size = bare.or(self.size);
    }

    /// Removes the quotes if every row is one string, and the frame if every row has a bar at each end.
    pub(super) fn remove_frame(&mut self) {
        if self.rows.iter().all(|line| line.is_blank() || inside_quotes(line.text).is_some()) {
            self.rows.iter_mut().for_each(|row| row.text = inside_quotes(row.text).unwrap_or(row.text));
        }
        let is_row = |line: &TextLine<'_>| !line.is_blank() && !is_horizontal_line(line.text.trim());
        let mut rows = self.rows.iter().filter(|line| is_row(line)).peekable();
        self.is_framed = rows.peek().is_some() && rows.all(|row| inside_bars(row.text).is_some());
        if self.is_framed {
            let count = keep(self.rows, is_row);
            self.rows = &mut std::mem::take(&mut self.rows)[..count];
            self.rows.iter_mut().for_each(|row| row.text = inside_bars(row.text).unwrap_or(row.text));
        }
    }
}

/// Refuses an empty line between the `rows` of a table, unless every row has one after it.
pub(super) fn check_empty_lines<'a>(rows: impl Iterator<Item = &'a TextLine<'a>> + Clone) -> Result<()> {
    let mut pairs = rows.clone().zip(rows.skip(1));
    let has_adjacent_rows = pairs.clone().any(|(above, below)| above.follower == below.number);
    match pairs.find(|(above, below)| has_adjacent_rows && above.follower != below.number) {
        Some((above, _)) => {
            let advice = "remove the empty line, write a dead row in full, or give each board a file";
            let place = Place::of_line(above.follower);
            Err(ambiguous(place, "a gap in one board", "the end of one board of several", advice))
        }
        None => Ok(()),
    }
}

/// Refuses rows of ones that spaces have moved about, since the spaces may be the dead cells.
pub(super) fn check_ones(rows: &[TextLine<'_>]) -> Result<()> {
    let mut drawn = rows.iter().filter(|row| !row.is_blank());
    let first = drawn.clone().next().map(|row| row.text.trim_end());
    let has_only_ones = drawn.clone().all(|row| row.text.chars().all(|symbol| matches!(symbol, '1' | ' ')));
    match drawn.find(|row| has_only_ones && Some(row.text.trim_end()) != first) {
        Some(moved) => {
            let picture = "a picture with spaces as dead cells";
            Err(ambiguous(moved.start(), "a table of ones", picture, "write 0 for each dead cell"))
        }
        None => Ok(()),
    }
}

fn is_title(text: &str) -> bool {
    unpadded(text) == BITMAP_TAG || is_words(text)
}

/// What the last rows tell about `#` and `-`, which may be cells as well as the marks of other lines.
#[derive(Default)]
struct Symbols {
    /// The length of the last row, unless `#` is the live symbol.
    width_without_hashes: Option<usize>,
    /// Whether a symbol other than `-` is dead.
    is_without_dashes: bool,
}

impl Symbols {
    fn of(lines: &[TextLine<'_>]) -> Self {
        let rows =
            lines.iter().rev().map(|line| line.text.trim()).filter(|text| Self::default().is_row(text));
        let last_symbol = |state: bool| {
            rows.clone().find_map(|row| row.chars().rev().find(|&symbol| symbol_state(symbol) == Some(state)))
        };
        let is_without_hashes = last_symbol(true).is_some_and(|alive| alive != '#');
        Self {
            width_without_hashes: rows
                .clone()
                .next()
                .map(|row| row.chars().count())
                .filter(|_| is_without_hashes),
            is_without_dashes: last_symbol(false).is_some_and(|dead| dead != '-'),
        }
    }

    fn is_row(&self, text: &str) -> bool {
        !unpadded(text).is_empty() && !self.is_comment(text.trim()) && !is_title(text)
    }

    /// Whether `text` is a comment, also among the rows. The quotes round a Python string count as one.
    fn is_comment(&self, text: &str) -> bool {
        let Some(rest) = text.strip_prefix('#') else {
            return text.starts_with(['!', '%'])
                || text.starts_with("//")
                || ["\"\"\"", "'''"].contains(&text);
        };
        let is_tagged = ["C", "c", "D", "N", "R"].contains(&rest.split(' ').next().unwrap_or_default());
        let is_set_off = rest.trim_start_matches('#').starts_with(' ');
        let are_numbers = rest.split_whitespace().all(|word| word.starts_with(char::is_numeric));
        let is_no_row = has_word(rest) || (are_numbers && rest.contains(|digit| matches!(digit, '2'..='9')));
        if is_tagged || (is_set_off && is_no_row) || (is_words(rest) && rest.matches(is_foreign).count() > 1)
        {
            return true;
        }
        // Where `#` is no cell, a comment needs no words. But one that is as long as a row may be meant as one.
        self.width_without_hashes.is_some_and(|width| {
            let is_ruled = rest.chars().all(|symbol| "#-=".contains(symbol));
            is_words(rest) || ((is_set_off || is_ruled) && text.chars().count() != width)
        })
    }

    /// Whether the first of `lines` underlines the `words` above it. If it may as well be a row, that is an error.
    fn is_underline(&self, lines: &[TextLine<'_>], words: Option<TextLine<'_>>) -> Result<bool> {
        let line = &lines[0];
        let text = unpadded(line.text);
        if is_line_of('=', text) || (is_line_of('-', text) && words.is_some() && self.is_without_dashes) {
            return Ok(true);
        }
        let Some(words) = words.filter(|words| words.number + 1 == line.number) else { return Ok(false) };
        let rows = lines[1..].iter().map(|line| line.text.trim()).filter(|text| self.is_row(text));
        let widths = rows.clone().map(|row| row.chars().count());
        let Some(width) =
            widths.clone().max().filter(|_| text == "#" || is_line_of('-', text) || is_line_of('#', text))
        else {
            return Ok(false);
        };
        let is_unlike_rows = widths.min() == Some(width) && text.len() != width;
        let is_in_doubt = if text.starts_with('#') {
            text.len() > width || (text == "#" && is_unlike_rows && words.text.trim_start().starts_with('#'))
        } else {
            let is_unlike_full_rows = is_unlike_rows && rows.clone().any(|row| row.ends_with('-'));
            let looks_like_underline = text.len() > width || text.len() == words.text.trim().chars().count();
            if looks_like_underline && is_unlike_full_rows {
                return Ok(true);
            }
            looks_like_underline || is_unlike_full_rows
        };
        if is_in_doubt { Err(row_or_decoration(line)) } else { Ok(false) }
    }

    /// Refuses a row of hashes straight above a comment, since it may be the top of a banner.
    fn check_banners(&self, lines: &[TextLine<'_>]) -> Result<()> {
        let is_hash_comment = |text: &str| text.starts_with('#') && self.is_comment(text);
        let is_hash_row = |text: &str| is_line_of('#', text) && !self.is_comment(text);
        let mut pairs = lines.windows(2);
        match pairs.find(|pair| is_hash_row(pair[0].text.trim()) && is_hash_comment(pair[1].text.trim())) {
            Some(pair) => Err(row_or_decoration(&pair[0])),
            None => Ok(()),
        }
    }
}

fn row_or_decoration(line: &TextLine<'_>) -> crate::Error {
    let advice = "remove it, or leave an empty line between the words and the rows";
    ambiguous(line.start(), "a row", "an underline, a banner or an empty comment", advice)
}

fn is_line_of(stroke: char, text: &str) -> bool {
    text.len() > 1 && text.chars().all(|symbol| symbol == stroke)
}

fn keep_label(line: &TextLine<'_>, draft: &mut Draft<'_>) -> Result<()> {
    let text = one_line(unquoted(unpadded(line.text)));
    let remark = text.trim_start_matches(['#', '!', '%', '/']);
    let name = text.strip_prefix("#N ").or_else(|| remark.strip_prefix("Name:"));
    let author = text.strip_prefix("#O ").or_else(|| remark.strip_prefix("Author:"));
    draft.add_label(name, author, text.strip_prefix("#C ").unwrap_or(remark), line.start())
}

fn inside_quotes(text: &str) -> Option<&str> {
    let string = unpadded(text);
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

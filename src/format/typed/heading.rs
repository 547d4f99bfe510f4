//! What stands above and between the rows: titles, comments and ruled lines.

use std::ops::Range;

use super::alphabet::symbol_state;
use super::ambiguous;
use super::decoration::{Dashes, banner_edge};
use super::fields::{SEPARATORS, without_ending};
use super::lines::{TextLine, keep};
use super::size::Size;
use super::title::{has_word, is_title};
use crate::Result;
use crate::format::Warning;
use crate::format::draft::Draft;
use crate::format::text::one_line;

#[derive(Default)]
pub(super) struct Heading<'a> {
    /// The last line above the rows that is no comment. It may name a table's columns.
    pub(super) title: Option<TextLine<'a>>,
    /// The last line of words above the rows, comment or not. numpy writes a header as a comment.
    pub(super) last_line: Option<TextLine<'a>>,
    /// The size, if a title gives it in words.
    pub(super) size: Option<Size>,
    /// Where in the lines the rows now are, with any bare size and any blank lines.
    pub(super) rows: Range<usize>,
}

/// Keeps the titles and comments at the top as labels, and moves the comments below out of the way.
pub(super) fn read<'a>(lines: &mut [TextLine<'a>], draft: &mut Draft<'_>) -> Result<Heading<'a>> {
    let symbols = Symbols::of(lines);
    let mut heading = Heading::default();
    let mut start = 0;
    for (index, line) in lines.iter().enumerate() {
        draft.control.check()?;
        let text = without_ending(line.text);
        if text.is_empty() {
            continue;
        } else if symbols.is_ruled_line(text, heading.last_line.is_some()) {
            start = index + 1;
            continue;
        }
        if let Some(words) = heading.last_line.filter(|words| words.number + 1 == line.number)
            && is_line_of('-', text)
        {
            let below = lines[index + 1..].iter().map(|line| line.text.trim());
            let rows = below.filter(|text| !text.is_empty() && !symbols.is_comment(text) && !is_title(text));
            match Dashes::of(text, words.text.trim(), rows) {
                Dashes::Underline => {
                    start = index + 1;
                    continue;
                }
                Dashes::InDoubt => draft.warn(Warning::DoubtfulRow(line.number)),
                Dashes::Row => {}
            }
        }
        if !symbols.is_comment(text) {
            if !is_title(text) {
                break;
            }
            heading.add_title(*line);
        }
        heading.last_line = Some(*line);
        keep_label(line, draft)?;
        start = index + 1;
    }
    if let Some(line) = banner_edge(lines, start, |text| symbols.is_comment(text)) {
        draft.warn(Warning::DoubtfulRow(line));
    }
    let end = start + keep(&mut lines[start..], |line| !symbols.is_comment(line.text.trim()));
    if heading.last_line.is_some_and(|line| line.text.trim_start().starts_with('#')) {
        check_lone_hash(&lines[start..end])?;
    }
    heading.rows = start..end;
    Ok(heading)
}

impl<'a> Heading<'a> {
    fn add_title(&mut self, line: TextLine<'a>) {
        if let Some(size) = Size::labelled(&line) {
            self.size = self.size.and_then(|earlier| earlier.joined(size)).or(Some(size));
        }
        if !line.text.trim_start().starts_with('#') {
            self.title = Some(line);
        }
    }
}

/// What the last rows tell about `#` and `-`, which may be cells as well as the marks of other lines.
#[derive(Default)]
struct Symbols {
    /// The length of the last row, if a symbol other than `#` is alive.
    width_without_hashes: Option<usize>,
    /// Whether a symbol other than `-` is dead.
    is_without_dashes: bool,
}

impl Symbols {
    fn of(lines: &[TextLine<'_>]) -> Self {
        let is_row = |text: &&str| !text.is_empty() && !Self::default().is_comment(text) && !is_title(text);
        let rows = lines.iter().rev().map(|line| line.text.trim()).filter(is_row);
        let last_symbol = |state: bool| {
            let is_wanted = move |symbol: &char| symbol_state(*symbol) == Some(state);
            rows.clone().find_map(|row| row.chars().rev().find(is_wanted))
        };
        let is_without_hashes = last_symbol(true).is_some_and(|alive| alive != '#');
        let width = rows.clone().next().map(|row| row.chars().count());
        Self {
            width_without_hashes: width.filter(|_| is_without_hashes),
            is_without_dashes: last_symbol(false).is_some_and(|dead| dead != '-'),
        }
    }

    /// Whether `text` is a comment, also among the rows. The quotes round a Python string count as one.
    fn is_comment(&self, text: &str) -> bool {
        let Some(rest) = text.strip_prefix('#') else {
            return text.starts_with(['!', '%'])
                || text.starts_with("//")
                || ["\"\"\"", "'''"].contains(&text);
        };
        let is_tagged = matches!(
            rest.as_bytes(),
            [b'C' | b'c' | b'D' | b'N'] | [b'C' | b'c' | b'D' | b'N' | b'R', b' ', ..]
        );
        let is_set_off = rest.trim_start_matches('#').starts_with(' ');
        let are_numbers = rest.split_whitespace().all(|word| word.starts_with(char::is_numeric));
        let is_no_row = has_word(rest) || (are_numbers && rest.contains(|digit| matches!(digit, '2'..='9')));
        if is_tagged || (is_set_off && is_no_row) {
            return true;
        }
        // Where `#` is no cell, a comment needs no words. But one that is as long as a row may be meant as one.
        self.width_without_hashes.is_some_and(|width| {
            let is_rule = rest.chars().all(|symbol| "#-=".contains(symbol));
            is_title(rest) || ((is_set_off || is_rule) && text.chars().count() != width)
        })
    }

    /// Whether `text` is a line such as titles are underlined with. Dashes that are not below words may be a row.
    fn is_ruled_line(&self, text: &str, is_below_words: bool) -> bool {
        is_line_of('=', text) || (is_line_of('-', text) && is_below_words && self.is_without_dashes)
    }
}

fn is_line_of(stroke: char, text: &str) -> bool {
    text.len() > 1 && text.chars().all(|symbol| symbol == stroke)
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

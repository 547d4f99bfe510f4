//! Tables: a row to a line, as spreadsheets, numpy and pandas save them.
//!
//! ```text
//!   ,0,1,2       a header that numbers the columns
//!   0,0,1,0      rows, each after its own number
//!   1,0,0,1
//! ```

use super::alphabet::{Alphabet, word_state};
use super::fields::{Split, without_ending};
use super::frame::BARS;
use super::lines::{TextLine, trimmed};
use super::style::{BoardStyle, Punctuation};
use super::{Drawing, ambiguous, ragged};
use crate::Result;
use crate::format::Warning;
use crate::format::draft::Draft;
use crate::format::pen::Pen;

/// What a column of row numbers may be called.
const INDEX_NAMES: [&str; 8] = ["", "#", "i", "id", "index", "row", "unnamed: 0", "y"];

/// Reads the table in `lines`. The `title` above it may be its header.
pub(super) fn read(
    lines: &[TextLine<'_>],
    split: Split,
    title: Option<TextLine<'_>>,
    draft: &mut Draft<'_>,
) -> Result<Drawing> {
    let table = Table::new(lines, split, title);
    title.map_or(Ok(()), |title| table.check_column_order(&title))?;
    table.check_spaces()?;
    table.check_empty_lines(draft)?;
    if let Some(line) = table.doubtful_header {
        draft.warn(Warning::NumberedHeader(line));
    }

    let mut alphabet = Alphabet::for_rows(lines.iter().map(|line| line.text));
    let mut pen = Pen::new(draft);
    let mut width = None;
    let mut height = 0;
    for row in table.rows() {
        draft.control.check()?;
        let mut length = 0;
        for field in table.cells(row) {
            let alive = alphabet.read(field.as_bytes(), height, length);
            pen.run(1, alive.map_err(|error| row.place_of(field).mark(error))?)?;
            length += 1;
        }
        let width = *width.get_or_insert(length);
        if length != width {
            return Err(ragged(row.start(), height, length, width));
        }
        pen.down(1)?;
        height += 1;
    }
    let separator = split.spelling(table.lines.last().map_or("", |row| row.text));
    // Without bars at the ends, those beside an empty first and last column would be taken for a frame.
    let end: String = separator.chars().filter(|symbol| BARS.contains(symbol)).collect();
    let cells = Punctuation::new(end.clone(), separator, end);
    let style = BoardStyle::new(alphabet, cells, Punctuation::between("\n"));
    Ok(Drawing { tree: pen.finish()?, width: width.unwrap_or(0), height, is_ragged: false, style })
}

#[derive(Clone, Copy)]
struct Table<'a> {
    /// From the first row to the last.
    lines: &'a [TextLine<'a>],
    split: Split,
    /// The number of fields before the cells of each row: empty ones, and then the row's number.
    margin: usize,
    /// Whether dead cells are empty fields. Otherwise empty fields around the table are no part of it.
    is_empty_dead: bool,
    /// The line number of a header such as `0,1,2`, which could instead be a row with a typing mistake.
    doubtful_header: Option<u64>,
}

impl<'a> Table<'a> {
    fn new(lines: &'a [TextLine<'a>], split: Split, title: Option<TextLine<'_>>) -> Self {
        let mut table = Self { lines, split, margin: 0, is_empty_dead: false, doubtful_header: None };
        let has_numbered_header = table.remove_numbered_header();
        table.is_empty_dead =
            matches!(split, Split::At(_)) && !table.has_dead_symbol() && table.has_empty_cell();
        table.lines = trimmed(table.lines, |line| table.is_row(line));

        let empty_fields =
            |row: &TextLine<'_>| split.fields(row.text).take_while(|field| field.is_empty()).count();
        if !table.is_empty_dead {
            table.margin = table.rows().map(empty_fields).min().unwrap_or(0);
        }
        let header =
            if has_numbered_header { lines.iter().copied().find(|line| !is_empty(line)) } else { title };
        if table.has_index(header) {
            table.margin += 1;
        } else if has_numbered_header {
            table.doubtful_header =
                header.filter(|header| table.cells(header).count() <= 3).map(|line| line.number);
        }
        table
    }

    fn is_row(&self, line: &TextLine<'_>) -> bool {
        let has_separator = matches!(self.split, Split::At(separator) if line.text.contains(separator));
        !is_empty(line) || (self.is_empty_dead && has_separator)
    }

    fn rows(&self) -> impl Iterator<Item = &'a TextLine<'a>> + Clone {
        self.lines.iter().filter(|line| self.is_row(line))
    }

    fn cells<'b>(&self, row: &TextLine<'b>) -> impl Iterator<Item = &'b str> + Clone + use<'b> {
        let indentation = row.text.len() - row.text.trim_start().len();
        let end =
            if self.is_empty_dead { row.text.len() } else { indentation + without_ending(row.text).len() };
        self.split.fields(&row.text[..end]).skip(self.margin)
    }

    /// Whether a field is empty, other than after a separator that ends a row.
    fn has_empty_cell(&self) -> bool {
        self.lines.iter().any(|line| {
            let fields = self.split.fields(line.text);
            fields.clone().zip(fields.skip(1)).any(|(field, _)| field.is_empty())
        })
    }

    /// Whether a dead cell is written out. The 0 that a first row may be numbered with does not count.
    fn has_dead_symbol(&self) -> bool {
        let first_fields = self.rows().filter_map(|row| self.split.fields(row.text).next());
        let is_numbered = last_of_count(first_fields).is_some_and(|last| last >= 2);
        let alphabet = Alphabet::for_rows(self.lines.iter().map(|line| line.text));
        let mut fields = self.rows().flat_map(|row| self.split.fields(row.text).skip(is_numbered.into()));
        fields.any(|field| !field.is_empty() && alphabet.state(field) == Some(false))
    }

    /// Removes a first line such as `0,1,2`, `1,2,3` or `,0,1`, and tells whether there was one.
    fn remove_numbered_header(&mut self) -> bool {
        let [header, rows @ ..] = trimmed(self.lines, |line| !is_empty(line)) else { return false };
        let fields = self.cells(header);
        let is_corner = |field: &&str| field.is_empty() || (word_state(field).is_none() && !is_number(field));
        let has_corner = fields.clone().next().is_some_and(|field| is_corner(&field));
        let mut numbers =
            fields.enumerate().skip_while(|&(index, field)| field.is_empty() || index == 0 && has_corner);
        let first_fields = rows.iter().filter_map(|row| self.cells(row).next());
        let is_header = match last_of_count(numbers.clone().map(|(_, field)| field)) {
            Some(2..) => true,
            // `,0,1` may be a row with a mistake, unless the rows below it are numbered.
            Some(_) => {
                has_corner && numbers.next() == Some((1, "0")) && last_of_count(first_fields).is_some()
            }
            None => false,
        };
        if !is_header || rows.is_empty() || self.split == Split::AtEachDigit {
            return false;
        }
        self.lines = &self.lines[self.lines.partition_point(|line| line.number <= header.number)..];
        true
    }

    /// Whether the first column numbers the rows. For a few rows the header must say so, since `0, 1` are
    /// cells too, and `0, 1, 2` may be cells with a mistake.
    fn has_index(&self, header: Option<TextLine<'_>>) -> bool {
        let Some(first_row) = self.rows().next().filter(|_| self.split != Split::AtEachDigit) else {
            return false;
        };
        let Some(last) = last_of_count(self.rows().map(|row| self.cells(row).next().unwrap_or_default()))
        else {
            return false;
        };
        let width = self.cells(first_row).count();
        let is_announced = header.is_some_and(|header| {
            let names = self.cells(&header);
            let first_name = names.clone().next().unwrap_or_default().to_lowercase();
            let count = names.count();
            let names_index = count == width && INDEX_NAMES.contains(&first_name.as_str());
            let leaves_index_out = count + 1 == width && (last >= 2 || is_number(&first_name));
            names_index || leaves_index_out
        });
        width > 1 && (last >= 3 || is_announced)
    }

    /// Refuses a header such as `c,a,b` or `V2,V1`, whose names are of one series but out of order.
    fn check_column_order(&self, header: &TextLine<'_>) -> Result<()> {
        let names = self.cells(header);
        let is_header =
            self.rows().next().is_some_and(|row| self.cells(row).count() == names.clone().count());
        let ranks = names.map(rank_in_series);
        let Some((series, _)) = ranks.clone().next().flatten() else { return Ok(()) };
        let is_series = ranks.clone().all(|rank| rank.is_some_and(|(other, _)| other == series));
        if is_header && is_series && !ranks.is_sorted() && self.split != Split::AtEachDigit {
            let as_drawn = "a board with its columns as they stand";
            let advice = "sort the columns, or remove the header";
            return Err(ambiguous(
                header.start(),
                as_drawn,
                "one with them in the order of their names",
                advice,
            ));
        }
        Ok(())
    }

    /// Refuses rows of ones that spaces have moved about, since the spaces are then the dead cells.
    fn check_spaces(&self) -> Result<()> {
        let first = self.rows().next().map(|row| row.text.trim_end());
        let moved = self.rows().find(|row| Some(row.text.trim_end()) != first);
        let is_only_ones = |row: &TextLine<'_>| row.text.chars().all(|symbol| matches!(symbol, '1' | ' '));
        match moved {
            Some(row) if self.rows().all(is_only_ones) => {
                let picture = "a picture with spaces as dead cells";
                Err(ambiguous(row.start(), "a table of ones", picture, "write 0 for each dead cell"))
            }
            _ => Ok(()),
        }
    }

    /// Looks at empty lines between the rows. They are layout if every row has one after it. If they cut the
    /// table into equal parts, those may be several boards. Any others are slips.
    fn check_empty_lines(&self, draft: &mut Draft<'_>) -> Result<()> {
        let Some(empty) = self.lines.iter().find(|line| !self.is_row(line)) else { return Ok(()) };
        let heights =
            self.lines.split(|line| !self.is_row(line)).map(<[_]>::len).filter(|&height| height > 0);
        if heights.clone().min() != heights.clone().max() {
            draft.warn(Warning::EmptyLineIgnored(empty.number));
        } else if heights.max() > Some(1) {
            let advice = "remove the empty line, or give each board a file";
            return Err(ambiguous(
                empty.start(),
                "a gap in one board",
                "the end of one board of several",
                advice,
            ));
        }
        Ok(())
    }
}

/// Whether `line` has only blanks and separators.
fn is_empty(line: &TextLine<'_>) -> bool {
    without_ending(line.text).is_empty()
}

/// The series that a column's name belongs to, and its place there. Single letters are one series, and the
/// names that differ only in a final number are another.
fn rank_in_series(name: &str) -> Option<(&str, u64)> {
    if let [letter @ (b'a'..=b'z' | b'A'..=b'Z')] = name.as_bytes() {
        return Some(("", u64::from(*letter)));
    }
    let series = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    Some((series, name[series.len()..].parse().ok()?))
}

fn is_number(field: &str) -> bool {
    field.parse::<f64>().is_ok()
}

/// The last of `fields`, if they count up from 0 or from 1.
fn last_of_count<'a>(mut fields: impl Iterator<Item = &'a str>) -> Option<u64> {
    let first = fields.next()?.parse().ok().filter(|&first: &u64| first <= 1)?;
    fields.try_fold(first, |previous, field| field.parse().ok().filter(|&number| number == previous + 1))
}

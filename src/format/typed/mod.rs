//! Boards as people type them, and as other programs print them.
//!
//! ```text
//!   nested arrays        table       picture      coordinates
//!   b = [[0, 1, 0],      0,1,0       .#.          1 0
//!        [0, 0, 1]]      0,0,1       ..#          2 1
//! ```
//!
//! Nested arrays are read as a stream. The other three can be told apart only by all their lines, so their
//! text is held in memory.
//!
//! Invariant: a line is passed over only if it cannot be a row. Where two readings would give different
//! cells, the error names both.

mod alphabet;
mod arrays;
mod bitmap;
mod code;
mod decoration;
mod expression;
mod fields;
mod frame;
mod heading;
mod lines;
mod object;
mod pairs;
mod picture;
mod size;
mod style;
mod table;
mod title;
mod tuples;

pub(super) use arrays::read as read_arrays;
pub(super) use code::{find_arrays, is_expected_output};
pub use style::BoardStyle;
pub(super) use title::is_title;

use super::detect::not_a_pattern;
use super::draft::Draft;
use super::source::{Place, Source};
use super::{Format, Warning};
use crate::quadtree::Tree;
use crate::{Cell, Error, ErrorKind, Rect, Result};
use lines::{Text, TextLine};
use size::Size;

/// The cells of a table or a picture, whose top-left cell is (0, 0).
struct Drawing {
    tree: Tree,
    width: u64,
    height: u64,
    /// Whether dead cells may have been left off the ends of the rows.
    is_ragged: bool,
    style: BoardStyle,
}

/// Reads a table, a picture or coordinates, and tells the nearest of the formats.
pub(super) fn read_rows(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<(Format, Tree)> {
    let text = Text::read(source, draft)?;
    let mut lines = text.lines(draft)?;
    let Some(first) = lines.iter().copied().find(|line| !line.is_blank()) else {
        return Err(source.unexpected("a pattern inside the fence"));
    };
    let heading = heading::read(&mut lines, draft)?;
    let rows = &mut lines[heading.rows.clone()];

    if is_prose(rows, heading.title.is_some()) {
        return Err(first.start().mark(not_a_pattern(first.text.trim())));
    }
    if let Some(tree) = bitmap::read(rows, heading.title, draft)? {
        return Ok((Format::Board, tree));
    }
    if let Some(tree) = pairs::read(rows, heading.last_line, draft)? {
        return Ok((Format::Life106, tree));
    }

    let (size, rows) = Size::split_off(rows);
    frame::remove_quotes(rows);
    let (is_framed, rows) = frame::remove(rows);
    let (format, mut drawing) = match fields::Split::of(rows) {
        Some(split) => (Format::Board, table::read(rows, split, heading.title, draft)?),
        None => (Format::Plaintext, picture::read(rows, is_framed, draft)?),
    };
    if drawing.width == 0 {
        return Err(first.start().mark(not_a_pattern(first.text.trim())));
    }
    if let Some(size) = size.or(heading.size) {
        drawing.width = size.agreed_width(&drawing)?;
    }
    if drawing.style.is_black_and_white() {
        draft.warn(Warning::BlackIsAlive);
    }
    draft.board = Some(Rect::new(0, 0, drawing.width, drawing.height));
    draft.style = Some(drawing.style);
    Ok((format, drawing.tree))
}

/// Whether there are no `rows`, or only what prose may well end in: a line of dashes, or a number.
fn is_prose(rows: &[TextLine<'_>], has_title: bool) -> bool {
    let mut rows = rows.iter().filter(|row| !row.is_blank());
    let Some(first) = rows.next().map(|row| row.text.trim()) else { return true };
    let has = |state| first.chars().any(|symbol| alphabet::symbol_state(symbol) == Some(state));
    let is_number = !first.starts_with('0') && first.parse::<u16>().is_ok();
    let is_row = has(true) && has(false) && !is_number;
    has_title && !is_row && rows.next().is_none()
}

/// The error for text that can be read in two ways; `advice` says how to leave no doubt.
fn ambiguous(place: Place, one: &str, other: &str, advice: &str) -> Error {
    place.error(ErrorKind::InvalidBoard, format!("this may be {one}, or {other}; {advice}"))
}

/// The error for a `row` of `length` cells below rows of `width`.
fn ragged(place: Place, row: u64, length: u64, width: u64) -> Error {
    let column = length.min(width);
    let message = format!(
        "the board is ragged at row {row}, column {column}: this row has length {length}, \
         but row 0 has length {width}"
    );
    place.error(ErrorKind::InvalidBoard, message).at_cell(cell(row, column))
}

fn cell(row: u64, column: u64) -> Cell {
    Cell::new(column.cast_signed(), row.cast_signed())
}

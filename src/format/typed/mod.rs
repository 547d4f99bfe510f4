//! Boards as people type them, and as other programs print them.
//!
//! ```text
//!   nested arrays        JSON                     table       picture      coordinates
//!   b = [[0, 1, 0],      {"rule": "B3/S23",       0,1,0       .#.          1 0
//!        [0, 0, 1]]       "board": [[0, 1]]}      0,0,1       ..#          2 1
//! ```
//!
//! Each form has a small grammar, given at the top of its file, and whatever is outside it is refused. Where two
//! readings would give different cells, the error names both.
//!
//! The first two forms start at a bracket, which [`code`] finds, and are read as a stream. The other three can be
//! told apart only by all their lines, so their text is held in memory as a [`page`]. All of them put their
//! cells into [`rows`] or [`lists`].

mod arrays;
mod code;
mod coordinates;
mod json;
mod lines;
mod lists;
mod page;
mod picture;
mod rows;
mod size;
mod table;

pub(super) use code::{find_board, is_expected_output};

use super::Format;
use super::draft::Draft;
use super::source::{Source, not_a_pattern};
use super::words::{SEPARATORS, symbol_state};
use crate::Result;
use crate::quadtree::Tree;
use lines::{Text, TextLine};
use page::Page;

/// Reads nested arrays or JSON, with the code round them, and tells the nearest of the formats.
pub(super) fn read_brackets(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<(Format, Tree)> {
    draft.is_typed = true;
    let declaration = code::read_start(source, draft)?;
    let found = if declaration.is_json {
        json::read(source, draft)?
    } else {
        arrays::read(source, draft, declaration.names_coordinates)?
    };
    declaration.check_size(found.board, source.place())?;
    code::read_end(source, draft)?;
    Ok(found.hand_to(draft))
}

/// Reads a table, a picture or coordinates, and tells the nearest of the formats.
pub(super) fn read_rows(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<(Format, Tree)> {
    draft.is_typed = true;
    let text = Text::read(source, draft)?;
    let mut lines = text.lines(draft)?;
    let Some(first) = lines.iter().copied().find(|line| !line.is_blank()) else {
        return Err(source.unexpected("a pattern inside the fence"));
    };
    let prose = || first.start().mark(not_a_pattern(first.text.trim()));
    let mut page = Page::read(&mut lines, draft)?;
    if is_end_of_prose(page.rows, page.title.is_some()) {
        return Err(prose());
    }
    if let Some(found) = picture::read_bitmap(&page, draft)? {
        return Ok(found.hand_to(draft));
    }
    if let Some(found) = coordinates::read(&page, draft)? {
        return Ok(found.hand_to(draft));
    }

    page::check_ones(page.rows)?;
    page.take_size();
    page.remove_frame();
    let mut found = match table::separator(page.rows) {
        Some(separator) => table::read(&page, separator, draft)?,
        None => picture::read(&page, draft)?,
    };
    let board = found.board.as_mut().filter(|board| board.width > 0).ok_or_else(prose)?;
    if let Some(size) = page.size {
        board.width = size.agreed_width(*board, found.is_ragged)?;
    }
    Ok(found.hand_to(draft))
}

/// Whether there are no `rows`, or only what prose may well end in: a line of dashes, or a number.
fn is_end_of_prose(rows: &[TextLine<'_>], has_title: bool) -> bool {
    let mut rows = rows.iter().filter(|row| !row.is_blank());
    let Some(first) = rows.next().map(|row| row.text.trim()) else { return true };
    let has = |state| first.chars().any(|symbol| symbol_state(symbol) == Some(state));
    let is_number = !first.starts_with('0') && first.parse::<u16>().is_ok();
    let is_row = has(true) && has(false) && !is_number;
    let has_fields = first.contains(SEPARATORS) || coordinates::is_pair(first);
    has_title && !is_row && !has_fields && rows.next().is_none()
}

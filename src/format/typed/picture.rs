//! Pictures: one symbol for each cell. Packed digits and plain PBM are pictures too, with rows of one length.
//!
//! If a picture has a symbol for dead cells, its spaces are only layout. Otherwise they are the dead cells.

use super::lines::{TextLine, trimmed};
use super::page::{BITMAP_TAG, Page, check_empty_lines};
use super::rows::{Found, Rows, ambiguous};
use crate::format::draft::Draft;
use crate::format::style::Punctuation;
use crate::format::words::{EMOJI_SELECTOR, unpadded};
use crate::format::{Format, Warning};
use crate::{Error, Result};

const USE_DOTS: &str = "write '.' for each dead cell";

pub(super) fn read(page: &Page<'_, '_>, draft: &mut Draft<'_>) -> Result<Found> {
    let lines = trimmed(page.rows, |line| !line.is_blank());
    let mut rows = Rows::new(draft, lines.iter().map(|line| line.text));
    rows.is_plaintext = lines.iter().any(|line| line.text.contains('.'));
    check_double_width(lines)?;
    let mut all_symbols = lines.iter().flat_map(|line| symbols(unpadded(line.text)));
    let has_dead_symbol = all_symbols.any(|symbol| !is_space(symbol) && rows.state(symbol) != Some(true));
    let has_border = page.is_framed || with_blank_border(page.rows).len() > lines.len();
    let is_digits = lines.iter().all(|line| unpadded(line.text).bytes().all(|byte| byte.is_ascii_digit()));

    let mut gap = None;
    if !has_dead_symbol && (has_border || has_telling_spaces(lines)) {
        rows.dead = Some(" ".into());
        for line in with_blank_border(page.rows) {
            draft.control.check()?;
            paint_with_spaces(line, &mut rows)?;
        }
        check_spacing(lines)?;
        rows.is_ragged = true;
        if let Some(line) = uneven_row(lines).filter(|_| !has_border && is_only_indented(lines)) {
            draft.warn(Warning::UnevenIndentation(line.number));
        }
    } else if is_digits {
        check_empty_lines(lines.iter().filter(|line| !line.is_blank()))?;
        for line in lines.iter().filter(|line| !line.is_blank()) {
            draft.control.check()?;
            paint_without_spaces(line, &mut rows, &mut gap)?;
            rows.end_row().map_err(|error| line.start().mark(error))?;
        }
    } else {
        for line in lines {
            draft.control.check()?;
            paint_without_spaces(line, &mut rows, &mut gap)?;
            rows.end_row_of_any_length()?;
        }
        check_layout(lines, &rows, draft)?;
    }

    let bar = if page.is_framed { "|" } else { "" };
    let found =
        rows.finish(Punctuation::new(bar, " ".repeat(gap.unwrap_or(0)), bar), Punctuation::between("\n"))?;
    Ok(if is_digits { found } else { Found { format: Format::Plaintext, ..found } })
}

/// Reads `page` if it is plain PBM: a width, a height and that many bits, with line ends anywhere.
pub(super) fn read_bitmap(page: &Page<'_, '_>, draft: &Draft<'_>) -> Result<Option<Found>> {
    if page.title.is_none_or(|title| title.text.trim() != BITMAP_TAG) {
        return Ok(None);
    }
    let mut words = page.rows.iter().flat_map(|line| line.text.split_whitespace());
    let mut side = || words.next()?.parse::<u32>().ok().map(u64::from);
    let (Some(width), Some(height)) = (side(), side()) else { return Ok(None) };
    let bits = words.flat_map(str::bytes);
    if bits.clone().count() as u64 != width * height {
        // Reading it as any other picture reports the size.
        return Ok(None);
    }
    let mut rows = Rows::new(draft, []);
    for bit in bits {
        rows.push(&[bit])?;
        if rows.length == width {
            draft.control.check()?;
            rows.end_row()?;
        }
    }
    let is_spaced =
        page.rows.iter().rfind(|line| !line.is_blank()).is_some_and(|line| line.text.trim().contains(' '));
    rows.finish(Punctuation::between(if is_spaced { " " } else { "" }), Punctuation::between("\n")).map(Some)
}

/// Draws a row in which each space is a dead cell.
fn paint_with_spaces(line: &TextLine<'_>, rows: &mut Rows) -> Result<()> {
    for symbol in symbols(line.text) {
        let word = if symbol != "\t" && is_space(symbol) { " " } else { symbol };
        rows.push(word.as_bytes()).map_err(|error| line.place_of(symbol).mark(error))?;
    }
    rows.end_row_of_any_length()
}

/// Draws cells that all have `gap` spaces between them. The first two cells of the picture set it.
fn paint_without_spaces(line: &TextLine<'_>, rows: &mut Rows, gap: &mut Option<usize>) -> Result<()> {
    let mut spaces = 0;
    for symbol in symbols(unpadded(line.text)) {
        if is_space(symbol) {
            spaces += 1;
            continue;
        }
        rows.push(symbol.as_bytes()).map_err(|error| line.place_of(symbol).mark(error))?;
        if rows.length > 1 && *gap.get_or_insert(spaces) != spaces {
            return Err(spaces_in_doubt(line, symbol));
        }
        spaces = 0;
    }
    Ok(())
}

/// The characters of `text`, each as a slice of it.
#[inline]
fn symbols(text: &str) -> impl Iterator<Item = &str> + Clone {
    let visible = text.char_indices().filter(|&(_, symbol)| symbol != EMOJI_SELECTOR);
    visible.map(|(start, symbol)| &text[start..start + symbol.len_utf8()])
}

#[inline]
fn is_space(symbol: &str) -> bool {
    symbol.starts_with(char::is_whitespace)
}

fn indentation(row: &TextLine<'_>) -> usize {
    row.text.chars().take_while(|symbol| symbol.is_whitespace()).count()
}

/// The first row that is indented unlike the first.
fn uneven_row<'a, 'b>(rows: &'a [TextLine<'b>]) -> Option<&'a TextLine<'b>> {
    let first = indentation(rows.first()?);
    rows.iter().find(|row| !row.is_blank() && indentation(row) != first)
}

/// Whether no space comes after a cell.
fn is_only_indented(rows: &[TextLine<'_>]) -> bool {
    rows.iter().all(|row| !row.text.trim_start().contains(char::is_whitespace))
}

/// Whether there are spaces other than an indentation that all rows share.
fn has_telling_spaces(rows: &[TextLine<'_>]) -> bool {
    // A tab has no certain width.
    let is_cell_space = |symbol: char| symbol.is_whitespace() && symbol != '\t';
    let has_later_space = |row: &TextLine<'_>| row.text.trim_start().contains(is_cell_space);
    uneven_row(rows).is_some() || rows.iter().any(has_later_space)
}

/// The rows of a picture whose dead cells are spaces. A blank line above or below them is a row too if it
/// is filled with spaces to the picture's width.
fn with_blank_border<'a, 'b>(lines: &'a [TextLine<'b>]) -> &'a [TextLine<'b>] {
    let length = |line: &TextLine<'_>| symbols(line.text).count();
    let drawn = lines.iter().filter(|line| !line.is_blank());
    let width = drawn.map(length).max().unwrap_or(1);
    trimmed(lines, |line| !line.is_blank() || length(line) >= width)
}

fn spaces_in_doubt(row: &TextLine<'_>, at: &str) -> Error {
    let advice = "use one symbol for dead cells, and space all cells alike";
    ambiguous(row.place_of(at), "a picture with spaces as dead cells", "one with spaces as layout", advice)
}

/// Refuses a picture such as `* * *`, whose live cells are all an even number of places apart.
fn check_spacing(rows: &[TextLine<'_>]) -> Result<()> {
    let mut parities = rows.iter().flat_map(live_columns).map(|column| column % 2);
    let first = parities.next();
    if parities.all(|parity| Some(parity) == first) {
        let has_pair = |row: &&TextLine<'_>| {
            live_columns(row).zip(live_columns(row).skip(1)).any(|(column, next)| next == column + 2)
        };
        if let Some(row) = rows.iter().find(has_pair) {
            let spaced = "one with a space after each cell";
            return Err(ambiguous(row.start(), "a picture with spaces as dead cells", spaced, USE_DOTS));
        }
    }
    Ok(())
}

/// Where the live cells are in a row whose dead cells are spaces.
fn live_columns<'a>(row: &TextLine<'a>) -> impl Iterator<Item = usize> + use<'a> {
    symbols(row.text).enumerate().filter(|(_, symbol)| !is_space(symbol)).map(|(column, _)| column)
}

/// Refuses solid blocks that come only in pairs. Terminals draw a cell so, to make it square.
fn check_double_width(rows: &[TextLine<'_>]) -> Result<()> {
    let is_paired = |row: &TextLine<'_>| {
        let symbols = row.text.trim_end().chars();
        symbols.clone().step_by(2).eq(symbols.skip(1).step_by(2))
    };
    match rows.iter().all(is_paired).then(|| rows.iter().find(|row| row.text.contains(['█', '▓']))) {
        Some(Some(row)) => Err(ambiguous(
            row.start(),
            "one symbol for each cell",
            "two for each",
            "draw the cells as '.' and 'O'",
        )),
        _ => Ok(()),
    }
}

/// Looks at the indentation and the blank lines of a picture whose spaces are layout.
fn check_layout(lines: &[TextLine<'_>], rows: &Rows, draft: &mut Draft<'_>) -> Result<()> {
    // The plaintext format says that indentation means nothing, and that a blank line is a dead row.
    let is_plaintext =
        rows.dead.as_deref() == Some(".") && matches!(rows.alive.as_deref(), None | Some("O" | "o" | "*"));
    if let Some(line) = uneven_row(lines) {
        if !is_plaintext {
            return Err(spaces_in_doubt(line, line.text));
        }
        draft.warn(Warning::UnevenIndentation(line.number));
    }
    // Whoever writes the dead cells at the ends of rows would also write a dead row in full.
    let is_dead = |symbol: &str| rows.state(symbol) == Some(false);
    let ends_dead = |line: &TextLine<'_>| symbols(line.text.trim_end()).last().is_some_and(is_dead);
    let is_in_full = !is_plaintext && !rows.is_ragged && lines.iter().any(ends_dead);
    match lines.iter().find(|line| is_in_full && line.is_blank()) {
        Some(blank) => {
            let advice = "write a dead row in full, or remove the blank line";
            Err(ambiguous(blank.start(), "a row of dead cells", "only a gap", advice))
        }
        None => Ok(()),
    }
}

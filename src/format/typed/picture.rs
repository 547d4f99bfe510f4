//! Pictures: one symbol for each cell.
//!
//! If a picture has a symbol for dead cells, its spaces are only layout. Otherwise they are the dead cells.

use super::alphabet::{Alphabet, EMOJI_SELECTOR};
use super::fields::without_ending;
use super::lines::{TextLine, trimmed};
use super::style::{BoardStyle, Punctuation};
use super::{Drawing, ambiguous};
use crate::format::Warning;
use crate::format::draft::Draft;
use crate::format::pen::Pen;
use crate::{Error, Result};

const USE_DOTS: &str = "write '.' for each dead cell";

/// Reads the picture in `lines`, which a frame may have been round.
pub(super) fn read(lines: &[TextLine<'_>], is_framed: bool, draft: &mut Draft<'_>) -> Result<Drawing> {
    let mut alphabet = Alphabet::for_rows(lines.iter().map(|line| line.text));
    let rows = trimmed(lines, |line| !line.is_blank());
    alphabet.is_plaintext = rows.iter().any(|row| row.text.contains('.'));
    check_double_width(rows)?;
    let has_dead_symbol = rows
        .iter()
        .flat_map(|row| symbols(without_ending(row.text)))
        .any(|symbol| !is_space(symbol) && alphabet.state(symbol) != Some(true));
    let has_border = is_framed || with_blank_border(lines).len() > rows.len();
    let has_spaces_as_cells = !has_dead_symbol && (has_border || has_telling_spaces(rows));
    let mut painter = Painter { pen: Pen::new(draft), width: 0, height: 0, is_ragged: false, gap: None };

    if has_spaces_as_cells {
        alphabet.dead = Some(" ".into());
        for row in with_blank_border(lines) {
            draft.control.check()?;
            painter.paint_with_spaces(row, &mut alphabet)?;
        }
        check_spacing(rows)?;
        painter.is_ragged = true;
        if let Some(row) = uneven_row(rows).filter(|_| !has_border && is_only_indented(rows)) {
            draft.warn(Warning::UnevenIndentation(row.number));
        }
    } else {
        for row in rows {
            draft.control.check()?;
            painter.paint_without_spaces(row, &mut alphabet)?;
        }
        check_layout(rows, &alphabet, painter.is_ragged, draft)?;
    }

    let Painter { pen, width, height, is_ragged, gap } = painter;
    let bar = if is_framed { "|" } else { "" };
    let cells = Punctuation::new(bar, " ".repeat(gap.unwrap_or(0)), bar);
    let style = BoardStyle::new(alphabet, cells, Punctuation::between("\n"));
    Ok(Drawing { tree: pen.finish()?, width, height, is_ragged, style })
}

struct Painter {
    pen: Pen,
    /// The length of the longest row so far.
    width: u64,
    height: u64,
    /// Whether rows that have cells differ in length.
    is_ragged: bool,
    /// The number of spaces between two cells, once two have been seen.
    gap: Option<usize>,
}

impl Painter {
    /// Draws a row in which each space is a dead cell.
    fn paint_with_spaces(&mut self, row: &TextLine<'_>, alphabet: &mut Alphabet) -> Result<()> {
        let mut length = 0;
        for symbol in symbols(row.text) {
            let word = if symbol != "\t" && is_space(symbol) { " " } else { symbol };
            let alive = alphabet.read(word.as_bytes(), self.height, length);
            self.pen.run(1, alive.map_err(|error| row.place_of(symbol).mark(error))?)?;
            length += 1;
        }
        self.end_row(length)
    }

    /// Draws a row whose cells are all equally far apart.
    fn paint_without_spaces(&mut self, row: &TextLine<'_>, alphabet: &mut Alphabet) -> Result<()> {
        let mut length = 0;
        let mut spaces = 0;
        for symbol in symbols(without_ending(row.text)) {
            if is_space(symbol) {
                spaces += 1;
                continue;
            }
            let alive = alphabet.read(symbol.as_bytes(), self.height, length);
            self.pen.run(1, alive.map_err(|error| row.place_of(symbol).mark(error))?)?;
            if length > 0 && *self.gap.get_or_insert(spaces) != spaces {
                return Err(spaces_in_doubt(row, symbol));
            }
            spaces = 0;
            length += 1;
        }
        self.end_row(length)
    }

    fn end_row(&mut self, length: u64) -> Result<()> {
        self.is_ragged |= self.height > 0 && length > 0 && length != self.width;
        self.width = self.width.max(length);
        self.height += 1;
        self.pen.down(1)
    }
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
fn check_layout(
    rows: &[TextLine<'_>],
    alphabet: &Alphabet,
    is_ragged: bool,
    draft: &mut Draft<'_>,
) -> Result<()> {
    if let Some(row) = uneven_row(rows) {
        // In plaintext only `.` is dead, so there the reading is not in doubt.
        let is_plaintext = alphabet.dead.as_deref() == Some(".")
            && matches!(alphabet.alive.as_deref(), None | Some("O" | "o" | "*"));
        if !is_plaintext {
            return Err(spaces_in_doubt(row, row.text));
        }
        draft.warn(Warning::UnevenIndentation(row.number));
    }
    // Whoever writes the dead cells at the ends of rows would also write a dead row in full.
    let is_dead = |symbol: &str| alphabet.state(symbol) == Some(false);
    let ends_dead = |row: &TextLine<'_>| symbols(row.text.trim_end()).last().is_some_and(is_dead);
    if let Some(blank) = rows.iter().find(|row| row.is_blank())
        && !is_ragged
        && rows.iter().any(ends_dead)
    {
        draft.warn(Warning::BlankLine(blank.number));
    }
    Ok(())
}

//! Boards in brackets, in any of four layouts.
//!
//! ```text
//!   [[0, 1], [1, 1]]      [0 1; 1 1]      [0, 1]                       [".#", "##"]
//!                                         [1, 1]
//!   nested                a matrix        rows, printed one by one     strings
//! ```
//!
//! The depth is at most two, so the parser is two loops and no input can exhaust the stack.

use super::alphabet::Alphabet;
use super::code::{self, closing, constructor_length, skip_gap, starts_with_string_row};
use super::style::{BoardStyle, Punctuation};
use super::{ambiguous, ragged, tuples};
use crate::format::Format;
use crate::format::draft::Draft;
use crate::format::pen::Pen;
use crate::format::source::{Place, Source};
use crate::quadtree::Tree;
use crate::{Rect, Result};

const EXPECTED_ROW: &str = "'[' to start a row, as in [[0,1],[1,0]]";

/// Longer than any value that numpy writes.
const LONGEST_WORD: usize = 40;

/// The most bytes of one character in UTF-8.
const LONGEST_SYMBOL: usize = 4;

/// Reads a board or a list of coordinates, and tells the nearest of the formats.
pub(in crate::format) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<(Format, Tree)> {
    let prefix = code::read_start(source, draft)?;
    let start = source.place();
    let outer = Brackets::open(source)?;
    skip_gap(source)?;
    if outer.opening != b'(' && tuples::starts_here(source)? {
        let tree = tuples::read(source, draft, outer, start)?;
        code::read_end(source, draft, &prefix)?;
        return Ok((Format::Life106, tree));
    }

    skip_constructor(source)?;
    let mut rows = Rows::new(draft);
    let is_nested = source.peek()?.is_some_and(|next| next == outer.closing || closing(next).is_some());
    draft.style = if is_nested {
        rows.read_nested(source, outer)?
    } else if starts_with_string_row(source.ahead(LONGEST_WORD)?) {
        Some(rows.read_strings(source, outer)?)
    } else {
        Some(rows.read_flat(source, outer)?)
    };
    let board = Rect::new(0, 0, rows.width.unwrap_or(0), rows.height);
    prefix.check_size(board, source)?;
    let sides = code::read_end(source, draft, &prefix)?;
    if prefix.names_coordinates && board.width == 2 && !sides.are_those_of(board) {
        let advice = "call the rows 'board', or write coordinates a pair to a line";
        return Err(ambiguous(start, "rows of two cells", "a list of coordinates", advice));
    }
    sides.check(board, start)?;
    draft.board = Some(board);
    Ok((Format::Board, rows.pen.finish()?))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Brackets {
    opening: u8,
    closing: u8,
}

impl Brackets {
    pub(super) const SQUARE: Self = Self { opening: b'[', closing: b']' };

    fn open(source: &mut Source<'_>) -> Result<Self> {
        let brackets = source.take(|opening| Some(Self { opening, closing: closing(opening)? }))?;
        brackets.ok_or_else(|| source.unexpected(EXPECTED_ROW))
    }

    /// Passes the closing bracket, and tells whether it came next.
    #[inline]
    pub(super) fn close(self, source: &mut Source<'_>) -> Result<bool> {
        match skip_gap(source)? {
            None => Err(source.unexpected(&format!("',' or '{}'", char::from(self.closing)))),
            Some(_) => Ok(source.take(|byte| (byte == self.closing).then_some(()))?.is_some()),
        }
    }

    fn around(self, between: &str) -> Punctuation {
        Punctuation::new(char::from(self.opening), between, char::from(self.closing))
    }
}

fn skip_constructor(source: &mut Source<'_>) -> Result<()> {
    let length = constructor_length(source.ahead(2 * LONGEST_WORD)?);
    source.pass(length);
    Ok(())
}

/// Passes a comma, and tells whether one came next.
#[inline]
pub(super) fn skip_comma(source: &mut Source<'_>) -> Result<bool> {
    let is_comma = skip_gap(source)? == Some(b',');
    source.pass(is_comma.into());
    Ok(is_comma)
}

struct Rows {
    pen: Pen,
    alphabet: Alphabet,
    width: Option<u64>,
    height: u64,
    /// The number of cells so far in the row that is being read.
    length: u64,
    /// Whether two cells have had only spaces between them.
    has_bare_cells: bool,
}

impl Rows {
    fn new(draft: &Draft<'_>) -> Self {
        let (pen, alphabet) = (Pen::new(draft), Alphabet::default());
        Self { pen, alphabet, width: None, height: 0, length: 0, has_bare_cells: false }
    }

    /// Reads the rows inside `outer`, and returns their style unless it is JSON's.
    fn read_nested(&mut self, source: &mut Source<'_>, outer: Brackets) -> Result<Option<BoardStyle>> {
        let mut inner = outer;
        while !outer.close(source)? {
            if source.ahead(3)?.starts_with(b"...") {
                // numpy has left rows out. This gives the error for that.
                self.read_cell(source)?;
            }
            skip_constructor(source)?;
            inner = self.read_row(source)?;
            skip_comma(source)?;
        }
        let is_number = |word: &String| word.starts_with(['0', '1']);
        let has_numbers = self.alphabet.dead.iter().chain(&self.alphabet.alive).all(is_number);
        if [outer, inner] == [Brackets::SQUARE; 2] && has_numbers && !self.has_bare_cells {
            return Ok(None);
        }
        let between_rows = if self.has_bare_cells { "\n " } else { ",\n " };
        Ok(Some(self.style(inner.around(self.between_cells()), outer.around(between_rows))))
    }

    /// Reads rows that are strings, with a symbol for each cell.
    fn read_strings(&mut self, source: &mut Source<'_>, outer: Brackets) -> Result<BoardStyle> {
        let mut quote = b'"';
        while !outer.close(source)? {
            let start = source.place();
            let opening = source.take(|byte| matches!(byte, b'"' | b'\'').then_some(byte))?;
            quote = opening.ok_or_else(|| source.unexpected("a quote to start a row"))?;
            while source.take(|byte| (byte == quote).then_some(()))?.is_none() {
                self.read_symbol(source)?;
            }
            self.end_row(start)?;
            skip_comma(source)?;
        }
        let quote = char::from(quote);
        Ok(self.style(Punctuation::new(quote, "", quote), outer.around(",\n ")))
    }

    fn read_symbol(&mut self, source: &mut Source<'_>) -> Result<()> {
        let ahead = source.ahead(LONGEST_SYMBOL)?;
        let Some(symbol) = first_symbol(ahead).filter(|symbol| !symbol.is_control()) else {
            return Err(source.unexpected("a cell or the closing quote"));
        };
        let length = symbol.len_utf8();
        let alive = self.alphabet.read(&ahead[..length], self.height, self.length)?;
        source.pass(length);
        self.length += 1;
        self.pen.run(1, alive)
    }

    /// Reads a matrix, or rows that have no brackets round them all. The first bracket has been passed.
    fn read_flat(&mut self, source: &mut Source<'_>, brackets: Brackets) -> Result<BoardStyle> {
        let not_a_row = source.unexpected(EXPECTED_ROW);
        if matches!(source.peek()?, Some(b'"' | b'\''))
            && !matches!(source.ahead(3)?, [_, _, b'"' | b'\'', ..])
        {
            return Err(not_a_row);
        }
        let mut row_start = source.place();
        loop {
            self.read_cell(source)?;
            let line = source.place().line;
            let has_comma = skip_comma(source)?;
            let has_semicolon = source.accept(";")?;
            let is_closed = brackets.close(source)?;
            if is_closed || has_semicolon || (!has_comma && source.place().line > line) {
                self.end_row(row_start)?;
                row_start = source.place();
            } else {
                self.has_bare_cells |= !has_comma;
            }
            if is_closed {
                break;
            }
        }
        if self.height > 1 {
            return Ok(self.style(Punctuation::between(self.between_cells()), brackets.around(";\n ")));
        }
        let mut has_commas = false;
        loop {
            has_commas |= skip_comma(source)?;
            if skip_gap(source)? != Some(brackets.opening) {
                break;
            }
            self.read_row(source)?;
        }
        if self.height == 1 {
            return Err(not_a_row);
        }
        let between_rows = if has_commas { ",\n" } else { "\n" };
        Ok(self.style(brackets.around(self.between_cells()), Punctuation::between(between_rows)))
    }

    fn read_row(&mut self, source: &mut Source<'_>) -> Result<Brackets> {
        let start = source.place();
        let brackets = Brackets::open(source)?;
        let mut is_separated = true;
        while !brackets.close(source)? {
            self.has_bare_cells |= !is_separated;
            self.read_cell(source)?;
            is_separated = skip_comma(source)?;
        }
        self.end_row(start)?;
        Ok(brackets)
    }

    #[inline]
    fn read_cell(&mut self, source: &mut Source<'_>) -> Result<()> {
        let word = first_word(source.ahead(LONGEST_WORD)?);
        let length = word.len();
        if length == 0 {
            return Err(source.unexpected("0 or 1"));
        } else if length == LONGEST_WORD {
            return Err(source.unexpected("0 or 1, with fewer digits"));
        }
        let alive = self.alphabet.read(word, self.height, self.length)?;
        source.pass(length);
        self.length += 1;
        self.pen.run(1, alive)
    }

    fn end_row(&mut self, start: Place) -> Result<()> {
        let length = std::mem::take(&mut self.length);
        let width = *self.width.get_or_insert(length);
        if length != width {
            return Err(ragged(start, self.height, length, width));
        }
        self.height += 1;
        self.pen.down(1)
    }

    fn between_cells(&self) -> &'static str {
        if self.has_bare_cells { " " } else { ", " }
    }

    fn style(&mut self, cells: Punctuation, rows: Punctuation) -> BoardStyle {
        BoardStyle::new(std::mem::take(&mut self.alphabet), cells, rows)
    }
}

/// The value at the start of `text`, with its quotes if it has any.
#[inline]
fn first_word(text: &[u8]) -> &[u8] {
    let text = &text[..text.len().min(LONGEST_WORD)];
    if let [quote @ (b'"' | b'\''), b' ', closing, ..] = text
        && closing == quote
    {
        return &text[..3];
    }
    let is_end = |byte: &u8| *byte <= b' ' || b",;[]{}()".contains(byte);
    let end = text.iter().position(is_end).unwrap_or(text.len());
    let word = &text[..end];
    word.strip_suffix("\u{a0}".as_bytes()).unwrap_or(word)
}

fn first_symbol(text: &[u8]) -> Option<char> {
    text[..text.len().min(LONGEST_SYMBOL)].utf8_chunks().next()?.valid().chars().next()
}

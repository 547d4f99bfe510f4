//! Boards in brackets, in any of four layouts.
//!
//! ```text
//!   [[0, 1], [1, 1]]      [0 1; 1 1]      [0, 1]                       [".#", "##"]
//!                                         [1, 1]
//!   nested                a matrix        rows, printed one by one     strings
//! ```
//!
//! Any kind of bracket will do, and commas may be left out. The depth is at most two, so no input can exhaust
//! the stack.

use super::code::skip_row_wrapper;
use super::lists::{Hint, Lists};
use super::rows::{Found, Rows};
use crate::Result;
use crate::format::draft::Draft;
use crate::format::source::Source;
use crate::format::style::Punctuation;
use crate::format::words::is_row_of_symbols;

const EXPECTED_ROW: &str = "'[' to start a row, as in [[0,1],[1,0]]";

/// Longer than any value that numpy writes.
const LONGEST_WORD: usize = 40;

/// Reads a board or a list of coordinates, from its first bracket to its last.
pub(super) fn read(source: &mut Source<'_>, draft: &Draft<'_>, names_coordinates: bool) -> Result<Found> {
    let start = source.place();
    let outer = Brackets::open(source)?;
    skip_gap(source)?;
    skip_row_wrapper(source)?;
    let lists = Lists::new(Rows::new(draft, []), draft);
    let mut reader = Arrays { lists, source, outer, inner: outer, has_bare_cells: false };

    let ahead = reader.source.ahead(LONGEST_WORD)?;
    let is_nested = ahead.first().is_some_and(|&next| next == outer.closing || closing(next).is_some());
    let punctuation = if is_nested {
        reader.read_nested()?
    } else if first_string(ahead).is_some_and(is_row_of_symbols) {
        reader.read_strings()?
    } else {
        reader.read_flat()?
    };

    let Arrays { lists, inner, has_bare_cells, .. } = reader;
    let hint = match (outer.opening, inner.opening) {
        (b'{', b'(') => Hint::Coordinates,
        (b'[', b'(') => Hint::MayBeCoordinates,
        _ if names_coordinates => Hint::MayBeCoordinates,
        _ => Hint::None,
    };
    let has_numbers =
        lists.rows.dead.iter().chain(&lists.rows.alive).all(|word| word.starts_with(['0', '1']));
    let is_json = is_nested && [outer, inner] == [Brackets::SQUARE; 2] && has_numbers && !has_bare_cells;
    let found = lists.finish(hint, start, punctuation, draft)?;
    Ok(if is_json { Found { style: None, ..found } } else { found })
}

#[derive(Clone, Copy, PartialEq)]
struct Brackets {
    opening: u8,
    closing: u8,
}

impl Brackets {
    const SQUARE: Self = Self { opening: b'[', closing: b']' };

    fn open(source: &mut Source<'_>) -> Result<Self> {
        let brackets = source.take(|opening| Some(Self { opening, closing: closing(opening)? }))?;
        brackets.ok_or_else(|| source.unexpected(EXPECTED_ROW))
    }

    /// Passes the closing bracket, and tells whether it came next.
    #[inline]
    fn close(self, source: &mut Source<'_>) -> Result<bool> {
        match skip_gap(source)? {
            None => Err(source.unexpected(&format!("',' or '{}'", char::from(self.closing)))),
            Some(_) => Ok(source.take(|byte| (byte == self.closing).then_some(()))?.is_some()),
        }
    }

    fn around(self, between: &str) -> Punctuation {
        Punctuation::new(char::from(self.opening), between, char::from(self.closing))
    }
}

/// The bracket that closes `opening`, if that is a bracket.
fn closing(opening: u8) -> Option<u8> {
    b"[{(".iter().position(|&bracket| bracket == opening).map(|index| b"]})"[index])
}

/// Passes whitespace and comments, and returns the byte that then comes next.
#[inline]
fn skip_gap(source: &mut Source<'_>) -> Result<Option<u8>> {
    loop {
        match source.skip_whitespace()? {
            Some(b'#' | b'%') => source.skip_line()?,
            Some(b'/') if source.accept("//")? => source.skip_line()?,
            Some(b'/') if source.accept("/*")? => {
                while source.skip_whitespace()?.is_some() && !source.accept("*/")? {
                    source.pass(1);
                }
            }
            next => return Ok(next),
        }
    }
}

/// Passes a comma, and tells whether one came next.
#[inline]
fn skip_comma(source: &mut Source<'_>) -> Result<bool> {
    let is_comma = skip_gap(source)? == Some(b',');
    source.pass(is_comma.into());
    Ok(is_comma)
}

/// The state after the first bracket. Each layout's method returns the punctuation of a row and of the board.
struct Arrays<'a, 'b> {
    source: &'a mut Source<'b>,
    lists: Lists,
    outer: Brackets,
    /// The brackets of the last row.
    inner: Brackets,
    /// Whether two cells have had only spaces between them.
    has_bare_cells: bool,
}

impl Arrays<'_, '_> {
    fn read_nested(&mut self) -> Result<[Punctuation; 2]> {
        while !self.outer.close(self.source)? {
            if self.source.ahead(3)?.starts_with(b"...") {
                // numpy has left rows out. This gives the error for that.
                self.read_cell()?;
            }
            skip_row_wrapper(self.source)?;
            self.read_row()?;
            skip_comma(self.source)?;
        }
        let between_rows = if self.has_bare_cells { "\n " } else { ",\n " };
        Ok([self.inner.around(self.between_cells()), self.outer.around(between_rows)])
    }

    /// Reads rows that are strings, with a symbol for each cell.
    fn read_strings(&mut self) -> Result<[Punctuation; 2]> {
        let mut quote = b'"';
        while !self.outer.close(self.source)? {
            let start = self.source.place();
            let opening = self.source.take(|byte| matches!(byte, b'"' | b'\'').then_some(byte))?;
            quote = opening.ok_or_else(|| self.source.unexpected("a quote to start a row"))?;
            while self.source.take(|byte| (byte == quote).then_some(()))?.is_none() {
                let Some(symbol) = self.source.peek_symbol()?.filter(|symbol| !symbol.is_control()) else {
                    return Err(self.source.unexpected("a cell or the closing quote"));
                };
                self.lists.rows.push_symbols(symbol.encode_utf8(&mut [0; 4]))?;
                self.source.pass(symbol.len_utf8());
            }
            self.lists.end_list(start)?;
            skip_comma(self.source)?;
        }
        let quote = char::from(quote);
        Ok([Punctuation::new(quote, "", quote), self.outer.around(",\n ")])
    }

    /// Reads a matrix, or rows that have no brackets round them all.
    fn read_flat(&mut self) -> Result<[Punctuation; 2]> {
        let not_a_row = self.source.unexpected(EXPECTED_ROW);
        let mut row_start = self.source.place();
        let mut count = 0;
        let mut is_closed = false;
        while !is_closed {
            self.read_cell()?;
            let line = self.source.place().line;
            let has_comma = skip_comma(self.source)?;
            let has_semicolon = self.source.accept(";")?;
            is_closed = self.outer.close(self.source)?;
            if is_closed || has_semicolon || (!has_comma && self.source.place().line > line) {
                self.lists.end_list(row_start)?;
                row_start = self.source.place();
                count += 1;
            } else {
                self.has_bare_cells |= !has_comma;
            }
        }
        if count > 1 {
            return Ok([Punctuation::between(self.between_cells()), self.outer.around(";\n ")]);
        }
        let has_commas = skip_comma(self.source)?;
        if skip_gap(self.source)? != Some(self.outer.opening) {
            return Err(not_a_row);
        }
        while skip_gap(self.source)? == Some(self.outer.opening) {
            self.read_row()?;
            skip_comma(self.source)?;
        }
        Ok([
            self.outer.around(self.between_cells()),
            Punctuation::between(if has_commas { ",\n" } else { "\n" }),
        ])
    }

    fn read_row(&mut self) -> Result<()> {
        let start = self.source.place();
        self.inner = Brackets::open(self.source)?;
        let mut is_separated = true;
        while !self.inner.close(self.source)? {
            self.has_bare_cells |= !is_separated;
            self.read_cell()?;
            is_separated = skip_comma(self.source)?;
        }
        self.lists.end_list(start)
    }

    #[inline]
    fn read_cell(&mut self) -> Result<()> {
        let place = self.source.place();
        let word = first_word(self.source.ahead(LONGEST_WORD)?);
        let length = word.len();
        if length == 0 {
            return Err(self.source.unexpected("0 or 1"));
        } else if length == LONGEST_WORD {
            return Err(self.source.unexpected("0 or 1, with fewer digits"));
        }
        self.lists.push(word, place)?;
        self.source.pass(length);
        Ok(())
    }

    fn between_cells(&self) -> &'static str {
        if self.has_bare_cells { " " } else { ", " }
    }
}

/// The start of the string that `text` starts with.
fn first_string(text: &[u8]) -> Option<&str> {
    let [quote @ (b'"' | b'\''), rest @ ..] = &text[..text.len().min(LONGEST_WORD)] else { return None };
    Some(rest.split(|byte| byte == quote).next()?.utf8_chunks().next()?.valid())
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

//! A board that is being read, a cell at a time.
//!
//! A board uses one word for dead cells and one for live cells. With more, which of them are alive would be
//! a guess.

use crate::error::quoted;
use crate::format::draft::Draft;
use crate::format::pen::Pen;
use crate::format::source::Place;
use crate::format::style::{BoardStyle, Punctuation};
use crate::format::words::{
    BLACK_SYMBOLS, COLOURED_SYMBOLS, EMOJI_SELECTOR, unquoted, value_state, word_state,
};
use crate::format::{Format, Warning};
use crate::quadtree::Tree;
use crate::{Cell, Error, ErrorKind, Rect, Result};

/// What a grammar has read: a board whose top-left cell is (0, 0), or coordinates.
pub(super) struct Found {
    pub(super) format: Format,
    pub(super) tree: Tree,
    pub(super) board: Option<Rect>,
    /// Whether dead cells may have been left off the ends of the rows.
    pub(super) is_ragged: bool,
    /// How the board was written, unless that was as JSON.
    pub(super) style: Option<BoardStyle>,
}

impl Found {
    pub(super) fn coordinates(tree: Tree) -> Self {
        Self { format: Format::Life106, tree, board: None, is_ragged: false, style: None }
    }

    pub(super) fn hand_to(self, draft: &mut Draft<'_>) -> (Format, Tree) {
        if self.style.as_ref().is_some_and(BoardStyle::is_black_and_white) {
            draft.warn(Warning::BlackIsAlive);
        }
        draft.board = self.board;
        draft.style = self.style;
        (self.format, self.tree)
    }
}

pub(super) struct Rows {
    pen: Pen,
    /// The first word that was used for each state.
    pub(super) dead: Option<String>,
    pub(super) alive: Option<String>,
    is_black_dead: bool,
    /// Whether `O`, `o` and `*` may all be alive, as they are beside the `.` of plaintext.
    pub(super) is_plaintext: bool,
    /// The length of the longest row so far.
    width: u64,
    pub(super) height: u64,
    /// The number of cells so far in the row that is being read.
    pub(super) length: u64,
    /// Whether rows that have cells differ in length.
    pub(super) is_ragged: bool,
}

impl Rows {
    /// `text` is as much of the board's text as is at hand. It shows whether there are coloured symbols.
    pub(super) fn new<'a>(draft: &Draft<'_>, text: impl IntoIterator<Item = &'a str>) -> Self {
        let is_coloured = |symbol| COLOURED_SYMBOLS.contains(symbol);
        Self {
            pen: Pen::new(draft),
            dead: None,
            alive: None,
            is_black_dead: text.into_iter().any(|row| !row.is_ascii() && row.contains(is_coloured)),
            is_plaintext: false,
            width: 0,
            height: 0,
            length: 0,
            is_ragged: false,
        }
    }

    /// Whether `word` would be alive, if it is a cell at all.
    pub(super) fn state(&self, word: &str) -> Option<bool> {
        let is_dead_black = self.is_black_dead && word.starts_with(BLACK_SYMBOLS);
        word_state(word).map(|alive| alive && !is_dead_black)
    }

    /// Adds the cell that is written as `word`. The error has no line and column yet.
    #[inline]
    pub(super) fn push(&mut self, word: &[u8]) -> Result<()> {
        let mut is_alive = is_same(self.alive.as_deref(), word);
        // `|` in place of `||` saves a branch that the processor could not predict.
        if !(is_alive | is_same(self.dead.as_deref(), word)) {
            is_alive = self.learn(&String::from_utf8_lossy(word))?;
        }
        self.length += 1;
        self.pen.run(1, is_alive)
    }

    /// Adds a cell for each character of `text`.
    pub(super) fn push_symbols(&mut self, text: &str) -> Result<()> {
        text.matches(|symbol| symbol != EMOJI_SELECTOR).try_for_each(|symbol| self.push(symbol.as_bytes()))
    }

    /// Reads a word that is neither of the two known ones.
    fn learn(&mut self, word: &str) -> Result<bool> {
        let is_quoted = |word: &str| unquoted(word).len() < word.len();
        let mut known_words = self.dead.iter().chain(&self.alive);
        let Some(alive) = self.state(word) else {
            let is_of_symbols = known_words.any(|known| value_state(unquoted(known)).is_none());
            let reason = match word {
                ".." | "..." | "…" => ", so the print has left cells out; save the whole board",
                _ if is_of_symbols => "; expected a dead cell such as '.' or a live one such as 'O'",
                _ => "; expected 0 or 1",
            };
            return Err(self.bad_cell(word, reason));
        };
        if known_words.any(|known| is_quoted(known) != is_quoted(word)) {
            return Err(self.bad_cell(word, "; expected all cells in quotes, or none"));
        }
        let known = if alive { &mut self.alive } else { &mut self.dead };
        let known = known.get_or_insert_with(|| word.into());
        let both = [unquoted(known), unquoted(word)];
        let are_values = both.iter().all(|word| value_state(word).is_some());
        let are_plaintext = self.is_plaintext && both.iter().all(|word| matches!(*word, "O" | "o" | "*"));
        if both[0] == both[1] || are_values || are_plaintext {
            return Ok(alive);
        }
        let reason = format!(
            ", and an earlier cell {}: both may be {}, or only one of them; \
             use one symbol for dead cells and one for live cells",
            describe(known),
            if alive { "alive" } else { "dead" }
        );
        Err(self.bad_cell(word, &reason))
    }

    fn bad_cell(&self, word: &str, reason: &str) -> Error {
        let (row, column) = (self.height, self.length);
        let message = format!("row {row}, column {column} of the board holds {}{reason}", describe(word));
        self.fault(column, message)
    }

    fn fault(&self, column: u64, message: String) -> Error {
        let cell = Cell::new(column.cast_signed(), self.height.cast_signed());
        Error::new(ErrorKind::InvalidBoard, message).at_cell(cell)
    }

    /// Ends a row that must be as long as those above it. The error has no line and column yet.
    pub(super) fn end_row(&mut self) -> Result<()> {
        let Self { width, height, length, .. } = *self;
        if height > 0 && length != width {
            let column = length.min(width);
            let message = format!(
                "the board is ragged at row {height}, column {column}: this row has length {length}, \
                 but row 0 has length {width}"
            );
            return Err(self.fault(column, message));
        }
        self.end_row_of_any_length()
    }

    pub(super) fn end_row_of_any_length(&mut self) -> Result<()> {
        let length = std::mem::take(&mut self.length);
        self.is_ragged |= self.height > 0 && length > 0 && length != self.width;
        self.width = self.width.max(length);
        self.height += 1;
        self.pen.down(1)
    }

    /// The board, which was written with this punctuation in each row and round the rows.
    pub(super) fn finish(self, cells: Punctuation, rows: Punctuation) -> Result<Found> {
        Ok(Found {
            format: Format::Board,
            tree: self.pen.finish()?,
            board: Some(Rect::new(0, 0, self.width, self.height)),
            is_ragged: self.is_ragged,
            style: Some(BoardStyle::new(self.dead, self.alive, cells, rows)),
        })
    }
}

/// Nearly every word is one byte, and comparing that is far quicker than comparing two slices.
#[inline]
fn is_same(known: Option<&str>, word: &[u8]) -> bool {
    match (known.map(str::as_bytes), word) {
        (Some([known]), [byte]) => known == byte,
        (known, _) => known == Some(word),
    }
}

fn describe(word: &str) -> String {
    if word.is_empty() { "nothing".into() } else { quoted(word) }
}

/// The error for text that can be read in two ways; `advice` says how to leave no doubt.
pub(super) fn ambiguous(place: Place, one: &str, other: &str, advice: &str) -> Error {
    place.error(ErrorKind::InvalidBoard, format!("this may be {one}, or {other}; {advice}"))
}

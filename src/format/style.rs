//! Writing a board in the way that another was written.

use std::fmt;

use super::words::{BLACK_SYMBOLS, unquoted};
use crate::bounded::Board;

/// Words for a dead and a live cell that go together. A board may have shown only one of its two.
const PAIRS: [(&str, &str); 9] = [
    (".", "O"),
    ("0", "1"),
    ("false", "true"),
    ("False", "True"),
    ("FALSE", "TRUE"),
    ("b", "o"),
    ("□", "■"),
    ("⬜", "⬛"),
    ("⬛", "🟩"),
];

/// How a board was written: its symbols, separators and brackets. The default is JSON with a line for
/// each row.
///
/// ```
/// use sparselife::{bounded::Board, format::Reader};
///
/// let loaded = Reader::new().read("- - -\nx x x\n- - -".as_bytes())?;
/// let mut board = Board::from_pattern(loaded.pattern(), loaded.board().unwrap())?;
/// board.advance(1)?;
/// assert_eq!(loaded.board_style().display(&board).to_string(), "- x -\n- x -\n- x -");
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardStyle {
    dead: String,
    alive: String,
    cells: Punctuation,
    rows: Punctuation,
}

/// What is written around and between the cells of a row, or the rows of a board.
#[derive(Clone, Debug)]
pub(super) struct Punctuation {
    before: String,
    between: String,
    after: String,
}

impl Punctuation {
    pub(super) fn new(
        before: impl Into<String>,
        between: impl Into<String>,
        after: impl Into<String>,
    ) -> Self {
        Self { before: before.into(), between: between.into(), after: after.into() }
    }

    /// With nothing before or after.
    pub(super) fn between(between: impl Into<String>) -> Self {
        Self::new("", between, "")
    }
}

impl Default for BoardStyle {
    fn default() -> Self {
        let cells = Punctuation::new("[", ",", "]");
        let rows = Punctuation::new("[", ",\n ", "]");
        Self { dead: "0".into(), alive: "1".into(), cells, rows }
    }
}

impl BoardStyle {
    pub(super) fn new(
        dead: Option<String>,
        alive: Option<String>,
        cells: Punctuation,
        rows: Punctuation,
    ) -> Self {
        let (dead, alive) = match (dead, alive) {
            (Some(dead), Some(alive)) => (dead, alive),
            (Some(dead), None) => (dead.clone(), partner(&dead, true)),
            (None, Some(alive)) => (partner(&alive, false), alive),
            (None, None) => ("0".into(), "1".into()),
        };
        Self { dead, alive, cells, rows }
    }

    /// Rows of `.` and `O`.
    pub(super) fn plaintext() -> Self {
        let cells = Punctuation::between("");
        Self { dead: ".".into(), alive: "O".into(), cells, rows: Punctuation::between("\n") }
    }

    /// Whether the cells are black and white emoji, either of which may be meant as alive.
    pub(super) fn is_black_and_white(&self) -> bool {
        self.alive.contains(BLACK_SYMBOLS)
    }

    /// The rows of `board` in this style, with no title and no final newline.
    pub fn display<'a>(&'a self, board: &'a Board) -> impl fmt::Display + use<'a> {
        Styled { style: self, board }
    }
}

/// The word for the state `alive` that goes with `word`, which is for the other state.
fn partner(word: &str, alive: bool) -> String {
    let bare = unquoted(word);
    if bare.starts_with(['0', '1']) {
        return word.replacen(['0', '1'], if alive { "1" } else { "0" }, 1);
    }
    let pair = PAIRS.into_iter().find(|&(dead, live)| bare == if alive { dead } else { live });
    let (dead, live) = pair.unwrap_or(PAIRS[0]);
    let quote = &word[..(word.len() - bare.len()) / 2];
    format!("{quote}{}{quote}", if alive { live } else { dead })
}

struct Styled<'a> {
    style: &'a BoardStyle,
    board: &'a Board,
}

impl fmt::Display for Styled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BoardStyle { dead, alive, cells, rows } = self.style;
        let words = [dead, alive];
        let later_words = words.map(|word| format!("{}{word}", cells.between));
        let mut line = String::new();
        f.write_str(&rows.before)?;
        for (row, states) in self.board.unpacked_rows::<u8>().enumerate() {
            line.clear();
            for (column, state) in states.into_iter().map(usize::from).enumerate() {
                line += if column == 0 { words[state] } else { &later_words[state] };
            }
            let between = if row == 0 { "" } else { &rows.between };
            write!(f, "{between}{}{line}{}", cells.before, cells.after)?;
        }
        f.write_str(&rows.after)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut style = BoardStyle::default();
        if !f.alternate() {
            style.rows.between = ",".into();
        }
        Styled { style: &style, board: self }.fmt(f)
    }
}

//! From text to a [`Board`], and writing a pattern as nested arrays.

use std::path::Path;
use std::str::FromStr;

use super::plaintext::for_each_cell;
use super::sink::Sink;
use super::{Loaded, Reader};
use crate::bounded::{Board, board_rect};
use crate::limits::Budget;
use crate::{Error, ErrorKind, Pattern, Rect, Result};

impl Board {
    /// Reads a board of the size that is drawn in a file: nested arrays, a table or a picture. If the file's rule
    /// has a grid, that is the board.
    ///
    /// ```no_run
    /// let mut board = sparselife::bounded::Board::open("board.csv")?;
    /// board.advance(1)?;
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Reader::open`] and [`Board::new`]; or if the file is a pattern with no edges, as RLE is.
    /// [`Board::from_pattern`] gives it some.
    pub fn open(path: impl AsRef<Path>) -> Result<Board> {
        let loaded = Reader::new().open(&path)?;
        to_board(&loaded).map_err(|error| error.in_file(path.as_ref()))
    }
}

/// Reads a board of the size that is drawn, as [`Board::open`] does.
///
/// ```
/// let board: sparselife::bounded::Board = "....\n.##.".parse()?;
/// assert_eq!(board.to_string(), "[[0,0,0,0],[0,1,1,0]]");
/// # Ok::<(), sparselife::Error>(())
/// ```
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        to_board(&Reader::new().read(text.as_bytes())?)
    }
}

fn to_board(loaded: &Loaded) -> Result<Board> {
    let Some(rect) = board_rect(loaded.pattern().rule(), loaded.board())? else {
        let message = "this is a pattern, which has no edges; expected a board such as [[0,1],[1,0]]";
        return Err(Error::new(ErrorKind::InvalidBoard, message));
    };
    Board::from_pattern(loaded.pattern(), rect)
}

/// The length of the text.
pub(super) fn length(bounds: Rect) -> u128 {
    (u128::from(bounds.width) * 2 + 4) * u128::from(bounds.height)
}

pub(super) fn write(pattern: &Pattern, bounds: Rect, budget: &Budget, sink: &mut Sink<'_>) -> Result<()> {
    let mut before_row = "[[";
    for_each_cell(pattern, bounds, budget, |column, alive| {
        if column == 0 {
            sink.put(before_row)?;
            before_row = "],\n [";
        } else {
            sink.put(",")?;
        }
        sink.put(if alive { "1" } else { "0" })
    })?;
    sink.put(if bounds.is_empty() { "[]\n" } else { "]]\n" })
}

//! From text to a [`Board`].

use std::path::Path;
use std::str::FromStr;

use super::Reader;
use crate::bounded::Board;
use crate::{Control, Error, Result};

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
        loaded.to_board(None, Control::new()).map_err(|error| error.in_file(path.as_ref()))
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
        Reader::new().read(text.as_bytes())?.to_board(None, Control::new())
    }
}

//! Boards as people type them.

mod arrays;
mod coordinates;
mod headings;
mod limits;
mod pictures;
mod properties;
mod settings;
mod tables;

use sparselife::format::{Loaded, Reader};
use sparselife::{Pattern, Rect};

/// It has a dead row and a dead column, and no symmetry.
const BOARD: [[u8; 5]; 4] = [[0, 0, 0, 0, 0], [0, 1, 1, 0, 1], [1, 1, 0, 0, 0], [0, 1, 0, 0, 0]];

const GLIDER: [[u8; 3]; 3] = [[0, 1, 0], [0, 0, 1], [1, 1, 1]];

/// Each row of `board`, with `between` between its cells.
fn rows_of(board: &[impl AsRef<[u8]>], [dead, alive]: [&str; 2], between: &str) -> Vec<String> {
    let word = |&cell: &u8| if cell == 1 { alive } else { dead };
    board.iter().map(|row| row.as_ref().iter().map(word).collect::<Vec<_>>().join(between)).collect()
}

/// [`BOARD`], with each row in the place of the `ROW` of `line`.
fn lines(line: &str, words: [&str; 2], between: &str) -> String {
    rows_of(&BOARD, words, between).iter().map(|row| line.replace("ROW", row) + "\n").collect()
}

/// [`BOARD`], a row to a line.
fn drawn(words: [&str; 2], between: &str) -> String {
    lines("ROW", words, between)
}

fn live_cells(board: &[impl AsRef<[u8]>]) -> Pattern {
    let mut cells = Vec::new();
    for (row, y) in board.iter().zip(0i64..) {
        cells.extend(row.as_ref().iter().zip(0i64..).filter(|&(&cell, _)| cell == 1).map(|(_, x)| (x, y)));
    }
    cells.into_iter().collect()
}

#[track_caller]
fn read(text: &str) -> Loaded {
    match Reader::new().read(text.as_bytes()) {
        Ok(loaded) => loaded,
        Err(error) => panic!("{error}, in\n{text}"),
    }
}

/// Checks the cells and the size, and that there is no warning.
#[track_caller]
fn assert_board(text: &str, board: &[impl AsRef<[u8]>]) {
    let loaded = read(text);
    let size = Rect::new(0, 0, board[0].as_ref().len() as u64, board.len() as u64);
    let expected = (&live_cells(board), Some(size), &[][..]);
    assert_eq!((loaded.pattern(), loaded.board(), loaded.warnings()), expected, "in\n{text}");
}

/// Checks that `text` is refused on `line`, in a message with all these `words`.
#[track_caller]
fn assert_fault(text: &str, line: u64, words: &[&str]) {
    let error = match Reader::new().read(text.as_bytes()) {
        Ok(loaded) => panic!("read {loaded:?} from\n{text}"),
        Err(error) => error,
    };
    let has_words = words.iter().all(|word| error.to_string().contains(word));
    assert!(error.line() == Some(line) && has_words, "{error}, in\n{text}");
}

//! The bounded m×n board: step it, compare it with the infinite one, and test a solution.
//!
//! `cargo run --release --example bounded`

use sparselife::Result;
use sparselife::bounded::{self, Board};

fn main() -> Result<()> {
    let mut rows = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
    let start = Board::from_rows(&rows)?;
    bounded::game_of_life(&mut rows)?;
    println!("{start} becomes {rows:?}");

    let report = bounded::compare(&start, 20)?;
    if let (Some(escape), Some(difference)) = (report.first_escape(), report.first_difference()) {
        let cells: Vec<String> = report.differing_cells().cells().map(|cell| cell.to_string()).collect();
        println!(
            "A cell escapes at generation {escape}; at {difference} the runs differ in {}",
            cells.join(", ")
        );
    }

    // On the smallest board the edges never matter, so the two runs end alike.
    if let Some(smallest) = report.smallest_board() {
        let (mut board, mut universe) =
            (Board::from_pattern(&start.to_pattern(), smallest)?, start.to_universe());
        board.advance(20)?;
        universe.advance(20)?;
        println!("Exact for 20 generations on {smallest}: {}", board.to_pattern() == universe.pattern());
    }

    if let Err(counterexample) = bounded::check(overwrites_too_soon) {
        println!("The checker finds the usual mistake:\n{counterexample}");
    }
    Ok(())
}

/// Wrong: it counts neighbours that already hold their next state.
#[expect(clippy::ptr_arg, reason = "the checker hands over a vector")]
fn overwrites_too_soon(board: &mut Vec<Vec<u8>>) {
    for row in 0..board.len() {
        for column in 0..board[row].len() {
            let rows = board.iter().take(row + 2).skip(row.saturating_sub(1));
            let block: u8 =
                rows.flat_map(|cells| cells.iter().take(column + 2).skip(column.saturating_sub(1))).sum();
            board[row][column] = u8::from(block == 3 || (block == 4 && board[row][column] == 1));
        }
    }
}

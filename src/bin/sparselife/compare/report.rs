//! What `compare` prints: sentences and a drawing, or JSON.

use std::io::{self, Write};

use sparselife::bounded::Comparison;
use sparselife::{Cell, Pattern, Rect};

use crate::terminal::{counted, grouped};

/// The most differing cells that a sentence lists.
const CELLS_IN_A_SENTENCE: usize = 8;

/// The largest board that is drawn: two of them fit 80 columns.
const SMALL_BOARD: u64 = 36;

pub(super) fn write_sentences(out: &mut dyn Write, comparison: &Comparison) -> io::Result<()> {
    let board = comparison.board();
    let last = grouped(comparison.generations());
    writeln!(out, "The board has {}.", describe(board))?;
    match comparison.first_escape() {
        Some(0) => writeln!(
            out,
            "The pattern starts with a live cell outside the board, so it escapes at generation 0."
        ),
        Some(escape) => {
            writeln!(out, "A live cell first escapes from the board at generation {}.", grouped(escape))
        }
        None => writeln!(out, "No live cell escapes from the board by generation {last}."),
    }?;
    match comparison.first_difference() {
        Some(difference) => {
            let difference = grouped(difference);
            let cells = list(&comparison.differing_cells());
            writeln!(
                out,
                "The two runs first differ inside the board at generation {difference}, in {cells}."
            )
        }
        None => writeln!(out, "The two runs agree inside the board up to generation {last}."),
    }?;
    match comparison.smallest_board() {
        Some(smallest) => writeln!(
            out,
            "The smallest board that is exact up to generation {last} has {}.",
            describe(smallest)
        ),
        None => writeln!(out, "There is no live cell, so every board is exact."),
    }?;
    if !board.is_empty() && board.width.max(board.height) <= SMALL_BOARD {
        write_side_by_side(out, comparison)?;
    }
    Ok(())
}

fn describe(board: Rect) -> String {
    let rows = counted(board.height, "row");
    let columns = counted(board.width, "column");
    format!("{rows} and {columns}, with its top-left cell at {}", board.top_left())
}

fn list(cells: &Pattern) -> String {
    let listed: Vec<String> = cells.cells().take(CELLS_IN_A_SENTENCE).map(|cell| cell.to_string()).collect();
    let more = match cells.population() - listed.len() as u128 {
        0 => String::new(),
        unlisted => format!(" and {} more", grouped(unlisted)),
    };
    format!("{}: {}{more}", counted(cells.population(), "cell"), listed.join(", "))
}

/// Draws the board in both runs, where they first differ or else at the end.
fn write_side_by_side(out: &mut dyn Write, comparison: &Comparison) -> io::Result<()> {
    let board = comparison.board();
    let bounded = comparison.bounded();
    let unbounded = comparison.unbounded();
    let row = |y: i64, own: &Pattern, other: &Pattern| -> String {
        let symbol = |cell| match (own.is_alive(cell), other.is_alive(cell)) {
            (true, true) => 'O',
            (true, false) => 'X',
            (false, _) => '.',
        };
        (0..board.width as i64).map(|column| symbol(Cell::new(board.x + column, y))).collect()
    };
    match comparison.first_difference() {
        Some(generation) => {
            writeln!(out, "\nGeneration {} (X is alive in that run alone):", grouped(generation))
        }
        None => writeln!(out, "\nGeneration {}:", grouped(comparison.generations())),
    }?;
    let width = (board.width as usize).max("bounded".len());
    writeln!(out, "  {:width$}   unbounded", "bounded")?;
    for y in board.y..board.y + board.height as i64 {
        writeln!(out, "  {:width$}   {}", row(y, bounded, unbounded), row(y, unbounded, bounded))?;
    }
    Ok(())
}

//! Making a failing board as small as possible.
//!
//! Each round tries simpler boards, and goes on from the first that fails. A round may mean starting a
//! program, so the boldest changes come first. The last round has tried removing each single row, column and
//! live cell.

use std::ops::Range;

use super::boards::filled;
use super::solution::Solution;
use super::{Counterexample, Rows};
use crate::bounded::CellValue;
use crate::bounded::rows::{Place, Shape};

/// A round's first batch is full at this many cells. It is small, since an early board is likely to fail.
const FIRST_BATCH_CELLS: usize = 1 << 16;

pub(super) fn smallest_failure<C: CellValue, E>(
    solution: &mut Solution<C, E>,
    mut smallest: Counterexample<C>,
) -> Result<Counterexample<C>, E> {
    loop {
        let board = smallest.board();
        let wrong_cell = smallest.wrong_cells().next();
        let close_ups = wrong_cell.map(|place| close_ups(board, place)).unwrap_or_default();
        let simpler_boards = close_ups.into_iter().chain(with_a_part_removed(board));
        match solution.try_until_failure(simpler_boards, FIRST_BATCH_CELLS)?.counterexample {
            Some(simpler) if simpler.fails_alone() => smallest = simpler,
            _ => return Ok(smallest),
        }
    }
}

/// A board is simpler than another if it has fewer cells, or as many and fewer of them alive.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    cells: usize,
    population: usize,
}

fn size<C: CellValue>(board: &[Vec<C>]) -> Size {
    let population = board.iter().flatten().filter(|&&cell| cell == C::ALIVE).count();
    Size { cells: Shape::unchecked(board).cells(), population }
}

/// Simpler boards in which only the 3×3 block around `wrong` is left alive, the simplest first.
///
/// The fault may depend on the distance to an edge, so each side is both cut off and left as it is.
fn close_ups<C: CellValue>(board: &[Vec<C>], wrong: Place) -> Vec<Rows<C>> {
    let shape = Shape::unchecked(board);
    let cuts = |centre: usize, length: usize| {
        let start = centre.saturating_sub(1);
        let end = length.min(centre + 2);
        [start..end, 0..end, start..length, 0..length]
    };
    let stays_alive = |row: usize, column: usize| {
        let is_near = row.abs_diff(wrong.row) <= 1 && column.abs_diff(wrong.column) <= 1;
        is_near && board[row][column] == C::ALIVE
    };
    let mut boards: Vec<Rows<C>> = Vec::new();
    for rows in cuts(wrong.row, shape.rows) {
        for columns in cuts(wrong.column, shape.columns) {
            let cut_shape = Shape { rows: rows.len(), columns: columns.len() };
            let cut = filled(cut_shape, |row, column| stays_alive(rows.start + row, columns.start + column));
            if size(&cut) < size(board) && !boards.contains(&cut) {
                boards.push(cut);
            }
        }
    }
    boards.sort_by_key(|board| size(board));
    boards
}

/// Some neighbouring rows or columns, or some live cells by their number in reading order.
enum Part {
    Rows(Range<usize>),
    Columns(Range<usize>),
    LiveCells(Range<usize>),
}

/// `board` with no live cells; then without each half of its rows, columns and live cells; then without each
/// quarter, and so on. At least one row and one column stay.
fn with_a_part_removed<C: CellValue>(board: &[Vec<C>]) -> impl Iterator<Item = Rows<C>> {
    let Shape { rows, columns } = Shape::unchecked(board);
    let population = size(board).population;
    let mut parts = Vec::new();
    if population > 0 {
        parts.push(Part::LiveCells(0..population));
    }
    let mut pieces = 2;
    while pieces / 2 < rows.max(columns).max(population) {
        parts.extend(divided(rows, pieces).map(Part::Rows));
        parts.extend(divided(columns, pieces).map(Part::Columns));
        parts.extend(divided(population, pieces).map(Part::LiveCells));
        pieces *= 2;
    }
    // Where rows or columns are alike, removing one gives the same board as removing the next.
    let mut previous = Vec::new();
    parts.into_iter().map(|part| without(board, part)).filter(move |simpler| {
        let is_new = *simpler != previous;
        previous.clone_from(simpler);
        is_new
    })
}

/// `0..total` in at most `pieces` ranges; or none, if half as many pieces were single items already.
fn divided(total: usize, pieces: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = if pieces / 2 < total { 0..total } else { 0..0 };
    let length = total.div_ceil(pieces).max(1);
    starts.step_by(length).map(move |start| start..total.min(start + length))
}

fn without<C: CellValue>(board: &[Vec<C>], part: Part) -> Rows<C> {
    let mut board = board.to_vec();
    match part {
        Part::Rows(rows) => {
            board.drain(rows);
        }
        Part::Columns(columns) => {
            for row in &mut board {
                row.drain(columns.clone());
            }
        }
        Part::LiveCells(numbers) => {
            let live_cells = board.iter_mut().flatten().filter(|cell| **cell == C::ALIVE);
            for cell in live_cells.take(numbers.end).skip(numbers.start) {
                *cell = C::DEAD;
            }
        }
    }
    board
}

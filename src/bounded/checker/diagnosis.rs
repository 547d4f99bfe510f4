//! Naming the mistakes of a solution that has failed.
//!
//! One small board fits many explanations. So the solution is given dozens of soups, and a mistake is
//! named only if it accounts for every cell of every answer. Square soups go first and by themselves, because
//! a solution that confuses rows with columns often crashes on any other shape.

use std::ops::RangeInclusive;

use super::boards::{next_generation, soups};
use super::imitation::Imitation;
use super::solution::Solution;
use super::{Counterexample, Mistake, Rows};
use crate::bounded::CellValue;
use crate::bounded::rows::Shape;
use crate::bounded::value::is_dead_or_alive;

/// The sides of the soups. On a shorter side a cell that wraps is its own neighbour, or the same neighbour
/// twice, and solutions with the same mistake differ in how they count that.
const SIDES: RangeInclusive<usize> = 3..=10;

const SQUARES_PER_SIDE: usize = 6;

/// The shapes on which a solution must fail, this way up or the other, to be called right only on squares.
const WIDE_SHAPES: [Shape; 3] =
    [Shape { rows: 3, columns: 7 }, Shape { rows: 5, columns: 10 }, Shape { rows: 7, columns: 9 }];

pub(super) fn mistakes<C: CellValue, E>(
    solution: &mut Solution<C, E>,
    counterexample: &Counterexample<C>,
) -> Result<Vec<Mistake>, E> {
    let squares = SIDES.flat_map(|side| [Shape { rows: side, columns: side }; SQUARES_PER_SIDE]);
    let Some(on_squares) = explain(solution, squares)? else { return Ok(Vec::new()) };

    if on_squares.is_empty() {
        let shape = Shape::unchecked(counterexample.board());
        let needs_squares = shape.rows != shape.columns && fails_unless_square(solution)?;
        return Ok(if needs_squares { vec![Mistake::SwapsRowsAndColumns] } else { Vec::new() });
    }
    // What a swap does on other shapes depends on the language, so the squares are all the evidence there is.
    if on_squares.contains(&Mistake::SwapsRowsAndColumns) {
        return Ok(on_squares);
    }
    // The other mistakes give wrong cells. They do not explain a crash.
    if counterexample.fault().is_some() {
        return Ok(Vec::new());
    }
    let all_shapes = SIDES.flat_map(|rows| SIDES.map(move |columns| Shape { rows, columns }));
    let is_confirmed = explain(solution, all_shapes)?.as_ref() == Some(&on_squares);
    Ok(if is_confirmed { on_squares } else { Vec::new() })
}

/// The mistakes that account for the answers to soups of these shapes: an empty list if the answers are right,
/// and `None` if nothing accounts for them.
fn explain<C: CellValue, E>(
    solution: &mut Solution<C, E>,
    shapes: impl Iterator<Item = Shape>,
) -> Result<Option<Vec<Mistake>>, E> {
    let boards: Vec<Rows<C>> = soups(shapes, 0).collect();
    let Some(answers) = solution.answers(&boards)? else { return Ok(None) };
    if answers == boards {
        return Ok(Some(vec![Mistake::ChangesNothing]));
    }
    if leaves_markers(&boards, &answers) {
        return Ok(Some(vec![Mistake::LeavesMarkers]));
    }
    let gives_the_same_answers = |imitation: &Imitation| {
        boards.iter().zip(&answers).all(|(board, answer)| imitation.answer(board) == *answer)
    };
    Ok(Imitation::all().into_iter().find(gives_the_same_answers).map(Imitation::mistakes))
}

/// Whether each cell's value follows from its old and its right new state, and some value is not 0 or 1.
fn leaves_markers<C: CellValue>(boards: &[Rows<C>], answers: &[Rows<C>]) -> bool {
    // Indexed by the old state, then by the new one.
    let mut values: [[Option<C>; 2]; 2] = [[None; 2]; 2];
    for (board, answer) in boards.iter().zip(answers) {
        let shape = Shape::unchecked(board);
        if !shape.is_shape_of(answer) {
            return false;
        }
        let next = next_generation(board);
        for (row, column) in shape.places() {
            let old_state = usize::from(board[row][column] == C::ALIVE);
            let new_state = usize::from(next[row][column] == C::ALIVE);
            let value = answer[row][column];
            if *values[old_state][new_state].get_or_insert(value) != value {
                return false;
            }
        }
    }
    values.into_iter().flatten().flatten().any(|value| !is_dead_or_alive(value))
}

/// Whether the solution fails in each of the [`WIDE_SHAPES`], or in each of them turned upright.
fn fails_unless_square<C: CellValue, E>(solution: &mut Solution<C, E>) -> Result<bool, E> {
    let tall_shapes = WIDE_SHAPES.map(|wide| Shape { rows: wide.columns, columns: wide.rows });
    Ok(fails_in_each(solution, WIDE_SHAPES)? || fails_in_each(solution, tall_shapes)?)
}

fn fails_in_each<C: CellValue, E>(solution: &mut Solution<C, E>, shapes: [Shape; 3]) -> Result<bool, E> {
    for shape in shapes {
        // Several soups, since a wrong solution may get one right by chance.
        let boards: Vec<Rows<C>> = soups([shape; 4], 0).collect();
        let right_answers = boards.iter().map(next_generation).collect();
        if solution.answers(&boards)? == Some(right_answers) {
            return Ok(false);
        }
    }
    Ok(true)
}

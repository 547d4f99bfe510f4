//! Drawing a counterexample as text.
//!
//! ```text
//!   board    expected    actual
//!   1  1     1  1        1  1
//!   1  0     1  1        1 [0]
//! ```

use std::ops::Range;

use super::Counterexample;
use crate::bounded::CellValue;
use crate::bounded::rows::{Place, Shape};

/// Of a larger board, only this much is drawn: around the first wrong cell, or else the first live one.
const MOST_SHOWN: Shape = Shape { rows: 12, columns: 9 };

/// The part of the board that is drawn.
struct Window {
    rows: Range<usize>,
    columns: Range<usize>,
}

/// The board, the right result and the actual one, with a caption where one is needed.
pub(super) fn side_by_side<C: CellValue>(example: &Counterexample<C>) -> String {
    let shape = Shape::unchecked(example.board());
    let first_live_cell = shape.places().find(|&(row, column)| example.board()[row][column] == C::ALIVE);
    let (row, column) = first_live_cell.unwrap_or_default();
    let centre = example.wrong_cells().next().unwrap_or(Place { row, column });
    let window = Window {
        rows: range_around(centre.row, MOST_SHOWN.rows, shape.rows),
        columns: range_around(centre.column, MOST_SHOWN.columns, shape.columns),
    };

    let mut panels = vec![
        panel("board", example.board(), example.board(), &window),
        panel("expected", example.expected(), example.expected(), &window),
    ];
    if let Some(actual) = example.actual_of_right_shape() {
        panels.push(panel("actual", actual, example.expected(), &window));
    }
    let mut lines = vec![String::new(); 1 + window.rows.len()];
    for panel in panels {
        let width = panel.iter().map(String::len).max().unwrap_or(0);
        for (line, part) in lines.iter_mut().zip(panel) {
            *line += &format!("{part:width$}   ");
        }
    }

    let caption = caption(example, &window);
    if !caption.is_empty() {
        lines.extend([String::new(), caption]);
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// Up to `most` indices below `length`, with `centre` as near to their middle as it can be.
fn range_around(centre: usize, most: usize, length: usize) -> Range<usize> {
    let end = (centre.saturating_sub(most / 2) + most).min(length);
    end.saturating_sub(most)..end
}

/// The title, and a line for each row of `cells`. Those that differ from `right` are in brackets.
fn panel<C: CellValue>(title: &str, cells: &[Vec<C>], right: &[Vec<C>], window: &Window) -> Vec<String> {
    let shown = cells[window.rows.clone()].iter().flat_map(|row| &row[window.columns.clone()]);
    let width = shown.map(|&cell| number(cell).len()).max().unwrap_or(1);
    let mut lines = vec![format!(" {title}")];
    for row in window.rows.clone() {
        let mut line = String::new();
        for column in window.columns.clone() {
            let cell = cells[row][column];
            let [open, close] = if cell == right[row][column] { [' ', ' '] } else { ['[', ']'] };
            line += &format!("{open}{:>width$}{close}", number(cell));
        }
        lines.push(line);
    }
    lines
}

/// The cell as a number, even if it is a `bool`.
fn number<C: CellValue>(cell: C) -> String {
    if cell == C::DEAD {
        "0".to_owned()
    } else if cell == C::ALIVE {
        "1".to_owned()
    } else {
        cell.to_string()
    }
}

fn caption<C: CellValue>(example: &Counterexample<C>, window: &Window) -> String {
    let shape = Shape::unchecked(example.board());
    let mut sentences = Vec::new();
    if window.rows.len() < shape.rows || window.columns.len() < shape.columns {
        let corner = format!("row {}, column {}", window.rows.start, window.columns.start);
        sentences.push(format!("The board has {shape}. The part that is drawn starts at {corner}."));
    }
    if let Some(Place { row, column }) = example.wrong_cells().next() {
        sentences.push(match example.wrong_cells().count() {
            1 => format!("The cell in brackets is wrong: row {row}, column {column}."),
            count => {
                format!("{count} cells are wrong, and in brackets. The first is row {row}, column {column}.")
            }
        });
    } else if let Some(actual) = example.actual() {
        let actual_shape = Shape::unchecked(actual);
        sentences.push(if actual_shape.is_shape_of(actual) {
            format!("The result has the wrong shape: {actual_shape}, where the board has {shape}.")
        } else {
            "The result has the wrong shape: its rows differ in length.".to_owned()
        });
    }
    sentences.join("\n")
}

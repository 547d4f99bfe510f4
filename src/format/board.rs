//! Boards as nested arrays of 0 and 1, whose top-left cell is (0, 0).
//!
//! The depth is fixed at two, so the parser is two loops and no input can exhaust the stack.

use super::draft::Draft;
use super::pen::Pen;
use super::plaintext::for_each_cell;
use super::sink::Sink;
use super::source::Source;
use crate::error::quoted;
use crate::limits::Budget;
use crate::quadtree::Tree;
use crate::{Cell, ErrorKind, Pattern, Rect, Result};

pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Tree> {
    let mut pen = Pen::new(draft);
    let mut width = None;
    let height = read_array(source, |source, row| {
        let place = source.place();
        let length = read_array(source, |source, column| pen.run(1, read_cell(source, row, column)?))?;
        let width = *width.get_or_insert(length);
        if length != width {
            let column = length.min(width);
            let message = format!(
                "the board is ragged at row {row}, column {column}: this row has length {length}, \
                 but row 0 has length {width}"
            );
            return Err(place.error(ErrorKind::InvalidBoard, message).at_cell(cell(row, column)));
        }
        pen.down(1)
    })?;
    draft.board = Some(Rect::new(0, 0, width.unwrap_or(0), height));
    pen.finish()
}

/// Reads an array, which may end in a comma, and returns its length. `read_element` gets the index.
fn read_array(
    source: &mut Source<'_>,
    mut read_element: impl FnMut(&mut Source<'_>, u64) -> Result<()>,
) -> Result<u64> {
    if !source.accept("[")? {
        return Err(source.unexpected("'[' to start a row, as in [[0,1],[1,0]]"));
    }
    let mut length = 0;
    while source.skip_whitespace()? != Some(b']') {
        read_element(source, length)?;
        length += 1;
        match source.skip_whitespace()? {
            Some(b',') => source.pass(1),
            Some(b']') => break,
            _ => return Err(source.unexpected("',' or ']'")),
        }
    }
    source.pass(1);
    Ok(length)
}

#[inline]
fn read_cell(source: &mut Source<'_>, row: u64, column: u64) -> Result<bool> {
    const LONGEST_SHOWN: usize = 24;
    let in_value = |byte: &&u8| byte.is_ascii_graphic() && !b"[],".contains(byte);
    let ahead = source.ahead(LONGEST_SHOWN)?;
    let value = &ahead[..ahead.iter().take(LONGEST_SHOWN).take_while(in_value).count()];
    match *value {
        // Numerical programs write `1.0` or `1.`.
        [digit @ (b'0' | b'1')] | [digit @ (b'0' | b'1'), b'.'] | [digit @ (b'0' | b'1'), b'.', b'0'] => {
            let length = value.len();
            source.pass(length);
            Ok(digit == b'1')
        }
        [] => Err(source.unexpected("0 or 1")),
        _ => {
            let value = quoted(&String::from_utf8_lossy(value));
            let message = format!("row {row}, column {column} of the board holds {value}; expected 0 or 1");
            Err(source.place().error(ErrorKind::InvalidBoard, message).at_cell(cell(row, column)))
        }
    }
}

fn cell(row: u64, column: u64) -> Cell {
    Cell::new(column.cast_signed(), row.cast_signed())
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

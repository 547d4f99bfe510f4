//! Coordinates in brackets, as Python prints a set or a list of cells: `{(1, 0), (2, 1)}`.

use super::ambiguous;
use super::arrays::{Brackets, skip_comma};
use super::pairs::{is_table_row, pair};
use crate::format::draft::Draft;
use crate::format::pen::Pen;
use crate::format::source::{Place, Source};
use crate::quadtree::Tree;
use crate::{Cell, Result};

/// Room for two 64-bit numbers, with their brackets and some spaces.
const LONGEST_TUPLE: usize = 64;

/// Whether a pair of numbers in round brackets comes next.
pub(super) fn starts_here(source: &mut Source<'_>) -> Result<bool> {
    Ok(tuple(source.ahead(LONGEST_TUPLE)?).is_some())
}

/// Reads the pairs inside the `outer` brackets, which opened at `start`.
pub(super) fn read(
    source: &mut Source<'_>,
    draft: &Draft<'_>,
    outer: Brackets,
    start: Place,
) -> Result<Tree> {
    let mut pen = Pen::new(draft);
    // Braces are a set, and a set has no order, as rows would need.
    let mut may_be_rows = outer == Brackets::SQUARE;
    while !outer.close(source)? {
        let Some((cell, length)) = tuple(source.ahead(LONGEST_TUPLE)?) else {
            return Err(source.unexpected("two whole numbers in brackets, as in (3, 4)"));
        };
        may_be_rows &= is_table_row(cell);
        pen.dot(cell)?;
        source.pass_lines(length)?;
        skip_comma(source)?;
    }
    if may_be_rows {
        let advice = "write rows in square brackets, or coordinates a pair to a line";
        return Err(ambiguous(start, "rows of two cells", "a list of coordinates", advice));
    }
    pen.finish()
}

/// The pair at the start of `text`, and its length.
fn tuple(text: &[u8]) -> Option<(Cell, usize)> {
    let inside = text.strip_prefix(b"(")?;
    let end = inside.iter().take(LONGEST_TUPLE - 1).position(|&byte| byte == b')')?;
    Some((pair(str::from_utf8(&inside[..end]).ok()?)?, end + "()".len()))
}

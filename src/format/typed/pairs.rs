//! Coordinates: `x y`, `x,y` or `(x, y)`, a pair to a line.

use super::alphabet::unquoted;
use super::ambiguous;
use super::fields::{SEPARATORS, without_ending};
use super::lines::TextLine;
use crate::format::draft::Draft;
use crate::format::pen::Pen;
use crate::quadtree::Tree;
use crate::{Cell, ErrorKind, Result};

/// Reads `lines` if they are coordinates. The `title` may name the two columns.
pub(super) fn read(
    lines: &[TextLine<'_>],
    title: Option<TextLine<'_>>,
    draft: &mut Draft<'_>,
) -> Result<Option<Tree>> {
    let order = title.and_then(|title| Order::named_by(title.text));
    let mut rows = lines.iter().filter(|line| !without_ending(line.text).is_empty());
    let mut top = rows.clone();
    if let (Some(first), Some(_)) = (top.next(), top.clone().next())
        && without_ending(first.text).parse() == Ok(top.clone().count())
    {
        // This line counts the pairs.
        rows = top;
    }
    let Some(first) = rows.clone().next() else { return Ok(None) };
    if order.is_none() && !are_coordinates(first, rows.clone().skip(1))? {
        return Ok(None);
    }
    let mut pen = Pen::new(draft);
    for row in rows {
        draft.control.check()?;
        let Some(Cell { x, y }) = pair(row.text) else {
            return Err(row.start().error(ErrorKind::Syntax, "expected two whole numbers, x and y"));
        };
        let cell = if order == Some(Order::RowFirst) { Cell::new(y, x) } else { Cell::new(x, y) };
        pen.dot(cell).map_err(|error| row.start().mark(error))?;
    }
    pen.finish().map(Some)
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    ColumnFirst,
    RowFirst,
}

impl Order {
    fn named_by(title: &str) -> Option<Order> {
        let title = title.to_lowercase();
        let mut names = words(&title);
        match (names.next()?, names.next()?, names.next()) {
            ("x", "y", None) | ("col" | "column" | "c", "row" | "r", None) => Some(Order::ColumnFirst),
            ("y", "x", None) | ("row" | "r", "col" | "column" | "c", None) => Some(Order::RowFirst),
            _ => None,
        }
    }
}

/// Tells coordinates from a table of two columns, which has only 0 and 1.
fn are_coordinates<'a>(
    first: &TextLine<'_>,
    others: impl Iterator<Item = &'a TextLine<'a>> + Clone,
) -> Result<bool> {
    let Some(first_pair) = pair(first.text) else { return Ok(false) };
    let pairs = others.map(|row| pair(row.text));
    let is_table_row = |cell: Cell| matches!((cell.x, cell.y), (0 | 1, 0 | 1));
    if !pairs.clone().all(|pair| pair.is_some()) {
        return Ok(false);
    } else if first.text.contains('(') || !pairs.clone().flatten().all(is_table_row) {
        return Ok(true);
    } else if is_table_row(first_pair) {
        return Ok(false);
    }
    let height = pairs.clone().count() as i64;
    if first_pair != Cell::new(height, 2) && first_pair != Cell::new(2, height) || height == 0 {
        return Ok(true);
    }
    // A list of cells would not name one twice.
    let count = |cell: Cell| pairs.clone().filter(|&other| other == Some(cell)).count();
    if height > 4 || pairs.clone().flatten().any(|cell| count(cell) > 1) {
        return Ok(false);
    }
    let advice = "remove the size, or write x,y above the coordinates";
    Err(ambiguous(first.start(), "the size of a table of two columns", "a cell's coordinates", advice))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap =
        |symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol) || "()".contains(symbol);
    text.split(is_gap).filter(|word| !word.is_empty()).map(unquoted)
}

fn pair(text: &str) -> Option<Cell> {
    // `01` is two cells, not a number.
    let number = |word: &str| word.parse().ok().filter(|_| word == "0" || !word.starts_with('0'));
    let mut words = words(text);
    let cell = Cell::new(number(words.next()?)?, number(words.next()?)?);
    let has_empty_field = text.trim_start().starts_with(SEPARATORS) || without_ending(text).contains(",,");
    (words.next().is_none() && !has_empty_field).then_some(cell)
}

//! Coordinates: `x y`, `x,y` or `(x, y)`, a pair to a line.

use super::alphabet::unquoted;
use super::ambiguous;
use super::fields::{SEPARATORS, without_ending};
use super::lines::TextLine;
use crate::error::quoted;
use crate::format::draft::Draft;
use crate::format::pen::Pen;
use crate::quadtree::Tree;
use crate::{Cell, ErrorKind, Result};

/// Reads `lines` if they are coordinates. The `header` may name the two columns.
pub(super) fn read(
    lines: &[TextLine<'_>],
    header: Option<TextLine<'_>>,
    draft: &mut Draft<'_>,
) -> Result<Option<Tree>> {
    let columns = header.and_then(|header| Columns::named_by(header.text));
    let mut rows = lines.iter().filter(|line| !without_ending(line.text).is_empty());
    if starts_with_count(rows.clone()) {
        rows.next();
    }
    let Some(first) = rows.clone().next() else { return Ok(None) };
    if columns.is_none() {
        if !are_coordinates(first, rows.clone().skip(1))? {
            return Ok(None);
        }
        header.as_ref().map_or(Ok(()), check_unknown_names)?;
    }
    let columns = columns.unwrap_or_default();
    let mut pen = Pen::new(draft);
    for row in rows {
        draft.control.check()?;
        let Some(cell) = columns.cell(row.text) else {
            return Err(row.start().error(ErrorKind::Syntax, "expected two whole numbers, x and y"));
        };
        pen.dot(cell).map_err(|error| row.start().mark(error))?;
    }
    pen.finish().map(Some)
}

/// Whether the first of `rows` is the number of the others.
fn starts_with_count<'a>(mut rows: impl Iterator<Item = &'a TextLine<'a>>) -> bool {
    let count = rows.next().and_then(|first| without_ending(first.text).parse().ok());
    count.is_some_and(|count: usize| count > 0 && count == rows.count())
}

/// Where on a line the coordinates are.
#[derive(Clone, Copy, Default)]
struct Columns {
    /// Whether the line starts with its own number, as pandas and R write it.
    is_numbered: bool,
    is_row_first: bool,
}

impl Columns {
    fn named_by(header: &str) -> Option<Columns> {
        let header = header.trim_start_matches(['#', '!', '%', '/']).to_lowercase();
        let mut names = words(&header);
        let is_row_first = match (names.next()?, names.next()?, names.next()) {
            ("x", "y", None) | ("col" | "column" | "c", "row" | "r", None) => false,
            ("y", "x", None) | ("row" | "r", "col" | "column" | "c", None) => true,
            _ => return None,
        };
        let is_numbered = header.trim_start_matches('"').starts_with([',', ';']);
        Some(Columns { is_numbered, is_row_first })
    }

    fn cell(self, line: &str) -> Option<Cell> {
        let text = if self.is_numbered { line.split_once([',', ';'])?.1 } else { line };
        let Cell { x: first, y: second } = pair(text)?;
        Some(if self.is_row_first { Cell::new(second, first) } else { Cell::new(first, second) })
    }
}

/// Refuses a header such as `i,j` or `year,count`, which does not say which column is which.
fn check_unknown_names(header: &TextLine<'_>) -> Result<()> {
    let text = without_ending(header.text);
    let are_names = words(text).all(|word| word.starts_with(char::is_alphabetic));
    if text.contains(SEPARATORS)
        && !text.starts_with(['#', '!', '%', '/'])
        && words(text).count() == 2
        && are_names
    {
        let message =
            format!("the columns are called {}; for coordinates, expected x,y or row,column", quoted(text));
        return Err(header.start().error(ErrorKind::Syntax, message));
    }
    Ok(())
}

/// Tells coordinates from a table of two columns, which has only 0 and 1.
fn are_coordinates<'a>(
    first: &TextLine<'_>,
    others: impl Iterator<Item = &'a TextLine<'a>> + Clone,
) -> Result<bool> {
    let Some(first_pair) = pair(first.text) else { return Ok(false) };
    if !others.clone().all(|row| pair(row.text).is_some()) {
        return Ok(false);
    }
    let pairs = others.filter_map(|row| pair(row.text));
    if first.text.contains('(') || !pairs.clone().all(is_table_row) {
        return Ok(true);
    } else if is_table_row(first_pair) {
        return Ok(false);
    }
    // Only the first line has another number, so that may be the size of a table.
    let height = pairs.clone().count() as i64;
    let is_size = height > 0 && [Cell::new(height, 2), Cell::new(2, height)].contains(&first_pair);
    // A list of cells would not name one twice, and there are only four of 0 and 1.
    let is_repeated = |cell: Cell| pairs.clone().filter(|&other| other == cell).count() > 1;
    if height > 4 || pairs.clone().any(is_repeated) {
        return Ok(false);
    } else if !is_size {
        return Ok(true);
    }
    let advice = "remove the size, or write x,y above the coordinates";
    Err(ambiguous(first.start(), "the size of a table of two columns", "a cell's coordinates", advice))
}

/// Whether the two numbers could also be a row of two cells.
pub(super) fn is_table_row(cell: Cell) -> bool {
    matches!((cell.x, cell.y), (0 | 1, 0 | 1))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap =
        |symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol) || "()".contains(symbol);
    text.split(is_gap).map(unquoted).filter(|word| !word.is_empty())
}

/// The two numbers that `text` is.
pub(super) fn pair(text: &str) -> Option<Cell> {
    let mut words = words(text);
    let cell = Cell::new(whole_number(words.next()?)?, whole_number(words.next()?)?);
    if words.next().is_some() {
        return None;
    }
    let has_empty_field = text.trim_start().starts_with(SEPARATORS) || without_ending(text).contains(",,");
    (!has_empty_field).then_some(cell)
}

/// Reads `12`, or the `12.0` and `1.2e+01` of a numerical program.
fn whole_number(word: &str) -> Option<i64> {
    // Beyond this, floating-point numbers have been rounded.
    const LARGEST_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    // `01` is two cells and `.1` is a part of a picture.
    if matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..] | [b'.', ..]) {
        return None;
    }
    word.parse().ok().or_else(|| {
        let number: f64 = word.parse().ok()?;
        (number.fract() == 0.0 && number.abs() < LARGEST_EXACT).then_some(number as i64)
    })
}

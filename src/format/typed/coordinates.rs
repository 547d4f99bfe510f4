//! Coordinates, a cell to a line: `x y`, `x,y` or `(x, y)`.
//!
//! The number of cells may stand above them. A header may name the columns, and then there may be more of them:
//! one that numbers the lines, and one that says whether the cell is alive.

use super::lines::TextLine;
use super::page::Page;
use super::rows::{Found, ambiguous};
use crate::error::quoted;
use crate::format::draft::Draft;
use crate::format::pen::Pen;
use crate::format::settings::plain;
use crate::format::words::{SEPARATORS, unpadded, unquoted, whole_number, word_state};
use crate::{Cell, Error, ErrorKind, Result};

const X_NAMES: [&str; 4] = ["x", "col", "column", "c"];
const Y_NAMES: [&str; 3] = ["y", "row", "r"];
const STATE_NAMES: [&str; 6] = ["alive", "isalive", "live", "state", "value", "on"];
const INDEX_NAMES: [&str; 3] = ["", "id", "index"];

/// Which of the fields of a cell is which.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    x: usize,
    y: usize,
    state: Option<usize>,
    count: usize,
}

impl Columns {
    const PAIR: Self = Self { x: 0, y: 1, state: None, count: 2 };

    /// The columns with these `names`, or `None` if x and y are not among them.
    pub(super) fn named<'a>(names: impl Iterator<Item = &'a str>) -> Option<Result<Self>> {
        // A board whose columns are called a to z has an x and a y too.
        const MOST_COLUMNS: usize = 5;
        let names: Vec<String> = names.take(MOST_COLUMNS + 1).map(plain).collect();
        let position =
            |known: &[&str]| names.iter().position(|name| known.contains(&name.trim_start_matches("cell")));
        let (x, y) = position(&X_NAMES).zip(position(&Y_NAMES)).filter(|_| names.len() <= MOST_COLUMNS)?;
        let state = position(&STATE_NAMES);
        let is_known = |index| [Some(x), Some(y), state, position(&INDEX_NAMES)].contains(&Some(index));
        Some(match (0..names.len()).find(|&index| !is_known(index)) {
            Some(index) => {
                let message =
                    format!("beside x and y there is {}; expected alive or id", quoted(&names[index]));
                Err(Error::new(ErrorKind::Syntax, message))
            }
            None => Ok(Self { x, y, state, count: names.len() }),
        })
    }

    /// Draws the cell that `fields` give, unless they say that it is dead.
    pub(super) fn draw(self, fields: &[impl AsRef<str>], pen: &mut Pen) -> Result<()> {
        let number = |index: usize| whole_number(unquoted(fields.get(index)?.as_ref()));
        let Some((x, y)) = number(self.x).zip(number(self.y)).filter(|_| fields.len() == self.count) else {
            return Err(Error::new(
                ErrorKind::Syntax,
                "expected two whole numbers, x and y, and what the header names",
            ));
        };
        let state = self.state.map_or("1", |index| fields[index].as_ref());
        match word_state(state) {
            Some(true) => pen.dot(Cell::new(x, y)),
            Some(false) => Ok(()),
            None => {
                Err(Error::new(ErrorKind::Syntax, format!("the state is {}; expected 0 or 1", quoted(state))))
            }
        }
    }
}

/// Reads the rows of `page` if they are coordinates.
pub(super) fn read(page: &Page<'_, '_>, draft: &Draft<'_>) -> Result<Option<Found>> {
    let mut rows = page.rows.iter().filter(|line| !unpadded(line.text).is_empty());
    let count = rows.clone().next().and_then(|first| unpadded(first.text).parse::<usize>().ok());
    if count.is_some_and(|count| count > 0 && count == rows.clone().skip(1).count()) {
        rows.next();
    }
    let Some(first) = rows.clone().next() else { return Ok(None) };
    let named = page.last_words.map(|header| header_columns(&header, first)).transpose()?.flatten();
    if named.is_none() && !are_pairs(first, rows.clone().skip(1))? {
        return Ok(None);
    }
    if let Some(header) = page.last_words.filter(|_| named.is_none()) {
        check_unknown_names(&header)?;
    }
    if named.is_none() && count.is_none() && page.size.is_none() {
        check_first_is_a_cell(first, rows.clone().skip(1))?;
    }
    if count.is_none() {
        check_last_is_a_cell(rows.clone())?;
    }

    let mut pen = Pen::new(draft);
    for row in rows {
        draft.control.check()?;
        let fields: Vec<&str> = words(row.text).collect();
        named.unwrap_or(Columns::PAIR).draw(&fields, &mut pen).map_err(|error| row.start().mark(error))?;
    }
    Ok(Some(Found::coordinates(pen.finish()?)))
}

/// The columns that `header` names. pandas and R leave the column that numbers the lines without a name.
fn header_columns(header: &TextLine<'_>, first_row: &TextLine<'_>) -> Result<Option<Columns>> {
    let names = words(header.text.trim_start_matches(['#', '!', '%', '/']));
    let is_numbered = names.clone().count() + 1 == words(first_row.text).count();
    let columns = Columns::named(is_numbered.then_some("").into_iter().chain(names.clone()));
    // `Row 3, column 5` is a title.
    let is_header = names.clone().all(|name| name.starts_with(char::is_alphabetic));
    let has_as_many = is_numbered || names.count() == words(first_row.text).count();
    columns
        .filter(|columns| is_header && (has_as_many || columns.is_ok()))
        .transpose()
        .map_err(|error| header.start().mark(error))
}

/// Refuses a header such as `i,j` or `year,count`, which does not say which column is which.
fn check_unknown_names(header: &TextLine<'_>) -> Result<()> {
    let text = unpadded(header.text);
    let are_two_names =
        words(text).count() == 2 && words(text).all(|word| word.starts_with(char::is_alphabetic));
    if are_two_names && text.contains(SEPARATORS) && !text.starts_with(['#', '!', '%', '/']) {
        let message =
            format!("the columns are called {}; for coordinates, expected x,y or row,column", quoted(text));
        return Err(header.start().error(ErrorKind::Syntax, message));
    }
    Ok(())
}

/// Tells pairs from a table of two columns, which has only 0 and 1 below its size.
fn are_pairs<'a>(
    first: &TextLine<'_>,
    others: impl Iterator<Item = &'a TextLine<'a>> + Clone,
) -> Result<bool> {
    let is_table_row = |cell: Cell| matches!((cell.x, cell.y), (0 | 1, 0 | 1));
    // Two lines that no table has show a list, so that any other line is reported as a mistake in one.
    let mut large_pairs =
        others.clone().take(100).filter_map(|row| pair(row.text)).filter(|&cell| !is_table_row(cell));
    if large_pairs.nth(1).is_some() && others.clone().all(|row| words(row.text).nth(2).is_none()) {
        return Ok(true);
    }
    let Some(first_pair) = pair(first.text) else { return Ok(false) };
    if !others.clone().all(|row| is_pair(row.text)) {
        return Ok(false);
    }
    let pairs = others.filter_map(|row| pair(row.text));
    if first.text.contains('(') || !pairs.clone().all(is_table_row) {
        return Ok(true);
    }
    // A list of cells would not name one twice, and there are only four of 0 and 1.
    let is_repeated = |cell: Cell| pairs.clone().filter(|&other| other == cell).count() > 1;
    Ok(!is_table_row(first_pair) && pairs.clone().count() <= 4 && !pairs.clone().any(is_repeated))
}

/// Refuses a first line that may be the size of a board, because all the other cells would lie on that board.
fn check_first_is_a_cell<'a>(
    first: &TextLine<'_>,
    others: impl Iterator<Item = &'a TextLine<'a>> + Clone,
) -> Result<()> {
    let cells = others.filter_map(|row| pair(row.text));
    let Some(size) = pair(first.text).filter(|_| !first.text.contains('(') && cells.clone().next().is_some())
    else {
        return Ok(());
    };
    let fit = |start: i64, width: i64, height: i64| {
        let is_within = |at: i64, side: i64| at >= start && at - start < side;
        cells.clone().all(|cell| is_within(cell.x, width) && is_within(cell.y, height))
    };
    let fit_in_either_order = |start| fit(start, size.x, size.y) || fit(start, size.y, size.x);
    // Counted from 1, a cell may lie in the last row and column. It is likely that cell if it has a neighbour.
    let has_neighbour = cells.clone().any(|cell| cell.x.abs_diff(size.x).max(cell.y.abs_diff(size.y)) <= 1);
    if fit_in_either_order(0) || (fit_in_either_order(1) && !has_neighbour) {
        let advice = "remove a size, or write x,y above the coordinates";
        return Err(ambiguous(
            first.start(),
            "the size of a table or a board",
            "a cell's coordinates",
            advice,
        ));
    }
    Ok(())
}

/// Refuses a last line that may only mark the end, as `-1 -1` does below numbers that are all larger.
fn check_last_is_a_cell<'a>(
    mut rows: impl DoubleEndedIterator<Item = &'a TextLine<'a>> + Clone,
) -> Result<()> {
    let Some(last) = rows.next_back() else { return Ok(()) };
    let Some(mark) = pair(last.text).filter(|cell| cell.x == cell.y && cell.x <= 0) else { return Ok(()) };
    let is_larger = |row: &TextLine<'_>| pair(row.text).is_some_and(|cell| cell.x.min(cell.y) > mark.x);
    if rows.clone().next().is_some() && rows.all(is_larger) {
        let advice = "remove a mark, or move the cell to another line";
        return Err(ambiguous(
            last.start(),
            "a mark for the end of the list",
            "a cell's coordinates",
            advice,
        ));
    }
    Ok(())
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap =
        |symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol) || "()".contains(symbol);
    text.split(is_gap).map(unquoted).filter(|word| !word.is_empty())
}

pub(super) fn is_pair(text: &str) -> bool {
    pair(text).is_some()
}

/// The two numbers that `text` is.
fn pair(text: &str) -> Option<Cell> {
    let mut words = words(text);
    let cell = Cell::new(whole_number(words.next()?)?, whole_number(words.next()?)?);
    words.next().is_none().then_some(cell)
}

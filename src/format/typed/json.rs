//! JSON that holds a board or a list of cells. `serde_json` parses it.
//!
//! ```text
//!   {"rule": "B36/S23", "board": [[0, 1], [1, 1]]}      rows, pairs or strings, in objects of any depth
//!   [{"x": 1, "y": 0}, {"x": 2, "y": 1}]                an object for each cell
//! ```
//!
//! The fields of the objects round the board are statements about it. Those of other objects are
//! [mentions](Weight).

use std::io;

use serde::Deserialize;
use serde_json::Value;

use super::coordinates::Columns;
use super::lists::{Hint, Lists, names_coordinates};
use super::rows::{Found, Rows, ambiguous};
use crate::error::quoted;
use crate::format::Warning;
use crate::format::bytes::is_line_end;
use crate::format::draft::Draft;
use crate::format::pen::Pen;
use crate::format::settings::{Weight, plain};
use crate::format::source::{Place, Source};
use crate::format::style::Punctuation;
use crate::format::words::is_row_of_symbols;
use crate::limits::{Buffer, Claim};
use crate::{Error, ErrorKind, Rect, Result};

const WHAT: &str = "the text of the JSON";

/// An array with one of these names is the board, whatever other arrays there are.
const BOARD_NAMES: [&str; 8] = ["board", "grid", "cells", "rows", "matrix", "state", "alive", "input"];

/// Reads one JSON value, from its first bracket to its last.
pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Found> {
    let start = source.place();
    // Python prints a dictionary with single quotes.
    let quote = source.ahead(1)?.iter().copied().find(|byte| b"\"'".contains(byte)).unwrap_or(b'"');
    let mut feed = Feed {
        source,
        quote,
        text: Buffer::new(draft.budget, WHAT),
        values: Claim::new(draft.budget),
        size: 0,
    };
    let root = Value::deserialize(&mut serde_json::Deserializer::from_reader(&mut feed));
    let root = root.map_err(|error| match error {
        _ if error.is_io() => io::Error::from(error).into(),
        _ if error.is_eof() => feed.source.unexpected("the rest of the JSON, up to its '}' or ']'"),
        // Its own line and column count from the start of the JSON, and not from that of the file.
        _ => Error::new(
            ErrorKind::Syntax,
            format!("in JSON, {}", error.to_string().split(" at line").next().unwrap_or("")),
        ),
    })?;

    // Of two fields with one name, only the last is kept. Each field has a colon, so that shows in their number.
    let colons = |text: &[u8]| text.iter().filter(|&&byte| byte == b':').count();
    if colons(&feed.text.bytes) > colons(root.to_string().as_bytes()) {
        return Err(start.error(ErrorKind::Syntax, "in JSON, an object has two fields with the same name"));
    }

    let mut arrays = Vec::new();
    find_arrays("", &root, &mut arrays);
    let place_of = |name: &str| {
        let before =
            String::from_utf8_lossy(&feed.text.bytes).split(&format!("{name:?}")).next().map(str::to_owned);
        Place::of_line(
            start.line + before.filter(|_| !name.is_empty()).unwrap_or_default().matches('\n').count() as u64,
        )
    };
    let (name, items) = choose_board(&arrays, start)?;
    if let Some((other, _)) = arrays.iter().find(|(_, other)| {
        !std::ptr::eq(*other, items) && other.iter().all(|item| is_cells(item) && !item.is_string())
    }) {
        draft.warn(Warning::MorePatterns(place_of(other).line));
    }
    let mut sides = Sides::default();
    read_fields(&root, items, &mut sides, start, draft);

    let may_be_pairs =
        names_coordinates(name) && (sides.width, sides.height) != (Some(2), Some(items.len() as u64));
    let place = place_of(name);
    let found = read_items(items, may_be_pairs, place, draft).map_err(|error| place.mark(error))?;
    Ok(Found { board: sides.board_for(&found).map_err(|error| start.mark(error))?, style: None, ..found })
}

/// Gives `serde_json` one byte at a time, so that the source stops where the JSON ends.
struct Feed<'a, 'b> {
    source: &'a mut Source<'b>,
    quote: u8,
    text: Buffer,
    /// The claim for the parsed values, and an estimate of their size.
    values: Claim,
    size: u128,
}

impl io::Read for Feed<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(target), Some(byte)) = (buffer.first_mut(), self.source.peek()?) else { return Ok(0) };
        *target = match byte {
            _ if is_line_end(byte) => b'\n',
            _ if byte == self.quote => b'"',
            _ => byte,
        };
        self.source.pass_lines(1)?;
        self.text.append(&[*target])?;
        // A value starts at each comma or bracket, in a list that may have room for as many again.
        self.size += match byte {
            b'{' => 1024,
            b'[' | b':' => 128,
            b',' => 64,
            _ => 3,
        };
        if self.size > self.values.bytes().into() {
            self.values.resize(self.size + 4096, WHAT)?;
        }
        Ok(1)
    }
}

/// Whether `item` is a row of cells, or is one cell with its coordinates.
fn is_cells(item: &Value) -> bool {
    match item {
        Value::Array(row) => row.iter().all(|cell| !cell.is_null()),
        Value::String(row) => is_row_of_symbols(row),
        Value::Object(fields) => Columns::named(fields.keys().map(String::as_str)).is_some(),
        _ => false,
    }
}

/// Collects the arrays that may be the board, each with the name of its field.
fn find_arrays<'a>(name: &'a str, value: &'a Value, arrays: &mut Vec<(&'a str, &'a [Value])>) {
    match value {
        Value::Array(items) if items.first().is_some_and(|first| first.is_array() || is_cells(first)) => {
            arrays.push((name, items));
        }
        Value::Array(items) => items.iter().for_each(|item| find_arrays(name, item, arrays)),
        Value::Object(fields) => fields.iter().for_each(|(name, field)| find_arrays(name, field, arrays)),
        _ => {}
    }
}

/// The only array, or the only one with a board's name. Of several with the same name it is the first.
fn choose_board<'a>(arrays: &[(&'a str, &'a [Value])], start: Place) -> Result<(&'a str, &'a [Value])> {
    let is_named = |name: &str| BOARD_NAMES.contains(&plain(name).as_str());
    let has_named = arrays.iter().any(|(name, _)| is_named(name));
    let mut candidates = arrays.iter().filter(|(name, _)| is_named(name) == has_named);
    let Some(&(name, items)) = candidates.next() else {
        let message = "not a pattern: found JSON with no rows such as [[0,1],[1,0]], and no list of cells";
        return Err(start.error(ErrorKind::Syntax, message));
    };
    if let Some((other, _)) = candidates.find(|(other, _)| *other != name) {
        let [one, other] = [name, other].map(|name| format!("the board in {}", quoted(name)));
        return Err(ambiguous(start, &one, &other, "call just one of them \"board\""));
    }
    Ok((name, items))
}

/// Takes in the fields of all the objects in `value`, and tells whether the `board` is in it.
fn read_fields(
    value: &Value,
    board: &[Value],
    sides: &mut Sides,
    place: Place,
    draft: &mut Draft<'_>,
) -> bool {
    let mut holds_board = |value: &Value| read_fields(value, board, sides, place, draft);
    let fields = match value {
        Value::Array(items) if std::ptr::eq(&items[..], board) => return true,
        Value::Array(items) => return items.iter().filter(|item| holds_board(item)).count() > 0,
        Value::Object(fields) => fields,
        _ => return false,
    };
    let others: Vec<_> = fields.iter().filter(|(_, field)| !holds_board(field)).collect();
    let weight = if others.len() < fields.len() { Weight::Statement } else { Weight::Mention };
    for (name, field) in others {
        let text = if field.is_object() {
            "{…}".into()
        } else {
            field.as_str().map_or_else(|| field.to_string(), String::from)
        };
        let is_setting = draft.settings.read_field(name, &text, weight, place);
        match (plain(name).trim_start_matches("num").trim_start_matches('n'), weight) {
            ("width" | "w" | "columns" | "cols", Weight::Statement) => sides.width = text.parse().ok(),
            ("height" | "h" | "rows", Weight::Statement) => sides.height = text.parse().ok(),
            _ if !is_setting => draft.left_out = Some("the other fields of its JSON"),
            _ => {}
        }
    }
    weight == Weight::Statement
}

fn read_items(items: &[Value], may_be_pairs: bool, place: Place, draft: &Draft<'_>) -> Result<Found> {
    let unlike = || Error::new(ErrorKind::Syntax, "the items of the board's array are not all of one kind");
    if items[0].is_object() {
        let mut pen = Pen::new(draft);
        for item in items {
            let fields = item.as_object().ok_or_else(unlike)?;
            let columns = Columns::named(fields.keys().map(String::as_str)).ok_or_else(unlike)??;
            let values: Vec<String> = fields.values().map(Value::to_string).collect();
            columns.draw(&values, &mut pen)?;
        }
        return Ok(Found::coordinates(pen.finish()?));
    }
    let mut lists = Lists::new(Rows::new(draft, items.iter().filter_map(Value::as_str)), draft);
    for item in items {
        draft.control.check()?;
        match item {
            Value::Array(row) => {
                row.iter().try_for_each(|cell| lists.push(cell.to_string().as_bytes(), place))?
            }
            Value::String(row) => lists.rows.push_symbols(row)?,
            _ => return Err(unlike()),
        }
        lists.end_list(place)?;
    }
    let hint = if may_be_pairs { Hint::MayBeCoordinates } else { Hint::None };
    lists.finish(hint, place, [Punctuation::between(""), Punctuation::between("")], draft)
}

/// The size that the objects round a board give.
#[derive(Default)]
struct Sides {
    width: Option<u64>,
    height: Option<u64>,
}

impl Sides {
    /// The board that was `found`, if these are its sides. Coordinates become a board if both sides are given.
    fn board_for(&self, found: &Found) -> Result<Option<Rect>> {
        let Some(board) = found.board.or(self.width.zip(self.height).map(|(w, h)| Rect::new(0, 0, w, h)))
        else {
            return Ok(None);
        };
        let Rect { width, height, .. } = board;
        let fault = match (self.width, self.height, found.tree.bounds().map(|bounds| bounds.to_rect())) {
            (Some(stated), _, _) if stated != width => format!("the object gives the width {stated}"),
            (_, Some(stated), _) if stated != height => format!("the object gives the height {stated}"),
            (_, _, Some(bounds)) if !board.contains_rect(bounds) => format!("the cells cover {bounds}"),
            _ => return Ok(Some(board)),
        };
        Err(Error::new(
            ErrorKind::InvalidBoard,
            format!("{fault}, but its board is {height} high and {width} wide"),
        ))
    }
}

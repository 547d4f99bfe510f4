//! The program text around nested arrays, such as `int[][] board =` or `np.array(…, dtype=int);`.
//!
//! Only what cannot change the cells is passed over. So `np.rot90(` before the arrays is an error, and so is
//! `.T` or `* 3` after them.

use super::alphabet::symbol_state;
use super::expression;
use super::object::{self, Sides};
use crate::format::draft::Draft;
use crate::format::sample::{Sample, after};
use crate::format::source::{Source, is_line_end};
use crate::{ErrorKind, Rect, Result};

/// The bracket that closes `opening`, if that is a bracket.
pub(super) fn closing(opening: u8) -> Option<u8> {
    match opening {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

fn is_comment(text: &[u8]) -> bool {
    matches!(text, [b'#' | b'%', ..] | [b'/', b'/', ..])
}

/// The number of bytes before the board's first bracket, if the sample has nested arrays.
pub(in crate::format) fn find_arrays(sample: Sample<'_>) -> Option<usize> {
    find_by_first_cell(sample).or_else(|| find_by_later_cell(sample))
}

/// Finds a board whose first row starts with a valid cell, as in `board = [[0, 1], [0, 1]]`.
fn find_by_first_cell(sample: Sample<'_>) -> Option<usize> {
    // A first row with a mistake does not look like the start of a board, but the row below it does. The board
    // is then read from the bad row, so that the mistake is reported.
    let mut bad_row_above = None;
    for line in sample.lines().filter(|line| !is_comment(line)) {
        let line_start = sample.offset_of(line);
        // A declaration is short, and a row of a table may be very long.
        for index in (0..line.len().min(LONGEST_DECLARATION)).filter(|&index| closing(line[index]).is_some())
        {
            let before = line[..index].trim_ascii_end();
            if is_declaration(before) && starts_board(before, &sample.bytes[line_start + index..]) {
                return bad_row_above.filter(|_| before.is_empty()).or(Some(line_start + index));
            }
        }
        bad_row_above = start_of_row(line).map(|index| line_start + index);
        let is_word =
            |pair: &[u8]| pair.iter().all(|byte| byte.is_ascii_alphabetic() && !b"bOoXx".contains(byte));
        if !line.windows(2).any(is_word) && !line.ends_with(b"=") && line != b"{" {
            // This may be a row of a table or a picture, which must not be passed over.
            return None;
        }
    }
    None
}

/// Finds a board on a single line whose first cell is a mistake, as in `board = [[None, 1], [0, 1]]`, so that
/// the mistake is reported.
fn find_by_later_cell(sample: Sample<'_>) -> Option<usize> {
    let mut lines = sample.lines().filter(|line| !is_comment(line));
    let (Some(line), None) = (lines.next(), lines.next()) else { return None };
    let mut indices = 0..line.len().min(LONGEST_DECLARATION);
    let index = indices.find(|&index| {
        let (before, text) = line.split_at(index);
        starts_rows_with_any_cell(text) && is_declaration(before.trim_ascii_end())
    })?;
    Some(sample.offset_of(line) + index)
}

/// Whether `text` starts with two brackets, and has a cell somewhere inside them.
fn starts_rows_with_any_cell(text: &[u8]) -> bool {
    let [b'[' | b'{', inside @ ..] = text else { return false };
    let inside = without_gap(inside);
    let [b'[' | b'{', rows @ ..] = &inside[constructor_length(inside)..] else { return false };
    let mut words = until_board_closes(rows).split(|byte| b",[{".contains(byte));
    words.any(|word| starts_with_value(word.trim_ascii_start()))
}

/// The part of `rows` before the board's closing bracket. `rows` starts after the two opening brackets.
fn until_board_closes(rows: &[u8]) -> &[u8] {
    let mut open_brackets = 2;
    for (index, byte) in rows.iter().enumerate() {
        match byte {
            b'[' | b'{' => open_brackets += 1,
            b']' | b'}' => open_brackets -= 1,
            _ => {}
        }
        if open_brackets == 0 {
            return &rows[..index];
        }
    }
    rows
}

const LONGEST_DECLARATION: usize = 1000;

/// The first bracket after any `=`, if `line` ends as a row does.
fn start_of_row(line: &[u8]) -> Option<usize> {
    if !matches!(line, [.., b']' | b'}'] | [.., b']' | b'}', b',']) {
        return None;
    }
    let value_start = line.iter().position(|&byte| byte == b'=').unwrap_or(0);
    (value_start..line.len()).find(|&index| matches!(line[index], b'[' | b'{'))
}

/// Whether a board may come after `text` on its line.
fn is_declaration(text: &[u8]) -> bool {
    let ends_well = text.last().is_none_or(|byte| b"=:(&!]-".contains(byte));
    let names_type =
        text.contains(&b'>') || text.windows(2).any(|pair| pair == b"[]") || is_constructor(text);
    let is_keyword = text.ends_with(b"return") || text.ends_with(b"default");
    (ends_well || names_type || is_keyword) && !text.ends_with(b"[")
}

/// Whether `text` has one of the words that make a list in some language.
fn is_constructor(text: &[u8]) -> bool {
    let has = |word: &str| (0..text.len()).any(|start| after(&text[start..], word).is_some());
    ["vec!", "&", "new ", "array", "list"].into_iter().any(has)
}

/// Whether the bracket at the start of `text` holds rows, or holds the cells of a matrix.
fn starts_board(before: &[u8], text: &[u8]) -> bool {
    let outer = text[0];
    if outer == b'[' && before.is_empty() {
        return true;
    }
    let inside = without_gap(&text[1..]);
    if outer != b'(' && starts_with_string_row(inside) && !is_json_key(inside) {
        return true;
    }
    match &inside[constructor_length(inside)..] {
        // In `array([0, 1])` the round brackets belong to the call.
        [b'[' | b'{', ..] if outer == b'(' => false,
        [b'[' | b'{' | b'(', row @ ..] => {
            let row = without_gap(row);
            starts_with_value(row) || (matches!(row, [b'"' | b'\'', ..]) && !is_json_key(row))
        }
        _ if outer == b'[' => matches!(before.last(), Some(b'=' | b'(')) && starts_with_value(inside),
        _ => outer == b'{' && before.is_empty() && starts_with_value(inside),
    }
}

fn starts_with_value(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9' | b'-', ..]) || after(text, "true").or(after(text, "false")).is_some()
}

/// Whether `text` starts with a string of two or more cells, such as `"..#"`.
pub(super) fn starts_with_string_row(text: &[u8]) -> bool {
    const ENOUGH: usize = 32;
    let [quote @ (b'"' | b'\''), rest @ ..] = text else { return false };
    let length = rest.iter().take(ENOUGH).take_while(|&byte| byte != quote).count();
    let row = rest[..length].utf8_chunks().next().map_or("", |chunk| chunk.valid());
    row.chars().count() > 1 && row.chars().all(|symbol| symbol == ' ' || symbol_state(symbol).is_some())
}

fn is_json_key(text: &[u8]) -> bool {
    text.splitn(3, |&byte| byte == b'"').nth(2).is_some_and(|rest| rest.starts_with(b":"))
}

fn without_gap(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii_start();
        if !is_comment(text) {
            return text;
        }
        text = &text[text.iter().position(|&byte| is_line_end(byte)).unwrap_or(text.len())..];
    }
}

/// The length of what stands before a row's bracket, such as `vec!` or `new int[]`; 0 if there is nothing.
pub(super) fn constructor_length(text: &[u8]) -> usize {
    const LONGEST: usize = 40;
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"!&._<>: ".contains(byte);
    let mut length = text.iter().take(LONGEST).take_while(in_name).count();
    if !is_constructor(&text[..length]) {
        return 0;
    } else if text.starts_with(b"new ") && text[length..].starts_with(b"[]") {
        length += 2;
    }
    length + text[length..].iter().take_while(|&&byte| byte == b' ').count()
}

/// Passes whitespace and comments, and returns the byte that then comes next.
#[inline]
pub(super) fn skip_gap(source: &mut Source<'_>) -> Result<Option<u8>> {
    loop {
        let next = source.skip_whitespace()?;
        if !matches!(next, Some(b'#' | b'%' | b'/')) || !skip_comment(source)? {
            return Ok(next);
        }
    }
}

/// Passes a comment, and tells whether there was one.
fn skip_comment(source: &mut Source<'_>) -> Result<bool> {
    if is_comment(source.ahead(2)?) {
        source.skip_line()?;
    } else if source.accept("/*")? {
        while source.skip_whitespace()?.is_some() && !source.accept("*/")? {
            source.pass(1);
        }
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// What the text before the first bracket has said.
pub(super) struct Prefix {
    /// The numbers of rows and of columns in a declaration such as `int board[4][5]`.
    size: Option<[u64; 2]>,
    /// How many JSON objects the board is inside.
    open_objects: usize,
    /// The size that the fields of those objects have given so far.
    sides: Sides,
    /// Whether the arrays have a name such as `alive`, which coordinates would have.
    pub(super) names_coordinates: bool,
}

impl Prefix {
    /// Refuses a board that is not as large as declared. C would fill the rest with dead cells.
    pub(super) fn check_size(&self, board: Rect, source: &Source<'_>) -> Result<()> {
        match self.size {
            Some([rows, columns]) if [rows, columns] != [board.height, board.width] => {
                let (height, width) = (board.height, board.width);
                let message =
                    format!("the board is declared as [{rows}][{columns}], but is [{height}][{width}]");
                Err(source.place().error(ErrorKind::InvalidBoard, message))
            }
            _ => Ok(()),
        }
    }
}

/// Passes the text before the first bracket.
pub(super) fn read_start(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Prefix> {
    let sample = Sample::of(source)?;
    let length = find_arrays(sample).unwrap_or(0);
    let text = String::from_utf8_lossy(&sample.bytes[..length]).into_owned();
    draft.take_rule_from_prose(&text, source.place())?;
    source.pass_lines(length)?;
    if let Some(change) = expression::change_in(&text) {
        let message =
            format!("{change} before the board may change its cells; remove it, or give its result");
        return Err(source.place().error(ErrorKind::InvalidBoard, message));
    }

    let size = text.rsplit_once("][").and_then(|(before, after)| {
        Some([before.rsplit_once('[')?.1.parse().ok()?, after.split_once(']')?.0.parse().ok()?])
    });
    let open_objects = if text.starts_with('{') { object::depth_after(&text) } else { 0 };
    let names_coordinates = expression::names_coordinates(&text);
    Ok(Prefix { size, open_objects, sides: Sides::before_board(&text), names_coordinates })
}

/// Passes the text after the last bracket, up to where another board may start. Returns the size that the
/// fields round the board have given.
pub(super) fn read_end(source: &mut Source<'_>, draft: &mut Draft<'_>, prefix: &Prefix) -> Result<Sides> {
    let mut sides = prefix.sides;
    object::read_rest(source, draft, prefix.open_objects, &mut sides)?;
    skip_closing_code(source)?;
    Ok(sides)
}

/// Passes closing brackets, the type of the cells, and comments.
fn skip_closing_code(source: &mut Source<'_>) -> Result<()> {
    let last_line = source.place().line;
    let mut are_only_comments_left = false;
    while let Some(next) = source.skip_whitespace()? {
        if b")};,".contains(&next) {
            source.pass(1);
            continue;
        } else if starts_with_type(source)? {
            source.pass_while(|byte| !b"(),".contains(&byte), |_| Ok(()))?;
            continue;
        }
        // Comments on later lines may be the labels of another pattern.
        let is_on_last_line = source.place().line == last_line;
        if !is_on_last_line && !are_only_comments_left {
            are_only_comments_left = Sample::of(source)?.lines().all(is_comment);
        }
        let owns_comments = is_on_last_line || are_only_comments_left;
        if !(owns_comments && skip_comment(source)?) {
            let may_start_board = !is_on_last_line || closing(next).is_some() || is_expected_output(source)?;
            return if may_start_board { Ok(()) } else { Err(source.unexpected("nothing after the board")) };
        }
    }
    Ok(())
}

/// Whether the type of the cells comes next, as numpy takes it: `dtype=int`, `np.uint8)` or `bool)`.
fn starts_with_type(source: &mut Source<'_>) -> Result<bool> {
    const STARTS: [&[u8]; 7] = [b"dtype", b"np.int", b"np.uint", b"np.bool", b"int)", b"bool)", b"float)"];
    const LONGEST: usize = 8;
    let ahead = source.ahead(LONGEST)?;
    Ok(STARTS.iter().any(|start| ahead.starts_with(start)))
}

/// Whether the `Output:` of an exercise's example comes next.
pub(in crate::format) fn is_expected_output(source: &mut Source<'_>) -> Result<bool> {
    const WORD: &str = "Output";
    Ok(after(source.ahead(WORD.len())?, WORD).is_some())
}

//! The program text around nested arrays, such as `int[][] board =` or `np.array(…, dtype=int);`.
//!
//! Only what cannot change the cells is passed over. So `.T` or `* 3` after the arrays is an error.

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
    for line in sample.lines().filter(|line| !is_comment(line)) {
        let line_start = sample.offset_of(line);
        // A declaration is short, and a row of a table may be very long.
        for index in (0..line.len().min(LONGEST_DECLARATION)).filter(|&index| closing(line[index]).is_some())
        {
            let before = line[..index].trim_ascii_end();
            if is_declaration(before) && starts_board(before, &sample.bytes[line_start + index..]) {
                return Some(line_start + index);
            }
        }
        let is_word =
            |pair: &[u8]| pair.iter().all(|byte| byte.is_ascii_alphabetic() && !b"bOoXx".contains(byte));
        if !line.windows(2).any(is_word) && !line.ends_with(b"=") && line != b"{" {
            // This may be a row of a table or a picture, which must not be passed over.
            return None;
        }
    }
    None
}

const LONGEST_DECLARATION: usize = 1000;

/// Whether a board may come after `text` on its line.
fn is_declaration(text: &[u8]) -> bool {
    let ends_well = text.last().is_none_or(|byte| b"=:(&!]-".contains(byte));
    let names_type = text.contains(&b'>') || is_constructor(text);
    (ends_well || names_type || text.ends_with(b"return")) && !text.ends_with(b"[")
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

/// The numbers of rows and of columns in a declaration such as `int board[4][5]`.
pub(super) struct Declared(Option<[u64; 2]>);

impl Declared {
    /// Refuses a board that is not as large as declared. C would fill the rest with dead cells.
    pub(super) fn check(&self, board: Rect, source: &Source<'_>) -> Result<()> {
        match self.0 {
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
pub(super) fn read_start(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Declared> {
    let sample = Sample::of(source)?;
    let length = find_arrays(sample).unwrap_or(0);
    let text = String::from_utf8_lossy(&sample.bytes[..length]).into_owned();
    draft.take_rule_from_prose(&text, source.place())?;
    source.pass_lines(length)?;

    let size = text.rsplit_once("][").and_then(|(before, after)| {
        Some([before.rsplit_once('[')?.1.parse().ok()?, after.split_once(']')?.0.parse().ok()?])
    });
    Ok(Declared(size))
}

/// Passes the text after the last bracket, up to where another board may start.
pub(super) fn read_end(source: &mut Source<'_>) -> Result<()> {
    let last_line = source.place().line;
    while let Some(next) = source.skip_whitespace()? {
        let is_on_last_line = source.place().line == last_line;
        let sample = Sample::of(source)?;
        // Comments on later lines may be the labels of another pattern.
        let owns_comments = is_on_last_line || sample.lines().all(is_comment);
        if b")};,".contains(&next) {
            source.pass(1);
        } else if source.accept("dtype")? {
            source.pass_while(|byte| !b"(),".contains(&byte), |_| Ok(()))?;
        } else if !(owns_comments && skip_comment(source)?) {
            let may_start_board = !is_on_last_line || closing(next).is_some() || is_expected_output(source)?;
            return if may_start_board { Ok(()) } else { Err(source.unexpected("nothing after the board")) };
        }
    }
    Ok(())
}

/// Whether the `Output:` of an exercise's example comes next.
pub(in crate::format) fn is_expected_output(source: &mut Source<'_>) -> Result<bool> {
    const WORD: &str = "Output";
    Ok(after(source.ahead(WORD.len())?, WORD).is_some())
}

//! The other fields of a JSON object that holds a board, as in `{"board": [[0, 1]], "generation": 3}`.

use crate::Result;
use crate::format::Warning;
use crate::format::draft::Draft;
use crate::format::source::{Source, is_line_end};
use crate::format::text::Buffer;

/// Follows the braces of JSON text, a byte at a time.
#[derive(Default)]
struct Nesting {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    fn pass(&mut self, byte: u8) {
        let was_escaped = std::mem::take(&mut self.is_escaped);
        match byte {
            _ if was_escaped => {}
            b'"' => self.is_in_string = !self.is_in_string,
            b'\\' => self.is_escaped = true,
            b'{' if !self.is_in_string => self.depth += 1,
            b'}' if !self.is_in_string => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }
}

/// How many objects are open at the end of `text`.
pub(super) fn depth_after(text: &str) -> usize {
    let mut nesting = Nesting::default();
    text.bytes().for_each(|byte| nesting.pass(byte));
    nesting.depth
}

/// Passes the fields after the board, until the `depth` objects round it are closed. One of them may be
/// the rule, or another board.
pub(super) fn read_rest(source: &mut Source<'_>, draft: &mut Draft<'_>, depth: usize) -> Result<()> {
    let start = source.place();
    let mut nesting = Nesting { depth, ..Nesting::default() };
    let mut fields = Buffer::new(draft.budget, "the text after the board");
    let mut last_mark = None;
    while nesting.depth > 0 {
        let Some(byte) = source.peek()? else { return Err(source.unexpected("'}' after the board")) };
        if !nesting.is_in_string && last_mark == Some(b'[') && byte == b'[' {
            draft.warn(Warning::MorePatterns(source.place().line));
        }
        if !byte.is_ascii_whitespace() {
            last_mark = Some(byte);
        }
        nesting.pass(byte);
        fields.append(&[byte])?;
        if is_line_end(byte) {
            source.next_line("the end of the line")?;
        } else {
            source.pass(1);
        }
    }
    let (text, _claim) = fields.into_text(0)?;
    draft.take_rule_from_prose(&text, start)
}

//! The marks round text that was copied from Markdown or from a forum.
//!
//! Once a text has opened with one, the source passes every later one as if it were a blank.

use super::bytes::{after, is_line_end};

const MARKS: [&str; 5] = ["```", "~~~", "[code]", "[/code]", "`"];

/// The length of the mark at the start of `text`, with the name of a language after it.
pub(super) fn mark_length(text: &[u8]) -> Option<usize> {
    let mark = MARKS.into_iter().find(|mark| after(text, mark).is_some())?;
    if mark.len() != "```".len() {
        return Some(mark.len());
    }
    let length = text.iter().take_while(|&&byte| byte == text[0]).count();
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+ ".contains(byte);
    let with_name = length + text[length..].iter().take_while(in_name).count();
    let ends_line = text.get(with_name).copied().is_none_or(is_line_end);
    Some(if ends_line { with_name } else { length })
}

/// What comes before the closing mark, if `line` ends in one.
pub(super) fn without_closing(line: &[u8]) -> Option<&[u8]> {
    let line = line.trim_ascii_end();
    let before = MARKS.into_iter().find_map(|mark| {
        let (before, end) = line.split_at(line.len().checked_sub(mark.len())?);
        after(end, mark).map(|_| before)
    })?;
    Some(&before[..before.iter().rposition(|byte| !b"`~".contains(byte)).map_or(0, |last| last + 1)])
}

//! Looking at the coming lines without passing them, to tell what they are.

use super::Format;
use super::bytes::{after, is_line_end, trim};
use super::source::{LOOKAHEAD, Source};
use super::words::is_words;
use crate::Result;

/// A fixed amount of the coming text. So what is made of it does not depend on how a pipe has
/// cut the text into pieces.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub(super) bytes: &'a [u8],
    /// Whether the text ends within the sample.
    pub(super) is_whole: bool,
}

impl<'a> Sample<'a> {
    /// [`LOOKAHEAD`] bytes.
    pub(super) fn of(source: &'a mut Source<'_>) -> Result<Self> {
        Self::of_length(source, LOOKAHEAD)
    }

    fn of_length(source: &'a mut Source<'_>, length: usize) -> Result<Self> {
        let ahead = source.far_ahead(length)?;
        Ok(Self { bytes: &ahead[..ahead.len().min(length)], is_whole: ahead.len() < length })
    }

    /// All the comments and sentences that come next, however many, and some of the text below them.
    pub(super) fn past_words(source: &'a mut Source<'_>) -> Result<Self> {
        let is_sentence = |line: &[u8]| {
            line.contains(&b' ')
                && !line.iter().any(|byte| b"[{$".contains(byte))
                && is_words(&String::from_utf8_lossy(line))
        };
        Self::past(source, |line| b"#!%/*".contains(&line[0]) || is_sentence(line))
    }

    /// All the coming lines that `are_passed`, and some of the text below them.
    pub(super) fn past(source: &'a mut Source<'_>, are_passed: impl Fn(&[u8]) -> bool) -> Result<Self> {
        let mut length = LOOKAHEAD;
        loop {
            let sample = Sample::of_length(source, length)?;
            let first_other =
                sample.lines().find(|line| !are_passed(line)).map(|line| sample.offset_of(line));
            if sample.is_whole || first_other.is_some_and(|offset| offset + LOOKAHEAD / 2 <= length) {
                return Self::of_length(source, length);
            }
            length += length / 4;
        }
    }

    /// The lines that are not blank, without the blanks at their ends. The last may be cut short.
    pub(super) fn lines(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.bytes.split(|&byte| is_line_end(byte)).map(trim).filter(|line| !line.is_empty())
    }

    /// The number of bytes before `line`, which is one of the [`lines`](Self::lines).
    pub(super) fn offset_of(self, line: &[u8]) -> usize {
        line.as_ptr().addr() - self.bytes.as_ptr().addr()
    }

    /// The number of bytes on the same line before `line`, which is one of the [`lines`](Self::lines).
    pub(super) fn indentation_of(self, line: &[u8]) -> usize {
        self.bytes[..self.offset_of(line)].iter().rev().take_while(|&&byte| !is_line_end(byte)).count()
    }

    /// The lines that do not start with `#`.
    pub(super) fn body(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.lines().filter(|line| !line.starts_with(b"#"))
    }
}

/// Whether `line` starts like `x = 3`. An array may also be called `x`.
pub(super) fn is_rle_header(line: &[u8]) -> bool {
    let size = after(line, "x").and_then(|rest| after(rest, "="));
    matches!(size, Some([b'0'..=b'9' | b'-' | b'+', ..]))
}

/// Whether `line` starts like an apgcode: `xs`, `xp` or `xq`, a number, and `_`.
pub(crate) fn is_apgcode(line: &[u8]) -> bool {
    let [b'x', b's' | b'p' | b'q', rest @ ..] = line else { return false };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && rest.get(digits) == Some(&b'_')
}

/// Whether `byte` can come before the `!` of RLE that has no header.
pub(super) fn is_rle_item(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'.' | b'A' | b'$' | b' ' | b'\t')
}

/// Whether `line` has a run such as `3o`, which no picture or table has.
pub(super) fn has_run(line: &[u8]) -> bool {
    // A picture may have `0` for dead cells, but no count is all zeros.
    let has_count = line.iter().any(|byte| matches!(byte, b'1'..=b'9'));
    has_count && line.windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'b' | b'o']))
}

/// Whether another pattern starts here, in a format that its first line names.
pub(super) fn starts_tagged_format(source: &mut Source<'_>) -> Result<bool> {
    const LONGEST_TAG: usize = 16;
    let ahead = source.ahead(LONGEST_TAG)?;
    Ok(tagged_format(&ahead[..ahead.len().min(LONGEST_TAG)]).is_some())
}

/// The format that `line` names, if it is the first line of one that starts so.
pub(super) fn tagged_format(line: &[u8]) -> Option<Format> {
    if after(line, "[M2]").is_some() {
        return Some(Format::Macrocell);
    } else if after(line, "#MCell").is_some() {
        return Some(Format::MCell);
    }
    match after(line, "#Life")?.split(u8::is_ascii_whitespace).next()? {
        b"1.05" => Some(Format::Life105),
        b"1.06" => Some(Format::Life106),
        _ => None,
    }
}

/// The number of titles at the top, if an RLE header comes below them and any comments. Otherwise 0.
pub(super) fn titles_above_rle(sample: Sample<'_>) -> usize {
    let is_title = |line: &&[u8]| {
        !line.starts_with(b"#") && !is_rle_header(line) && is_words(&String::from_utf8_lossy(line))
    };
    let count = sample.lines().take_while(is_title).count();
    if count == 0 {
        return 0;
    }
    let mut below = sample.lines().skip(count).filter(|line| !line.starts_with(b"#"));
    let has_header = below.next().is_some_and(is_rle_header);
    let has_items = below.any(|line| line.contains(&b'$') || line.contains(&b'!'));
    if has_header && has_items { count } else { 0 }
}

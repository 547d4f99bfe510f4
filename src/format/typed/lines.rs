//! The text of a table, a picture or a list of coordinates, held in memory.

use crate::Result;
use crate::format::draft::Draft;
use crate::format::fence;
use crate::format::source::{Place, Source};
use crate::limits::{Buffer, Claim, List};

const WHAT: &str = "the text of the board";

/// The text up to its end or to its closing fence. Every line ends in LF.
pub(super) struct Text {
    text: String,
    first_line: u64,
    _claim: Claim,
}

impl Text {
    pub(super) fn read(source: &mut Source<'_>, draft: &Draft<'_>) -> Result<Self> {
        let first_line = source.place().line;
        let mut buffer = Buffer::new(draft.budget, WHAT);
        let mut is_closed = false;
        while !is_closed && source.peek()?.is_some() {
            let start = buffer.bytes.len();
            source.append_line(&mut buffer)?;
            if let Some(row) = fence::without_closing(&buffer.bytes[start..]).filter(|_| source.is_fenced) {
                buffer.bytes.truncate(start + row.len());
                is_closed = true;
            }
            buffer.append(b"\n")?;
            source.next_line("the end of the line")?;
        }
        let (text, claim) = buffer.into_text(0)?;
        Ok(Self { text, first_line, _claim: claim })
    }

    pub(super) fn lines(&self, draft: &Draft<'_>) -> Result<List<TextLine<'_>>> {
        let mut lines = List::new(draft.budget);
        for (text, number) in self.text.split_terminator('\n').zip(self.first_line..) {
            lines.push(TextLine { text, whole: text, number, follower: number + 1 })?;
        }
        Ok(lines)
    }
}

/// A line, or a part of one that knows its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextLine<'a> {
    /// A slice of `whole`.
    pub(super) text: &'a str,
    whole: &'a str,
    pub(super) number: u64,
    /// The number of the next line that has not been removed.
    pub(super) follower: u64,
}

impl TextLine<'_> {
    pub(super) fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// Where `part`, a slice of this line, starts.
    pub(super) fn place_of(&self, part: &str) -> Place {
        let offset = part.as_ptr().addr().saturating_sub(self.whole.as_ptr().addr());
        let before = self.whole.get(..offset).unwrap_or_default();
        Place { line: self.number, column: before.chars().count() as u64 + 1 }
    }

    /// Where the first thing on the line is.
    pub(super) fn start(&self) -> Place {
        self.place_of(if self.is_blank() { self.text } else { self.text.trim_start() })
    }
}

/// `lines` from the first that is `wanted` to the last.
pub(super) fn trimmed<'a, 'b>(
    lines: &'a [TextLine<'b>],
    wanted: impl Fn(&TextLine<'b>) -> bool,
) -> &'a [TextLine<'b>] {
    let end = lines.iter().rposition(&wanted).map_or(0, |last| last + 1);
    let start = lines.iter().position(&wanted).unwrap_or(0);
    &lines[start..end]
}

/// Moves the lines that are `wanted` to the front, in their order, and returns how many they are.
pub(super) fn keep(lines: &mut [TextLine<'_>], wanted: impl Fn(&TextLine<'_>) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..lines.len() {
        if wanted(&lines[index]) {
            lines.swap(kept, index);
            kept += 1;
        } else if kept > 0 {
            lines[kept - 1].follower = lines[index].follower;
        }
    }
    kept
}

//! The text that parsers read: a window on a stream that knows its line, its column and its limit.
//!
//! Invariant: line ends are passed only by [`Source::next_line`] and [`Source::skip_whitespace`],
//! which keep the count.

use std::io::{self, Read};

use super::bytes::{BYTE_ORDER_MARK, NO_BREAK_SPACE, is_line_end};
use super::decode::{Decoded, decode};
use super::fence;
use crate::error::quoted;
use crate::limits::{Buffer, grow};
use crate::limits::{Claim, describe_size};
use crate::{Control, Error, ErrorKind, Result};

/// The most bytes that can be asked of [`Source::ahead`]. [`Source::far_ahead`] gives more.
pub(super) const LOOKAHEAD: usize = 32 << 10;

/// Twice the lookahead, so that a refill copies no more bytes than it reads.
const WINDOW: usize = 2 * LOOKAHEAD;

pub(super) const ALL_FORMS: &str = "RLE, macrocell, plaintext, Life 1.05 or 1.06, MCell, an apgcode, nested arrays, \
                        a table, a picture in text or coordinates";

/// The first line of a PNG file, once it has been decoded as text.
pub(super) const PNG_START: &str = "\u{fffd}PNG";

/// A line and a column, each counted from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub(super) line: u64,
    pub(super) column: u64,
}

impl Place {
    pub(super) fn of_line(line: u64) -> Self {
        Self { line, column: 1 }
    }

    pub(super) fn error(self, kind: ErrorKind, message: impl Into<String>) -> Error {
        self.mark(Error::new(kind, message))
    }

    pub(super) fn mark(self, error: Error) -> Error {
        error.at(self.line, self.column)
    }
}

pub(super) fn too_much_text(max_text: u64) -> Error {
    Error::new(
        ErrorKind::TooLarge,
        format!("the text is longer than the limit of {}", describe_size(max_text)),
    )
}

/// The error for a text that starts with `line`. It names the things that people mistake for a pattern file.
pub(super) fn not_a_pattern(line: &str) -> Error {
    let found = if line.starts_with("PK\u{3}\u{4}") {
        "a zip archive, which must be unpacked first (a spreadsheet must be saved as CSV)".into()
    } else if line.starts_with(crate::rule::RULE_FILE_START) {
        "a rule file, which a pattern names in its header".into()
    } else if line == PNG_START {
        "a PNG image".into()
    } else if line.starts_with('<') {
        format!("HTML or XML, starting {}", quoted(line))
    } else if line.contains('\0') {
        "binary data".into()
    } else {
        quoted(line)
    };
    Error::new(ErrorKind::Syntax, format!("not a pattern: found {found}; expected {ALL_FORMS}"))
}

/// What parsers take, so that each is compiled once for all kinds of stream.
pub(super) type Source<'a> = Window<dyn Read + 'a>;

pub(super) struct Window<R: ?Sized> {
    /// `window[next..end]` has been read from the input, but not yet passed.
    window: Vec<u8>,
    /// For what the window has grown by.
    claim: Claim,
    next: usize,
    end: usize,
    is_exhausted: bool,
    /// The number of bytes before the window.
    offset: u64,
    line: u64,
    /// The number of bytes before this line.
    line_offset: u64,
    /// The number of bytes before the pattern that is being read.
    pattern_offset: u64,
    /// The limit on the text of one pattern.
    max_text: u64,
    control: Control<'static>,
    is_gzipped: bool,
    /// Whether the text has opened with a [fence], and how many marks of fences have been passed.
    pub(super) is_fenced: bool,
    pub(super) fence_marks: u64,
    input: R,
}

/// A window on the decoded text of `input`.
pub(super) fn open<R: Read>(
    input: R,
    max_text: u64,
    control: &Control<'static>,
) -> Result<Window<impl Read + use<R>>> {
    let Decoded { text, is_gzipped } = decode(input)?;
    Ok(Window {
        window: vec![0; WINDOW],
        claim: Claim::new(&control.budget()),
        next: 0,
        end: 0,
        is_exhausted: false,
        offset: 0,
        line: 1,
        line_offset: 0,
        pattern_offset: 0,
        max_text,
        control: control.clone(),
        is_gzipped,
        is_fenced: false,
        fence_marks: 0,
        input: text,
    })
}

impl Source<'_> {
    /// Starts to count the text of another pattern.
    pub(super) fn start_pattern(&mut self) {
        self.pattern_offset = self.offset + self.next as u64;
    }

    /// Fails if more text has been passed than one pattern may have.
    pub(super) fn check_length(&self) -> Result<()> {
        let length = self.offset + self.next as u64 - self.pattern_offset;
        if length > self.max_text { Err(too_much_text(self.max_text)) } else { Ok(()) }
    }

    pub(super) fn place(&self) -> Place {
        Place { line: self.line, column: self.offset + self.next as u64 - self.line_offset + 1 }
    }

    /// The coming bytes: at least `wanted` of them, unless the text ends sooner.
    #[inline]
    pub(super) fn ahead(&mut self, wanted: usize) -> Result<&[u8]> {
        if self.end - self.next < wanted && !self.is_exhausted {
            self.refill(wanted)?;
        }
        Ok(&self.window[self.next..self.end])
    }

    /// Like [`ahead`](Self::ahead) for any number of bytes, within the limits on text and memory.
    pub(super) fn far_ahead(&mut self, wanted: usize) -> Result<&[u8]> {
        if wanted as u64 / 2 > self.max_text.max(LOOKAHEAD as u64) {
            return Err(too_much_text(self.max_text));
        }
        let Self { window, claim, .. } = self;
        if wanted > window.len() {
            let growth = wanted - WINDOW;
            claim.budget().check(growth as u128, "the text of the comments")?;
            grow(claim, growth as u128, || {
                window.try_reserve_exact(wanted - window.len()).ok().map(|()| growth)
            })?;
            window.resize(wanted, 0);
        }
        self.ahead(wanted)
    }

    #[cold]
    fn refill(&mut self, wanted: usize) -> Result<()> {
        self.check_length()?;
        self.window.copy_within(self.next..self.end, 0);
        self.offset += self.next as u64;
        self.end -= self.next;
        self.next = 0;
        while self.end < wanted && !self.is_exhausted {
            self.control.check()?;
            match self.input.read(&mut self.window[self.end..]) {
                Ok(0) => self.is_exhausted = true,
                Ok(length) => self.end += length,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(cause.into()),
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.ahead(1)?.first().copied())
    }

    /// The next character.
    pub(super) fn peek_symbol(&mut self) -> Result<Option<char>> {
        const LONGEST: usize = 4;
        let ahead = self.ahead(LONGEST)?;
        Ok(ahead[..ahead.len().min(LONGEST)]
            .utf8_chunks()
            .next()
            .and_then(|chunk| chunk.valid().chars().next()))
    }

    /// Passes bytes that have been looked at, none of them a line end.
    #[inline]
    pub(super) fn pass(&mut self, length: usize) {
        self.next += length;
    }

    /// Passes the next byte if `meaning` gives it one.
    #[inline]
    pub(super) fn take<T>(&mut self, meaning: impl FnOnce(u8) -> Option<T>) -> Result<Option<T>> {
        let meant = self.peek()?.and_then(meaning);
        if meant.is_some() {
            self.pass(1);
        }
        Ok(meant)
    }

    /// Passes `word` if it comes next, in either case.
    #[inline]
    pub(super) fn accept(&mut self, word: &str) -> Result<bool> {
        let start = self.ahead(word.len())?.get(..word.len());
        let matches = start.is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()));
        self.pass(if matches { word.len() } else { 0 });
        Ok(matches)
    }

    /// Passes `word`, which must come next, and any blanks after it.
    pub(super) fn expect(&mut self, word: &str) -> Result<()> {
        if !self.accept(word)? {
            return Err(self.unexpected(&format!("'{word}'")));
        }
        self.skip_blanks()
    }

    /// Passes bytes of this line as long as they are `wanted`, and hands them to `keep` in pieces.
    #[inline]
    pub(super) fn pass_while(
        &mut self,
        wanted: impl Fn(u8) -> bool,
        mut keep: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        loop {
            let ahead = self.ahead(1)?;
            let stop = ahead.iter().position(|&byte| !wanted(byte) || is_line_end(byte));
            let length = stop.unwrap_or(ahead.len());
            keep(&ahead[..length])?;
            self.pass(length);
            if stop.is_some() || length == 0 {
                return Ok(());
            }
        }
    }

    /// Passes `length` bytes that have been looked at, with any line ends among them.
    pub(super) fn pass_lines(&mut self, length: usize) -> Result<()> {
        let end = self.offset + (self.next + length) as u64;
        while self.offset + (self.next as u64) < end {
            if self.take(|byte| (!is_line_end(byte)).then_some(()))?.is_none() {
                self.next_line("the end of the line")?;
            }
        }
        Ok(())
    }

    /// Passes the rest of the line, but not its end.
    pub(super) fn skip_line(&mut self) -> Result<()> {
        self.pass_while(|_| true, |_| Ok(()))
    }

    /// Like [`skip_line`](Self::skip_line), and adds the text to `buffer`.
    pub(super) fn append_line(&mut self, buffer: &mut Buffer) -> Result<()> {
        self.pass_while(|_| true, |piece| buffer.append(piece))
    }

    /// Passes spaces and tabs.
    #[inline]
    pub(super) fn skip_blanks(&mut self) -> Result<()> {
        loop {
            match self.peek()? {
                Some(b' ' | b'\t') => self.pass_while(|byte| matches!(byte, b' ' | b'\t'), |_| Ok(()))?,
                Some(0x80..) if self.ahead(2)?.starts_with(NO_BREAK_SPACE) => {
                    // Two bytes, but one column.
                    self.pass(2);
                    self.line_offset += 1;
                }
                Some(0x80..) if self.ahead(3)?.starts_with(BYTE_ORDER_MARK) => {
                    self.pass(3);
                    self.line_offset += 3;
                }
                Some(b'`' | b'~' | b'[') if self.is_fenced => {
                    let Some(length) = fence::mark_length(self.ahead(LOOKAHEAD)?) else { return Ok(()) };
                    self.pass(length);
                    self.fence_marks += 1;
                }
                _ => return Ok(()),
            }
        }
    }

    /// Passes spaces and tabs, and tells whether there were any.
    pub(super) fn skip_separator(&mut self) -> Result<bool> {
        let column = self.place().column;
        self.skip_blanks()?;
        Ok(self.place().column != column)
    }

    /// Passes blanks and line ends, and returns the byte that then comes next.
    #[inline]
    pub(super) fn skip_whitespace(&mut self) -> Result<Option<u8>> {
        loop {
            self.skip_blanks()?;
            match self.peek()? {
                Some(byte) if is_line_end(byte) => self.next_line("the end of the line")?,
                next => return Ok(next),
            }
            self.skip_blank_lines();
        }
    }

    /// Passes the blank lines in the window that end in LF or CRLF, in one loop, which is far quicker
    /// than one call of [`next_line`](Self::next_line) for each.
    fn skip_blank_lines(&mut self) {
        let mut rest = &self.window[self.next..self.end];
        loop {
            rest = match rest {
                [b' ' | b'\t', rest @ ..] => rest,
                [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => {
                    self.line += 1;
                    self.line_offset = self.offset + (self.end - rest.len()) as u64;
                    rest
                }
                _ => break,
            };
        }
        self.next = self.end - rest.len();
    }

    /// Passes blanks, and tells whether the line ends there.
    pub(super) fn at_line_end(&mut self) -> Result<bool> {
        self.skip_blanks()?;
        Ok(self.peek()?.is_none_or(is_line_end))
    }

    /// Goes to the start of the next line. Anything but blanks on the way is an error, which says
    /// what was `expected`.
    #[inline]
    pub(super) fn next_line(&mut self, expected: &str) -> Result<()> {
        let has_blanks = self.skip_separator()?;
        let length = match self.ahead(3)? {
            [] => return Ok(()),
            // What CRLF becomes when Windows translates it a second time.
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            [b'\r' | b'\n', ..] => 1,
            _ if has_blanks => return Err(self.unexpected("the end of the line after a space")),
            _ => return Err(self.unexpected(expected)),
        };
        self.pass(length);
        self.line += 1;
        self.line_offset = self.offset + self.next as u64;
        Ok(())
    }

    /// Gives `error` the present place, unless it has one or is not about the text.
    pub(super) fn locate(&self, error: Error) -> Error {
        let needs_place = error.line().is_none() && error.kind() != ErrorKind::Io;
        if needs_place { self.place().mark(error) } else { error }
    }

    /// The error for whatever comes next.
    #[cold]
    pub(super) fn unexpected(&mut self, expected: &str) -> Error {
        let found = match self.peek_symbol() {
            Err(error) => return error,
            Ok(None) => "end of the text".into(),
            Ok(Some('\n' | '\r')) => "end of the line".into(),
            Ok(Some(symbol)) => format!("{symbol:?}"),
        };
        self.place().error(ErrorKind::Syntax, format!("unexpected {found}; expected {expected}"))
    }

    /// Ignores the rest of the text, except that gzip's checksum at its very end must be right.
    pub(super) fn finish(&mut self) -> Result<()> {
        while self.is_gzipped && !self.is_exhausted {
            self.next = self.end;
            self.refill(1)?;
        }
        Ok(())
    }
}

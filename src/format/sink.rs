//! The text that writers make: a buffer in front of a stream, with a limit on its length.

use std::io::Write;

use super::{Format, text};
use crate::limits::describe_size;
use crate::{Control, Error, ErrorKind, Pattern, Result};

const BATCH: usize = 64 << 10;

/// Golly cuts longer lines, and would take the rest of a comment for cells.
const LONGEST_LABEL: usize = 8_000;

/// How a format starts the lines for a name, an author and a comment.
pub(super) type Tags = [&'static str; 3];

/// The tags of RLE, which macrocell files borrow.
pub(super) const HASH_TAGS: Tags = ["#N", "#O", "#C"];

pub(super) fn too_large(format: Format, max_text: u64) -> Error {
    let advice = if format == Format::Macrocell { "" } else { "; save it as macrocell (.mc)" };
    let limit = describe_size(max_text);
    Error::new(
        ErrorKind::TooLarge,
        format!(
            "the pattern is too large for the {format} format: it needs more than {limit} of text{advice}"
        ),
    )
}

pub(super) struct Sink<'a> {
    /// Text that has not been sent. Whoever adds to it calls [`Sink::spill`] soon after.
    pub(super) text: Vec<u8>,
    output: &'a mut dyn Write,
    sent: u64,
    format: Format,
    max_text: u64,
    control: Control<'static>,
}

impl<'a> Sink<'a> {
    pub(super) fn new(
        output: &'a mut dyn Write,
        format: Format,
        max_text: u64,
        control: &Control<'static>,
    ) -> Self {
        Self { text: Vec::new(), output, sent: 0, format, max_text, control: control.clone() }
    }

    /// Sends the text if enough has gathered.
    #[inline]
    pub(super) fn spill(&mut self) -> Result<()> {
        if self.text.len() < BATCH { Ok(()) } else { self.send() }
    }

    pub(super) fn send(&mut self) -> Result<()> {
        self.control.check()?;
        self.sent += self.text.len() as u64;
        if self.sent > self.max_text {
            return Err(too_large(self.format, self.max_text));
        }
        self.output.write_all(&self.text)?;
        self.text.clear();
        Ok(())
    }

    #[inline]
    pub(super) fn put(&mut self, text: &str) -> Result<()> {
        self.text.extend_from_slice(text.as_bytes());
        self.spill()
    }

    /// Makes `write!` work.
    pub(super) fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) -> Result<()> {
        self.text.write_fmt(text)?;
        self.spill()
    }

    /// Writes the name, the author and the comments, each on a line that starts with its tag.
    pub(super) fn labels(&mut self, pattern: &Pattern, [name, author, comment]: Tags) -> Result<()> {
        let comments = pattern.comments().iter().map(|text| (comment, Some(text.as_str())));
        for (mut tag, label) in
            [(name, pattern.name()), (author, pattern.author())].into_iter().chain(comments)
        {
            let Some(label) = label.map(text::one_line) else { continue };
            let mut rest = label.as_str();
            while rest.len() > LONGEST_LABEL {
                let end = (0..=LONGEST_LABEL).rfind(|&end| rest.is_char_boundary(end)).unwrap_or_default();
                writeln!(self, "{tag} {}", &rest[..end])?;
                (tag, rest) = (comment, &rest[end..]);
            }
            writeln!(self, "{tag}{}{rest}", if rest.is_empty() { "" } else { " " })?;
        }
        Ok(())
    }
}

//! The text that writers make: a buffer in front of a stream, with a limit on its length.

use std::io::Write;

use super::{Format, text};
use crate::limits::describe_size;
use crate::{Control, Error, ErrorKind, Pattern, Result};

/// Text is sent when there is this much of it.
const BATCH: usize = 64 << 10;

/// It is also sent after this many calls of [`Sink::spill`]. Sending checks the time limit and the token,
/// and a writer may work for long on little text, as on one very long run.
const MOST_SPILLS: u32 = 1 << 16;

/// Golly cuts longer lines, and would take the rest of a comment for cells.
const LONGEST_LABEL: usize = 8_000;

/// How a format starts the lines for a name, an author and a comment.
pub(super) struct Tags {
    pub(super) name: &'static str,
    pub(super) author: &'static str,
    pub(super) comment: &'static str,
}

/// The tags of RLE, which macrocell files borrow.
pub(super) const HASH_TAGS: Tags = Tags { name: "#N", author: "#O", comment: "#C" };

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
    /// The calls of `spill` since text was last sent.
    spills: u32,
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
        Self { text: Vec::new(), output, sent: 0, spills: 0, format, max_text, control: control.clone() }
    }

    /// Sends the text if enough has gathered.
    #[inline]
    pub(super) fn spill(&mut self) -> Result<()> {
        self.spills += 1;
        if self.text.len() < BATCH && self.spills < MOST_SPILLS { Ok(()) } else { self.send() }
    }

    pub(super) fn send(&mut self) -> Result<()> {
        self.control.check()?;
        self.sent += self.text.len() as u64;
        if self.sent > self.max_text {
            return Err(too_large(self.format, self.max_text));
        }
        self.output.write_all(&self.text)?;
        self.text.clear();
        self.spills = 0;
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
    pub(super) fn labels(&mut self, pattern: &Pattern, tags: Tags) -> Result<()> {
        if let Some(name) = pattern.name() {
            self.label(tags.name, name, tags.comment)?;
        }
        if let Some(author) = pattern.author() {
            self.label(tags.author, author, tags.comment)?;
        }
        for comment in pattern.comments() {
            self.label(tags.comment, comment, tags.comment)?;
        }
        Ok(())
    }

    /// Writes one label. What does not fit its line goes on in comments.
    pub(super) fn label(&mut self, first_tag: &str, label: &str, comment_tag: &str) -> Result<()> {
        let label = text::one_line(label);
        let mut tag = first_tag;
        let mut rest = label.as_str();
        while rest.len() > LONGEST_LABEL {
            let end = (0..=LONGEST_LABEL).rfind(|&end| rest.is_char_boundary(end)).unwrap_or_default();
            writeln!(self, "{tag} {}", &rest[..end])?;
            tag = comment_tag;
            rest = &rest[end..];
        }
        if rest.is_empty() { writeln!(self, "{tag}") } else { writeln!(self, "{tag} {rest}") }
    }
}

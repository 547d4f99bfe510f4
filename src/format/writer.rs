//! Writing a pattern to a stream or a file, within limits.

use std::io::Write;
use std::path::Path;

use super::sink::{Sink, too_large};
use super::{DEFAULT_MAX_TEXT, Format, Warning, board, life, macrocell, plaintext, rle, save_atomically};
use crate::{Cell, Control, Error, ErrorKind, Pattern, Rect, Result, Rule};

/// Spells out one pattern in one format.
type Spell<'a> = &'a dyn Fn(&mut Sink<'_>) -> Result<()>;

/// Writes patterns in a [`Format`], gzipped or not.
///
/// ```
/// use sparselife::catalog;
/// use sparselife::format::{Format, Writer};
///
/// let mut text = Vec::new();
/// Writer::new().format(Format::Life106).write(&catalog::get("blinker")?, &mut text)?;
/// assert_eq!(text, b"#Life 1.06\n0 0\n1 0\n2 0\n");
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Writer {
    format: Option<Format>,
    gzip: Option<bool>,
    max_text: u64,
    max_memory: Option<u64>,
    control: Control<'static>,
}

impl Default for Writer {
    fn default() -> Self {
        Self {
            format: None,
            gzip: None,
            max_text: DEFAULT_MAX_TEXT,
            max_memory: None,
            control: Control::new(),
        }
    }
}

impl Writer {
    /// A writer that follows a file's ending, and writes plain RLE to a stream.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes this format, whatever the file's ending.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Whether to compress. By default only a file that ends in `.gz` is compressed.
    #[must_use]
    pub fn gzip(self, gzip: bool) -> Self {
        Self { gzip: Some(gzip), ..self }
    }

    /// The most bytes of text to write, before compression. The default is 1 GiB, as for reading.
    /// A pattern whose estimated length is greater is refused before anything is written.
    #[must_use]
    pub fn max_text(self, bytes: u64) -> Self {
        Self { max_text: bytes, ..self }
    }

    /// The most bytes of memory for cutting a pattern into the squares of a macrocell file. The
    /// default is half of what the machine or its container has.
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// Heeds the time limit and the token of `control`. Its memory budget, if it has one, takes the
    /// place of [`max_memory`](Self::max_memory).
    ///
    /// ```
    /// use sparselife::{CancelToken, Control, ErrorKind, Pattern, format::Writer};
    ///
    /// let token = CancelToken::new();
    /// let writer = Writer::new().control(Control::new().cancel_token(&token));
    /// token.cancel();
    /// assert_eq!(writer.write(&Pattern::new(), Vec::new()).unwrap_err().kind(), ErrorKind::Cancelled);
    /// ```
    #[must_use]
    pub fn control(self, control: Control<'static>) -> Self {
        Self { control, ..self }
    }

    /// Saves `pattern` [atomically](save_atomically), and returns a warning for each thing that the
    /// format cannot hold.
    ///
    /// # Errors
    ///
    /// If no format is set and [the ending names none](Format::from_path), if the file cannot be
    /// written, and as for [`write`](Self::write). An existing file is then left as it was.
    pub fn save(&self, pattern: &Pattern, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        let path = path.as_ref();
        let format = self.format.map_or_else(|| Format::from_path(path), Ok)?;
        let gzip = self.gzip.unwrap_or(path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz")));
        save_atomically(path, |file| self.clone().format(format).gzip(gzip).write(pattern, file))
    }

    /// Writes `pattern` to `output`, which needs no buffer of its own, and returns a warning for
    /// each thing that the format cannot hold.
    ///
    /// # Errors
    ///
    /// If the format is one that is only read, the pattern is too large for it or reaches outside
    /// [the plane](Rect::PLANE), or writing fails.
    pub fn write(&self, pattern: &Pattern, mut output: impl Write) -> Result<Vec<Warning>> {
        let format = self.format.unwrap_or(Format::Rle);
        let bounds = pattern.bounds().unwrap_or_default();
        if !Rect::PLANE.contains_rect(bounds) {
            return Err(Error::outside_plane("the pattern"));
        }
        let budget = self.control.budget_or(self.max_memory);
        let (length, spell): (u128, Spell<'_>) = match format {
            Format::Rle => (rle::length(pattern, bounds), &|sink| rle::write(pattern, bounds, sink)),
            Format::Macrocell => (0, &|sink| macrocell::write(pattern, &budget, sink)),
            Format::Plaintext => (plaintext::length(bounds), &|sink| plaintext::write(pattern, bounds, sink)),
            Format::Life106 => (life::length(pattern, bounds), &|sink| life::write(pattern, sink)),
            Format::Board => (board::length(bounds), &|sink| board::write(pattern, bounds, sink)),
            Format::Life105 | Format::Apgcode => {
                let message = format!("the {format} format is read, but not written");
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
        };
        if length > self.max_text.into() {
            return Err(too_large(format, self.max_text));
        }
        let send = |output: &mut dyn Write| {
            let mut sink = Sink::new(output, format, self.max_text, &self.control);
            spell(&mut sink)?;
            sink.send()
        };
        if self.gzip == Some(true) { compress(&mut output, send) } else { send(&mut output) }?;
        output.flush()?;
        Ok(losses(pattern, bounds.top_left(), format))
    }
}

/// What `format` cannot hold of `pattern`.
fn losses(pattern: &Pattern, corner: Cell, format: Format) -> Vec<Warning> {
    if matches!(format, Format::Rle | Format::Macrocell) {
        return Vec::new();
    }
    let (rule, generation) = (pattern.rule(), pattern.generation());
    let losses = [
        (rule != Rule::LIFE).then_some(Warning::RuleNotStored(rule)),
        (format != Format::Life106 && corner != Cell::default())
            .then_some(Warning::PositionNotStored(corner)),
        (generation != 0).then_some(Warning::GenerationNotStored(generation)),
    ];
    losses.into_iter().flatten().collect()
}

#[cfg(feature = "gzip")]
fn compress(output: &mut dyn Write, send: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut encoder = flate2::write::GzEncoder::new(output, flate2::Compression::default());
    send(&mut encoder)?;
    Ok(encoder.try_finish()?)
}

#[cfg(not(feature = "gzip"))]
fn compress(_: &mut dyn Write, _: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    Err(super::decode::gzip_is_missing())
}

//! Writing a pattern to a stream or a file, within limits.

use std::fmt;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use super::kind::DEFAULT_MAX_TEXT;
use super::sink::{Sink, too_large};
use super::{Format, Reader, Warning, life, macrocell, nested, plaintext, rle, save_atomically};
use crate::limits::Budget;
use crate::{Cell, Control, Error, ErrorKind, Grid, Pattern, Rect, Result, Rule};

/// Writing may take this much even when the budget is used up, as it is when a run has stopped for lack
/// of memory. It is no more than the buffer for the text.
const LEAST_MEMORY: u64 = 64 << 10;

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
    control: Control<'static>,
}

impl Default for Writer {
    fn default() -> Self {
        Self { format: None, gzip: None, max_text: DEFAULT_MAX_TEXT, control: Control::new() }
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

    /// The most bytes of memory that writing may take beside the pattern. The default is that of a
    /// [universe](crate::UniverseBuilder::max_memory).
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { control: self.control.max_memory_each(bytes), ..self }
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
        Self { control: control.or_memory_of(&self.control), ..self }
    }

    /// Saves `pattern` [atomically](save_atomically), and returns a warning for each thing that the
    /// format cannot hold or that Golly would misread.
    ///
    /// # Errors
    ///
    /// If no format is set and [the ending names none](Format::from_path), if the file cannot be
    /// written or [must not be](Self::check_target), if a cell lies outside the rule's grid, and as for [`write`](Self::write). An existing file is then left as it was.
    pub fn save(&self, pattern: &Pattern, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        let path = path.as_ref();
        let format = match self.format {
            Some(format) => format,
            None => Format::from_path(path)?,
        };
        let gzip = self.gzip.unwrap_or(path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz")));
        pattern
            .check_on_grid()
            .and_then(|()| self.check_target(path))
            .map_err(|error| error.in_file(path))?;
        save_atomically(path, |file| self.clone().format(format).gzip(gzip).write(pattern, file))
    }

    /// Checks that saving to `path` would replace no rule file, and no JSON that is not a pattern, such as the file of a
    /// search. Boards end in `.json` too, so such a file is easily named by mistake. [`save`](Self::save) checks this too.
    ///
    /// # Errors
    ///
    /// If there is such a file at `path`.
    pub fn check_target(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let mut start = Vec::new();
        if path.is_file()
            && let Ok(file) = File::open(path)
        {
            file.take(256).read_to_end(&mut start)?;
        }
        let first_mark = start.iter().find(|&&byte| byte.is_ascii_graphic() && byte != b'[');
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rule")) && first_mark.is_some()
        {
            let message = "it is a rule file, and is not replaced; choose another name";
            return Err(Error::new(ErrorKind::InvalidArgument, message).in_file(path));
        }
        if first_mark != Some(&b'{') || Reader::new().control(self.control.clone()).open(path).is_ok() {
            return Ok(());
        }
        let message = "it holds JSON that is no pattern, such as a search's result, and is not replaced; \
                       choose another name, or remove it";
        Err(Error::new(ErrorKind::InvalidArgument, message).in_file(path))
    }

    /// Writes `pattern` to `output`, which needs no buffer of its own, and returns a warning for
    /// each thing that the format cannot hold or that Golly would misread.
    ///
    /// # Errors
    ///
    /// If the format is one that is only read or cannot hold the rule, the pattern is too large for it or reaches outside
    /// [the plane](Rect::PLANE), a limit is passed, or writing fails.
    pub fn write(&self, pattern: &Pattern, mut output: impl Write) -> Result<Vec<Warning>> {
        let format = self.format.unwrap_or(Format::Rle);
        pattern.check_states()?;
        let has_marks_to_lose = !holds_everything(format) && pattern.rule().has_marks();
        let without_marks = has_marks_to_lose.then(|| pattern.without_marks());
        let pattern = without_marks.as_ref().unwrap_or(pattern);
        let bounds = written_rect(pattern, format)?;
        self.control.check()?;
        let mut budget = self.control.budget();
        if !budget.allows(LEAST_MEMORY.into()) {
            budget = Budget::new(LEAST_MEMORY);
        }
        if estimated_length(pattern, bounds, format, &budget)? > self.max_text.into() {
            return Err(too_large(format, self.max_text));
        }
        let send = |output: &mut dyn Write| {
            let mut sink = Sink::new(output, format, self.max_text, &self.control);
            write_text(pattern, bounds, format, &budget, &mut sink)?;
            sink.send()
        };
        if self.gzip == Some(true) {
            compress(&mut output, send)?;
        } else {
            send(&mut output)?;
        }
        output.flush()?;
        let mut warnings = losses(pattern, bounds.top_left(), format);
        warnings.extend(has_marks_to_lose.then_some(Warning::MarksNotStored));
        warnings.extend(golly_misreading(pattern.rule(), bounds, format));
        Ok(warnings)
    }
}

/// The rectangle that `format` writes of `pattern`, provided that the text would read back under the same rule.
fn written_rect(pattern: &Pattern, format: Format) -> Result<Rect> {
    let bounds = pattern.extent().unwrap_or_default();
    if !Rect::PLANE.contains_rect(bounds) {
        return Err(Error::outside_plane("the pattern"));
    }
    let rule = pattern.rule();
    let is_bounded = rule.grid() != Grid::Unbounded;
    match format {
        _ if holds_everything(format) => Ok(bounds),
        _ if rule.state_count() > 2 || rule.file_text().is_some() => {
            Err(cannot_hold(format, format_args!("the rule {rule}")))
        }
        // Such a format has no generation, and the cells would be read back on the other background.
        _ if rule.flashes() && pattern.generation() % 2 == 1 => {
            Err(cannot_hold(format, format_args!("an odd generation under {rule}, whose background flashes")))
        }
        // Plaintext has no position, and on a grid the position matters. So the whole grid is drawn.
        Format::Plaintext if is_bounded && rule.grid().is_finite() => {
            pattern.check_on_grid().map(|()| rule.grid().rect())
        }
        Format::Plaintext if is_bounded => Err(cannot_hold(format, format_args!("the rule {rule}"))),
        Format::Board if rule != Rule::LIFE => Err(cannot_hold(format, format_args!("the rule {rule}"))),
        _ => Ok(bounds),
    }
}

fn holds_everything(format: Format) -> bool {
    matches!(format, Format::Rle | Format::Macrocell)
}

fn cannot_hold(format: Format, what: fmt::Arguments<'_>) -> Error {
    let message = format!("the {format} format cannot hold {what}; save it as RLE (.rle) or macrocell (.mc)");
    Error::new(ErrorKind::Unsupported, message)
}

fn estimated_length(pattern: &Pattern, bounds: Rect, format: Format, budget: &Budget) -> Result<u128> {
    match format {
        Format::Rle => rle::length(pattern, bounds, budget),
        // Its length follows the tree, so it is never out of proportion.
        Format::Macrocell => Ok(0),
        Format::Plaintext => Ok(plaintext::length(bounds)),
        Format::Life106 => Ok(life::length(pattern, bounds)),
        Format::Board => Ok(nested::length(bounds)),
        Format::Life105 | Format::Apgcode | Format::MCell => Err(only_read(format)),
    }
}

fn write_text(
    pattern: &Pattern,
    bounds: Rect,
    format: Format,
    budget: &Budget,
    sink: &mut Sink<'_>,
) -> Result<()> {
    match format {
        Format::Rle => rle::write(pattern, bounds, budget, sink),
        Format::Macrocell => macrocell::write(pattern, budget, sink),
        Format::Plaintext => plaintext::write(pattern, bounds, budget, sink),
        Format::Life106 => life::write(pattern, budget, sink),
        Format::Board => nested::write(pattern, bounds, budget, sink),
        Format::Life105 | Format::Apgcode | Format::MCell => Err(only_read(format)),
    }
}

fn only_read(format: Format) -> Error {
    Error::new(ErrorKind::Unsupported, format!("the {format} format is read, but not written"))
}

/// What `format` cannot hold of `pattern`.
fn losses(pattern: &Pattern, corner: Cell, format: Format) -> Vec<Warning> {
    let mut losses = Vec::new();
    if holds_everything(format) {
        return losses;
    }
    if format != Format::Life106 && pattern.rule().grid() == Grid::Unbounded && corner != Cell::default() {
        losses.push(Warning::PositionNotStored(corner));
    }
    if pattern.generation() != 0 {
        losses.push(Warning::GenerationNotStored(pattern.generation()));
    }
    losses
}

/// The warning for a valid file that Golly would read wrongly, without saying so.
fn golly_misreading(rule: Rule, bounds: Rect, format: Format) -> Option<Warning> {
    /// Golly negates y, so it cannot take −2^31 there.
    const COORDINATES: Rect = Rect::new(-(1 << 31), 1 - (1 << 31), 1 << 32, (1 << 32) - 1);
    const LARGEST_COUNT: u64 = (1 << 31) - 1;
    const WIDEST_ROW: u64 = 19_999;

    let is_too_far = !COORDINATES.contains_rect(bounds);
    let may_have_long_count = bounds.width.max(bounds.height) > LARGEST_COUNT;
    match format {
        Format::Rle if is_too_far || may_have_long_count => Some(Warning::TooFarForGolly),
        Format::Life106 if is_too_far => Some(Warning::TooFarForGolly),
        Format::Plaintext if bounds.width > WIDEST_ROW => Some(Warning::TooWideForGolly(bounds.width)),
        Format::Plaintext if rule != Rule::LIFE => Some(Warning::RuleNotForGolly(rule)),
        _ => None,
    }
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

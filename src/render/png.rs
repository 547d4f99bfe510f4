//! A drawing as a PNG file.

use std::io::{self, Write};

use super::drawing::Drawing;
use super::raster::{encoding_failed, for_each_band};
use crate::Result;

/// The compressed pixels are written in chunks of this many bytes.
const CHUNK_SIZE: usize = 1 << 15;

pub(super) fn write(drawing: &Drawing, out: &mut dyn Write) -> Result<()> {
    let mut output = Output { out, first_error: None };
    let result = encode(drawing, &mut output);
    match output.first_error {
        Some(error) => Err(error.into()),
        None => result,
    }
}

fn encode(drawing: &Drawing, output: &mut Output<'_>) -> Result<()> {
    let mut encoder = png::Encoder::new(output, drawing.layout.width, drawing.layout.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(drawing.palette.colours.concat());
    // A filter helps where neighbouring values are close in number. Places in a palette are not.
    encoder.set_filter(png::Filter::NoFilter);
    let mut file = encoder.write_header().map_err(encoding_failed)?;
    let mut pixels = file.stream_writer_with_size(CHUNK_SIZE).map_err(encoding_failed)?;
    for_each_band(drawing, |band| pixels.write_all(band).map_err(encoding_failed))?;
    pixels.finish().map_err(encoding_failed)?;
    file.finish().map_err(encoding_failed)
}

/// A writer that keeps its first error. The encoder passes on only the text of an error, and ignores
/// one that comes while it writes the last chunk.
struct Output<'a> {
    out: &'a mut dyn Write,
    first_error: Option<io::Error>,
}

impl Output<'_> {
    /// Keeps the error of `result`, and returns another of its kind.
    fn note(&mut self, result: io::Result<()>) -> io::Result<()> {
        result.map_err(|error| self.first_error.get_or_insert(error).kind().into())
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.out.write_all(bytes);
        self.note(result).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.out.flush();
        self.note(result)
    }
}

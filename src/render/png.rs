//! A drawing as a PNG file.

use std::io::Write;

use super::Theme;
use super::drawing::Drawing;
use super::raster::{encoding_failed, for_each_band};
use crate::{Error, Result};

/// The compressed pixels are written in chunks of this many bytes.
const CHUNK_SIZE: usize = 1 << 15;

pub(super) fn write(drawing: &Drawing, theme: Theme, out: &mut dyn Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, drawing.layout.width, drawing.layout.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(theme.palette().concat());
    // A filter helps where neighbouring values are close in number. Places in a palette are not.
    encoder.set_filter(png::Filter::NoFilter);
    let mut file = encoder.write_header().map_err(failed)?;
    let mut pixels = file.stream_writer_with_size(CHUNK_SIZE).map_err(failed)?;
    for_each_band(drawing, |band| Ok(pixels.write_all(band)?))?;
    pixels.finish().map_err(failed)?;
    file.finish().map_err(failed)
}

fn failed(error: png::EncodingError) -> Error {
    match error {
        png::EncodingError::IoError(cause) => cause.into(),
        other => encoding_failed(other),
    }
}

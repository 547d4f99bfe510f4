//! A drawing as pixels, and those as a PNG file.

use super::drawing::{Block, Drawing, Label, PHRASE_GAP};
use super::{Theme, font};
use crate::{Error, ErrorKind, Result};

/// The ink of each pixel, in reading order.
pub(super) fn pixels(drawing: &Drawing) -> Vec<u8> {
    let mut pixels = vec![0; drawing.width as usize * drawing.height as usize];
    let mut fill = |block: Block| {
        for row in block.y..block.y + block.height {
            pixels[(row * drawing.width + block.x) as usize..][..block.width as usize].fill(block.ink.0);
        }
    };
    drawing.blocks.iter().copied().for_each(&mut fill);
    for label in &drawing.labels {
        letters(label, drawing.width, &mut fill);
    }
    pixels
}

/// Draws the characters of `label` that end before the column `right`.
fn letters(label: &Label, right: u32, fill: &mut impl FnMut(Block)) {
    let Label { mut x, y, scale, .. } = *label;
    let advance = font::ADVANCE * scale;
    for &(ref text, ink) in &label.phrases {
        for character in text.chars().take((right.saturating_sub(x) / advance) as usize) {
            for (column, row) in font::dots(character) {
                fill(Block { x: x + column * scale, y: y + row * scale, width: scale, height: scale, ink });
            }
            x += advance;
        }
        x += PHRASE_GAP * advance;
    }
}

pub(super) fn png(drawing: &Drawing, theme: Theme) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, drawing.width, drawing.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(theme.palette().concat());
    // Filters predict smooth values, which places in a palette are not.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(encoding_failed)?;
    writer.write_image_data(&pixels(drawing)).map_err(encoding_failed)?;
    writer.finish().map_err(encoding_failed)?;
    Ok(bytes)
}

pub(super) fn encoding_failed(cause: impl std::error::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot encode the picture: {cause}"))
}

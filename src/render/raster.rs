//! A drawing as pixels. They are made in *bands* of a few rows, so that a picture of any size needs
//! little memory, and can be stopped between two bands.

use std::ops::Range;

use super::drawing::{Block, Drawing, Label, PHRASE_GAP};
use super::font;
use crate::{Error, ErrorKind, Result};

/// About how many pixels a band has. Compressing so many takes a few milliseconds at most.
const PIXELS_PER_BAND: u32 = 1 << 16;

/// Calls `take` with each band from the top: the ink of each pixel, in reading order.
pub(super) fn for_each_band(drawing: &Drawing, mut take: impl FnMut(&mut [u8]) -> Result<()>) -> Result<()> {
    let width = drawing.layout.width;
    let height = drawing.layout.height;
    let rows_per_band = PIXELS_PER_BAND.div_ceil(width);
    let mut band = Band { width, rows: 0..0, pixels: Vec::new() };
    for top in (0..height).step_by(rows_per_band as usize) {
        band.rows = top..height.min(top + rows_per_band);
        band.pixels.resize(band.rows.len() * width as usize, 0);
        drawing.for_each_block(band.rows.clone(), &mut |block| {
            band.fill(block);
            Ok(())
        })?;
        for label in &drawing.labels {
            band.write(label);
        }
        take(&mut band.pixels)?;
    }
    Ok(())
}

struct Band {
    width: u32,
    /// Which rows of the picture these are.
    rows: Range<u32>,
    pixels: Vec<u8>,
}

impl Band {
    /// Those of the `height` rows from `top` that are in the band.
    fn rows_among(&self, top: u32, height: u32) -> Range<u32> {
        top.max(self.rows.start)..(top + height).min(self.rows.end)
    }

    fn fill(&mut self, block: Block) {
        for row in self.rows_among(block.y, block.height) {
            let inset = block.inset_at(row - block.y);
            let start = ((row - self.rows.start) * self.width + block.x + inset) as usize;
            self.pixels[start..start + (block.width - 2 * inset) as usize].fill(block.ink.0);
        }
    }

    /// Draws the characters of `label` that end before the picture's right edge.
    fn write(&mut self, label: &Label) {
        let Label { mut x, y, scale, .. } = *label;
        if self.rows_among(y, font::HEIGHT * scale).is_empty() {
            return;
        }
        let advance = font::ADVANCE * scale;
        for phrase in &label.phrases {
            let fitting = self.width.saturating_sub(x) / advance;
            for character in phrase.text.chars().take(fitting as usize) {
                for (column, row) in font::dots(character) {
                    let ink = phrase.ink;
                    self.fill(Block {
                        x: x + column * scale,
                        y: y + row * scale,
                        width: scale,
                        height: scale,
                        tip: 0,
                        ink,
                    });
                }
                x += advance;
            }
            x += PHRASE_GAP * advance;
        }
    }
}

pub(super) fn encoding_failed(cause: impl std::error::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot encode the picture: {cause}"))
}

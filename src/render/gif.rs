//! Drawings as the frames of a GIF file.
//!
//! The `gif` crate writes the file's structure. It could compress a frame too, but only from all its
//! pixels at once and without a pause. So its LZW encoder, `weezl`, is called from here, a band at a time.

use std::io::{self, Write};

use weezl::BitOrder;

use super::drawing::Drawing;
use super::palette::Ink;
use super::raster::{encoding_failed, for_each_band};
use crate::limits::Buffer;
use crate::limits::{Budget, Claim};
use crate::{Error, Result};

/// The compressed bytes are handed on in pieces of this size.
const PIECE_BYTES: usize = 4096;

/// Writes a file of one frame.
pub(super) fn write(drawing: &Drawing, budget: &Budget, out: &mut dyn Write) -> Result<()> {
    let compressed = compress(drawing, None, Buffer::new(budget, "the picture"))?;
    let mut encoder = start(drawing, out)?;
    write_frame(&mut encoder, drawing, &compressed, 0)?;
    finish(encoder)?;
    Ok(())
}

/// Begins a file that plays in a loop, for drawings of the size of `drawing`.
pub(super) fn start<W: Write>(drawing: &Drawing, out: W) -> Result<gif::Encoder<W>> {
    let width = drawing.layout.width as u16;
    let height = drawing.layout.height as u16;
    let mut encoder =
        gif::Encoder::new(out, width, height, &drawing.palette.colours.concat()).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    Ok(encoder)
}

/// The pixels of one frame, compressed.
pub(super) struct Compressed {
    buffer: Buffer,
    /// Whether it may have pixels of [`Ink::UNCHANGED`], through which the frame before it shows.
    is_overlay: bool,
}

/// Compresses `drawing` into `out`. With a `screen`, only the pixels that differ from it are kept.
pub(super) fn compress(
    drawing: &Drawing,
    mut screen: Option<&mut Screen>,
    mut out: Buffer,
) -> Result<Compressed> {
    let is_overlay = screen.as_ref().is_some_and(|screen| !screen.pixels.is_empty());
    // A frame's data opens with the width of an ink.
    let ink_bits = drawing.palette.colours.len().next_power_of_two().ilog2() as u8;
    out.write_all(&[ink_bits])?;
    let mut encoder = weezl::encode::Encoder::new(BitOrder::Lsb, ink_bits);
    let mut compressor = encoder.into_stream(&mut out);
    compressor.set_buffer_size(PIECE_BYTES);
    let mut pixels_done = 0;
    for_each_band(drawing, |band| {
        if let Some(screen) = &mut screen {
            screen.update(pixels_done, band);
        }
        pixels_done += band.len();
        Ok(compressor.encode(&*band).status?)
    })?;
    compressor.encode_all(io::empty()).status?;
    Ok(Compressed { buffer: out, is_overlay })
}

/// No fewer bytes than [`write_frame`] and then [`finish`] add to a file.
pub(super) fn room_for_frame(frame: &Compressed) -> usize {
    // The data goes in blocks of 255 bytes, each after its length. The headers take about 20.
    let data = frame.buffer.bytes.len();
    data + data.div_ceil(255) + 32
}

/// Adds a frame that is shown for `delay` hundredths of a second.
pub(super) fn write_frame<W: Write>(
    encoder: &mut gif::Encoder<W>,
    drawing: &Drawing,
    pixels: &Compressed,
    delay: u16,
) -> Result<()> {
    let frame = gif::Frame {
        width: drawing.layout.width as u16,
        height: drawing.layout.height as u16,
        delay,
        dispose: gif::DisposalMethod::Keep,
        transparent: pixels.is_overlay.then_some(Ink::UNCHANGED.0),
        buffer: pixels.buffer.bytes.as_slice().into(),
        ..gif::Frame::default()
    };
    encoder.write_lzw_pre_encoded_frame(&frame).map_err(failed)
}

pub(super) fn finish<W: Write>(encoder: gif::Encoder<W>) -> Result<W> {
    encoder.into_inner().map_err(failed)
}

fn failed(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(cause) => cause.into(),
        other => encoding_failed(other),
    }
}

/// What a viewer shows after the frames so far.
pub(super) struct Screen {
    /// The ink of each pixel in reading order. Between frames it has every pixel, or none.
    pixels: Vec<u8>,
    _claim: Claim,
}

impl Screen {
    pub(super) fn new(drawing: &Drawing, budget: &Budget) -> Result<Self> {
        let count = drawing.layout.width as usize * drawing.layout.height as usize;
        let claim = budget.claim(count as u128, "the animation")?;
        let mut pixels = Vec::new();
        pixels.try_reserve_exact(count).map_err(|_| Error::refused_by_system())?;
        Ok(Self { pixels, _claim: claim })
    }

    /// Makes the next frame keep all its pixels.
    pub(super) fn forget(&mut self) {
        self.pixels.clear();
    }

    /// Takes in `band`, which starts at pixel number `start`. Those of its pixels that were already
    /// shown are changed to [`Ink::UNCHANGED`].
    fn update(&mut self, start: usize, band: &mut [u8]) {
        if start == self.pixels.len() {
            self.pixels.extend_from_slice(band);
            return;
        }
        for (pixel, shown) in band.iter_mut().zip(&mut self.pixels[start..]) {
            let before = std::mem::replace(shown, *pixel);
            *pixel = if *pixel == before { Ink::UNCHANGED.0 } else { *pixel };
        }
    }
}

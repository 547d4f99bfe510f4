//! A finished picture, and the formats that it is written in.

use std::fmt;
use std::io::Write;
use std::path::Path;

use super::drawing::Drawing;
use super::{gif, png, svg};
use crate::format::save_atomically;
use crate::limits::{Budget, Buffer};
use crate::names::names;
use crate::{Error, ErrorKind, Result};

/// The file formats for pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageFormat {
    /// Pixels.
    Png,
    /// Shapes, with the caption as text.
    Svg,
    /// Pixels, and the format of an [`Animation`](super::Animation).
    Gif,
}

impl ImageFormat {
    /// The format that a file's ending names.
    ///
    /// # Errors
    ///
    /// If the ending is not `.png`, `.svg` or `.gif`, in either case.
    pub fn from_path(path: impl AsRef<Path>) -> Result<ImageFormat> {
        let path = path.as_ref();
        path.extension().and_then(|ending| ending.to_str()?.parse().ok()).ok_or_else(|| {
            Error::new(ErrorKind::InvalidArgument, "the name of a picture ends in .png, .svg or .gif")
                .in_file(path)
        })
    }
}

names!(ImageFormat, "picture format", { Png: "png", Svg: "svg", Gif: "gif" });

/// A still picture, from [`Renderer::draw`](super::Renderer::draw).
///
/// It holds the patterns, not the pixels. Those are worked out a few rows at a time as it is encoded.
#[derive(Clone)]
pub struct Picture {
    drawing: Drawing,
}

impl Picture {
    pub(super) fn new(drawing: Drawing) -> Self {
        Self { drawing }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.drawing.layout.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.drawing.layout.height
    }

    /// The contents of a file in this format.
    ///
    /// # Errors
    ///
    /// If they do not fit the memory budget, or the renderer's [control](super::Renderer::control)
    /// stops the work.
    pub fn to_bytes(&self, format: ImageFormat) -> Result<Vec<u8>> {
        let budget = self.drawing.control.budget();
        let mut file = Buffer::new(&budget, "the picture");
        self.write(format, &budget, &mut file)?;
        Ok(file.bytes)
    }

    /// Writes the picture in the format that the file's ending names. An existing file is replaced
    /// only by a complete one.
    ///
    /// # Errors
    ///
    /// If the ending is not `.png`, `.svg` or `.gif`, the file cannot be written, or the renderer's
    /// [control](super::Renderer::control) stops the work.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = ImageFormat::from_path(path)?;
        let budget = self.drawing.control.budget();
        save_atomically(path, |out| self.write(format, &budget, out))
    }

    fn write(&self, format: ImageFormat, budget: &Budget, out: &mut dyn Write) -> Result<()> {
        match format {
            ImageFormat::Png => png::write(&self.drawing, out),
            ImageFormat::Svg => svg::write(&self.drawing, out),
            ImageFormat::Gif => gif::write(&self.drawing, budget, out),
        }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture")
            .field("width", &self.width())
            .field("height", &self.height())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::{Renderer, raster};
    use crate::{CancelToken, Control, Pattern, Rect};

    fn noisy_picture(token: &CancelToken) -> Picture {
        let soup = Pattern::soup(Rect::new(0, 0, 1500, 1500), 0.5, 1).unwrap();
        Renderer::new().cell_size(1).control(Control::new().cancel_token(token)).draw(soup).unwrap()
    }

    /// A file that cancels a token once it has been given 20,000 bytes.
    struct CancellingFile {
        token: CancelToken,
        length: usize,
    }

    impl Write for CancellingFile {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.length += bytes.len();
            if self.length >= 20_000 {
                self.token.cancel();
            }
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn writing_stops_soon_after_it_is_cancelled_midway() {
        for format in [ImageFormat::Png, ImageFormat::Svg] {
            let mut file = CancellingFile { token: CancelToken::new(), length: 0 };
            let picture = noisy_picture(&file.token);
            let error = picture.write(format, &Budget::unlimited(), &mut file).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Cancelled);
            // The cells alone are 281,250 bytes of noise.
            assert!(file.length < 200_000, "{format}: {}", file.length);
        }
    }

    #[test]
    fn no_band_is_made_after_cancelling() {
        let token = CancelToken::new();
        let mut bands = 0;
        let result = raster::for_each_band(&noisy_picture(&token).drawing, |_| {
            bands += 1;
            if bands == 3 {
                token.cancel();
            }
            Ok(())
        });
        assert_eq!((result.unwrap_err().kind(), bands), (ErrorKind::Cancelled, 3));
    }
}

//! Animated GIF. Each frame is compressed as it arrives, and holds only the pixels that changed.

use std::fmt;
use std::path::Path;

use super::drawing::Drawing;
use super::painter::Painter;
use super::palette::Ink;
use super::raster::{encoding_failed, pixels};
use super::{ImageFormat, Renderer, Scene, Theme};
use crate::format::save_atomically;
use crate::geometry::Area;
use crate::limits::Budget;
use crate::{Error, ErrorKind, Result};

/// A GIF that plays in a loop, made a frame at a time. [`Renderer::animation`] starts one.
///
/// ```
/// use sparselife::render::Renderer;
/// use sparselife::Universe;
///
/// let mut universe = Universe::new(&"bo$2bo$3o!".parse()?);
/// let mut animation = Renderer::new().animation(Some(sparselife::Rect::new(0, 0, 8, 8)));
/// for _ in 0..20 {
///     animation.push(universe.pattern())?;
///     universe.advance(1)?;
/// }
/// let gif = animation.into_bytes()?; // or animation.save("glider.gif")?
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), sparselife::Error>(())
/// ```
pub struct Animation {
    options: Renderer,
    bounds: Option<Area>,
    budget: Budget,
    /// The first frame decides the layout.
    started: Option<(Painter, Reel)>,
}

impl Animation {
    pub(super) fn new(options: Renderer, bounds: Option<Area>) -> Self {
        Self { options, bounds, budget: Budget::default(), started: None }
    }

    /// Adds a frame that shows a pattern, or any other [`Scene`].
    ///
    /// # Errors
    ///
    /// As for [`Renderer::draw`]; if comparisons are mixed with single patterns; or if the file
    /// outgrows the default memory budget. The frames so far are kept.
    pub fn push(&mut self, scene: impl Into<Scene>) -> Result<()> {
        let scene = scene.into();
        if let Some((painter, reel)) = &mut self.started {
            self.budget.check(2 * reel.encoder.get_ref().len() as u128, "the animation")?;
            return reel.push(&painter.paint(&scene)?);
        }
        let mut painter = Painter::new(&self.options, self.bounds.or(scene.area()), &scene)?;
        let hundredths = ((self.options.frame_time.as_millis() + 5) / 10).clamp(2, u16::MAX.into());
        let reel = Reel::new(&painter.paint(&scene)?, self.options.theme, hundredths as u16)?;
        self.started = Some((painter, reel));
        Ok(())
    }

    /// The contents of the GIF file.
    ///
    /// # Errors
    ///
    /// If there is no frame.
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let no_frame = || Error::new(ErrorKind::InvalidArgument, "an animation needs at least one frame");
        self.started.ok_or_else(no_frame)?.1.finish()
    }

    /// Writes the GIF file. An existing file is replaced only by a complete one.
    ///
    /// # Errors
    ///
    /// If there is no frame, the name does not end in `.gif`, or the file cannot be written.
    pub fn save(self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if ImageFormat::from_path(path).ok() != Some(ImageFormat::Gif) {
            return Err(
                Error::new(ErrorKind::InvalidArgument, "the name of an animation ends in .gif").in_file(path)
            );
        }
        let bytes = self.into_bytes()?;
        save_atomically(path, |out| Ok(out.write_all(&bytes)?))
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animation").field("options", &self.options).finish_non_exhaustive()
    }
}

/// The encoder, with what a viewer shows after the frames so far.
pub(super) struct Reel {
    encoder: gif::Encoder<Vec<u8>>,
    shown: Vec<u8>,
    hundredths: u16,
}

impl Reel {
    /// Starts with the frame `first`. Each frame lasts `hundredths` of a second.
    pub(super) fn new(first: &Drawing, theme: Theme, hundredths: u16) -> Result<Self> {
        let (width, height) = (first.width as u16, first.height as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &theme.palette().concat())
            .map_err(encoding_failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(encoding_failed)?;
        let mut reel = Self { encoder, shown: Vec::new(), hundredths };
        reel.push(first)?;
        Ok(reel)
    }

    fn push(&mut self, drawing: &Drawing) -> Result<()> {
        let next = pixels(drawing);
        let mut changes = next.clone();
        for (pixel, &shown) in changes.iter_mut().zip(&self.shown) {
            *pixel = if *pixel == shown { Ink::UNCHANGED.0 } else { *pixel };
        }
        let frame = gif::Frame {
            width: drawing.width as u16,
            height: drawing.height as u16,
            delay: self.hundredths,
            dispose: gif::DisposalMethod::Keep,
            transparent: (!self.shown.is_empty()).then_some(Ink::UNCHANGED.0),
            buffer: changes.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(encoding_failed)?;
        self.shown = next;
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(encoding_failed)
    }
}

//! Animations. Each frame is compressed as it arrives, and holds only the pixels that changed.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::drawing::Drawing;
use super::gif::{self, Screen};
use super::painter::Painter;
use super::{ImageFormat, Renderer, Scene};
use crate::format::save_atomically;
use crate::geometry::Area;
use crate::limits::{Budget, Buffer};
use crate::{Error, ErrorKind, Result};

/// The unit of a GIF's delays.
const HUNDREDTH: Duration = Duration::from_millis(10);
/// Browsers show a frame that has a shorter delay than this for a tenth of a second.
const LEAST_DELAY: u32 = 2;
/// The bytes that are saved between two checks of the limits.
const BYTES_PER_CHECK: usize = 1 << 20;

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
    /// `None` until the first frame, which decides the layout.
    started: Option<Started>,
}

struct Started {
    painter: Painter,
    file: Recording,
}

/// The GIF file so far.
struct Recording {
    encoder: ::gif::Encoder<Buffer>,
    screen: Screen,
    frames: u64,
    budget: Budget,
}

impl Animation {
    pub(super) fn new(options: Renderer, bounds: Option<Area>) -> Self {
        Self { options, bounds, started: None }
    }

    /// Adds a frame that shows a pattern, or any other [`Scene`].
    ///
    /// # Errors
    ///
    /// As for [`Renderer::draw`]; if comparisons are mixed with single patterns; or if the file so
    /// far and a byte for each pixel do not fit the memory budget. The frames so far are kept.
    pub fn push(&mut self, scene: impl Into<Scene>) -> Result<()> {
        let scene = scene.into();
        if let Some(Started { painter, file }) = &mut self.started {
            return file.push(&painter.paint(&scene)?, &self.options);
        }
        let bounds = if self.bounds.is_some() { self.bounds } else { scene.area(&self.options)? };
        let mut painter = Painter::new(&self.options, bounds, &scene)?;
        let drawing = painter.paint(&scene)?;
        let mut file = Recording::new(&drawing, &self.options)?;
        file.push(&drawing, &self.options)?;
        self.started = Some(Started { painter, file });
        Ok(())
    }

    /// The contents of the GIF file. They are ready, so this works even after a
    /// [control](Renderer::control) has stopped the drawing.
    ///
    /// # Errors
    ///
    /// If there is no frame.
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        Ok(self.finish()?.bytes)
    }

    /// Writes the GIF file. An existing file is replaced only by a complete one.
    ///
    /// # Errors
    ///
    /// If there is no frame, the name does not end in `.gif`, the file cannot be written, or the
    /// renderer's [control](Renderer::control) stops the work.
    pub fn save(self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if ImageFormat::from_path(path).ok() != Some(ImageFormat::Gif) {
            let error = Error::new(ErrorKind::InvalidArgument, "the name of an animation ends in .gif");
            return Err(error.in_file(path));
        }
        let control = self.options.control.clone();
        let file = self.finish()?;
        save_atomically(path, |out| {
            for part in file.bytes.chunks(BYTES_PER_CHECK) {
                control.check()?;
                out.write_all(part)?;
            }
            Ok(())
        })
    }

    fn finish(self) -> Result<Buffer> {
        match self.started {
            Some(started) => gif::finish(started.file.encoder),
            None => Err(Error::new(ErrorKind::InvalidArgument, "an animation needs at least one frame")),
        }
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animation").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Recording {
    /// A file with no frame yet, for drawings of the size of `drawing`.
    fn new(drawing: &Drawing, options: &Renderer) -> Result<Self> {
        let budget = options.budget();
        let screen = Screen::new(drawing, &budget)?;
        let encoder = gif::start(drawing, Buffer::new(&budget, "the animation"))?;
        Ok(Self { encoder, screen, frames: 0, budget })
    }

    /// Adds a frame, or fails and leaves the file as it was.
    fn push(&mut self, drawing: &Drawing, options: &Renderer) -> Result<()> {
        let result = self.try_push(drawing, options);
        if result.is_err() {
            // The screen has taken in part of a frame that no viewer will see.
            self.screen.forget();
        }
        result
    }

    fn try_push(&mut self, drawing: &Drawing, options: &Renderer) -> Result<()> {
        let compressed = Buffer::new(&self.budget, "the animation");
        let compressed = gif::compress(drawing, Some(&mut self.screen), compressed)?;
        // With the room reserved first, the file cannot be left with half a frame.
        self.encoder.get_mut().reserve(gif::room_for_frame(&compressed))?;
        let delay = delay(options.frame_time, self.frames);
        gif::write_frame(&mut self.encoder, drawing, &compressed, delay)?;
        self.frames += 1;
        Ok(())
    }
}

/// The delay of frame `index`, in hundredths of a second.
///
/// Rounding each delay would play 30 frames a second at 33. So the moments at which frames begin are
/// rounded instead, which gives delays of 3, 4, 3, 3, 4, 3, ...
fn delay(frame_time: Duration, index: u64) -> u16 {
    let frame_time = frame_time.clamp(HUNDREDTH * LEAST_DELAY, HUNDREDTH * u32::from(u16::MAX));
    let start_of = |frame: u64| {
        let exact = frame_time.as_nanos() * u128::from(frame);
        (exact + HUNDREDTH.as_nanos() / 2) / HUNDREDTH.as_nanos()
    };
    (start_of(index + 1) - start_of(index)) as u16
}

//! Saving a picture or an animation of a run.

use sparselife::render::{Frames, ImageFormat, Renderer, Run};
use sparselife::{Control, Rect, Result};

use crate::failure::Outcome;
use crate::output::Output;
use crate::{progress, terminal};

/// A picture or an animation that is yet to be drawn, and where it goes.
pub(crate) struct PictureFile {
    pub(crate) output: Output,
    pub(crate) format: ImageFormat,
    pub(super) renderer: Renderer,
    pub(super) window: Option<Rect>,
}

impl PictureFile {
    /// Saves the run that `start` makes, as it is at `frames`. A still picture has one frame.
    pub(crate) fn save<R: Run>(
        &self,
        start: impl Fn() -> Result<R>,
        frames: &Frames,
        stoppable: &Control<'static>,
    ) -> Outcome {
        if self.format == ImageFormat::Gif {
            let gif = self
                .renderer
                .clone()
                .control(progress::with_bar(stoppable))
                .film(start, frames)?
                .into_bytes()?;
            return self.output.write_or_rescue("gif", |out| Ok(out.write_all(&gif)?));
        }
        let run = start()?;
        // It holds the starting pattern, whose memory is needed now.
        drop(start);
        self.save_still(run, frames.generations()[0], stoppable)
    }

    fn save_still(&self, mut run: impl Run, generations: u64, stoppable: &Control<'static>) -> Outcome {
        run.advance(generations, &progress::with_bar(stoppable))?;
        let bounds = run.bounds();
        let scene = run.scene()?;
        // The picture may need the memory that the engine has.
        drop(run);

        let picture = self.renderer.clone().control(stoppable.clone()).draw(scene)?;
        let written = match self.output.file() {
            Some(path) => picture.save(path),
            None => self.output.write(|out| Ok(out.write_all(&picture.to_bytes(self.format)?)?)),
        };
        self.output.rescue_if_refused(written, &self.format.to_string(), |path| picture.save(path))?;

        if let (Some(window), Some(bounds)) = (self.window, bounds)
            && window.intersection(bounds).is_none()
        {
            terminal::warn(format_args!("the window misses the pattern, which is {bounds}"));
        }
        Ok(())
    }
}

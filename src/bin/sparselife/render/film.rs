//! Running something and saving what it looks like on the way.

use sparselife::render::{Fit, ImageFormat, Renderer, Scene};
use sparselife::{Control, Rect, Result};

use crate::failure::Outcome;
use crate::output::Output;
use crate::{progress, terminal};

/// The main part takes a short run to find, so it is looked for in about this many frames of an animation.
const FRAMES_FOR_MAIN_PART: usize = 16;

/// Something that can be advanced and drawn.
pub(crate) trait Run {
    fn advance(&mut self, generations: u64, control: &Control<'static>) -> Result<()>;

    /// What a fitted picture must show.
    fn bounds(&self) -> Option<Rect>;

    fn scene(&mut self) -> Result<Scene>;
}

/// A picture or an animation that is yet to be drawn, and where it goes.
pub(crate) struct PictureFile {
    pub(crate) output: Output,
    pub(crate) format: ImageFormat,
    pub(super) renderer: Renderer,
    pub(super) window: Option<Rect>,
    pub(super) fit: Fit,
}

impl PictureFile {
    /// Saves the run that `start` makes, as it is after each of the ascending numbers of generations in
    /// `frames`. A still picture has one frame.
    ///
    /// `start` is dropped after its last call, to free the starting pattern that it holds.
    pub(crate) fn save<R: Run>(
        &self,
        start: impl Fn() -> Result<R>,
        frames: &[u64],
        stoppable: &Control<'static>,
    ) -> Outcome {
        // The view must hold every frame. Running twice costs less memory than keeping the frames.
        let mut bounds = Rect::default();
        if self.window.is_none() && frames.len() > 1 {
            bounds = self.bounds_of_frames(start()?, frames, stoppable)?;
        }

        let run = start()?;
        drop(start);
        match self.format {
            ImageFormat::Gif => self.save_animation(run, frames, bounds, stoppable),
            _ => self.save_still(run, frames[0], stoppable),
        }
    }

    fn bounds_of_frames(&self, run: impl Run, frames: &[u64], stoppable: &Control<'static>) -> Result<Rect> {
        let mut bounds = Rect::default();
        if self.fit == Fit::All {
            for_each_frame(run, frames, stoppable, |run| {
                bounds = bounds.union(run.bounds().unwrap_or_default());
                Ok(())
            })?;
            return Ok(bounds);
        }
        let step = frames.len().div_ceil(FRAMES_FOR_MAIN_PART);
        let some_frames: Vec<u64> = frames.iter().step_by(step).chain(frames.last()).copied().collect();
        let renderer = self.renderer.clone().control(stoppable.clone());
        for_each_frame(run, &some_frames, stoppable, |run| {
            bounds = bounds.union(renderer.bounds(run.scene()?)?.unwrap_or_default());
            Ok(())
        })?;
        Ok(bounds)
    }

    fn save_animation(
        &self,
        run: impl Run,
        frames: &[u64],
        bounds: Rect,
        stoppable: &Control<'static>,
    ) -> Outcome {
        let mut animation = self.renderer.clone().control(stoppable.clone()).animation(Some(bounds));
        for_each_frame(run, frames, stoppable, |run| animation.push(run.scene()?))?;
        let gif = animation.into_bytes()?;
        self.output.write_or_rescue("gif", |out| Ok(out.write_all(&gif)?))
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

/// Advances `run` to each of `frames` in turn, and lets `look` see it there.
fn for_each_frame<R: Run>(
    mut run: R,
    frames: &[u64],
    stoppable: &Control<'static>,
    mut look: impl FnMut(&mut R) -> Result<()>,
) -> Result<()> {
    let control = progress::with_bar(stoppable);
    let mut done = 0;
    for &frame in frames {
        run.advance(frame - done, &control)?;
        done = frame;
        look(&mut run)?;
    }
    Ok(())
}

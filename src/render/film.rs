//! Running something, and making an animation of it.

use super::{Animation, Fit, Renderer, Scene};
use crate::bounded::Board;
use crate::digits::grouped;
use crate::{Control, Error, ErrorKind, Rect, Result, Universe};

/// The main part takes a short run to find, so it is looked for in about this many frames.
const FRAMES_FOR_MAIN_PART: usize = 16;

/// Something that can be advanced and drawn.
pub trait Run {
    /// Goes `generations` further.
    ///
    /// # Errors
    ///
    /// If the run fails, or `control` stops it.
    fn advance(&mut self, generations: u64, control: &Control<'static>) -> Result<()>;

    /// What a fitted picture must show.
    fn bounds(&self) -> Option<Rect>;

    /// What it looks like now.
    ///
    /// # Errors
    ///
    /// If a copy of its cells does not fit the memory budget.
    fn scene(&mut self) -> Result<Scene>;
}

impl Run for Universe {
    fn advance(&mut self, generations: u64, control: &Control<'static>) -> Result<()> {
        self.advance_with(generations, control.clone())
    }

    fn bounds(&self) -> Option<Rect> {
        self.extent()
    }

    fn scene(&mut self) -> Result<Scene> {
        Ok(self.snapshot().into())
    }
}

/// A board, with the title for its caption.
impl Run for (Board, String) {
    fn advance(&mut self, generations: u64, control: &Control<'static>) -> Result<()> {
        self.0.advance_with(generations, control.clone())
    }

    fn bounds(&self) -> Option<Rect> {
        Some(self.0.rect())
    }

    fn scene(&mut self) -> Result<Scene> {
        let (board, title) = self;
        Ok(Scene::on_board(board.to_pattern().with_name(title.as_str()), board.rect()))
    }
}

/// After how many generations each frame of an animation is taken.
#[derive(Clone, Debug)]
pub struct Frames(Vec<u64>);

impl Frames {
    const MOST: u64 = 10_000;

    /// A frame after `first` generations, another after `every` more and so on, and one after `last`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::TooLarge`] for more than 10,000 frames. Also if `every` is 0, or `first` lies after `last`.
    pub fn new(first: u64, last: u64, every: u64) -> Result<Self> {
        let invalid = |message: String| Error::new(ErrorKind::InvalidArgument, message);
        let length = last
            .checked_sub(first)
            .ok_or_else(|| invalid(format!("the first frame, {first}, lies after the end, {last}")))?;
        if every == 0 {
            return Err(invalid("the generations from frame to frame must be at least 1".into()));
        } else if every < Self::least_interval(length) {
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("an animation has at most {} frames", grouped(Self::MOST)),
            ));
        }
        Ok(Self((0..length.div_ceil(every)).map(|frame| first + frame * every).chain([last]).collect()))
    }

    /// The least `every` that is allowed over this many `generations`.
    pub fn least_interval(generations: u64) -> u64 {
        generations.div_ceil(Self::MOST - 1).max(1)
    }

    /// The generations, in ascending order. There is at least one.
    pub fn generations(&self) -> &[u64] {
        &self.0
    }
}

impl Renderer {
    /// The animation of the run that `start` makes.
    ///
    /// Without a [window](Self::window), the view must hold every frame. So `start` is called twice, and the first run
    /// finds the view. That costs less memory than keeping the frames. Both runs heed the [control](Self::control).
    ///
    /// ```
    /// use sparselife::render::{Frames, Renderer};
    /// use sparselife::{Universe, catalog};
    ///
    /// let glider = catalog::get("glider")?;
    /// let animation = Renderer::new().film(|| Ok(Universe::new(&glider)), &Frames::new(0, 20, 2)?)?;
    /// assert!(animation.into_bytes()?.starts_with(b"GIF89a"));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `start` or a run fails, and as for [`Animation::push`].
    pub fn film<R: Run>(&self, start: impl Fn() -> Result<R>, Frames(frames): &Frames) -> Result<Animation> {
        let is_fitted = self.window.is_none() && frames.len() > 1;
        let bounds = is_fitted.then(|| self.bounds_of_frames(start()?, frames)).transpose()?;
        let run = start()?;
        // It may hold the starting pattern, whose memory is needed now.
        drop(start);
        let mut animation = self.animation(bounds);
        self.for_each_frame(run, frames, |run| animation.push(run.scene()?))?;
        Ok(animation)
    }

    fn bounds_of_frames(&self, run: impl Run, frames: &[u64]) -> Result<Rect> {
        let step = if self.fit == Fit::All { 1 } else { frames.len().div_ceil(FRAMES_FOR_MAIN_PART) };
        let some_frames: Vec<u64> = frames.iter().step_by(step).chain(frames.last()).copied().collect();
        let mut all = Rect::default();
        self.for_each_frame(run, &some_frames, |run| {
            let bounds = if self.fit == Fit::All { run.bounds() } else { self.bounds(run.scene()?)? };
            all = all.union(bounds.unwrap_or_default());
            Ok(())
        })?;
        Ok(all)
    }

    /// Advances `run` to each of `frames` in turn, and lets `look` see it there.
    fn for_each_frame<R: Run>(
        &self,
        mut run: R,
        frames: &[u64],
        mut look: impl FnMut(&mut R) -> Result<()>,
    ) -> Result<()> {
        let mut done = 0;
        for &frame in frames {
            self.control.check()?;
            run.advance(frame - done, &self.control)?;
            done = frame;
            look(&mut run)?;
        }
        Ok(())
    }
}

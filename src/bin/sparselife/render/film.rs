//! Running something and saving what it looks like on the way.

use std::path::Path;

use sparselife::render::{ImageFormat, Scene};
use sparselife::{Control, Rect, Result};

use super::PictureArgs;
use crate::failure::Outcome;
use crate::supervisor::Supervisor;
use crate::terminal;

/// Something that can be advanced and drawn.
pub(crate) trait Run: Clone {
    fn advance(&mut self, generations: u64, control: impl Fn() -> Control<'static>) -> Result<()>;

    /// What a fitted picture must show.
    fn bounds(&self) -> Option<Rect>;

    fn scene(&self) -> Result<Scene>;
}

/// Saves `run` as it is after each of the ascending numbers of generations in `frames`.
pub(crate) fn save<R: Run>(
    mut run: R,
    frames: &[u64],
    args: &PictureArgs,
    path: &Path,
    supervisor: &Supervisor,
) -> Outcome {
    let control = || supervisor.control();
    run.advance(frames.first().copied().unwrap_or(0), control)?;
    let for_each_frame = |mut run: R, visit: &mut dyn FnMut(&R) -> Result<()>| {
        visit(&run)?;
        frames
            .windows(2)
            .try_for_each(|pair| run.advance(pair[1] - pair[0], control).and_then(|()| visit(&run)))
    };

    // Running twice costs less memory than keeping every frame until the view is known.
    let mut bounds = Rect::default();
    if args.window.is_none() && frames.len() > 1 {
        for_each_frame(run.clone(), &mut |run| {
            bounds = bounds.union(run.bounds().unwrap_or_default());
            Ok(())
        })?;
    }

    if ImageFormat::from_path(path)? == ImageFormat::Gif {
        let mut animation = args.renderer().animation(Some(bounds));
        for_each_frame(run, &mut |run| animation.push(run.scene()?))?;
        animation.save(path)?;
    } else {
        args.renderer().draw(run.scene()?)?.save(path)?;
        if let Some((_, cells)) = args.window.zip(run.bounds()).filter(|(a, b)| a.intersection(*b).is_none())
        {
            terminal::warn(format_args!("the window misses the pattern, which is {cells}"));
        }
    }
    Ok(())
}

//! The options that `render` and `compare -o` share.

use std::path::Path;
use std::time::Duration;

use sparselife::render::{Fit, Frames, ImageFormat, Renderer, Theme};
use sparselife::{Control, ErrorKind, Pattern, Rect};

use super::film::PictureFile;
use crate::failure::{Failure, Outcome};
use crate::numbers;
use crate::output::Output;

/// The length of an animation with no end given. It is a whole number of most periods.
const DEFAULT_FRAMES: u64 = 120;
/// With no `--every`, generations are skipped so that at most this many frames follow the first.
const USUAL_FRAMES: u64 = 300;

#[derive(Debug, clap::Args)]
#[group(requires = "output")]
pub(crate) struct PictureArgs {
    /// Show just these cells: the top-left one, the columns and the rows [default: all of them]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = numbers::rectangle, help_heading = "Picture")]
    window: Option<Rect>,

    /// Show all the cells, or only the main part, without the spaceships that have left it: all or main
    /// [default: all]
    #[arg(long, conflicts_with = "window", help_heading = "Picture")]
    fit: Option<Fit>,

    /// The picture's size in pixels, such as 800x600 [default: what the cells need, up to 960x720]
    #[arg(long, value_name = "WxH", value_parser = size, help_heading = "Picture")]
    size: Option<Pixels>,

    /// The width of a cell in pixels [default: the most that fits]
    #[arg(long, value_name = "PIXELS", help_heading = "Picture")]
    cell_size: Option<u32>,

    /// Leave out the name, generation, population and scale
    #[arg(long, help_heading = "Picture")]
    no_caption: bool,

    /// dark or light [default: dark]
    #[arg(long, help_heading = "Picture")]
    theme: Option<Theme>,

    /// Start after this many generations [default: 0]
    #[arg(long, value_name = "N", value_parser = numbers::count, help_heading = "Animation")]
    from: Option<u64>,

    /// The generations from frame to frame [default: 1, or enough to keep to about 300 frames]
    #[arg(long, value_name = "K", value_parser = numbers::count, help_heading = "Animation")]
    every: Option<u64>,

    /// Frames a second, up to 50. A GIF times each frame in hundredths of a second, so this is their
    /// average [default: 20]
    #[arg(long = "fps", value_name = "F", value_parser = frame_time, help_heading = "Animation")]
    frame_time: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
struct Pixels {
    width: u32,
    height: u32,
}

impl PictureArgs {
    /// The picture at `path`, checked as far as can be before the run.
    pub(crate) fn prepare(&self, path: &Path, budget: &Control<'static>) -> Outcome<PictureFile> {
        let format = ImageFormat::from_path(path)?;
        if format != ImageFormat::Gif
            && (self.from.is_some() || self.every.is_some() || self.frame_time.is_some())
        {
            return Err(Failure::Usage(
                "--from, --every and --fps are for an animation: name a .gif file".into(),
            ));
        }
        let renderer = self.renderer();
        // Drawing no cells finds a size or a window that cannot work.
        renderer.clone().control(budget.clone()).draw(Pattern::new())?;
        Ok(PictureFile { output: Output::checked(path)?, format, renderer, window: self.window })
    }

    /// The frames of `file`: for an animation those up to `last`, and for a picture the one at `still`.
    pub(crate) fn frames(&self, file: &PictureFile, last: Option<u64>, still: u64) -> Outcome<Frames> {
        if file.format != ImageFormat::Gif {
            return Ok(Frames::new(still, still, 1)?);
        }
        let first = self.from.unwrap_or(0);
        let default_last =
            || first.saturating_add(self.every.unwrap_or(1).saturating_mul(DEFAULT_FRAMES - 1));
        let last = last.unwrap_or_else(default_last);
        let length = last.saturating_sub(first);
        let every = self.every.unwrap_or(length.div_ceil(USUAL_FRAMES).max(1));
        Frames::new(first, last, every).map_err(|error| match error.kind() {
            ErrorKind::TooLarge => {
                Failure::Message(format!("{error}; use --every {} or more", Frames::least_interval(length)))
            }
            _ => Failure::Usage(format!("--from {first} --every {every} -g {last}: {error}")),
        })
    }

    fn renderer(&self) -> Renderer {
        let mut renderer = Renderer::new().caption(!self.no_caption).theme(self.theme.unwrap_or_default());
        if let Some(fit) = self.fit {
            renderer = renderer.fit(fit);
        }
        if let Some(window) = self.window {
            renderer = renderer.window(window);
        }
        if let Some(Pixels { width, height }) = self.size {
            renderer = renderer.size(width, height);
        }
        if let Some(pixels) = self.cell_size {
            renderer = renderer.cell_size(pixels);
        }
        if let Some(frame_time) = self.frame_time {
            renderer = renderer.frame_time(frame_time);
        }
        renderer
    }
}

/// `WxH`, or one number for a square.
fn size(text: &str) -> Result<Pixels, String> {
    let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => Ok(Pixels { width, height }),
        _ => Err("expected pixels such as 800x600".into()),
    }
}

fn frame_time(frames_a_second: &str) -> Result<Duration, String> {
    match frames_a_second.parse::<f64>() {
        Ok(rate) if (0.01..=50.0).contains(&rate) => Ok(Duration::from_secs_f64(rate.recip())),
        _ => Err("expected a number from 0.01 to 50".into()),
    }
}

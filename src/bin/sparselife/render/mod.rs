//! `sparselife render`: draw one generation, or a range of them.

mod film;
mod options;

pub(crate) use film::{PictureFile, Run};
pub(crate) use options::PictureArgs;

use std::path::PathBuf;

use sparselife::render::{ImageFormat, Scene};
use sparselife::{Control, Rect, Result, Universe};

use crate::engine::EngineArgs;
use crate::failure::Outcome;
use crate::input::PatternArgs;
use crate::limits::TimeoutArgs;
use crate::numbers;

const EXAMPLES: &str = "\
Examples:
  sparselife render gosper-gun -g 120 -o gun.png
  sparselife render gosper-gun -g 1e12 -o stream.svg
  sparselife render acorn -g 1e6 --fit main -o ash.png
  sparselife render r-pentomino -g 1100 --every 10 -o growth.gif
  sparselife render gosper-gun --from 150 -g 179 --window -2,-2,56,36 -o loop.gif";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The picture: .png or .svg for one generation, .gif for an animation
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Advance this many generations: 1000000, 1e6 or 2^20. A GIF shows them passing [default: 0, or
    /// 120 frames of a GIF]
    #[arg(short, long, value_name = "N", value_parser = numbers::count)]
    generations: Option<u64>,

    #[command(flatten)]
    input: PatternArgs,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    timeout: TimeoutArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let budget = args.input.options.budget();
    let file = args.picture.prepare(&args.output, &budget)?;
    let frames = match file.format {
        ImageFormat::Gif => args.picture.frames(args.generations)?,
        _ => vec![args.generations.unwrap_or(0)],
    };
    let input = args.input.options.load(&args.input.pattern, &budget)?;
    let pattern = input.pattern.with_name(input.title.unwrap_or_default());
    let builder = args.engine.builder();
    let stoppable = args.timeout.stoppable(&budget);
    file.save(move || builder.build_with(&pattern, budget.clone()), &frames, &stoppable)
}

impl Run for Universe {
    fn advance(&mut self, generations: u64, control: &Control<'static>) -> Result<()> {
        self.advance_with(generations, control.clone())
    }

    fn bounds(&self) -> Option<Rect> {
        Universe::bounds(self)
    }

    fn scene(&mut self) -> Result<Scene> {
        Ok(self.snapshot().into())
    }
}

//! `compare -o`: a picture or an animation of the bounded and the unbounded run.

use std::path::PathBuf;

use sparselife::bounded::{self, Board, Comparison};
use sparselife::render::{ImageFormat, Scene};
use sparselife::{Control, Pattern, Rect, Result, Universe, UniverseBuilder};

use crate::failure::{Failure, Outcome};
use crate::numbers;
use crate::render::{self, PictureArgs, Run};
use crate::supervisor::Supervisor;

/// A board of more cells than this is run as a universe whose edges are cleared, at the cost of its
/// live cells.
const LARGEST_PACKED: u64 = 1 << 22;

#[derive(Debug, clap::Args)]
#[group(id = "picture_options")]
pub(crate) struct Args {
    /// Draw both runs: .png or .svg for one generation, .gif for all of them
    #[arg(short, long, value_name = "FILE", help_heading = "Picture")]
    output: Option<PathBuf>,

    /// The generation in a PNG or SVG [default: the first difference, or else the last generation]
    #[arg(long, value_name = "N", value_parser = numbers::count, requires = "output", help_heading = "Picture")]
    frame: Option<u64>,

    #[command(flatten)]
    picture: PictureArgs,
}

impl Args {
    /// Finds what can be known to fail before the comparison.
    pub(crate) fn check(&self) -> Outcome {
        let format = self.output.as_ref().map(|path| self.picture.check(path)).transpose()?;
        if format == Some(ImageFormat::Gif) && self.frame.is_some() {
            return Err(Failure::Usage("--frame is for a .png or .svg file; an animation has --from".into()));
        }
        Ok(())
    }
}

/// Saves the picture, if one was asked for. `start` is the whole pattern before the comparison.
pub(crate) fn save(
    args: &Args,
    start: &Pattern,
    comparison: &Comparison,
    builder: &UniverseBuilder,
    supervisor: &Supervisor,
) -> Outcome {
    let Some(path) = &args.output else { return Ok(()) };
    let last = comparison.generations();
    let frames = match (ImageFormat::from_path(path)?, args.frame) {
        (ImageFormat::Gif, _) => args.picture.frames(Some(last))?,
        (_, Some(frame)) if frame > last => {
            return Err(Failure::Usage(format!("--frame {frame} lies after the end, -g {last}")));
        }
        (_, frame) => vec![frame.or(comparison.first_difference()).unwrap_or(last)],
    };
    let runs = Runs {
        unbounded: builder.build(&start.clone().with_generation(0))?,
        bounded: Bounded::Same,
        board: comparison.board(),
        first_escape: comparison.first_escape(),
    };
    render::save(runs, &frames, &args.picture, path, supervisor)
}

/// Both runs, at one generation, which counts from 0 as in the report.
#[derive(Clone)]
struct Runs {
    unbounded: Universe,
    bounded: Bounded,
    board: Rect,
    first_escape: Option<u64>,
}

#[derive(Clone)]
enum Bounded {
    /// Up to the first escape it is the part of the unbounded run that lies on the board.
    Same,
    Packed(Box<Board>),
    Sparse(Box<Universe>),
}

impl Run for Runs {
    fn advance(&mut self, mut generations: u64, control: impl Fn() -> Control<'static>) -> Result<()> {
        let to_escape = self.first_escape.and_then(|escape| escape.checked_sub(self.unbounded.generation()));
        if let Some(together) = to_escape.filter(|&together| together < generations) {
            self.unbounded.advance_with(together, control())?;
            generations -= together;
            self.bounded = if self.board.width.saturating_mul(self.board.height) <= LARGEST_PACKED {
                Bounded::Packed(
                    Board::from_pattern(&self.unbounded.pattern_in(self.board), self.board)?.into(),
                )
            } else {
                Bounded::Sparse(self.unbounded.clone().into())
            };
        }
        match &mut self.bounded {
            Bounded::Same => {}
            Bounded::Packed(board) => board.advance_with(generations, control())?,
            Bounded::Sparse(universe) => (0..generations).try_for_each(|_| {
                bounded::advance_within(universe, self.board, 0)?;
                universe.advance_with(1, control())
            })?,
        }
        self.unbounded.advance_with(generations, control())
    }

    fn bounds(&self) -> Option<Rect> {
        Some(self.board.union(self.unbounded.bounds().unwrap_or_default()))
    }

    fn scene(&self) -> Result<Scene> {
        let bounded = match &self.bounded {
            Bounded::Same => self.unbounded.pattern_in(self.board),
            Bounded::Packed(board) => board.to_pattern(),
            Bounded::Sparse(universe) => universe.pattern_in(self.board),
        };
        Scene::comparison(&bounded, &self.unbounded.pattern(), self.board)
    }
}

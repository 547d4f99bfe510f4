//! `compare -o`: a picture or an animation of the bounded and the unbounded run.

use std::path::PathBuf;

use sparselife::bounded::{self, Board, Comparison};
use sparselife::render::{ImageFormat, Scene};
use sparselife::{Control, Pattern, Rect, Result, Universe, UniverseBuilder};

use crate::failure::{Failure, Outcome};
use crate::numbers;
use crate::render::{PictureArgs, PictureFile, Run};

/// A board of more cells than this is run as a universe whose edges are cleared, at the cost of its
/// live cells.
const LARGEST_PACKED: u64 = 1 << 22;

#[derive(Debug, clap::Args)]
#[group(id = "picture_options")]
pub(super) struct Args {
    /// Draw both runs: .png or .svg for one generation, .gif for all of them
    #[arg(short, long, value_name = "FILE", help_heading = "Picture")]
    output: Option<PathBuf>,

    /// The generation in a PNG or SVG [default: the first difference, or else the last generation]
    #[arg(long, value_name = "N", value_parser = numbers::count, requires = "output", help_heading = "Picture")]
    frame: Option<u64>,

    #[command(flatten)]
    picture: PictureArgs,
}

/// What the picture shows, and what is needed to run it again.
pub(super) struct Subject {
    /// The whole pattern before the comparison.
    pub(super) start: Pattern,
    pub(super) comparison: Comparison,
    pub(super) builder: UniverseBuilder,
    pub(super) budget: Control<'static>,
}

impl Args {
    /// The file, if a picture is wanted, checked as far as can be before the comparison of `last`
    /// generations.
    pub(super) fn prepare(&self, last: u64, budget: &Control<'static>) -> Outcome<Option<PictureFile>> {
        let Some(path) = &self.output else { return Ok(None) };
        let file = self.picture.prepare(path, budget)?;
        match self.frame {
            Some(_) if file.format == ImageFormat::Gif => {
                Err(Failure::Usage("--frame is for a .png or .svg file; an animation has --from".into()))
            }
            Some(frame) if frame > last => {
                Err(Failure::Usage(format!("--frame {frame} lies after the end, -g {last}")))
            }
            _ => Ok(Some(file)),
        }
    }

    pub(super) fn save(&self, subject: Subject, file: &PictureFile, stoppable: &Control<'static>) -> Outcome {
        let Subject { start, comparison, builder, budget } = subject;
        let last = comparison.generations();
        let frames = match file.format {
            ImageFormat::Gif => self.picture.frames(Some(last))?,
            _ => vec![self.frame.or(comparison.first_difference()).unwrap_or(last)],
        };
        let board = comparison.board();
        let first_escape = comparison.first_escape();
        // It holds the cells of both runs, whose memory is needed now.
        drop(comparison);

        let start = start.with_generation(0);
        let start_runs = move || {
            Ok(Runs {
                unbounded: builder.build_with(&start, budget.clone())?,
                bounded: Bounded::Same,
                board,
                first_escape,
                builder: builder.clone(),
                budget: budget.clone(),
            })
        };
        file.save(start_runs, &frames, stoppable)
    }
}

/// Both runs, at one generation, which counts from 0 as in the report.
struct Runs {
    unbounded: Universe,
    bounded: Bounded,
    board: Rect,
    first_escape: Option<u64>,
    builder: UniverseBuilder,
    budget: Control<'static>,
}

enum Bounded {
    /// Up to the first escape it is the part of the unbounded run that lies on the board.
    Same,
    Packed(Box<Board>),
    Sparse(Box<Universe>),
}

impl Runs {
    /// A bounded run of its own, which starts from the present cells of the unbounded one.
    fn split_off(&mut self) -> Result<Bounded> {
        let cells = self.unbounded.snapshot();
        Ok(if self.board.width.saturating_mul(self.board.height) <= LARGEST_PACKED {
            Bounded::Packed(Box::new(Board::from_pattern_with(&cells, self.board, self.budget.clone())?))
        } else {
            Bounded::Sparse(Box::new(self.builder.build_with(&cells, self.budget.clone())?))
        })
    }
}

impl Run for Runs {
    fn advance(&mut self, mut generations: u64, control: &Control<'static>) -> Result<()> {
        let to_escape = self.first_escape.and_then(|escape| escape.checked_sub(self.unbounded.generation()));
        if let Some(to_escape) = to_escape.filter(|&to_escape| to_escape < generations) {
            self.unbounded.advance_with(to_escape, control.clone())?;
            generations -= to_escape;
            self.bounded = self.split_off()?;
        }
        match &mut self.bounded {
            Bounded::Same => {}
            Bounded::Packed(board) => board.advance_with(generations, control.clone())?,
            Bounded::Sparse(universe) => {
                for _ in 0..generations {
                    // Advancing by no generations only removes the cells outside the board.
                    bounded::advance_within(universe, self.board, 0)?;
                    universe.advance_with(1, control.clone())?;
                }
            }
        }
        self.unbounded.advance_with(generations, control.clone())
    }

    fn bounds(&self) -> Option<Rect> {
        Some(self.board.union(self.unbounded.bounds().unwrap_or_default()))
    }

    fn scene(&mut self) -> Result<Scene> {
        let unbounded = self.unbounded.snapshot();
        let bounded = match &mut self.bounded {
            Bounded::Same => unbounded.cropped(self.board),
            Bounded::Packed(board) => board.to_pattern(),
            Bounded::Sparse(universe) => universe.snapshot().cropped(self.board),
        };
        Scene::comparison(&bounded, &unbounded, self.board)
    }
}

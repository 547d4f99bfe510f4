//! `compare -o`: a picture or an animation of the bounded and the unbounded run.

use std::path::PathBuf;

use sparselife::bounded::Comparison;
use sparselife::render::{BothRuns, ImageFormat};
use sparselife::{Control, Pattern, UniverseBuilder};

use crate::failure::{Failure, Outcome};
use crate::numbers;
use crate::render::{PictureArgs, PictureFile};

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
        let frames = self.picture.frames(
            file,
            Some(last),
            self.frame.or(comparison.first_difference()).unwrap_or(last),
        )?;
        let board = comparison.board();
        let first_escape = comparison.first_escape();
        // It holds the cells of both runs, whose memory is needed now.
        drop(comparison);

        let start_runs = move || BothRuns::new(&start, board, first_escape, &builder, budget.clone());
        file.save(start_runs, &frames, stoppable)
    }
}

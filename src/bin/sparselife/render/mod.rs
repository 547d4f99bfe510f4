//! `sparselife render`: draw one generation, or a range of them.

mod film;
mod options;
mod report;

pub(crate) use film::PictureFile;
pub(crate) use options::PictureArgs;

use std::path::PathBuf;

use crate::edges::EdgeArgs;
use crate::engine::EngineArgs;
use crate::failure::Outcome;
use crate::input::PatternArgs;
use crate::json::JsonArgs;
use crate::limits::TimeoutArgs;
use crate::{json, numbers, output, terminal};
use report::Report;

const EXAMPLES: &str = "\
Examples:
  sparselife render gosper-gun -g 120 -o gun.png
  sparselife render gosper-gun -g 1e12 -o stream.svg
  sparselife render acorn -g 1e6 --fit main -o ash.png
  sparselife render board.json -g 4 --dead-edges -o board.png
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
    edges: EdgeArgs,

    #[command(flatten)]
    input: PatternArgs,

    #[command(flatten)]
    json: JsonArgs,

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
    let frames = args.picture.frames(&file, args.generations, args.generations.unwrap_or(0))?;
    output::check_spare([&file.output], [&args.input.pattern])?;
    let input = args.input.options.load(&args.input.pattern, &budget)?;
    let board = args.edges.board(&input, &budget)?;
    let report = Report::new(&input, board.as_ref(), frames.generations());
    let title = input.title.unwrap_or_default();
    let pattern = input.loaded.into_pattern().with_name(&title);
    let stoppable = args.timeout.stoppable(&budget);
    if let Some(board) = board {
        if pattern.rule().state_count() > 2 {
            terminal::warn(
                "a board has no marks, so only the live cells are drawn; a grid in the rule keeps them",
            );
        }
        drop(pattern);
        file.save(move || Ok((board.clone(), title.clone())), &frames, &stoppable)?;
    } else {
        let builder = args.engine.builder();
        file.save(move || builder.build_with(&pattern, budget.clone()), &frames, &stoppable)?;
    }
    output::print_report([&file.output], args.json.is_wanted, |out| {
        Ok(if args.json.is_wanted { json::write(out, &report) } else { writeln!(out, "{report}") }?)
    })
}

//! `sparselife compare`: run a bounded board beside the infinite one.

mod picture;
mod report;

use sparselife::{Cell, bounded};

use crate::engine::EngineArgs;
use crate::failure::{Failure, Outcome};
use crate::input::PatternArgs;
use crate::json::{self, JsonArgs};
use crate::limits::TimeoutArgs;
use crate::{numbers, output, progress};
use picture::Subject;

const EXAMPLES: &str = "\
Examples:
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | sparselife compare - -g 20
  sparselife compare glider -g 100 --rows 10 --columns 10 --at -3,-4
  sparselife compare gosper-gun -g 1e12 --rows 1e9 --columns 1e9 --json
  sparselife compare r-pentomino -g 60 --rows 16 --columns 16 -o both.gif";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("pattern", |argument| {
    let help = "A board (nested arrays, a table or a picture), or any PATTERN as for run";
    argument.value_name("BOARD_OR_PATTERN").help(help)
}))]
pub(crate) struct Args {
    /// How many generations: 1000000, 1_000_000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", value_parser = numbers::count)]
    generations: u64,

    /// The board's height [default: the pattern's]
    #[arg(long, value_name = "M", requires = "columns", value_parser = numbers::count)]
    rows: Option<u64>,

    /// The board's width [default: the pattern's]
    #[arg(long, value_name = "N", requires = "rows", value_parser = numbers::count)]
    columns: Option<u64>,

    /// The board's top-left cell [default: the board is centred on the pattern]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = numbers::cell)]
    at: Option<Cell>,

    #[command(flatten)]
    input: PatternArgs,

    #[command(flatten)]
    json: JsonArgs,

    #[command(flatten)]
    timeout: TimeoutArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    picture: picture::Args,
}

pub(crate) fn run(args: Args) -> Outcome {
    let budget = args.input.options.budget();
    let picture_file = args.picture.prepare(args.generations, &budget)?;
    output::check_spare(picture_file.iter().map(|file| &file.output), [&args.input.pattern])?;
    let input = args.input.options.load(&args.input.pattern, &budget)?;
    let (pattern, board) = input.loaded.to_compare(args.columns.zip(args.rows), args.at)?;
    drop(input);
    let builder = args.engine.builder();
    let stoppable = args.timeout.stoppable(&budget);
    let comparison = bounded::compare_pattern_with(
        &pattern,
        board,
        args.generations,
        &builder,
        progress::with_bar(&stoppable),
    )?;
    let outputs = picture_file.iter().map(|file| &file.output);
    let printed = output::print_report(outputs, args.json.is_wanted, |out| {
        let write = if args.json.is_wanted { json::write } else { report::write_sentences };
        Ok(write(out, &comparison)?)
    });

    let Some(file) = picture_file else { return printed };
    let subject = Subject { start: pattern, comparison, builder, budget };
    Failure::all_of([printed, args.picture.save(subject, &file, &stoppable)])
}

//! `sparselife step`: advance a bounded board.

use std::path::PathBuf;

use sparselife::bounded::{Board, Edges, Method};
use sparselife::{Control, Grid};

use crate::engine::ThreadArgs;
use crate::failure::{Failure, Outcome};
use crate::input::{self, ReadArgs};
use crate::limits::TimeoutArgs;
use crate::{numbers, progress, terminal};

const EXAMPLES: &str = "\
Examples:
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | sparselife step - --json
  sparselife step board.json -g 100 --method second-bit
  sparselife step board.json -g 1e12 --torus --rule HighLife";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file, or - for standard input, that holds nested arrays of 0 and 1
    board: PathBuf,

    /// How many generations: 1000000, 1_000_000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = numbers::count)]
    generations: u64,

    /// copy, sign-magnitude, second-bit, row-buffer, packed or sparse; the first four are for B3/S23
    #[arg(long, default_value = "packed")]
    method: Method,

    /// Join the opposite edges (packed only)
    #[arg(long)]
    torus: bool,

    /// Print the board on one line; otherwise each row has its own. Both are JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: ReadArgs,

    #[command(flatten)]
    timeout: TimeoutArgs,

    #[command(flatten)]
    threads: ThreadArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    if let Some(rule) = args.options.rule()?.filter(|rule| rule.grid() != Grid::Unbounded) {
        let advice = "the board gives its own size, so leave out the suffix; --torus joins its edges";
        return Err(Failure::Usage(format!("--rule {rule}: {advice}")));
    }
    let budget = args.options.budget();
    let mut board = load(&args, &budget)?;
    let stoppable = args.timeout.stoppable(&budget);
    args.method.advance_with(&mut board, args.generations, progress::with_bar(&stoppable))?;
    Ok(if args.json { terminal::print(board) } else { terminal::print(format_args!("{board:#}")) }?)
}

fn load(args: &Args, budget: &Control<'static>) -> Outcome<Board> {
    let input = args.options.load(&args.board, budget)?;
    let rect = input.board.ok_or_else(|| {
        Failure::Message(format!(
            "{}: this is a pattern; expected a board such as [[0,1],[1,0]]. \
             'sparselife run PATTERN -g 0 --format board' makes one",
            input::describe(&args.board)
        ))
    })?;
    let edges = if args.torus { Edges::Torus } else { Edges::Dead };
    let board = Board::from_pattern_with(&input.pattern, rect, budget.clone())?;
    Ok(board.with_edges(edges).with_threads(args.threads.count))
}

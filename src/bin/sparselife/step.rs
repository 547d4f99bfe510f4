//! `sparselife step`: advance a bounded board.

use std::path::PathBuf;

use sparselife::bounded::{Board, Edges, Method};
use sparselife::{Control, ErrorKind, Grid};

use crate::engine::ThreadArgs;
use crate::failure::{Failure, Outcome};
use crate::input::{self, Input, ReadArgs};
use crate::limits::TimeoutArgs;
use crate::{numbers, progress, terminal};

const EXAMPLES: &str = "\
Examples:
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | sparselife step - --json
  sparselife step board.csv > next.csv
  sparselife step glider --crop 0,0,8,8 -g 4
  sparselife step board.json -g 100 --method second-bit
  sparselife step board.json -g 1e12 --torus --rule HighLife";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file, or - for standard input, that holds nested arrays, a table or a picture; or random:WIDTHxHEIGHT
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

    /// Print the board as JSON on one line; otherwise it is printed in the form that it was given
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
    if let Some(rule) = args.options.rule(Some(&args.board))?.filter(|rule| rule.grid() != Grid::Unbounded) {
        let advice = "the board gives its own size, so leave out the suffix; --torus joins its edges";
        return Err(Failure::Usage(format!("--rule {rule}: {advice}")));
    }
    let budget = args.options.budget();
    let input = args.options.load(&args.board, &budget)?;
    let style = input.loaded.board_style();
    let mut board = to_board(&args, input, &budget)?;
    let stoppable = args.timeout.stoppable(&budget);
    args.method.advance_with(&mut board, args.generations, progress::with_bar(&stoppable))?;
    if board.rule().is_background_alive(board.generation()) {
        terminal::note(
            "under this B0 rule the background is alive now, so as in Golly, the dead cells are shown",
        );
    }
    Ok(if args.json { terminal::print(board) } else { terminal::print(style.display(&board)) }?)
}

fn to_board(args: &Args, input: Input, budget: &Control<'static>) -> Outcome<Board> {
    let board = input.loaded.to_board(None, budget.clone()).map_err(|error| match error.kind() {
        ErrorKind::InvalidBoard => Failure::Message(format!(
            "{}: {error}. The edges change the answer, so say where they are with --crop X,Y,WIDTH,HEIGHT, \
             or use 'sparselife run' for the infinite board",
            input::describe(&args.board)
        )),
        _ => error.into(),
    })?;
    let board = board.with_threads(args.threads.count);
    Ok(if args.torus { board.with_edges(Edges::Torus) } else { board })
}

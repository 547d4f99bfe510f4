//! `--dead-edges` and `--torus`: taking the input as a bounded board.

use sparselife::bounded::{Board, Edges};
use sparselife::{Control, ErrorKind};

use crate::failure::{Failure, Outcome};
use crate::input::Input;

#[derive(Debug, clap::Args)]
pub(crate) struct EdgeArgs {
    /// Take PATTERN as a board of the size that was drawn, with dead cells all round it
    #[arg(long, conflicts_with = "torus")]
    dead_edges: bool,

    /// Take PATTERN as a board of the size that was drawn, with its opposite edges joined
    #[arg(long)]
    torus: bool,
}

impl EdgeArgs {
    /// The board that `input` is, if one of the options asks for that.
    pub(crate) fn board(&self, input: &Input, budget: &Control<'static>) -> Outcome<Option<Board>> {
        let (edges, option) = match (self.dead_edges, self.torus) {
            (true, _) => (Edges::Dead, "--dead-edges"),
            (_, true) => (Edges::Torus, "--torus"),
            _ => return Ok(None),
        };
        match input.loaded.to_board(Some(edges), budget.clone()) {
            Err(error) if error.kind() == ErrorKind::InvalidArgument => {
                Err(Failure::Usage(format!("{option}: {error}")))
            }
            Err(error) if error.kind() == ErrorKind::InvalidBoard => Err(Failure::Message(format!(
                "{option} needs a board, and {error}. Say where the edges are with --crop X,Y,WIDTH,HEIGHT"
            ))),
            board => Ok(Some(board?)),
        }
    }
}

//! `--dead-edges` and `--torus`: taking the input as a bounded board.

use sparselife::bounded::{Board, Edges};
use sparselife::{Control, Grid};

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
        let rule = input.pattern.rule();
        let is_as_stated = matches!(
            (rule.grid(), edges),
            (Grid::Plane { .. }, Edges::Dead) | (Grid::Torus { .. }, Edges::Torus)
        );
        if rule.grid() != Grid::Unbounded && !(is_as_stated && input.board == Some(rule.grid().rect())) {
            return Err(Failure::Usage(format!(
                "{option} gives the edges, and so does the rule {rule}; leave one out"
            )));
        }
        let Some(rect) = input.board else {
            return Err(Failure::Message(format!(
                "{option} needs a board such as [[0,1],[1,0]], and this is a pattern, which has no edges; \
                 say where they are with --crop X,Y,WIDTH,HEIGHT"
            )));
        };
        Ok(Some(Board::from_pattern_with(&input.pattern, rect, budget.clone())?.with_edges(edges)))
    }
}

//! What `render` prints: which generations it has drawn, and within which edges it ran them.

use std::fmt;

use serde::Serialize;
use sparselife::bounded::{Board, Edges};
use sparselife::{Grid, Rect};

use crate::input::Input;
use crate::table;
use crate::terminal::{counted, grouped};

#[derive(Serialize)]
pub(super) struct Report {
    /// That of the last frame.
    generation: u64,
    frames: usize,
    rule: String,
    /// `unbounded`, `dead`, `torus`, or the name of another join.
    edges: String,
    board: Option<Rect>,
    /// Whether the input was drawn as a board, whatever it was run as.
    #[serde(skip)]
    was_drawn: bool,
}

impl Report {
    /// `board` is the input, if an option has made it one. `frames` count from the input's generation.
    pub(super) fn new(input: &Input, board: Option<&Board>, frames: &[u64]) -> Self {
        let rule = input.pattern().rule();
        let is_unbounded = board.is_none() && rule.grid() == Grid::Unbounded;
        let edges = match board.map_or(rule.grid().edges(), Board::edges) {
            _ if is_unbounded => "unbounded".into(),
            Edges::Dead => "dead".into(),
            joined => joined.to_string(),
        };
        Self {
            generation: input.pattern().generation().saturating_add(frames.last().copied().unwrap_or(0)),
            frames: frames.len(),
            rule: rule.to_string(),
            edges,
            board: board.map(Board::rect).or((!is_unbounded).then(|| rule.grid().rect())),
            was_drawn: input.loaded.board().is_some(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.frames > 1 {
            write!(f, "{} up to ", counted(self.frames as u64, "frame"))?;
        }
        write!(f, "generation {} under {}, ", grouped(self.generation), self.rule)?;
        match self.board.map(table::size) {
            Some(size) if self.edges != "dead" => write!(f, "on a {} of {size}", self.edges),
            Some(size) => write!(f, "on a board of {size} with dead edges"),
            None if self.was_drawn => {
                write!(f, "on the unbounded plane; --dead-edges or --torus keeps the board's edges")
            }
            None => write!(f, "on the unbounded plane"),
        }
    }
}

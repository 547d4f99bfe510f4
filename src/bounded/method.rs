//! Choosing a solution by name.

use super::run::Run;
use super::{Board, Edges, classic};
use crate::names::names;
use crate::universe::later_generation;
use crate::{Control, Engine, Error, ErrorKind, Result};

/// A solution of the bounded board, chosen at run time. All give the same cells.
///
/// ```
/// use sparselife::bounded::{Board, Method};
///
/// let mut board = Board::from_rows(&[[0, 0, 0], [1, 1, 1], [0, 0, 0]])?;
/// "second-bit".parse::<Method>()?.advance(&mut board, 1_000_000_001)?;
/// assert_eq!(board.to_rows::<u8>(), [[0, 1, 0]; 3]);
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// [`copy`](super::copy), for B3/S23 with dead edges.
    Copy,
    /// [`sign_magnitude`](super::sign_magnitude), for B3/S23 with dead edges.
    SignMagnitude,
    /// [`second_bit`](super::second_bit), for B3/S23 with dead edges.
    SecondBit,
    /// [`row_buffer`](super::row_buffer), for B3/S23 with dead edges.
    RowBuffer,
    /// [`packed`](super::packed), for any rule of two states and any edges.
    #[default]
    Packed,
    /// [`sparse`](super::sparse), for any rule of two states, with dead edges.
    Sparse,
}

impl Method {
    /// Every method.
    pub const ALL: &[Method] =
        &[Self::Copy, Self::SignMagnitude, Self::SecondBit, Self::RowBuffer, Self::Packed, Self::Sparse];

    /// Takes `board` `generations` further by this method. Once the board repeats itself, whole
    /// periods cost nothing.
    ///
    /// # Errors
    ///
    /// If the method does not run the board's rule or edges, or needs more than the
    /// [default memory budget](crate::UniverseBuilder::max_memory); or if the generation count would pass
    /// `u64::MAX`.
    pub fn advance(self, board: &mut Board, generations: u64) -> Result<()> {
        self.advance_with(board, generations, Control::new())
    }

    /// [`advance`](Self::advance) with a time limit, cancellation, a memory budget or a progress callback. Only
    /// `sparse` runs on an engine; the others report [`Engine::Auto`].
    ///
    /// # Errors
    ///
    /// Also if `control` stops the run. The board is then at the generation in the error.
    pub fn advance_with(self, board: &mut Board, generations: u64, control: Control) -> Result<()> {
        self.check_suits(board)?;
        later_generation(board.generation, generations)?;
        let engine = if self == Self::Sparse { Engine::HashSet } else { Engine::Auto };
        let run = Run::new(board, generations, engine, control);
        let reached = match self {
            Self::Copy => run.on_rows(board, classic::copy)?,
            Self::SignMagnitude => run.on_rows(board, classic::sign_magnitude)?,
            Self::SecondBit => run.on_rows(board, classic::second_bit)?,
            Self::RowBuffer => run.on_rows(board, classic::row_buffer)?,
            Self::Packed => run.on_bits(board)?,
            Self::Sparse => run.on_live_cells(board)?,
        };
        board.generation += reached.done;
        run.report(reached.done, board.memory());
        reached.outcome.map_err(|error| error.at_generation(board.generation))
    }

    fn check_suits(self, board: &Board) -> Result<()> {
        let unsupported = |message: String| Err(Error::new(ErrorKind::Unsupported, message));
        board.rule().check_two_states("a board")?;
        if !board.rect().is_empty() {
            board.edges().grid(board.rect().width, board.rect().height).checked()?;
        }
        if board.edges() != Edges::Dead && self != Self::Packed {
            return unsupported(format!("the {self} method has dead edges; packed runs a {}", board.edges()));
        }
        let runs_any_rule = matches!(self, Self::Packed | Self::Sparse);
        if !board.rule().is_life() && !runs_any_rule {
            return unsupported(format!(
                "the {self} method is for B3/S23; packed and sparse run {}",
                board.rule()
            ));
        }
        Ok(())
    }
}

names!(Method, "method", {
    Copy: "copy",
    SignMagnitude: "sign-magnitude",
    SecondBit: "second-bit",
    RowBuffer: "row-buffer",
    Packed: "packed",
    Sparse: "sparse"
});

//! Choosing a solution by name, and running it for many generations.

use std::fmt;
use std::str::FromStr;

use super::adapter::{check_count, on_hash_set};
use super::{Board, Edges, classic, repeats};
use crate::limits::Budget;
use crate::{Control, Engine, Error, ErrorKind, Progress, Rect, Result, Universe};

/// The clock is read about once in this many cell updates.
const CELLS_PER_POLL: u64 = 1 << 16;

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
    /// [`packed`](super::packed), for any rule and either kind of edge.
    #[default]
    Packed,
    /// [`sparse`](super::sparse), for any rule with dead edges.
    Sparse,
}

/// Called before each generation with the number so far; fails if the run should stop.
type Poll<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

impl Method {
    /// Every method.
    pub const ALL: &[Method] =
        &[Self::Copy, Self::SignMagnitude, Self::SecondBit, Self::RowBuffer, Self::Packed, Self::Sparse];

    fn name(self) -> &'static str {
        match self {
            Self::Copy => "copy",
            Self::SignMagnitude => "sign-magnitude",
            Self::SecondBit => "second-bit",
            Self::RowBuffer => "row-buffer",
            Self::Packed => "packed",
            Self::Sparse => "sparse",
        }
    }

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
        check_count(board.generation, generations)?;
        let (Rect { width, height, .. }, memory) = (board.rect(), board.memory());
        let between_polls = (CELLS_PER_POLL / width.saturating_mul(height).max(256)).next_power_of_two();
        let first = board.generation;
        let engine = if self == Self::Sparse { Engine::HashSet } else { Engine::Auto };
        let report = |done: u64, memory: u64| {
            control.report(|| Progress {
                generation: first + done,
                done,
                total: generations,
                engine,
                memory,
            });
        };
        let poll = &mut |done: u64| {
            if done & (between_polls - 1) != 0 {
                return Ok(());
            }
            report(done, memory);
            control.check()
        };
        let budget = &control.budget_or(None);
        let (done, outcome) = match self {
            Self::Copy => on_rows(board, generations, budget, poll, classic::copy)?,
            Self::SignMagnitude => on_rows(board, generations, budget, poll, classic::sign_magnitude)?,
            Self::SecondBit => on_rows(board, generations, budget, poll, classic::second_bit)?,
            Self::RowBuffer => on_rows(board, generations, budget, poll, classic::row_buffer)?,
            Self::Packed => on_bits(board, generations, budget, poll)?,
            Self::Sparse => on_live_cells(board, generations, budget, poll)?,
        };
        board.generation += done;
        report(done, board.memory());
        outcome.map_err(|error| error.at_generation(board.generation))
    }

    fn check_suits(self, board: &Board) -> Result<()> {
        let message = match self {
            Self::Packed => return Ok(()),
            _ if board.edges() != Edges::Dead => {
                format!("the {self} method has dead edges; packed runs a torus")
            }
            Self::Sparse => return Ok(()),
            _ if board.rule().is_life() => return Ok(()),
            _ => format!("the {self} method is for B3/S23; packed and sparse run {}", board.rule()),
        };
        Err(Error::new(ErrorKind::Unsupported, message))
    }
}

/// How many generations were done, and why no more were.
type Reached = (u64, Result<()>);

fn on_bits(board: &mut Board, generations: u64, budget: &Budget, poll: Poll) -> Result<Reached> {
    let copies = repeats::copies_kept(generations);
    let _claim = budget.claim(copies * size_of_val(board.cells.words()) as u128, "the board")?;
    let step = |board: &mut Board, done| {
        poll(done)?;
        board.step_cells();
        Ok(())
    };
    Ok(repeats::advance(board, generations, |board| board.cells.words().to_vec(), step))
}

fn on_rows(
    board: &mut Board,
    generations: u64,
    budget: &Budget,
    poll: Poll,
    step: fn(&mut [Vec<i8>]) -> Result<()>,
) -> Result<Reached> {
    let row_bytes = u128::from(board.rect().width) + size_of::<Vec<i8>>() as u128;
    // The rows themselves and `copy`'s second array are two more.
    let copies = 2 + repeats::copies_kept(generations);
    let _claim =
        budget.claim(copies * row_bytes * u128::from(board.rect().height), "the board, at a byte a cell,")?;
    let mut rows = board.to_rows();
    let step = |rows: &mut Vec<Vec<i8>>, done| poll(done).and_then(|()| step(rows));
    let reached = repeats::advance(&mut rows, generations, |rows| rows.clone(), step);
    board.pack_from(rows.iter().map(Vec::as_slice));
    Ok(reached)
}

fn on_live_cells(board: &mut Board, generations: u64, budget: &Budget, poll: Poll) -> Result<Reached> {
    let rect = board.rect();
    let mut universe = on_hash_set(&board.to_pattern_within(budget)?, Control::new().with_budget(budget))?;
    let mut failed_after_step = false;
    let step = |universe: &mut Universe, done| {
        poll(done)?;
        let before = universe.generation();
        universe.step_within(rect).inspect_err(|_| failed_after_step = universe.generation() > before)
    };
    let (done, outcome) = repeats::advance(&mut universe, generations, Universe::snapshot, step);
    // If memory ran out while the cells outside were being removed, this removes them.
    board.replace_cells(&universe.into_pattern());
    Ok((done + u64::from(failed_after_step), outcome))
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Method> {
        let found = Self::ALL.iter().find(|method| method.name().eq_ignore_ascii_case(text));
        found
            .copied()
            .ok_or_else(|| Error::unknown_name("method", text, Self::ALL.iter().map(|method| method.name())))
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

//! Taking a [`Board`] through many generations, with its cells in the form that a method works on.

use super::Board;
use super::adapter::on_hash_set;
use super::repeats::{self, Reached};
use crate::limits::Budget;
use crate::{Control, Engine, Progress, Rect, Result, Universe};

/// The clock is read about once in this many cell updates.
const CELLS_PER_POLL: u64 = 1 << 16;

/// A generation of a smaller board takes about as long as one of this many cells.
const LEAST_CELLS: u64 = 256;

/// One call of [`Method::advance_with`](super::Method::advance_with).
///
/// There is a function for each form of the cells: bits, rows of bytes, and live cells. It fails only if there is
/// no memory to start. A later error is in the [`Reached`] that it returns, and the board then holds the last
/// generation that was finished.
pub(super) struct Run<'a> {
    first_generation: u64,
    generations: u64,
    /// How often the limits are checked. It is a power of two, so that the test needs no division.
    generations_per_poll: u64,
    engine: Engine,
    memory_at_start: u64,
    budget: Budget,
    control: Control<'a>,
}

impl<'a> Run<'a> {
    pub(super) fn new(board: &Board, generations: u64, engine: Engine, control: Control<'a>) -> Self {
        let Rect { width, height, .. } = board.rect();
        let cells = width.saturating_mul(height).max(LEAST_CELLS);
        Self {
            first_generation: board.generation,
            generations,
            generations_per_poll: (CELLS_PER_POLL / cells).next_power_of_two(),
            engine,
            memory_at_start: board.memory(),
            budget: control.budget(),
            control,
        }
    }

    pub(super) fn report(&self, done: u64, memory: u64) {
        let generation = self.first_generation + done;
        self.control.report(|| Progress {
            generation,
            done,
            total: self.generations,
            engine: self.engine,
            memory,
        });
    }

    /// Now and then reports the progress, and fails if the run should stop. Call it before each generation.
    fn poll(&self, done: u64) -> Result<()> {
        let since_last_poll = done & (self.generations_per_poll - 1);
        if since_last_poll != 0 {
            return Ok(());
        }
        self.report(done, self.memory_at_start);
        self.control.check()
    }

    pub(super) fn on_bits(&self, board: &mut Board) -> Result<Reached> {
        let bytes = size_of_val(board.cells.words()) as u128;
        let _claim = self.budget.claim(repeats::copies_kept(self.generations) * bytes, "the board")?;
        let step = |board: &mut Board, done| {
            self.poll(done)?;
            board.step_cells(self.first_generation + done);
            Ok(())
        };
        Ok(repeats::advance(board, self.generations, |board| board.cells.words().to_vec(), step))
    }

    pub(super) fn on_rows(
        &self,
        board: &mut Board,
        solve: fn(&mut [Vec<i8>]) -> Result<()>,
    ) -> Result<Reached> {
        let row_bytes = u128::from(board.rect().width) + size_of::<Vec<i8>>() as u128;
        let bytes = row_bytes * u128::from(board.rect().height);
        // Beside the copies for finding a period, there are the rows themselves and the second array of `copy`.
        let copies = 2 + repeats::copies_kept(self.generations);
        let _claim = self.budget.claim(copies * bytes, "the board, at a byte a cell,")?;
        let mut rows = board.to_rows();
        let step = |rows: &mut Vec<Vec<i8>>, done| {
            self.poll(done)?;
            solve(rows)
        };
        let reached = repeats::advance(&mut rows, self.generations, |rows| rows.clone(), step);
        board.pack_from(rows.iter().map(Vec::as_slice));
        Ok(reached)
    }

    pub(super) fn on_live_cells(&self, board: &mut Board) -> Result<Reached> {
        let rect = board.rect();
        let control = Control::new().with_budget(&self.budget);
        let mut universe = on_hash_set(&board.to_pattern_within(&self.budget)?, control)?;
        // Memory may run out after a step, while the cells outside the board are being removed. That generation
        // still counts, because `replace_cells` leaves those cells out too.
        let mut failed_after_step = false;
        let step = |universe: &mut Universe, done| {
            self.poll(done)?;
            let before = universe.generation();
            let outcome = universe.step_within(rect);
            failed_after_step = outcome.is_err() && universe.generation() > before;
            outcome
        };
        let mut reached = repeats::advance(&mut universe, self.generations, Universe::snapshot, step);
        reached.done += u64::from(failed_after_step);
        board.replace_cells(&universe.into_pattern());
        Ok(reached)
    }
}

//! Drawing cells in reading order, a word at a time.

use crate::geometry::Area;
use crate::limits::Budget;
use crate::quadtree::{Canvas, Tree};
use crate::{Cell, Error, Rect, Result};

/// Live runs of this length are drawn last, so that a few bytes of text that ask for more than the
/// budget are refused before the memory is taken.
const LONG_RUN: u64 = 1024;

/// A cursor that moves along rows, leaving live and dead cells behind it.
///
/// Invariant: the cursor is `used` (below 64) cells right of (`x`, `y`), and the live ones among
/// those cells are in `bits`, not yet on the canvas.
pub(super) struct Pen {
    canvas: Canvas,
    /// The column in which rows start.
    left: i128,
    x: i128,
    y: i128,
    bits: u64,
    used: u64,
    long_runs: Vec<(Cell, u64)>,
    cells_in_long_runs: u128,
}

impl Pen {
    pub(super) fn new(budget: &Budget) -> Self {
        let canvas = Canvas::new(budget);
        Self { canvas, left: 0, x: 0, y: 0, bits: 0, used: 0, long_runs: Vec::new(), cells_in_long_runs: 0 }
    }

    /// Starts a block of rows whose top-left cell is `corner`.
    pub(super) fn move_to(&mut self, corner: Cell) -> Result<()> {
        self.flush()?;
        (self.left, self.x, self.y) = (corner.x.into(), corner.x.into(), corner.y.into());
        Ok(())
    }

    /// Draws one live cell anywhere.
    pub(super) fn dot(&mut self, cell: Cell) -> Result<()> {
        self.move_to(cell)?;
        self.run(1, true)?;
        self.flush()
    }

    /// Draws `length` cells, which may be none.
    #[inline]
    pub(super) fn run(&mut self, length: u64, alive: bool) -> Result<()> {
        if length >= 64 - self.used {
            return self.run_past_word(length, alive);
        }
        self.bits |= ((u64::from(alive) << length) - u64::from(alive)) << self.used;
        self.used += length;
        Ok(())
    }

    #[inline(never)]
    fn run_past_word(&mut self, length: u64, alive: bool) -> Result<()> {
        self.flush()?;
        if length < 64 {
            return self.run(length, alive);
        } else if alive && length < LONG_RUN {
            self.canvas.set_run(self.start_of(length)?, length)?;
        } else if alive {
            self.long_runs.push((self.start_of(length)?, length));
            self.cells_in_long_runs += u128::from(length);
            // A leaf holds 256 cells, but only 16 of one run.
            self.canvas.check_room((self.cells_in_long_runs / 256).max((length / 16).into()))?;
        }
        self.x += i128::from(length);
        check_cursor(self.x - 1)
    }

    /// Goes to the start of the row that is `rows` further down.
    pub(super) fn down(&mut self, rows: u64) -> Result<()> {
        self.flush()?;
        (self.x, self.y) = (self.left, self.y + i128::from(rows));
        check_cursor(self.y)
    }

    pub(super) fn finish(mut self) -> Result<Tree> {
        self.flush()?;
        for (start, length) in self.long_runs {
            self.canvas.set_run(start, length)?;
        }
        self.canvas.finish()
    }

    /// Puts the waiting cells on the canvas.
    fn flush(&mut self) -> Result<()> {
        if self.bits != 0 {
            let (first, last) = (self.bits.trailing_zeros(), self.bits.ilog2());
            (self.x, self.used) = (self.x + i128::from(first), self.used - u64::from(first));
            self.canvas.set_bits(self.start_of(u64::from(last - first) + 1)?, self.bits >> first)?;
        }
        (self.x, self.bits, self.used) = (self.x + i128::from(self.used), 0, 0);
        Ok(())
    }

    /// The cell (`x`, `y`), provided that `length` cells from there lie on the plane.
    fn start_of(&self, length: u64) -> Result<Cell> {
        let run = Area { left: self.x, top: self.y, right: self.x + i128::from(length), bottom: self.y + 1 };
        if Area::from(Rect::PLANE).covers(run) {
            Ok(run.to_rect().top_left())
        } else {
            Err(Error::outside_plane("the pattern"))
        }
    }
}

/// Dead cells may lie off the plane, but not beyond 64 bits.
fn check_cursor(coordinate: i128) -> Result<()> {
    if coordinate > i64::MAX.into() { Err(Error::outside_plane("the pattern")) } else { Ok(()) }
}

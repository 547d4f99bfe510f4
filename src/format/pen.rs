//! Drawing cells in reading order, a word at a time.

use super::draft::Draft;
use crate::geometry::Area;
use crate::limits::{Budget, List};
use crate::quadtree::{Canvas, Living, Tree, set_bits};
use crate::{Cell, Control, Error, Rect, Result};

/// Live runs of this length are drawn last, so that a few bytes of text that ask for more than the
/// budget are refused before the memory is taken.
const LONG_RUN: u64 = 1024;

/// What a leaf takes at the worst moment, while the lists of the canvas grow.
const MOST_BYTES_PER_LEAF: u128 = 128;

/// A long run is drawn in parts of this length, with a check of the time limit and the token between.
const CELLS_PER_CHECK: u64 = 1 << 16;

#[derive(Clone, Copy)]
struct Run {
    start: Cell,
    length: u64,
}

/// Where a pen is, counted from the corner of its block of rows.
pub(super) struct Cursor {
    pub(super) column: i128,
    pub(super) row: i128,
}

/// A cursor that moves along rows, leaving live and dead cells behind it.
///
/// Invariant: the cursor is `used` (below 64) cells right of (`x`, `y`), and the live ones among
/// those cells are in `bits`, not yet on the canvas.
pub(super) struct Pen {
    canvas: Canvas,
    budget: Budget,
    control: Control<'static>,
    /// The column in which rows start.
    left: i128,
    x: i128,
    y: i128,
    bits: u64,
    used: u64,
    long_runs: List<Run>,
    cells_in_long_runs: u128,
    /// If there are states above 1, this pen draws their lowest binary digit, and these draw the others.
    higher_digits: Vec<Pen>,
}

impl Pen {
    pub(super) fn new(draft: &Draft<'_>) -> Self {
        Self::within(draft.budget, draft.control)
    }

    fn within(budget: &Budget, control: &Control<'static>) -> Self {
        Self {
            canvas: Canvas::new(budget),
            budget: budget.clone(),
            control: control.clone(),
            left: 0,
            x: 0,
            y: 0,
            bits: 0,
            used: 0,
            long_runs: List::new(budget),
            cells_in_long_runs: 0,
            higher_digits: Vec::new(),
        }
    }

    /// Starts a block of rows whose top-left cell is `corner`.
    pub(super) fn move_to(&mut self, corner: Cell) -> Result<()> {
        self.flush()?;
        self.left = corner.x.into();
        self.x = self.left;
        self.y = corner.y.into();
        Ok(())
    }

    pub(super) fn cursor_from(&self, corner: Cell) -> Cursor {
        Cursor { column: self.x + i128::from(self.used) - self.left, row: self.y - i128::from(corner.y) }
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
        // `length` ones if alive, and otherwise 0, without a branch.
        let cells = (u64::from(alive) << length) - u64::from(alive);
        self.bits |= cells << self.used;
        self.used += length;
        Ok(())
    }

    /// Draws `length` cells in any `state`.
    pub(super) fn run_in_state(&mut self, length: u64, state: u8) -> Result<()> {
        for digit in set_bits((state >> 1).into()).map(|digit| digit as usize) {
            while self.higher_digits.len() <= digit {
                self.higher_digits.push(Pen::within(&self.budget, &self.control));
            }
            let pen = &mut self.higher_digits[digit];
            pen.flush()?;
            pen.x = self.x + i128::from(self.used);
            pen.y = self.y;
            pen.run(length, true)?;
        }
        self.run(length, state % 2 == 1)
    }

    #[inline(never)]
    fn run_past_word(&mut self, length: u64, alive: bool) -> Result<()> {
        self.flush()?;
        if length < 64 {
            return self.run(length, alive);
        } else if alive && length < LONG_RUN {
            self.canvas.set_run(self.start_of(length)?, length)?;
        } else if alive {
            self.postpone(length)?;
        }
        self.x += i128::from(length);
        check_cursor(self.x - 1)
    }

    /// Notes a long live run at the cursor, unless the long runs could not all be drawn.
    fn postpone(&mut self, length: u64) -> Result<()> {
        let start = self.start_of(length)?;
        self.cells_in_long_runs += u128::from(length);
        // A leaf holds 256 cells, but only 16 of one run.
        let leaves = (self.cells_in_long_runs / 256).max((length / 16).into());
        let bytes = leaves * MOST_BYTES_PER_LEAF;
        if bytes > self.budget.limit().into() {
            return Err(self.budget.exceeded("the pattern"));
        }
        self.long_runs.push(Run { start, length })
    }

    /// Goes to the start of the row that is `rows` further down.
    pub(super) fn down(&mut self, rows: u64) -> Result<()> {
        self.flush()?;
        self.x = self.left;
        self.y += i128::from(rows);
        check_cursor(self.y)
    }

    pub(super) fn finish(mut self) -> Result<Tree> {
        self.flush()?;
        for &Run { start, length } in self.long_runs.iter() {
            for done in (0..length).step_by(CELLS_PER_CHECK as usize) {
                self.control.check()?;
                let part_start = Cell::new(start.x.wrapping_add_unsigned(done), start.y);
                self.canvas.set_run(part_start, (length - done).min(CELLS_PER_CHECK))?;
            }
        }
        drop(self.long_runs);
        let higher_planes = self.higher_digits.into_iter().map(Pen::finish);
        let planes = [self.canvas.finish()].into_iter().chain(higher_planes).collect::<Result<_>>()?;
        Tree::from_planes(planes, Living::NotZero, &self.budget)
    }

    /// Puts the waiting cells on the canvas.
    fn flush(&mut self) -> Result<()> {
        if self.bits != 0 {
            // Only the live cells must lie on the plane, so pass the dead ones before them.
            let first = self.bits.trailing_zeros();
            let last = self.bits.ilog2();
            self.x += i128::from(first);
            self.used -= u64::from(first);
            self.canvas.set_bits(self.start_of(u64::from(last - first) + 1)?, self.bits >> first)?;
        }
        self.x += i128::from(self.used);
        self.bits = 0;
        self.used = 0;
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

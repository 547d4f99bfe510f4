//! Editing a universe. An edit that fails changes nothing.

use std::fmt;

use super::holder::Holder;
use super::repeats::Repeats;
use super::{Universe, edge};
use crate::engine::{Setup, Simulator};
use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::limits::Budget;
use crate::quadtree::{LazyTree, Tree};
use crate::{Cell, Cells, Engine, Pattern, Rect, Result, Rule, SetOperation};

/// An edit of up to this many cells is made in the engine, which keeps what it has learnt. A larger
/// one is made on a copy, from which the engine starts afresh.
const MOST_CELLS_IN_PLACE: u128 = 1 << 14;

/// The most that HashLife needs to edit one cell: a new node on each level.
const HASHLIFE_BYTES_PER_EDIT: u128 = 2048;

impl Universe {
    /// Makes `cell` alive or dead.
    ///
    /// # Errors
    ///
    /// If a live cell would lie outside the plane or the rule's grid, or pass the memory budget.
    pub fn set_cell(&mut self, cell: Cell, alive: bool) -> Result<()> {
        if alive {
            self.admit(cell.into(), format_args!("the cell {cell}")).map_err(|error| error.at_cell(cell))?;
        } else if !self.is_alive(cell) {
            return Ok(());
        }
        self.prepare_edit()?;
        if let Some(simulator) = self.holder.engine_mut()
            && simulator.is_fit_to_edit(cell.into())
        {
            return simulator.set_cell(cell, alive);
        }
        let operation = if alive { SetOperation::Union } else { SetOperation::Difference };
        self.edit_copy(operation, Pattern::from_iter([cell]).tree())
    }

    /// Adds the live cells of `pattern`, where they are. Its labels are ignored.
    ///
    /// ```
    /// # use sparselife::{Rect, Universe, catalog};
    /// let mut universe = Universe::new(&catalog::get("blinker")?);
    /// universe.paste(&catalog::get("glider")?.shifted(100, 100)?)?;
    /// universe.advance(8)?;
    /// universe.clear(Rect::new(-5, -5, 10, 10))?;
    /// assert_eq!(universe.bounds(), Some(Rect::new(102, 102, 3, 3)));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell would lie outside the plane or the rule's grid, or the result would pass the memory
    /// budget. Nothing has changed then.
    pub fn paste(&mut self, pattern: &Pattern) -> Result<()> {
        let Some(bounds) = pattern.tree().bounds() else { return Ok(()) };
        self.admit(bounds, format_args!("the pasted pattern ({})", bounds.to_rect()))?;
        self.edit(pattern.tree(), true)
    }

    /// Makes every cell inside `region` dead.
    ///
    /// # Errors
    ///
    /// If the work would pass the memory budget. Nothing has changed then.
    pub fn clear(&mut self, region: Rect) -> Result<()> {
        // If memory is short, this fails before the cells of the region are copied.
        self.stop_sharing()?;
        self.edit(&self.state().tree(region.into()), false)
    }

    /// Goes back to the cells, the generation and the rule of `pattern`. The other labels stay.
    ///
    /// Any pattern will do. If it is from this universe's [`pattern`](Self::pattern) or
    /// [`snapshot`](Self::snapshot), going back mostly costs only what has changed, and HashLife keeps all that it
    /// has learnt. To bring in a pattern under the present rule, give it that rule with [`Pattern::with_rule`].
    ///
    /// ```
    /// # use sparselife::{Universe, catalog};
    /// let mut universe = Universe::new(&catalog::get("r-pentomino")?);
    /// let start = universe.pattern();
    /// universe.advance(100)?;
    /// universe.restore(&start)?;
    /// assert_eq!((universe.generation(), universe.population()), (0, 5));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell lies outside the plane or the rule's grid, the chosen engine does not run the rule, or the
    /// pattern does not fit the memory budget. Nothing has changed then.
    pub fn restore(&mut self, pattern: &Pattern) -> Result<()> {
        let cells = pattern.lazy_tree();
        if pattern.rule() == self.rule() {
            self.go_back_to(cells)?;
        } else {
            self.check_can_run(cells.bounds(), pattern.rule())?;
            self.start_under(pattern.rule(), |_| cells.get().clone())?;
        }
        self.generation = pattern.generation();
        Ok(())
    }

    /// Replaces the cells by `cells`, under the same rule.
    fn go_back_to(&mut self, cells: &LazyTree) -> Result<()> {
        if let Some(bounds) = cells.bounds() {
            self.admit(bounds, format_args!("the pattern ({})", bounds.to_rect()))?;
        }
        self.prepare_edit()?;
        let has_gone_back = self.holder.engine_mut().is_some_and(|simulator| simulator.go_back_to(cells));
        if !has_gone_back {
            self.replace_cells(|_, _| Ok(cells.get().clone()))?;
        }
        Ok(())
    }

    /// Runs under `rule`, and on its grid, from now on. The cells and the generation stay.
    ///
    /// ```
    /// # use sparselife::{Universe, catalog};
    /// let glider = catalog::get("glider")?;
    /// let mut universe = Universe::new(&glider);
    /// universe.set_rule("B3/S23:T10,10".parse()?)?;
    /// universe.advance(40)?;
    /// assert_eq!(universe.pattern(), glider); // once round the torus
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell lies outside the rule's grid, the chosen engine does not run the rule, or the cells do not fit
    /// the memory budget under it. Nothing has changed then.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.check_can_run(self.state().bounds(), rule)?;
        if rule == self.rule() {
            return Ok(());
        }
        self.start_under(rule, Tree::clone)
    }

    /// Starts afresh under `rule`, with the cells that `change` makes of the present ones. All that was learnt
    /// about the cells holds only under the old rule, so a new universe takes the place of this one.
    fn start_under(&mut self, rule: Rule, change: impl FnOnce(&Tree) -> Tree) -> Result<()> {
        let stepper = Stepper::new(self.kernel(), &rule)?;
        let setup = Setup { rule, stepper, workers: self.setup.workers };
        self.prepare_edit()?;
        let before = self.free_engine();
        let start = self.labelled(change(&before));
        let mut restarted = Self::unloaded(&start, self.chosen_engine(), setup, self.budget.clone());
        if let Err(error) = restarted.load() {
            drop((restarted, start));
            // If this fails too, the cells stay stored, and the next use tries again and reports it.
            let _ = self.load();
            return Err(error);
        }
        *self = restarted;
        Ok(())
    }

    /// Comes before every change to the cells or the rule.
    fn prepare_edit(&mut self) -> Result<()> {
        self.forget_repeats();
        self.stop_sharing()
    }

    /// What was known of the cells' period no longer holds once they are edited.
    pub(super) fn forget_repeats(&mut self) {
        self.repeats = Repeats::default();
    }

    /// Makes every cell outside `board` dead.
    pub(crate) fn keep_only(&mut self, board: Rect) -> Result<()> {
        let Some(bounds) = self.state().bounds() else { return Ok(()) };
        let mut outside = Pattern::new();
        for part in bounds.without(board.into()) {
            outside |= outside.with_tree(self.state().tree(part));
        }
        self.edit(outside.tree(), false)
    }

    /// Goes one generation on, and then makes every cell outside `board` dead.
    pub(crate) fn step_within(&mut self, board: Rect) -> Result<()> {
        if Rect::PLANE.contains_rect(board) {
            // A cell that is born beyond the plane's edge is removed at once, so it is no error.
            self.load()?;
            self.clearance = self.clearance.max(1);
        }
        self.advance(1)?;
        self.keep_only(board)
    }

    /// Checks that `cells` may be alive, and allows for how near they are to the plane's edge.
    fn admit(&mut self, cells: Area, what: fmt::Arguments<'_>) -> Result<()> {
        edge::check_inside(cells, self.rule(), what)?;
        let their_clearance = edge::clearance(Some(cells), self.setup.rule.grid()).unwrap_or(0);
        self.clearance = self.clearance.min(their_clearance);
        Ok(())
    }

    /// Makes all of `cells` alive, or all dead.
    fn edit(&mut self, cells: &Tree, alive: bool) -> Result<()> {
        let Some(bounds) = cells.bounds() else { return Ok(()) };
        let count = cells.population();
        self.prepare_edit()?;
        let is_small = count <= MOST_CELLS_IN_PLACE && self.has_room_to_undo(count);
        match self.holder.engine_mut() {
            Some(simulator) if is_small && simulator.is_fit_to_edit(bounds) => {
                edit_in_place(simulator, cells, alive)
            }
            _ => self.edit_copy(if alive { SetOperation::Union } else { SetOperation::Difference }, cells),
        }
    }

    /// Whether an edit of `count` cells that fails half-way can be taken back. On HashLife, that takes
    /// memory too.
    fn has_room_to_undo(&self, count: u128) -> bool {
        let after_edit = u128::from(self.memory()) + count * HASHLIFE_BYTES_PER_EDIT;
        self.engine != Engine::HashLife || self.budget.allows(4 * after_edit)
    }

    fn edit_copy(&mut self, operation: SetOperation, cells: &Tree) -> Result<()> {
        self.replace_cells(|before, budget| operation.apply(before, cells, budget))
    }

    /// Starts the engine afresh, with the cells that `change` makes of the present ones.
    fn replace_cells(&mut self, change: impl FnOnce(&Tree, &Budget) -> Result<Tree>) -> Result<()> {
        let was_running = matches!(self.holder, Holder::Running(_));
        let before = self.free_engine();
        let after = change(&before, &self.budget)?;
        self.holder = Holder::Stored(after);
        match self.load() {
            // Cells that could not run before may be edited step by step until they can.
            Err(error) if was_running => {
                self.holder = Holder::Stored(before);
                self.load()?;
                Err(error)
            }
            _ => Ok(()),
        }
    }
}

fn edit_in_place(simulator: &mut dyn Simulator, cells: &Tree, alive: bool) -> Result<()> {
    let changing: Vec<Cell> =
        Cells::new(cells.clone()).filter(|&cell| simulator.is_alive(cell) != alive).collect();
    for (done, &cell) in changing.iter().enumerate() {
        if let Err(error) = simulator.set_cell(cell, alive) {
            changing[..done].iter().try_for_each(|&cell| simulator.set_cell(cell, !alive))?;
            return Err(error);
        }
    }
    Ok(())
}

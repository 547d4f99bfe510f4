//! Editing a universe. An edit that fails changes nothing.

use std::fmt;

use super::holder::Holder;
use super::repeats::Repeats;
use super::{Universe, edge};
use crate::engine::{Setup, Simulator};
use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::limits::Budget;
use crate::pattern::{States, check_states, taken_by, tree_of_states};
use crate::quadtree::{LazyTree, Tree};
use crate::{Cell, Engine, Pattern, Rect, Result, Rule, SetOperation};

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
        self.set_state(cell, alive.into())
    }

    /// Gives `cell` this `state`.
    ///
    /// ```
    /// # use sparselife::{Cell, Pattern, Universe};
    /// let mut brain = Universe::new(&Pattern::new().with_rule("Brian's Brain".parse()?));
    /// brain.set_state(Cell::new(0, 0), 1)?;
    /// brain.advance(1)?;
    /// assert_eq!(brain.state(Cell::new(0, 0)), 2);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rule lacks the state, and as for [`set_cell`](Self::set_cell).
    pub fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        if state != 0 {
            let admitted = self.setup.rule.check_state(state);
            let admitted = admitted.and_then(|()| self.admit(cell.into(), format_args!("the cell {cell}")));
            admitted.map_err(|error| error.at_cell(cell))?;
        } else if self.state(cell) == 0 {
            return Ok(());
        }
        self.prepare_edit()?;
        if let Some(simulator) = self.holder.engine_mut()
            && simulator.is_fit_to_edit(cell.into())
        {
            return simulator.set_state(cell, state);
        }
        let place = Pattern::from_iter([cell]);
        let new = tree_of_states([(cell, state)], &self.setup.rule);
        self.replace_cells(|before, budget| {
            SetOperation::Union.apply(&before.erased(place.tree(), budget)?, &new, budget)
        })
    }

    /// Adds the live cells of `pattern`, where they are and in their states. Its marks are added wherever no cell is
    /// alive. Its labels are ignored.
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
    /// If a cell would lie outside the plane or the rule's grid, or have a state that the rule lacks; or if the result
    /// would pass the memory budget. Nothing has changed then.
    pub fn paste(&mut self, pattern: &Pattern) -> Result<()> {
        let cells = taken_by(&self.setup.rule, pattern.tree(), &self.budget)?;
        check_states(&cells, &self.setup.rule, &self.budget)?;
        let Some(bounds) = cells.extent() else { return Ok(()) };
        self.admit(bounds, format_args!("the pasted pattern ({})", bounds.to_rect()))?;
        self.edit(&cells, Edit::Add)
    }

    /// Makes every cell inside `region` dead.
    ///
    /// # Errors
    ///
    /// If the work would pass the memory budget. Nothing has changed then.
    pub fn clear(&mut self, region: Rect) -> Result<()> {
        // If memory is short, this fails before the cells of the region are copied.
        self.stop_sharing()?;
        self.edit(&self.held().tree(region.into()), Edit::Erase)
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
        let extent = pattern.extent().map(Area::from);
        pattern.check_states()?;
        // What an engine has learnt holds only while the background keeps flashing in step.
        let [background, new_background] =
            [self.generation, pattern.generation()].map(|at| self.rule().is_background_alive(at));
        if pattern.rule() == self.rule() && background == new_background {
            self.go_back_to(cells, extent)?;
        } else {
            self.check_can_run(extent, pattern.rule())?;
            self.start_under(pattern.rule(), |_, _| Ok(cells.get().clone()))?;
        }
        self.generation = pattern.generation();
        Ok(())
    }

    /// Replaces the cells by `cells`, which have this `extent`, under the same rule.
    fn go_back_to(&mut self, cells: &LazyTree, extent: Option<Area>) -> Result<()> {
        if let Some(bounds) = extent {
            self.admit(bounds, format_args!("the pattern ({})", bounds.to_rect()))?;
        }
        self.prepare_edit()?;
        let has_gone_back = self.holder.engine_mut().is_some_and(|simulator| simulator.go_back_to(cells));
        if !has_gone_back {
            self.replace_cells(|_, _| Ok(cells.get().clone()))?;
        }
        Ok(())
    }

    /// Runs under `rule`, and on its grid, from now on. The cells and the generation stay, except that a rule of two
    /// states drops [marks](Pattern::without_marks).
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
    /// If a cell lies outside the rule's grid or has a state that it lacks, the chosen engine does not run the rule, or the cells do not fit
    /// the memory budget under it. Nothing has changed then.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let kept = if rule.state_count() == 2 { self.held().bounds() } else { self.held().extent() };
        self.check_can_run(kept, rule)?;
        if rule == self.rule() {
            return Ok(());
        }
        self.start_under(rule, |cells, budget| taken_by(&rule, cells, budget))
    }

    /// Starts afresh under `rule`, with the cells that `change` makes of the present ones. All that was learnt
    /// about the cells holds only under the old rule, so a new universe takes the place of this one.
    fn start_under(&mut self, rule: Rule, change: impl FnOnce(&Tree, &Budget) -> Result<Tree>) -> Result<()> {
        let stepper = Stepper::new(self.kernel(), &rule)?;
        let setup = Setup { rule, stepper, workers: self.setup.workers };
        self.prepare_edit()?;
        let before = self.free_engine();
        let restart = |cells: Tree| {
            let mut restarted =
                Self::unloaded(&self.labelled(cells), self.chosen_engine(), setup, self.budget.clone());
            restarted.load().map(|()| restarted)
        };
        match change(&before, &self.budget).and_then(restart) {
            Ok(restarted) => *self = restarted,
            Err(error) => {
                // If this fails too, the cells stay stored, and the next use tries again and reports it.
                let _ = self.load();
                return Err(error);
            }
        }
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
        let Some(bounds) = self.held().extent() else { return Ok(()) };
        let mut outside = Pattern::new().with_rule(self.rule());
        for part in bounds.without(board.into()) {
            outside |= outside.with_tree(self.held().tree(part));
        }
        self.edit(outside.tree(), Edit::Erase)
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

    fn edit(&mut self, cells: &Tree, edit: Edit) -> Result<()> {
        let Some(bounds) = cells.extent() else { return Ok(()) };
        // A cell with a state may be in several planes, so this may count it several times.
        let count = cells.planes().iter().map(Tree::population).fold(0, u128::saturating_add);
        self.prepare_edit()?;
        let is_small = count <= MOST_CELLS_IN_PLACE && self.has_room_to_undo(count);
        match (self.holder.engine_mut(), edit) {
            (Some(simulator), _) if is_small && simulator.is_fit_to_edit(bounds) => {
                edit_in_place(simulator, cells, edit, &self.setup.rule)
            }
            (_, Edit::Add) => {
                self.replace_cells(|before, budget| SetOperation::Union.apply(before, cells, budget))
            }
            (_, Edit::Erase) => self.replace_cells(|before, budget| before.erased(cells, budget)),
        }
    }

    /// Whether an edit of `count` cells that fails half-way can be taken back. On HashLife, that takes
    /// memory too.
    fn has_room_to_undo(&self, count: u128) -> bool {
        let after_edit = u128::from(self.memory()) + count * HASHLIFE_BYTES_PER_EDIT;
        self.engine != Engine::HashLife || self.budget.allows(4 * after_edit)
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

/// What is done with some cells.
#[derive(Clone, Copy)]
enum Edit {
    /// They are added as by `|`.
    Add,
    /// Their places are emptied.
    Erase,
}

fn edit_in_place(simulator: &mut dyn Simulator, cells: &Tree, edit: Edit, rule: &Rule) -> Result<()> {
    let change = |(cell, state): (Cell, u8)| {
        let old = simulator.state_of(cell);
        let new = match edit {
            Edit::Add if rule.is_alive(state) || !rule.is_alive(old) => state,
            Edit::Add => old,
            Edit::Erase => 0,
        };
        (new != old).then_some((cell, old, new))
    };
    let changes: Vec<(Cell, u8, u8)> = States::new(cells).filter_map(change).collect();
    for (done, &(cell, _, new)) in changes.iter().enumerate() {
        if let Err(error) = simulator.set_state(cell, new) {
            changes[..done].iter().try_for_each(|&(cell, old, _)| simulator.set_state(cell, old))?;
            return Err(error);
        }
    }
    Ok(())
}

//! The states of a pattern's cells, under a rule that has more than two.

use std::iter::{FusedIterator, Peekable};

use super::{Cells, Pattern};
use crate::geometry::Area;
use crate::limits::{Budget, unbudgeted};
use crate::quadtree::{Canvas, Living, Tree};
use crate::rule::BOUNDARY;
use crate::{Cell, Rect, Result, Rule};

impl Pattern {
    /// The pattern under `rule` whose cells have these states. If a cell comes twice, its later state counts.
    ///
    /// ```
    /// use sparselife::{Cell, Pattern};
    ///
    /// let wire = Pattern::from_states("WireWorld".parse()?, [((0, 0), 2), ((1, 0), 1), ((2, 0), 3)])?;
    /// assert_eq!(wire, "x = 3, y = 1, rule = WireWorld\nBAC!".parse()?);
    /// assert_eq!((wire.state(Cell::new(2, 0)), wire.population()), (3, 3));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rule lacks one of the states.
    pub fn from_states(
        rule: Rule,
        states: impl IntoIterator<Item = (impl Into<Cell>, u8)>,
    ) -> Result<Pattern> {
        let mut cells: Vec<(Cell, u8)> =
            states.into_iter().map(|(cell, state)| (cell.into(), state)).collect();
        for &(cell, state) in &cells {
            rule.check_state(state).map_err(|error| error.at_cell(cell))?;
        }
        // The sort is stable, so the last state of each cell comes first, and stays.
        cells.reverse();
        cells.sort_by_key(|&(cell, _)| cell);
        cells.dedup_by_key(|&mut (cell, _)| cell);
        Ok(Pattern::new().with_rule(rule).with_tree(tree_of_states(cells, &rule)))
    }

    /// The state of `cell`. Under a rule of two states that is 1 if it is alive, and otherwise 0.
    pub fn state(&self, cell: Cell) -> u8 {
        self.tree().state_of(cell)
    }

    /// The cells whose state is not 0, each with its state, in reading order.
    pub fn states(&self) -> States {
        States::new(self.tree())
    }

    /// The cells of each state but 0 that has any, in rising order of state. Each part is a plain set of cells, with the
    /// labels of the whole.
    ///
    /// ```
    /// let wire: sparselife::Pattern = "x = 5, y = 1, rule = WireWorld\nBA3C!".parse()?;
    /// let counts = wire.by_state().into_iter().map(|(state, cells)| (state, cells.population()));
    /// assert!(counts.eq([(1, 1), (2, 1), (3, 3)]));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn by_state(&self) -> Vec<(u8, Pattern)> {
        let parts = unbudgeted(self.tree().by_state(&Budget::unlimited()));
        parts.into_iter().map(|(state, cells)| (state, self.with_tree(cells))).collect()
    }

    /// The least rectangle that holds every cell whose state is not 0. It is larger than the [bounds](Self::bounds) only
    /// if History or Super has marked dead cells.
    pub fn extent(&self) -> Option<Rect> {
        if self.rule.has_marks() { self.tree().extent().map(Area::to_rect) } else { self.bounds() }
    }

    /// For a History or Super pattern, its live cells under the plain rule, which runs many times as fast. Any other
    /// pattern stays as it is; so does one with state 6 (`F`), the only mark that has an effect on the live cells.
    ///
    /// ```
    /// use sparselife::{Pattern, Rule};
    ///
    /// let marked: Pattern = "x = 4, y = 1, rule = LifeHistory\nB3C!".parse()?;
    /// assert_eq!(marked.without_marks().rule(), Rule::LIFE);
    /// assert_eq!(marked.without_marks(), "b3o!".parse()?);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    #[must_use]
    pub fn without_marks(&self) -> Pattern {
        let has_boundary = || self.by_state().iter().any(|&(state, _)| state == BOUNDARY);
        if !self.rule.has_marks() || has_boundary() {
            return self.clone();
        }
        self.clone().with_rule(self.rule.without_marks())
    }

    /// The live cells under a rule of two states, for a `tool` that takes no other. It is the subject of the error.
    pub(crate) fn for_two_states(&self, tool: &str) -> Result<Pattern> {
        let plain = self.without_marks();
        plain.rule.check_two_states(tool)?;
        plain.check_states()?;
        Ok(plain)
    }

    /// Fails if a cell has a state that the rule lacks.
    pub(crate) fn check_states(&self) -> Result<()> {
        // Cells that an engine has lent have the states of its rule; see `with_rule`.
        self.tree.ready().map_or(Ok(()), |tree| check_states(tree, &self.rule, &Budget::unlimited()))
    }
}

pub(crate) fn check_states(tree: &Tree, rule: &Rule, budget: &Budget) -> Result<()> {
    if !tree.has_states() {
        return Ok(());
    }
    tree.state_from(rule.state_count(), budget)?.map_or(Ok(()), |state| rule.check_state(state))
}

pub(crate) fn living_under(rule: &Rule) -> Living {
    if rule.has_marks() { Living::Odd } else { Living::NotZero }
}

/// The cells of `tree` as `rule` takes them. They keep their states, except that a rule of two states drops marks.
pub(crate) fn taken_by(rule: &Rule, tree: &Tree, budget: &Budget) -> Result<Tree> {
    match tree.living() {
        Some(Living::Odd) if rule.state_count() == 2 => Ok(tree.without_states()),
        Some(living) if living != living_under(rule) => {
            Tree::from_planes(tree.planes(), living_under(rule), budget)
        }
        _ => Ok(tree.clone()),
    }
}

/// The tree of these cells under `rule`. None may come twice.
pub(crate) fn tree_of_states(cells: impl IntoIterator<Item = (Cell, u8)>, rule: &Rule) -> Tree {
    let cells: Vec<(Cell, u8)> = cells.into_iter().collect();
    Tree::from_each_plane(rule.digits(), living_under(rule), |digits| {
        let mut canvas = Canvas::unlimited();
        let mut plane = cells.iter().filter(|&&(_, state)| state & digits != 0);
        unbudgeted(plane.try_for_each(|&(cell, _)| canvas.set(cell)).and_then(|()| canvas.finish()))
    })
}

/// The cells whose state is not 0, each with its state, in reading order. Like [`Cells`], it is lazy and borrows nothing.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct States {
    /// The cells that have each binary digit, the lowest first.
    planes: Vec<Peekable<Cells>>,
}

impl States {
    pub(crate) fn new(tree: &Tree) -> Self {
        Self { planes: tree.planes().into_iter().map(|plane| Cells::new(plane).peekable()).collect() }
    }
}

impl Iterator for States {
    type Item = (Cell, u8);

    fn next(&mut self) -> Option<(Cell, u8)> {
        let cell = self.planes.iter_mut().filter_map(|plane| plane.peek().copied()).min()?;
        let digits = self.planes.iter_mut().rev().map(|plane| u8::from(plane.next_if_eq(&cell).is_some()));
        Some((cell, digits.fold(0, |state, digit| state << 1 | digit)))
    }
}

impl FusedIterator for States {}

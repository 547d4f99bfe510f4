//! What a viewer shows, given as the way to make it: a generation, and the edits on the way there.
//!
//! A moment holds no cells but pasted ones, and shares its edits with the moments that it was made from. So any number of
//! them can be kept for undo, however large the pattern is.

use std::sync::Arc;

use crate::{Cell, Error, ErrorKind, Pattern, Rect, Result, Rule, Universe};

const LONGEST_LINE: u64 = 1 << 20;

/// A change by hand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Edit {
    /// Gives the cell this state; or if it has that already, state 0.
    Paint(Cell, u8),
    /// Makes the cells of a straight line like its first. So a stroke draws if the `Paint` that began it
    /// did, and erases otherwise.
    Line {
        /// The first cell.
        from: Cell,
        /// The last cell, at most 2^20 cells from the first.
        to: Cell,
    },
    /// Empties a rectangle.
    Clear(Rect),
    /// Adds these cells. On a torus they are [wrapped](Pattern::wrapped).
    Paste(Box<Pattern>),
    /// Runs under this rule from now on.
    Rule(Rule),
}

impl Edit {
    pub(super) fn apply(&self, universe: &mut Universe) -> Result<()> {
        match *self {
            Edit::Paint(cell, state) => {
                universe.set_state(cell, if universe.state(cell) == state { 0 } else { state })
            }
            Edit::Line { from, to } if from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) > LONGEST_LINE => {
                Err(Error::new(
                    ErrorKind::TooLarge,
                    format!("the line from {from} to {to} is too long to draw"),
                ))
            }
            Edit::Line { from, to } => match universe.state(from) {
                state if universe.rule().is_alive(state) => universe
                    .paste(&Pattern::from_states(universe.rule(), line(from, to).map(|cell| (cell, state)))?),
                state => line(from, to).try_for_each(|cell| universe.set_state(cell, state)),
            },
            Edit::Clear(region) => universe.clear(region),
            Edit::Paste(ref cells) => {
                universe.paste(&Pattern::clone(cells).with_rule(universe.rule()).wrapped()?)
            }
            Edit::Rule(rule) => universe.set_rule(rule),
        }
    }
}

/// The cells from `from` to `to`, each a neighbour of the last.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1);
    let along =
        move |start: i64, end: i64, step: i64| start + ((end - start) * step + steps / 2).div_euclid(steps);
    (0..=steps).map(move |step| Cell::new(along(from.x, to.x, step), along(from.y, to.y, step)))
}

/// A generation, and the edits on the way there. A [`Replay`](super::Replay) makes its cells.
#[derive(Clone, Debug)]
pub struct Moment {
    /// The generation that the cells are at.
    pub generation: u64,
    /// Tells one drawing from another: it is 0 at first, and new after each edit. Going back to a generation
    /// before an edit does not change it, because that drawing can still be undone to and saved.
    pub version: u64,
    last_edit: Option<Arc<DatedEdit>>,
}

/// An edit, as the head of the list of all edits so far.
pub(super) struct DatedEdit {
    pub(super) edit: Edit,
    pub(super) generation: u64,
    /// The length of the list.
    count: usize,
    earlier: Option<Arc<DatedEdit>>,
}

impl Moment {
    /// The starting pattern, which is at `generation`.
    pub(super) fn start(generation: u64) -> Self {
        Self { generation, version: 0, last_edit: None }
    }

    /// This moment after `edit`, with a new `version`.
    pub(super) fn edited(&self, edit: Edit, version: u64) -> Self {
        let generation = self.generation;
        let dated =
            DatedEdit { edit, generation, count: self.edit_count() + 1, earlier: self.last_edit.clone() };
        Self { generation, version, last_edit: Some(Arc::new(dated)) }
    }

    /// The same run at another generation. Edits that were made after that generation are left out.
    #[must_use]
    pub fn at(&self, generation: u64) -> Self {
        let last_edit = self.edits().find(|edit| edit.generation <= generation).cloned();
        Self { generation, version: self.version, last_edit }
    }

    /// The moment just after `edit`.
    pub(super) fn after(edit: Arc<DatedEdit>) -> Self {
        Self { generation: edit.generation, version: 0, last_edit: Some(edit) }
    }

    /// The generation at which the last edit was made, if there is one.
    pub fn last_edited(&self) -> Option<u64> {
        self.last_edit.as_ref().map(|edit| edit.generation)
    }

    /// Whether both have the same edits behind them, at whatever generation.
    pub fn has_same_edits(&self, other: &Moment) -> bool {
        self.last_edit.as_ref().map(Arc::as_ptr) == other.last_edit.as_ref().map(Arc::as_ptr)
    }

    /// Whether both are made in the same way, so that their cells are the same.
    pub fn has_same_cells(&self, other: &Moment) -> bool {
        self.generation == other.generation && self.has_same_edits(other)
    }

    /// Whether `goal` can be reached from here by running and editing.
    pub(super) fn leads_to(&self, goal: &Moment) -> bool {
        let edits = self.edits_until(goal);
        let first_stop = edits.first().map_or(goal.generation, |edit| edit.generation);
        let shared = edits.first().map_or(&goal.last_edit, |edit| &edit.earlier);
        self.generation <= first_stop
            && shared.as_ref().map(Arc::as_ptr) == self.last_edit.as_ref().map(Arc::as_ptr)
    }

    /// The edits between here and a `goal` that this [leads to](Self::leads_to), oldest first.
    pub(super) fn edits_until(&self, goal: &Moment) -> Vec<Arc<DatedEdit>> {
        let mut edits: Vec<_> =
            goal.edits().take_while(|edit| edit.count > self.edit_count()).cloned().collect();
        edits.reverse();
        edits
    }

    /// Newest first.
    fn edits(&self) -> impl Iterator<Item = &Arc<DatedEdit>> {
        std::iter::successors(self.last_edit.as_ref(), |edit| edit.earlier.as_ref())
    }

    fn edit_count(&self) -> usize {
        self.last_edit.as_ref().map_or(0, |edit| edit.count)
    }
}

impl Drop for DatedEdit {
    /// Frees the list in a loop. The default would recurse, and a long list would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut edit) = next.and_then(Arc::into_inner) {
            next = edit.earlier.take();
        }
    }
}

/// The earlier edits are left out, since printing a long list would recurse too.
impl std::fmt::Debug for DatedEdit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "edit {} at generation {}: {:?}", self.count, self.generation, self.edit)
    }
}

//! Undo and redo, for a viewer in which a pattern is run and edited.
//!
//! A [`Moment`] says how to make some cells. A [`History`] knows which moment the user wants, and remembers the earlier
//! ones. A [`Replay`] makes their cells, which may take a while, so the two can be on different threads.
//!
//! ```
//! use sparselife::history::{Edit, History, Replay};
//! use sparselife::{Cell, Control, Universe, catalog};
//!
//! let mut replay = Replay::new(catalog::get("glider")?, Universe::builder(), Control::new())?;
//! let mut history = History::new(&replay.shown().moment);
//!
//! history.record();
//! history.advance(8)?;
//! history.edit(Edit::Paint(Cell::new(20, 20), 1));
//! replay.go_to(history.goal(), Control::new())?;
//! assert_eq!(replay.shown().pattern.population(), 6);
//!
//! assert!(history.undo());
//! replay.go_to(history.goal(), Control::new())?;
//! assert_eq!(replay.shown().pattern, catalog::get("glider")?);
//! # Ok::<(), sparselife::Error>(())
//! ```

mod moment;
mod replay;

pub use moment::{Edit, Moment};
pub use replay::{Replay, Snapshot};

use crate::{Cell, Error, ErrorKind, Orientation, Pattern, Rect, Result};

/// The moment that the user has asked for, and those that undo and redo go to.
#[derive(Debug)]
pub struct History {
    goal: Moment,
    first_generation: u64,
    newest_version: u64,
    /// Oldest first.
    to_undo: Vec<Moment>,
    /// The next one last.
    to_redo: Vec<Moment>,
}

impl History {
    /// A history that begins at what a new [`Replay`] shows.
    pub fn new(start: &Moment) -> Self {
        Self {
            goal: start.clone(),
            first_generation: start.generation,
            newest_version: start.version,
            to_undo: Vec::new(),
            to_redo: Vec::new(),
        }
    }

    /// What is to be shown once all that has been asked for is done.
    pub fn goal(&self) -> &Moment {
        &self.goal
    }

    /// The generation of the start.
    pub fn first_generation(&self) -> u64 {
        self.first_generation
    }

    /// Makes undo come back to the present goal. All changes until the next call are undone together.
    pub fn record(&mut self) {
        self.to_undo.push(self.goal.clone());
        self.to_redo.clear();
    }

    /// Adds an edit to the goal.
    pub fn edit(&mut self, edit: Edit) {
        self.newest_version += 1;
        self.goal = self.goal.edited(edit, self.newest_version);
    }

    /// Adds the edits that turn or flip the `selected` cells of the goal about their middle, and returns their new
    /// [extent](Pattern::extent).
    ///
    /// # Errors
    ///
    /// If they would leave the rule's grid, and as for [`Pattern::oriented`]. No edit is added then.
    pub fn turn(&mut self, selected: &Pattern, orientation: Orientation) -> Result<Rect> {
        let middle_of = |cells: &Pattern| {
            let Rect { x, y, width, height } = cells.extent().unwrap_or_default();
            Cell::new(x.saturating_add_unsigned(width / 2), y.saturating_add_unsigned(height / 2))
        };
        let middle = middle_of(selected);
        let turned = selected.shifted(-middle.x, -middle.y)?.oriented(orientation)?;
        // With an even width or height, the middle is not turned into itself.
        let drift = middle_of(&turned);
        let turned = turned.shifted(middle.x - drift.x, middle.y - drift.y)?;

        let on_grid = turned.wrapped()?;
        self.edit(Edit::Clear(selected.extent().unwrap_or_default()));
        self.edit(Edit::Paste(on_grid.into()));
        Ok(turned.extent().unwrap_or_default())
    }

    /// Moves the goal so many `generations` on, or to the last that can be counted.
    ///
    /// # Errors
    ///
    /// If it is there already.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        if self.goal.generation == u64::MAX {
            let message = format!("generation {} is the last that can be counted", u64::MAX);
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        self.go_to(self.goal.generation.saturating_add(generations))
    }

    /// Moves the goal to `generation`. Edits that were made after that are left out.
    ///
    /// # Errors
    ///
    /// If it lies before the start.
    pub fn go_to(&mut self, generation: u64) -> Result<()> {
        if generation < self.first_generation {
            let message = format!("this run starts at generation {}", self.first_generation);
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        self.goal = self.goal.at(generation);
        Ok(())
    }

    /// Ends a run at the generation that is `shown`. Edits of that generation are still to be made.
    pub fn stop_at(&mut self, shown: &Moment) {
        let here = self.goal.at(shown.generation);
        self.goal = if shown.leads_to(&here) { here } else { shown.clone() };
    }

    /// After a run or an edit has failed, forgets all that lies beyond what is `shown`.
    pub fn give_up_at(&mut self, shown: &Moment) {
        if !shown.has_same_cells(&self.goal) {
            self.goal = shown.clone();
        }
    }

    /// Goes back to the last goal that was [recorded](Self::record), and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        exchange(&mut self.to_undo, &mut self.to_redo, &mut self.goal)
    }

    /// Goes to the goal that the last undo has left, and tells whether there was one.
    pub fn redo(&mut self) -> bool {
        exchange(&mut self.to_redo, &mut self.to_undo, &mut self.goal)
    }
}

/// Takes the `goal` from `source`, and puts the old one on `sink`. A run that was stopped before its first
/// generation has left a moment that would change nothing, so such moments are skipped.
fn exchange(source: &mut Vec<Moment>, sink: &mut Vec<Moment>, goal: &mut Moment) -> bool {
    let Some(moment) = std::iter::from_fn(|| source.pop()).find(|moment| !moment.has_same_cells(goal)) else {
        return false;
    };
    sink.push(std::mem::replace(goal, moment));
    true
}

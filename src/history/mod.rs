//! Undo and redo, for a viewer in which a pattern is run and edited.
//!
//! A [`Moment`] says how to make some cells, a [`History`] remembers moments, and a [`Replay`] makes their cells.
//!
//! ```
//! use sparselife::history::{Edit, History, Replay};
//! use sparselife::{Cell, Control, Universe, catalog};
//!
//! let mut replay = Replay::new(catalog::get("glider")?, Universe::builder(), Control::new())?;
//! let mut history = History::default();
//! let start = replay.shown().moment.clone();
//!
//! history.record(&start);
//! let edited = start.at(8).edited(Edit::Paint(Cell::new(20, 20), 1), 1);
//! replay.go_to(&edited, Control::new())?;
//! assert_eq!(replay.shown().pattern.population(), 6);
//!
//! replay.go_to(&history.undo(&edited).unwrap(), Control::new())?;
//! assert_eq!(replay.shown().pattern, catalog::get("glider")?);
//! # Ok::<(), sparselife::Error>(())
//! ```

mod moment;
mod replay;

pub use moment::{Edit, Moment};
pub use replay::{Replay, Snapshot};

/// The moments that undo and redo go to.
#[derive(Debug, Default)]
pub struct History {
    /// Oldest first.
    to_undo: Vec<Moment>,
    /// The next one last.
    to_redo: Vec<Moment>,
}

impl History {
    /// Remembers the `present` before something changes it.
    pub fn record(&mut self, present: &Moment) {
        self.to_undo.push(present.clone());
        self.to_redo.clear();
    }

    /// The moment before the last change, if there is one. Redo then comes back to the `present`.
    pub fn undo(&mut self, present: &Moment) -> Option<Moment> {
        exchange(&mut self.to_undo, &mut self.to_redo, present)
    }

    /// The moment that the last undo has left, if nothing has been recorded since.
    pub fn redo(&mut self, present: &Moment) -> Option<Moment> {
        exchange(&mut self.to_redo, &mut self.to_undo, present)
    }
}

/// Takes a moment from `source`, and puts the `present` on `sink`. A run that was stopped before its first
/// generation has left a moment that would change nothing, so such moments are skipped.
fn exchange(source: &mut Vec<Moment>, sink: &mut Vec<Moment>, present: &Moment) -> Option<Moment> {
    let moment = std::iter::from_fn(|| source.pop()).find(|moment| !moment.has_same_cells(present))?;
    sink.push(present.clone());
    Some(moment)
}

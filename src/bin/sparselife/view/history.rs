//! Undo and redo.

use super::moment::Moment;

#[derive(Default)]
pub(super) struct History {
    /// Oldest first.
    to_undo: Vec<Moment>,
    /// The next one last.
    to_redo: Vec<Moment>,
}

impl History {
    /// Remembers the `present` before something changes it.
    pub(super) fn record(&mut self, present: &Moment) {
        self.to_undo.push(present.clone());
        self.to_redo.clear();
    }

    pub(super) fn undo(&mut self, present: &Moment) -> Option<Moment> {
        exchange(&mut self.to_undo, &mut self.to_redo, present)
    }

    pub(super) fn redo(&mut self, present: &Moment) -> Option<Moment> {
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

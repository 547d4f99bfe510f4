//! The pattern that is open, and those that were open before it. Undo passes from one to another, so opening a
//! pattern loses no drawing.

use sparselife::history::{History, Moment, Replay, Snapshot};
use sparselife::{Control, Pattern, Result, Universe};

/// The most documents that undo can go back through. Those with a drawing are always kept.
const MOST_KEPT: usize = 8;

pub struct Document {
    /// It tells this document from all the others.
    pub number: u32,
    pub start: Snapshot,
    /// A short text that the start can be read from again, such as `gosper-gun`.
    pub source: Option<String>,
    /// The earliest cells that were seen with the present edits. What is shown follows from them by running alone.
    pub origin: Snapshot,
    pub history: History,
    /// A moment whose edits were left out by going back, until undo has brought them back.
    pub left_behind: Option<Moment>,
}

pub struct Documents {
    pub open: Document,
    /// It makes the cells of the open document.
    pub replay: Replay,
    /// Oldest first.
    earlier: Vec<Document>,
    /// The next one last.
    later: Vec<Document>,
    count: u32,
    budget: Control<'static>,
}

impl Document {
    fn new(number: u32, replay: &Replay, source: Option<String>) -> Self {
        let start = replay.shown().clone();
        Self {
            number,
            source,
            origin: start.clone(),
            history: History::new(&start.moment),
            left_behind: None,
            start,
        }
    }

    pub fn note_shown(&mut self, shown: &Snapshot) {
        self.left_behind.take_if(|moment| moment.has_same_edits(self.history.goal()));
        let origin = &self.origin.moment;
        if shown.moment.has_same_edits(&self.start.moment) {
            self.origin = self.start.clone();
        } else if !shown.moment.has_same_edits(origin) || shown.moment.generation < origin.generation {
            self.origin = shown.clone();
        }
    }

    fn has_drawing(&self) -> bool {
        self.history.goal().version != 0
    }
}

impl Documents {
    /// It starts with an empty pattern, to which undo never comes back unless it is drawn on.
    pub fn new(budget: Control<'static>) -> Result<Self> {
        let replay = Replay::new(Pattern::new(), Universe::builder(), budget.clone())?;
        let open = Document::new(0, &replay, None);
        Ok(Self { open, replay, earlier: Vec::new(), later: Vec::new(), count: 1, budget })
    }

    pub fn add(&mut self, pattern: Pattern, source: Option<String>) -> Result<()> {
        self.start_at(pattern)?;
        let document = Document::new(self.count, &self.replay, source);
        self.count += 1;
        let closed = std::mem::replace(&mut self.open, document);
        if closed.number > 0 || closed.has_drawing() {
            self.earlier.push(closed);
        }
        self.later.clear();
        self.forget(self.earlier.len().saturating_sub(MOST_KEPT));
        Ok(())
    }

    /// Frees memory: drops the open document's engine and snapshots, what redo would open, and the earlier documents that
    /// have no drawing.
    pub fn make_room(&mut self) -> Result<()> {
        self.later.clear();
        self.forget(self.earlier.len());
        self.start_at(self.open.start.pattern.clone())
    }

    /// If the start does not fit `budget`, the old one stays.
    pub fn set_budget(&mut self, budget: Control<'static>) -> Result<()> {
        let old = std::mem::replace(&mut self.budget, budget);
        self.start_at(self.open.start.pattern.clone()).inspect_err(|_| self.budget = old)
    }

    /// Forgets those of the `oldest` documents that have no drawing.
    fn forget(&mut self, oldest: usize) {
        self.earlier.extract_if(..oldest, |document| !document.has_drawing()).for_each(drop);
    }

    pub fn stop(&mut self) {
        self.open.history.stop_at(&self.replay.shown().moment);
    }

    /// Makes undo come back to the present.
    pub fn record(&mut self) {
        self.open.history.record();
        self.replay.keep_shown();
        self.later.clear();
    }

    /// Tells whether there was anything to undo.
    pub fn undo(&mut self) -> Result<bool> {
        self.stop();
        self.replay.keep_shown();
        if self.open.history.undo() {
            return Ok(true);
        }
        let Some(document) = self.earlier.last() else { return Ok(false) };
        self.start_at(document.start.pattern.clone())?;
        self.later.extend(self.earlier.pop().map(|document| std::mem::replace(&mut self.open, document)));
        Ok(true)
    }

    /// Tells whether there was anything to redo.
    pub fn redo(&mut self) -> Result<bool> {
        self.stop();
        if self.open.history.redo() {
            return Ok(true);
        }
        let Some(document) = self.later.last() else { return Ok(false) };
        self.start_at(document.start.pattern.clone())?;
        self.earlier.extend(self.later.pop().map(|document| std::mem::replace(&mut self.open, document)));
        Ok(true)
    }

    /// Replaces the replay, unless that fails.
    fn start_at(&mut self, pattern: Pattern) -> Result<()> {
        let replay = Replay::new(pattern, Universe::builder(), self.budget.clone())?;
        self.stop();
        self.replay = replay;
        Ok(())
    }
}

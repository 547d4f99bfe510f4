//! Moving through time: playing, stepping, editing and undoing, and the jobs that they need.
//!
//! Each request changes the *goal* at once, so none is lost when keys come faster than the worker goes.
//!
//! Invariant: at most one job is under way, and the next waits for its end.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use sparselife::history::{Edit, History, Moment, Snapshot};
use sparselife::{CancelToken, Orientation, Pattern, Rect};

use super::message::Job;

// A speed of k is 2^k generations a second.
const FIRST_SPEED: u32 = 4;
const TOP_SPEED: u32 = 63;
/// The highest speed that shows every generation. Above it the frames skip generations.
const FASTEST_FRAMES: u32 = 5;

/// Why a request cannot be met, in words for the screen.
pub(super) type Refusal = String;

pub(super) struct Player {
    pub(super) shown: Snapshot,
    pub(super) speed: u32,
    pub(super) playing: bool,
    pub(super) running: Option<Running>,
    /// The job under way has been stopped, and the goal is wherever it ends.
    is_stopping: bool,
    last_frame: Option<Instant>,
    history: History,
    /// Whether the history has gained a moment since the last job began.
    has_recorded: bool,
    /// What was last saved; at first, the start.
    saved: Moment,
    /// The file for the next job to save.
    to_save: Option<PathBuf>,
}

/// The job under way.
pub(super) struct Running {
    pub(super) job: Job,
    pub(super) since: Instant,
    pub(super) reached: u64,
}

impl Player {
    pub(super) fn new(start: Snapshot) -> Self {
        Self {
            history: History::new(&start.moment),
            saved: start.moment.clone(),
            shown: start,
            speed: FIRST_SPEED,
            playing: false,
            running: None,
            is_stopping: false,
            last_frame: None,
            has_recorded: false,
            to_save: None,
        }
    }

    pub(super) fn goal(&self) -> &Moment {
        self.history.goal()
    }

    pub(super) fn first_generation(&self) -> u64 {
        self.history.first_generation()
    }

    pub(super) fn is_at_goal(&self) -> bool {
        self.running.is_none() && self.shown.moment.has_same_cells(self.goal())
    }

    pub(super) fn has_unsaved_drawing(&self) -> bool {
        // A save made after going back has the newest version, but not the edits that undo then brings back.
        let has_saved_edits = self.saved.at(self.goal().generation).has_same_edits(self.goal());
        let is_saved = self.goal().version == self.saved.version && has_saved_edits;
        self.goal().version != 0 && !is_saved
    }

    /// The job that should start at `now`, if any. It counts as under way from here on.
    pub(super) fn next_job(&mut self, now: Instant) -> Result<Option<Job>, Refusal> {
        if self.until_next_frame(now) == Some(Duration::ZERO) {
            self.last_frame = Some(now);
            let advanced = self.history.advance(1 << self.speed.saturating_sub(FASTEST_FRAMES));
            self.playing = advanced.is_ok();
            advanced.map_err(|error| error.to_string())?;
        }
        if self.running.is_some() || (self.is_at_goal() && self.to_save.is_none()) {
            return Ok(None);
        }
        let job = Job {
            goal: self.goal().clone(),
            save_to: self.to_save.take(),
            can_be_undone: std::mem::take(&mut self.has_recorded),
            cancel: CancelToken::new(),
        };
        self.running = Some(Running { job: job.clone(), since: now, reached: self.shown.moment.generation });
        Ok(Some(job))
    }

    /// How long until play wants its next frame; `None` while it is paused or waits for a job.
    pub(super) fn until_next_frame(&self, now: Instant) -> Option<Duration> {
        if !self.playing || !self.is_at_goal() {
            return None;
        }
        let Some(last_frame) = self.last_frame else { return Some(Duration::ZERO) };
        let frame_time = Duration::from_secs(1) / (1 << self.speed.min(FASTEST_FRAMES));
        Some((last_frame + frame_time).saturating_duration_since(now))
    }

    /// Ends the job under way, and returns it.
    pub(super) fn finish(&mut self, snapshot: Snapshot) -> Option<Job> {
        self.shown = snapshot;
        if std::mem::take(&mut self.is_stopping) && self.shown.moment.has_same_edits(self.goal()) {
            self.history.stop_at(&self.shown.moment);
        }
        self.running.take().map(|running| running.job)
    }

    /// After a job has failed, forgets all that was asked for.
    pub(super) fn give_up(&mut self) {
        self.playing = false;
        self.to_save = None;
        self.history.give_up_at(&self.shown.moment);
    }

    /// Plays; or stops, if the generations are already passing.
    pub(super) fn play_or_stop(&mut self) {
        let generation = self.shown.moment.generation;
        let is_on_its_way =
            self.running.as_ref().is_some_and(|running| running.job.goal.generation != generation);
        if self.playing || (is_on_its_way && !self.is_stopping) {
            self.stop();
        } else {
            self.record();
            self.playing = true;
        }
    }

    /// Stops play, a long run or a save where it has got to. Edits of the generation on the screen are kept.
    pub(super) fn stop(&mut self) {
        self.history.stop_at(&self.shown.moment);
        self.change_course();
        self.is_stopping = self.running.is_some();
        self.to_save = None;
    }

    /// Ends play, and leaves any other run alone.
    pub(super) fn pause(&mut self) {
        if self.playing {
            self.stop();
        }
    }

    pub(super) fn speed_up(&mut self) {
        self.speed = (self.speed + 1).min(TOP_SPEED);
    }

    pub(super) fn slow_down(&mut self) {
        self.speed = self.speed.saturating_sub(1);
        if self.playing {
            // The frame under way may be the one that was too slow.
            self.stop();
            self.playing = true;
        }
    }

    pub(super) fn step(&mut self, generations: u64) -> Result<(), Refusal> {
        self.pause();
        self.record();
        self.is_stopping = false;
        self.history.advance(generations).map_err(|error| error.to_string())
    }

    pub(super) fn go_to(&mut self, generation: u64) -> Result<(), Refusal> {
        self.pause();
        if generation != self.goal().generation {
            self.record();
            self.history.go_to(generation).map_err(|error| error.to_string())?;
            self.change_course();
        }
        Ok(())
    }

    /// Makes an edit that undo takes back by itself.
    pub(super) fn edit(&mut self, edit: Edit) {
        self.record();
        self.add_to_edit(edit);
    }

    /// Makes an edit that undo takes back together with the last one.
    pub(super) fn add_to_edit(&mut self, edit: Edit) {
        self.playing = false;
        self.is_stopping = false;
        self.history.edit(edit);
    }

    /// Turns the `selected` cells, and returns their new bounds.
    pub(super) fn turn(&mut self, selected: &Pattern, orientation: Orientation) -> Result<Rect, Refusal> {
        self.pause();
        self.record();
        self.is_stopping = false;
        self.history.turn(selected, orientation).map_err(|error| error.to_string())
    }

    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        self.pause();
        if !self.history.undo() {
            return Err("there is nothing to undo".into());
        }
        self.has_recorded = true;
        self.change_course();
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        self.pause();
        if !self.history.redo() {
            return Err("there is nothing to redo".into());
        }
        self.has_recorded = true;
        self.change_course();
        Ok(())
    }

    /// Saves the goal, once it is reached.
    pub(super) fn save(&mut self, path: PathBuf) {
        self.to_save = Some(path);
    }

    pub(super) fn is_saving(&self) -> bool {
        self.to_save.is_some() || self.running.as_ref().is_some_and(|running| running.job.save_to.is_some())
    }

    pub(super) fn note_saved(&mut self, moment: &Moment) {
        self.saved = moment.clone();
    }

    fn record(&mut self) {
        self.history.record();
        self.has_recorded = true;
    }

    /// Ends play and cancels the job under way, since the goal has changed and that job may not lead to the new one.
    fn change_course(&mut self) {
        self.playing = false;
        self.is_stopping = false;
        if let Some(running) = &self.running {
            running.job.cancel.cancel();
        }
    }
}

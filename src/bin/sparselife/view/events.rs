//! What the viewer does with each message: input goes to [`keys`] and [`pen`](super::pen), and a job's end to the player.

use std::path::Path;

use ratatui::crossterm::event::{Event, KeyEventKind};
use sparselife::ErrorKind;
use sparselife::format::Warning;

use super::keys;
use super::message::{JobEnd, Message};
use super::size::Size;
use super::state::{Fitting, Notice, State};

impl State {
    pub(super) fn handle(&mut self, message: Message) {
        match message {
            Message::Terminal(event) => self.react(event),
            Message::Progress(generation) => {
                if let Some(running) = &mut self.player.running {
                    running.reached = generation;
                }
            }
            Message::Done(end) => self.finish(*end),
        }
    }

    fn react(&mut self, event: Event) {
        let outcome = match event {
            Event::Resize(width, height) => return self.resize(Size { width, height }),
            Event::Key(key) if key.kind == KeyEventKind::Release => return,
            Event::Key(key) if self.player.is_saving() && keys::interrupts(key) => return self.stop_saving(),
            _ if self.player.is_saving() => return self.held.push(event),
            Event::Key(key) => self.press(key),
            Event::Mouse(mouse) if self.dialog.is_none() => self.use_mouse(mouse),
            _ => return,
        };
        self.complain_if_refused(outcome);
    }

    fn stop_saving(&mut self) {
        self.player.stop();
        self.held.clear();
        self.notice = Some(Notice::Complaint("not saved: stopped".into()));
    }

    fn finish(&mut self, JobEnd { snapshot, outcome }: JobEnd) {
        let Some(job) = self.player.finish(snapshot) else { return };
        match (outcome, &job.save_to) {
            (Ok(_), None) => {}
            (Ok(warnings), Some(path)) => {
                self.player.note_saved(&job.goal);
                self.finish_save(path, &warnings);
            }
            (Err(error), None) if error.kind() == ErrorKind::Cancelled => {}
            (Err(error), _) => {
                let was_saving = job.save_to.is_some() || self.player.is_saving();
                let prefix = if was_saving { "not saved: " } else { "" };
                self.notice = Some(Notice::Complaint(format!("{prefix}{error}")));
                self.player.give_up();
                self.grip = None;
            }
        }
        if !self.player.is_saving() {
            self.held.clear();
        }
        if self.fitting == Fitting::AtGoal && (self.player.is_at_goal() || self.player.playing) {
            self.fit_at_goal();
        }
    }

    /// Goes on with the input that has waited, unless there are warnings, which it would hide.
    fn finish_save(&mut self, path: &Path, warnings: &[Warning]) {
        self.last_saved = Some(path.to_owned());
        let saved = format!("saved {}", path.display());
        if warnings.is_empty() {
            self.notice = Some(Notice::News(saved));
            for event in std::mem::take(&mut self.held) {
                self.react(event);
            }
        } else {
            let warnings: Vec<String> = warnings.iter().map(Warning::to_string).collect();
            self.notice = Some(Notice::Complaint(format!("{saved}, but {}", warnings.join("; "))));
        }
    }
}

//! What the viewer knows. There is no terminal, thread or clock in here.
//!
//! [`keys`](super::keys), [`pen`](super::pen) and [`dialog`](super::dialog) say what the user's input does.

use std::path::{Path, PathBuf};
use std::time::Instant;

use ratatui::crossterm::event::{Event, KeyEventKind};
use sparselife::format::Warning;
use sparselife::render::{Fit, Renderer};
use sparselife::{Cell, Control, ErrorKind, Rect};

use super::camera::Camera;
use super::dialog::Dialog;
use super::keys;
use super::message::{Job, JobEnd, Message, Snapshot};
use super::pen::Grip;
use super::player::{Player, Refusal};
use super::size::Size;

/// What an empty pattern is fitted to.
const ORIGIN: Rect = Rect::new(0, 0, 1, 1);

pub(super) struct State {
    pub(super) title: Option<String>,
    pub(super) player: Player,
    pub(super) camera: Camera,
    pub(super) terminal: Size,
    /// The cell that the keys draw on. It is hidden until one of them is used.
    pub(super) cursor: Option<Cell>,
    pub(super) grip: Option<Grip>,
    pub(super) dialog: Option<Dialog>,
    /// It stays until the next key or click.
    pub(super) notice: Option<Notice>,
    pub(super) last_saved: Option<PathBuf>,
    /// The input that came during a save. It waits, so that it can neither change what is saved nor quit.
    pub(super) held: Vec<Event>,
    pub(super) closed: bool,
    pub(super) fit: Fit,
    fitting: Fitting,
    budget: Control<'static>,
}

pub(super) enum Notice {
    News(String),
    Complaint(String),
}

/// When the camera is fitted to the pattern without being asked.
#[derive(Clone, Copy, PartialEq)]
enum Fitting {
    /// When the player reaches its goal, and then on a resize.
    AtGoal,
    OnResize,
    /// The user has chosen the view.
    Never,
}

impl State {
    pub(super) fn new(
        start: Snapshot,
        title: Option<String>,
        fit: Fit,
        terminal: Size,
        budget: Control<'static>,
    ) -> Self {
        let mut state = Self {
            title,
            cursor: start.pattern.is_empty().then_some(ORIGIN.top_left()),
            player: Player::new(start),
            camera: Camera::fitted(ORIGIN, terminal.field()),
            terminal,
            grip: None,
            dialog: None,
            notice: None,
            last_saved: None,
            held: Vec::new(),
            closed: false,
            fit,
            fitting: Fitting::OnResize,
            budget,
        };
        state.fit_now();
        state
    }

    /// Goes on by `generations`, and fits the view to what is there.
    pub(super) fn start_after(&mut self, generations: u64) {
        if generations > 0 {
            let stepped = self.player.step(generations);
            self.complain_if_refused(stepped);
            self.fit_at_goal();
        }
    }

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

    /// The job that should start at `now`, if any.
    pub(super) fn next_job(&mut self, now: Instant) -> Option<Job> {
        self.player.next_job(now).unwrap_or_else(|refusal| {
            self.notice = Some(Notice::Complaint(refusal));
            None
        })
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

    fn complain_if_refused(&mut self, outcome: Result<(), Refusal>) {
        if let Err(refusal) = outcome {
            self.notice = Some(Notice::Complaint(refusal));
        }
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

    fn resize(&mut self, terminal: Size) {
        self.terminal = terminal;
        if self.fitting != Fitting::Never {
            self.fit_now();
        }
    }

    /// Fits the view to the generation that has been asked for, as soon as that is there.
    pub(super) fn fit_at_goal(&mut self) {
        if self.player.is_at_goal() || self.player.playing {
            self.fitting = Fitting::OnResize;
            self.fit_now();
        } else {
            self.fitting = Fitting::AtGoal;
        }
    }

    pub(super) fn fit_now(&mut self) {
        let renderer = Renderer::new().fit(self.fit).control(self.budget.clone());
        match renderer.bounds(&self.player.shown.pattern) {
            Ok(bounds) => self.camera = Camera::fitted(bounds.unwrap_or(ORIGIN), self.terminal.field()),
            Err(error) => self.notice = Some(Notice::Complaint(error.to_string())),
        }
    }

    /// From now on the camera stays where the user puts it.
    pub(super) fn keep_view(&mut self) {
        self.fitting = Fitting::Never;
    }
}

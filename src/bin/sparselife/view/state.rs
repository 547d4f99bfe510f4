//! What the viewer knows. There is no terminal, thread or clock in here.
//!
//! [`events`](super::events) says what changes it.

use std::path::PathBuf;
use std::time::Instant;

use ratatui::crossterm::event::Event;
use sparselife::format::Reader;
use sparselife::history::Snapshot;
use sparselife::render::{Fit, Renderer};
use sparselife::{Cell, Control, Pattern, Rect};

use super::camera::Camera;
use super::message::Job;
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
    /// The state that is drawn.
    pub(super) paint: u8,
    pub(super) tool: Tool,
    pub(super) clipboard: Option<Pattern>,
    /// For the patterns and the rules that the user names.
    pub(super) reader: Reader,
    pub(super) grip: Option<Grip>,
    pub(super) dialog: Option<Dialog>,
    /// It stays until the next key or click.
    pub(super) notice: Option<Notice>,
    pub(super) last_saved: Option<PathBuf>,
    /// The input that came during a save. It waits, so that it can neither change what is saved nor quit.
    pub(super) held: Vec<Event>,
    pub(super) closed: bool,
    pub(super) fit: Fit,
    pub(super) fitting: Fitting,
    pub(super) budget: Control<'static>,
}

/// What the cursor and the left button do.
pub(super) enum Tool {
    Pen,
    /// The selection reaches from this corner to the cursor.
    Selection {
        corner: Cell,
    },
    /// These cells follow the cursor, with their top-left corner, until they are put down.
    Carrying(Box<Pattern>),
}

/// What the next move of the cursor or the mouse goes on with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grip {
    /// A stroke with the cursor.
    Pen,
    /// A stroke with the mouse, which has got to this cell.
    Stroke(Cell),
    /// Panning, which keeps this cell under the mouse.
    Pan(Cell),
    /// A drag that moves the cursor, with a selection or with what is carried.
    Cursor,
}

/// A question that the viewer asks, or the help screen.
pub(super) enum Dialog {
    Help {
        first_line: usize,
    },
    Ask {
        question: Question,
        typed: String,
    },
    SaveAs {
        typed: String,
        then_quit: bool,
    },
    /// Whether to save over a file that exists.
    Replace {
        path: PathBuf,
        then_quit: bool,
    },
    /// Whether to quit with a drawing that is not saved.
    Quit,
}

#[derive(Clone, Copy)]
pub(super) enum Question {
    Generation,
    Pattern,
    Rule,
}

pub(super) enum Notice {
    News(String),
    Complaint(String),
}

/// When the camera is fitted to the pattern without being asked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fitting {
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
            tool: Tool::Pen,
            clipboard: None,
            reader: Reader::new(),
            grip: None,
            dialog: None,
            notice: None,
            last_saved: None,
            held: Vec::new(),
            closed: false,
            fit,
            fitting: Fitting::OnResize,
            paint: 1,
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

    /// The job that should start at `now`, if any.
    pub(super) fn next_job(&mut self, now: Instant) -> Option<Job> {
        self.player.next_job(now).unwrap_or_else(|refusal| {
            self.notice = Some(Notice::Complaint(refusal));
            None
        })
    }

    pub(super) fn complain_if_refused(&mut self, outcome: Result<(), Refusal>) {
        if let Err(refusal) = outcome {
            self.notice = Some(Notice::Complaint(refusal));
        }
    }

    pub(super) fn resize(&mut self, terminal: Size) {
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

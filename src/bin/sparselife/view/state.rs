//! What the viewer knows, and what each key does. There is no terminal, thread or clock in here.
//!
//! Invariant: at most one job is under way, and the next waits for its end.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use sparselife::{CancelToken, Engine, ErrorKind, Pattern, Rect};

use super::camera::Camera;
use super::message::{Job, JobEnd, Message};
use super::size::Size;

// A speed of k is 2^k generations a second.
const FIRST_SPEED: u32 = 4;
const TOP_SPEED: u32 = 63;
/// The highest speed that shows every generation. Above it the frames skip generations.
const FASTEST_FRAMES: u32 = 5;

pub(super) struct State {
    pub(super) pattern: Pattern,
    pub(super) engine: Engine,
    pub(super) camera: Camera,
    pub(super) speed: u32,
    pub(super) playing: bool,
    pub(super) running: Option<Running>,
    /// What has been typed after `g`.
    pub(super) prompt: Option<String>,
    /// Why the last request failed. It stays until the next key.
    pub(super) complaint: Option<String>,
    pub(super) closed: bool,
    first_generation: u64,
    /// The generation for the next job.
    wanted: Option<u64>,
    last_frame: Option<Instant>,
    field: Size,
    /// The user has not moved the camera since it was fitted, so a resize fits it again.
    fitted: bool,
    fit_after_job: bool,
}

/// The job under way.
pub(super) struct Running {
    pub(super) job: Job,
    pub(super) since: Instant,
    pub(super) reached: u64,
}

impl State {
    pub(super) fn new(pattern: Pattern, engine: Engine, terminal: Size) -> Self {
        let field = terminal.field();
        Self {
            camera: Camera::fitted(pattern.bounds().unwrap_or(Rect::new(0, 0, 1, 1)), field),
            first_generation: pattern.generation(),
            pattern,
            engine,
            speed: FIRST_SPEED,
            playing: false,
            running: None,
            prompt: None,
            complaint: None,
            closed: false,
            wanted: None,
            last_frame: None,
            field,
            fitted: true,
            fit_after_job: false,
        }
    }

    /// Goes on by `generations`, and fits the view to what is there.
    pub(super) fn start_after(&mut self, generations: u64) {
        if generations > 0 {
            self.step(generations);
            self.fit_after_job = true;
        }
    }

    pub(super) fn handle(&mut self, message: Message) {
        match message {
            Message::Terminal(Event::Key(key)) if key.kind != KeyEventKind::Release => self.press(key),
            Message::Terminal(Event::Resize(width, height)) => {
                self.field = Size { width, height }.field();
                if self.fitted {
                    self.fit();
                }
            }
            Message::Terminal(_) => {}
            Message::Progress(generation) => {
                if let Some(running) = &mut self.running {
                    running.reached = generation;
                }
            }
            Message::Done(end) => self.finish(*end),
        }
    }

    /// The job that should start at `now`, if any. It counts as under way from here on.
    pub(super) fn next_job(&mut self, now: Instant) -> Option<Job> {
        if self.until_next_frame(now) == Some(Duration::ZERO) {
            self.last_frame = Some(now);
            self.step(1 << self.speed.saturating_sub(FASTEST_FRAMES));
        }
        if self.running.is_some() {
            return None;
        }
        let job = Job { generation: self.wanted.take()?, cancel: CancelToken::new() };
        self.running = Some(Running { job: job.clone(), since: now, reached: self.pattern.generation() });
        Some(job)
    }

    /// How long until play wants its next frame; `None` while it is paused or waits for a job.
    pub(super) fn until_next_frame(&self, now: Instant) -> Option<Duration> {
        if !self.playing || self.running.is_some() || self.wanted.is_some() {
            return None;
        }
        let Some(last_frame) = self.last_frame else { return Some(Duration::ZERO) };
        let frame_time = Duration::from_secs(1) / (1 << self.speed.min(FASTEST_FRAMES));
        Some((last_frame + frame_time).saturating_duration_since(now))
    }

    fn finish(&mut self, end: JobEnd) {
        self.pattern = end.pattern;
        self.engine = end.engine;
        self.running = None;
        if std::mem::take(&mut self.fit_after_job) {
            self.fit();
        }
        if let Some(error) = end.error.filter(|error| error.kind() != ErrorKind::Cancelled) {
            self.complain(error.to_string());
        }
    }

    fn press(&mut self, key: KeyEvent) {
        self.complaint = None;
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            self.closed |= key.code == KeyCode::Char('c');
            return;
        } else if let Some(typed) = self.prompt.take() {
            return self.edit_prompt(typed, key.code);
        }
        match key.code {
            KeyCode::Char('q') => self.closed = true,
            KeyCode::Char(' ') if !self.playing && self.running.is_none() => self.playing = true,
            KeyCode::Char(' ') | KeyCode::Esc => self.pause(),
            KeyCode::Char('n' | '.') => {
                if self.playing {
                    self.pause();
                }
                self.step(1);
            }
            KeyCode::Char('b' | ',') => self.go_to(self.goal().saturating_sub(1).max(self.first_generation)),
            KeyCode::Char('r') => self.go_to(self.first_generation),
            KeyCode::Char('g') => self.prompt = Some(String::new()),
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(TOP_SPEED),
            KeyCode::Char('-' | '_') => {
                self.speed = self.speed.saturating_sub(1);
                if self.playing {
                    // The frame under way may be the one that was too slow.
                    self.cancel();
                }
            }
            KeyCode::Char('f') => self.fit(),
            code => self.move_camera(code),
        }
    }

    fn move_camera(&mut self, code: KeyCode) {
        match code {
            KeyCode::Left | KeyCode::Char('h') => self.camera.pan(-1, 0, self.field),
            KeyCode::Right | KeyCode::Char('l') => self.camera.pan(1, 0, self.field),
            KeyCode::Up | KeyCode::Char('k') => self.camera.pan(0, -1, self.field),
            KeyCode::Down | KeyCode::Char('j') => self.camera.pan(0, 1, self.field),
            KeyCode::Char('i' | ']') => self.camera.zoom(1),
            KeyCode::Char('o' | '[') => self.camera.zoom(-1),
            _ => return,
        }
        self.fitted = false;
    }

    fn edit_prompt(&mut self, mut typed: String, code: KeyCode) {
        match code {
            KeyCode::Esc => return,
            KeyCode::Enter if typed.is_empty() => return,
            KeyCode::Enter => {
                return match crate::numbers::count(typed.trim()) {
                    Ok(generation) => self.go_to(generation),
                    Err(reason) => self.complain(format!("{typed}: {reason}")),
                };
            }
            KeyCode::Backspace => drop(typed.pop()),
            KeyCode::Char(character) => typed.push(character),
            _ => {}
        }
        self.prompt = Some(typed);
    }

    fn fit(&mut self) {
        if let Some(bounds) = self.pattern.bounds() {
            self.camera = Camera::fitted(bounds, self.field);
            self.fitted = true;
        }
    }

    /// The generation on the screen once all that has been asked for is done.
    fn goal(&self) -> u64 {
        let job = self.running.as_ref().map(|running| &running.job).filter(|job| !job.cancel.is_cancelled());
        self.wanted.or(job.map(|job| job.generation)).unwrap_or(self.pattern.generation())
    }

    fn step(&mut self, generations: u64) {
        match self.goal() {
            u64::MAX => self.complain(format!("generation {} is the last that can be counted", u64::MAX)),
            goal => self.wanted = Some(goal.saturating_add(generations)),
        }
    }

    fn go_to(&mut self, generation: u64) {
        if generation < self.first_generation {
            return self.complain(format!("this run starts at generation {}", self.first_generation));
        }
        self.pause();
        self.wanted = Some(generation);
    }

    fn complain(&mut self, complaint: String) {
        self.pause();
        self.complaint = Some(complaint);
    }

    fn pause(&mut self) {
        self.playing = false;
        self.wanted = None;
        self.cancel();
    }

    fn cancel(&self) {
        if let Some(running) = &self.running {
            running.job.cancel.cancel();
        }
    }
}

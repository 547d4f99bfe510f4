//! The viewer's screens, with real jobs done in the test's own time.

mod drawing;
mod pasting;
mod saving;
mod undo;
mod watching;

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use sparselife::format::Writer;
use sparselife::render::Fit;
use sparselife::{Control, Engine, Pattern, Universe};

use super::message::Message;
use super::screen;
use super::size::Size;
use super::state::State;
use super::worker::Worker;

struct Viewer {
    state: State,
    worker: Worker,
    messages: Receiver<Message>,
    size: Size,
    now: Instant,
}

impl Viewer {
    fn new(pattern: &Pattern, size: (u16, u16)) -> Self {
        Self::on_engine(Engine::Auto, pattern, size)
    }

    fn empty() -> Self {
        Self::new(&Pattern::new(), (80, 24))
    }

    fn on_engine(engine: Engine, pattern: &Pattern, size: (u16, u16)) -> Self {
        Self::within(Control::new(), engine, pattern, size)
    }

    fn within(
        budget: Control<'static>,
        engine: Engine,
        pattern: &Pattern,
        (width, height): (u16, u16),
    ) -> Self {
        let size = Size { width, height };
        let (sender, messages) = mpsc::channel();
        let builder = Universe::builder().engine(engine);
        let worker = Worker::new(pattern.clone(), builder, Writer::new(), budget.clone(), sender).unwrap();
        let title = pattern.name().map(String::from);
        let state = State::new(worker.shown().clone(), title, Fit::All, size, budget);
        Self { state, worker, messages, size, now: Instant::now() }
    }

    fn press(&mut self, code: KeyCode) {
        self.state.handle(Message::Terminal(Event::Key(code.into())));
    }

    fn press_with(&mut self, modifiers: KeyModifiers, code: KeyCode) {
        self.state.handle(Message::Terminal(Event::Key(KeyEvent::new(code, modifiers))));
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) {
        let event = MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE };
        self.state.handle(Message::Terminal(Event::Mouse(event)));
    }

    /// Presses `button` at the first of `path`, and lets go at the last.
    fn drag(&mut self, button: MouseButton, path: &[(u16, u16)]) {
        self.mouse(MouseEventKind::Down(button), path[0]);
        path[1..].iter().for_each(|&place| self.mouse(MouseEventKind::Drag(button), place));
        self.mouse(MouseEventKind::Up(button), path[path.len() - 1]);
        self.finish_jobs();
    }

    /// Types `keys` faster than any job can start.
    fn type_ahead(&mut self, keys: &str) {
        keys.chars()
            .for_each(|key| self.press(if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) }));
    }

    fn type_keys(&mut self, keys: &str) {
        self.type_ahead(keys);
        self.finish_jobs();
    }

    fn finish_jobs(&mut self) {
        self.messages.try_iter().for_each(|message| self.state.handle(message));
        while let Some(job) = self.state.next_job(self.now) {
            self.worker.work(&job);
            self.messages.try_iter().for_each(|message| self.state.handle(message));
        }
    }

    fn wait_one_second(&mut self) {
        for _ in 0..64 {
            self.finish_jobs();
            self.now += Duration::from_secs(1) / 64;
        }
    }

    fn resize(&mut self, (width, height): (u16, u16)) {
        self.size = Size { width, height };
        self.state.handle(Message::Terminal(Event::Resize(width, height)));
    }

    fn screen(&self) -> Vec<String> {
        let mut terminal = Terminal::new(TestBackend::new(self.size.width, self.size.height)).unwrap();
        terminal.draw(|frame| screen::draw(frame, &self.state, self.now)).unwrap();
        let rows = terminal.backend().buffer().content.chunks(self.size.width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned())
            .collect()
    }

    fn field(&self) -> Vec<String> {
        self.screen()[1..usize::from(self.size.height) - 2].to_vec()
    }

    fn cells(&self) -> Pattern {
        self.state.player.shown.pattern.clone()
    }

    /// Whether `words` are on the screen, perhaps broken over lines.
    fn shows(&self, words: &str) -> bool {
        self.screen().concat().contains(words)
    }

    fn status(&self) -> String {
        self.screen()[usize::from(self.size.height) - 2].trim().to_owned()
    }
}

fn glider() -> Pattern {
    "bo$2bo$3o!".parse::<Pattern>().unwrap().with_name("Glider")
}

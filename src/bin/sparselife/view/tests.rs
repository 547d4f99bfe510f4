//! The viewer's screens, with real jobs done in the test's own time.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use sparselife::{Cell, Control, Engine, Pattern, Universe};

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

    fn on_engine(engine: Engine, pattern: &Pattern, (width, height): (u16, u16)) -> Self {
        let size = Size { width, height };
        let (sender, messages) = mpsc::channel();
        let builder = Universe::builder().engine(engine);
        let worker = Worker::new(pattern.clone(), builder, Control::new(), sender).unwrap();
        let state = State::new(pattern.clone(), worker.engine(), size);
        Self { state, worker, messages, size, now: Instant::now() }
    }

    fn press(&mut self, code: KeyCode) {
        self.state.handle(Message::Terminal(Event::Key(code.into())));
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

    fn status(&self) -> String {
        self.screen()[usize::from(self.size.height) - 2].trim().to_owned()
    }
}

fn glider() -> Pattern {
    "bo$2bo$3o!".parse::<Pattern>().unwrap().with_name("Glider")
}

#[test]
fn the_first_screen_has_the_title_the_cells_the_status_and_the_help() {
    let screen = Viewer::new(&glider(), (80, 24)).screen();
    assert!(
        screen[0].starts_with(" Glider  B3/S23") && screen[0].ends_with("centre (1, 1)  zoom 4:1"),
        "{screen:#?}"
    );
    assert_eq!(screen[10..13], ["  ██", "    ██", "██████"].map(|row| " ".repeat(38) + row));
    assert!(screen[1..10].iter().chain(&screen[13..22]).all(String::is_empty));
    assert_eq!(screen[22], " paused  16/s  gen 0  pop 5");
    assert_eq!(screen[23], " q quit  space play  n/b step  +/- speed  ←↑↓→ pan  i/o zoom  f fit  g go to");
}

#[test]
fn zooming_goes_from_blocks_through_half_blocks_to_braille() {
    let mut viewer = Viewer::new(&glider(), (8, 7));
    for expected in [["", "    ▄", "   ▄▄█", ""], ["", "    ⡀", "   ⠐⠚", ""], ["", "    ⡀", "   ⠈⠁", ""]]
    {
        viewer.type_keys("o");
        assert_eq!(viewer.field(), expected);
    }
    viewer.type_keys("f");
    assert_eq!(viewer.field(), ["", "    ██", "      ██", "  ██████"]);
}

#[test]
fn panning_moves_the_view_and_stays_on_the_plane() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    [KeyCode::Right, KeyCode::Up].into_iter().for_each(|key| viewer.press(key));
    assert_eq!(viewer.screen()[14], " ".repeat(28) + "██████");
    viewer.type_keys(&("o".repeat(99) + &"lk".repeat(99)));
    assert_eq!(viewer.state.camera.centre, Cell::new((1 << 62) - 1, -(1 << 62)));
    assert_eq!(viewer.field().concat().trim().chars().count(), 1);
}

#[test]
fn steps_go_both_ways_and_none_is_lost() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    viewer.type_keys("nnnnn");
    assert_eq!(viewer.status(), "paused  16/s  gen 5  pop 5");
    viewer.type_keys("b");
    assert_eq!(viewer.state.pattern, glider().shifted(1, 1).unwrap());
    viewer.type_keys("rb");
    assert_eq!(viewer.state.pattern, glider());
}

#[test]
fn play_keeps_the_speed_that_it_shows() {
    for (keys, status) in [
        (" ", "playing 16/s  gen 16  pop 5"),
        ("--------- ", "playing 1/s  gen 1  pop 5"),
        ("++++++ ", "playing 1,024/s  gen 1,024  pop 5"),
        ("  ", "paused  16/s  gen 0  pop 5"),
    ] {
        let mut viewer = Viewer::new(&glider(), (80, 24));
        viewer.type_ahead(keys);
        viewer.wait_one_second();
        assert_eq!(viewer.status(), status);
    }
}

#[test]
fn going_to_a_generation_works_forwards_and_back() {
    let mut viewer = Viewer::new(&glider().with_generation(100), (80, 24));
    viewer.type_keys("g1e3q");
    viewer.press(KeyCode::Backspace);
    assert_eq!(viewer.status(), "go to generation: 1e3_");
    viewer.type_keys("\n");
    assert_eq!(viewer.state.pattern, glider().shifted(225, 225).unwrap());
    viewer.type_keys("g2^7\n");
    assert_eq!(viewer.state.pattern, glider().shifted(7, 7).unwrap());
    for (keys, complaint) in
        [("g99\n", "this run starts at generation 100"), ("gsoon\n", "soon: expected a whole")]
    {
        viewer.type_keys(keys);
        assert!(viewer.screen().concat().contains(complaint), "{:#?}", viewer.screen());
        assert_eq!(viewer.status(), "paused  16/s  gen 128  pop 5");
    }
}

#[test]
fn during_a_long_job_the_keys_work_and_escape_cancels_it() {
    let mut viewer = Viewer::on_engine(Engine::HashSet, &glider(), (80, 24));
    viewer.type_ahead("g1e9\n");
    let job = viewer.state.next_job(viewer.now).unwrap();
    viewer.state.handle(Message::Progress(1234));
    viewer.now += Duration::from_secs(1);
    viewer.type_ahead("o");
    assert_eq!(viewer.status(), "working (esc stops)  gen 1,234 of 1,000,000,000");
    assert!(viewer.screen()[0].ends_with("zoom 2:1"));

    std::thread::scope(|scope| {
        scope.spawn(|| viewer.worker.work(&job));
        // Escape is pressed only once the job has gone some generations.
        while !matches!(viewer.messages.recv().unwrap(), Message::Progress(1..)) {}
        viewer.state.handle(Message::Terminal(Event::Key(KeyCode::Esc.into())));
    });
    viewer.finish_jobs();
    let generation = viewer.state.pattern.generation();
    assert!((1..1_000_000_000).contains(&generation), "{generation}");
    assert!(viewer.status().starts_with("paused") && viewer.state.complaint.is_none());

    // From there it goes on to the next whole period of the glider.
    let periods = generation / 4 + 1;
    viewer.type_keys(&format!("g{}\n", 4 * periods));
    assert_eq!(viewer.state.pattern, glider().shifted(periods as i64, periods as i64).unwrap());
}

#[test]
fn an_error_pauses_play_and_is_shown() {
    let mut viewer = Viewer::new(&glider().shifted((1 << 62) - 4, 0).unwrap(), (80, 24));
    viewer.type_ahead(" ");
    viewer.wait_one_second();
    assert!(viewer.status().starts_with("paused"));
    assert!(viewer.screen().concat().contains("plane"), "{:#?}", viewer.screen());
}

#[test]
fn a_resize_fits_again_unless_the_camera_was_moved() {
    let mut viewer = Viewer::new(&"70o!".parse().unwrap(), (80, 24));
    assert_eq!(viewer.field().concat().trim(), "▄".repeat(70));
    viewer.resize((160, 40));
    assert_eq!(viewer.field().concat().trim(), "█".repeat(140));
    viewer.type_keys("l");
    viewer.resize((80, 24));
    assert_eq!(viewer.field().concat().trim(), "█".repeat(80));
}

#[test]
fn any_terminal_is_large_enough() {
    for pattern in [Pattern::new(), glider(), Pattern::from_iter([(-(1 << 62), 0), ((1 << 62) - 1, 5)])] {
        for size in [(0, 0), (1, 1), (2, 3), (3, 4), (200, 2), (1, 90)] {
            let mut viewer = Viewer::new(&pattern, size);
            viewer.type_keys("fiiilojg?\n");
            assert_eq!(viewer.screen().len(), usize::from(size.1));
        }
    }
}

#[test]
fn control_c_closes_even_the_prompt() {
    let mut viewer = Viewer::new(&glider(), (80, 24));
    viewer.type_keys("gq");
    assert!(!viewer.state.closed);
    viewer
        .state
        .handle(Message::Terminal(Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL))));
    assert!(viewer.state.closed);
}

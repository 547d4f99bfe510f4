//! `sparselife view`: watch, draw and edit a pattern in the terminal.
//!
//! ```text
//!   keyboard thread -- input ---> main thread --- jobs ---> worker thread
//!                                state, screen <- outcomes -   universe
//! ```
//!
//! The main thread waits only on its one channel, and never for long. So it answers keys during the
//! longest run, and notices a signal even when the terminal has hung up.

mod camera;
mod clipboard;
mod dialog;
mod events;
mod full_screen;
mod help;
mod keys;
mod message;
mod pen;
mod player;
mod screen;
mod size;
mod state;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use camera::Camera;
pub(crate) use size::Size;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, MouseEventKind};
use sparselife::format::Writer;
use sparselife::render::Fit;
use sparselife::{CancelToken, Pattern};

use crate::engine::EngineArgs;
use crate::failure::{Failure, Outcome};
use crate::input::{PATTERN_HELP, ReadArgs};
use crate::numbers;
use crate::output::Rescue;
use crate::signals::{self, SecondSignal};
use full_screen::FullScreen;
use message::Message;
use state::State;
use worker::Worker;

/// The longest that the main thread sleeps.
const TICK: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Args)]
#[command(after_help = help::for_command_line())]
pub(crate) struct Args {
    #[arg(value_name = "PATTERN", help = format!("{PATTERN_HELP} [default: no cells]"))]
    pattern: Option<PathBuf>,

    /// Start after this many generations: 1000000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", default_value_t = 0, value_parser = numbers::count)]
    generations: u64,

    /// Start with all the cells in view, or only the main part: all or main
    #[arg(long, default_value = "all")]
    fit: Fit,

    #[command(flatten)]
    options: ReadArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

/// The main thread's one channel.
struct Channel {
    sender: Sender<Message>,
    messages: Receiver<Message>,
}

pub(crate) fn run(args: Args) -> Outcome {
    let budget = args.options.budget();
    let (start, title) = match &args.pattern {
        Some(source) => {
            args.options.load(source, &budget).map(|input| (input.loaded.into_pattern(), input.title))?
        }
        None => (Pattern::new().with_rule(args.options.rule(None)?.unwrap_or_default()), None),
    };
    let mut writer = Writer::new();
    if let Some(bytes) = args.options.reading.max_text {
        writer = writer.max_text(bytes);
    }
    let (sender, messages) = mpsc::channel();
    let worker = Worker::new(start, args.engine.builder(), writer, budget.clone(), sender.clone())?;

    let no_terminal = |cause: &dyn std::fmt::Display| {
        Failure::Message(format!("view needs a terminal: {cause}. Without one, use 'run --show' or 'render'"))
    };
    if !io::stdout().is_terminal() {
        return Err(no_terminal(&"standard output is not one"));
    }
    let signalled = CancelToken::new();
    // An exit from the signal handler would leave the terminal in raw mode.
    signals::cancel_on_signal(&signalled, SecondSignal::DoesNothing)?;
    let screen = FullScreen::enter().map_err(|cause| no_terminal(&cause))?;

    let size = screen.terminal.size()?;
    let size = Size { width: size.width, height: size.height };
    let reader = args.options.plain_reader(&budget).rules(".");
    let mut state = State::new(worker.shown().clone(), title, args.fit, size, budget);
    state.reader = reader;
    state.start_after(args.generations);
    let watched = watch(&mut state, worker, Channel { sender, messages }, screen, &signalled);
    watched.map_err(|failure| rescue_drawing(&state, failure))
}

/// The viewer has ended without a chance to ask about saving. So an unsaved drawing goes to a new file.
fn rescue_drawing(state: &State, failure: Failure) -> Failure {
    if !state.player.has_unsaved_drawing() {
        return failure;
    }
    let failure = Failure::Message(format!("{failure}, before the drawing was saved"));
    let save = |path: &Path| Writer::new().save(&state.player.shown.pattern, path).map(drop);
    Rescue::new("drawing.rescued".into()).save(&failure, "mc", save)
}

/// Runs until the user quits. The threads are never joined: they may be deep in a run or a read, and end with
/// the program.
fn watch(
    state: &mut State,
    mut worker: Worker,
    Channel { sender, messages }: Channel,
    mut screen: FullScreen,
    signalled: &CancelToken,
) -> Outcome {
    let (jobs, job_queue) = mpsc::channel();
    thread::Builder::new().spawn(move || job_queue.iter().for_each(|job| worker.work(&job)))?;
    let keyboard = thread::Builder::new().spawn(move || send_input(&sender))?;

    let mut has_changed = true;
    while !state.closed {
        if signalled.is_cancelled() {
            return Err(Failure::Message("interrupted".into()));
        }
        let was_playing = state.player.playing;
        let worker_is_gone = state.next_job(Instant::now()).is_some_and(|job| jobs.send(job).is_err());
        if worker_is_gone || !screen.is_ours() {
            return Err(Failure::Message("the viewer has failed".into()));
        }
        if keyboard.is_finished() {
            return Ok(keyboard.join().unwrap_or(Ok(()))?);
        }
        if has_changed || state.player.running.is_some() || was_playing != state.player.playing {
            screen.terminal.draw(|frame| screen::draw(frame, state, Instant::now()))?;
        }

        // Wait for one message, then take all that have arrived, so that one drawing shows them all.
        let wait = state.player.until_next_frame(Instant::now()).unwrap_or(TICK).min(TICK);
        let first = messages.recv_timeout(wait).ok();
        has_changed = first.is_some();
        for message in first.into_iter().chain(messages.try_iter()) {
            state.handle(message);
        }
    }
    Ok(())
}

/// Passes on the terminal's events. Moves of the mouse with no button down are many, and change nothing.
fn send_input(sender: &Sender<Message>) -> io::Result<()> {
    loop {
        let event = event::read()?;
        let is_idle_move = event.as_mouse_event().is_some_and(|mouse| mouse.kind == MouseEventKind::Moved);
        if !is_idle_move && sender.send(Message::Terminal(event)).is_err() {
            return Ok(());
        }
    }
}

//! `sparselife view`: watch a pattern in the terminal.
//!
//! ```text
//!   keyboard thread --- keys ---> main thread --- jobs ---> worker thread
//!                                state, screen <- outcomes -   universe
//! ```
//!
//! The main thread waits only on its one channel, and never for long. So it answers keys during the
//! longest run, and notices a signal even when the terminal has hung up.

mod camera;
mod full_screen;
mod message;
mod screen;
mod size;
mod state;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use camera::Camera;
pub(crate) use size::Size;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::crossterm::event;
use sparselife::CancelToken;

use crate::engine::EngineArgs;
use crate::failure::{Failure, Outcome};
use crate::input::PatternArgs;
use crate::numbers;
use crate::signals::{self, SecondSignal};
use full_screen::FullScreen;
use message::Message;
use state::State;
use worker::Worker;

/// The longest that the main thread sleeps.
const TICK: Duration = Duration::from_millis(100);

const KEYS: &str = "\
Keys:
  space         play or pause          arrows, h j k l   pan
  n, b          step forward, back     i, o              zoom in, out
  +, -          double, halve speed    f                 fit the pattern
  g             go to a generation     r                 go to the start
  esc           stop a long run        q, Ctrl-C         quit";

#[derive(Debug, clap::Args)]
#[command(after_help = KEYS)]
pub(crate) struct Args {
    /// Start after this many generations: 1000000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", default_value_t = 0, value_parser = numbers::count)]
    generations: u64,

    #[command(flatten)]
    input: PatternArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

/// The main thread's one channel.
struct Channel {
    sender: Sender<Message>,
    messages: Receiver<Message>,
}

pub(crate) fn run(args: Args) -> Outcome {
    let budget = args.input.options.budget();
    let start = args.input.load(&budget)?;
    let (sender, messages) = mpsc::channel();
    let worker = Worker::new(start, args.engine.builder(), budget, sender.clone())?;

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
    watch(worker, Channel { sender, messages }, args.generations, screen, &signalled)
}

/// The threads are never joined: they may be deep in a run or a read, and end with the program.
fn watch(
    mut worker: Worker,
    Channel { sender, messages }: Channel,
    generations: u64,
    mut screen: FullScreen,
    signalled: &CancelToken,
) -> Outcome {
    let size = screen.terminal.size()?;
    let size = Size { width: size.width, height: size.height };
    let mut state = State::new(worker.start().clone(), worker.engine(), size);
    state.start_after(generations);

    let (jobs, job_queue) = mpsc::channel();
    thread::Builder::new().spawn(move || job_queue.iter().for_each(|job| worker.work(&job)))?;
    let keyboard = thread::Builder::new().spawn(move || -> io::Result<()> {
        while sender.send(Message::Terminal(event::read()?)).is_ok() {}
        Ok(())
    })?;

    let mut has_changed = true;
    while !state.closed {
        if signalled.is_cancelled() {
            return Err(Failure::Message("interrupted".into()));
        }
        let worker_is_gone = state.next_job(Instant::now()).is_some_and(|job| jobs.send(job).is_err());
        if worker_is_gone || !screen.is_ours() {
            return Err(Failure::Message("the viewer has failed".into()));
        }
        if keyboard.is_finished() {
            return Ok(keyboard.join().unwrap_or(Ok(()))?);
        }
        if has_changed || state.running.is_some() {
            screen.terminal.draw(|frame| screen::draw(frame, &state, Instant::now()))?;
        }

        // Wait for one message, then take all that have arrived, so that one drawing shows them all.
        let wait = state.until_next_frame(Instant::now()).unwrap_or(TICK).min(TICK);
        let first = messages.recv_timeout(wait).ok();
        has_changed = first.is_some();
        for message in first.into_iter().chain(messages.try_iter()) {
            state.handle(message);
        }
    }
    Ok(())
}

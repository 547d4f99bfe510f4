//! `sparselife view`: watch a pattern in the terminal.
//!
//! ```text
//!   keyboard thread --- keys ---> main thread --- jobs ---> worker thread
//!                                state, screen <- outcomes -   universe
//! ```
//!
//! The main thread waits only on its one channel, and never for long. So it answers keys during the
//! heaviest step, and notices a signal even when the terminal has hung up.

mod camera;
mod screen;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use camera::Camera;

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event};
use sparselife::{CancelToken, Universe};

use crate::engine::EngineArgs;
use crate::failure::{Failure, Outcome};
use crate::input::PatternArgs;
use crate::numbers;
use crate::terminal::grouped;
use state::State;
use terminal::FullScreen;
use worker::{Arrival, Worker};

/// The longest that the main thread sleeps.
const TICK: Duration = Duration::from_millis(100);

const KEYS: &str = "\
Keys:
  space         play or pause          arrows, h j k l   pan
  n, b          step forward, back     i, o              zoom in, out
  +, -          double, halve speed    f                 fit the pattern
  g             go to a generation     r                 go to the start
  esc           stop a long step       q, Ctrl-C         quit";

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

/// What the other threads tell the main one.
#[derive(Debug)]
enum Message {
    Terminal(Event),
    /// The generation that the job under way has reached.
    Progress(u64),
    Done(Box<Arrival>),
}

pub(crate) fn run(args: Args) -> Outcome {
    let universe = args.engine.builder(&args.input.options).build(&args.input.load()?)?;
    let no_terminal = |cause: &dyn std::fmt::Display| {
        Failure::Message(format!("view needs a terminal: {cause}. Without one, use 'run --show' or 'render'"))
    };
    if !io::stdout().is_terminal() {
        return Err(no_terminal(&"standard output is not one"));
    }
    let signalled = CancelToken::new();
    crate::signals::cancel_on_signal(&signalled, false)?;
    let screen = FullScreen::enter().map_err(|cause| no_terminal(&cause))?;
    watch(universe, args.generations, screen, &signalled)
}

/// The threads are never joined: they may be deep in a step or a read, and end with the program.
fn watch(universe: Universe, generations: u64, mut screen: FullScreen, signalled: &CancelToken) -> Outcome {
    let size = screen.0.size()?;
    let mut state = State::new(&universe, (size.width, size.height));
    state.start_after(generations);

    let ((sender, messages), (jobs, queue)) = (mpsc::channel(), mpsc::channel());
    let mut worker = Worker::new(universe, sender.clone());
    thread::Builder::new().spawn(move || queue.iter().for_each(|job| worker.work(&job)))?;
    let keyboard = thread::Builder::new().spawn(move || -> io::Result<()> {
        while sender.send(Message::Terminal(event::read()?)).is_ok() {}
        Ok(())
    })?;

    let mut has_changed = true;
    while !state.closed {
        if signalled.is_cancelled() {
            return Err(Failure::Message("interrupted".into()));
        } else if !screen.is_ours()
            || state.next_job(Instant::now()).is_some_and(|job| jobs.send(job).is_err())
        {
            return Err(Failure::Message("the viewer has failed".into()));
        } else if keyboard.is_finished() {
            return Ok(keyboard.join().unwrap_or(Ok(()))?);
        }
        if has_changed || state.running.is_some() {
            screen.0.draw(|frame| screen::draw(frame, &state, Instant::now()))?;
        }
        let first =
            messages.recv_timeout(state.until_next_frame(Instant::now()).unwrap_or(TICK).min(TICK)).ok();
        has_changed = first.is_some();
        first.into_iter().chain(messages.try_iter()).for_each(|message| state.handle(message));
    }
    Ok(())
}

/// `1,024`, or from a million on `2^20`.
fn power_of_two(exponent: u32) -> String {
    if exponent < 20 { grouped(1u64 << exponent) } else { format!("2^{exponent}") }
}

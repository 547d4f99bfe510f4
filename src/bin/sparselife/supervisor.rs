//! Long runs under control: `--timeout`, Ctrl-C and the progress bar.
//!
//! A short run pays for none of it: the signal handler is installed beforehand, and the bar is made
//! only once a run has been long.

use std::cell::OnceCell;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sparselife::{CancelToken, Control, Progress};

use crate::{numbers, signals, terminal};

/// A run is long, and gets a bar, after this much time.
const PATIENCE: Duration = Duration::from_millis(500);

/// The time between two drawings of the bar.
const FRAME: Duration = Duration::from_millis(50);

/// The bar counts in parts of this many, because the number of generations may be any `u64`.
const BAR_PARTS: u64 = 1000;

#[derive(Debug, clap::Args)]
pub(crate) struct TimeoutArgs {
    /// Stop after this many seconds of running
    #[arg(long, value_name = "SECONDS", value_parser = numbers::seconds, help_heading = "Limits")]
    pub(crate) timeout: Option<Duration>,
}

impl TimeoutArgs {
    /// From now on Ctrl-C, or a signal to terminate, cancels the supervised run, and a second one
    /// ends the program. Call this once, after the input has been read.
    pub(crate) fn supervisor(&self) -> Supervisor {
        let token = CancelToken::new();
        if let Err(cause) = signals::cancel_on_signal(&token, true) {
            terminal::warn(format_args!("Ctrl-C will end the program without saving: {cause}"));
        }
        Supervisor {
            token,
            timeout: self.timeout,
            has_terminal: io::stderr().is_terminal(),
            start: OnceCell::new(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Supervisor {
    token: CancelToken,
    timeout: Option<Duration>,
    has_terminal: bool,
    /// When the first control was made.
    start: OnceCell<Instant>,
}

impl Supervisor {
    /// The control for one call to the library. Its bar goes away with it. All calls share the
    /// one time limit.
    pub(crate) fn control(&self) -> Control<'static> {
        let start = *self.start.get_or_init(Instant::now);
        let time_left = self.timeout.map(|timeout| timeout.saturating_sub(start.elapsed()));
        let control =
            time_left.into_iter().fold(Control::new().cancel_token(&self.token), Control::time_limit);
        if !self.has_terminal {
            return control;
        }
        let (mut due, mut bar) = (PATIENCE, None);
        control.on_progress(move |progress| {
            if start.elapsed() >= due {
                due = start.elapsed() + FRAME;
                draw(bar.get_or_insert_with(|| new_bar(start)), &progress);
            }
        })
    }
}

fn new_bar(start: Instant) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {percent:>3}% {elapsed:>4}  {wide_msg}");
    ProgressBar::new(BAR_PARTS)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_elapsed(start.elapsed())
        .with_finish(ProgressFinish::AndClear)
}

fn draw(bar: &ProgressBar, progress: &Progress) {
    let parts = u128::from(progress.done) * u128::from(BAR_PARTS) / u128::from(progress.total.max(1));
    bar.set_position(parts as u64);
    bar.set_message(format!(
        "generation {}, {} MiB",
        terminal::grouped(progress.generation),
        progress.memory >> 20
    ));
}

//! Long runs under control: `--timeout`, Ctrl-C and the progress bar.
//!
//! A short run pays for none of it: the signal handler is installed beforehand, and the bar is made
//! only once a run has been long.

use std::cell::OnceCell;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sparselife::{CancelToken, Control, Progress};

use crate::{numbers, terminal};

/// A run is long, and gets a bar, after this much time.
const PATIENCE: Duration = Duration::from_millis(500);

/// The time between two drawings of the bar.
const FRAME: Duration = Duration::from_millis(50);

/// The bar counts in parts of this many, because the number of generations may be any `u64`.
const BAR_PARTS: u64 = 1000;

/// A second signal this soon is the first again: `timeout` and shells send it to a process and to
/// its group.
const ECHO: Duration = Duration::from_millis(500);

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
        let (handler_token, mut first) = (token.clone(), None);
        let on_signal = move || {
            handler_token.cancel();
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                terminal::note("error: interrupted again; giving up at once");
                std::process::exit(1);
            }
        };
        // The handler catches hang-ups too, which would undo `nohup`.
        if !ignores_hang_ups()
            && let Err(cause) = ctrlc::set_handler(on_signal)
        {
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

/// Whether the program was started with SIGHUP ignored, where the system says so.
fn ignores_hang_ups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|signals| signals & 1 != 0)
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

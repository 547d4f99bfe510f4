//! The progress bar on standard error.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use sparselife::{Control, Progress};

use crate::terminal::grouped;

/// The bar stays hidden for this long, so a short run shows none.
const HIDDEN_FOR: Duration = Duration::from_millis(500);

/// The bar counts in parts of this many, because the number of generations may be any `u64`.
const PARTS: u64 = 1000;

/// `control` with a bar of its own, which is cleared when the result and its clones are dropped.
pub(crate) fn with_bar(control: &Control<'static>) -> Control<'static> {
    Bar::new().attach(control, |progress| progress)
}

/// A progress bar. It is cleared once it and the controls that it is attached to are dropped.
pub(crate) struct Bar(ProgressBar);

impl Bar {
    pub(crate) fn new() -> Self {
        let bar = ProgressBar::with_draw_target(Some(PARTS), ProgressDrawTarget::hidden());
        if let Ok(style) = ProgressStyle::with_template("{bar:24} {percent:>3}% {elapsed:>4}  {wide_msg}") {
            bar.set_style(style);
        }
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    /// `control` with a callback that shows its progress, as `restate` puts it. Without a terminal
    /// there is no callback.
    pub(crate) fn attach(
        &self,
        control: &Control<'static>,
        restate: impl Fn(Progress) -> Progress + Send + 'static,
    ) -> Control<'static> {
        if !io::stderr().is_terminal() {
            return control.clone();
        }
        let bar = self.0.clone();
        control.clone().on_progress(move |progress| draw(&bar, restate(progress)))
    }

    /// Takes the bar off the screen while `print` writes to standard error.
    pub(crate) fn suspend(&self, print: impl FnOnce()) {
        self.0.suspend(print);
    }
}

fn draw(bar: &ProgressBar, progress: Progress) {
    if bar.elapsed() < HIDDEN_FOR {
        return;
    }
    if bar.is_hidden() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    let parts = u128::from(progress.done) * u128::from(PARTS) / u128::from(progress.total.max(1));
    bar.set_position(parts as u64);
    bar.set_message(format!("generation {}, {} MiB", grouped(progress.generation), progress.memory >> 20));
}

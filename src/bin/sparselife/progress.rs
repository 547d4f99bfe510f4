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

/// What is drawn if the amount of work is known, and if it is not.
const WITH_END: &str = "{bar:24} {percent:>3}% {elapsed:>4}  {wide_msg}";
const WITHOUT_END: &str = "{elapsed:>4}  {wide_msg}";

/// `control` with a bar of its own, which is cleared when the result and its clones are dropped.
pub(crate) fn with_bar(control: &Control<'static>) -> Control<'static> {
    Bar::new().attach(control, |progress| progress)
}

/// A progress bar. It is cleared once it and the controls that it is attached to are dropped.
#[derive(Clone)]
pub(crate) struct Bar {
    bar: ProgressBar,
    describe: Describe,
}

/// Makes the text beside the bar from the progress and the time so far.
type Describe = fn(Progress, Duration) -> String;

impl Bar {
    /// The bar of a run, which shows the generation and the memory.
    pub(crate) fn new() -> Self {
        Self::describing(|progress, _| {
            format!("generation {}, {} MiB", grouped(progress.generation), progress.memory >> 20)
        })
    }

    pub(crate) fn describing(describe: Describe) -> Self {
        let bar = ProgressBar::with_draw_target(Some(PARTS), ProgressDrawTarget::hidden());
        set_template(&bar, WITH_END);
        Self { bar: bar.with_finish(ProgressFinish::AndClear), describe }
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
        let bar = self.clone();
        control.clone().on_progress(move |progress| bar.draw(restate(progress)))
    }

    /// Takes the bar off the screen while `print` writes to standard error.
    pub(crate) fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    fn draw(&self, progress: Progress) {
        let Self { bar, describe } = self;
        if bar.elapsed() < HIDDEN_FOR {
            return;
        }
        if bar.is_hidden() {
            if progress.total == 0 {
                set_template(bar, WITHOUT_END);
            }
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        let parts = u128::from(progress.done) * u128::from(PARTS) / u128::from(progress.total.max(1));
        bar.set_position(parts as u64);
        bar.set_message(describe(progress, bar.elapsed()));
    }
}

fn set_template(bar: &ProgressBar, template: &str) {
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
}

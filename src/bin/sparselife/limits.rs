//! `--timeout` and Ctrl-C.
//!
//! A command has two controls, which share one memory budget:
//!
//! | Name | Has | Is for |
//! |---|---|---|
//! | `budget` | the memory budget | reading, building and saving |
//! | `stoppable` | also the time limit and the token of Ctrl-C | running and drawing |
//!
//! So a run that has been stopped can still be saved.

use std::time::Duration;

use sparselife::{CancelToken, Control};

use crate::signals::{self, SecondSignal};
use crate::{numbers, terminal};

#[derive(Debug, clap::Args)]
pub(crate) struct TimeoutArgs {
    /// Stop after this many seconds of work; reading the input and saving do not count
    #[arg(long, value_name = "SECONDS", value_parser = numbers::seconds, help_heading = "Limits")]
    pub(crate) timeout: Option<Duration>,
}

impl TimeoutArgs {
    /// Like [`interruptible`], with the time limit too.
    pub(crate) fn stoppable(&self, budget: &Control<'static>) -> Control<'static> {
        self.starting_anew(&interruptible(budget))
    }

    /// `control` with a time limit of its own, which counts from its first use.
    pub(crate) fn starting_anew(&self, control: &Control<'static>) -> Control<'static> {
        let control = control.clone();
        match self.timeout {
            Some(timeout) => control.time_limit(timeout),
            None => control,
        }
    }
}

/// `budget` with a token that Ctrl-C cancels from now on. A second Ctrl-C ends the program.
///
/// Call this once, and only after the input has been read: a read may wait for ever, and until this
/// call the first Ctrl-C ends the program.
pub(crate) fn interruptible(budget: &Control<'static>) -> Control<'static> {
    let token = CancelToken::new();
    if let Err(cause) = signals::cancel_on_signal(&token, SecondSignal::Exits) {
        terminal::warn(format_args!("Ctrl-C will end the program without saving: {cause}"));
    }
    budget.clone().cancel_token(&token)
}

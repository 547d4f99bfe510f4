//! Why a command ends early, and the exit status that says so.

use std::io;
use std::process::ExitCode;

use sparselife::ErrorKind;

use crate::terminal;

/// The result of a command, or of a part of one.
pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad input or a limit reached, in the library's words.
    Library(sparselife::Error),
    /// The same, in the program's.
    Message(String),
    /// Arguments that make no sense together.
    Usage(String),
}

impl Failure {
    pub(crate) fn kind(&self) -> Option<ErrorKind> {
        match self {
            Self::Library(error) => Some(error.kind()),
            Self::Message(_) | Self::Usage(_) => None,
        }
    }

    /// A closed pipe is no error: whoever was reading has seen enough.
    fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Library(error) if error.io_kind() == Some(io::ErrorKind::BrokenPipe))
    }

    /// Joins the outcomes of steps that all had to be tried, so that no error hides another.
    pub(crate) fn all_of(outcomes: impl IntoIterator<Item = Outcome>) -> Outcome {
        let failures =
            outcomes.into_iter().filter_map(Result::err).filter(|failure| !failure.is_closed_pipe());
        let last = failures.reduce(|earlier, later| {
            earlier.report();
            later
        });
        last.map_or(Ok(()), Err)
    }

    /// Prints the error, and gives the exit status.
    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            _ if self.is_closed_pipe() => return ExitCode::SUCCESS,
            // The library quotes the time that was left to its call, not what the user allowed.
            Self::Library(error) if error.kind() == ErrorKind::TimeLimit => {
                let place = error.generation().map(|generation| format!(" at generation {generation}"));
                (format!("stopped{}: the time limit of --timeout has passed", place.unwrap_or_default()), 1)
            }
            Self::Library(error) => (error.to_string(), 1),
            Self::Message(message) => (message, 1),
            Self::Usage(message) => (message, 2),
        };
        terminal::note(format_args!("error: {message}"));
        ExitCode::from(status)
    }
}

impl From<sparselife::Error> for Failure {
    fn from(error: sparselife::Error) -> Self {
        Self::Library(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Library(error.into())
    }
}

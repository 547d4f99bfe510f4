//! Why a command ends early, and the exit status that says so.

use std::process::ExitCode;
use std::{fmt, io};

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

    /// Whether the user has stopped the work, with Ctrl-C or `--timeout`.
    pub(crate) fn is_stop(&self) -> bool {
        matches!(self.kind(), Some(ErrorKind::Cancelled | ErrorKind::TimeLimit))
    }

    /// A closed pipe is no error: whoever was reading has seen enough.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Library(error) if error.io_kind() == Some(io::ErrorKind::BrokenPipe))
    }

    /// Joins the outcomes of steps that all had to be tried, so that no error hides another. The last
    /// failure is returned, and the earlier ones are printed.
    pub(crate) fn all_of(outcomes: impl IntoIterator<Item = Outcome>) -> Outcome {
        let mut failures: Vec<Failure> = outcomes.into_iter().filter_map(Result::err).collect();
        failures.retain(|failure| !failure.is_closed_pipe());
        let Some(last) = failures.pop() else { return Ok(()) };
        for earlier in failures {
            earlier.report();
        }
        Err(last)
    }

    /// Prints the error, and gives the exit status.
    pub(crate) fn report(self) -> ExitCode {
        if self.is_closed_pipe() {
            return ExitCode::SUCCESS;
        }
        terminal::note(format_args!("error: {self}"));
        match self {
            Self::Library(_) | Self::Message(_) => ExitCode::from(1),
            Self::Usage(_) => ExitCode::from(2),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // The library does not know the option's name, and may have been given only part of its time.
            Self::Library(error) if error.kind() == ErrorKind::TimeLimit => {
                let place = error.generation().map(|generation| format!(" at generation {generation}"));
                write!(f, "stopped{}: the time limit of --timeout has passed", place.unwrap_or_default())
            }
            Self::Library(error) => error.fmt(f),
            Self::Message(message) | Self::Usage(message) => f.write_str(message),
        }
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

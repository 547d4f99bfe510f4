//! The one error type of the library.

use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::Cell;

/// The result of a library call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
///
/// Its text names the cause and the place. Programs can tell errors apart by their
/// [`kind`](Error::kind). `{:?}` prints the same text, so that an error which `main` returns is readable;
/// `{:#?}` prints the fields.
///
/// ```
/// use sparselife::{ErrorKind, Pattern, Universe};
///
/// let far: Pattern = [(i64::MAX, 0)].into_iter().collect();
/// let error = Universe::new(&far).advance(1).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::OutsidePlane);
/// assert_eq!(error.generation(), Some(0));
/// ```
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    path: Option<PathBuf>,
    line_and_column: Option<(u64, u64)>,
    cell: Option<Cell>,
    generation: Option<u64>,
    /// It is only ever read, so a panic cannot leave it half changed.
    io: Option<AssertUnwindSafe<io::Error>>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text that is no pattern in any format that is read.
    Syntax,
    /// A rule that is misspelt, or of a family that is not run.
    InvalidRule,
    /// A board with ragged rows, or with a value other than 0 and 1.
    InvalidBoard,
    /// An argument that has no meaning, such as an unknown name.
    InvalidArgument,
    /// Something that this engine, method, processor or build cannot do.
    Unsupported,
    /// Input or output past a size limit.
    TooLarge,
    /// A live cell outside [the plane](crate::Rect::PLANE), or outside the rule's bounded grid.
    OutsidePlane,
    /// The generation count would pass `u64::MAX`.
    GenerationOverflow,
    /// The memory budget is too small.
    MemoryLimit,
    /// The time limit has passed.
    TimeLimit,
    /// The run was cancelled.
    Cancelled,
    /// Reading or writing failed.
    Io,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            kind,
            message,
            path: None,
            line_and_column: None,
            cell: None,
            generation: None,
            io: None,
        }))
    }

    /// The error for a name that is none of the `known` ones; `what` is a noun such as "engine".
    pub(crate) fn unknown_name(what: &str, name: &str, known: impl IntoIterator<Item: fmt::Display>) -> Self {
        let known = known.into_iter().map(|name| name.to_string()).collect::<Vec<_>>().join(", ");
        Self::new(ErrorKind::InvalidArgument, format!("unknown {what} {name:?}; expected one of {known}"))
    }

    /// `what` is the subject of the sentence, such as "the pattern".
    pub(crate) fn outside_plane(what: impl fmt::Display) -> Self {
        Self::new(ErrorKind::OutsidePlane, format!("{what} reaches outside the plane, -2^62 <= x, y < 2^62"))
    }

    /// The error for memory that the budget allows but the system does not give.
    pub(crate) fn refused_by_system() -> Self {
        Self::new(ErrorKind::MemoryLimit, "this needs more memory than the system gives")
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.path = Some(path.to_owned());
        self
    }

    /// The same, unless the fault is known to lie in another file.
    pub(crate) fn or_in_file(self, path: &Path) -> Self {
        if self.0.path.is_some() { self } else { self.in_file(path) }
    }

    pub(crate) fn at(mut self, line: u64, column: u64) -> Self {
        self.0.line_and_column = Some((line, column));
        self
    }

    /// Records the cell at fault; the message names it in its own words.
    pub(crate) fn at_cell(mut self, cell: Cell) -> Self {
        self.0.cell = Some(cell);
        self
    }

    pub(crate) fn without_generation(mut self) -> Self {
        self.0.generation = None;
        self
    }

    pub(crate) fn at_generation(mut self, generation: u64) -> Self {
        self.0.generation = Some(generation);
        self
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file that was being read or written.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The line of the text at which reading stopped, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line_and_column.map(|(line, _)| line)
    }

    /// The column of the text at which reading stopped, counted from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.line_and_column.map(|(_, column)| column)
    }

    /// The cell at fault. On a board, its `y` is the row and its `x` the column, counted from 0.
    pub fn cell(&self) -> Option<Cell> {
        self.0.cell
    }

    /// The generation at which a run stopped. The universe holds exactly this generation.
    pub fn generation(&self) -> Option<u64> {
        self.0.generation
    }

    /// What the system reported, for an error of kind [`ErrorKind::Io`].
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io.as_ref().map(|cause| cause.kind())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.path, self.0.line_and_column) {
            (Some(path), Some((line, column))) => write!(f, "{}:{line}:{column}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        if let Some(generation) = self.0.generation {
            write!(f, "stopped at generation {generation}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { self.0.fmt(f) } else { fmt::Display::fmt(self, f) }
    }
}

impl std::error::Error for Error {
    /// The system's error, for an error of kind [`ErrorKind::Io`].
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&self.0.io.as_ref()?.0)
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        // One of our own errors may have travelled through a reader or a writer.
        cause.downcast::<Error>().unwrap_or_else(|cause| {
            let mut error = Self::new(ErrorKind::Io, cause.to_string());
            error.0.io = Some(AssertUnwindSafe(cause));
            error
        })
    }
}

/// The result has the nearest [`io::ErrorKind`] and the same text, and holds the whole error.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Syntax | ErrorKind::InvalidRule | ErrorKind::InvalidBoard => {
                io::ErrorKind::InvalidData
            }
            ErrorKind::InvalidArgument => io::ErrorKind::InvalidInput,
            ErrorKind::Unsupported => io::ErrorKind::Unsupported,
            ErrorKind::MemoryLimit => io::ErrorKind::OutOfMemory,
            ErrorKind::TimeLimit => io::ErrorKind::TimedOut,
            // A cancellation is not `Interrupted`, which readers and writers take as "try again".
            _ => error.io_kind().unwrap_or(io::ErrorKind::Other),
        };
        io::Error::new(kind, error)
    }
}

/// The start of the text in quotes, escaped, for an error message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 80;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

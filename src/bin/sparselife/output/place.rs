//! Where a path really leads.
//!
//! One file has many names. After `> f.rle`, standard output is also `f.rle`, `/dev/stdout`,
//! `/dev/fd/1` and any link to them. If it were written through two of those, one write would land
//! on top of the other. So outputs are compared by their [`Place`], not by their names.

#[cfg(unix)]
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::{fs, io};

use sparselife::format::Reader;

use crate::input::is_standard_stream;

/// The most symbolic links in a row that Linux follows.
const MOST_LINKS: usize = 40;

/// Equal places are the same file.
#[derive(Debug, PartialEq)]
pub(super) enum Place {
    StandardOutput,
    StandardError,
    /// `/dev/null`, which any number of outputs may share.
    #[cfg_attr(not(unix), allow(dead_code))]
    Nowhere,
    /// A file that exists, by the numbers that the system knows it by.
    #[cfg(unix)]
    Inode {
        device: u64,
        number: u64,
    },
    /// Any other file, by its absolute path without links.
    Path(PathBuf),
}

impl Place {
    pub(super) fn of(path: &Path) -> Self {
        if is_standard_stream(path) {
            return Self::StandardOutput;
        }
        #[cfg(unix)]
        if let Some(place) = Self::of_existing(path) {
            return place;
        }
        let target = links(path).last().unwrap_or_else(|| path.to_owned());
        Self::Path(with_real_folder(&target))
    }

    /// The file that a PATTERN is read from, if it is read from one.
    pub(super) fn of_source(source: &Path) -> Option<Self> {
        let source = if is_standard_stream(source) { Path::new("/dev/stdin") } else { source };
        Reader::file_of(source).map(Self::of)
    }

    #[cfg(unix)]
    fn of_existing(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;

        let inode = |file: fs::Metadata| Self::Inode { device: file.dev(), number: file.ino() };
        let at_path = |path: &Path| fs::metadata(path).ok().map(inode);
        let behind = |stream: BorrowedFd<'_>| file_behind(stream).map(inode);

        let place = Some(at_path(path)?);
        if place == at_path(Path::new("/dev/null")) {
            Some(Self::Nowhere)
        } else if place == behind(io::stdout().as_fd()) {
            Some(Self::StandardOutput)
        } else if place == behind(io::stderr().as_fd()) {
            Some(Self::StandardError)
        } else {
            place
        }
    }
}

#[cfg(unix)]
fn file_behind(stream: BorrowedFd<'_>) -> Option<fs::Metadata> {
    fs::File::from(stream.try_clone_to_owned().ok()?).metadata().ok()
}

/// Whether standard output goes to a file, and not to a pipe or a terminal.
#[cfg(unix)]
pub(super) fn standard_output_is_file() -> bool {
    file_behind(io::stdout().as_fd()).is_some_and(|file| file.is_file())
}

/// Here a pipe cannot be told from a file.
#[cfg(not(unix))]
pub(super) fn standard_output_is_file() -> bool {
    !io::IsTerminal::is_terminal(&io::stdout())
}

/// Whether `path` names an ordinary file or a new one: no device, pipe or open descriptor.
pub(super) fn is_replaceable(path: &Path) -> bool {
    let is_special = path.exists() && !path.is_file();
    let is_descriptor = links(path).any(|link| {
        let link = with_real_folder(&link);
        link.starts_with("/dev/fd") || link.starts_with("/proc")
    });
    !is_special && !is_descriptor
}

/// `path`, then what it points to if it is a symbolic link, and so on.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1)
}

/// `path` with its folder made absolute and free of links. The file itself need not exist.
fn with_real_folder(path: &Path) -> PathBuf {
    let resolve = || {
        let absolute = std::path::absolute(path).ok()?;
        let folder = absolute.parent()?.canonicalize().ok()?;
        Some(folder.join(absolute.file_name()?))
    };
    resolve().unwrap_or_else(|| path.to_owned())
}

//! Targets that are added to and never replaced: devices, pipes and open descriptors.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

/// Opens `path` if it is such a target. `links` are the paths that lead from it to the file, and
/// `about` describes the file.
pub(super) fn open(path: &Path, links: &[PathBuf], about: &Metadata) -> io::Result<Option<File>> {
    let reopen = || File::options().append(true).open(path);
    #[cfg(unix)]
    if let Some(number) = links.iter().find_map(|link| own::descriptor(link)) {
        own::flush(number)?;
        // A regular file that is opened anew has a position of its own. The descriptor's would stay
        // behind, and later output to it would overwrite ours. A socket cannot be opened anew at all.
        let file =
            if about.is_file() { own::at_end(number) } else { reopen().or_else(|_| own::duplicate(number)) };
        return file.map(Some);
    }
    if !about.is_file() || links.iter().any(|link| is_descriptor(link)) {
        return reopen().map(Some);
    }
    Ok(None)
}

/// Whether `path` names a file that some process holds open.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|start| path.starts_with(start))
        || (path.starts_with("/proc") && path.parent().is_some_and(|folder| folder.ends_with("fd")))
}

/// The descriptors of this process.
#[cfg(unix)]
mod own {
    use std::fs::{self, File};
    use std::io::{self, Seek, SeekFrom, Write};
    use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
    use std::path::Path;

    /// A descriptor that was found in the system's list of this process's open ones.
    #[derive(Clone, Copy)]
    pub(super) struct Number(RawFd);

    /// The descriptor that `path` names, as `/dev/fd/1` does.
    pub(super) fn descriptor(path: &Path) -> Option<Number> {
        let number: u32 = path.file_name()?.to_str()?.parse().ok()?;
        let folder = path.parent()?.canonicalize().ok()?;
        let is_own = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"]
            .iter()
            .any(|own| fs::canonicalize(own).is_ok_and(|own| own == folder));
        let is_open = is_own && path.symlink_metadata().is_ok();
        is_open.then_some(Number(number.try_into().ok()?))
    }

    /// Sends what the standard library has buffered for the descriptor, so that it comes first.
    pub(super) fn flush(Number(number): Number) -> io::Result<()> {
        if number == io::stdout().as_raw_fd() { io::stdout().flush() } else { Ok(()) }
    }

    /// A file that shares its position with the descriptor.
    pub(super) fn duplicate(Number(number): Number) -> io::Result<File> {
        // SAFETY: a `Number` is not negative, and was just seen to be open. The caller of the save named
        // it as the target, and so keeps it open. It is only duplicated, and never closed here.
        let borrowed = unsafe { BorrowedFd::borrow_raw(number) };
        Ok(borrowed.try_clone_to_owned()?.into())
    }

    /// The same, with that position moved behind all earlier output.
    pub(super) fn at_end(number: Number) -> io::Result<File> {
        let mut file = duplicate(number)?;
        file.seek(SeekFrom::End(0))?;
        Ok(file)
    }
}

//! The lock that keeps two searches from using one file.
//!
//! A save renames a new file over the old one, so a lock on the file itself would not outlast the first save.
//! The lock is on an empty neighbour instead: `.census.json.lock` for `census.json`. The system releases it if
//! the process is killed, so a neighbour that is left behind does no harm.
//!
//! A file is saved in place if it has several hard links, or if nothing can be made in its folder. Its
//! neighbour is then no guard, or does not exist, and the file itself is locked.
//!
//! Invariant: a neighbour is removed only by the holder of its lock.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::format::save::{has_other_links, links_from};

/// File systems allow 255 bytes for a name. This leaves room for the dot and the ending.
const LONGEST_NAME: usize = 249;

/// A file system without steady inode numbers makes every attempt at a lock look too late.
const MOST_ATTEMPTS: usize = 100;

/// It is released when it is dropped.
#[derive(Debug, Default)]
pub(super) struct Lock {
    neighbour: Option<(File, PathBuf)>,
    file_itself: Option<File>,
}

impl Lock {
    /// Locks `path`, which need not exist. It fails only if someone else has the lock. Any other obstacle, such
    /// as a missing folder, is for the first save to report.
    pub(super) fn take(path: &Path) -> io::Result<Self> {
        let mut lock = Self::default();
        let is_device_or_pipe = path.exists() && !path.is_file();
        if is_device_or_pipe {
            return Ok(lock);
        }
        if let Some(neighbour) = neighbour_of(path) {
            lock.neighbour = lock_neighbour(&neighbour)?.map(|file| (file, neighbour));
        }
        // Elsewhere than on Unix, a lock would bar our own saves too.
        let is_saved_in_place =
            lock.neighbour.is_none() || path.metadata().is_ok_and(|about| has_other_links(&about));
        if cfg!(unix)
            && is_saved_in_place
            && let Ok(file) = File::options().write(true).open(path)
        {
            lock_or_refuse(&file)?;
            lock.file_itself = Some(file);
        }
        Ok(lock)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough: the child of a `fork` may have the files open too. Nothing can be done about
        // an error here, and the lock ends with the process at the latest.
        if let Some(file) = &self.file_itself {
            let _ = file.unlock();
        }
        if let Some((file, path)) = &self.neighbour {
            // Only Unix can tell whether an open file has lost its name, so elsewhere the neighbour stays.
            if cfg!(unix) && is_named(file, path) {
                let _ = fs::remove_file(path);
            }
            let _ = file.unlock();
        }
    }
}

/// The path of the neighbour. It is the same for every path that leads to the file through symbolic links.
fn neighbour_of(path: &Path) -> Option<PathBuf> {
    let target = links_from(&std::path::absolute(path).ok()?).last()?;

    let own_name = target.file_name()?;
    let mut name = OsString::from(".");
    if own_name.len() <= LONGEST_NAME {
        name.push(own_name);
    } else {
        for byte in Sha256::digest(own_name.as_encoded_bytes()) {
            name.push(format!("{byte:02x}"));
        }
    }
    name.push(".lock");
    Some(target.with_file_name(name))
}

/// Makes or opens the neighbour, and locks it. `None` if that cannot be done here.
fn lock_neighbour(path: &Path) -> io::Result<Option<File>> {
    for _ in 0..MOST_ATTEMPTS {
        // One that another user has made may be open to reading only.
        let opened = File::options().append(true).create(true).open(path).or_else(|_| File::open(path));
        let Ok(file) = opened else { return Ok(None) };
        lock_or_refuse(&file)?;
        // The last holder may have removed it since we opened it. A lock on it would then keep nobody out.
        if is_named(&file, path) {
            return Ok(Some(file));
        }
    }
    Ok(None)
}

fn lock_or_refuse(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            let message = "another search is using this file; wait for it to end, or name another file";
            Err(io::Error::new(io::ErrorKind::ResourceBusy, message))
        }
        // Some network file systems have no locks, and a search should still run there.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}

/// Whether `path` is still a name of `file`.
#[cfg(unix)]
fn is_named(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let (Ok(open), Ok(named)) = (file.metadata(), path.metadata()) else { return false };
    open.dev() == named.dev() && open.ino() == named.ino()
}

#[cfg(not(unix))]
fn is_named(_: &File, _: &Path) -> bool {
    true
}

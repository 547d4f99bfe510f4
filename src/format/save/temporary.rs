//! Temporary files that do not pile up.
//!
//! They are named `.sparselife-0.tmp`, `.sparselife-1.tmp` and so on, and a save takes the first free
//! name. It holds a lock on its file, which the system releases if the process is killed. So a file
//! that is not locked was abandoned, and the next save in the folder removes it.
//!
//! Invariant: a file is renamed or removed only by one who holds its lock and has seen, with the lock
//! held, that the name still belongs to that file.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// Saves that run at the same time leave gaps among the first names. Later names are checked for
/// abandoned files only up to the first gap.
const NAMES_ALWAYS_CHECKED: u64 = 8;

/// A file that is removed when this is dropped, unless it has been renamed.
pub(super) struct Temporary {
    file: File,
    path: PathBuf,
    is_renamed: bool,
}

impl Temporary {
    pub(super) fn in_folder(folder: &Path) -> io::Result<Self> {
        Self::create(folder, File::options())
    }

    /// A file in the system's temporary folder, which other users cannot read.
    pub(super) fn private() -> io::Result<Self> {
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        Self::create(&std::env::temp_dir(), options)
    }

    fn create(folder: &Path, mut options: OpenOptions) -> io::Result<Self> {
        let path_for = |number: u64| folder.join(format!(".sparselife-{number}.tmp"));
        let may_be_taken = |&number: &u64| number < NAMES_ALWAYS_CHECKED || path_for(number).exists();
        for number in (0..).take_while(may_be_taken) {
            // What cannot be removed, such as another user's file, only takes up a name.
            let _ = remove_if_abandoned(&path_for(number));
        }
        options.read(true).write(true).create_new(true);
        let mut number = 0;
        loop {
            let path = path_for(number);
            match options.open(&path) {
                Ok(file) if take_lock(&file) && !was_removed(&file, &path) => {
                    return Ok(Self { file, path, is_renamed: false });
                }
                // Another save took the new file for abandoned before it was locked, and removes it.
                Ok(_) => {}
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(cause),
            }
            number += 1;
        }
    }

    pub(super) fn file(&self) -> &File {
        &self.file
    }

    pub(super) fn rename(&mut self, target: &Path) -> io::Result<()> {
        if was_removed(&self.file, &self.path) {
            return Err(io::Error::new(io::ErrorKind::NotFound, "the file was removed while it was written"));
        }
        fs::rename(&self.path, target)?;
        self.is_renamed = true;
        Ok(())
    }

    /// Gives the file a name that no later save removes, and returns it.
    pub(super) fn keep(mut self) -> io::Result<PathBuf> {
        let mut number = 0u64;
        loop {
            let path = self.path.with_file_name(format!("sparselife-unsaved-{number}"));
            if path.symlink_metadata().is_err() {
                self.rename(&path)?;
                return Ok(path);
            }
            number += 1;
        }
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        if !self.is_renamed && !was_removed(&self.file, &self.path) {
            // The error that led here is the one to report.
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Locks a new file, and tells whether it may be used. On a file system without locks it may, because
/// no other save can lock it and take it for abandoned.
fn take_lock(file: &File) -> bool {
    !cfg!(unix) || !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Only Unix tells whether a name belongs to an open file, so elsewhere nothing is removed.
fn remove_if_abandoned(path: &Path) -> io::Result<()> {
    if cfg!(unix) && path.symlink_metadata()?.is_file() {
        let file = File::options().read(true).write(true).open(path)?;
        if file.try_lock().is_ok() && is_named(&file, path) {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

/// Whether the file that we made at `path` has been removed. Some file systems give no steady inode
/// numbers and some count no links, so both must say so.
fn was_removed(file: &File, path: &Path) -> bool {
    #[cfg(unix)]
    if file.metadata().is_ok_and(|about| std::os::unix::fs::MetadataExt::nlink(&about) > 0) {
        return false;
    }
    !is_named(file, path)
}

/// Whether `path` is a name of `file`.
#[cfg(unix)]
fn is_named(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    match (file.metadata(), path.symlink_metadata()) {
        (Ok(open), Ok(named)) => open.dev() == named.dev() && open.ino() == named.ino(),
        _ => false,
    }
}

#[cfg(not(unix))]
fn is_named(_: &File, path: &Path) -> bool {
    path.exists()
}

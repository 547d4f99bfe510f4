//! Saving a file so that a failure does not destroy the old one.
//!
//! The new content goes to a [temporary](Temporary) neighbour, which is then renamed over the target.
//! Some targets can be written but not replaced: a file that is a mount point, another user's file in a
//! sticky folder, a file in a read-only folder. The complete content is then copied into the target.

mod stream;
mod temporary;

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use temporary::Temporary;

use crate::Result;

/// The most symbolic links in a row that Linux follows.
const MOST_LINKS: usize = 40;

/// Saves what `write` writes as the file at `path`: all of it, or nothing.
///
/// An existing file keeps its permissions, and a symbolic link stays a link to the new content. A
/// device, a pipe or an open descriptor, such as `/dev/stdout`, is written to directly. A file that can
/// be written but not replaced, such as a mount point, is overwritten once the new content is complete.
///
/// ```no_run
/// sparselife::format::save_atomically("counts.csv", |file| Ok(writeln!(file, "0,5")?))?;
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If `write` fails, or the file cannot be written. The error names the file, which is left as it was.
/// Only overwriting can fail half-way, and the error then says where the new content is.
pub fn save_atomically<T>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    save(path.as_ref(), write).map_err(|error| error.in_file(path.as_ref()))
}

fn save<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let links: Vec<PathBuf> =
        std::iter::successors(Some(path.to_owned()), |path| follow(path)).take(MOST_LINKS + 1).collect();
    let target = links.last().map_or(path, PathBuf::as_path);
    let old = match fs::metadata(path) {
        Ok(old) => old,
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return create(target, write),
        Err(cause) => return Err(cause.into()),
    };
    match stream::open(path, &links, &old)? {
        Some(stream) => fill(&stream, write),
        None => replace(target, &old, write),
    }
}

/// Where `path` points, if it is a symbolic link.
fn follow(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.join(fs::read_link(path).ok()?))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Saves a file that does not exist yet.
fn create<T>(target: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let explain = |cause| name_missing_folder(cause, target);
    let mut temporary = Temporary::in_folder(folder_of(target)).map_err(explain)?;
    let value = fill_and_sync(temporary.file(), write)?;
    temporary.rename(target).map_err(explain)?;
    Ok(value)
}

/// Saves over the regular file `old`.
fn replace<T>(target: &Path, old: &Metadata, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    // Renaming asks only the folder, and would replace a file that is protected from writing.
    File::options().write(true).open(target)?;
    let mut temporary = match Temporary::in_folder(folder_of(target)) {
        Ok(temporary) => temporary,
        Err(cause) if is_forbidden(&cause) => return replace_from_elsewhere(target, write),
        Err(cause) => return Err(name_missing_folder(cause, target).into()),
    };
    inherit(temporary.file(), old)?;
    let value = fill_and_sync(temporary.file(), write)?;
    if temporary.rename(target).is_err() {
        overwrite(target, temporary)?;
    }
    Ok(value)
}

fn is_forbidden(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem)
}

/// Saves over a file in whose folder no other can be made.
fn replace_from_elsewhere<T>(target: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    if let Ok(temporary) = Temporary::private() {
        let value = fill_and_sync(temporary.file(), write)?;
        overwrite(target, temporary)?;
        return Ok(value);
    }
    // Nothing but the target can be written. It is cut to length last, so that it stays as it was if
    // `write` refuses before its first byte.
    let mut file = File::options().write(true).open(target)?;
    let value = fill(&file, write)?;
    let length = file.stream_position()?;
    file.set_len(length)?;
    file.sync_data()?;
    Ok(value)
}

/// Copies the content of `temporary` into the existing file `target`.
fn overwrite(target: &Path, temporary: Temporary) -> io::Result<()> {
    let file =
        File::options().write(true).open(target).map_err(|cause| name_missing_folder(cause, target))?;
    let old_length = file.metadata()?.len();
    let new_length = temporary.file().metadata()?.len();
    let copy = |start: u64, end: u64| -> io::Result<()> {
        let (mut from, mut to) = (temporary.file(), &file);
        from.seek(SeekFrom::Start(start))?;
        to.seek(SeekFrom::Start(start))?;
        io::copy(&mut from.take(end - start), &mut to)?;
        file.sync_data()
    };
    // What lies beyond the old end goes first. If the disk is full, cutting it off restores the old file.
    let overlap = old_length.min(new_length);
    if let Err(cause) = copy(overlap, new_length) {
        file.set_len(old_length)?;
        return Err(cause);
    }
    let Err(cause) = file.set_len(new_length).and_then(|()| copy(0, overlap)) else { return Ok(()) };
    let message = match temporary.keep() {
        Ok(kept) => format!("{cause}; the file is damaged, and its new content is in {}", kept.display()),
        Err(_) => format!("{cause}; the file is damaged"),
    };
    Err(io::Error::new(cause.kind(), message))
}

/// "No such file" is puzzling for a file that is being made, so say that its folder is what is missing.
fn name_missing_folder(cause: io::Error, target: &Path) -> io::Error {
    let folder = folder_of(target);
    // A working directory that has been removed can still be looked at, but has no path any more.
    if cause.kind() != io::ErrorKind::NotFound || folder.canonicalize().is_ok() {
        return cause;
    }
    io::Error::new(cause.kind(), format!("the folder {} does not exist: {cause}", folder.display()))
}

/// Gives `file` the permissions of the `old` one and, where the system allows it, the owner.
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if fchown(file, Some(old.uid()), Some(old.gid())).is_err() {
            let _ = fchown(file, None, Some(old.gid()));
        }
    }
    // A file system without permissions gives every file the same, and refuses to set any.
    if file.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    file.set_permissions(old.permissions())
}

fn fill<T>(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut output = BufWriter::new(file);
    let value = write(&mut output)?;
    output.flush()?;
    Ok(value)
}

fn fill_and_sync<T>(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let value = fill(file, write)?;
    // Some file systems report a full disk only now.
    file.sync_data()?;
    Ok(value)
}

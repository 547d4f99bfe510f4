//! Saving a file so that a failure does not destroy the old one.
//!
//! The new content goes to a temporary neighbour, which is then renamed over the target. Some targets can be
//! written but not replaced: a mount point, another user's file in a sticky folder, a file in a read-only folder,
//! or one with other hard links, which would keep the old content. The complete content is then copied into them.

mod stream;

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Result;
use crate::limits::largest_file;

/// The most symbolic links in a row that Linux follows.
const MOST_LINKS: usize = 40;

/// Saves what `write` writes as the file at `path`: all of it, or nothing.
///
/// An existing file keeps its permissions, and a symbolic link stays a link to the new content. A
/// device, a pipe or an open descriptor, such as `/dev/stdout`, is written to directly. A file that can
/// be written but not replaced, such as a mount point or one with other hard links, is overwritten once the new content is complete.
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
    let links: Vec<PathBuf> = links_from(path).collect();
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

/// `path`, then what it points to if it is a symbolic link, and so on.
pub(crate) fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file in `folder` that is removed when it is dropped. It gets the permissions that any new file would.
fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    let open = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    tempfile::Builder::new().prefix(".sparselife-").suffix(".tmp").make_in(folder, open)
}

/// Saves a file that does not exist yet.
fn create<T>(target: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let explain = |cause| name_missing_folder(cause, target);
    let temporary = temporary_in(folder_of(target)).map_err(explain)?;
    let value = fill_and_sync(temporary.as_file(), write)?;
    temporary.persist(target).map_err(|failure| explain(failure.error))?;
    sync_folder_of(target)?;
    Ok(value)
}

/// Saves over the regular file `old`.
fn replace<T>(target: &Path, old: &Metadata, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    // Renaming asks only the folder, and would replace a file that is protected from writing.
    File::options().write(true).open(target)?;
    let (temporary, is_beside) = match temporary_in(folder_of(target)) {
        Ok(beside) => (beside, true),
        // No other user can read this one.
        Err(cause) if is_forbidden(&cause) => (NamedTempFile::with_prefix("sparselife-")?, false),
        Err(cause) => return Err(name_missing_folder(cause, target).into()),
    };
    if is_beside {
        inherit(temporary.as_file(), old)?;
    }
    let value = fill_and_sync(temporary.as_file(), write)?;
    if !is_beside || has_other_links(old) {
        overwrite(target, temporary)?;
    } else if let Err(failure) = temporary.persist(target) {
        overwrite(target, failure.file)?;
    } else {
        sync_folder_of(target)?;
    }
    Ok(value)
}

fn is_forbidden(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem)
}

#[cfg(unix)]
pub(crate) fn has_other_links(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

/// Here the standard library does not count a file's links.
#[cfg(not(unix))]
pub(crate) fn has_other_links(_: &Metadata) -> bool {
    false
}

/// Makes a rename last through a power cut. Not every folder can be opened or synced, and that is no failure.
fn sync_folder_of(target: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder_of(target)).and_then(|folder| folder.sync_all()) {
        Err(cause) if matches!(cause.kind(), InvalidInput | PermissionDenied | Unsupported) => Ok(()),
        synced => synced,
    }
}

/// Copies the content of `temporary` into the existing file `target`.
fn overwrite(target: &Path, temporary: NamedTempFile) -> io::Result<()> {
    let file =
        File::options().write(true).open(target).map_err(|cause| name_missing_folder(cause, target))?;
    let old_length = file.metadata()?.len();
    let new_length = temporary.as_file().metadata()?.len();
    let copy = |start: u64, end: u64| -> io::Result<()> {
        let (mut from, mut to) = (temporary.as_file(), &file);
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
        Ok((_, kept)) => {
            format!("{cause}; the file is damaged, and its new content is in {}", kept.display())
        }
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

fn fill<T>(output: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut output = BufWriter::new(output);
    let value = write(&mut output)?;
    output.flush()?;
    Ok(value)
}

fn fill_and_sync<T>(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let value = fill(Limited { file, room: largest_file() }, write)?;
    // Some file systems report a full disk only now.
    file.sync_data()?;
    Ok(value)
}

/// A new file that refuses to pass the system's limit on its size. The system would kill the process instead.
struct Limited<'a> {
    file: &'a File,
    room: u64,
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            let message = "the file would be larger than the system's limit on a file's size (ulimit -f)";
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        let length = self.file.write(bytes)?;
        self.room -= length as u64;
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

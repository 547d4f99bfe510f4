//! Replacing a file all at once: the new content goes to a neighbour, which is then renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::Result;

/// The most symbolic links in a row that Linux follows.
const MOST_LINKS: usize = 40;

/// Saves what `write` writes as the file at `path`: all of it, or nothing.
///
/// An existing file keeps its permissions, and a symbolic link stays a link to the new content. A
/// device or a pipe, such as `/dev/stdout`, cannot be replaced and is written to directly.
///
/// ```no_run
/// sparselife::format::save_atomically("counts.csv", |file| Ok(writeln!(file, "0,5")?))?;
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If `write` fails, or the file or its folder cannot be written. The error names the file, which
/// is left as it was.
pub fn save_atomically<T>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    save(path.as_ref(), write).map_err(|error| error.in_file(path.as_ref()))
}

fn save<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let old = match fs::metadata(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        found => Some(found?),
    };
    let links: Vec<PathBuf> =
        std::iter::successors(Some(path.to_owned()), |path| follow(path)).take(MOST_LINKS + 1).collect();
    if old.as_ref().is_some_and(|old| !old.is_file() || links.iter().any(|link| is_descriptor(link))) {
        return fill(&File::options().append(true).open(path)?, write);
    }
    let target = links.last().map_or(path, PathBuf::as_path);
    let (temporary, file) = Temporary::beside(target)?;
    if let Some(old) = old {
        // Renaming asks only the folder, and would replace a file that is protected from writing.
        File::options().write(true).open(target)?;
        inherit(&file, &old)?;
    }
    let value = fill(&file, write)?;
    // Some file systems report a full disk only now.
    file.sync_data()?;
    drop(file);
    temporary.rename(target)?;
    Ok(value)
}

/// Gives `file` the permissions of the `old` one and, where the system allows it, the owner.
fn inherit(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ =
            fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    }
    // A file system without permissions gives every file the same, and refuses to set any.
    if file.metadata()?.permissions() == old.permissions() {
        Ok(())
    } else {
        file.set_permissions(old.permissions())
    }
}

fn fill<T>(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut output = BufWriter::new(file);
    let value = write(&mut output)?;
    output.flush()?;
    Ok(value)
}

/// Where `path` points, if it is a symbolic link.
fn follow(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.join(fs::read_link(path).ok()?))
}

/// Whether `path` names a file that a process holds open, as `/dev/stdout` does after `> file`.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|start| path.starts_with(start))
        || (path.starts_with("/proc") && path.parent().is_some_and(|folder| folder.ends_with("fd")))
}

/// A file that is removed unless it is renamed.
struct Temporary(Option<PathBuf>);

impl Temporary {
    fn beside(target: &Path) -> io::Result<(Temporary, File)> {
        let mut number = 0u64;
        loop {
            let path = target.with_file_name(format!(".sparselife-{number}.tmp"));
            match File::create_new(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => number += 1,
                created => return created.map(|file| (Temporary(Some(path)), file)),
            }
        }
    }

    fn rename(mut self, target: &Path) -> io::Result<()> {
        self.0.iter().try_for_each(|path| fs::rename(path, target))?;
        self.0 = None;
        Ok(())
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        if let Some(path) = &self.0 {
            // The error that led here is the one to report.
            let _ = fs::remove_file(path);
        }
    }
}

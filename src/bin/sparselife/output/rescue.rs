//! Saving a result somewhere else, after the save that was asked for has failed.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sparselife::Result;

use crate::failure::Failure;
use crate::progress::Bar;
use crate::terminal;

/// What a rescued file is called if the output has no name that suits.
pub(super) const PLAIN_NAME: &str = "sparselife";

/// File systems allow 255 bytes for a name. This leaves room for a number and an ending.
const LONGEST_NAME: usize = 230;

/// Where one result goes when its own file cannot be saved.
#[derive(Debug)]
pub(crate) struct Rescue {
    /// The path from which the name of the other file is made.
    stem: PathBuf,
    /// Where the last rescue went. The next goes there too, so failed checkpoints do not pile up.
    file: Option<PathBuf>,
    /// It is not repeated at each checkpoint.
    pub(crate) last_warning: Option<String>,
}

impl Rescue {
    pub(crate) fn new(stem: PathBuf) -> Self {
        Self { stem, file: None, last_warning: None }
    }

    /// Lets `save` write a file with this `ending`, and adds to the `failure` what became of the result.
    pub(crate) fn save(
        &mut self,
        failure: &Failure,
        ending: &str,
        save: impl Fn(&Path) -> Result<()>,
    ) -> Failure {
        let rescued = match &self.file {
            Some(path) if save(path).is_ok() => Ok(path.clone()),
            _ => save_elsewhere(&self.stem, ending, save),
        };
        Failure::Message(match rescued {
            Ok(path) => format!("{failure}. It is saved as {} instead", self.file.insert(path).display()),
            Err(error) => format!("{failure}. Saving it elsewhere failed too: {error}"),
        })
    }

    /// Prints the `failure` of a checkpoint, unless it is the same as the last one's.
    pub(crate) fn warn(&mut self, failure: &Failure, bar: &Bar) {
        let warning = format!("a checkpoint failed: {failure}");
        if self.last_warning.as_ref() != Some(&warning) {
            bar.suspend(|| terminal::warn(&warning));
        }
        self.last_warning = Some(warning);
    }
}

/// Lets `save` write `STEM.ENDING` in the first folder that works: the stem's own, the current one
/// or the temporary one. No existing file is replaced.
///
/// If none works, the error is the last one's.
fn save_elsewhere(stem: &Path, ending: &str, save: impl Fn(&Path) -> Result<()>) -> Result<PathBuf> {
    let name = stem.file_name().filter(|name| name.len() <= LONGEST_NAME).unwrap_or(PLAIN_NAME.as_ref());
    let save_in = |folder: &Path| -> Result<PathBuf> {
        let path = create_unused(folder, name, ending)?;
        if let Err(error) = save(&path) {
            // The failed save is the error to report, whether or not the empty file can be removed.
            let _ = fs::remove_file(&path);
            return Err(error);
        }
        Ok(path)
    };

    let current_folder = Path::new("");
    let own_folder = stem.parent().unwrap_or(current_folder);
    let mut saved = save_in(own_folder);
    if saved.is_err() && own_folder != current_folder {
        saved = save_in(current_folder);
    }
    saved.or_else(|_| save_in(&std::env::temp_dir()))
}

/// Creates the first of `NAME.ENDING`, `NAME.2.ENDING`, ... that does not exist, as an empty file.
/// So two runs never choose the same name.
fn create_unused(folder: &Path, name: &OsStr, ending: &str) -> io::Result<PathBuf> {
    let mut number = 1u64;
    loop {
        let mut full_name = name.to_owned();
        full_name.push(if number == 1 { format!(".{ending}") } else { format!(".{number}.{ending}") });
        let path = folder.join(full_name);
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(cause) => return Err(cause),
        }
    }
}

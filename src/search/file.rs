//! Keeping findings in a file, which a search can carry on from.

use std::fs::{self, File};
use std::io::{self, BufReader, Seek};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::findings::Findings;
use super::json::Heading;
use crate::format::save_atomically;
use crate::{Error, ErrorKind, Result};

impl Findings {
    /// Reads what [`save`](Self::save) has written, in this release or any earlier one.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, holds no search, is damaged, or is from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Findings> {
        read(path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Writes the findings as JSON: all of it, or nothing.
    ///
    /// A search can take days, so a file is replaced only if these findings have all of its soups.
    ///
    /// ```
    /// use sparselife::search::{Findings, Search};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("census.json");
    /// let findings = Search::new().run(0..20)?;
    /// findings.save(&path)?;
    /// assert_eq!(Findings::open(&path)?, findings);
    /// assert!(Search::new().run(0..10)?.save(&path).is_err());
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or holds anything that would be lost. It is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if let Some(old) = open_if_present(path)? {
            self.check_replaces(&old).map_err(|error| error.in_file(path))?;
        }
        save_atomically(path, |file| {
            serde_json::to_writer_pretty(&mut *file, self).map_err(io::Error::from)?;
            Ok(writeln!(file)?)
        })
    }

    /// Fails unless these findings have all the soups of `old`.
    pub(super) fn check_replaces(&self, old: &Findings) -> Result<()> {
        old.check_same_sort(self.rule, self.symmetry)?;
        if self.seeds.contains_all(&old.seeds) {
            return Ok(());
        }
        let message = "it holds other soups, which would be lost; merge it too, or name another file";
        Err(Error::new(ErrorKind::InvalidArgument, message))
    }
}

/// The findings at `path`. `None` if nothing is kept there: it is missing or empty, or a device or a pipe.
pub(super) fn open_if_present(path: &Path) -> Result<Option<Findings>> {
    let has_content = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
    has_content.then(|| Findings::open(path)).transpose()
}

fn read(path: &Path) -> Result<Findings> {
    // The heading is read first, because another version may have other fields.
    let mut file = BufReader::new(File::open(path)?);
    if !file.get_ref().metadata()?.is_file() {
        return serde_json::from_reader(file).map_err(explain);
    }
    let heading: Heading = serde_json::from_reader(&mut file).map_err(explain)?;
    heading.check()?;
    file.rewind()?;
    serde_json::from_reader(file).map_err(explain)
}

fn explain(cause: serde_json::Error) -> Error {
    if cause.is_io() {
        return io::Error::from(cause).into();
    }
    // The place is at the end of the text, and we put it at the front.
    let text = cause.to_string();
    let fault = text.rsplit_once(" at line ").map_or(text.as_str(), |(fault, _)| fault);
    let error = Error::new(ErrorKind::Syntax, format!("this is not the file of a search: {fault}"));
    if cause.line() == 0 { error } else { error.at(cause.line() as u64, cause.column().max(1) as u64) }
}

/// A file that is brought up to date at intervals.
#[derive(Debug)]
pub(super) struct Autosave {
    path: PathBuf,
    interval: Duration,
    last_saved: Option<Instant>,
}

impl Autosave {
    pub(super) fn new(path: &Path, interval: Duration) -> Self {
        Self { path: path.to_owned(), interval, last_saved: None }
    }

    pub(super) fn is_due(&self) -> bool {
        self.last_saved.is_none_or(|time| time.elapsed() >= self.interval)
    }

    pub(super) fn save(&mut self, findings: &Findings) -> Result<()> {
        findings.save(&self.path)?;
        self.last_saved = Some(Instant::now());
        Ok(())
    }
}

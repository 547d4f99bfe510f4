//! Keeping findings in a file, which a search can carry on from.

use std::fs::{self, File};
use std::io::{self, BufReader, Seek};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::findings::Findings;
use super::json::Heading;
use super::lock::Lock;
use crate::format::save_atomically;
use crate::{Error, ErrorKind, Result, Rule};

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
    /// If the file cannot be written, is in use by a search, or holds anything that would be lost. It is then
    /// left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        SearchFile::lock(path)?.save(self)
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

/// The file of a search, locked so that nobody else can search with it or save to it until this is dropped.
///
/// [`Search::file`](super::Search::file) and [`Findings::save`] take this lock themselves. It is for a program
/// that gathers findings in its own way, such as from other machines.
///
/// ```
/// use sparselife::search::{Search, SearchFile};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("census.json");
/// let file = SearchFile::lock(&path)?;
/// let mut findings = file.read()?;
/// findings.merge(Search::new().run(0..20)?)?;
/// file.save(&findings)?;
/// assert!(Search::new().file(&path).run(20..40).is_err());
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Debug)]
pub struct SearchFile {
    path: PathBuf,
    /// What the search that has the file is to run.
    pub(super) goal: Option<Goal>,
    _lock: Lock,
}

/// The soups that a search was asked for. Its file lists this as `unfinished` until they have all been run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Goal {
    pub(super) seed: String,
    pub(super) first: u64,
    pub(super) count: u64,
    pub(super) symmetry: String,
    pub(super) rule: Rule,
}

impl Goal {
    pub(super) fn numbers(&self) -> Range<u64> {
        self.first..self.first.saturating_add(self.count)
    }

    /// Those of the file at `path`, the oldest first.
    pub(super) fn in_file(path: &Path) -> Result<Vec<Goal>> {
        #[derive(Deserialize)]
        struct Fields {
            #[serde(default)]
            unfinished: Vec<Goal>,
        }
        let fields: Fields = serde_json::from_reader(BufReader::new(File::open(path)?)).map_err(explain)?;
        Ok(fields.unfinished)
    }

    /// Whether it has soups that `findings` lack, and could take.
    fn is_unfinished_in(&self, findings: &Findings) -> bool {
        let is_same_sort = findings.check_same_sort(self.rule, self.symmetry.parse().ok()).is_ok();
        is_same_sort && !findings.missing(&self.seed, self.numbers()).is_empty()
    }
}

#[derive(Serialize)]
struct Contents<'a> {
    #[serde(flatten)]
    findings: &'a Findings,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unfinished: Vec<Goal>,
}

impl SearchFile {
    /// Locks the file at `path`, which need not exist yet.
    ///
    /// # Errors
    ///
    /// If it is locked already, by this process or another. The error's [`io_kind`](Error::io_kind) is
    /// [`ResourceBusy`](io::ErrorKind::ResourceBusy).
    pub fn lock(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let lock = Lock::take(path).map_err(|cause| Error::from(cause).in_file(path))?;
        Ok(Self { path: path.to_owned(), goal: None, _lock: lock })
    }

    /// What the file holds. That is no soups if it is missing or empty, or a device or a pipe.
    ///
    /// # Errors
    ///
    /// As [`Findings::open`].
    pub fn read(&self) -> Result<Findings> {
        if self.has_content() { Findings::open(&self.path) } else { Ok(Findings::default()) }
    }

    fn has_content(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|found| found.is_file() && found.len() > 0)
    }

    /// As [`Findings::save`].
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or holds anything that would be lost. It is then left as it was.
    pub fn save(&self, findings: &Findings) -> Result<()> {
        findings.check_replaces(&self.read()?).map_err(|error| error.in_file(&self.path))?;
        // What earlier searches were asked for is kept, so that they can still be finished.
        let mut unfinished = if self.has_content() { Goal::in_file(&self.path)? } else { Vec::new() };
        unfinished.retain(|goal| Some(goal) != self.goal.as_ref());
        unfinished.extend(self.goal.clone());
        unfinished.retain(|goal| goal.is_unfinished_in(findings));
        save_atomically(&self.path, |file| {
            serde_json::to_writer_pretty(&mut *file, &Contents { findings, unfinished })
                .map_err(io::Error::from)?;
            Ok(writeln!(file)?)
        })
    }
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

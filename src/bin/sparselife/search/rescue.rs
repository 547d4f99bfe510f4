//! Keeping a search's findings in another file, while its own cannot be saved.

use std::path::{Path, PathBuf};

use sparselife::search::FailedSave;

use crate::failure::{Failure, Outcome};
use crate::output::rescue;
use crate::progress::Bar;
use crate::terminal;

pub(super) struct Rescue {
    /// The path from which the name of the other file is made.
    stem: PathBuf,
    /// Where the last rescue went. The next goes there too, so failed checkpoints do not pile up.
    file: Option<PathBuf>,
    /// A warning is not repeated at each checkpoint.
    last_warning: Option<String>,
    /// The failure of the save at the end of the search.
    last_failure: Option<Failure>,
}

impl Rescue {
    /// A rescue for the search that is kept in `file`.
    pub(super) fn new(file: &Path) -> Self {
        Self { stem: file.with_extension("rescued"), file: None, last_warning: None, last_failure: None }
    }

    /// Saves the findings elsewhere. For a checkpoint it prints a warning that says where.
    pub(super) fn handle(&mut self, failed: FailedSave<'_>, bar: &Bar) {
        let save = |path: &Path| failed.findings.save(path);
        let rescued = match &self.file {
            Some(path) if save(path).is_ok() => Ok(path.clone()),
            _ => rescue::save_elsewhere(&self.stem, "json", save),
        };
        if let Ok(path) = &rescued {
            self.file = Some(path.clone());
        }

        let failure = rescue::explain(&failed.error.into(), &rescued);
        if failed.is_last {
            self.last_failure = Some(failure);
            return;
        }
        let warning = format!("a checkpoint failed: {failure}");
        if self.last_warning.as_ref() != Some(&warning) {
            bar.suspend(|| terminal::warn(&warning));
        }
        self.last_warning = Some(warning);
    }

    /// How the save at the end of the search went.
    pub(super) fn take_outcome(&mut self) -> Outcome {
        self.last_failure.take().map_or(Ok(()), Err)
    }
}

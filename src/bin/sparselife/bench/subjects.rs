//! Reading the patterns to be timed.

use std::path::{Path, PathBuf};

use sparselife::{Control, Pattern, catalog};

use crate::failure::{Failure, Outcome};
use crate::input::{ReadArgs, describe, is_standard_stream};

pub(super) struct Subject {
    pub(super) name: String,
    pub(super) pattern: Pattern,
}

#[derive(Default)]
pub(super) struct Subjects {
    pub(super) patterns: Vec<Subject>,
    /// The errors of bad files. They are reported at the end, where the table cannot hide them.
    pub(super) unreadable: Vec<Failure>,
}

impl Subjects {
    /// The patterns of all `sources`, or with none those of [`catalog::guns`].
    ///
    /// A bad file does not stop the rest. A source that is neither a file nor a pattern does: that is a slip in
    /// the command, and better found before the long wait than after it.
    pub(super) fn load(sources: &[PathBuf], options: &ReadArgs, budget: &Control<'static>) -> Outcome<Self> {
        options.check_rule(sources.first().map(PathBuf::as_path), budget)?;
        let guns: Vec<PathBuf> = catalog::guns().map(PathBuf::from).collect();
        let mut subjects = Self::default();
        for source in if sources.is_empty() { &guns } else { sources } {
            subjects.add(source, options, budget)?;
        }
        if subjects.patterns.is_empty() {
            Failure::all_of(subjects.unreadable.drain(..).map(Err))?;
        }
        Ok(subjects)
    }

    fn add(&mut self, source: &Path, options: &ReadArgs, budget: &Control<'static>) -> Outcome {
        let inputs: Vec<_> = options.load_all(source, budget).collect();
        let has_many = inputs.len() > 1;
        for (input, number) in inputs.into_iter().zip(1..) {
            match input {
                Ok(input) => {
                    let name = match (has_many, input.pattern().name()) {
                        (false, _) => describe(source),
                        (true, None) => format!("{} #{number}", describe(source)),
                        (true, Some(name)) => format!("{} #{number} {name}", describe(source)),
                    };
                    self.patterns.push(Subject { name, pattern: input.loaded.into_pattern() });
                }
                Err(failure) if is_standard_stream(source) || source.symlink_metadata().is_ok() => {
                    self.unreadable.push(failure);
                }
                Err(failure) => return Err(failure),
            }
        }
        Ok(())
    }
}

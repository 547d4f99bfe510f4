//! Reading what is typed, pasted or dropped. There is no folder here, so a rule file must be given before it is named.

use std::time::Duration;

use sparselife::format::{Loaded, Reader};
use sparselife::{Control, Result, Rule};

use crate::Outcome;

/// The worker cannot be asked to stop while it reads or writes.
pub const LONGEST_FILE_JOB: Duration = Duration::from_secs(30);

pub struct Sources {
    reader: Reader,
    /// The worker's one budget, for reading and for all its other work.
    pub budget: Control<'static>,
}

impl Sources {
    pub fn new(budget: Control<'static>) -> Self {
        Self { reader: Reader::new(), budget }
    }

    fn reader(&self) -> Reader {
        self.reader.clone().control(self.budget.clone().time_limit(LONGEST_FILE_JOB))
    }

    /// Reads a PATTERN of the command line, or what would be in its file.
    pub fn text(&self, text: &str, rule: Option<Rule>) -> Result<Loaded> {
        let mut reader = self.reader();
        if let Some(rule) = rule {
            reader = reader.rule(rule);
        }
        // A name is often pasted with its line break.
        let is_one_line = text.trim().lines().count() == 1;
        if !is_one_line {
            return reader.read(text.as_bytes());
        }
        // One line is tried as a name first, and then as cells. If both fail, its punctuation decides which error is shown.
        let is_like_cells = text.contains(['[', '{', ',', '.']) && !text.contains(':');
        reader.load(text.trim()).or_else(|as_name| {
            reader.read(text.as_bytes()).map_err(|as_cells| if is_like_cells { as_cells } else { as_name })
        })
    }

    pub fn file(&self, bytes: &[u8]) -> Result<Loaded> {
        self.reader().read(bytes)
    }

    /// Reads a rule's name, its notation or its whole file.
    pub fn rule(&mut self, text: &str) -> Outcome<Rule> {
        let rule = self.reader.find_rule(text, None)?;
        self.remember(rule);
        Ok(rule)
    }

    /// Lets the name of `rule` be used from now on.
    pub fn remember(&mut self, rule: Rule) {
        if !is_built_in(rule) {
            self.reader = self.reader.clone().known_rule(rule);
        }
    }
}

/// Whether the name of `rule` is enough for any other copy of the page.
pub fn is_built_in(rule: Rule) -> bool {
    rule.to_string().parse().ok() == Some(rule)
}

pub fn warnings(loaded: &Loaded) -> Vec<String> {
    loaded.warnings().iter().map(ToString::to_string).collect()
}

//! The rule that a file names, and the states that its cells may therefore have.
//!
//! A name such as `Langtons-Loops` stands for a rule file. That is looked for in some folders, but the pattern file may
//! also bring it along. In RLE it then comes last, so until the end no such name is refused, and no state.

use super::source::Place;
use crate::limits::{Budget, Buffer, describe_size};
use crate::rule::{LONGEST_RULE_FILE, RuleSources};
use crate::{Error, ErrorKind, Result, Rule};

/// The rule that a reader was told to use.
#[derive(Clone, Debug, Default)]
pub(super) enum Choice {
    /// The pattern's own.
    #[default]
    Own,
    Rule(Rule),
    /// A name that is looked up for each pattern, since the rule's file may come inside the pattern.
    Named(String),
}

impl Choice {
    /// A rule that cannot have a file is read here once, and not again for each pattern of a stream.
    pub(super) fn of_text(text: String) -> Self {
        if !Rule::may_name_file(&text)
            && let Ok(rule) = text.parse()
        {
            return Self::Rule(rule);
        }
        Self::Named(text)
    }
}

#[derive(Debug)]
pub(super) struct Naming<'a> {
    pub(super) rule: Rule,
    /// Whether the user has chosen the rule, so that the file has no say.
    pub(super) is_fixed: bool,
    /// Whether a rule file may come after the cells.
    pub(super) may_end_in_file: bool,
    choice: &'a Choice,
    sources: &'a RuleSources,
    /// The file's own words for its rule, if it has a field for them.
    field: Option<(String, Place)>,
    /// If the file's rule is History or Super and the user's has two states, the number of the file's states.
    dropped_marks: Option<u16>,
    /// Whether a rule file may still replace the rule, and why there is no rule if none does.
    is_open: bool,
    refusal: Option<Error>,
    /// The highest state so far, and where it first came.
    highest: Option<(u8, Place)>,
    /// The rule file that the pattern file has brought, and the line on which it starts.
    file: Buffer,
    first_line: u64,
}

impl<'a> Naming<'a> {
    pub(super) fn new(choice: &'a Choice, sources: &'a RuleSources, budget: &Budget) -> Self {
        let (rule, refusal) = match choice {
            Choice::Own => (Rule::LIFE, None),
            Choice::Rule(rule) => (*rule, None),
            Choice::Named(text) => match sources.find(text) {
                Ok(rule) => (rule, None),
                Err(refusal) => (Rule::LIFE, Some(refusal)),
            },
        };
        Self {
            rule,
            is_fixed: !matches!(choice, Choice::Own),
            may_end_in_file: false,
            choice,
            sources,
            field: None,
            dropped_marks: None,
            is_open: false,
            refusal,
            highest: None,
            file: Buffer::new(budget, "the rule file"),
            first_line: 0,
        }
    }

    /// Whether the format's own field has given the rule, so that comments have no say.
    pub(super) fn has_field(&self) -> bool {
        self.field.is_some()
    }

    /// Notes the format's own field for the rule, without reading it.
    pub(super) fn note_field(&mut self, text: &str, place: Place) {
        self.field = Some((text.into(), place));
    }

    /// Takes the rule that the file names at `place`. An empty name is B3/S23.
    pub(super) fn set(&mut self, text: &str, place: Place) -> Result<()> {
        let may_bring_file = self.may_end_in_file || !self.file.bytes.is_empty();
        let text = match self.choice {
            // The user has named the file's own rule, perhaps with another grid. So read on as if the file had said that.
            Choice::Named(chosen) if may_bring_file && Rule::name_same_file(chosen, text) => {
                self.is_fixed = false;
                self.refusal = None;
                chosen
            }
            _ => text,
        };
        self.note_field(text, place);
        if self.is_fixed {
            self.refusal.take().map_or(Ok(()), Err)?;
            self.dropped_marks = Rule::marks_in(text).filter(|_| self.rule.state_count() == 2);
            return Ok(());
        } else if !self.file.bytes.is_empty() {
            return self.read_file();
        }
        let located = |error: Error| if error.path().is_some() { error } else { place.mark(error) };
        let found = if text.is_empty() { Ok(Rule::LIFE) } else { self.sources.find(text).map_err(located) };
        self.is_open = self.may_end_in_file && Rule::may_name_file(text);
        self.rule = match found {
            Err(refusal) if self.is_open => {
                self.refusal = Some(refusal);
                Rule::LIFE.with_grid(Rule::grid_in(text).map_err(located)?)?
            }
            found => found?,
        };
        Ok(())
    }

    /// The number of states that the cells may have.
    pub(super) fn states(&self) -> u16 {
        if self.is_open { 256 } else { self.dropped_marks.unwrap_or(self.rule.state_count()) }
    }

    /// The `state` of a cell at `place`, unless the rule is known to lack it.
    pub(super) fn admit(&mut self, state: u32, place: Place) -> Option<u8> {
        let state = u8::try_from(state).ok().filter(|&state| u16::from(state) < self.states())?;
        if self.highest.is_none_or(|(highest, _)| state > highest) {
            self.highest = Some((state, place));
        }
        Some(if self.dropped_marks.is_some() { state % 2 } else { state })
    }

    /// A part of the file that the user's rule leaves out.
    pub(super) fn left_out(&self) -> Option<&'static str> {
        if self.dropped_marks.is_some() && self.highest.is_some_and(|(state, _)| state > 1) {
            return Some("the marks of its History or Super states");
        }
        (self.is_fixed && !self.file.bytes.is_empty()).then_some("its rule file")
    }

    /// Adds `text`, which is on `line`, to the rule file.
    pub(super) fn add_to_file(&mut self, text: &str, line: u64) -> Result<()> {
        if self.file.bytes.is_empty() {
            self.first_line = line;
        } else if self.file.bytes.len() + text.len() > LONGEST_RULE_FILE {
            let message = format!("a rule file may have at most {}", describe_size(LONGEST_RULE_FILE as u64));
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        self.file.append(text.as_bytes())?;
        self.file.append(b"\n")
    }

    fn read_file(&mut self) -> Result<()> {
        let Some((heading, place)) = &self.field else {
            let message = "a rule file follows the cells, but their header names no rule";
            return Err(Place::of_line(self.first_line).error(ErrorKind::InvalidRule, message));
        };
        let located = |error: Error| match error.line().zip(error.column()) {
            Some((line, column)) => error.at(self.first_line + line - 1, column),
            None => place.mark(error),
        };
        self.rule =
            Rule::from_file_for(heading, &String::from_utf8_lossy(&self.file.bytes)).map_err(located)?;
        self.file.bytes.clear();
        self.refusal = None;
        Ok(())
    }

    /// The error to report in place of `error`, which was met in the cells of a rule that is not known.
    pub(super) fn first_fault(&mut self, error: Error) -> Error {
        self.refusal.take().filter(|_| self.is_fixed || error.kind() == ErrorKind::Syntax).unwrap_or(error)
    }

    /// Settles the rule once all the text has been read, and checks the states against it.
    pub(super) fn close(&mut self) -> Result<()> {
        if !self.is_fixed && !self.file.bytes.is_empty() {
            self.read_file()?;
        }
        self.refusal.take().map_or(Ok(()), Err)?;
        self.is_open = false;
        match self.highest {
            Some((state, place)) if u16::from(state) >= self.states() => self
                .rule
                .check_state(state)
                .map_err(|error| place.error(ErrorKind::Syntax, error.to_string())),
            _ => Ok(()),
        }
    }
}

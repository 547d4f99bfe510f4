//! A rule file as sections of numbered lines.

use super::{LONGEST_RULE_FILE, RULE_FILE_START};
use crate::error::quoted;
use crate::limits::describe_size;
use crate::{Error, ErrorKind, Result};

/// `text` with each line ending in `\n` alone, and with no other control code, which could steer a terminal.
pub(super) fn cleaned(text: &str) -> Result<String> {
    if text.len() > LONGEST_RULE_FILE {
        let message = format!("a rule file may have at most {}", describe_size(LONGEST_RULE_FILE as u64));
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let is_harmful = |symbol: char| (symbol.is_control() && symbol != '\n') || symbol == '\u{feff}';
    let text = text.replace(is_harmful, " ");
    Ok(text.trim_end().split('\n').flat_map(|line| [line.trim_end(), "\n"]).collect())
}

/// A line without its comment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    number: u64,
}

impl<'a> Line<'a> {
    /// The parts between blanks and commas.
    pub(super) fn words(self) -> impl Iterator<Item = &'a str> + Clone {
        self.text
            .split(|symbol: char| symbol == ',' || symbol.is_whitespace())
            .filter(|word| !word.is_empty())
    }

    /// The value in `name: value` or `name = value`.
    pub(super) fn value_of(self, name: &str) -> Option<&'a str> {
        let (left, value) = self.text.split_once([':', '='])?;
        left.trim().eq_ignore_ascii_case(name).then(|| value.trim())
    }

    /// The number of states in `value`, which is a part of the line.
    pub(super) fn number_of_states(self, value: &str) -> Result<usize> {
        let states = value.parse().ok().filter(|states| (2..=256).contains(states));
        states.ok_or_else(|| self.error_at(value, format!("expected 2 to 256 states, not {}", quoted(value))))
    }

    pub(super) fn error(self, message: impl Into<String>) -> Error {
        self.error_at(self.text.trim_start(), message)
    }

    /// An error at `part`, which is a slice of the line.
    pub(super) fn error_at(self, part: &str, message: impl Into<String>) -> Error {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let column = self.text.get(..offset).map_or(0, |before| before.chars().count()) + 1;
        Error::new(ErrorKind::InvalidRule, message).at(self.number, column as u64)
    }

    pub(super) fn too_large(self, message: impl Into<String>) -> Error {
        Error::new(ErrorKind::TooLarge, message).at(self.number, 1)
    }
}

/// A line that starts with `@`, and those up to the next one that are not empty.
#[derive(Debug)]
pub(super) struct Section<'a> {
    pub(super) heading: Line<'a>,
    pub(super) lines: Vec<Line<'a>>,
}

impl<'a> Section<'a> {
    pub(super) fn title(&self) -> &'a str {
        self.heading.words().next().unwrap_or_default()
    }
}

/// The sections of a [cleaned] text. The first is `@RULE`.
pub(super) fn sections(text: &str) -> Result<Vec<Section<'_>>> {
    let mut sections: Vec<Section<'_>> = Vec::new();
    for (number, text) in (1..).zip(text.lines()) {
        let line = Line { text: text.split('#').next().unwrap_or_default(), number };
        let Some(first_word) = line.words().next() else { continue };
        match sections.last_mut() {
            None if first_word != RULE_FILE_START => {
                return Err(line.error(format!("a rule file starts with @RULE, not {}", quoted(first_word))));
            }
            Some(section) if !first_word.starts_with('@') => section.lines.push(line),
            _ => sections.push(Section { heading: line, lines: Vec::new() }),
        }
    }
    if sections.is_empty() {
        return Err(Line { text: "", number: 1 }.error("the rule file is empty"));
    }
    Ok(sections)
}

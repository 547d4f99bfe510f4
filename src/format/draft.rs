//! The labels and warnings that gather while a file is read.

use super::source::{Place, Source};
use super::{Warning, text};
use crate::limits::Budget;
use crate::quadtree::Tree;
use crate::{Pattern, Rect, Result, Rule};

/// What a byte of a comment costs at the worst moment, as it is gathered, decoded and cleaned.
const BYTES_PER_BYTE: u128 = 8;

/// What a comment costs besides its text: its allocation, and its place in a growing list.
const BYTES_PER_COMMENT: u128 = 96;

/// The rest of a line, cleaned of control codes.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) place: Place,
}

impl Line {
    /// The text after a one-letter tag, as in `#N Glider`. A word such as `#Note` has no tag.
    pub(super) fn tagged(&self, tag: char) -> Option<&str> {
        self.text.strip_prefix(tag).filter(|rest| !rest.starts_with(char::is_alphabetic))
    }

    /// The rule after `tag`. It need not be set off by a space, but `#Remark` names no rule.
    pub(super) fn tagged_rule(&self, tag: char) -> Option<Line> {
        let is_prose = |rest: &str| rest.contains(' ') || rest.chars().all(char::is_lowercase);
        let joined = || self.text.strip_prefix(tag).filter(|rest| !is_prose(rest));
        let text = self.tagged(tag).or_else(joined)?.trim_start();
        let column = self.place.column + (self.text.len() - text.len()) as u64;
        Some(Line { text: text.into(), place: Place { column, ..self.place } })
    }
}

/// Everything about a pattern but its cells.
#[derive(Debug)]
pub(super) struct Draft<'a> {
    pub(super) budget: &'a Budget,
    pub(super) generation: u64,
    /// The extent of a board, dead cells included.
    pub(super) board: Option<Rect>,
    rule: Rule,
    /// Whether the user has chosen the rule, so that the file has no say.
    is_rule_fixed: bool,
    name: String,
    author: String,
    comments: Vec<String>,
    label_bytes: u128,
    warnings: Vec<Warning>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(budget: &'a Budget, rule: Option<Rule>) -> Self {
        Self {
            budget,
            generation: 0,
            board: None,
            rule: rule.unwrap_or_default(),
            is_rule_fixed: rule.is_some(),
            name: String::new(),
            author: String::new(),
            comments: Vec::new(),
            label_bytes: 0,
            warnings: Vec::new(),
        }
    }

    /// Reads to the end of the line, at the cost of the budget.
    pub(super) fn read_line(&mut self, source: &mut Source<'_>) -> Result<Line> {
        let (place, mut bytes) = (source.place(), Vec::new());
        self.label_bytes += BYTES_PER_COMMENT;
        source.pass_while(
            |_| true,
            |piece| {
                self.label_bytes += piece.len() as u128 * BYTES_PER_BYTE;
                self.budget.check(self.label_bytes, "the text of the comments")?;
                bytes.extend_from_slice(piece);
                Ok(())
            },
        )?;
        Ok(Line { text: text::one_line(&text::from_bytes(bytes)), place })
    }

    pub(super) fn rule(&self) -> Rule {
        self.rule
    }

    /// Takes the rule that the file names. An empty name is B3/S23.
    pub(super) fn set_rule(&mut self, line: &Line) -> Result<()> {
        if !self.is_rule_fixed {
            let rule = if line.text.is_empty() { Ok(Rule::LIFE) } else { line.text.parse() };
            self.rule = rule.map_err(|error| line.place.mark(error))?;
        }
        Ok(())
    }

    /// Keeps what follows a `#`: a name (`N`), an author (`O`) or a comment.
    pub(super) fn add_remark(&mut self, line: &Line) {
        let comment = ['C', 'c', 'D', 'N', 'O'].into_iter().find_map(|tag| line.tagged(tag));
        self.add_label(line.tagged('N'), line.tagged('O'), comment.unwrap_or(&line.text));
    }

    /// Keeps a line as the `name` or the `author` that it gives, if that is the first; else as a `comment`.
    pub(super) fn add_label(&mut self, name: Option<&str>, author: Option<&str>, comment: &str) {
        match (name, author) {
            (Some(name), _) if self.name.is_empty() => self.name = name.trim().into(),
            (_, Some(author)) if self.author.is_empty() => self.author = author.trim().into(),
            _ => self.comments.push(comment.strip_prefix(' ').unwrap_or(comment).into()),
        }
    }

    /// Notes a warning, unless one of its kind has been noted.
    pub(super) fn warn(&mut self, warning: Warning) {
        let kind = std::mem::discriminant(&warning);
        if !self.warnings.iter().any(|known| std::mem::discriminant(known) == kind) {
            self.warnings.push(warning);
        }
    }

    /// Labels the cells of `tree` that lie on the rule's grid.
    pub(super) fn finish(mut self, tree: &Tree) -> (Pattern, Vec<Warning>) {
        let kept = tree.cropped(self.rule.grid().rect().into());
        if kept.population() < tree.population() {
            self.warn(Warning::OutsideGrid(tree.population() - kept.population()));
        }
        let pattern = Pattern::new().with_tree(kept).with_rule(self.rule).with_generation(self.generation);
        (pattern.with_name(self.name).with_author(self.author).with_comments(self.comments), self.warnings)
    }
}

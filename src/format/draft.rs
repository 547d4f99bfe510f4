//! The labels and warnings that gather while a file is read.

use super::rle::default_position;
use super::source::{Place, Source};
use super::states::States;
use super::text::{self, Buffer};
use super::{BoardStyle, Format, Loaded, Warning, prose};
use crate::limits::{Budget, Claim};
use crate::pattern::Comments;
use crate::quadtree::Tree;
use crate::{Control, Grid, Pattern, Rect, Result, Rule};

/// The rest of a line, cleaned of control codes.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) place: Place,
    /// For the text, and for one copy of it.
    claim: Claim,
}

impl Line {
    /// The text after a one-letter tag, as in `#N Glider`. A word such as `#Note` has no tag.
    pub(super) fn tagged(&self, tag: char) -> Option<&str> {
        self.text.strip_prefix(tag).filter(|rest| !rest.starts_with(char::is_alphabetic))
    }

    /// The text without any of the tags of a name, an author or a comment.
    pub(super) fn untagged(&self) -> &str {
        ['C', 'c', 'D', 'N', 'O'].into_iter().find_map(|tag| self.tagged(tag)).unwrap_or(&self.text)
    }

    /// The rule after `tag`. It need not be set off by a space, but `#Remark` names no rule.
    pub(super) fn tagged_rule(&self, tag: char) -> Option<Line> {
        let is_prose = |rest: &str| rest.contains(' ') || rest.chars().all(char::is_lowercase);
        let joined = || self.text.strip_prefix(tag).filter(|rest| !is_prose(rest));
        let text = self.tagged(tag).or_else(joined)?.trim_start();
        let column = self.place.column + (self.text.len() - text.len()) as u64;
        let mut claim = Claim::new(self.claim.budget());
        claim.insist(text.len() as u64);
        Some(Line { text: text.into(), place: Place { column, ..self.place }, claim })
    }
}

/// Everything about a pattern but its cells.
#[derive(Debug)]
pub(super) struct Draft<'a> {
    pub(super) budget: &'a Budget,
    pub(super) control: &'a Control<'static>,
    pub(super) generation: u64,
    /// The extent of a board, dead cells included.
    pub(super) board: Option<Rect>,
    /// Whether the cells have no position of their own, as those of an apgcode have not.
    pub(super) is_unplaced: bool,
    /// How a board was written, unless that was as JSON.
    pub(super) style: Option<BoardStyle>,
    pub(super) states: States,
    rule: Rule,
    /// Whether the user has chosen the rule, so that the file has no say.
    pub(super) is_rule_fixed: bool,
    pub(super) name: String,
    author: String,
    comments: Comments,
    /// Whether the comments so far have left a LifeViewer script open, with `[[`.
    is_in_script: bool,
    warnings: Vec<Warning>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(budget: &'a Budget, control: &'a Control<'static>, rule: Option<Rule>) -> Self {
        Self {
            budget,
            control,
            generation: 0,
            board: None,
            is_unplaced: false,
            style: None,
            states: States::Two,
            rule: rule.unwrap_or_default(),
            is_rule_fixed: rule.is_some(),
            name: String::new(),
            author: String::new(),
            comments: Comments::new(budget),
            is_in_script: false,
            warnings: Vec::new(),
        }
    }

    /// Reads to the end of the line, which may be of any length that fits the budget.
    pub(super) fn read_line(&self, source: &mut Source<'_>) -> Result<Line> {
        let place = source.place();
        let mut buffer = Buffer::new(self.budget, "the text of the comments");
        buffer.read_line(source)?;
        // Cleaning makes one copy, and keeping the comment another.
        let (text, claim) = buffer.into_text(2)?;
        Ok(Line { text: text::one_line(&text), place, claim })
    }

    pub(super) fn rule(&self) -> Rule {
        self.rule
    }

    /// Takes the rule that the file names. An empty name is B3/S23.
    pub(super) fn set_rule(&mut self, line: &Line) -> Result<()> {
        self.states = States::of_rule(&line.text);
        if !self.is_rule_fixed {
            let rule = if line.text.is_empty() { Ok(Rule::LIFE) } else { Rule::from_file(&line.text) };
            self.rule = rule.map_err(|error| line.place.mark(error))?;
        }
        Ok(())
    }

    /// Takes the rule from a title or a comment, if it gives one.
    pub(super) fn take_rule_from_prose(&mut self, text: &str, place: Place) -> Result<()> {
        if let Some(rule) = prose::rule_in(text).filter(|_| !self.is_rule_fixed) {
            self.rule = Rule::from_file(&rule).map_err(|error| place.mark(error))?;
        }
        Ok(())
    }

    /// Takes the grid that the file names apart from its rule.
    pub(super) fn set_grid(&mut self, grid: Grid) -> Result<()> {
        if !self.is_rule_fixed {
            self.rule = self.rule.with_grid(grid)?;
        }
        Ok(())
    }

    /// Keeps what follows a `#`: a name (`N`), an author (`O`) or a comment.
    pub(super) fn add_remark(&mut self, line: &Line) -> Result<()> {
        self.add_label(line.tagged('N'), line.tagged('O'), line.untagged())
    }

    /// Keeps a line as the `name` or the `author` that it gives, if that is the first; else as a `comment`.
    pub(super) fn add_label(
        &mut self,
        name: Option<&str>,
        author: Option<&str>,
        comment: &str,
    ) -> Result<()> {
        match (name, author) {
            (Some(name), _) if self.name.is_empty() => self.name = name.trim().into(),
            (_, Some(author)) if self.author.is_empty() => self.author = author.trim().into(),
            _ => self.add_comment(comment)?,
        }
        Ok(())
    }

    pub(super) fn add_comment(&mut self, comment: &str) -> Result<()> {
        for word in comment.split_whitespace() {
            match word {
                "[[" => self.is_in_script = true,
                "]]" => self.is_in_script = false,
                "PASTE" if self.is_in_script => self.warn(Warning::PasteIgnored),
                _ => {}
            }
        }
        self.comments.push(comment.strip_prefix(' ').unwrap_or(comment).into())
    }

    /// Notes a warning, unless one of its kind has been noted.
    pub(super) fn warn(&mut self, warning: Warning) {
        let kind = std::mem::discriminant(&warning);
        if !self.warnings.iter().any(|known| std::mem::discriminant(known) == kind) {
            self.warnings.push(warning);
        }
    }

    /// Labels the cells of `tree` that lie on the rule's grid.
    pub(super) fn finish(mut self, mut tree: Tree, format: Format) -> Result<Loaded> {
        let grid = self.rule.grid();
        // What has no position starts at (0, 0), which is the middle of a grid. If it does not fit there, it
        // is placed as RLE of its size would be.
        let unplaced = tree.bounds().filter(|_| self.is_unplaced).map(|bounds| bounds.to_rect());
        if let Some(extent) = self.board.or(unplaced).filter(|&extent| !grid.rect().contains_rect(extent)) {
            let corner = default_position(grid, (extent.width, extent.height));
            tree = tree.shifted((corner.x - extent.x).into(), (corner.y - extent.y).into());
            self.board = self.board.map(|board| Rect { x: corner.x, y: corner.y, ..board });
        }
        let kept = tree.cropped_within(grid.rect().into(), self.budget)?;
        if kept.population() < tree.population() {
            self.warn(Warning::OutsideGrid(tree.population() - kept.population()));
        }
        let pattern = Pattern::new()
            .with_tree(kept)
            .with_rule(self.rule)
            .with_generation(self.generation)
            .with_name(self.name)
            .with_author(self.author)
            .with_counted_comments(self.comments);
        Ok(Loaded { pattern, format, board: self.board, style: self.style, warnings: self.warnings })
    }
}

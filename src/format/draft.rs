//! The labels and warnings that gather while a file is read.

use super::naming::{Choice, Naming};
use super::settings::Settings;
use super::source::{Place, Source};
use super::text;
use super::{BoardStyle, Format, Loaded, Warning};
use crate::limits::Buffer;
use crate::limits::{Budget, Claim};
use crate::pattern::Comments;
use crate::quadtree::Tree;
use crate::rule::RuleSources;
use crate::{Control, Error, ErrorKind, Grid, Pattern, Rect, Result, Rule};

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
    pub(super) naming: Naming<'a>,
    /// What the titles, the comments and the code round the cells have said.
    pub(super) settings: Settings,
    /// Whether the text is in no fixed format, so that all its words may be about the board.
    pub(super) is_typed: bool,
    pub(super) allows_cells_outside_grid: bool,
    /// A part of the text that the pattern does not keep.
    pub(super) left_out: Option<&'static str>,
    pub(super) name: String,
    author: String,
    comments: Comments,
    /// Whether the comments so far have left a LifeViewer script open, with `[[`.
    is_in_script: bool,
    /// Whether the comments are those that a program has saved with its cells. It ran no script in them.
    pub(super) are_comments_saved: bool,
    warnings: Vec<Warning>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(
        budget: &'a Budget,
        control: &'a Control<'static>,
        rule: &'a Choice,
        sources: &'a RuleSources,
    ) -> Self {
        Self {
            budget,
            control,
            generation: 0,
            board: None,
            is_unplaced: false,
            style: None,
            naming: Naming::new(rule, sources, budget),
            settings: Settings::default(),
            is_typed: false,
            allows_cells_outside_grid: false,
            left_out: None,
            are_comments_saved: false,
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
        source.append_line(&mut buffer)?;
        // Cleaning makes one copy, and keeping the comment another.
        let (text, claim) = buffer.into_text(2)?;
        Ok(Line { text: text::one_line(&text), place, claim })
    }

    pub(super) fn rule(&self) -> Rule {
        self.naming.rule
    }

    /// Takes the rule that the file names. An empty name is B3/S23.
    pub(super) fn set_rule(&mut self, line: &Line) -> Result<()> {
        self.naming.set(&line.text, line.place)
    }

    /// Takes the grid that the file names apart from its rule.
    pub(super) fn set_grid(&mut self, grid: Grid) -> Result<()> {
        self.naming.rule = self.naming.rule.with_grid(grid)?;
        Ok(())
    }

    /// Keeps what follows a `#`: a name (`N`), an author (`O`) or a comment.
    pub(super) fn add_remark(&mut self, line: &Line) -> Result<()> {
        self.add_label(line.tagged('N'), line.tagged('O'), line.untagged(), line.place)
    }

    /// Keeps a line as the `name` or the `author` that it gives, if that is the first; else as a `comment`.
    pub(super) fn add_label(
        &mut self,
        name: Option<&str>,
        author: Option<&str>,
        comment: &str,
        place: Place,
    ) -> Result<()> {
        match (name, author) {
            (Some(name), _) if self.name.is_empty() => self.name = name.trim().into(),
            (_, Some(author)) if self.author.is_empty() => self.author = author.trim().into(),
            _ => self.add_comment(comment, place)?,
        }
        Ok(())
    }

    /// Keeps a comment, and takes in what it says about the cells.
    pub(super) fn add_comment(&mut self, comment: &str, place: Place) -> Result<()> {
        for word in comment.split_whitespace() {
            self.is_in_script |= word.starts_with("[[");
            if self.is_in_script && ["PASTE", "RANDOMIZE"].contains(&word.trim_matches(['[', ']'])) {
                if !self.are_comments_saved {
                    let message = "the LifeViewer script adds cells, and scripts are not run; \
                                   remove it, or save the pattern with those cells in it";
                    return Err(place.error(ErrorKind::Unsupported, message));
                }
                self.warn(Warning::PasteIgnored);
            }
            self.is_in_script &= !word.ends_with("]]");
        }
        // A writer that gives the rule a line of its own sets each comment off with a space.
        let is_set_off = comment.starts_with(' ');
        if !self.naming.has_field() || !is_set_off {
            let earlier_change = self.settings.changed_cells.take();
            self.settings.read_line(comment, place);
            // A saved comment such as `mirrored: yes` tells what has been done to the cells, and asks for nothing.
            if earlier_change.is_some() || (self.are_comments_saved && is_set_off) {
                self.settings.changed_cells = earlier_change;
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

    /// Obeys or refuses what the words round the cells have said.
    fn apply_settings(&mut self, format: Format) -> Result<()> {
        let Settings { rule, edges, changed_cells } = std::mem::take(&mut self.settings);
        if self.naming.has_field() && format != Format::Plaintext {
            return Ok(());
        }
        // The comments of a pattern file may speak of any rule, but the words above a typed board are about it.
        let is_typed = self.is_typed;
        if !self.naming.is_fixed {
            self.naming.rule =
                if is_typed { rule.undoubted() } else { rule.stated() }?.unwrap_or(self.naming.rule);
        }
        if !is_typed && format != Format::Plaintext {
            return Ok(());
        }
        changed_cells.map_or(Ok(()), Err)?;
        let has_grid = self.naming.rule.grid() != Grid::Unbounded;
        let Some(edges) = if is_typed && !has_grid { edges.undoubted() } else { edges.stated() }?.flatten()
        else {
            return Ok(());
        };
        if has_grid && (self.naming.is_fixed || edges == self.naming.rule.grid().edges()) {
            return Ok(());
        }
        let Some(board) = self.board.filter(|board| !board.is_empty() && !has_grid) else {
            let message = "the text states edges, but its cells have no size, or its rule has other edges";
            return Err(Error::new(ErrorKind::InvalidBoard, message));
        };
        let grid = edges.grid(board.width, board.height);
        self.naming.rule = self.naming.rule.with_grid(grid)?;
        Ok(())
    }

    /// Labels the cells of `tree`, which must lie on the rule's grid.
    pub(super) fn finish(mut self, mut tree: Tree, format: Format) -> Result<Loaded> {
        self.naming.close()?;
        self.left_out = self.left_out.or(self.naming.left_out());
        self.apply_settings(format)?;
        let grid = self.naming.rule.grid();
        // What has no position starts at (0, 0), which is the middle of a grid. If it does not fit there, it
        // is placed as RLE of its size would be.
        let unplaced = tree.bounds().filter(|_| self.is_unplaced).map(|bounds| bounds.to_rect());
        if let Some(extent) = self.board.or(unplaced).filter(|&extent| !grid.rect().contains_rect(extent)) {
            let corner = grid.default_position((extent.width, extent.height));
            tree = tree.shifted((corner.x - extent.x).into(), (corner.y - extent.y).into());
            self.board = self.board.map(|board| Rect { x: corner.x, y: corner.y, ..board });
        }
        let pattern = Pattern::new()
            .with_tree(tree)
            .with_rule(self.naming.rule)
            .with_generation(self.generation)
            .with_name(self.name)
            .with_author(self.author)
            .with_counted_comments(self.comments);
        if !self.allows_cells_outside_grid {
            pattern.check_on_grid()?;
        }
        let Self { board, style, left_out, warnings, .. } = self;
        Ok(Loaded { format, board, style, left_out, warnings, ..pattern.into() })
    }
}

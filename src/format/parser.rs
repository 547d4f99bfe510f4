//! Reading one pattern from a source, with the module of its format.

use std::io::Read;

use super::built_in::Entry;
use super::detect::{Form, detect};
use super::draft::Draft;
use super::naming::Choice;
use super::source::{self, Source, Window};
use super::{Format, Loaded, Warning, apgcode, life, macrocell, mcell, plaintext, rle, typed};
use crate::limits::Budget;
use crate::quadtree::Tree;
use crate::rule::RuleSources;
use crate::{Control, Error, Pattern, Rect, Result, Rule};

/// The options of a [`Reader`](super::Reader).
#[derive(Clone, Debug)]
pub(super) struct Parser {
    pub(super) max_text: u64,
    pub(super) control: Control<'static>,
    pub(super) rule: Choice,
    pub(super) rule_sources: RuleSources,
    pub(super) allows_cells_outside_grid: bool,
}

impl Parser {
    pub(super) fn source<R: Read>(&self, input: R) -> Result<Window<impl Read + use<R>>> {
        source::open(input, self.max_text, &self.control)
    }

    /// Reads a text that should have only one pattern.
    pub(super) fn read_only(&self, source: &mut Source<'_>) -> Result<Loaded> {
        let form = detect(source)?;
        let mut loaded = self.read_one(form, source)??;
        loaded.warnings.extend(check_end(form, source)?);
        source.finish()?;
        source.check_length()?;
        Ok(loaded)
    }

    /// Reads a pattern, and stops where another could start.
    ///
    /// The outer error has left `source` inside the pattern. The inner one was found after its end.
    pub(super) fn read_one(&self, form: Form, source: &mut Source<'_>) -> Result<Result<Loaded>> {
        let budget = self.control.budget();
        let mut draft = self.draft(&budget);
        let (format, tree) =
            parse(form, source, &mut draft).map_err(|error| draft.naming.first_fault(error))?;
        source.check_length()?;
        Ok(draft.finish(tree, format))
    }

    /// Reads a pattern of the catalog. Nobody has chosen its position, so it may be moved to fit a bounded grid.
    pub(super) fn read_built_in(&self, name: &str) -> Result<Loaded> {
        let entry = Entry::called(name).map_err(|error| {
            Error::new(error.kind(), format!("no such file, and an {error}")).in_file(name.as_ref())
        })?;
        let pattern = entry.pattern()?;
        let budget = self.control.budget();
        let mut draft = self.draft(&budget);
        draft.is_unplaced = true;
        let placed = draft.finish(pattern.tree().clone(), Format::Rle)?;
        let pattern = pattern.with_rule(placed.pattern.rule()).with_tree(placed.pattern.tree().clone());
        Ok(Loaded { pattern, ..placed })
    }

    /// Treats the cells of `pattern`, which may fill a `board`, as if they had been read.
    pub(super) fn accept(&self, pattern: &Pattern, board: Option<Rect>) -> Result<Loaded> {
        let budget = self.control.budget();
        let mut draft = self.draft(&budget);
        draft.board = board;
        draft.generation = pattern.generation();
        draft.finish(pattern.tree().clone(), Format::Rle)
    }

    /// The rule for cells that name none.
    pub(super) fn chosen_rule(&self) -> Rule {
        self.draft(&self.control.budget()).rule()
    }

    fn draft<'a>(&'a self, budget: &'a Budget) -> Draft<'a> {
        let mut draft = Draft::new(budget, &self.control, &self.rule, &self.rule_sources);
        draft.allows_cells_outside_grid = self.allows_cells_outside_grid;
        draft
    }
}

/// Reads the cells, and tells which format they were in.
fn parse(form: Form, source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<(Format, Tree)> {
    let Form::Known(format) = form else { return typed::read_rows(source, draft) };
    let tree = match format {
        Format::Board => return typed::read_brackets(source, draft),
        Format::Rle => rle::read(source, draft),
        Format::Macrocell => macrocell::read(source, draft),
        Format::Plaintext => plaintext::read(source, draft),
        Format::Life105 => life::read_blocks(source, draft),
        Format::Life106 => life::read_coordinates(source, draft),
        Format::Apgcode => apgcode::read(source, draft),
        Format::MCell => mcell::read(source, draft),
    };
    Ok((format, tree?))
}

/// Looks at what follows the only pattern that was asked for.
fn check_end(form: Form, source: &mut Source<'_>) -> Result<Option<Warning>> {
    if source.skip_whitespace()?.is_none() {
        return Ok(None);
    }
    match form {
        Form::Known(Format::Board) if !is_another_board(source)? => {
            Err(source.unexpected("nothing after the board"))
        }
        Form::Known(Format::Apgcode) => Err(source.unexpected("one apgcode")),
        _ => Ok(Some(Warning::MorePatterns(source.place().line))),
    }
}

/// Whether what follows a board is the answer to an exercise, or lies outside its fence. Anything else may be
/// code that changes the first one.
fn is_another_board(source: &mut Source<'_>) -> Result<bool> {
    Ok(typed::is_expected_output(source)? || source.fence_marks > 1)
}

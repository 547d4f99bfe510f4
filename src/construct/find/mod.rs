//! Finding an object in a pattern, and removing or replacing it.
//!
//! The object's phases and orientations are its [`forms`]. A [`walk`] over the pattern's tree gives their [`hits`].

mod forms;
mod hits;
mod walk;

use forms::Form;
use hits::Hits;

use super::combine::Combined;
use super::invalid;
use crate::digits::grouped;
use crate::geometry::Area;
use crate::limits::Claim;
use crate::{
    Cell, Control, Edges, Error, ErrorKind, Orientation, Pattern, Placement, Rect, Result, SetOperation,
};

/// Finds each set of cells in `pattern` that is `object`, in any orientation and phase, and has no live cell next to it.
///
/// The object may be any pattern, and runs under the rule of `pattern`. If it does not repeat within 16,384 generations it
/// has only the phase that is given. Parts of the pattern that are equal are searched once, so its population hardly matters.
///
/// ```
/// use sparselife::{Control, catalog, construct};
///
/// let stream = catalog::get("gosper-gun")?.advanced(30_000_000_000)?;
/// let gliders = construct::find(&catalog::get("glider")?, &stream, Control::new())?;
/// assert_eq!(gliders.count(), 1_000_000_000);
/// assert_eq!(gliders.removed()?, catalog::get("gosper-gun")?);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If the object is empty, or has more than 2^20 cells in all its phases; if [`objects`](crate::analysis::objects) does not
/// take the rule; or if `control` stops the work. The result keeps to `control` too.
pub fn find<'a>(object: &Pattern, pattern: &Pattern, control: Control<'a>) -> Result<Found<'a>> {
    let plain = pattern.for_two_states("finding an object")?;
    let rule = plain.rule();
    rule.check_has_objects("finding an object")?;
    plain.check_on_grid()?;
    let object = object.clone().with_rule(rule.without_grid()).with_generation(0);
    if object.is_empty() {
        return Err(invalid("the object has no live cell, so there is nothing to find"));
    }

    let budget = control.budget();
    let control = control.with_budget(&budget);
    let mut claim = Claim::new(&budget);
    let mut forms = forms::of(&object, &mut claim, &control)?;
    let hits = if rule.grid().edges() == Edges::Torus {
        // A larger form would lie on itself.
        let grid = rule.grid().rect();
        forms.retain(|form| form.bounds.width <= grid.width && form.bounds.height <= grid.height);
        walk::search(with_copies(&plain, &forms, &control)?.tree(), grid.into(), &forms, &control)?
    } else {
        walk::search(plain.tree(), Area::EVERYWHERE.grown(1 << 100), &forms, &control)?
    };
    Ok(Found { pattern: pattern.clone(), forms, hits, control, _claim: claim })
}

/// A pattern on a torus, with as much of its copies beyond the edges as a form can reach.
fn with_copies(pattern: &Pattern, forms: &[Form], control: &Control<'_>) -> Result<Pattern> {
    let grid = pattern.rule().grid();
    let reach = forms.iter().map(|form| Area::from(form.bounds).longer_side()).max().unwrap_or(0);
    let seen = Area::from(grid.rect()).grown(reach);
    let (width, height) = grid.size();
    let mut all = pattern.clone();
    for lap in Cell::default().neighbours() {
        let copy = pattern
            .tree()
            .shifted(i128::from(lap.x) * i128::from(width), i128::from(lap.y) * i128::from(height));
        let copy = pattern.with_tree(copy.cropped_within(seen, &control.budget())?);
        all = all.combined(SetOperation::Union, &copy, control.clone())?;
    }
    Ok(all)
}

/// The result of [`find`].
#[derive(Debug)]
pub struct Found<'a> {
    pattern: Pattern,
    forms: Vec<Form>,
    hits: Hits,
    control: Control<'a>,
    _claim: Claim,
}

/// One place at which an object is: advanced by `phase`, turned to `orientation`, and moved to `bounds`.
///
/// If several of those give the same cells, it has the first of [`Orientation::ALL`], and then the least phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Match {
    /// The least rectangle that holds its cells. Across the seam of a torus it reaches beyond the grid.
    pub bounds: Rect,
    /// How the object is turned.
    pub orientation: Orientation,
    /// The generations by which the object is advanced.
    pub phase: u64,
}

impl Found<'_> {
    /// The number of matches. They are counted without being listed.
    pub fn count(&self) -> u128 {
        self.hits.count()
    }

    /// The matches, in the reading order of their bounds.
    ///
    /// # Errors
    ///
    /// If the list does not fit the memory budget, or the control stops the work. Under a hexagonal rule, also if a match is
    /// turned in a way that is no [`Orientation`].
    pub fn matches(&self) -> Result<Vec<Match>> {
        let what = format!("a list of {} matches", grouped(self.count()));
        self.control.budget().check(self.count().saturating_mul(size_of::<Match>() as u128), &what)?;
        let mut matches = Vec::new();
        let length = usize::try_from(self.count()).unwrap_or(usize::MAX);
        matches.try_reserve_exact(length).map_err(|_| Error::refused_by_system())?;
        self.hits.for_each(&mut |anchor, form| {
            let Form { bounds, phase, .. } = self.forms[form];
            let orientation = self.orientation_of(&self.forms[form])?;
            let bounds = Rect { x: anchor.x + bounds.x, y: anchor.y + bounds.y, ..bounds };
            matches.push(Match { bounds, orientation, phase });
            self.control.check_now_and_then(matches.len() as u64)
        })?;
        matches.sort_by_key(|found| found.bounds.top_left());
        Ok(matches)
    }

    /// The cells of all the matches, under the labels of the pattern.
    ///
    /// # Errors
    ///
    /// If the control stops the work.
    pub fn matched(&self) -> Result<Pattern> {
        let cells = self.stamp_each(|form| Ok(form.cells()))?.pattern;
        self.pattern.combined(SetOperation::Intersection, &cells, self.control.clone())
    }

    /// The pattern without the matches.
    ///
    /// # Errors
    ///
    /// If the control stops the work.
    pub fn removed(&self) -> Result<Pattern> {
        self.pattern.combined(SetOperation::Difference, &self.matched()?, self.control.clone())
    }

    /// The pattern with `other` in the place of each match, advanced, turned and moved as the object was. So `other` should
    /// lie where it is wanted beside the object as that was given.
    ///
    /// # Errors
    ///
    /// If a replacement would share a cell with another, or with the rest of the pattern; the error has that
    /// [cell](Error::cell). Also if it would leave the grid, and as for [`matches`](Self::matches).
    pub fn replaced(&self, other: &Pattern) -> Result<Pattern> {
        let other = other.clone().with_rule(self.pattern.rule().without_grid()).with_generation(0);
        let mut result = self.stamp_each(|form| {
            let narrowed =
                |cells: i128| i64::try_from(-cells).map_err(|_| Error::outside_plane("the replacement"));
            let shift = (narrowed(form.anchor.0)?, narrowed(form.anchor.1)?);
            other.advanced_with(form.phase, self.control.clone())?.placed(Placement {
                generations: 0,
                orientation: self.orientation_of(form)?,
                shift,
            })
        })?;
        let replacements = std::mem::replace(&mut result.pattern, self.removed()?);
        result.add(&replacements, &self.control)?;
        let Some(cell) = result.overlap.cells().next() else { return Ok(result.pattern) };
        let count = grouped(result.overlap.population());
        let message =
            format!("a replacement would overlap its neighbours at {cell} (shared cells in all: {count})");
        Err(Error::new(ErrorKind::InvalidArgument, message).at_cell(cell))
    }

    fn orientation_of(&self, form: &Form) -> Result<Orientation> {
        form.orientation.ok_or_else(|| {
            let message = format!(
                "under the hexagonal rule {} some matches are turned by 60 or 120 degrees, which no orientation \
                 describes; they can be counted, removed or saved, but not listed or replaced",
                self.pattern.rule()
            );
            Error::new(ErrorKind::Unsupported, message)
        })
    }

    /// Puts the `stamp` of a form at each of that form's anchors, with its cell (0, 0) on the anchor.
    fn stamp_each(&self, stamp: impl Fn(&Form) -> Result<Pattern>) -> Result<Combined> {
        let blank = Pattern::new().with_rule(self.pattern.rule());
        let mut all = Combined::onto(blank.clone());
        for (number, form) in self.forms.iter().enumerate().filter(|&(number, _)| self.hits.has_form(number))
        {
            let anchors = blank.with_tree(self.hits.anchors(number, &self.control.budget())?);
            let stamp = stamp(form)?.with_rule(blank.rule());
            // Either can be moved to each cell of the other, so take the fewer moves. Only the stamp can have marks.
            let is_stamp_moved = anchors.population() <= stamp.population() || stamp.tree().has_states();
            let (moved, moves) = if is_stamp_moved { (stamp, anchors) } else { (anchors, stamp) };
            let copies = moves.cells().map(|by| moved.shifted(by.x, by.y)?.wrapped());
            all.add_many(copies, &self.control)?;
        }
        Ok(all)
    }
}

//! Set operations on two trees.
//!
//! One tree, the *base*, keeps its grid. The other is [recut](Recut) to that grid, and both are walked
//! from a frame that covers them. The walk turns back wherever an empty side decides the result.

use super::{EMPTY, Id, LEAF_LEVEL, Nodes, Piece, Recut, Square, Tree, TreeBuilder};
use crate::limits::{Budget, Memo};
use crate::{Control, Result};

/// A set operation, as the cells that it keeps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Keep {
    pub(crate) left_only: bool,
    pub(crate) both: bool,
    pub(crate) right_only: bool,
}

impl Keep {
    pub(crate) const ALL: Keep = Keep { left_only: true, both: true, right_only: true };
    pub(crate) const BOTH: Keep = Keep { left_only: false, both: true, right_only: false };
    pub(crate) const LEFT_ONLY: Keep = Keep { left_only: true, both: false, right_only: false };

    /// The operation that gives the same result when its sides change places.
    pub(super) fn swapped(self) -> Keep {
        Keep { left_only: self.right_only, both: self.both, right_only: self.left_only }
    }

    fn row(self, left: u16, right: u16) -> u16 {
        let cells_if = |is_kept: bool, cells: u16| if is_kept { cells } else { 0 };
        cells_if(self.left_only, left & !right)
            | cells_if(self.both, left & right)
            | cells_if(self.right_only, right & !left)
    }
}

impl Tree {
    /// The result of a set operation, in a new store that counts against `budget`.
    pub(crate) fn combined(
        &self,
        other: &Tree,
        keep: Keep,
        budget: &Budget,
        control: &Control<'_>,
    ) -> Result<Tree> {
        if self.has_states() || other.has_states() {
            return self.combined_states(other, keep, budget, control);
        }
        // Recutting makes new squares, so the smaller tree is the one to recut.
        if self.distinct_squares() < other.distinct_squares() {
            return other.combined(self, keep.swapped(), budget, control);
        }
        let mut builder = TreeBuilder::new(budget);
        let merged = merge(Base::Elsewhere(self), self.root, other, keep, &mut builder, control)?;
        builder.try_finish(merged.root)
    }
}

/// Where the squares of the base are stored.
#[derive(Clone, Copy)]
pub(super) enum Base<'a> {
    Elsewhere(&'a Tree),
    /// In the builder of the result, so that those that do not change need not be copied.
    InBuilder,
}

pub(super) struct Merged {
    pub(super) root: Square,
    /// How many squares were worked out. Each adds at most one to the builder, and replaces at most one.
    pub(super) work: usize,
}

/// Adds to `builder` the result of an operation whose left side is the base.
pub(super) fn merge(
    base: Base<'_>,
    base_root: Square,
    other: &Tree,
    keep: Keep,
    builder: &mut TreeBuilder,
    control: &Control<'_>,
) -> Result<Merged> {
    let frame = frame_around(base_root, other);
    let other = Recut::new(other, frame);
    let known = Memo::new(builder.budget());
    let mut merger = Merger {
        base,
        base_root,
        frame,
        other,
        keep,
        builder,
        known,
        work: 0,
        control: control.stops_only(),
    };
    let id = merger.merge(base_root.id, other.root())?;
    Ok(Merged { root: Square { id, ..frame }, work: merger.work })
}

/// Doubles `frame` until it covers the cells of `other`, each time towards the side where more is missing.
fn frame_around(mut frame: Square, other: &Tree) -> Square {
    let Some(bounds) = other.bounds else { return frame };
    while !frame.area().covers(bounds) {
        let area = frame.area();
        let side = 1 << frame.level;
        if area.left - bounds.left > bounds.right - area.right {
            frame.x -= side;
        }
        if area.top - bounds.top > bounds.bottom - area.bottom {
            frame.y -= side;
        }
        frame.level += 1;
    }
    frame
}

struct Merger<'a> {
    base: Base<'a>,
    base_root: Square,
    frame: Square,
    other: Recut<'a>,
    keep: Keep,
    builder: &'a mut TreeBuilder,
    known: Memo<(Id, Piece), Id>,
    work: usize,
    control: Control<'static>,
}

impl Merger<'_> {
    /// Combines a square of the base with the piece at the same place. Above the level of the base's
    /// root, the root's id stands for the square that contains it.
    fn merge(&mut self, id: Id, piece: Piece) -> Result<Id> {
        if let Some(result) = self.obvious_result(id, piece) {
            return Ok(result);
        }
        self.control.check_now_and_then(self.work as u64)?;
        if piece.level == LEAF_LEVEL {
            self.work += 1;
            let left = match self.base {
                Base::Elsewhere(tree) => tree.leaf(id),
                Base::InBuilder => self.builder.leaf(id),
            };
            let right = self.other.leaf(piece);
            return self.builder.add_leaf(std::array::from_fn(|y| self.keep.row(left[y], right[y])));
        }
        if let Some(result) = self.known.get(&(id, piece)) {
            return Ok(result);
        }
        self.work += 1;
        let mut children = self.base_children(id, piece.level);
        for (child, quadrant) in children.iter_mut().zip(self.other.quadrants(piece)) {
            *child = self.merge(*child, quadrant)?;
        }
        let result = self.builder.join(children)?;
        self.known.insert((id, piece), result)?;
        Ok(result)
    }

    /// The result, if an empty side decides it.
    fn obvious_result(&self, id: Id, piece: Piece) -> Option<Id> {
        if id == EMPTY {
            return (piece.is_surely_empty() || !self.keep.right_only).then_some(EMPTY);
        }
        if !piece.is_surely_empty() {
            return None;
        }
        if !self.keep.left_only {
            return Some(EMPTY);
        }
        let is_in_builder = matches!(self.base, Base::InBuilder) && piece.level <= self.base_root.level;
        is_in_builder.then_some(id)
    }

    fn base_children(&self, id: Id, level: u32) -> [Id; 4] {
        if level > self.base_root.level {
            let column = (self.base_root.x - self.frame.x) >> (level - 1) & 1;
            let row = (self.base_root.y - self.frame.y) >> (level - 1) & 1;
            let mut children = [EMPTY; 4];
            children[(row * 2 + column) as usize] = id;
            return children;
        }
        match self.base {
            Base::Elsewhere(tree) => tree.children(id),
            Base::InBuilder => self.builder.children(id),
        }
    }
}

//! Building patterns from patterns: moving, turning, cropping and the set operations.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use super::taken_by;
use crate::geometry::Area;
use crate::limits::{Budget, unbudgeted};
use crate::names::names;
use crate::quadtree::{Keep, Tree};
use crate::rule::Isometry;
use crate::{Cell, Control, Edges, Error, ErrorKind, Pattern, Rect, Result, Rule};

/// The eight rotations and reflections. Each leaves the cell (0, 0) in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// No change.
    #[default]
    Identity,
    /// A quarter turn clockwise: (x, y) becomes (−y, x).
    Rotate90,
    /// A half turn: (x, y) becomes (−x, −y).
    Rotate180,
    /// A quarter turn anticlockwise: (x, y) becomes (y, −x).
    Rotate270,
    /// Left and right change places: (x, y) becomes (−x, y).
    FlipLeftRight,
    /// Top and bottom change places: (x, y) becomes (x, −y).
    FlipTopBottom,
    /// The reflection in the diagonal from the top left: (x, y) becomes (y, x).
    Transpose,
    /// The reflection in the other diagonal: (x, y) becomes (−y, −x).
    AntiTranspose,
}

impl Orientation {
    /// All eight, the identity first.
    pub const ALL: [Orientation; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipLeftRight,
        Self::FlipTopBottom,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Whether x and y are exchanged, and then whether each is negated.
    pub(crate) fn parts(self) -> (bool, bool, bool) {
        match self {
            Self::Identity => (false, false, false),
            Self::Rotate90 => (true, true, false),
            Self::Rotate180 => (false, true, true),
            Self::Rotate270 => (true, false, true),
            Self::FlipLeftRight => (false, true, false),
            Self::FlipTopBottom => (false, false, true),
            Self::Transpose => (true, false, false),
            Self::AntiTranspose => (true, true, true),
        }
    }

    pub(crate) fn isometry(self) -> Isometry {
        let (transpose, negate_x, negate_y) = self.parts();
        Isometry::of_square(transpose, negate_x, negate_y)
    }

    /// Where `place` goes.
    pub(crate) fn turned(self, place: (i128, i128)) -> (i128, i128) {
        self.isometry().turned(place)
    }
}

names!(Orientation, "orientation", {
    Identity: "identity",
    Rotate90: "rotate90",
    Rotate180: "rotate180",
    Rotate270: "rotate270",
    FlipLeftRight: "flip-left-right",
    FlipTopBottom: "flip-top-bottom",
    Transpose: "transpose",
    AntiTranspose: "anti-transpose"
});

#[cfg(feature = "serde")]
crate::serial::write_as_text!(Orientation);

impl Rule {
    /// The orientations in which a pattern is sure to behave as it did.
    pub(crate) fn orientations(&self) -> Vec<Orientation> {
        Orientation::ALL.into_iter().filter(|&orientation| self.allows(orientation)).collect()
    }

    fn allows(&self, orientation: Orientation) -> bool {
        self.is_life() || self.is_alike_after(orientation.isometry())
    }
}

/// A way to combine two patterns, for [`Pattern::combined`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SetOperation {
    /// The cells of either side: `a | b`.
    Union,
    /// The cells of both sides: `a & b`.
    Intersection,
    /// The cells of the left side alone: `a - b`.
    Difference,
    /// The cells of exactly one side: `a ^ b`.
    SymmetricDifference,
}

impl SetOperation {
    fn keep(self) -> Keep {
        match self {
            Self::Union => Keep::ALL,
            Self::Intersection => Keep::BOTH,
            Self::Difference => Keep::LEFT_ONLY,
            Self::SymmetricDifference => Keep { left_only: true, both: false, right_only: true },
        }
    }

    pub(crate) fn apply(self, left: &Tree, right: &Tree, budget: &Budget) -> Result<Tree> {
        left.combined(right, self.keep(), budget, &Control::new())
    }
}

impl Pattern {
    /// The pattern moved `dx` cells to the right and `dy` cells down.
    ///
    /// ```
    /// # use sparselife::{Pattern, Rect};
    /// let block: Pattern = "2o$2o!".parse()?;
    /// let pair = &block | block.shifted(10, -1)?;
    /// assert_eq!(pair.bounds(), Some(Rect::new(0, -1, 12, 3)));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the result would reach outside [the plane](Rect::PLANE).
    pub fn shifted(&self, dx: i64, dy: i64) -> Result<Pattern> {
        self.on_plane(self.tree().shifted(dx.into(), dy.into()))
    }

    /// The pattern moved so that its bounds start at `top_left`.
    ///
    /// # Errors
    ///
    /// If the result would reach outside [the plane](Rect::PLANE).
    pub fn moved_to(&self, top_left: Cell) -> Result<Pattern> {
        let to = Area::from(top_left);
        let from = self.bounds().or(self.extent()).map_or(to, Area::from);
        self.on_plane(self.tree().shifted(to.left - from.left, to.top - from.top))
    }

    /// The pattern rotated or reflected about the cell (0, 0).
    ///
    /// ```
    /// # use sparselife::{Cell, Orientation, Pattern};
    /// let row: Pattern = "3o!".parse()?;
    /// let column = row.oriented(Orientation::Rotate270)?.moved_to(Cell::new(0, 0))?;
    /// assert_eq!(column, "o$o$o!".parse()?);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the result would reach outside [the plane](Rect::PLANE), or may behave differently because the rule is not the
    /// same in that orientation. To turn the cells all the same, give them such a rule only afterwards.
    pub fn oriented(&self, orientation: Orientation) -> Result<Pattern> {
        let (transpose, negate_x, negate_y) = orientation.parts();
        if !self.rule.allows(orientation) {
            let message = format!(
                "the rule {} is not known to be the same when it is turned or flipped so, and the pattern might behave \
                 differently",
                self.rule
            );
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        self.on_plane(self.tree().turned(transpose, negate_x, negate_y)?)
    }

    /// The part of the pattern inside `window`.
    #[must_use]
    pub fn cropped(&self, window: Rect) -> Pattern {
        self.with_tree(self.tree.cropped(window.into()))
    }

    /// Checks that every live cell lies on the grid of the pattern's rule.
    ///
    /// # Errors
    ///
    /// If one does not. A [`Universe`](crate::Universe) would refuse the pattern.
    pub fn check_on_grid(&self) -> Result<()> {
        let Some(bounds) = self.extent() else { return Ok(()) };
        self.rule().check_on_grid(bounds.into(), format_args!("the pattern, of {bounds},"))
    }

    /// The pattern on its rule's grid. On a torus, the cells beyond an edge come in at the opposite one.
    ///
    /// ```
    /// # use sparselife::Pattern;
    /// let row = "3o!".parse::<Pattern>()?.with_rule("Life:T4,4".parse()?); // the columns are -2 to 1
    /// assert_eq!(row.wrapped()?, Pattern::from_iter([(0, 0), (1, 0), (-2, 0)]));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell lies outside any other grid, or the pattern is larger than the torus and would overlap itself.
    pub fn wrapped(&self) -> Result<Pattern> {
        let grid = self.rule.grid();
        let rect = grid.rect();
        let fits = |extent: &Rect| extent.width <= rect.width && extent.height <= rect.height;
        let Some(extent) = self.extent().filter(|extent| grid.edges() == Edges::Torus && fits(extent)) else {
            return self.check_on_grid().map(|()| self.clone());
        };
        // With its corner on the grid, it can only reach over the right and the bottom edge.
        let corner = grid.cell_seen_at(extent.x.into(), extent.y.into()).unwrap_or_default();
        let moved = self.tree().shifted(
            i128::from(corner.x) - i128::from(extent.x),
            i128::from(corner.y) - i128::from(extent.y),
        );
        let (width, height) = grid.size();
        let mut wrapped = self.with_tree(Tree::default());
        for (dx, dy) in [(0, 0), (width, 0), (0, height), (width, height)] {
            wrapped |= self.with_tree(moved.shifted(-i128::from(dx), -i128::from(dy))).cropped(rect);
        }
        Ok(wrapped)
    }

    /// A set operation within the limits of `control`. A number of bytes in an `Option` stands for a control with
    /// that [memory budget](Control::max_memory).
    ///
    /// The operators `|`, `&`, `-` and `^` do the same without a budget, like those of the standard
    /// sets. Prefer this for huge patterns from outside: two small trees can have a vast union.
    ///
    /// ```
    /// # use sparselife::{Control, Pattern, SetOperation};
    /// let (row, column): (Pattern, Pattern) = ("3o!".parse()?, "o$o$o!".parse()?);
    /// assert_eq!(row.combined(SetOperation::Union, &column, Control::new().max_memory(1 << 20))?, &row | &column);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the work needs more than the budget, or `control` stops it.
    pub fn combined<'a>(
        &self,
        operation: SetOperation,
        other: &Pattern,
        control: impl Into<Control<'a>>,
    ) -> Result<Pattern> {
        let control = control.into();
        let other = taken_by(&self.rule, other.tree(), &control.budget())?;
        let tree = self.tree().combined(&other, operation.keep(), &control.budget(), &control)?;
        Ok(self.with_tree(tree))
    }

    /// These labels on a moved `tree`, provided that it lies on the plane.
    fn on_plane(&self, tree: Tree) -> Result<Pattern> {
        match tree.extent() {
            Some(bounds) if !Area::from(Rect::PLANE).covers(bounds) => {
                Err(Error::outside_plane("the moved pattern"))
            }
            _ => Ok(self.with_tree(tree)),
        }
    }
}

/// Implements an operator and its assignment for every mix of patterns and references.
macro_rules! operator {
    ($operation:ident, $Op:ident::$op:ident, $Assign:ident::$assign:ident) => {
        impl $Assign<Pattern> for Pattern {
            fn $assign(&mut self, other: Pattern) {
                let other = other.with_rule(self.rule);
                self.tree.get_mut().combine_owned(other.tree.into_tree(), SetOperation::$operation.keep());
            }
        }

        impl $Assign<&Pattern> for Pattern {
            fn $assign(&mut self, other: &Pattern) {
                let other = unbudgeted(taken_by(&self.rule, other.tree(), &Budget::unlimited()));
                self.tree.get_mut().combine(&other, SetOperation::$operation.keep());
            }
        }

        operator!($Op::$op, $assign, Pattern);
        operator!($Op::$op, $assign, &Pattern);
    };
    ($Op:ident::$op:ident, $assign:ident, $Right:ty) => {
        impl $Op<$Right> for Pattern {
            type Output = Pattern;

            fn $op(mut self, other: $Right) -> Pattern {
                self.$assign(other);
                self
            }
        }

        impl $Op<$Right> for &Pattern {
            type Output = Pattern;

            fn $op(self, other: $Right) -> Pattern {
                self.clone().$op(other)
            }
        }
    };
}

operator!(Union, BitOr::bitor, BitOrAssign::bitor_assign);
operator!(Intersection, BitAnd::bitand, BitAndAssign::bitand_assign);
operator!(Difference, Sub::sub, SubAssign::sub_assign);
operator!(SymmetricDifference, BitXor::bitxor, BitXorAssign::bitxor_assign);

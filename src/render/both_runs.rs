//! The bounded and the unbounded run, as one thing that can be advanced and drawn.

use super::{Run, Scene};
use crate::bounded::{self, Board};
use crate::{Control, Pattern, Rect, Result, Universe, UniverseBuilder};

/// A board of more cells than this is run as a universe whose edges are cleared, at the cost of its
/// live cells.
const LARGEST_PACKED: u64 = 1 << 22;

/// Both runs of a [comparison](crate::bounded::Comparison), to be drawn side by side. Their generation counts from 0, as in its report.
#[derive(Debug)]
pub struct BothRuns {
    unbounded: Universe,
    bounded: Bounded,
    board: Rect,
    first_escape: Option<u64>,
    builder: UniverseBuilder,
    budget: Control<'static>,
}

#[derive(Debug)]
enum Bounded {
    /// Up to the first escape it is the part of the unbounded run that lies on the board.
    Same,
    Packed(Box<Board>),
    Sparse(Box<Universe>),
}

impl BothRuns {
    /// The runs from `start` on `board`, from which a cell first escapes as the comparison has found. They count
    /// against the memory budget of `control`.
    ///
    /// # Errors
    ///
    /// As for [`UniverseBuilder::build`].
    pub fn new(
        start: &Pattern,
        board: Rect,
        first_escape: Option<u64>,
        builder: &UniverseBuilder,
        control: Control<'static>,
    ) -> Result<Self> {
        let start = start.for_two_states("a comparison")?;
        start.rule().check_steady("a comparison")?;
        let start = start.clone().with_generation(0).with_rule(start.rule().without_grid());
        Ok(Self {
            unbounded: builder.build_with(&start, control.clone())?,
            bounded: Bounded::Same,
            board,
            first_escape,
            builder: builder.clone(),
            budget: control,
        })
    }

    /// The cells of the bounded run, and those of the unbounded one.
    pub fn patterns(&mut self) -> (Pattern, Pattern) {
        let unbounded = self.unbounded.snapshot();
        let bounded = match &mut self.bounded {
            Bounded::Same => unbounded.cropped(self.board),
            Bounded::Packed(board) => board.to_pattern(),
            Bounded::Sparse(universe) => universe.snapshot().cropped(self.board),
        };
        (bounded, unbounded)
    }

    /// A bounded run of its own, which starts from the present cells of the unbounded one.
    fn split_off(&mut self) -> Result<Bounded> {
        let cells = self.unbounded.snapshot();
        Ok(if self.board.width.saturating_mul(self.board.height) <= LARGEST_PACKED {
            Bounded::Packed(Box::new(Board::from_pattern_with(&cells, self.board, self.budget.clone())?))
        } else {
            Bounded::Sparse(Box::new(self.builder.build_with(&cells, self.budget.clone())?))
        })
    }
}

impl Run for BothRuns {
    fn advance(&mut self, mut generations: u64, control: &Control<'static>) -> Result<()> {
        let to_escape = self.first_escape.and_then(|escape| escape.checked_sub(self.unbounded.generation()));
        if let Some(to_escape) = to_escape.filter(|&to_escape| to_escape < generations) {
            self.unbounded.advance_with(to_escape, control.clone())?;
            generations -= to_escape;
            self.bounded = self.split_off()?;
        }
        match &mut self.bounded {
            Bounded::Same => {}
            Bounded::Packed(board) => board.advance_with(generations, control.clone())?,
            Bounded::Sparse(universe) => {
                for _ in 0..generations {
                    // Advancing by no generations only removes the cells outside the board.
                    bounded::advance_within(universe, self.board, 0)?;
                    universe.advance_with(1, control.clone())?;
                }
            }
        }
        self.unbounded.advance_with(generations, control.clone())
    }

    fn bounds(&self) -> Option<Rect> {
        Some(self.board.union(self.unbounded.bounds().unwrap_or_default()))
    }

    fn scene(&mut self) -> Result<Scene> {
        let (bounded, unbounded) = self.patterns();
        Scene::comparison(&bounded, &unbounded, self.board)
    }
}

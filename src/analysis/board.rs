//! A board as a pattern on a bounded grid, which is how the analysis runs it.

use crate::bounded::Board;
use crate::motion::Vector;
use crate::{Control, Pattern, Result};

#[derive(Debug)]
pub(super) struct OnGrid {
    /// The board's cells, under a rule whose grid has the board's size and edges.
    pub(super) pattern: Pattern,
    /// A grid is centred on (0, 0). This moves its cells back to the board's places.
    pub(super) to_board: Vector,
}

impl OnGrid {
    pub(super) fn new(board: &Board, control: &Control<'_>) -> Result<Self> {
        let rect = board.rect();
        let grid = board.edges().grid(rect.width, rect.height);
        let dx = rect.x.saturating_sub(grid.rect().x);
        let dy = rect.y.saturating_sub(grid.rect().y);
        let cells = board.to_pattern_within(&control.budget())?.shifted(-dx, -dy)?;
        Ok(Self { pattern: cells.with_rule(board.rule().with_grid(grid)?), to_board: (dx, dy) })
    }
}

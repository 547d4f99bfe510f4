//! What happens at the border of a board in one generation.
//!
//! Only the board's outermost cells have neighbours outside it. So only those can show that the cells outside
//! were removed, and a look at four thin strips is enough, however large the board is.

use crate::geometry::Area;
use crate::{Control, Pattern, Rect, Result, UniverseBuilder};

/// The cells of `board` that are different in the next generation if all cells outside it are removed first.
///
/// `cells_in` gives the present cells inside a window, and `builder` has their rule.
pub(super) fn differences(
    board: Rect,
    cells_in: impl Fn(Area) -> Pattern,
    builder: &UniverseBuilder,
    control: &Control<'_>,
) -> Result<Pattern> {
    let mut differences = Pattern::new();
    let inner = Area::from(board).grown(-1);
    for side in Area::from(board).without(inner) {
        let strip = cells_in(side.grown(1));
        let strip_on_board = strip.cropped(board);
        if strip_on_board.population() == strip.population() {
            continue;
        }
        let next_on_side = |cells: &Pattern| -> Result<Pattern> {
            let mut universe = builder.build_with(cells, control.clone())?;
            universe.step_within(side.to_rect())?;
            Ok(universe.pattern())
        };
        differences |= next_on_side(&strip)? ^ next_on_side(&strip_on_board)?;
    }
    Ok(differences)
}

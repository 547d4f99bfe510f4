//! Moving a pattern on a rule's grid.
//!
//! A spaceship is a pattern that comes back "the same, but moved", and what that means depends on the
//! grid. Along an unbounded axis or round a torus, a moved pattern behaves as before. Between dead edges it
//! does not, and across other joins it need not, so there a pattern is never moved.

use crate::geometry::Area;
use crate::motion::{Offset, Vector};
use crate::rule::Edges;
use crate::{Cell, Grid, Pattern, Result};

/// The cell of `grid` at (`x`, `y`), which may lie beyond a joined edge, but not beyond a dead one.
pub(super) fn cell_at(grid: Grid, (x, y): Offset) -> Cell {
    grid.cell_seen_at(x, y).unwrap_or(Cell::new(x as i64, y as i64))
}

pub(super) fn moved(grid: Grid, cell: Cell, (dx, dy): Vector) -> Cell {
    cell_at(grid, (i128::from(cell.x) + i128::from(dx), i128::from(cell.y) + i128::from(dy)))
}

pub(super) fn shifted(grid: Grid, pattern: &Pattern, (dx, dy): Vector) -> Result<Pattern> {
    match grid.edges() {
        Edges::Torus => Ok(pattern.cells().map(|cell| moved(grid, cell, (dx, dy))).collect()),
        _ => pattern.shifted(dx, dy),
    }
}

/// The pattern's *shape* and its *place*. The shape is the pattern with its middle moved to (0, 0),
/// as far as the grid allows. The place is where that middle was.
pub(super) fn shape(grid: Grid, pattern: &Pattern) -> Result<(Pattern, Cell)> {
    let Some(area) = pattern.bounds().map(Area::from) else {
        return Ok((pattern.clone(), Cell::default()));
    };
    let middle = |length: u64, start: i128, end: i128, coordinate: fn(Cell) -> i64| match grid.edges() {
        _ if length == 0 => start + (end - start) / 2,
        Edges::Torus => middle_on_circle(length.into(), start, pattern.cells().map(coordinate)),
        _ => 0,
    };
    let (width, height) = grid.size();
    let x = middle(width, area.left, area.right, |cell| cell.x);
    let y = middle(height, area.top, area.bottom, |cell| cell.y);
    let place = cell_at(grid, (x, y));
    Ok((shifted(grid, pattern, (-place.x, -place.y))?, place))
}

/// The middle of some `coordinates`, the least of which is `start`, on an axis that wraps after `length` cells.
fn middle_on_circle(length: i128, start: i128, coordinates: impl Iterator<Item = i64>) -> i128 {
    // On a torus a pattern has no ends of its own, so it is taken to begin after its widest gap. The
    // first coordinate is repeated one lap later, for the gap across the seam.
    let mut occupied: Vec<i128> = coordinates.map(i128::from).collect();
    occupied.push(start + length);
    occupied.sort_unstable();
    let gap_between = |pair: &[i128]| pair[1] - pair[0] - 1;
    match occupied.windows(2).max_by_key(|pair| gap_between(pair)) {
        Some(pair) if gap_between(pair) >= 2 => {
            let beginning = pair[1];
            let extent = length - gap_between(pair);
            beginning + extent / 2
        }
        // With a narrower gap the pattern reaches all the way round, and is left where it is.
        _ => 0,
    }
}

//! Whether a ship and the objects near it affect each other in one step.
//!
//! Their [paths](crate::motion::Path) tell only when they are near. Then the cells are compared: each
//! neighbourhood that the ship touches must have the same future with all the objects as with each alone.

use crate::analysis::nearness::{BYTES_PER_NEIGHBOUR_CELL, differs_apart, for_each_neighbourhood, shares};
use crate::analysis::runner::{Outcome, Runner};
use crate::geometry::Area;
use crate::motion::{Offset, REACH, Track};
use crate::{Cell, Grid};

/// The label of the ship's cells in [`is_disturbed`].
const SHIP: usize = 0;

/// Whether, in the step from `time`, any cell beside `ship` fares otherwise than if the objects were apart.
/// `others` are the places of the cells of each other object, on the unbounded plane.
pub(crate) fn is_disturbed(
    runner: &mut Runner,
    ship: &Track,
    others: impl Iterator<Item = impl Iterator<Item = Offset>>,
    time: i128,
) -> Outcome<bool> {
    let rule = runner.rule();
    // The ship may be far outside the plane by then, so places are measured from its origin.
    let (origin_x, origin_y) = ship.origin_at(time);
    let surroundings = ship.cycle.envelope.grown(REACH.into());
    let nearby_cell = |(x, y): Offset| {
        let x = x - origin_x;
        let y = y - origin_y;
        surroundings.covers(Area::square(x, y, 1)).then(|| Cell::new(x as i64, y as i64))
    };
    let mut cells: Vec<_> = ship.cells_at(time).filter_map(nearby_cell).map(|cell| (cell, SHIP)).collect();
    runner.charge_cells(cells.len() as u128)?;
    let mut claim = runner.claim(cells.len() as u128, BYTES_PER_NEIGHBOUR_CELL)?;
    let mut has_company = false;
    for (places, label) in others.zip(SHIP + 1..) {
        runner.charge_cells(places.size_hint().0 as u128)?;
        let listed = cells.len();
        cells.extend(places.filter_map(nearby_cell).map(|cell| (cell, label)));
        has_company |= cells.len() > listed;
        runner.enlarge(&mut claim, (cells.len() - listed) as u128, BYTES_PER_NEIGHBOUR_CELL)?;
    }
    let mut is_disturbed = false;
    if has_company {
        for_each_neighbourhood(Grid::Unbounded, cells.into_iter(), |members| {
            let is_beside_ship = members.iter().any(|member| member.label == SHIP);
            let apart = || shares(members.iter().map(|member| (member.label, member.bit)));
            is_disturbed |= is_beside_ship && differs_apart(rule, apart().values().copied());
        });
    }
    Ok(is_disturbed)
}

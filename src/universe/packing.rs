//! The choice between tiles and a packed grid, for a universe whose grid is bounded.
//!
//! A generation of the packed grid always takes the same work, which is known beforehand. The work of the tiles
//! follows what is changing, and is known only while they run. So:
//!
//! 1. A grid starts packed if it is well filled, or tiny.
//! 2. The tiles give way to the packed grid when they have fallen behind it by the work of a change.
//! 3. The packed grid gives the tiles a try now and then, since the pattern may have calmed down.
//! 4. If the tiles run out of memory and the packed grid would fit, it takes over for good.

use super::policy::work_to_change_twice;
use crate::engine::packed::Packed;
use crate::engine::{Setup, State, Turn};
use crate::limits::Budget;
use crate::quadtree::Tree;

/// The tiles hardly ever take less work for a generation than this.
const LEAST_TILES_RATE: u64 = 150;

/// A grid is well filled if it has no more than this many cells for each leaf with live ones: about a third of its
/// leaves are occupied then.
const WELL_FILLED: u128 = 3 * 16 * 16;

/// Between two tries of the tiles, the packed grid does at least this many times the work of a change, and at
/// least half of all the work so far. So the tries cost a small and falling share.
const CHANGES_PER_WAIT: f64 = 96.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Packing {
    is_packed: bool,
    /// The work of a packed generation, or `None` if the grid cannot be packed.
    packed_rate: Option<u64>,
    /// All the work so far.
    work: f64,
    /// While the grid is packed: the value of `work` at which the tiles get a try.
    next_try: f64,
    /// While it is not: how far the tiles have fallen behind since they were last level.
    behind: f64,
}

impl Packing {
    /// The choice for a universe that starts with `cells`.
    pub(super) fn new(cells: &Tree, setup: &Setup) -> Self {
        let (width, height) = setup.rule.grid().size();
        if width == 0 || height == 0 {
            return Self::default();
        }
        let packed_rate = Packed::work_per_generation(setup);
        let is_well_filled = u128::from(width) * u128::from(height) / WELL_FILLED <= cells.occupied_leaves();
        let mut packing = Self { packed_rate: Some(packed_rate), ..Self::default() };
        if is_well_filled {
            packing.pack(cells);
        }
        packing
    }

    pub(super) fn is_packed(&self) -> bool {
        self.is_packed
    }

    /// Notes that there is no memory for the tiles, and tells whether the grid is to be packed instead.
    pub(super) fn pack_to_save_memory(&mut self, setup: &Setup, budget: &Budget) -> bool {
        let may_help =
            !self.is_packed && self.packed_rate.is_some() && budget.holds(Packed::bytes_for(setup));
        if may_help {
            self.is_packed = true;
            self.next_try = f64::INFINITY;
        }
        may_help
    }

    /// Notes that there is no memory for the packed grid.
    pub(super) fn give_up(&mut self) {
        *self = Self::default();
    }

    pub(super) fn note_turn(&mut self, turn: &Turn) {
        let Some(packed_rate) = self.packed_rate else { return };
        self.work += turn.work as f64;
        let loss = turn.work as f64 - packed_rate as f64 * turn.generations as f64;
        self.behind = (self.behind + loss).max(0.0);
    }

    /// Decides afresh for `cells`, and tells whether the choice has changed.
    pub(super) fn reconsider(&mut self, cells: &dyn State) -> bool {
        let Some(packed_rate) = self.packed_rate else { return false };
        if self.is_packed && packed_rate > LEAST_TILES_RATE && self.work >= self.next_try {
            self.is_packed = false;
            self.behind = 0.0;
            true
        } else if !self.is_packed && self.behind > work_to_change_twice(cells) {
            self.pack(cells);
            true
        } else {
            false
        }
    }

    fn pack(&mut self, cells: &dyn State) {
        self.is_packed = true;
        self.next_try = self.work + (CHANGES_PER_WAIT * work_to_change_twice(cells)).max(self.work / 2.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Simulator;
    use crate::engine::tiles::Tiles;
    use crate::geometry::Area;
    use crate::{Grid, Pattern, Rect, Rule, Universe};

    #[test]
    fn a_grid_is_packed_once_the_pattern_has_spread_over_it() {
        let seeds = "B2/S:T400,400".parse().unwrap();
        let mut universe =
            Universe::new(&Pattern::soup(Rect::new(0, 0, 9, 9), 0.3, 1).unwrap().with_rule(seeds));
        assert!(!universe.packing.is_packed());
        universe.advance(500).unwrap();
        assert!(universe.packing.is_packed());
    }

    #[test]
    fn the_tiles_take_over_a_grid_that_has_calmed_down() {
        let rule: Rule = "B3/S:P400,400".parse().unwrap();
        let mut universe = Universe::new(&Pattern::soup(rule.grid().rect(), 0.3, 1).unwrap().with_rule(rule));
        assert!(universe.packing.is_packed());
        for _ in 0..400 {
            // Without this, the period would be found and nothing more stepped.
            universe.forget_repeats();
            universe.advance(100).unwrap();
        }
        assert!(!universe.packing.is_packed());
    }

    /// A universe packs most of these grids, so the tests from outside seldom see the tiles on them.
    #[test]
    fn both_layouts_give_the_same_cells() {
        let sides = [1, 2, 3, 5, 23, 24, 31, 32, 62, 70];
        for (width, height) in sides.into_iter().flat_map(|width| sides.map(|height| (width, height))) {
            for grid in [Grid::Torus { width, height }, Grid::Plane { width, height }] {
                let soup = Pattern::soup(grid.rect(), 0.4, width)
                    .unwrap()
                    .with_rule(Rule::LIFE.with_grid(grid).unwrap());
                let Universe { setup, budget, .. } = Universe::new(&soup);
                let mut tiles = Tiles::new(soup.tree(), &setup, &budget).unwrap();
                let mut packed = Packed::new(soup.tree(), &setup, &budget).unwrap();
                for wanted in [1, 4, 7, 16] {
                    let turn = || Turn { wanted, quota: u64::MAX, ..Turn::default() };
                    tiles.advance(&mut turn()).unwrap();
                    packed.advance(&mut turn()).unwrap();
                    assert!(tiles.tree(Area::EVERYWHERE) == packed.tree(Area::EVERYWHERE), "{grid:?}");
                    assert_eq!(tiles.bounds(), packed.bounds(), "{grid:?}");
                }
            }
        }
    }
}

//! The choice between tiles and a *dense* layout: the packed grid if the rule's grid is bounded, or else blocks.
//!
//! A dense layout steps every cell of its area, so its work is known beforehand. The work of the tiles follows what
//! is changing. So:
//!
//! 1. A pattern starts dense if it fills that area well.
//! 2. A layout gives way to the other when it has fallen behind it by the work of a change. The blocks count what is
//!    changing, which tells how the tiles would do.
//! 3. The packed grid does not count that, and gives the tiles a try now and then instead.
//! 4. If the tiles run out of memory and the packed grid would fit, it takes over for good.

use super::policy::{is_crowded, work_to_change_twice};
use crate::engine::blocks::Blocks;
use crate::engine::packed::Packed;
use crate::engine::tiles::Tiles;
use crate::engine::{Setup, Simulator, State, Turn};
use crate::kernel::block::BlockStepper;
use crate::limits::Budget;
use crate::quadtree::Tree;
use crate::workers::Workers;
use crate::{Grid, Result};

/// The tiles hardly ever take less work for a generation than this.
const LEAST_TILES_RATE: u64 = 150;

const CELLS_PER_LEAF: u128 = 16 * 16;

/// A grid is well filled, and a pattern is compact in its bounds, if one of this many leaves is occupied.
const WELL_FILLED: u128 = 3;
const COMPACT: u128 = 16;

/// Blocks are chosen only if they are this many times as quick. Less would not pay for going back to the tiles.
const LEAST_GAIN_BY_BLOCKS: f64 = 1.5;

/// Between two tries of the tiles, the packed grid does at least this many times the work of a change, and at
/// least half of all the work so far. So the tries cost a small and falling share.
const CHANGES_PER_WAIT: f64 = 96.0;

/// Finding the bounds of the tiles takes time, so it is done again only after this many times the work of a change.
const CHANGES_PER_MEASUREMENT: f64 = 2.0;

/// The dense layout that the cells may use.
#[derive(Clone, Debug, Default)]
enum Dense {
    #[default]
    None,
    /// With the work of a generation.
    Packed { rate: u64 },
    /// With the number of blocks that the cells would take, when they were last measured.
    Blocks { count: f64, stepper: BlockStepper },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Packing {
    dense: Dense,
    is_packed: bool,
    /// All the work so far, and its value when the layout was last changed or measured.
    work: f64,
    last_look: f64,
    /// How far the present layout has fallen behind the other since they were last level.
    behind: f64,
    /// How much further it would fall behind in the rest of the run, at the pace of the last turn.
    loss_in_sight: f64,
}

impl Packing {
    /// The choice for a universe that starts with `cells`.
    pub(super) fn new(cells: &Tree, setup: &Setup) -> Self {
        let grid = setup.rule.grid();
        let (width, height) = grid.size();
        let mut packing = Self::default();
        if setup.rule.state_count() > 2 {
            return packing;
        }
        let leaves = cells.occupied_leaves();
        if width > 0 && height > 0 {
            packing.dense = Dense::Packed { rate: Packed::work_per_generation(setup) };
            let leaves_of_grid = u128::from(width) * u128::from(height) / CELLS_PER_LEAF;
            packing.is_packed = leaves_of_grid / WELL_FILLED <= leaves;
        } else if let (Grid::Unbounded, Some(stepper)) = (grid, BlockStepper::of(&setup.stepper)) {
            packing.dense = Dense::Blocks { count: Blocks::count_for(cells), stepper };
            packing.is_packed = is_crowded(cells);
        }
        packing
    }

    /// `cells` in the dense layout, if that is chosen and they fit it.
    pub(super) fn dense_engine(
        &mut self,
        cells: &Tree,
        setup: &Setup,
        budget: &Budget,
    ) -> Option<Box<dyn Simulator>> {
        let engine: Result<Box<dyn Simulator>> = match &self.dense {
            _ if !self.is_packed => return None,
            Dense::Packed { .. } => Packed::new(cells, setup, budget).map(|packed| Box::new(packed) as _),
            // Another engine may have had the cells since the choice was made, so look at them again.
            Dense::Blocks { stepper, .. } if could_gain_by_blocks(cells, stepper, setup) => {
                Blocks::new(cells, stepper.clone(), setup.workers, budget).map(|blocks| Box::new(blocks) as _)
            }
            _ => {
                self.is_packed = false;
                return None;
            }
        };
        engine.inspect_err(|_| *self = Self::default()).ok()
    }

    /// If the tiles are now chosen, and `cells` from the dense layout can go there without a tree, those tiles.
    pub(super) fn tiles_from(&self, cells: &dyn State, setup: &Setup, budget: &Budget) -> Option<Tiles> {
        let bounds = cells.bounds().filter(|_| !self.is_packed)?;
        let area = (bounds.right - bounds.left) as u128 * (bounds.bottom - bounds.top) as u128;
        let is_compact = area / CELLS_PER_LEAF / COMPACT <= cells.occupied_leaves();
        is_compact.then(|| Tiles::from_dense(cells, bounds, setup, budget).ok())?
    }

    /// Notes that the present layout has run out of memory, and tells whether the other is to take over for good.
    pub(super) fn change_to_save_memory(&mut self, setup: &Setup, budget: &Budget) -> bool {
        match self.dense {
            Dense::Packed { .. } if !self.is_packed && budget.holds(Packed::bytes_for(setup)) => {
                self.is_packed = true;
                self.last_look = f64::INFINITY;
                true
            }
            Dense::Blocks { .. } if self.is_packed => {
                *self = Self::default();
                true
            }
            _ => false,
        }
    }

    /// Notes a turn of either layout.
    pub(super) fn note_turn(&mut self, turn: &Turn, setup: &Setup) {
        let other_rate = match (&self.dense, turn.changing_cells) {
            (Dense::None, _) => return,
            (Dense::Packed { rate }, _) => *rate as f64,
            (Dense::Blocks { .. }, Some(area)) => Tiles::work_per_generation(area, turn.wanted, setup),
            (Dense::Blocks { count, stepper }, None) => {
                // Tiles that beat even one block spare a short run the question of how many threads there are.
                let is_quick = turn.work < stepper.work_per_generation().saturating_mul(turn.generations);
                let workers = if is_quick { Workers::new(1) } else { setup.workers };
                LEAST_GAIN_BY_BLOCKS * Blocks::work_per_generation(*count, turn.wanted, stepper, workers)
            }
        };
        self.work += turn.work as f64;
        let loss = turn.work as f64 - other_rate * turn.generations as f64;
        self.behind = (self.behind + loss).max(0.0);
        self.loss_in_sight = loss * turn.remaining() as f64 / turn.generations.max(1) as f64;
    }

    /// Decides afresh for `cells`, and tells whether the choice has changed.
    pub(super) fn reconsider(&mut self, cells: &dyn State) -> bool {
        let change = work_to_change_twice(cells);
        let waited = self.work - self.last_look;
        let is_time_to_change = match &mut self.dense {
            Dense::None => false,
            Dense::Packed { rate } if self.is_packed => {
                *rate > LEAST_TILES_RATE && waited >= (CHANGES_PER_WAIT * change).max(self.last_look / 2.0)
            }
            Dense::Blocks { count, .. } if !self.is_packed && waited >= CHANGES_PER_MEASUREMENT * change => {
                *count = Blocks::count_for(cells);
                self.last_look = self.work;
                false
            }
            // A soup that has calmed down stays calm. So go early in a long run, and not at all near its end.
            Dense::Blocks { .. } if self.is_packed => {
                self.behind > change / 8.0 && self.behind + self.loss_in_sight > 2.0 * change
            }
            _ => self.behind > change,
        };
        if is_time_to_change {
            self.is_packed = !self.is_packed;
            self.last_look = self.work;
            self.behind = 0.0;
            if let Dense::Blocks { count, .. } = &mut self.dense {
                *count = Blocks::count_for(cells);
            }
        }
        is_time_to_change
    }
}

/// Whether blocks would be clearly quicker than tiles if all of `cells` were changing.
fn could_gain_by_blocks(cells: &Tree, stepper: &BlockStepper, setup: &Setup) -> bool {
    let area = u64::try_from(cells.occupied_leaves().saturating_mul(CELLS_PER_LEAF)).unwrap_or(u64::MAX);
    let on_blocks = Blocks::work_per_generation(Blocks::count_for(cells), u64::MAX, stepper, setup.workers);
    LEAST_GAIN_BY_BLOCKS * on_blocks < Tiles::work_per_generation(area, u64::MAX, setup)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Area;
    use crate::{Engine, Pattern, Rect, Rule, Universe};

    #[test]
    fn a_grid_is_packed_once_the_pattern_has_spread_over_it() {
        let seeds = "B2/S:T400,400".parse().unwrap();
        let mut universe =
            Universe::new(&Pattern::soup(Rect::new(0, 0, 9, 9), 0.3, 1).unwrap().with_rule(seeds));
        assert!(!universe.packing.is_packed);
        universe.advance(500).unwrap();
        assert!(universe.packing.is_packed);
    }

    #[test]
    fn the_tiles_take_over_a_grid_that_has_calmed_down() {
        let rule: Rule = "B3/S:P400,400".parse().unwrap();
        let mut universe = Universe::new(&Pattern::soup(rule.grid().rect(), 0.3, 1).unwrap().with_rule(rule));
        assert!(universe.packing.is_packed);
        for _ in 0..400 {
            // Without this, the period would be found and nothing more stepped.
            universe.forget_repeats();
            universe.advance(100).unwrap();
        }
        assert!(!universe.packing.is_packed);
    }

    #[test]
    fn a_soup_starts_on_blocks_and_its_ash_goes_to_the_tiles() {
        let soup = Pattern::soup(Rect::new(0, 0, 780, 780), 0.4, 1).unwrap();
        let mut universe = Universe::builder().engine(Engine::Tiles).threads(1).build(&soup).unwrap();
        universe.advance(100).unwrap();
        assert!(universe.packing.is_packed);
        universe.advance(3_000).unwrap();
        assert!(!universe.packing.is_packed);
    }

    #[test]
    fn a_thin_soup_goes_to_blocks_once_the_tiles_have_fallen_behind() {
        let thin_soup = Pattern::soup(Rect::new(0, 0, 780, 780), 0.1, 1).unwrap();
        let mut universe = Universe::builder().engine(Engine::Tiles).threads(1).build(&thin_soup).unwrap();
        assert!(!universe.packing.is_packed);
        // Whether real tiles fall behind depends on the kernel, so this makes up a slow turn.
        let slow_turn = Turn { wanted: 32, generations: 32, work: 10_000_000, ..Turn::default() };
        universe.packing.note_turn(&slow_turn, &universe.setup);
        universe.advance(40).unwrap();
        assert!(universe.packing.is_packed);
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

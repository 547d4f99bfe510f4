//! A universe uses blocks only for large patterns, on which the plain engines are slow. So they are tested here too.

use super::*;
use crate::engine::Setup;
use crate::engine::hash_set::CellSet;
use crate::kernel::Stepper;
use crate::{Kernel, Pattern, Rect, Rule};

/// Small soups on the corners and the edges of the first block, and of one that is far from it.
fn soups_on_seams(origin: Cell) -> Pattern {
    let places =
        [(0, 0), (448, 0), (0, 448), (448, 448), (200, 0), (448, 200), (-448, 896), (-42, -42), (490, 490)];
    let soup =
        |(seed, (x, y))| Pattern::soup(Rect::new(origin.x + x - 9, origin.y + y - 9, 18, 18), 0.4, seed);
    (0..).zip(places).flat_map(|place| soup(place).unwrap()).collect()
}

#[test]
fn cells_cross_the_seams_of_blocks_as_they_do_on_the_hash_set() {
    // The second rule spreads at the speed of light, and so needs all of the halo.
    for rule in ["B3/S23", "B2/S", "B3678/S34678"] {
        let rule: Rule = rule.parse().unwrap();
        let setup = Setup { rule, stepper: Stepper::fastest(&rule), workers: Workers::new(3) };
        let budget = Budget::unlimited();
        let mut plain = CellSet::new(&Tree::default(), &setup, &budget).unwrap();
        let on_kernel = |kernel| {
            let stepper = BlockStepper::of(&Stepper::new(kernel, &rule).unwrap()).unwrap();
            Blocks::new(&Tree::default(), stepper, setup.workers, &budget).unwrap()
        };
        let mut all_blocks: Vec<Blocks> = Kernel::available().into_iter().map(on_kernel).collect();
        for cell in soups_on_seams(all_blocks[0].origin) {
            plain.set_state(cell, 1).unwrap();
            all_blocks.iter_mut().for_each(|blocks| blocks.set_state(cell, 1).unwrap());
        }
        for wanted in [32, 1, 2, 31, 33] {
            let turn = || Turn { wanted, quota: u64::MAX, ..Turn::default() };
            plain.advance(&mut turn()).unwrap();
            for blocks in &mut all_blocks {
                blocks.advance(&mut turn()).unwrap();
                assert!(
                    blocks.tree(Area::EVERYWHERE) == plain.tree(Area::EVERYWHERE),
                    "{rule} after {wanted} more"
                );
                assert_eq!((blocks.bounds(), blocks.population()), (plain.bounds(), plain.population()));
            }
        }
    }
}

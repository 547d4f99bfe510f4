//! When each ship of a gun was emitted.
//!
//! A gun that runs regularly emits each of its ships once in every period. But it may first have to be
//! built, and its first ships may be made in another way. So the generation from which it is regular is found
//! first, and the ships that exist by then are watched from generation 0.

use super::layout::{Layout, Ship, is_free};
use crate::Pattern;
use crate::analysis::runner::{Outcome, Runner};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::analysis) struct Schedule {
    period: u64,
    /// From this generation on, the gun runs regularly.
    regular_from: u64,
    /// The generation in which each ship up to then was emitted, in ascending order.
    early: Vec<u64>,
    /// For each ship of a period, the first generation after that in which it is emitted.
    regular: Vec<u64>,
}

impl Schedule {
    pub(super) fn find(runner: &mut Runner, start: &Pattern, layout: &Layout) -> Outcome<Schedule> {
        let regular_from = first_regular_generation(runner, start, layout)?;
        let regular_time = time_of(layout, regular_from);
        let ships: Vec<Ship> = all_ships_at(layout, regular_time).collect();
        let mut early = vec![0; ships.len()];
        let mut universe = runner.universe(start)?;
        for generation in 0..regular_from {
            for (&ship, emission) in ships.iter().zip(&mut early) {
                if !is_free(runner, &universe, ship, time_of(layout, generation))? {
                    *emission = generation + 1;
                }
            }
            runner.step(&mut universe)?;
        }
        early.sort_unstable();

        let next_emission = |&emission: &i128| {
            let wait = (emission - regular_time - 1).rem_euclid(layout.period()) + 1;
            regular_from + wait as u64
        };
        let regular = layout.emissions.iter().map(next_emission).collect();
        Ok(Schedule { period: layout.parts.period, regular_from, early, regular })
    }

    pub(super) fn regular_from(&self) -> u64 {
        self.regular_from
    }

    /// The number of ships that are emitted up to and in `generation`.
    pub(in crate::analysis) fn ships_by(&self, generation: u64) -> u128 {
        let early = self.early.partition_point(|&emission| emission <= generation);
        let since_first = self.regular.iter().filter_map(|&first| generation.checked_sub(first));
        let regular: u128 = since_first.map(|generations| u128::from(generations / self.period) + 1).sum();
        early as u128 + regular
    }
}

/// The time that the leaders and strays have in `generation`.
fn time_of(layout: &Layout, generation: u64) -> i128 {
    i128::from(generation) - i128::from(layout.parts.generation)
}

/// The ships of the streams at `time`, and the strays.
fn all_ships_at(layout: &Layout, time: i128) -> impl Iterator<Item = Ship<'_>> {
    let strays = layout.parts.strays.iter().map(|leader| Ship { leader, delay: 0 });
    layout.ships_at(time).chain(strays)
}

/// The first multiple of the period at which the pattern is just the mechanism and ships on their courses.
fn first_regular_generation(runner: &mut Runner, start: &Pattern, layout: &Layout) -> Outcome<u64> {
    let mut universe = runner.universe(start)?;
    while universe.generation() < layout.parts.generation {
        let time = time_of(layout, universe.generation());
        let in_ships: Vec<_> = all_ships_at(layout, time).flat_map(|ship| ship.cells_at(time)).collect();
        runner.charge_cells(in_ships.len() as u128)?;
        if universe.population() == layout.core.population() + in_ships.len() as u128
            && runner.snapshot(&universe)? == &layout.core | Pattern::from_iter(in_ships)
        {
            break;
        }
        runner.advance(&mut universe, layout.parts.period)?;
    }
    Ok(universe.generation())
}

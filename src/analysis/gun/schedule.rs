//! When each ship of a gun was emitted.
//!
//! A gun runs *regularly* once it is just its mechanism and ships in flight. From then on it emits the same ships in
//! every period, so they can be counted by a division. But a file may show a gun that is still being built, and its
//! first ships may be made at other times. So we find the generation from which it is regular. Then we run the
//! pattern from generation 0 to there, and note for each ship that exists by then when it was last not alone.

use super::layout::{Layout, Ship};
use crate::Pattern;
use crate::analysis::runner::{Outcome, Runner};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::analysis) struct Schedule {
    period: u64,
    /// From this generation on, the gun runs regularly.
    regular_from: u64,
    /// The generation in which each ship that exists by then was emitted, in ascending order.
    early: Vec<u64>,
    /// For each leader, the first generation after `regular_from` in which a ship of its stream is emitted.
    /// Another follows in every period.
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
                if !ship.is_alone(runner, &universe, time_of(layout, generation))? {
                    *emission = generation + 1;
                }
            }
            runner.step(&mut universe)?;
        }
        early.sort_unstable();

        // A stream emits a whole number of periods after its leader. Wait from 1 to `period` generations for that.
        let next_emission = |&emission: &i128| {
            let wait = (emission - regular_time - 1).rem_euclid(layout.period()) + 1;
            regular_from + wait as u64
        };
        let regular = layout.emission_times.iter().map(next_emission).collect();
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

/// `generation` as a time of the layout, whose time 0 is the generation that was divided into parts.
fn time_of(layout: &Layout, generation: u64) -> i128 {
    i128::from(generation) - i128::from(layout.parts.generation)
}

/// The ships of the streams at `time`, and the strays.
fn all_ships_at(layout: &Layout, time: i128) -> impl Iterator<Item = Ship<'_>> {
    let strays = layout.parts.strays.iter().map(|leader| Ship { leader, delay: 0 });
    layout.ships_at(time).chain(strays)
}

/// The first multiple of the period at which the pattern is just the mechanism and the ships that
/// the layout expects.
fn first_regular_generation(runner: &mut Runner, start: &Pattern, layout: &Layout) -> Outcome<u64> {
    let mut universe = runner.universe(start)?;
    while universe.generation() < layout.parts.generation {
        let time = time_of(layout, universe.generation());
        let in_ships: Vec<_> = all_ships_at(layout, time).flat_map(|ship| ship.cells_at(time)).collect();
        runner.charge_cells(in_ships.len() as u128)?;
        if universe.population() == layout.mechanism_cells.population() + in_ships.len() as u128
            && runner.snapshot(&universe)? == &layout.mechanism_cells | Pattern::from_iter(in_ships)
        {
            break;
        }
        runner.advance(&mut universe, layout.parts.period)?;
    }
    Ok(universe.generation())
}

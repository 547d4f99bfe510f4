//! Telling a gun's ships from its mechanism.
//!
//! A ship is *free* in a generation if all its cells are alive and no other live cell touches them. It is
//! *emitted* in the first generation from which it is always free. All other cells are the mechanism's.
//!
//! The ships behind a leader are where the leader was one, two, three... periods ago. So one period of the
//! gun shows a ship at every stage of its flight. A *stage* is named by the time at which the leader was at it.

use super::parts::Parts;
use crate::analysis::runner::{Outcome, Runner};
use crate::geometry::Area;
use crate::motion::{Track, area_of};
use crate::{Cell, Pattern, Universe};

/// Reading a window of a universe costs as much as handling this many cells, beside its own.
const CELLS_PER_READING: u128 = 16;

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) parts: Parts,
    /// For each leader, the stage at which it was emitted.
    pub(super) emissions: Vec<i128>,
    /// The mechanism's cells in the generations that are multiples of the period.
    pub(super) core: Pattern,
    /// The least area that holds the mechanism in every phase.
    pub(super) mechanism: Area,
}

/// One ship of a stream.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ship<'a> {
    pub(super) leader: &'a Track,
    /// How many generations it is behind the leader.
    pub(super) delay: i128,
}

impl Ship<'_> {
    pub(super) fn cells_at(self, time: i128) -> impl Iterator<Item = Cell> {
        self.leader.cells_at(time - self.delay).map(|(x, y)| Cell::new(x as i64, y as i64))
    }
}

impl Layout {
    pub(super) fn trace(runner: &mut Runner, parts: Parts) -> Outcome<Layout> {
        let emissions = emission_stages(runner, &parts)?;
        let core = parts.repeating.clone();
        let mut layout = Layout { parts, emissions, core, mechanism: area_of(&[]) };

        let time = -layout.period();
        let in_ships: Pattern = layout.ships_at(time).flat_map(|ship| ship.cells_at(time)).collect();
        layout.core -= in_ships;
        layout.mechanism = layout.mechanism_in_every_phase(runner)?;
        Ok(layout)
    }

    pub(super) fn period(&self) -> i128 {
        self.parts.period.into()
    }

    /// The ships that the streams have at `time`, if the gun has run regularly since the leaders left it.
    pub(super) fn ships_at(&self, time: i128) -> impl Iterator<Item = Ship<'_>> {
        let period = self.period();
        self.parts.leaders.iter().zip(&self.emissions).flat_map(move |(leader, &emission)| {
            let count = (time - emission).div_euclid(period) + 1;
            (0..count).map(move |number| Ship { leader, delay: number * period })
        })
    }

    /// A divisor of the period after which the mechanism repeats already. That happens if the pattern starts with
    /// old ships that are further apart than the gun fires them now.
    pub(super) fn shorter_period(&self, runner: &mut Runner) -> Outcome<Option<u64>> {
        let period = self.parts.period;
        let window = self.mechanism.to_rect();
        let first = self.parts.repeating.cropped(window);
        let mut universe = runner.universe(&self.parts.repeating)?;
        for divisor in (1..=period / 2).filter(|&divisor| period.is_multiple_of(divisor)) {
            let generations = divisor - universe.generation();
            runner.advance(&mut universe, generations)?;
            if universe.pattern_in(window) == first {
                return Ok(Some(divisor));
            }
        }
        Ok(None)
    }

    fn mechanism_in_every_phase(&self, runner: &mut Runner) -> Outcome<Area> {
        let mut mechanism = self.core.bounds().map_or(self.mechanism, Area::from);
        let mut universe = runner.universe(&self.parts.repeating)?;
        for time in -self.period()..0 {
            // Only the cells outside the area so far can enlarge it.
            let bounds = universe.bounds().map_or(mechanism, Area::from);
            let mut outside = Vec::new();
            for strip in bounds.without(mechanism) {
                outside.extend(universe.cells_in(strip.to_rect()));
            }
            runner.charge_cells(outside.len() as u128 + CELLS_PER_READING)?;

            // The ships' cells are all alive, so if they are as many as these, there are no others.
            let in_ships = || self.ships_at(time).flat_map(|ship| ship.cells_at(time));
            if in_ships().filter(|&cell| !mechanism.covers(cell.into())).count() < outside.len() {
                let others = Pattern::from_iter(outside) - in_ships().collect::<Pattern>();
                mechanism = others.bounds().map_or(mechanism, |bounds| mechanism.union(bounds.into()));
            }
            runner.step(&mut universe)?;
        }
        Ok(mechanism)
    }
}

/// For each leader, the stage after the last one at which a ship is not free.
fn emission_stages(runner: &mut Runner, parts: &Parts) -> Outcome<Vec<i128>> {
    let period = i128::from(parts.period);
    let mut emissions = vec![i128::MIN; parts.leaders.len()];
    let mut universe = runner.universe(&parts.repeating)?;
    for time in -period..0 {
        for (leader, emission) in parts.leaders.iter().zip(&mut emissions) {
            // Go back along the stream, from ship to ship.
            let mut stage = time;
            while stage >= *emission && is_free(runner, &universe, Ship { leader, delay: 0 }, stage)? {
                stage -= period;
            }
            *emission = (*emission).max(stage + 1);
        }
        runner.step(&mut universe)?;
    }
    Ok(emissions)
}

/// Whether `universe` has all the cells that `ship` has at `time`, and none that touches them.
pub(super) fn is_free(runner: &mut Runner, universe: &Universe, ship: Ship, time: i128) -> Outcome<bool> {
    if !ship.cells_at(time).take(1).all(|cell| universe.is_alive(cell)) {
        return Ok(false);
    }
    // Both lists are in reading order.
    let own: Vec<Cell> = ship.cells_at(time).collect();
    let found: Vec<Cell> = universe.cells_in(area_of(&own).grown(1).to_rect()).collect();
    runner.charge_cells(found.len() as u128 / 4 + CELLS_PER_READING)?;
    if found == own {
        return Ok(true);
    }
    let is_own = |cell: Cell| own.binary_search(&cell).is_ok();
    let is_whole = own.iter().all(|cell| found.binary_search(cell).is_ok());
    let is_touched = found.iter().any(|&cell| !is_own(cell) && cell.neighbours().any(is_own));
    Ok(is_whole && !is_touched)
}

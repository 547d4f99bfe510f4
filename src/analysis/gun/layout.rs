//! Telling a gun's ships from its mechanism.
//!
//! Inside a gun, the cells of a new ship are mixed with sparks. So we say that a ship is *emitted* in the first
//! generation from which it is always *alone*: all its cells are alive, and no other live cell touches them. The
//! cells that belong to no emitted ship are the *mechanism*.
//!
//! To find when a stream's leader was emitted, we would have to look at each generation of its past. But the ships
//! behind it are just what the leader was one, two, three... periods P ago:
//!
//! ```text
//!   gun      o       o       o       O      At time t, the ships behind the leader `O`
//!          t - 3P  t - 2P  t - P     t      show what it was at these times.
//! ```
//!
//! So running the gun for one period shows the leader's whole past. Time 0 is the generation of the [`Parts`].

use super::parts::Parts;
use crate::analysis::runner::{Outcome, Runner};
use crate::geometry::Area;
use crate::motion::Track;
use crate::{Cell, Pattern, Universe};

/// Reading a window of a universe costs as much as handling this many cells, beside its own.
const CELLS_PER_READING: u128 = 16;

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) parts: Parts,
    /// For each leader, the time at which it was emitted.
    pub(super) emission_times: Vec<i128>,
    /// The mechanism's cells in the generations that are multiples of the period.
    pub(super) mechanism_cells: Pattern,
    /// The least area that holds the mechanism in every phase.
    pub(super) mechanism: Area,
}

/// One ship of a stream. It does all that its leader does, but later.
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

    /// Whether `universe` has all the cells that the ship has at `time`, and none that touches them.
    pub(super) fn is_alone(self, runner: &mut Runner, universe: &Universe, time: i128) -> Outcome<bool> {
        // Mostly the ship is not there at all, and one cell shows that.
        if !self.cells_at(time).take(1).all(|cell| universe.is_alive(cell)) {
            return Ok(false);
        }
        // Both lists are in reading order.
        let own: Vec<Cell> = self.cells_at(time).collect();
        let found: Vec<Cell> = universe.cells_in(Area::around(&own).grown(1).to_rect()).collect();
        runner.charge_cells(found.len() as u128 / 4 + CELLS_PER_READING)?;
        if found == own {
            return Ok(true);
        }
        let is_own = |cell: Cell| own.binary_search(&cell).is_ok();
        let is_whole = own.iter().all(|cell| found.binary_search(cell).is_ok());
        let is_touched = found.iter().any(|&cell| !is_own(cell) && cell.neighbours().any(is_own));
        Ok(is_whole && !is_touched)
    }
}

impl Layout {
    pub(super) fn trace(runner: &mut Runner, parts: Parts) -> Outcome<Layout> {
        let emission_times = emission_times(runner, &parts)?;
        let mechanism_cells = parts.repeating.clone();
        let mut layout = Layout { parts, emission_times, mechanism_cells, mechanism: Area::around(&[]) };

        // The repeating cells are those of one period before time 0.
        let time = -layout.period();
        let in_ships: Pattern = layout.ships_at(time).flat_map(|ship| ship.cells_at(time)).collect();
        layout.mechanism_cells -= in_ships;
        layout.mechanism = layout.mechanism_in_every_phase(runner)?;
        Ok(layout)
    }

    pub(super) fn period(&self) -> i128 {
        self.parts.period.into()
    }

    /// The ships that the streams have at `time`, if the gun has fired in every period since it emitted the
    /// leaders.
    pub(super) fn ships_at(&self, time: i128) -> impl Iterator<Item = Ship<'_>> {
        let period = self.period();
        self.parts.leaders.iter().zip(&self.emission_times).flat_map(move |(leader, &emission)| {
            let count = (time - emission).div_euclid(period) + 1;
            (0..count).map(move |number| Ship { leader, delay: number * period })
        })
    }

    /// A divisor of the period after which the mechanism repeats already, if there is one.
    ///
    /// The period that was tried may be a multiple of the true one. A file may even come with old ships that are
    /// further apart than the gun fires them now. So only the mechanism is compared, and not the streams.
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

    /// Runs the gun for a period, and finds the least area outside which there are only ships.
    fn mechanism_in_every_phase(&self, runner: &mut Runner) -> Outcome<Area> {
        let mut mechanism = self.mechanism_cells.bounds().map_or(self.mechanism, Area::from);
        let mut universe = runner.universe(&self.parts.repeating)?;
        for time in -self.period()..0 {
            // Only the cells outside the area so far can enlarge it.
            let bounds = universe.bounds().map_or(mechanism, Area::from);
            let mut outside = Vec::new();
            for strip in bounds.without(mechanism) {
                outside.extend(universe.cells_in(strip.to_rect()));
            }
            runner.charge_cells(outside.len() as u128 + CELLS_PER_READING)?;

            // Taking the ships away from these cells is slow, and mostly leaves none. Counting tells whether it
            // would, since every cell of a ship is alive.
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

/// For each leader, the time just after the last one at which it was not alone.
fn emission_times(runner: &mut Runner, parts: &Parts) -> Outcome<Vec<i128>> {
    let period = i128::from(parts.period);
    let mut emission_times = vec![i128::MIN; parts.leaders.len()];
    let mut universe = runner.universe(&parts.repeating)?;
    for time in -period..0 {
        for (leader, emission) in parts.leaders.iter().zip(&mut emission_times) {
            // Go from the leader towards the gun, up to the first ship that is not alone.
            let mut delay = 0;
            while time - delay >= *emission && (Ship { leader, delay }).is_alone(runner, &universe, time)? {
                delay += period;
            }
            *emission = (*emission).max(time - delay + 1);
        }
        runner.step(&mut universe)?;
    }
    Ok(emission_times)
}

//! The streams of a gun.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{Layout, Ship};
use crate::analysis::naming::apgcode;
use crate::analysis::runner::{Outcome, Runner};
use crate::motion::{Recurrence, Track, area_of};
use crate::{Cell, Pattern, catalog};

/// Equal ships that leave a gun along one path, at equal intervals.
///
/// Ships that share a path at unequal intervals count as several streams.
///
/// ```
/// use sparselife::{Universe, analysis, catalog};
///
/// let gun = catalog::get("gosper-gun")?;
/// let identity = analysis::identify(&gun)?;
/// let stream = &identity.streams()[0];
/// assert_eq!((stream.apgcode(), stream.displacement(), stream.interval()), ("xq4_153", (1, 1), 30));
///
/// // Any number of intervals later, another ship is in the same place.
/// let mut universe = Universe::new(&gun);
/// universe.advance(stream.ship().generation() + 1_000 * stream.interval())?;
/// assert!(stream.ship().cells().all(|cell| universe.is_alive(cell)));
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Stream {
    apgcode: String,
    name: Option<&'static str>,
    motion: Recurrence,
    interval: u64,
    ship: Pattern,
}

impl Stream {
    /// The ship's apgcode, as in a [census](crate::analysis::CensusEntry::apgcode).
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// The ship's common name, if the [catalog] has it.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// The period of the ship, which need not be that of the gun.
    pub fn period(&self) -> u64 {
        self.motion.period
    }

    /// How far a ship moves in its [period](Self::period), to the right and down.
    pub fn displacement(&self) -> (i64, i64) {
        self.motion.displacement
    }

    /// The ship's speed, such as `c/4 diagonal`.
    pub fn speed(&self) -> String {
        self.motion.speed().unwrap_or_default()
    }

    /// The generations from one ship to the next.
    pub fn interval(&self) -> u64 {
        self.interval
    }

    /// One ship, just after it has left the [mechanism](crate::analysis::Identity::mechanism). The gun has
    /// these cells in the ship's [generation](Pattern::generation), and again after every interval.
    pub fn ship(&self) -> &Pattern {
        &self.ship
    }
}

/// The leaders that leave the mechanism with the same cells, and so fly along the same path.
#[derive(Debug)]
struct Path<'a> {
    leader: &'a Track,
    /// The generation in which each of them leaves.
    departures: Vec<i128>,
}

/// The streams of a gun that is regular from generation `regular_from`, in the reading order of their ships.
pub(super) fn streams(runner: &mut Runner, layout: &Layout, regular_from: u64) -> Outcome<Vec<Stream>> {
    let mut paths: BTreeMap<Vec<Cell>, Path> = BTreeMap::new();
    for (leader, &emission) in layout.parts.leaders.iter().zip(&layout.emissions) {
        let ship = Ship { leader, delay: 0 };
        let time = time_of_departure(layout, ship, emission);
        let path =
            paths.entry(ship.cells_at(time).collect()).or_insert(Path { leader, departures: Vec::new() });
        path.departures.push(i128::from(layout.parts.generation) + time);
    }

    let mut streams = Vec::new();
    for (cells, Path { leader, departures }) in paths {
        let apgcode = apgcode::canonical_or_class(runner, &leader.cycle)?;
        let name = catalog::common_name(&apgcode, &runner.rule());
        let ship = Pattern::from_iter(cells).with_rule(runner.rule());
        let interval = least_interval(&departures, layout.period());
        for generation in first_departures(departures, interval, layout.period(), regular_from.into()) {
            streams.push(Stream {
                apgcode: apgcode.clone(),
                name,
                motion: leader.cycle.recurrence,
                interval: interval as u64,
                ship: ship.clone().with_generation(generation as u64),
            });
        }
    }
    Ok(streams)
}

/// The first time from which `ship`, emitted at `emission`, does not touch the mechanism's rectangle.
fn time_of_departure(layout: &Layout, ship: Ship, emission: i128) -> i128 {
    let surroundings = layout.mechanism.grown(1);
    let is_near = |&time: &i128| {
        let cells: Vec<Cell> = ship.cells_at(time).collect();
        surroundings.intersection(area_of(&cells)).is_some()
    };
    (emission..0).rev().find(is_near).map_or(emission, |time| time + 1)
}

/// The least time after which every one of `departures`, which recur each `period`, is followed by another.
fn least_interval(departures: &[i128], period: i128) -> i128 {
    let phases: BTreeSet<i128> = departures.iter().map(|generation| generation.rem_euclid(period)).collect();
    let is_interval =
        |&interval: &i128| phases.iter().all(|phase| phases.contains(&((phase + interval) % period)));
    let ships_per_period = (1..=phases.len() as i128).rev().filter(|ships| period % ships == 0);
    ships_per_period.map(|ships| period / ships).find(is_interval).unwrap_or(period)
}

/// For each stream on one path, the first generation from `earliest` on after which none of its ships is
/// missing. `departures` are those of the leaders.
fn first_departures(mut departures: Vec<i128>, interval: i128, period: i128, earliest: i128) -> Vec<i128> {
    // The last leader of each stream. The others are ahead of it, so the period before it has no gap.
    departures.sort_unstable();
    let last_leaders: BTreeMap<i128, i128> =
        departures.into_iter().map(|generation| (generation.rem_euclid(interval), generation)).collect();
    let first_departure = |last_leader: i128| {
        let earliest = earliest.max(last_leader - period + 1);
        earliest + (last_leader - earliest).rem_euclid(interval)
    };
    let mut firsts: Vec<i128> = last_leaders.into_values().map(first_departure).collect();
    firsts.sort_unstable();
    firsts
}

//! Sorting the ships of a gun into the streams that are reported.
//!
//! So far each leader has stood for a stream with one ship in every period. But a gun of period 60 may fire along one
//! lane every 30 generations, and a user calls that one stream. So leaders are first sorted by their *lane*: they
//! share one if they have the same cells as they *depart*, which is when they get clear of the mechanism's rectangle.
//! Then the departures on each lane are divided into as few evenly spaced series as possible:
//!
//! ```text
//!   departures in a period of 60     interval    streams
//!   0, 30                            30          one
//!   0, 20                            60          two
//!   0, 10, 30, 40                    30          two
//! ```

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{Layout, Ship};
use crate::analysis::Flight;
use crate::analysis::naming::apgcode;
use crate::analysis::runner::{Outcome, Runner};
use crate::geometry::Area;
use crate::motion::{Recurrence, Track};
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream {
    apgcode: String,
    name: Option<&'static str>,
    motion: Recurrence,
    interval: u64,
    ship: Pattern,
    flight: Option<Flight>,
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

    /// The lane and timing of that [`ship`](Self::ship). Each later ship's timing is one interval more. `None` only where
    /// the numbers would not fit, at the ends of the plane.
    pub fn flight(&self) -> Option<Flight> {
        self.flight
    }
}

/// The leaders that share a lane.
#[derive(Debug)]
struct Lane<'a> {
    /// One of them.
    leader: &'a Track,
    /// The generation in which each of them departs.
    departures: Vec<i128>,
}

/// The streams of a gun that is regular from generation `regular_from`, in the reading order of their ships.
pub(super) fn streams(runner: &mut Runner, layout: &Layout, regular_from: u64) -> Outcome<Vec<Stream>> {
    let mut lanes: BTreeMap<Vec<Cell>, Lane> = BTreeMap::new();
    for (leader, &emission) in layout.parts.leaders.iter().zip(&layout.emission_times) {
        let ship = Ship { leader, delay: 0 };
        let time = time_of_departure(layout, ship, emission);
        let lane =
            lanes.entry(ship.cells_at(time).collect()).or_insert(Lane { leader, departures: Vec::new() });
        lane.departures.push(i128::from(layout.parts.generation) + time);
    }

    let mut streams = Vec::new();
    for (cells, Lane { leader, departures }) in lanes {
        let apgcode = apgcode::canonical_or_class(runner, &leader.cycle)?;
        let name = catalog::common_name(&apgcode, &runner.rule());
        let ship = Pattern::from_iter(cells).with_rule(runner.rule());
        let interval = least_interval(&departures, layout.period());
        // The leader was the first to be listed, and its time 0 is this many generations after its departure.
        let since_departure = i128::from(layout.parts.generation) - departures[0];
        for generation in first_departures(departures, interval, layout.period(), regular_from.into()) {
            streams.push(Stream {
                apgcode: apgcode.clone(),
                name,
                motion: leader.cycle.recurrence,
                interval: interval as u64,
                ship: ship.clone().with_generation(generation as u64),
                flight: runner.flight(leader, generation + since_departure),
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
        surroundings.intersection(Area::around(&cells)).is_some()
    };
    (emission..0).rev().find(is_near).map_or(emission, |time| time + 1)
}

/// The least divisor of `period` such that, so long after each of the `departures`, there is another. They all
/// happen again in every period.
fn least_interval(departures: &[i128], period: i128) -> i128 {
    let phases: BTreeSet<i128> = departures.iter().map(|generation| generation.rem_euclid(period)).collect();
    let is_interval =
        |&interval: &i128| phases.iter().all(|phase| phases.contains(&((phase + interval) % period)));
    let ships_per_stream = (1..=phases.len() as i128).rev().filter(|ships| period % ships == 0);
    ships_per_stream.map(|ships| period / ships).find(is_interval).unwrap_or(period)
}

/// For each stream on one lane, the departure that is reported. It is the first from `earliest` on after which a ship
/// departs in every `interval`. `departures` are those of the leaders.
///
/// The leaders of one stream need not have left one interval apart: at first the gun may have skipped some ships. But
/// each leader is followed by a ship in every period. So none is missing from one period before the last leader on.
fn first_departures(mut departures: Vec<i128>, interval: i128, period: i128, earliest: i128) -> Vec<i128> {
    // Leaders are in one stream if they are whole intervals apart. The map keeps the last of each.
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

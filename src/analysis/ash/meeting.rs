//! Whether any of many periodic objects meet.
//!
//! The [traffic](super::traffic) gives the rows of objects that each ship passes. The ship is then followed
//! backwards through the times at which any of them is near, and the cells are compared.
//!
//! A stream of ships may graze a long row of objects, which would be a comparison for every pair. But all
//! those encounters are alike. So one is tried, and if it leaves both objects alone the pass is *harmless*.
//! A harmless pass matters only while an object of a third velocity is near too.

use std::ops::RangeInclusive;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::disturbance::is_disturbed;
use super::traffic::{Likeness, Pass, Traffic};
use crate::analysis::runner::{Outcome, Runner};
use crate::limits::Claim;
use crate::motion::Track;

/// What an entry of [`Harms::known`] takes, with its part of the table while that is doubling.
const BYTES_PER_HARM: usize = 4 * size_of::<([Likeness; 2], bool)>();

/// Looking at this many passes costs as much as handling one cell.
const PASSES_PER_CELL: u128 = 2;

/// A step in which some objects together do something other than they would do apart.
#[derive(Debug)]
pub(super) struct Meeting {
    /// The time from which the step is taken.
    pub(super) time: i128,
    /// The indices of the objects that are near each other then.
    pub(super) objects: Vec<usize>,
}

/// The last meeting within `times` of objects that have different velocities. Every object is assumed to
/// keep to its course, whatever other meetings there are.
///
/// Objects that have one velocity must be out of each other's reach.
pub(super) fn last_meeting(
    runner: &mut Runner,
    objects: &[Track],
    mut times: RangeInclusive<i128>,
) -> Outcome<Option<Meeting>> {
    let recurrence_of = |index: usize| objects[index].cycle.recurrence;
    let mut indices: Vec<usize> = (0..objects.len()).collect();
    indices.sort_by_key(|&index| recurrence_of(index));
    let classes: Vec<&[usize]> = indices.chunk_by(|&a, &b| recurrence_of(a) == recurrence_of(b)).collect();

    let mut last = None;
    for &ships in classes.iter().filter(|class| objects[class[0]].moves()) {
        let traffic = Traffic::new(runner, objects, &classes, recurrence_of(ships[0]))?;
        let mut harms = Harms { known: HashMap::default(), claim: runner.claim(0, BYTES_PER_HARM)? };
        for &index in ships {
            let ship = &objects[index];
            let mut flight =
                Flight { ship, passes: traffic.passes(runner, ship, &times)?, may_harm: Vec::new() };
            for pass in &flight.passes {
                // Trying a pass beforehand saves nothing if it has only one encounter.
                let is_single = pass.near_during(&times).len() == 1;
                flight.may_harm.push(is_single || harms.does_harm(runner, ship, pass)?);
            }
            if let Some(mut meeting) = flight.last_meeting(runner, objects, times.clone())? {
                // For the other ships, only later meetings matter now.
                times = meeting.time + 1..=*times.end();
                meeting.objects.push(index);
                last = Some(meeting);
            }
        }
    }
    Ok(last)
}

/// Remembers which passes do harm.
struct Harms {
    known: HashMap<[Likeness; 2], bool, FxBuildHasher>,
    claim: Claim,
}

impl Harms {
    /// Whether `ship` and an object of the row that it passes would meet, if they were alone.
    fn does_harm(&mut self, runner: &mut Runner, ship: &Track, pass: &Pass) -> Outcome<bool> {
        let likeness = pass.likeness(ship);
        if let Some(&does_harm) = self.known.get(&likeness) {
            return Ok(does_harm);
        }
        let mut does_harm = false;
        for time in pass.first_times.clone() {
            does_harm = is_disturbed(runner, ship, std::iter::once(pass.first.cells_at(time)), time)?;
            if does_harm {
                break;
            }
        }
        runner.enlarge(&mut self.claim, 1, BYTES_PER_HARM)?;
        self.known.insert(likeness, does_harm);
        Ok(does_harm)
    }
}

/// A ship, and all that it passes.
struct Flight<'a> {
    ship: &'a Track,
    passes: Vec<Pass<'a>>,
    /// For each pass, `false` if it is known to be harmless.
    may_harm: Vec<bool>,
}

impl Flight<'_> {
    /// The ship's last meeting within `times`. The ship itself is not listed among its objects.
    fn last_meeting(
        &self,
        runner: &mut Runner,
        objects: &[Track],
        mut times: RangeInclusive<i128>,
    ) -> Outcome<Option<Meeting>> {
        while let Some(time) = self.last_time_to_check(&times) {
            runner.charge_cells(self.passes.len() as u128 / PASSES_PER_CELL)?;
            let members = self.passes.iter().flat_map(|pass| pass.near_during(&(time..=time)));
            let near: Vec<usize> = members.map(|member| member.object).collect();
            if is_disturbed(runner, self.ship, near.iter().map(|&index| objects[index].cells_at(time)), time)?
            {
                return Ok(Some(Meeting { time, objects: near }));
            }
            times = *times.start()..=time - 1;
        }
        Ok(None)
    }

    /// A time after which the ship surely has no meeting within `times`. `None` if it surely has none at all.
    ///
    /// A meeting needs a pass that may do harm, or passes of two velocities at once. So the latest pass does not
    /// count if it is harmless, and nor do the other harmless ones that have its velocity.
    fn last_time_to_check(&self, times: &RangeInclusive<i128>) -> Option<i128> {
        let latest = self.passes.iter().max_by_key(|pass| pass.last_time_in(times))?;
        let mut last_time = None;
        for (pass, &may_harm) in self.passes.iter().zip(&self.may_harm) {
            if may_harm || !pass.first.cycle.recurrence.has_velocity_of(latest.first.cycle.recurrence) {
                last_time = last_time.max(pass.last_time_in(times));
            }
        }
        last_time
    }
}

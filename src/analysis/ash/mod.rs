//! Ash: a generation that consists of periodic objects which never meet again.
//!
//! To find the objects, the cells are grouped by nearness and each group is run alone. Two things can go
//! wrong, and both are mended by joining groups and trying again:
//!
//! - A group does not come back to its shape. It may be part of a larger oscillator, so it is joined
//!   with the groups around it.
//! - Two periodic groups would meet, now or later. They may be periodic together, so they are joined.
//!
//! If all the cells end up in one group that is not periodic, the generation is not ash.
//!
//! Invariant: at any time from 0 on, the cells of an [`Ash`]'s objects are exactly the pattern's.

mod disturbance;
mod meeting;
pub(super) mod split;
mod traffic;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub(super) use disturbance::is_disturbed;
use meeting::last_meeting;

use super::naming::{Census, apgcode};
use super::nearness::{AreaIndex, BYTES_PER_CLUSTERED_CELL, Partition, clusters, for_each_near_pair};
use super::period::CycleFinder;
use super::runner::{Outcome, Runner, Stop};
use super::shifting;
use crate::geometry::Area;
use crate::limits::Claim;
use crate::motion::{Cycle, REACH, Recurrence, Track, lcm};
use crate::{Cell, ErrorKind, Grid, Pattern};

/// Later than any two objects that start on the plane can meet.
const FOREVER: i128 = 1 << 126;

/// The populations of a [crowd](Ash::find_crowd), and the work allowed for each of its cells. Listing more cells
/// than these would take more than a few seconds.
const CROWD_POPULATIONS: RangeInclusive<u128> = 1 << 12..=1 << 22;
const CROWD_WORK_PER_CELL: u128 = 10_000;

/// The longest period and the most cells of an object in a crowd.
const CROWD_PERIOD: u64 = 64;
const CROWD_OBJECT_CELLS: usize = 256;

/// The most memory that a group takes beside its cells. It is in two lists while groups are joined, and
/// one of them may be half empty.
const BYTES_PER_GROUP: usize = 3 * size_of::<Group>() + size_of::<Track>() + size_of::<(Area, usize)>();

#[derive(Debug)]
pub(super) struct Ash {
    objects: Vec<Track>,
    _claim: Claim,
}

/// Some cells that are tried as one object.
#[derive(Debug)]
pub(super) struct Group {
    pub(super) cells: Vec<Cell>,
    pub(super) area: Area,
    /// `None` until the cells are known to be periodic.
    pub(super) object: Option<Track>,
}

impl Group {
    pub(super) fn new(cells: Vec<Cell>) -> Self {
        Self { area: Area::around(&cells), cells, object: None }
    }

    pub(super) fn joined(mut groups: Vec<Group>) -> Self {
        match groups.len() {
            1 => groups.swap_remove(0),
            _ => Self::new(groups.into_iter().flat_map(|group| group.cells).collect()),
        }
    }

    /// Runs the cells alone, unless they are known to be periodic, and tells whether they are.
    pub(super) fn is_periodic(&mut self, runner: &mut Runner, finder: &mut CycleFinder) -> Outcome<bool> {
        if self.object.is_none() {
            self.object = finder.find(runner, &self.cells)?;
        }
        Ok(self.object.is_some())
    }
}

impl Ash {
    /// The objects of `pattern`, if it is ash with no period above `longest_period`.
    pub(super) fn find(runner: &mut Runner, pattern: &Pattern, longest_period: u64) -> Outcome<Option<Ash>> {
        Self::find_up_to(runner, pattern, longest_period, usize::MAX)
    }

    /// The objects of `pattern`, if it is a *crowd*: large, and ash of small objects with short periods.
    ///
    /// This has an allowance of its own, in proportion to the population, so it succeeds where a fixed one would
    /// run out. It ends at the first active part that is larger than such an object, so it is quick to fail.
    pub(super) fn find_crowd(runner: &mut Runner, pattern: &Pattern) -> Outcome<Option<Ash>> {
        if !CROWD_POPULATIONS.contains(&pattern.population()) || runner.grid() != Grid::Unbounded {
            return Ok(None);
        }
        let allowance = pattern.population() * CROWD_WORK_PER_CELL;
        match runner
            .attempt(allowance, |runner| Self::find_up_to(runner, pattern, CROWD_PERIOD, CROWD_OBJECT_CELLS))
        {
            // The caller's other ways to an answer may need less memory.
            Err(Stop::Failed(error)) if error.kind() == ErrorKind::MemoryLimit => Ok(None),
            outcome => outcome,
        }
    }

    /// As [`find`](Self::find), if no object has more than `most_cells`.
    fn find_up_to(
        runner: &mut Runner,
        pattern: &Pattern,
        longest_period: u64,
        most_cells: usize,
    ) -> Outcome<Option<Ash>> {
        let (mut groups, _groups_claim) = first_groups(runner, pattern)?;
        let mut finder = CycleFinder::new(runner, longest_period)?;
        loop {
            let Some(periodic) = make_periodic(runner, &mut finder, groups, most_cells)? else {
                return Ok(None);
            };
            let objects: Vec<Track> = periodic.iter().filter_map(|group| group.object.clone()).collect();
            let mut partition = Partition::new(objects.len());
            let has_joined = join_companions(runner, &objects, &mut partition)?
                || join_last_meeting(runner, &objects, &mut partition)?;
            if !has_joined {
                let claim = runner.claim(objects.capacity() as u128, size_of::<Track>())?;
                return Ok(Some(Ash { objects, _claim: claim }));
            }
            groups = partition.groups(periodic.into_iter()).into_iter().map(Group::joined).collect();
        }
    }

    /// The recurrence of each object.
    pub(super) fn recurrences(&self) -> impl Iterator<Item = Recurrence> {
        self.objects.iter().map(|object| object.cycle.recurrence)
    }

    /// The recurrence of all the objects together, if they have one velocity.
    pub(super) fn recurrence(&self) -> Option<Recurrence> {
        let first = self.recurrences().next()?;
        if !self.recurrences().all(|other| other.has_velocity_of(first)) {
            return None;
        }
        let period = lcm(self.recurrences().map(|other| other.period))?;
        let (dx, dy) = first.drift(period.into());
        Some(Recurrence { period, displacement: (dx.try_into().ok()?, dy.try_into().ok()?) })
    }

    /// The first generation of `start` that is made of these objects, given that generation `age` is.
    ///
    /// The objects' cycles say where their cells would have been at earlier times. Before the last time
    /// at which they would have met, the pattern cannot have been ash. From then on, a generation that
    /// equals the objects stays equal to them, so the first such generation can be found by bisection.
    pub(super) fn first_generation(
        &self,
        runner: &mut Runner,
        start: &Pattern,
        age: u64,
    ) -> Outcome<Pattern> {
        // The objects' time 0 is generation `age`.
        let time_of = |generation: u64| i128::from(generation) - i128::from(age);
        let mut low = match last_meeting(runner, &self.objects, time_of(0)..=-1)? {
            Some(meeting) => (i128::from(age) + meeting.time + 1) as u64,
            None => 0,
        };
        let mut high = age;
        // Each run starts from the latest generation that is known to be too early.
        let mut base = start.clone();
        let mut base_generation = 0;
        while low < high {
            let middle = low.midpoint(high);
            let pattern = runner.after(&base, middle - base_generation)?;
            if pattern == self.pattern_at(runner, time_of(middle))? {
                high = middle;
            } else {
                low = middle + 1;
                base = pattern;
                base_generation = middle;
            }
        }
        Ok(runner.after(&base, low - base_generation)?.with_generation(low))
    }

    fn pattern_at(&self, runner: &mut Runner, time: i128) -> Outcome<Pattern> {
        let population = self.objects.iter().map(|object| object.cells_at(time).len() as u128).sum();
        runner.charge_cells(population)?;
        let _claim = runner.claim(population, size_of::<Cell>())?;
        let places = self.objects.iter().flat_map(|object| object.cells_at(time));
        Ok(places.map(|place| shifting::cell_at(runner.grid(), place)).collect())
    }

    /// The objects, [split] as far as they go.
    pub(super) fn split(&self, runner: &mut Runner) -> Outcome<Vec<Track>> {
        split::all(runner, &self.objects)
    }

    /// Adds the split objects to `census`.
    pub(super) fn count(&self, runner: &mut Runner, census: &mut Census) -> Outcome<()> {
        let objects = self.split(runner)?;
        add_to_census(runner, &objects, census)
    }
}

/// Adds the `objects` to `census` as they are, without splitting them.
pub(super) fn add_to_census(runner: &mut Runner, objects: &[Track], census: &mut Census) -> Outcome<()> {
    // A `CycleFinder` gives equal shapes the same `Arc`, so each shape needs its apgcode only once.
    let mut cycles: Vec<&Arc<Cycle>> = objects.iter().map(|object| &object.cycle).collect();
    cycles.sort_by_key(|cycle| Arc::as_ptr(cycle));
    for same in cycles.chunk_by(|a, b| Arc::ptr_eq(a, b)) {
        census.add(apgcode::canonical_or_class(runner, same[0])?, &runner.rule(), same.len() as u64);
    }
    Ok(())
}

/// The cells of `pattern` grouped by nearness, and a claim that covers the groups however they are joined.
fn first_groups(runner: &mut Runner, pattern: &Pattern) -> Outcome<(Vec<Group>, Claim)> {
    let cells = runner.cells(pattern)?;
    let mut claim = runner.claim(cells.len() as u128, BYTES_PER_CLUSTERED_CELL)?;
    // Meetings are worked out only for the unbounded plane. On a bounded grid all cells are one group.
    let is_one_group = runner.grid() != Grid::Unbounded && !cells.is_empty();
    let parts = if is_one_group { vec![cells.to_vec()] } else { clusters(&cells, REACH) };
    runner.enlarge(&mut claim, parts.len() as u128, BYTES_PER_GROUP)?;
    Ok((parts.into_iter().map(Group::new).collect(), claim))
}

/// Joins groups until each is periodic. `None` if a group has more than `most_cells`, or if all become one group
/// and that is not periodic.
fn make_periodic(
    runner: &mut Runner,
    finder: &mut CycleFinder,
    groups: Vec<Group>,
    most_cells: usize,
) -> Outcome<Option<Vec<Group>>> {
    let first_areas = AreaIndex::new(runner, groups.iter().map(|group| group.area))?;
    // Groups that have been joined are kept in the place of the least of them.
    let mut partition = Partition::new(groups.len());
    let mut group_count = groups.len();
    let mut places: Vec<Option<Group>> = groups.into_iter().map(Some).collect();
    for place in (0..places.len()).rev() {
        let Some(mut group) = places[place].take() else { continue };
        let mut reach = i128::from(REACH);
        loop {
            if group.cells.len() > most_cells {
                return Ok(None);
            }
            if group.is_periodic(runner, finder)? {
                break;
            }
            if group_count == 1 {
                return Ok(None);
            }
            // Take in the groups around it, from twice as far each time.
            let mut near = Vec::new();
            while near.is_empty() {
                reach *= 2;
                first_areas.for_each_overlapping(runner, group.area.grown(reach), |other| {
                    near.extend(places[partition.group_of(other)].take());
                    partition.join(place, other);
                })?;
            }
            group_count -= near.len();
            near.push(group);
            group = Group::joined(near);
        }
        places[partition.group_of(place)] = Some(group);
    }
    Ok(Some(places.into_iter().flatten().collect()))
}

/// Joins objects that have one velocity and whose envelopes are within reach of each other, as they then
/// are for ever. Returns whether there were any.
pub(super) fn join_companions(
    runner: &mut Runner,
    objects: &[Track],
    partition: &mut Partition,
) -> Outcome<bool> {
    let envelopes: Vec<Area> = objects.iter().map(Track::envelope).collect();
    let mut has_joined = false;
    for_each_near_pair(runner, &envelopes, REACH.into(), |a, b| {
        if objects[a].cycle.recurrence.has_velocity_of(objects[b].cycle.recurrence) {
            partition.join(a, b);
            has_joined = true;
        }
    })?;
    Ok(has_joined)
}

/// Joins the objects of the last meeting that lies ahead. Returns whether there is one.
fn join_last_meeting(runner: &mut Runner, objects: &[Track], partition: &mut Partition) -> Outcome<bool> {
    let Some(meeting) = last_meeting(runner, objects, 0..=FOREVER)? else { return Ok(false) };
    for pair in meeting.objects.windows(2) {
        partition.join(pair[0], pair[1]);
    }
    Ok(true)
}

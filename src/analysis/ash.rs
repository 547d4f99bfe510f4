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

use std::rc::Rc;

use super::census::Census;
use super::cycle::Cycle;
use super::finder::Finder;
use super::lab::{Lab, Outcome};
use super::partition::{BYTES_PER_CLUSTERED_CELL, Partition, clusters, for_each_near_pair};
use super::recurrence::Recurrence;
use super::space::{area_of, lcm};
use super::track::{REACH, Track, last_meeting};
use super::{apgcode, split};
use crate::geometry::Area;
use crate::limits::Claim;
use crate::{Cell, Pattern};

/// Later than any two objects that start on the plane can meet.
const FOREVER: i128 = 1 << 126;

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
struct Group {
    cells: Vec<Cell>,
    area: Area,
    /// `None` until the cells are known to be periodic.
    object: Option<Track>,
}

impl Group {
    fn new(cells: Vec<Cell>) -> Self {
        Self { area: area_of(&cells), cells, object: None }
    }

    fn joined(mut groups: Vec<Group>) -> Self {
        match groups.len() {
            1 => groups.swap_remove(0),
            _ => Self::new(groups.into_iter().flat_map(|group| group.cells).collect()),
        }
    }
}

impl Ash {
    /// The objects of `pattern`, if it is ash with no period above `longest_period`.
    pub(super) fn find(lab: &mut Lab, pattern: &Pattern, longest_period: u64) -> Outcome<Option<Ash>> {
        let (mut groups, _groups_claim) = first_groups(lab, pattern)?;
        let mut finder = Finder::new(lab, longest_period)?;
        loop {
            let Some(periodic) = make_periodic(lab, &mut finder, groups)? else { return Ok(None) };
            let objects: Vec<Track> = periodic.iter().filter_map(|group| group.object.clone()).collect();
            let mut partition = Partition::new(objects.len());
            let has_joined = join_companions(lab, &objects, &mut partition)?
                || join_last_meeting(lab, &objects, &mut partition)?;
            if !has_joined {
                let claim = lab.claim(objects.capacity() as u128, size_of::<Track>())?;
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
    pub(super) fn first_generation(&self, lab: &mut Lab, start: &Pattern, age: u64) -> Outcome<Pattern> {
        // The objects' time 0 is generation `age`.
        let time_of = |generation: u64| i128::from(generation) - i128::from(age);
        let mut low = match last_meeting(lab, &self.objects, time_of(0)..=-1)? {
            Some(meeting) => (i128::from(age) + meeting.time + 1) as u64,
            None => 0,
        };
        let mut high = age;
        // Each run starts from the latest generation that is known to be too early.
        let mut base = start.clone();
        let mut base_generation = 0;
        while low < high {
            let middle = low.midpoint(high);
            let pattern = lab.after(&base, middle - base_generation)?;
            if pattern == self.pattern_at(lab, time_of(middle))? {
                high = middle;
            } else {
                low = middle + 1;
                base = pattern;
                base_generation = middle;
            }
        }
        Ok(lab.after(&base, low - base_generation)?.with_generation(low))
    }

    fn pattern_at(&self, lab: &mut Lab, time: i128) -> Outcome<Pattern> {
        let population = self.objects.iter().map(|object| object.cells_at(time).len() as u128).sum();
        lab.charge_cells(population)?;
        let _claim = lab.claim(population, size_of::<Cell>())?;
        let places = self.objects.iter().flat_map(|object| object.cells_at(time));
        Ok(places.map(|(x, y)| lab.space().cell(x, y)).collect())
    }

    /// The objects, [split] as far as they go.
    pub(super) fn split(&self, lab: &mut Lab) -> Outcome<Vec<Track>> {
        split::all(lab, &self.objects)
    }

    /// Adds the split objects to `census`.
    pub(super) fn count(&self, lab: &mut Lab, census: &mut Census) -> Outcome<()> {
        let objects = self.split(lab)?;
        add_to_census(lab, &objects, census)
    }
}

/// Adds the `objects` to `census` as they are, without splitting them.
pub(super) fn add_to_census(lab: &mut Lab, objects: &[Track], census: &mut Census) -> Outcome<()> {
    // A `Finder` gives equal shapes the same `Rc`, so each shape needs its apgcode only once.
    let mut cycles: Vec<&Rc<Cycle>> = objects.iter().map(|object| &object.cycle).collect();
    cycles.sort_by_key(|cycle| Rc::as_ptr(cycle));
    for same in cycles.chunk_by(|a, b| Rc::ptr_eq(a, b)) {
        census.add(apgcode::canonical_or_class(lab, same[0])?, &lab.rule(), same.len() as u64);
    }
    Ok(())
}

/// The cells of `pattern` grouped by nearness, and a claim that covers the groups however they are joined.
fn first_groups(lab: &mut Lab, pattern: &Pattern) -> Outcome<(Vec<Group>, Claim)> {
    let cells = lab.cells(pattern)?;
    let mut claim = lab.claim(cells.len() as u128, BYTES_PER_CLUSTERED_CELL)?;
    // Meetings are worked out only for the unbounded plane. On a bounded grid all cells are one group.
    let is_one_group = !lab.space().is_unbounded() && !cells.is_empty();
    let parts = if is_one_group { vec![cells.to_vec()] } else { clusters(&cells, REACH) };
    lab.enlarge(&mut claim, parts.len() as u128, BYTES_PER_GROUP)?;
    Ok((parts.into_iter().map(Group::new).collect(), claim))
}

/// Joins groups until each is periodic. `None` if all become one group, and that is not periodic.
fn make_periodic(lab: &mut Lab, finder: &mut Finder, mut pending: Vec<Group>) -> Outcome<Option<Vec<Group>>> {
    let mut periodic: Vec<Group> = Vec::new();
    while let Some(mut group) = pending.pop() {
        if group.object.is_none() {
            group.object = finder.find(lab, &group.cells)?;
        }
        // Take in the groups around it, from twice as far each time.
        let mut reach = i128::from(REACH);
        while group.object.is_none() {
            if pending.is_empty() && periodic.is_empty() {
                return Ok(None);
            }
            lab.charge_cells((pending.len() + periodic.len()) as u128 / 16)?;
            reach *= 2;
            let surroundings = group.area.grown(reach);
            let is_near = |other: &mut Group| surroundings.intersection(other.area).is_some();
            let mut near: Vec<Group> = pending.extract_if(.., is_near).collect();
            near.extend(periodic.extract_if(.., is_near));
            if !near.is_empty() {
                near.push(group);
                group = Group::joined(near);
                group.object = finder.find(lab, &group.cells)?;
            }
        }
        periodic.push(group);
    }
    Ok(Some(periodic))
}

/// Joins objects that have one velocity and whose envelopes are within reach of each other, as they then
/// are for ever. Returns whether there were any.
pub(super) fn join_companions(lab: &mut Lab, objects: &[Track], partition: &mut Partition) -> Outcome<bool> {
    let envelopes: Vec<Area> = objects.iter().map(Track::envelope).collect();
    let mut has_joined = false;
    for_each_near_pair(lab, &envelopes, REACH.into(), |a, b| {
        if objects[a].cycle.recurrence.has_velocity_of(objects[b].cycle.recurrence) {
            partition.join(a, b);
            has_joined = true;
        }
    })?;
    Ok(has_joined)
}

/// Joins the objects of the last meeting that lies ahead. Returns whether there is one.
fn join_last_meeting(lab: &mut Lab, objects: &[Track], partition: &mut Partition) -> Outcome<bool> {
    let Some(meeting) = last_meeting(lab, objects, 0..=FOREVER)? else { return Ok(false) };
    for pair in meeting.objects.windows(2) {
        partition.join(pair[0], pair[1]);
    }
    Ok(true)
}

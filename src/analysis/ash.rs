//! Ash: a generation that consists of periodic objects which never meet again.
//!
//! The cells are grouped by nearness, and each group is run alone. A group that does not come back
//! to its shape takes in its surroundings and tries again; groups that would meet are joined. If
//! the whole pattern has become one such restless group, it is not ash.
//!
//! Invariant: the objects' cells at any time from 0 on are exactly the pattern's.

use std::rc::Rc;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::apgcode;
use super::census::Census;
use super::cycle::Cycle;
use super::lab::{Lab, Outcome, Stop};
use super::object::{Object, REACH, last_meeting};
use super::partition::{Partition, clusters};
use super::recurrence::{Recurrence, Search};
use super::space::{area_of, lcm, longer_side, widened};
use crate::geometry::Area;
use crate::{Cell, Pattern};

/// Later than any two objects that start on the plane can meet.
const FOREVER: i128 = 1 << 126;

#[derive(Debug)]
pub(super) struct Ash {
    objects: Vec<Object>,
}

/// Finds objects, and remembers each shape that it has run.
#[derive(Debug)]
struct Finder {
    longest_period: u64,
    known: HashMap<Pattern, Option<Rc<Cycle>>, FxBuildHasher>,
    /// The cells that `known` holds.
    size: u128,
}

impl Finder {
    fn new(longest_period: u64) -> Self {
        Self { longest_period, known: HashMap::default(), size: 0 }
    }

    fn find(&mut self, lab: &mut Lab, cells: &[Cell]) -> Outcome<Option<Object>> {
        lab.handle(cells.len() as u128 + 32)?;
        let (shape, origin) = lab.shape(&cells.iter().copied().collect())?;
        if let Some(known) = self.known.get(&shape) {
            return Ok(known.clone().map(|cycle| Object { cycle, origin }));
        }
        let mut search = Search::new(lab, &shape)?;
        if lab.space().is_unbounded() {
            // Most restless groups send out a ship, and need not be followed far.
            search =
                search.within(2 * longer_side(area_of(cells)) + 64 + i128::from(self.longest_period / 64));
        }
        let cycle = match search.run_to(lab, self.longest_period)? {
            Some(recurrence) => Cycle::trace(lab, &shape, recurrence, u128::MAX)?.map(Rc::new),
            None => None,
        };
        self.size += cycle.as_ref().map_or(0, |cycle| cycle.size() as u128);
        lab.check_room(self.size)?;
        self.known.insert(shape, cycle.clone());
        Ok(cycle.map(|cycle| Object { cycle, origin }))
    }
}

/// Some cells, and the object that they are once that is known.
#[derive(Debug)]
struct Group {
    cells: Vec<Cell>,
    area: Area,
    object: Option<Object>,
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
        let cells = lab.cells(pattern)?;
        // Courses are only worked out on the open plane. Elsewhere the whole must be periodic.
        let parts = if lab.space().is_unbounded() || cells.is_empty() {
            clusters(&cells, REACH)
        } else {
            vec![cells]
        };
        let mut groups: Vec<Group> = parts.into_iter().map(Group::new).collect();
        let mut finder = Finder::new(longest_period);
        loop {
            let Some(periodic) = make_periodic(lab, &mut finder, groups)? else { return Ok(None) };
            let objects: Vec<Object> = periodic.iter().filter_map(|group| group.object.clone()).collect();
            let mut partition = Partition::new(objects.len());
            if !join_companions(lab, &objects, &mut partition)? {
                let Some(meeting) = last_meeting(lab, &objects, 0..=FOREVER)? else {
                    return Ok(Some(Ash { objects }));
                };
                meeting.objects.windows(2).for_each(|pair| partition.join(pair[0], pair[1]));
            }
            groups = partition.groups(periodic).into_iter().map(Group::joined).collect();
        }
    }

    pub(super) fn recurrences(&self) -> impl Iterator<Item = Recurrence> {
        self.objects.iter().map(|object| object.cycle.recurrence)
    }

    /// How the whole comes back to its shape, if everything has one velocity.
    pub(super) fn recurrence(&self) -> Option<Recurrence> {
        let first = self.recurrences().next()?;
        let period = lcm(self.recurrences().map(|other| other.period))?;
        let (dx, dy) = first.drift(period.into());
        let displacement = (dx.try_into().ok()?, dy.try_into().ok()?);
        self.recurrences()
            .all(|other| other.keeps_pace_with(first))
            .then_some(Recurrence { period, displacement })
    }

    /// The first generation at which `start` is this ash, given that it is at generation `age`.
    ///
    /// Run backwards, the objects meet at some time. After that, a generation that equals them
    /// stays equal to them, so the first one can be found by bisection.
    pub(super) fn first_generation(
        &self,
        lab: &mut Lab,
        start: &Pattern,
        age: u64,
    ) -> Outcome<(u64, Pattern)> {
        let now = i128::from(age);
        let meeting = last_meeting(lab, &self.objects, -now..=-1)?;
        let (mut low, mut high) = (meeting.map_or(0, |meeting| (now + meeting.time + 1) as u64), age);
        let mut earlier = (0, start.clone());
        while low < high {
            let middle = low.midpoint(high);
            let pattern = lab.after(&earlier.1, middle - earlier.0)?;
            if pattern == self.pattern_at(lab, i128::from(middle) - now)? {
                high = middle;
            } else {
                (low, earlier) = (middle + 1, (middle, pattern));
            }
        }
        Ok((low, lab.after(&earlier.1, low - earlier.0)?))
    }

    fn pattern_at(&self, lab: &mut Lab, time: i128) -> Outcome<Pattern> {
        lab.handle(self.objects.iter().map(|object| object.cells_at(time).len() as u128).sum())?;
        let places = self.objects.iter().flat_map(|object| object.cells_at(time));
        Ok(places.map(|(x, y)| lab.space().cell(x, y)).collect())
    }

    /// Adds the objects, split as far as they go, to `census`.
    pub(super) fn count(&self, lab: &mut Lab, census: &mut Census) -> Outcome<()> {
        // Each part is periodic, so its search ends.
        let mut finder = Finder::new(u64::MAX);
        for (cycle, copies) in tally(self.objects.iter().map(|object| object.cycle.clone())) {
            let parts = cycle.parts(lab)?;
            let cycles = match parts.len() {
                1 => vec![cycle],
                _ => {
                    let cycle_of = |part: &Vec<Cell>| Ok(finder.find(lab, part)?.ok_or(Stop::Spent)?.cycle);
                    parts.iter().map(cycle_of).collect::<Outcome<_>>()?
                }
            };
            for (part, count) in tally(cycles.into_iter()) {
                let code = apgcode::canonical(lab, &part)?;
                let code = code.unwrap_or_else(|| format!("ov_{}", apgcode::class(&part)));
                census.add(code, &lab.rule(), copies * count);
            }
        }
        Ok(())
    }
}

/// Each distinct cycle, with how often it occurs.
fn tally(cycles: impl Iterator<Item = Rc<Cycle>>) -> Vec<(Rc<Cycle>, u64)> {
    let mut cycles: Vec<_> = cycles.collect();
    cycles.sort_by_key(Rc::as_ptr);
    cycles.chunk_by(Rc::ptr_eq).map(|same| (same[0].clone(), same.len() as u64)).collect()
}

/// Joins groups until each is an object, or gives up when there is nothing left to join.
fn make_periodic(lab: &mut Lab, finder: &mut Finder, mut pending: Vec<Group>) -> Outcome<Option<Vec<Group>>> {
    let mut periodic: Vec<Group> = Vec::new();
    while let Some(mut group) = pending.pop() {
        let mut reach = i128::from(REACH);
        if group.object.is_none() {
            group.object = finder.find(lab, &group.cells)?;
        }
        while group.object.is_none() {
            if pending.is_empty() && periodic.is_empty() {
                return Ok(None);
            }
            lab.handle((pending.len() + periodic.len()) as u128 / 16)?;
            reach *= 2;
            let surroundings = widened(group.area, reach);
            let is_near = |other: &mut Group| surroundings.intersection(other.area).is_some();
            let mut near: Vec<Group> =
                pending.extract_if(.., is_near).chain(periodic.extract_if(.., is_near)).collect();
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

/// Joins objects that travel within reach of each other, and says whether there were any.
fn join_companions(lab: &mut Lab, objects: &[Object], partition: &mut Partition) -> Outcome<bool> {
    let mut from_left: Vec<(Area, usize)> = objects.iter().map(Object::envelope).zip(0..).collect();
    from_left.sort_unstable_by_key(|(envelope, _)| envelope.left);
    let mut found = false;
    for (place, &(envelope, index)) in from_left.iter().enumerate() {
        let (surroundings, later) = (widened(envelope, REACH.into()), &from_left[place + 1..]);
        let abreast = &later[..later.partition_point(|(other, _)| other.left < surroundings.right)];
        lab.handle(abreast.len() as u128 / 32)?;
        for &(_, other) in abreast.iter().filter(|(other, _)| surroundings.intersection(*other).is_some()) {
            if objects[index].cycle.recurrence.keeps_pace_with(objects[other].cycle.recurrence) {
                partition.join(index, other);
                found = true;
            }
        }
    }
    Ok(found)
}

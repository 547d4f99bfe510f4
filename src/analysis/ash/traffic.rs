//! Finding the objects that a ship passes, without a look at all the others.
//!
//! Seen from another object, a ship flies along a straight line. Measured across that line, each of the two
//! covers a few *lanes*, which never change. So the ship can pass only objects that share a lane with it.
//!
//! But it may pass very many in one lane. After a *lap*, which is the product of their periods, a ship and an
//! object have their first phases again, and the ship has gone on by a *stride*. Equal objects that are whole
//! strides apart form a *row*. The ship passes each of them in just the same way, only some laps later:
//!
//! ```text
//!   ship ->    a  .  b  .  .  .  c       If a stride is three places, it passes b one lap
//!                                        after a, and c three laps after a.
//! ```
//!
//! All the phases of a cycle are in memory, so a period is far below 2^30. The product of two periods and a
//! coordinate therefore fits `i128`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::analysis::nearness::AreaIndex;
use crate::analysis::runner::{Outcome, Runner};
use crate::geometry::Area;
use crate::limits::Claim;
use crate::motion::{Cycle, MARGIN, Recurrence, Track, extent_along};

/// What an object takes if it is alone in its row, with lists and tables that may be half empty.
const BYTES_PER_OBJECT: usize =
    2 * (size_of::<Row>() + size_of::<(Likeness, usize)>()) + size_of::<Member>() + size_of::<usize>();

/// All the objects that have other velocities than some ships, which have one recurrence.
#[derive(Debug)]
pub(super) struct Traffic<'a> {
    objects: &'a [Track],
    flows: Vec<Flow>,
    _claim: Claim,
}

/// The objects that have one recurrence.
#[derive(Debug)]
struct Flow {
    stride: Stride,
    rows: Vec<Row>,
    /// The lanes of each row.
    lanes: AreaIndex,
}

/// The objects of a row, in the order in which a ship passes them.
type Row = Vec<Member>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    /// The index of the object.
    pub(super) object: usize,
    /// The generations that a ship takes to get to it from the start of its lane.
    delay: i128,
}

/// What objects have in common if they are equal and whole strides apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Likeness {
    cycle: *const Cycle,
    /// The origin, moved by whole strides to the start of its lane.
    start: (i128, i128),
}

/// Seen from another object, a ship moves by `dx` and `dy` in `lap` generations. They are not both 0.
#[derive(Clone, Copy, Debug)]
struct Stride {
    dx: i128,
    dy: i128,
    lap: i128,
}

impl Stride {
    fn new(ship: Recurrence, other: Recurrence) -> Self {
        let (dx, dy) = ship.relative_displacement(other);
        Self { dx, dy, lap: i128::from(ship.period) * i128::from(other.period) }
    }

    /// The whole strides from the start of its lane to `object`. Lanes start at an axis that they cross.
    fn count_to(self, object: &Track) -> i128 {
        if self.dx == 0 {
            i128::from(object.origin.y).div_euclid(self.dy)
        } else {
            i128::from(object.origin.x).div_euclid(self.dx)
        }
    }

    fn likeness(self, object: &Track) -> Likeness {
        let strides = self.count_to(object);
        let x = i128::from(object.origin.x) - strides * self.dx;
        let y = i128::from(object.origin.y) - strides * self.dy;
        Likeness { cycle: Arc::as_ptr(&object.cycle), start: (x, y) }
    }

    /// The lanes that `area` covers, as the columns of an area that is one row high.
    fn lanes(self, area: Area) -> Area {
        let (first, last) = extent_along(area, (self.dy, -self.dx)).into_inner();
        Area { left: first, top: 0, right: last + 1, bottom: 1 }
    }
}

impl Flow {
    /// Sorts those of `objects` that have the `indices` into rows.
    fn new(runner: &mut Runner, objects: &[Track], indices: &[usize], stride: Stride) -> Outcome<Self> {
        let mut row_numbers: HashMap<Likeness, usize, FxBuildHasher> = HashMap::default();
        let mut rows: Vec<Row> = Vec::new();
        for &index in indices {
            let object = &objects[index];
            let member = Member { object: index, delay: stride.count_to(object) * stride.lap };
            let number = *row_numbers.entry(stride.likeness(object)).or_insert(rows.len());
            match rows.get_mut(number) {
                Some(row) => row.push(member),
                None => rows.push(vec![member]),
            }
        }
        for row in &mut rows {
            row.sort_unstable_by_key(|member| member.delay);
        }
        let lanes = rows.iter().map(|row| stride.lanes(objects[row[0].object].envelope()));
        Ok(Self { stride, lanes: AreaIndex::new(runner, lanes)?, rows })
    }
}

impl<'a> Traffic<'a> {
    /// The traffic for ships with the recurrence `motion`. Each of `classes` has the indices of those `objects`
    /// that have one recurrence.
    pub(super) fn new(
        runner: &mut Runner,
        objects: &'a [Track],
        classes: &[&[usize]],
        motion: Recurrence,
    ) -> Outcome<Self> {
        runner.charge_cells(objects.len() as u128)?;
        let claim = runner.claim(objects.len() as u128, BYTES_PER_OBJECT)?;
        let mut flows = Vec::new();
        for class in classes {
            let other_motion = objects[class[0]].cycle.recurrence;
            if !other_motion.has_velocity_of(motion) {
                flows.push(Flow::new(runner, objects, class, Stride::new(motion, other_motion))?);
            }
        }
        Ok(Self { objects, flows, _claim: claim })
    }

    /// A pass for each row that `ship` may come within reach of during `times`.
    pub(super) fn passes(
        &self,
        runner: &mut Runner,
        ship: &Track,
        times: &RangeInclusive<i128>,
    ) -> Outcome<Vec<Pass<'_>>> {
        let surroundings = ship.envelope().grown(MARGIN);
        let mut passes = Vec::new();
        for Flow { stride, rows, lanes } in &self.flows {
            let mut in_lanes = Vec::new();
            lanes
                .for_each_overlapping(runner, stride.lanes(surroundings), |row| in_lanes.push(&rows[row]))?;
            runner.charge_cells(in_lanes.len() as u128)?;
            for row in in_lanes {
                let first = &self.objects[row[0].object];
                let Some(first_times) = ship.path().times_near(first.path()) else { continue };
                let pass = Pass { first, first_times, row, stride: *stride };
                if !pass.near_during(times).is_empty() {
                    passes.push(pass);
                }
            }
        }
        Ok(passes)
    }
}

/// A ship's flight along one row.
#[derive(Debug)]
pub(super) struct Pass<'a> {
    /// The first object of the row, and the times at which the ship may be within reach of it.
    pub(super) first: &'a Track,
    pub(super) first_times: RangeInclusive<i128>,
    row: &'a [Member],
    stride: Stride,
}

impl Pass<'_> {
    /// Two passes for which this is equal differ only in their time and place.
    pub(super) fn likeness(&self, ship: &Track) -> [Likeness; 2] {
        [self.stride.likeness(ship), self.stride.likeness(self.first)]
    }

    /// The times at which the ship may be within reach of `member`.
    fn times_near(&self, member: &Member) -> RangeInclusive<i128> {
        let after_first = member.delay - self.row[0].delay;
        self.first_times.start() + after_first..=self.first_times.end() + after_first
    }

    /// The objects that may be within reach at any of `times`.
    pub(super) fn near_during(&self, times: &RangeInclusive<i128>) -> &[Member] {
        let begun = self.row.partition_point(|member| self.times_near(member).start() <= times.end());
        let ended = self.row[..begun].partition_point(|member| self.times_near(member).end() < times.start());
        &self.row[ended..begun]
    }

    /// The last of `times` at which any object may be within reach.
    pub(super) fn last_time_in(&self, times: &RangeInclusive<i128>) -> Option<i128> {
        let last_member = self.near_during(times).last()?;
        let time = *self.times_near(last_member).end().min(times.end());
        times.contains(&time).then_some(time)
    }
}

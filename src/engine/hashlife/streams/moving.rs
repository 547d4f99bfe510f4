//! The result of a node whose [traffic](super::traffic) is known: every band, moved along its lanes.
//!
//! A full result is a quarter of the node's side later, in generations. In that time a glider goes a sixteenth of the
//! side. So the node is cut into 16×16 *parts*. Each part of the result has what goes right from the part on its left,
//! and what goes left from the part on its right, along the axis.

use super::Meter;
use super::traffic::{Axis, Traffic, WAYS, Way};
use crate::engine::hashlife::access::Access;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Leaf, Nodes};

/// A part is this many levels below the node.
const DEPTH: u32 = 4;
const PARTS: usize = 1 << DEPTH;

const WORK_PER_SQUARE: u64 = 50;

/// The full result of the node `id` of `level`. `None` if the store or the `meter` runs out.
pub(super) fn result(
    id: Id,
    level: u32,
    traffic: &Traffic,
    access: &mut Access<'_>,
    meter: &mut Meter,
) -> Option<Id> {
    let parts = [[EMPTY; PARTS]; PARTS];
    let mut mover = Mover { parts, part_level: level - DEPTH, traffic, access, meter };
    mover.cut(id, PARTS, 0, 0);
    mover.assemble(PARTS / 2, PARTS / 4, PARTS / 4)
}

struct Mover<'a, 'b> {
    /// The node's parts, by row and column.
    parts: [[Id; PARTS]; PARTS],
    part_level: u32,
    traffic: &'a Traffic,
    access: &'a mut Access<'b>,
    meter: &'a mut Meter,
}

impl Mover<'_, '_> {
    /// Lists the parts of the square `id`, which is `side` parts wide and starts at the part (`x`, `y`).
    fn cut(&mut self, id: Id, side: usize, x: usize, y: usize) {
        if side == 1 {
            self.parts[y][x] = id;
        } else if id != EMPTY {
            let half = side / 2;
            for (index, child) in self.access.store.children(id).into_iter().enumerate() {
                self.cut(child, half, x + index % 2 * half, y + index / 2 * half);
            }
        }
    }

    /// What will be in the square that is `side` parts wide and starts at the part (`x`, `y`).
    fn assemble(&mut self, side: usize, x: usize, y: usize) -> Option<Id> {
        if side == 1 {
            return self.arrivals(x, y);
        }
        let half = side / 2;
        let mut children = [EMPTY; 4];
        for (index, child) in children.iter_mut().enumerate() {
            *child = self.assemble(half, x + index % 2 * half, y + index / 2 * half)?;
        }
        self.join(children)
    }

    /// What will be in the part (`x`, `y`).
    fn arrivals(&mut self, x: usize, y: usize) -> Option<Id> {
        let axis = self.traffic.axis;
        let (left_y, right_y) = if axis == Axis::Falling { (y - 1, y + 1) } else { (y + 1, y - 1) };
        let sources = [self.parts[left_y][x - 1], self.parts[right_y][x + 1]];
        let first_lane = axis.lane(x as i64, y as i64, PARTS as i64) << self.part_level;
        self.merge(sources, self.part_level, first_lane)
    }

    /// A square with the cells of each of `sources` that go the [way](WAYS) of the same index. All three are of
    /// `level`, and their lanes start at `first_lane`.
    fn merge(&mut self, sources: [Id; 2], level: u32, first_lane: i64) -> Option<Id> {
        if sources == [EMPTY; 2] {
            return Some(EMPTY);
        }
        let last_lane = first_lane + 2 * ((1 << level) - 1);
        match WAYS.map(|way| self.lanes_going(way, first_lane, last_lane).next().is_some()) {
            [true, true] => {}
            [true, false] => return Some(sources[0]),
            [false, _] => return Some(sources[1]),
        }
        if level == LEAF_LEVEL {
            return self.merge_leaves(sources, first_lane, last_lane);
        }
        let quadrants = sources.map(|id| self.access.store.children(id));
        let mut children = [EMPTY; 4];
        for (index, child) in children.iter_mut().enumerate() {
            let lanes_in = self.traffic.axis.lane(index as i64 % 2, index as i64 / 2, 2) << (level - 1);
            *child =
                self.merge(quadrants.map(|of_source| of_source[index]), level - 1, first_lane + lanes_in)?;
        }
        self.join(children)
    }

    fn merge_leaves(&mut self, sources: [Id; 2], first_lane: i64, last_lane: i64) -> Option<Id> {
        let mut merged = Leaf::default();
        for (source, way) in sources.into_iter().zip(WAYS) {
            // Bit i stands for the lane `first_lane + i`.
            let mut lanes = 0u64;
            for (first, last) in self.lanes_going(way, first_lane, last_lane) {
                lanes |= (2 << (last - first_lane)) - (1 << (first - first_lane));
            }
            for (y, (row, cells)) in (0..).zip(merged.iter_mut().zip(self.access.store.leaf(source))) {
                *row |= cells & (lanes >> self.traffic.axis.lane(0, y, 16)) as u16;
            }
        }
        self.pay_for_look_up()?;
        Some(self.access.add_leaf(merged))
    }

    /// The first and the last lane of each band that goes `way`, as far as it lies between two lanes.
    fn lanes_going(&self, way: Way, first_lane: i64, last_lane: i64) -> impl Iterator<Item = (i64, i64)> {
        let bands = self.traffic.bands.iter().filter(move |(_, its_way)| *its_way == way);
        let cropped =
            bands.map(move |(lanes, _)| (first_lane.max(*lanes.start()), last_lane.min(*lanes.end())));
        cropped.filter(|(first, last)| first <= last)
    }

    fn join(&mut self, children: [Id; 4]) -> Option<Id> {
        if children == [EMPTY; 4] {
            return Some(EMPTY);
        }
        self.pay_for_look_up()?;
        Some(self.access.join(children))
    }

    /// Comes before each look-up. `None` if there is no room or no credit for one.
    fn pay_for_look_up(&mut self) -> Option<()> {
        self.meter.add(WORK_PER_SQUARE)?;
        self.access.store.has_room().then_some(())
    }
}

//! The quick path: running one small pattern until it is ash, and counting that.
//!
//! The pattern runs on a [`Field`], a fixed square of tiles. Ships that fly alone are taken off it and listed
//! in a [`Fleet`]. When the field repeats and the ships have left, an [`AshCounter`] cuts it into parts, and
//! [`Shapes`] says what each part is.
//!
//! Invariant: [`Ending::Settled`] is proved on the cells, and the ending depends on the pattern alone.
//! Whatever cannot be proved is [`Ending::Doubtful`].

mod ash;
mod field;
mod fleet;
mod layer;
mod replicators;
mod schedule;
mod shapes;
mod visit;

use ash::AshCounter;
use field::{Field, ROUND};
use fleet::Fleet;
use replicators::Replicators;
use schedule::AtEdge;
pub(super) use shapes::ObjectId;
use shapes::Shapes;

use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::{Cell, Rule};

/// The widest and highest pattern that the quick path takes.
pub(super) const LONGEST_SIDE: u64 = 256;

/// About the most memory that a [`QuickPath`] takes: four layers, their lists, and the tables of shapes.
pub(super) const BYTES: u64 = 8 << 20;

/// The generations between two searches for ships.
const SHIP_INTERVAL: u64 = 32;

/// The generations between two fingerprints of the field. The commonest periods divide this number.
const FINGERPRINT_INTERVAL: u64 = 120;
/// A fingerprint is compared with this many earlier ones.
const FINGERPRINTS_COMPARED: usize = 64;

/// Past these limits a pattern is doubtful.
const MOST_GENERATIONS: u64 = 1 << 17;
const MOST_SHIPS: usize = 1_000;

/// A pattern has exploded if this many tiles are awake at once, or if it reaches the edge with this
/// population. A soup of Life does neither.
const EXPLODED_TILES: usize = 2_000;
const EXPLODED_POPULATION: u64 = 200_000;

/// How a run on the quick path ends.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// It is ash, and has been since this generation at the latest.
    Settled {
        by: u64,
    },
    /// It has grown too large to be worth following, or [replicators] have carried it to the edge.
    Exploded,
    Doubtful,
}

#[derive(Debug)]
pub(super) struct QuickPath {
    field: Field,
    fleet: Fleet,
    replicators: Replicators,
    counter: AshCounter,
    shapes: Shapes,
    fingerprints: Vec<u64>,
    objects: Vec<ObjectId>,
}

impl QuickPath {
    /// A quick path for `rule`, which has no bounded grid.
    pub(super) fn new(rule: Rule, stepper: Stepper) -> Self {
        Self {
            field: Field::new(stepper.clone()),
            fleet: Fleet::default(),
            replicators: Replicators::default(),
            counter: AshCounter::new(),
            shapes: Shapes::new(rule, stepper),
            fingerprints: Vec::new(),
            objects: Vec::new(),
        }
    }

    /// The objects that the last run settled into, with an item for each copy.
    pub(super) fn objects(&self) -> &[ObjectId] {
        &self.objects
    }

    pub(super) fn apgcode(&self, id: ObjectId) -> &str {
        self.shapes.apgcode(id)
    }

    /// Runs `cells`, which lie anywhere on the plane within a square of [`LONGEST_SIDE`].
    pub(super) fn run(&mut self, cells: &[Cell]) -> Ending {
        self.field.clear();
        self.fleet.clear();
        self.replicators.clear();
        self.fingerprints.clear();
        self.objects.clear();
        match self.place(cells).and_then(|()| self.settle()) {
            Ok(ending) => ending,
            Err(AtEdge) if self.replicators.are_free() => Ending::Exploded,
            Err(AtEdge) if self.field.population() > EXPLODED_POPULATION => Ending::Exploded,
            Err(AtEdge) => Ending::Doubtful,
        }
    }

    /// Draws `cells` around the middle of a tile at the centre of the field.
    fn place(&mut self, cells: &[Cell]) -> Result<(), AtEdge> {
        let bounds = Area::around(cells);
        let dx = layer::CENTRE.x - bounds.left.midpoint(bounds.right) as i64;
        let dy = layer::CENTRE.y - bounds.top.midpoint(bounds.bottom) as i64;
        let moved = cells.iter().map(|cell| Cell::new(cell.x + dx, cell.y + dy));
        self.field.draw(bounds.shifted(dx.into(), dy.into()), moved)
    }

    fn settle(&mut self) -> Result<Ending, AtEdge> {
        // The last generation in which something on the field was changing, as far as is known.
        let mut last_change = 0;
        loop {
            self.fleet.protect(&mut self.field)?;
            self.field.advance()?;
            let now = self.field.generation();

            let period = if self.field.awake().is_empty() {
                Some(ROUND)
            } else {
                last_change = now;
                self.repeats_after()
            };
            if let Some(period) = period
                && self.fleet.has_left(&self.field, now)
            {
                let is_ash = self.count_objects(period);
                return Ok(if is_ash { Ending::Settled { by: last_change } } else { Ending::Doubtful });
            }

            if now.is_multiple_of(SHIP_INTERVAL) {
                if self.field.awake().len() > EXPLODED_TILES {
                    return Ok(Ending::Exploded);
                }
                if now > MOST_GENERATIONS || self.fleet.len() > MOST_SHIPS {
                    return Ok(Ending::Doubtful);
                }
                self.fleet.take_ships(&mut self.field)?;
                self.replicators.watch(&self.field);
            }
        }
    }

    /// Takes a fingerprint if one is due. If that has been seen before, gives the generations since then.
    fn repeats_after(&mut self) -> Option<u64> {
        if !self.field.generation().is_multiple_of(FINGERPRINT_INTERVAL) {
            return None;
        }
        let fingerprint = self.field.fingerprint();
        let mut latest_first = self.fingerprints.iter().rev().take(FINGERPRINTS_COMPARED);
        let skipped = latest_first.position(|&earlier| earlier == fingerprint);
        self.fingerprints.push(fingerprint);
        Some((skipped? as u64 + 1) * FINGERPRINT_INTERVAL)
    }

    /// Lists the objects of the field and the fleet. Returns whether they are proved to be ash.
    fn count_objects(&mut self, period: u64) -> bool {
        let start = self.field.generation();
        let is_ash = self.counter.count(&mut self.field, period, &mut self.shapes, &mut self.objects);
        for cycle in self.fleet.cycles() {
            let Some(ship) = self.shapes.look_up(&cycle.phases[0], cycle.recurrence.period) else {
                return false;
            };
            self.objects.extend_from_slice(&ship.objects);
        }
        // The counter has run the field without protecting the ships, and the field may have spread.
        is_ash && self.fleet.has_left(&self.field, start)
    }
}

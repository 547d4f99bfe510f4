//! What each small periodic shape consists of. It is worked out once, as `identify` does it, and remembered.

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::analysis::soups::{self, Contents};
use crate::kernel::Stepper;
use crate::motion::{Cycle, Recurrence, Shape};
use crate::{Cell, Rule};

/// The table is emptied when it takes about this much memory. Most of its shapes never come again, and the
/// common ones are soon learnt afresh.
const MOST_BYTES: usize = 512 << 10;
/// What an entry takes beside its key.
const BYTES_PER_ENTRY: usize = 128;

/// The place of an apgcode in the list of those that one thread has met.
pub(in crate::search) type ObjectId = usize;

#[derive(Debug)]
pub(super) struct Periodic {
    pub(super) recurrence: Recurrence,
    /// The objects that it consists of, with an item for each copy.
    pub(super) objects: Vec<ObjectId>,
}

#[derive(Debug)]
pub(super) struct Shapes {
    rule: Rule,
    stepper: Stepper,
    /// A key is a shape's cells in reading order, measured from the first, with y in the high half of a word.
    known: HashMap<Box<[i32]>, Periodic, FxBuildHasher>,
    bytes: usize,
    /// Room for the key of the shape that is being looked up.
    key: Vec<i32>,
    apgcodes: Vec<String>,
    ids: HashMap<String, ObjectId, FxBuildHasher>,
}

impl Shapes {
    pub(super) fn new(rule: Rule, stepper: Stepper) -> Self {
        Self {
            rule,
            stepper,
            known: HashMap::default(),
            bytes: 0,
            key: Vec::new(),
            apgcodes: Vec::new(),
            ids: HashMap::default(),
        }
    }

    pub(super) fn apgcode(&self, id: ObjectId) -> &str {
        &self.apgcodes[id]
    }

    /// What `cells` are, if alone they come back to their shape within `longest_period`. They lie on the
    /// field or near (0, 0), in any order.
    pub(super) fn look_up(&mut self, cells: &[Cell], longest_period: u64) -> Option<&Periodic> {
        self.set_key(cells)?;
        if !self.known.contains_key(self.key.as_slice()) {
            self.learn(cells, longest_period)?;
        }
        self.known.get(self.key.as_slice()).filter(|periodic| periodic.recurrence.period <= longest_period)
    }

    /// Like [`look_up`](Self::look_up), but also `None` if the shape is new.
    pub(super) fn recall(&mut self, cells: &[Cell], longest_period: u64) -> Option<&Periodic> {
        self.set_key(cells)?;
        self.known.get(self.key.as_slice()).filter(|periodic| periodic.recurrence.period <= longest_period)
    }

    /// `None` if there are no cells.
    fn set_key(&mut self, cells: &[Cell]) -> Option<()> {
        self.key.clear();
        self.key.extend(cells.iter().map(|cell| ((cell.y << 16) + cell.x) as i32));
        self.key.sort_unstable();
        let first = *self.key.first()?;
        self.key.iter_mut().for_each(|place| *place -= first);
        Some(())
    }

    /// Works out what `cells` are, and remembers it under the present key.
    #[cold]
    fn learn(&mut self, cells: &[Cell], longest_period: u64) -> Option<()> {
        let cycle = self.cycle_of(cells, longest_period)?;
        // The parts of the shape are looked up meanwhile, with keys of their own.
        let key = std::mem::take(&mut self.key);
        let objects = self.objects_of(&cycle);
        self.key = key;

        if self.bytes > MOST_BYTES {
            self.known.clear();
            self.bytes = 0;
        }
        let periodic = Periodic { recurrence: cycle.recurrence, objects: objects? };
        self.known.insert(self.key.as_slice().into(), periodic);
        self.bytes += BYTES_PER_ENTRY + size_of_val(self.key.as_slice());
        Some(())
    }

    fn cycle_of(&self, cells: &[Cell], longest_period: u64) -> Option<Cycle> {
        if let Some(shape) = Shape::of_cells(cells)
            && let Some(recurrence) = shape.recurrence(longest_period, &self.stepper)
        {
            return Some(shape.cycle(recurrence, &self.stepper));
        }
        soups::large_cycle(cells, self.rule, longest_period)
    }

    fn objects_of(&mut self, cycle: &Cycle) -> Option<Vec<ObjectId>> {
        let mut objects = Vec::new();
        match Contents::of(cycle, self.rule)? {
            Contents::Object(apgcode) => objects.push(self.id_of(&apgcode)),
            Contents::Parts(parts) => {
                for part in parts {
                    objects.extend_from_slice(&self.look_up(&part, cycle.recurrence.period)?.objects);
                }
            }
        }
        Some(objects)
    }

    fn id_of(&mut self, apgcode: &str) -> ObjectId {
        *self.ids.entry_ref(apgcode).or_insert_with(|| {
            self.apgcodes.push(apgcode.to_owned());
            self.apgcodes.len() - 1
        })
    }
}

//! What each small periodic shape consists of. It is worked out once, as `identify` does it, and remembered.

use std::rc::Rc;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::lap::{self, Lap};
use crate::analysis::soups;
use crate::kernel::Stepper;
use crate::motion::{Cycle, Recurrence};
use crate::search::careful::CarefulPath;
use crate::{Cell, Error, Pattern, Rule};

/// The table is emptied when it takes about this much memory. Most of its shapes never come again, and the
/// common ones are soon learnt afresh.
const MOST_BYTES: usize = 512 << 10;
/// What an entry takes beside its key.
const BYTES_PER_ENTRY: usize = 128;

/// The objects that a shape consists of, with an item for each copy.
pub(super) type Contents = Rc<[ObjectId]>;

/// The place of an apgcode in the list of those that one thread has met.
pub(in crate::search) type ObjectId = usize;

#[derive(Debug)]
pub(super) struct Periodic {
    period: u64,
    pub(super) moves: bool,
    pub(super) contents: Contents,
}

#[derive(Debug)]
pub(super) struct Shapes {
    rule: Rule,
    stepper: Stepper,
    careful_path: CarefulPath,
    /// Why a shape could not be worked out, if the reason does not lie in the shape.
    pub(super) error: Option<Error>,
    /// A key is a shape's cells in reading order, measured from the first, with y in the high half of a word.
    known: HashMap<Box<[i32]>, Periodic, FxBuildHasher>,
    bytes: usize,
    /// Room for the key of the shape that is being looked up.
    key: Vec<i32>,
    apgcodes: Vec<String>,
    ids: HashMap<String, ObjectId, FxBuildHasher>,
}

impl Shapes {
    pub(super) fn new(rule: Rule, stepper: Stepper, careful_path: CarefulPath) -> Self {
        Self {
            rule,
            stepper,
            careful_path,
            error: None,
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
        self.known.get(self.key.as_slice()).filter(|periodic| periodic.period <= longest_period)
    }

    /// Like [`look_up`](Self::look_up), but also `None` if the shape is new.
    pub(super) fn recall(&mut self, cells: &[Cell], longest_period: u64) -> Option<&Periodic> {
        self.set_key(cells)?;
        self.known.get(self.key.as_slice()).filter(|periodic| periodic.period <= longest_period)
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
        // The parts of the shape are looked up meanwhile, with keys of their own.
        let key = std::mem::take(&mut self.key);
        let lap = lap::shape_of(cells).and_then(|shape| Lap::of(shape, longest_period, &self.stepper));
        let periodic = match lap {
            Some(lap) => self.take_apart(&lap),
            None => self.identify(cells, longest_period),
        };
        self.key = key;

        if self.bytes > MOST_BYTES {
            self.known.clear();
            self.bytes = 0;
        }
        self.known.insert(self.key.as_slice().into(), periodic?);
        self.bytes += BYTES_PER_ENTRY + size_of_val(self.key.as_slice());
        Some(())
    }

    pub(super) fn take_apart(&mut self, lap: &Lap) -> Option<Periodic> {
        let mut contents = Vec::new();
        let recurrence = Recurrence { period: lap.period(), displacement: lap.displacement };
        let cycle = Cycle::new(recurrence, lap.phases.clone(), None);
        match soups::Contents::of(&cycle, self.rule)? {
            soups::Contents::Object(apgcode) => contents.push(self.id_of(&apgcode)),
            soups::Contents::Parts(parts) => {
                for part in parts {
                    contents.extend_from_slice(&self.look_up(&part, lap.period())?.contents);
                }
            }
        }
        Some(Periodic { period: lap.period(), moves: lap.moves(), contents: contents.into() })
    }

    /// The slow way, for cells that do not fit one frame.
    fn identify(&mut self, cells: &[Cell], longest_period: u64) -> Option<Periodic> {
        let pattern = cells.iter().copied().collect::<Pattern>().with_rule(self.rule);
        let (identity, census) = match self.careful_path.periodic(&pattern, longest_period) {
            Ok(found) => found?,
            Err(error) => {
                self.error = Some(error);
                return None;
            }
        };
        let mut contents = Vec::new();
        for entry in census {
            contents.extend(std::iter::repeat_n(self.id_of(&entry.apgcode), entry.count as usize));
        }
        let moves = identity.displacement() != Some((0, 0));
        Some(Periodic { period: identity.period()?, moves, contents: contents.into() })
    }

    fn id_of(&mut self, apgcode: &str) -> ObjectId {
        *self.ids.entry_ref(apgcode).or_insert_with(|| {
            self.apgcodes.push(apgcode.to_owned());
            self.apgcodes.len() - 1
        })
    }
}

//! Copies of the tiles that cost what has changed, and going back to one.
//!
//! The tiles are taken in *batches* of consecutive numbers. A [`Snapshot`] is a copy of each batch, and of the
//! fleet. The engine remembers its latest copy of a batch until one of those tiles is visited or edited. So the
//! next snapshot shares the copies of all the batches that have slept.
//!
//! Each round changes to the other buffer, and each buffer has its own copies. Where a batch is the same in both,
//! as still lifes are, they share one copy. Otherwise two snapshots a round apart would have nothing in common.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::Tiles;
use super::read::{bounds_of, tree_of};
use super::ships::Fleet;
use crate::bricks::{SIDE, core_area, core_row, population};
use crate::geometry::Area;
use crate::hashing::Key;
use crate::kernel::frame::Frame;
use crate::limits::{Budget, Claim};
use crate::quadtree::{LazyTree, Recipe, Tree};
use crate::{Result, Rule};

const TILES_PER_BATCH: usize = 32;

/// A copy of those tiles of a batch that have live cells.
#[derive(Debug)]
struct Batch {
    positions: Box<[Key]>,
    frames: Box<[Frame]>,
    population: u64,
    bounds: Option<Area>,
    _claim: Claim,
}

impl Batch {
    fn tiles(&self) -> impl Iterator<Item = (Key, &Frame)> {
        self.positions.iter().copied().zip(&self.frames)
    }
}

/// For each buffer, the copy of each batch that is still true to it. Only snapshots keep a copy alive.
#[derive(Debug, Default)]
pub(super) struct Copies(Mutex<[Vec<Weak<Batch>>; 2]>);

impl Copies {
    /// Notes that `tiles` are written to in `buffer`.
    pub(super) fn forget(&mut self, buffer: usize, tiles: &[u32]) {
        let copies = &mut self.0.get_mut().unwrap_or_else(PoisonError::into_inner)[buffer];
        if copies.is_empty() {
            return;
        }
        for &tile in tiles {
            if let Some(copy) = copies.get_mut(tile as usize / TILES_PER_BATCH) {
                *copy = Weak::new();
            }
        }
    }
}

pub(super) struct Snapshot {
    batches: Vec<Arc<Batch>>,
    fleet: Fleet,
    /// The rule under which the fleet's ships are ships.
    rule: Rule,
    _claim: Claim,
}

impl Recipe for Snapshot {
    fn tree(&self, window: Area) -> Tree {
        let overlaps = |area: Area| area.intersection(window).is_some();
        let batches = self.batches.iter().filter(|batch| batch.bounds.is_some_and(overlaps));
        let tiles = batches.flat_map(|batch| batch.tiles());
        tree_of(tiles.filter(|&(position, _)| overlaps(core_area(position))), &self.fleet, window)
    }
}

impl Tiles {
    /// All the cells as a snapshot. What it does not share with an earlier one counts against `budget`.
    pub(super) fn snapshot(&self, budget: &Budget) -> LazyTree {
        let batches = self.batches(budget);
        let in_tiles: u64 = batches.iter().map(|batch| batch.population).sum();
        let bounds =
            batches.iter().filter_map(|batch| batch.bounds).chain(self.fleet.bounds()).reduce(Area::union);
        let mut claim = Claim::new(budget);
        claim.insist(size_of_val(&*batches) as u64 + self.fleet.memory());
        let snapshot = Snapshot { batches, fleet: self.fleet.clone(), rule: self.setup.rule, _claim: claim };
        LazyTree::from_recipe(snapshot, (in_tiles + self.fleet.population()).into(), bounds, budget)
    }

    /// A copy of each batch of the present generation.
    fn batches(&self, budget: &Budget) -> Vec<Arc<Batch>> {
        let mut copies = self.copies.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = self.arena.len().div_ceil(TILES_PER_BATCH);
        copies[self.present].resize(count, Weak::new());
        let mut batches = Vec::with_capacity(count);
        for index in 0..count {
            if let Some(batch) = copies[self.present][index].upgrade() {
                batches.push(batch);
                continue;
            }
            let of_other_buffer = copies[1 - self.present].get(index).and_then(Weak::upgrade);
            let batch = match of_other_buffer {
                Some(batch) if batch.tiles().eq(self.tiles_of_batch(index)) => batch,
                _ => Arc::new(self.copy_batch(index, budget)),
            };
            copies[self.present][index] = Arc::downgrade(&batch);
            batches.push(batch);
        }
        batches
    }

    /// Those tiles of a batch that have live cells in the present generation.
    fn tiles_of_batch(&self, index: usize) -> impl Iterator<Item = (Key, &Frame)> {
        let first = index * TILES_PER_BATCH;
        let end = (first + TILES_PER_BATCH).min(self.arena.len());
        self.occupied_positions(first as u32..end as u32)
    }

    fn copy_batch(&self, index: usize, budget: &Budget) -> Batch {
        let tiles: Vec<(Key, &Frame)> = self.tiles_of_batch(index).collect();
        let mut claim = Claim::new(budget);
        claim.insist((size_of::<Batch>() + tiles.len() * (size_of::<Key>() + size_of::<Frame>())) as u64);
        Batch {
            positions: tiles.iter().map(|&(position, _)| position).collect(),
            frames: tiles.iter().map(|&(_, frame)| *frame).collect(),
            population: tiles.iter().map(|(_, frame)| population(frame)).sum(),
            bounds: bounds_of(tiles.into_iter(), None),
            _claim: claim,
        }
    }

    /// Edits the batches that differ from `snapshot`, and takes its fleet. Tells whether it did; if the rule is
    /// another or memory is short, nothing has changed.
    pub(super) fn go_back_to_snapshot(&mut self, snapshot: &Snapshot) -> bool {
        let has_ample_room =
            self.allowance.allows(2 * Self::bytes_for(self.arena.len(), snapshot.fleet.len()));
        if snapshot.rule != self.setup.rule || !has_ample_room {
            return false;
        }
        let present = self.batches(&Budget::unlimited());
        let to_erase = batches_not_in(&present, &snapshot.batches);
        let to_write = batches_not_in(&snapshot.batches, &present);
        let is_missing = |position: &&Key| self.arena.find(**position).is_none();
        let missing_tiles = to_write.iter().flat_map(|batch| &batch.positions).filter(is_missing).count();
        if self.reserve(missing_tiles).is_err() {
            return false;
        }

        let empty = Frame::default();
        let erased = to_erase.iter().flat_map(|batch| &batch.positions).map(|&position| (position, &empty));
        for (position, frame) in erased.chain(to_write.iter().flat_map(|batch| batch.tiles())) {
            self.write_tile(position, frame).expect("there is room for the missing tiles");
        }
        self.fleet = snapshot.fleet.clone();
        self.record_memory();
        true
    }

    fn write_tile(&mut self, position: Key, frame: &Frame) -> Result<()> {
        let tile = self.wake_at(position)?;
        for y in 0..SIDE as usize {
            self.edit_row(tile, y, |_| core_row(frame, y));
        }
        Ok(())
    }
}

/// Those of `batches` that `others` does not have in the same place.
fn batches_not_in<'a>(batches: &'a [Arc<Batch>], others: &[Arc<Batch>]) -> Vec<&'a Batch> {
    let is_same = |batch: &Arc<Batch>, other: &Arc<Batch>| {
        // Going back makes new copies of the batches that it edits, so equal ones may be stored twice.
        Arc::ptr_eq(batch, other) || batch.tiles().eq(other.tiles())
    };
    let differs = |&index: &usize| others.get(index).is_none_or(|other| !is_same(&batches[index], other));
    (0..batches.len()).filter(differs).map(|index| &*batches[index]).collect()
}

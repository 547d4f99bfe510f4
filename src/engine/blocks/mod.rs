//! A busy part of the open plane, as large [blocks](crate::kernel::block) that are stepped whole.
//!
//! A tile is fetched from memory for four generations, and nearly half of what is stepped is its halo. A block is
//! fetched for a *burst* of 32, with less halo and fewer operations, so a cell costs a fraction of the time. But no
//! part of a block ever sleeps. To a user this is a layout of [`Engine::Tiles`](crate::Engine::Tiles), and the
//! universe changes between the two by itself.
//!
//! A burst reads one list of blocks and writes another. The new list is drawn up afresh each time: the blocks that have
//! live cells, or see some in their halos.
//!
//! Invariant: a block's `occupied` pieces include all that have live cells.

mod read;

use std::sync::OnceLock;

use super::slab::Slab;
use super::{Allowance, COPY_BYTES_PER_LEAF, Simulator, State, Turn, WORD_BITS};
use crate::geometry::Area;
use crate::hashing::{Key, KeyMap};
use crate::kernel::block::{Block, BlockStepper, HALO, Outcome, Pieces, SIDE};
use crate::limits::Budget;
use crate::quadtree::{Leaf, Tree};
use crate::workers::Workers;
use crate::{Cell, Result};

/// A block in both lists, with its places in the tables.
const BYTES_PER_BLOCK: u128 = 2 * size_of::<Block>() as u128 + 512;

/// Blocks are made only if the budget holds them this many times over. The tiles, which take over later, need more.
const ROOM_FOR_TILES: u128 = 4;

/// A new layout has room for the cells to spread this far before it needs more blocks.
const ROOM_TO_SPREAD: i128 = 16;

/// The work of a block's burst apart from its generations.
const WORK_PER_BLOCK: u64 = 3_000;

/// The position of a block, counted in blocks from the origin. Positions sort in reading order.
type Position = Cell;

#[derive(Debug)]
pub(crate) struct Blocks {
    /// The top-left cell of the block at position (0, 0). It is a corner of a leaf, so no leaf lies in two blocks.
    origin: Cell,
    /// The present cells, with room for more blocks at the end; and a label for each block that is in use.
    present: Slab<Block>,
    labels: Vec<Label>,
    /// The index of each block in those two lists.
    indices: KeyMap<usize>,
    /// Where the next burst writes, and the number of blocks that the burst before the last left there.
    next: Slab<Block>,
    used_in_next: usize,
    /// The pieces that the last burst has changed.
    changed_pieces: u64,
    population: OnceLock<u64>,
    stepper: BlockStepper,
    workers: Workers,
    allowance: Allowance,
}

#[derive(Clone, Copy, Debug)]
struct Label {
    position: Position,
    occupied: Pieces,
}

/// The number of blocks along a side of this many `cells`.
fn blocks_along(cells: i128) -> i128 {
    (cells + 2 * (HALO as i128 + ROOM_TO_SPREAD) + SIDE as i128 - 1) / SIDE as i128
}

impl Blocks {
    /// About how many blocks `cells` take, if they fill their bounds.
    pub(crate) fn count_for(cells: &dyn State) -> f64 {
        let bounds = cells.bounds().unwrap_or(Area::square(0, 0, 0));
        blocks_along(bounds.right - bounds.left) as f64 * blocks_along(bounds.bottom - bounds.top) as f64
    }

    /// The work of one generation of `count` blocks, in a run of `generations`.
    pub(crate) fn work_per_generation(
        count: f64,
        generations: u64,
        stepper: &BlockStepper,
        workers: Workers,
    ) -> f64 {
        let burst = generations.clamp(1, HALO as u64) as f64;
        let per_block = WORK_PER_BLOCK as f64 / burst + stepper.work_per_generation() as f64;
        per_block * (count / workers.count() as f64).ceil()
    }

    /// The rule's grid must be unbounded.
    pub(crate) fn new(tree: &Tree, stepper: BlockStepper, workers: Workers, budget: &Budget) -> Result<Self> {
        let count = Self::count_for(tree) as usize;
        let allowance = Allowance::new(budget, "the tile engine");
        allowance.check(ROOM_FOR_TILES * count as u128 * BYTES_PER_BLOCK)?;

        let bounds = tree.bounds().unwrap_or(Area::square(0, 0, 0));
        // Centre the cells on as few blocks as will hold them.
        let start = |low: i128, high: i128| (low + high - blocks_along(high - low) * SIDE as i128) / 2;
        let left = start(bounds.left, bounds.right);
        let top = start(bounds.top, bounds.bottom);
        let mut blocks = Self {
            // Leaves start at multiples of 16 from (0, 1).
            origin: Cell::new((left & !15) as i64, (top & !15) as i64 + 1),
            present: Slab::new(),
            labels: Vec::new(),
            indices: KeyMap::default(),
            next: Slab::new(),
            used_in_next: 0,
            changed_pieces: 0,
            population: OnceLock::new(),
            stepper,
            workers,
            allowance,
        };
        blocks.reserve(count)?;
        tree.root().for_each_leaf(tree, Area::EVERYWHERE, &mut |left, top, leaf| {
            blocks.draw(Cell::new(left as i64, top as i64), leaf)
        })?;
        Ok(blocks)
    }

    /// Adds the cells of a leaf whose top-left cell is `corner`. A shifted tree's leaves may lie across blocks.
    fn draw(&mut self, corner: Cell, leaf: &Leaf) -> Result<()> {
        let mut rows_done = 0;
        while rows_done < leaf.len() {
            let start = Cell::new(corner.x, corner.y + rows_done as i64);
            let (_, x, y) = self.locate(start);
            let rows_left = &leaf[rows_done..];
            let rows_here = &rows_left[..rows_left.len().min(SIDE - y)];
            // The rows fall into one word, and perhaps the next.
            for shift in [0, WORD_BITS] {
                let part = |row: u16| (u64::from(row) << (x % WORD_BITS) >> shift) as u32;
                if rows_here.iter().all(|&row| part(row) == 0) {
                    continue;
                }
                let (position, x, _) = self.locate(Cell::new(start.x + shift as i64, start.y));
                let index = self.find_or_add(position)?;
                let block = &mut self.present[index];
                for (y, &row) in (y..).zip(rows_here) {
                    block.row_mut(y)[x / WORD_BITS] |= part(row);
                    self.labels[index].occupied.insert(x, y);
                }
            }
            rows_done += rows_here.len();
        }
        Ok(())
    }

    /// The position of the block that has `cell`, and the cell's column and row in it.
    fn locate(&self, cell: Cell) -> (Position, usize, usize) {
        let split = |at: i64, origin: i64| {
            // This saturates only far outside the plane, where there is no block either way.
            let distance = at.saturating_sub(origin);
            (distance.div_euclid(SIDE as i64), distance.rem_euclid(SIDE as i64) as usize)
        };
        let (column, x) = split(cell.x, self.origin.x);
        let (row, y) = split(cell.y, self.origin.y);
        (Position::new(column, row), x, y)
    }

    fn find(&self, position: Position) -> Option<usize> {
        self.indices.get(&Key(position.x, position.y)).copied()
    }

    fn find_or_add(&mut self, position: Position) -> Result<usize> {
        if let Some(index) = self.find(position) {
            return Ok(index);
        }
        let index = self.labels.len();
        self.reserve(index + 1)?;
        self.present[index] = *Block::EMPTY;
        self.labels.push(Label { position, occupied: Pieces::default() });
        self.indices.insert(Key(position.x, position.y), index);
        Ok(index)
    }

    /// Makes room for `count` blocks in both lists. If that means growing, it makes room for half as many again.
    fn reserve(&mut self, count: usize) -> Result<()> {
        if count > self.next.len() {
            let capacity = count + count / 2;
            self.allowance.check(capacity as u128 * BYTES_PER_BLOCK)?;
            self.present.resize(capacity)?;
            self.allowance.record(capacity as u128 * BYTES_PER_BLOCK);
            self.next.resize(capacity)?;
        }
        Ok(())
    }

    /// The blocks that may have live cells after a burst, in reading order.
    fn wanted_positions(&self) -> Vec<Position> {
        let mut wanted = Vec::with_capacity(2 * self.labels.len());
        for Label { position, occupied } in self.labels.iter().filter(|label| label.occupied.len() > 0) {
            wanted.push(*position);
            for neighbour in position.neighbours() {
                if occupied.are_seen_from(neighbour.x - position.x, neighbour.y - position.y) {
                    wanted.push(neighbour);
                }
            }
        }
        wanted.sort_unstable();
        wanted.dedup();
        wanted
    }

    /// Goes up to [`HALO`] `generations` on. On failure the cells are as they were.
    fn burst(&mut self, generations: u32) -> Result<()> {
        let positions = self.wanted_positions();
        self.reserve(positions.len())?;
        let mut outcomes = vec![Outcome::default(); positions.len()];
        let Self { present, indices, next, used_in_next, stepper, workers, .. } = self;
        let block_at = |x, y| indices.get(&Key(x, y)).map_or(Block::EMPTY, |&index| &present[index]);
        let tasks = next.iter_mut().zip(&mut outcomes).enumerate().collect();
        workers.for_each(tasks, |(index, (target, outcome))| {
            if index >= *used_in_next {
                // A step reads its target, and new memory must be written first; see `Slab::resize`.
                *target = *Block::EMPTY;
            }
            let Position { x, y } = positions[index];
            let around = [y - 1, y, y + 1].map(|y| [x - 1, x, x + 1].map(|x| block_at(x, y)));
            *outcome = stepper.step(around, generations, target);
        });

        std::mem::swap(&mut self.present, &mut self.next);
        self.used_in_next = self.labels.len();
        self.population.take();
        self.labels.clear();
        self.indices.clear();
        self.changed_pieces = 0;
        for (position, Outcome { occupied, changed }) in positions.into_iter().zip(outcomes) {
            self.indices.insert(Key(position.x, position.y), self.labels.len());
            self.labels.push(Label { position, occupied });
            self.changed_pieces += u64::from(changed.len());
        }
        Ok(())
    }
}

impl Simulator for Blocks {
    fn advance(&mut self, turn: &mut Turn) -> Result<()> {
        while !turn.is_over() {
            let generations = turn.remaining().min(HALO as u64);
            self.burst(generations as u32)?;
            let count = self.labels.len().max(1) as f64;
            let rate = Self::work_per_generation(count, generations, &self.stepper, self.workers);
            turn.generations += generations;
            turn.work += (rate * generations as f64) as u64;
            turn.changing_cells = Some(self.changed_pieces * Pieces::CELLS_IN_EACH);
        }
        Ok(())
    }

    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        let alive = state != 0;
        self.population.take();
        if alive {
            let mut leaf = Leaf::default();
            leaf[0] = 1;
            return self.draw(cell, &leaf);
        }
        let (position, x, y) = self.locate(cell);
        if let Some(index) = self.find(position) {
            self.present[index].row_mut(y)[x / WORD_BITS] &= !(1 << (x % WORD_BITS));
        }
        Ok(())
    }

    /// A new block for each of some scattered cells would take far more memory than the tiles need.
    fn is_fit_to_edit(&self, cells: Area) -> bool {
        let (first, ..) = self.locate(Cell::new(cells.left as i64, cells.top as i64));
        let (last, ..) = self.locate(Cell::new((cells.right - 1) as i64, (cells.bottom - 1) as i64));
        (first.y..=last.y).all(|y| (first.x..=last.x).all(|x| self.find(Position::new(x, y)).is_some()))
    }

    fn move_to(&mut self, budget: &Budget) -> bool {
        self.allowance.move_to(budget)
    }

    fn try_clone(&self) -> Result<Box<dyn Simulator>> {
        Ok(Box::new(Self {
            present: self.present.try_clone()?,
            labels: self.labels.clone(),
            indices: self.indices.clone(),
            next: self.next.try_clone()?,
            population: self.population.clone(),
            stepper: self.stepper.clone(),
            allowance: self.allowance.clone(),
            ..*self
        }))
    }

    fn bytes_to_copy(&self) -> u128 {
        self.occupied_leaves() * COPY_BYTES_PER_LEAF
    }

    fn into_tree(mut self: Box<Self>) -> Tree {
        self.next = Slab::new();
        self.tree(Area::EVERYWHERE)
    }
}

#[cfg(test)]
mod tests;

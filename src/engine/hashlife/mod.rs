//! HashLife, Gosper's algorithm: a quadtree whose nodes remember their own future.
//!
//! A level-k node covers 2^k × 2^k cells. Its *result* is the centre (#), up to 2^(k−2)
//! generations later: nothing outside the node can reach the centre sooner.
//!
//! ```text
//!   nw ..|.. ne
//!      .#|#.
//!      --+--
//!      .#|#.
//!   sw ..|.. se
//! ```
//!
//! Equal squares share one node, so whatever happens twice, anywhere and at any time, is worked
//! out once. A step of any length is one pass: each level is asked for full jumps and for just one
//! shorter length, which is the step's length modulo that level's full jump.
//!
//! Steps start short and lengthen, so that a run which is stopped has something to show.

mod base;
mod collect;
mod jump;
mod store;
mod table;

use std::sync::OnceLock;

use jump::Jump;
use store::Store;

use super::{Setup, Simulator, State, Turn};
use crate::geometry::Area;
use crate::limits::describe_size;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Nodes, Square, Tree, leaf_population, overlapping};
use crate::{Cell, Error, ErrorKind, Result};

const FIRST_STRIDE: u64 = 32;

/// After a step of less work than this, the next may be much longer.
const CHEAP_STEP: u64 = 1_000_000;

/// A step that needs more collections than this is given up for a shorter one.
const MOST_COLLECTIONS_IN_STEP: u64 = 32;

/// The run only collects garbage if, at the pace of this many collections, it would need a
/// hundred times as many.
const COLLECTIONS_TO_JUDGE: u64 = 256;

const WORK_PER_COLLECTED_BYTE: f64 = 0.1;

/// The step that is under way.
#[derive(Clone, Copy, Debug)]
struct Step {
    generations: u64,
    /// Where its result will lie.
    place: Square,
    work: u64,
    collections: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct HashLife {
    store: Store,
    root: Square,
    population: OnceLock<u128>,
    jump: Jump,
    step: Option<Step>,
    /// The length of the next step: a power of two.
    stride: u64,
    /// The length of step that the partial results are for.
    partial_for: u64,
    /// The collections and the generations since the pace was last judged.
    pace: (u64, u64),
    setup: Setup,
}

impl HashLife {
    /// The rule's grid must be unbounded.
    pub(crate) fn new(tree: &Tree, setup: &Setup) -> Result<Self> {
        let (mut store, mut root) = (Store::new(tree, &setup.budget)?, tree.root());
        if root.level == LEAF_LEVEL {
            root = Square {
                id: store.join([root.id, EMPTY, EMPTY, EMPTY], &setup.stepper),
                level: LEAF_LEVEL + 1,
                ..root
            };
        }
        let population = OnceLock::from(tree.population());
        Ok(Self {
            store,
            root,
            population,
            jump: Jump::default(),
            step: None,
            stride: FIRST_STRIDE,
            partial_for: 0,
            pace: (0, 0),
            setup: setup.clone(),
        })
    }

    fn join(&mut self, children: [Id; 4]) -> Id {
        self.store.join(children, &self.setup.stepper)
    }

    /// The square of twice the side, with `square` in its centre.
    fn padded(&mut self, square: Square) -> Square {
        let (children, half) = (self.store.children(square.id), 1 << (square.level - 1));
        let quadrants = [0, 1, 2, 3].map(|index| {
            self.join(std::array::from_fn(|place| if place == 3 - index { children[index] } else { EMPTY }))
        });
        Square { id: self.join(quadrants), level: square.level + 1, x: square.x - half, y: square.y - half }
    }

    /// `square` without the empty rings around its centre.
    fn trimmed(&mut self, mut square: Square) -> Square {
        while square.level > LEAF_LEVEL + 1 {
            let grandchildren = self.store.children(square.id).map(|child| self.store.children(child));
            let centre = overlapping(grandchildren)[4];
            let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
            if occupied(&centre) < occupied(grandchildren.as_flattened()) {
                break;
            }
            square = centre_of(square, self.join(centre));
        }
        square
    }

    /// Sees to it that a batch of look-ups fits, and tells whether that took a collection.
    fn make_room(&mut self) -> Result<bool> {
        let must_collect = !self.store.has_room() && !self.store.grow(&self.setup.budget);
        if must_collect {
            collect::collect(&mut self.store, &mut self.root.id, &mut self.jump, &self.setup.budget)?;
        }
        Ok(must_collect)
    }

    fn begin_step(&mut self, generations: u64) -> Result<Step> {
        self.make_room()?;
        if std::mem::replace(&mut self.partial_for, generations) != generations {
            self.store.forget_partial_results();
        }
        // The cells may spread by `generations` on every side, and must stay within the result.
        let mut start = self.trimmed(self.root);
        while 1u128 << (start.level - 1) < generations.into() {
            start = self.padded(start);
        }
        let place = self.padded(start);
        let start = self.padded(place);
        self.jump.begin(&mut self.store, start.id, start.level, generations);
        Ok(Step { generations, place, work: 0, collections: 0 })
    }

    fn end_step(&mut self) {
        if self.step.take().is_some() {
            self.jump.end(&mut self.store);
        }
    }

    /// Carries the step on, or begins one, until it ends or pauses.
    fn work_on_step(&mut self, turn: &mut Turn) -> Result<()> {
        let mut step = match self.step {
            Some(step) => step,
            None => self.begin_step(if turn.remaining() / 2 < self.stride {
                turn.remaining()
            } else {
                self.stride
            })?,
        };
        self.step = Some(step);
        let mut work = self.jump.run(&mut self.store, &self.setup.stepper, turn.quota - turn.work);
        work += u64::from(step.place.level) * 20;
        let result = self.jump.result(&self.store);
        if result.is_none() && self.make_room()? {
            work += (self.store.memory() as f64 * WORK_PER_COLLECTED_BYTE) as u64;
            step.collections += 1;
            self.judge_pace(turn.remaining())?;
        }
        (step.work, turn.work) = (step.work + work, turn.work + work);
        self.step = Some(step);

        if let Some(id) = result {
            self.end_step();
            (self.root, self.population) = (Square { id, ..step.place }, OnceLock::new());
            turn.generations += step.generations;
            self.pace.1 = self.pace.1.saturating_add(step.generations);
            if step.generations >= self.stride && step.collections <= MOST_COLLECTIONS_IN_STEP / 4 {
                self.stride =
                    (self.stride.saturating_mul(if step.work < CHEAP_STEP { 16 } else { 2 })).min(1 << 60);
            }
        } else if step.collections > MOST_COLLECTIONS_IN_STEP && step.generations > 1 {
            self.shorten_stride(step);
        }
        Ok(())
    }

    fn shorten_stride(&mut self, failed: Step) {
        self.end_step();
        self.stride = (failed.generations.next_power_of_two() / 8).max(1);
    }

    /// Counts a collection, and fails if the run does little else.
    fn judge_pace(&mut self, remaining: u64) -> Result<()> {
        self.pace.0 += 1;
        if self.pace.0 >= COLLECTIONS_TO_JUDGE && std::mem::take(&mut self.pace).1 <= remaining / 100 {
            let budget = describe_size(self.setup.budget.limit());
            let message = format!(
                "the memory budget of {budget} is so tight that HashLife does little but collect garbage"
            );
            return Err(Error::new(ErrorKind::MemoryLimit, message));
        }
        Ok(())
    }

    fn with_cell(&mut self, square: Square, cell: Cell, alive: bool) -> Id {
        let (x, y) = (i128::from(cell.x) - square.x, i128::from(cell.y) - square.y);
        if square.level == LEAF_LEVEL {
            let mut leaf = *self.store.leaf(square.id);
            leaf[y as usize] = leaf[y as usize] & !(1 << x) | u16::from(alive) << x;
            return self.store.add_leaf(leaf, &self.setup.stepper);
        }
        let (mut children, index) = (
            self.store.children(square.id),
            ((y >> (square.level - 1)) * 2 + (x >> (square.level - 1))) as usize,
        );
        children[index] = self.with_cell(square.quadrant(index, children[index]), cell, alive);
        self.join(children)
    }
}

/// The square `id` in the place of the centre of `square`.
fn centre_of(square: Square, id: Id) -> Square {
    let quarter = 1 << (square.level - 2);
    Square { id, level: square.level - 1, x: square.x + quarter, y: square.y + quarter }
}

impl Simulator for HashLife {
    fn advance(&mut self, turn: &mut Turn) -> Result<()> {
        if self.step.is_some_and(|step| step.generations > turn.remaining()) {
            self.end_step();
        }
        while !turn.is_over() {
            if let Err(error) = self.work_on_step(turn) {
                // A shorter step holds less in its queues, and may still fit.
                let (failed, is_hopeless) = (self.step, self.pace == (0, 0) && self.store.has_room());
                match failed.filter(|step| step.generations > 1 && !is_hopeless) {
                    Some(step) => self.shorten_stride(step),
                    None => {
                        self.end_step();
                        return Err(error);
                    }
                }
            }
        }
        turn.underway = self.step.map_or(0, |step| step.generations);
        Ok(())
    }

    fn set_cell(&mut self, cell: Cell, alive: bool) -> Result<()> {
        if self.is_alive(cell) == alive {
            return Ok(());
        }
        self.end_step();
        self.make_room()?;
        while !self.root.area().covers(cell.into()) {
            self.root = self.padded(self.root);
        }
        self.root.id = self.with_cell(self.root, cell, alive);
        if let Some(population) = self.population.get_mut() {
            *population = if alive { *population + 1 } else { *population - 1 };
        }
        Ok(())
    }

    fn boxed_clone(&self) -> Box<dyn Simulator> {
        Box::new(self.clone())
    }
}

impl State for HashLife {
    fn population(&self) -> u128 {
        *self.population.get_or_init(|| self.root.sum(&self.store, leaf_population))
    }

    fn bounds(&self) -> Option<Area> {
        self.root.bounds(&self.store)
    }

    fn is_alive(&self, cell: Cell) -> bool {
        self.root.is_alive(&self.store, cell)
    }

    fn tree(&self, window: Area) -> Tree {
        Tree::copy_of(&self.store, self.root, window)
    }

    fn occupied_leaves(&self) -> u128 {
        self.root.sum(&self.store, |_| 1)
    }

    fn memory(&self) -> u64 {
        self.store.memory() as u64
    }
}

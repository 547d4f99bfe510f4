//! The hash set as an engine: [`step`] within a memory budget and on a rule's grid.

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use super::candidates::{Candidates, table_bytes};
use super::step;
use crate::engine::{Allowance, Bitmap, Setup, Simulator, State, Turn, patches};
use crate::geometry::Area;
use crate::hashing::Key;
use crate::limits::Budget;
use crate::quadtree::{Tree, set_bits};
use crate::rule::Edges;
use crate::{Cell, Error, Grid, Rect, Result, Rule};

/// About the nanoseconds that a step takes for each live cell; see [`engine`](crate::engine) for *work*.
const WORK_PER_CELL: u64 = 35;

/// What a live cell needs, at the least, in both tables together.
pub(crate) const BYTES_PER_CELL: u128 = 80;

/// What a cell needs while it is copied to a tree, if the cells are so far apart that each has a leaf
/// and a few nodes of its own.
const COPY_BYTES_PER_CELL: u128 = 256;

type LiveCells = HashSet<Key, FxBuildHasher>;

#[derive(Debug)]
pub(crate) struct CellSet {
    live: LiveCells,
    /// Kept between generations only for its memory.
    candidates: Candidates,
    rule: Rule,
    allowance: Allowance,
}

impl CellSet {
    pub(crate) fn new(tree: &Tree, setup: &Setup, budget: &Budget) -> Result<Self> {
        let allowance = Allowance::new(budget, "the hash set");
        let mut live = LiveCells::default();
        reserve(&mut live, usize::try_from(tree.population()).unwrap_or(usize::MAX), 0, &allowance)?;
        tree.root().for_each_leaf(tree, Area::EVERYWHERE, &mut |left, top, leaf| -> Result<()> {
            for (y, &row) in (top..).zip(leaf) {
                for x in set_bits(row.into()) {
                    live.insert(Key((left + i128::from(x)) as i64, y as i64));
                }
            }
            Ok(())
        })?;
        let mut set = Self { live, candidates: Candidates::default(), rule: setup.rule, allowance };
        set.record_memory();
        Ok(set)
    }

    /// Goes one on from `generation`. On failure the live cells are as they were.
    fn advance_once(&mut self, generation: u64) -> Result<()> {
        let grid = self.rule.grid();
        let outcomes = self.rule.outcomes_from(generation);
        let live = self.live.iter().map(|&Key(x, y)| Cell::new(x, y));
        let most_candidate_bytes = self.allowance.most().saturating_sub(self.live.allocation_size() as u64);
        self.candidates.most_bytes = most_candidate_bytes;
        let next = if grid.edges() != Edges::Dead {
            // A cell on a joined edge is also seen from the other side of the join.
            let with_images = live.flat_map(|cell| grid.images(cell, 1).chain([cell]));
            step(with_images, &outcomes, &mut self.candidates)
        } else {
            step(live, &outcomes, &mut self.candidates)
        };
        let next = next.map_err(|_| self.allowance.exceeded())?;

        let population = next.len();
        reserve(&mut self.live, population, next.map_bytes, &self.allowance)?;
        self.live.clear();
        for cell in next {
            self.live.insert(Key(cell.x, cell.y));
        }
        if grid != Grid::Unbounded {
            let interior = grid.interior();
            self.live.retain(|&Key(x, y)| interior.covers(Cell::new(x, y).into()));
        }

        // A step walks through both tables, empty places too. So they must shrink with the population.
        if self.live.capacity() > 8 * (population + 16) {
            self.live.shrink_to_fit();
            self.candidates = Candidates::default();
        }
        Ok(())
    }

    fn record_memory(&mut self) {
        let bytes = self.live.allocation_size() as u64 + self.candidates.memory();
        self.allowance.record(bytes.into());
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.live.iter().map(|&Key(x, y)| Cell::new(x, y))
    }
}

/// Makes room in `live` for `population` cells, while the candidates take `candidate_bytes`.
fn reserve(
    live: &mut LiveCells,
    population: usize,
    candidate_bytes: u64,
    allowance: &Allowance,
) -> Result<()> {
    if population <= live.capacity() {
        return Ok(());
    }
    let present_bytes = live.allocation_size() as u64 + candidate_bytes;
    allowance.check(u128::from(present_bytes) + table_bytes::<Key>(population))?;
    live.try_reserve(population - live.len()).map_err(|_| allowance.exceeded())
}

impl Simulator for CellSet {
    fn advance(&mut self, turn: &mut Turn) -> Result<()> {
        while !turn.is_over() {
            // An empty universe stays empty.
            let generations = if self.live.is_empty() { turn.remaining() } else { 1 };
            turn.work += WORK_PER_CELL * self.live.len() as u64;
            let advanced = self.advance_once(turn.now());
            self.record_memory();
            advanced?;
            turn.generations += generations;
        }
        Ok(())
    }

    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        let alive = state != 0;
        if !alive {
            self.live.remove(&Key(cell.x, cell.y));
        } else if !self.is_alive(cell) {
            let population = self.live.len() + 1;
            reserve(&mut self.live, population, self.candidates.memory(), &self.allowance)?;
            self.live.insert(Key(cell.x, cell.y));
            self.record_memory();
        }
        Ok(())
    }

    fn move_to(&mut self, budget: &Budget) -> bool {
        self.allowance.move_to(budget)
    }

    fn try_clone(&self) -> Result<Box<dyn Simulator>> {
        // `clone_from` allocates nothing if the table has the right size already.
        let mut live = LiveCells::default();
        live.try_reserve(self.live.capacity()).map_err(|_| Error::refused_by_system())?;
        live.clone_from(&self.live);
        let mut copy = Self {
            live,
            candidates: self.candidates.with_same_room(),
            rule: self.rule,
            allowance: self.allowance.clone(),
        };
        copy.record_memory();
        Ok(Box::new(copy))
    }

    fn bytes_to_copy(&self) -> u128 {
        self.population() * COPY_BYTES_PER_CELL
    }

    fn into_tree(self: Box<Self>) -> Tree {
        drop(self.candidates);
        let cells = self.live.into_iter().map(|Key(x, y)| Cell::new(x, y)).collect();
        patches::tree_of(cells, Area::EVERYWHERE)
    }
}

impl State for CellSet {
    fn population(&self) -> u128 {
        self.live.len() as u128
    }

    fn bounds(&self) -> Option<Area> {
        self.cells().map(Area::from).reduce(Area::union)
    }

    fn is_alive(&self, cell: Cell) -> bool {
        self.live.contains(&Key(cell.x, cell.y))
    }

    fn tree(&self, window: Area) -> Tree {
        let inside = self.cells().filter(|&cell| window.covers(cell.into()));
        patches::tree_of(inside.collect(), window)
    }

    fn draw_on(&self, bitmap: &mut Bitmap<'_>) {
        let window = bitmap.window().to_rect();
        let mut draw = |cell: Cell| bitmap.draw(cell.x.into(), cell.y.into(), &[1u8]);
        let has_few_cells = u128::from(window.width) * u128::from(window.height) < self.population();
        if has_few_cells && Rect::PLANE.contains_rect(window) {
            // It is quicker to look up the cells of the window than to go through the live ones.
            for y in (window.y..).take(window.height as usize) {
                let row = (window.x..).take(window.width as usize).map(|x| Cell::new(x, y));
                row.filter(|&cell| self.is_alive(cell)).for_each(&mut draw);
            }
        } else {
            self.cells().filter(|&cell| window.contains(cell)).for_each(draw);
        }
    }

    fn occupied_leaves(&self) -> u128 {
        self.population()
    }

    fn memory(&self) -> u64 {
        self.allowance.taken()
    }
}

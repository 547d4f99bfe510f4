//! A whole bounded grid as rows of bits, stepped as a `Board` is.
//!
//! Every cell of the grid is stepped in every generation, alive or not. In return there are no tiles to find and
//! no seams to copy, so on a small or a busy grid this is several times as fast as the tiles. To a user it is a
//! layout of [`Engine::Tiles`](crate::Engine::Tiles), and the universe changes between the two by itself.

use std::sync::OnceLock;

use super::{
    Allowance, Bitmap, COPY_BYTES_PER_LEAF, Setup, Simulator, State, Turn, WORD_BITS, system_has_room,
};
use crate::geometry::Area;
use crate::kernel::packed::PackedCells;
use crate::limits::{Budget, unbudgeted};
use crate::quadtree::Tree;
use crate::{Cell, Error, Rect, Result};

/// The work of a generation apart from its rows, and of a row apart from its words.
const WORK_PER_GENERATION: u128 = 40;
const WORK_PER_ROW: u128 = 3;

/// Stepping this many words is the work of one of the kernel's frames.
const WORDS_PER_FRAME_OF_WORK: u128 = 16;

/// From about this many words on, threads share a generation.
const WORDS_FOR_THREADS: u128 = 1 << 17;

#[derive(Debug)]
pub(crate) struct Packed {
    cells: PackedCells,
    /// Where the cells lie on the plane.
    grid: Rect,
    population: OnceLock<u64>,
    work_per_generation: u64,
    setup: Setup,
    allowance: Allowance,
}

/// The number of words that hold a grid, with padding and halos.
fn words_for(grid: Rect) -> u128 {
    (u128::from(grid.width) + 2).div_ceil(WORD_BITS as u128) * (u128::from(grid.height) + 2)
}

impl Packed {
    /// The work of a generation on the rule's grid. It is vast if an axis is unbounded.
    pub(crate) fn work_per_generation(setup: &Setup) -> u64 {
        let grid = setup.rule.grid().rect();
        let for_words =
            words_for(grid) / WORDS_PER_FRAME_OF_WORK * u128::from(setup.stepper.work_per_frame());
        let work = WORK_PER_GENERATION + WORK_PER_ROW * u128::from(grid.height) + for_words;
        let threads = if words_for(grid) < WORDS_FOR_THREADS { 1 } else { setup.workers.count() };
        u64::try_from(work / threads as u128).unwrap_or(u64::MAX)
    }

    /// The bytes for two generations of the rule's grid.
    pub(crate) fn bytes_for(setup: &Setup) -> u128 {
        2 * words_for(setup.rule.grid().rect()) * size_of::<u32>() as u128
    }

    /// The cells of `tree` must lie on the rule's grid.
    pub(crate) fn new(tree: &Tree, setup: &Setup, budget: &Budget) -> Result<Self> {
        let grid = setup.rule.grid().rect();
        let mut allowance = Allowance::new(budget, "the packed grid");
        allowance.check(Self::bytes_for(setup))?;
        let mut cells = PackedCells::new(grid, &Budget::unlimited())?;
        allowance.record(Self::bytes_for(setup));
        let stride = cells.stride();
        tree.draw_on(&mut Bitmap::cleared(grid.into(), cells.words_mut(), stride));
        Ok(Self {
            cells,
            grid,
            population: OnceLock::new(),
            work_per_generation: Self::work_per_generation(setup),
            setup: setup.clone(),
            allowance,
        })
    }

    /// The row and the column of a cell of the grid.
    fn place_of(&self, cell: Cell) -> (usize, usize) {
        ((cell.y - self.grid.y) as usize, (cell.x - self.grid.x) as usize)
    }
}

impl Simulator for Packed {
    fn advance(&mut self, turn: &mut Turn) -> Result<()> {
        let edges = self.setup.rule.grid().edges();
        // The first step allocates the next generation, and has no way to fail. So the system is asked here.
        let missing_bytes = self.memory().saturating_sub(self.cells.memory());
        if missing_bytes > 0 && !system_has_room(missing_bytes.into()) {
            return Err(Error::refused_by_system());
        }
        self.population.take();
        while !turn.is_over() {
            self.setup.stepper.set_generation(turn.now());
            self.cells.step(&self.setup.stepper, edges, self.setup.workers);
            turn.generations += 1;
            turn.work += self.work_per_generation;
        }
        Ok(())
    }

    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        let alive = state != 0;
        let (row, column) = self.place_of(cell);
        self.cells.set(row, column, alive);
        self.population.take();
        Ok(())
    }

    fn move_to(&mut self, budget: &Budget) -> bool {
        self.allowance.move_to(budget)
    }

    fn try_clone(&self) -> Result<Box<dyn Simulator>> {
        let mut cells =
            PackedCells::new(self.grid, &Budget::unlimited()).map_err(|_| Error::refused_by_system())?;
        cells.words_mut().copy_from_slice(self.cells.words());
        Ok(Box::new(Self {
            cells,
            population: self.population.clone(),
            setup: self.setup.clone(),
            allowance: self.allowance.clone(),
            ..*self
        }))
    }

    fn bytes_to_copy(&self) -> u128 {
        self.occupied_leaves() * COPY_BYTES_PER_LEAF
    }

    fn into_tree(self: Box<Self>) -> Tree {
        self.tree(Area::EVERYWHERE)
    }
}

impl State for Packed {
    fn population(&self) -> u128 {
        u128::from(*self.population.get_or_init(|| self.cells.population()))
    }

    fn bounds(&self) -> Option<Area> {
        let on_grid = Area::around_rows(self.cells.rows())?;
        Some(on_grid.shifted(self.grid.x.into(), self.grid.y.into()))
    }

    fn is_alive(&self, cell: Cell) -> bool {
        if !self.grid.contains(cell) {
            return false;
        }
        let (row, column) = self.place_of(cell);
        self.cells.get(row, column)
    }

    fn tree(&self, window: Area) -> Tree {
        let (words, stride) = (self.cells.words(), self.cells.stride());
        unbudgeted(Tree::from_rows(words, stride, self.grid, window, &Budget::unlimited()))
    }

    fn draw_on(&self, bitmap: &mut Bitmap<'_>) {
        bitmap.draw_rows(self.grid.into(), self.cells.rows());
    }

    fn occupied_leaves(&self) -> u128 {
        let leaves_along = |cells: u64| u128::from(cells.div_ceil(16));
        self.population().min(leaves_along(self.grid.width) * leaves_along(self.grid.height))
    }

    fn memory(&self) -> u64 {
        self.allowance.taken()
    }
}

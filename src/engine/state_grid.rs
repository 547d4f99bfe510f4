//! A whole bounded grid with more than two states, as rows of bytes. It is to them what [`packed`](super::packed) is to
//! two, and to a user it is [`Engine::Tiles`](crate::Engine::Tiles).
//!
//! ```text
//!   h h h h h h . .      # cells   h halo, which shows what lies beyond the edges
//!   h # # # # h . .      . padding to a whole chunk
//!   h # # # # h . .
//!   h h h h h h . .
//! ```
//!
//! A row is stepped only if it or a row beside it has changed.

use std::sync::{Arc, OnceLock};

use super::{Allowance, Bitmap, COPY_BYTES_PER_LEAF, Setup, Simulator, State, Turn};
use crate::geometry::Area;
use crate::kernel::Job;
use crate::kernel::lanes::Lanes;
use crate::kernel::states::{CHUNK, StateStepper};
use crate::limits::{Budget, unbudgeted};
use crate::pattern::{States, living_under};
use crate::quadtree::Tree;
use crate::rule::Edges;
use crate::{Cell, Error, Rect, Result, Rule};

/// The work of a row apart from its chunks, with its part of the halo.
const WORK_PER_ROW: u64 = 20;

#[derive(Debug)]
pub(crate) struct StateGrid {
    /// The rows with their halo, and one more at each end. Each is `stride` long.
    cells: Vec<u8>,
    /// The [kind](crate::kernel::states) of each of those cells.
    kinds: Vec<u8>,
    /// For each row, whether it has changed since it was last stepped.
    has_changed: Vec<bool>,
    stride: usize,
    /// Where the cells lie on the plane.
    grid: Rect,
    rule: Rule,
    stepper: Arc<StateStepper>,
    population: OnceLock<u128>,
    allowance: Allowance,
}

/// The rows before the first real one: a spare row, and the halo.
const FIRST_ROW: usize = 2;

fn stride_for(grid: Rect) -> u128 {
    (u128::from(grid.width) + 2).next_multiple_of(CHUNK as u128)
}

fn zeroed(length: usize) -> Result<Vec<u8>> {
    bytemuck::allocation::try_zeroed_vec(length).map_err(|()| Error::refused_by_system())
}

impl StateGrid {
    /// The rule's grid must be finite, and the cells of `tree` must lie on it.
    pub(crate) fn new(tree: &Tree, setup: &Setup, budget: &Budget) -> Result<Self> {
        let grid = setup.rule.grid().rect();
        let rows = u128::from(grid.height) + 2 * FIRST_ROW as u128;
        let length = stride_for(grid) * rows;
        let mut allowance = Allowance::new(budget, "the packed grid");
        allowance.check(2 * length + rows)?;
        allowance.record(2 * length + rows);
        let length = usize::try_from(length).map_err(|_| allowance.exceeded())?;
        let mut new = Self {
            cells: zeroed(length)?,
            kinds: zeroed(length)?,
            has_changed: vec![false; rows as usize],
            stride: stride_for(grid) as usize,
            grid,
            rule: setup.rule,
            stepper: Arc::new(StateStepper::new(&setup.rule, &setup.stepper)),
            population: OnceLock::new(),
            allowance,
        };
        States::new(tree).try_for_each(|(cell, state)| new.set_state(cell, state))?;
        Ok(new)
    }

    /// The index of the cell (`x`, `y`), which is counted from the grid's corner and may lie in the halo.
    fn index_of(&self, x: i128, y: i128) -> usize {
        (y + FIRST_ROW as i128) as usize * self.stride + (x + 1) as usize
    }

    fn index_of_cell(&self, cell: Cell) -> usize {
        self.index_of((cell.x - self.grid.x).into(), (cell.y - self.grid.y).into())
    }

    fn write(&mut self, index: usize, state: u8) {
        if std::mem::replace(&mut self.cells[index], state) != state {
            self.has_changed[index / self.stride] = true;
        }
    }

    fn fill_halo(&mut self, edges: Edges) {
        let size = (self.grid.width.into(), self.grid.height.into());
        for place in Edges::ring(size) {
            let state = edges.seen_at(place, size).map_or(0, |(x, y)| self.cells[self.index_of(x, y)]);
            self.write(self.index_of(place.0, place.1), state);
        }
    }

    /// The states of each row in `part`, which lies on the grid.
    fn rows(&self, part: Area) -> impl Iterator<Item = &[u8]> {
        let part = part.shifted(-i128::from(self.grid.x), -i128::from(self.grid.y));
        (part.top..part.bottom)
            .map(move |y| &self.cells[self.index_of(part.left, y)..self.index_of(part.right, y)])
    }

    /// The cells of `part` for which `is_wanted` holds, as rows of bits.
    fn bits(&self, part: Area, is_wanted: impl Fn(u8) -> bool) -> Vec<u32> {
        let word =
            |cells: &[u8]| (0..).zip(cells).map(|(x, &state)| u32::from(is_wanted(state)) << x).sum::<u32>();
        self.rows(part).flat_map(|row| row.chunks(32).map(word)).collect()
    }

    fn bounds_of(&self, is_wanted: impl Fn(u8) -> bool) -> Option<Area> {
        let bits = self.bits(self.grid.into(), is_wanted);
        let on_grid = Area::around_rows(bits.chunks((self.grid.width as usize).div_ceil(32)))?;
        Some(on_grid.shifted(self.grid.x.into(), self.grid.y.into()))
    }
}

/// One generation. It returns the number of rows that it has stepped.
struct Step<'a>(&'a mut StateGrid);

impl Job for Step<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u64 {
        let StateGrid { cells, kinds, has_changed, stride, grid, stepper, .. } = self.0;
        let stride = *stride;
        for row in (0..has_changed.len()).filter(|&row| has_changed[row]) {
            let states = cells[row * stride..][..stride].as_chunks().0;
            for (kinds, states) in kinds[row * stride..].as_chunks_mut().0.iter_mut().zip(states) {
                *kinds = stepper.kinds_of::<L>(states);
            }
        }

        // Neighbours are read from the kinds, which stay as they are. So the cells can be replaced row by row.
        let had_changed = std::mem::replace(has_changed, vec![false; has_changed.len()]);
        let real_cells = 1..=grid.width as usize;
        let mut next = vec![[0; CHUNK]; stride / CHUNK];
        let mut stepped = 0;
        for row in FIRST_ROW..FIRST_ROW + grid.height as usize {
            if !had_changed[row - 1..=row + 1].contains(&true) {
                continue;
            }
            for (index, chunk) in next.iter_mut().enumerate() {
                *chunk = stepper.next::<L>(cells, kinds, row * stride + index * CHUNK, stride, CHUNK);
            }
            let new = &next.as_flattened()[real_cells.clone()];
            let old = &mut cells[row * stride..][real_cells.clone()];
            has_changed[row] = old != new;
            old.copy_from_slice(new);
            stepped += 1;
        }
        stepped
    }
}

impl Simulator for StateGrid {
    fn advance(&mut self, turn: &mut Turn) -> Result<()> {
        let edges = self.rule.grid().edges();
        let stepper = self.stepper.clone();
        let work_per_row = (self.stride / CHUNK) as u64 * stepper.work_per_chunk();
        self.population.take();
        while !turn.is_over() {
            if edges != Edges::Dead {
                self.fill_halo(edges);
            }
            let rows = stepper.run(Step(self));
            turn.generations += 1;
            turn.work += rows * work_per_row + self.grid.height * WORK_PER_ROW;
        }
        Ok(())
    }

    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        self.write(self.index_of_cell(cell), state);
        self.population.take();
        Ok(())
    }

    fn move_to(&mut self, budget: &Budget) -> bool {
        self.allowance.move_to(budget)
    }

    fn try_clone(&self) -> Result<Box<dyn Simulator>> {
        let copy_of = |bytes: &[u8]| {
            let mut copy = zeroed(bytes.len())?;
            copy.copy_from_slice(bytes);
            Ok::<_, Error>(copy)
        };
        Ok(Box::new(Self {
            cells: copy_of(&self.cells)?,
            kinds: copy_of(&self.kinds)?,
            has_changed: self.has_changed.clone(),
            stepper: self.stepper.clone(),
            population: self.population.clone(),
            allowance: self.allowance.clone(),
            ..*self
        }))
    }

    fn bytes_to_copy(&self) -> u128 {
        self.occupied_leaves() * COPY_BYTES_PER_LEAF * u128::from(self.rule.digits() + 1)
    }

    fn into_tree(self: Box<Self>) -> Tree {
        Self { kinds: Vec::new(), ..*self }.tree(Area::EVERYWHERE)
    }
}

impl State for StateGrid {
    fn population(&self) -> u128 {
        let digits = living_under(&self.rule).digits();
        let in_row = |row: &[u8]| row.iter().filter(|&&state| state & digits != 0).count() as u128;
        *self.population.get_or_init(|| self.rows(self.grid.into()).map(in_row).sum())
    }

    fn bounds(&self) -> Option<Area> {
        let digits = living_under(&self.rule).digits();
        self.bounds_of(|state| state & digits != 0)
    }

    fn extent(&self) -> Option<Area> {
        self.bounds_of(|state| state != 0)
    }

    fn state_of(&self, cell: Cell) -> u8 {
        if self.grid.contains(cell) { self.cells[self.index_of_cell(cell)] } else { 0 }
    }

    fn is_alive(&self, cell: Cell) -> bool {
        self.rule.is_alive(self.state_of(cell))
    }

    fn tree(&self, window: Area) -> Tree {
        let Some(part) = window.intersection(self.grid.into()) else { return Tree::default() };
        let rect = part.to_rect();
        Tree::from_each_plane(self.rule.digits(), living_under(&self.rule), |digits| {
            let bits = self.bits(part, |state| state & digits != 0);
            unbudgeted(Tree::from_rows(
                &bits,
                (rect.width as usize).div_ceil(32),
                rect,
                part,
                &Budget::unlimited(),
            ))
        })
    }

    fn draw_on(&self, bitmap: &mut Bitmap<'_>) {
        self.tree(bitmap.window()).draw_on(bitmap);
    }

    fn occupied_leaves(&self) -> u128 {
        u128::from(self.grid.width.div_ceil(16)) * u128::from(self.grid.height.div_ceil(16))
    }

    fn memory(&self) -> u64 {
        self.allowance.taken()
    }
}

//! Life as a set of live coordinates: the definition that the other engines are tested against.
//!
//! Only a live cell and its eight neighbours can be alive next. So each live cell makes itself
//! known to those nine *candidates* in a hash map, and the rule then judges every candidate. No
//! other cell is ever looked at: the cost follows the population, and there is no border.
//!
//! A candidate holds its neighbourhood as nine bits, so its count and its own state are both
//! there. Candidates that are side by side share one entry of the map, which lets a live cell
//! reach three of them with one look-up.

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use super::{Setup, Simulator, State, Turn};
use crate::geometry::Area;
use crate::hashing::{Key, KeyMap};
use crate::limits::{Budget, unbudgeted};
use crate::quadtree::{Canvas, Tree, set_bits};
use crate::{Cell, Grid, Result};

/// The number of candidates in an entry. The entry (i, y) holds those from (i · RUN, y) rightward.
const RUN: i64 = 8;

/// The neighbourhoods of an entry's candidates, 16 bits each.
type Neighbourhoods = u128;

/// How a live cell in the row above appears to three candidates side by side: to the right of the
/// first, over the second, and to the left of the third. Each row down is three bits higher.
const SEEN_FROM_BELOW: Neighbourhoods = 0b100 | 0b010 << 16 | 0b001 << 32;

const WORK_PER_CELL: u64 = 70;

/// What a live cell needs, at the least, in both tables together.
pub(crate) const BYTES_PER_CELL: u128 = 80;

#[derive(Clone, Debug)]
pub(crate) struct CellSet {
    live: HashSet<Key, FxBuildHasher>,
    /// Kept between generations only for its allocation.
    candidates: KeyMap<Neighbourhoods>,
    /// For each neighbourhood, 1 if its centre is alive next.
    next_state: [u8; 512],
    grid: Grid,
    budget: Budget,
}

impl CellSet {
    pub(crate) fn new(tree: &Tree, setup: &Setup) -> Result<Self> {
        let mut set = Self {
            live: HashSet::default(),
            candidates: KeyMap::default(),
            next_state: std::array::from_fn(|neighbourhood| setup.rule.next_state(neighbourhood).into()),
            grid: setup.rule.grid(),
            budget: setup.budget.clone(),
        };
        set.reserve_live(usize::try_from(tree.population()).unwrap_or(usize::MAX))?;
        tree.root().for_each_leaf(tree, &mut |left, top, leaf| {
            for (y, &row) in (top..).zip(leaf) {
                set.live.extend(set_bits(row.into()).map(|x| Key((left + i128::from(x)) as i64, y as i64)));
            }
            Result::<()>::Ok(())
        })?;
        Ok(set)
    }

    fn step(&mut self) -> Result<()> {
        let grid = self.grid;
        self.count_neighbours(grid)?;

        let mut population = 0;
        for neighbourhoods in self.candidates.values_mut() {
            let each: [u16; RUN as usize] = bytemuck::cast(neighbourhoods.to_le());
            let alive = each
                .iter()
                .rev()
                .fold(0, |alive, &one| 2 * alive + self.next_state[usize::from(u16::from_le(one)) % 512]);
            population += alive.count_ones() as usize;
            *neighbourhoods = alive.into();
        }

        // Nothing has changed so far, and nothing after this can fail.
        self.reserve_live(population)?;
        self.live.clear();
        for (&Key(run, y), &alive) in &self.candidates {
            for place in set_bits(alive as u64) {
                self.live.insert(Key(run * RUN + i64::from(place), y));
            }
        }
        if grid != Grid::Unbounded {
            let interior = grid.interior();
            self.live.retain(|&Key(x, y)| interior.covers(Cell::new(x, y).into()));
        }
        // Tables are walked whole, so they must shrink with the population.
        if self.live.capacity() > 8 * (population + 16) {
            self.live.shrink_to_fit();
            self.candidates = KeyMap::default();
        }
        Ok(())
    }

    fn count_neighbours(&mut self, grid: Grid) -> Result<()> {
        /// A cell and its eight images on the smallest torus make fewer entries than this.
        const ROOM: usize = 64;
        self.candidates.clear();
        for &Key(x, y) in &self.live {
            if self.candidates.capacity() < self.candidates.len() + ROOM {
                self.check_growth::<(Key, Neighbourhoods)>(self.candidates.len() + ROOM)?;
                self.candidates.try_reserve(ROOM).map_err(|_| self.budget.exceeded("the hash set"))?;
            }
            announce(&mut self.candidates, Cell::new(x, y));
            if let Grid::Torus { .. } = grid {
                grid.images(Cell::new(x, y), 1).for_each(|image| announce(&mut self.candidates, image));
            }
        }
        Ok(())
    }

    fn reserve_live(&mut self, population: usize) -> Result<()> {
        if population > self.live.capacity() {
            self.check_growth::<Key>(population)?;
            self.live
                .try_reserve(population - self.live.len())
                .map_err(|_| self.budget.exceeded("the hash set"))?;
        }
        Ok(())
    }

    /// Fails unless a new table for `entries` fits beside the present ones.
    fn check_growth<Entry>(&self, entries: usize) -> Result<()> {
        let table = (entries as u128 * 8 / 7).next_power_of_two() * (size_of::<Entry>() as u128 + 1);
        self.budget.check(u128::from(self.memory()) + table, "the hash set")
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.live.iter().map(|&Key(x, y)| Cell::new(x, y))
    }
}

/// Adds a live cell to the neighbourhoods of the nine candidates around it.
#[inline]
fn announce(candidates: &mut KeyMap<Neighbourhoods>, cell: Cell) {
    let (run, place) = ((cell.x - 1).div_euclid(RUN), (cell.x - 1).rem_euclid(RUN));
    add_to_three_rows(candidates, run, cell.y, SEEN_FROM_BELOW << (16 * place));
    if place + 3 > RUN {
        add_to_three_rows(candidates, run + 1, cell.y, SEEN_FROM_BELOW >> (16 * (RUN - place)));
    }
}

#[inline(always)]
fn add_to_three_rows(candidates: &mut KeyMap<Neighbourhoods>, run: i64, y: i64, seen: Neighbourhoods) {
    *candidates.entry(Key(run, y + 1)).or_default() |= seen;
    *candidates.entry(Key(run, y)).or_default() |= seen << 3;
    *candidates.entry(Key(run, y - 1)).or_default() |= seen << 6;
}

impl Simulator for CellSet {
    fn advance(&mut self, turn: &mut Turn) -> Result<()> {
        while !turn.is_over() {
            let generations = if self.live.is_empty() { turn.remaining() } else { 1 };
            turn.work += WORK_PER_CELL * self.live.len() as u64;
            self.step()?;
            turn.generations += generations;
        }
        Ok(())
    }

    fn set_cell(&mut self, cell: Cell, alive: bool) -> Result<()> {
        if !alive {
            self.live.remove(&Key(cell.x, cell.y));
        } else if !self.is_alive(cell) {
            self.reserve_live(self.live.len() + 1)?;
            self.live.insert(Key(cell.x, cell.y));
        }
        Ok(())
    }

    fn boxed_clone(&self) -> Box<dyn Simulator> {
        Box::new(self.clone())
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
        let mut canvas = Canvas::unlimited();
        unbudgeted(
            self.cells().filter(|&cell| window.covers(cell.into())).try_for_each(|cell| canvas.set(cell)),
        );
        unbudgeted(canvas.finish())
    }

    fn occupied_leaves(&self) -> u128 {
        self.population()
    }

    fn memory(&self) -> u64 {
        (self.live.allocation_size() + self.candidates.allocation_size()) as u64
    }
}

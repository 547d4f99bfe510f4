//! More than two states as a map from coordinates to states: the definition that the other engines are tested against.
//!
//! The idea is the same as for two. Each cell that is not empty announces its state to the nine candidates around it, and
//! the rule then judges every candidate.

use super::candidates::table_bytes;
use crate::engine::{Allowance, Bitmap, Setup, Simulator, State, Turn};
use crate::geometry::Area;
use crate::hashing::{Key, KeyMap};
use crate::limits::Budget;
use crate::pattern::{States, tree_of_states};
use crate::quadtree::Tree;
use crate::{Cell, Error, Grid, Result, Rule};

/// About the nanoseconds that a step takes for each cell; see [`engine`](crate::engine) for *work*.
pub(crate) const WORK_PER_CELL: u64 = 150;

/// What a cell needs while it is copied to a tree, if it is far from all others and is in a few planes.
const COPY_BYTES_PER_CELL: u128 = 512;

/// The states of the 3×3 cells around a candidate, in reading order.
type Neighbourhood = [u8; 9];

#[derive(Debug)]
pub(crate) struct StateMap {
    /// The cells whose state is not 0.
    states: KeyMap<u8>,
    /// Kept between generations only for its memory.
    candidates: KeyMap<Neighbourhood>,
    rule: Rule,
    allowance: Allowance,
}

impl StateMap {
    pub(crate) fn new(tree: &Tree, setup: &Setup, budget: &Budget) -> Result<Self> {
        let allowance = Allowance::new(budget, "the hash map");
        let mut map =
            Self { states: KeyMap::default(), candidates: KeyMap::default(), rule: setup.rule, allowance };
        // There are at least as many cells as any one plane has, so a vast pattern is refused at once.
        let least = tree.planes().iter().map(Tree::population).fold(tree.population(), u128::max);
        reserve(&mut map.states, usize::try_from(least).unwrap_or(usize::MAX / 16), &mut map.allowance)?;
        States::new(tree).try_for_each(|(cell, state)| map.set_state(cell, state))?;
        Ok(map)
    }

    /// Goes one generation on. On failure the states are as they were.
    fn step(&mut self) -> Result<()> {
        let Self { states, candidates, rule, allowance } = self;
        let grid = rule.grid();
        candidates.clear();
        for (&Key(x, y), &state) in &*states {
            // A cell on a joined edge is also seen from the other side of the join.
            let cell = Cell::new(x, y);
            for Cell { x, y } in grid.images(cell, 1).chain([cell]) {
                reserve(candidates, 9, allowance)?;
                for place in 0..9 {
                    let candidate = Key(x + 1 - place % 3, y + 1 - place / 3);
                    candidates.entry(candidate).or_default()[place as usize] = state;
                }
            }
        }

        // Room for every candidate means that nothing can fail from here on.
        reserve(states, candidates.len().saturating_sub(states.len()), allowance)?;
        states.clear();
        let interior = grid.interior();
        for (&Key(x, y), neighbourhood) in &*candidates {
            let state = rule.next_state(neighbourhood);
            if state != 0 && (grid == Grid::Unbounded || interior.covers(Cell::new(x, y).into())) {
                states.insert(Key(x, y), state);
            }
        }

        // A step walks through both tables, empty places too. So they must shrink with the pattern.
        if states.capacity() > 64 * (states.len() + 16) {
            states.shrink_to_fit();
            *candidates = KeyMap::default();
            allowance.record(states.allocation_size() as u128);
        }
        Ok(())
    }

    fn cells(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.states.iter().map(|(&Key(x, y), &state)| (Cell::new(x, y), state))
    }

    fn live_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&(_, state)| self.rule.is_alive(state)).map(|(cell, _)| cell)
    }
}

/// Makes room in `map` for `more` entries.
#[inline]
fn reserve<V>(map: &mut KeyMap<V>, more: usize, allowance: &mut Allowance) -> Result<()> {
    if map.capacity() - map.len() >= more {
        return Ok(());
    }
    let taken = u128::from(allowance.taken());
    let old_bytes = map.allocation_size() as u128;
    allowance.check(taken + table_bytes::<(Key, V)>(map.len() + more))?;
    map.try_reserve(more).map_err(|_| allowance.exceeded())?;
    allowance.record(taken - old_bytes + map.allocation_size() as u128);
    Ok(())
}

impl Simulator for StateMap {
    fn advance(&mut self, turn: &mut Turn) -> Result<()> {
        while !turn.is_over() {
            // An empty universe stays empty.
            let generations = if self.states.is_empty() { turn.remaining() } else { 1 };
            turn.work += WORK_PER_CELL * self.states.len() as u64;
            self.step()?;
            turn.generations += generations;
        }
        Ok(())
    }

    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        let key = Key(cell.x, cell.y);
        if state == 0 {
            self.states.remove(&key);
        } else if let Some(old_state) = self.states.get_mut(&key) {
            // `insert` would grow a full table even for a key that it has, and the allowance would not know.
            *old_state = state;
        } else {
            reserve(&mut self.states, 1, &mut self.allowance)?;
            self.states.insert(key, state);
        }
        Ok(())
    }

    fn move_to(&mut self, budget: &Budget) -> bool {
        self.allowance.move_to(budget)
    }

    fn try_clone(&self) -> Result<Box<dyn Simulator>> {
        let mut states = KeyMap::default();
        states.try_reserve(self.states.len()).map_err(|_| Error::refused_by_system())?;
        states.extend(&self.states);
        let mut allowance = self.allowance.clone();
        allowance.record(states.allocation_size() as u128);
        Ok(Box::new(Self { states, candidates: KeyMap::default(), rule: self.rule, allowance }))
    }

    fn bytes_to_copy(&self) -> u128 {
        self.occupied_leaves() * COPY_BYTES_PER_CELL
    }

    fn into_tree(self: Box<Self>) -> Tree {
        Self { candidates: KeyMap::default(), ..*self }.tree(Area::EVERYWHERE)
    }
}

impl State for StateMap {
    fn population(&self) -> u128 {
        if self.rule.has_marks() { self.live_cells().count() as u128 } else { self.states.len() as u128 }
    }

    fn bounds(&self) -> Option<Area> {
        self.live_cells().map(Area::from).reduce(Area::union)
    }

    fn extent(&self) -> Option<Area> {
        self.cells().map(|(cell, _)| Area::from(cell)).reduce(Area::union)
    }

    fn state_of(&self, cell: Cell) -> u8 {
        self.states.get(&Key(cell.x, cell.y)).copied().unwrap_or(0)
    }

    fn is_alive(&self, cell: Cell) -> bool {
        self.rule.is_alive(self.state_of(cell))
    }

    fn tree(&self, window: Area) -> Tree {
        tree_of_states(self.cells().filter(|&(cell, _)| window.covers(cell.into())), &self.rule)
    }

    fn draw_on(&self, bitmap: &mut Bitmap<'_>) {
        self.tree(bitmap.window()).draw_on(bitmap);
    }

    fn occupied_leaves(&self) -> u128 {
        self.states.len() as u128
    }

    fn memory(&self) -> u64 {
        self.allowance.taken()
    }
}

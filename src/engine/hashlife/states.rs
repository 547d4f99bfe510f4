//! The kind of leaf for more than two states: 4×4 cells, a byte each, in the first half of one of the store's leaves.
//!
//! They are smaller than two-state leaves because a table is slower than a circuit, so it pays to remember more. If the
//! rule's table is a quick one, a node of four such leaves stands in for a leaf when it is stepped.

use bytemuck::{cast, cast_ref, cast_slice, cast_slice_mut};

use super::access::{Access, OpenStore};
use super::base::Leaves;
use super::store::Store;
use super::table::MOST_KEYS;
use crate::geometry::Area;
use crate::kernel::Job;
use crate::kernel::lanes::Lanes;
use crate::kernel::states::{CHUNK, Chunk, StateStepper};
use crate::limits::Budget;
use crate::quadtree::{
    EMPTY, Id, LEAF_LEVEL, LEAF_TAG, Leaf, Living, Nodes, Square, StateBuilder, StateLeaf, Tree, is_leaf,
};
use crate::{Cell, Result};

pub(super) const LEVEL: u32 = 2;
const SIDE: usize = 1 << LEVEL;

/// The states of four cells in a row, and of a leaf.
type Row = [u8; SIDE];
type Cells = [Row; SIDE];

#[inline(always)]
fn cells_of(nodes: &impl Nodes, id: Id) -> Cells {
    cast::<Leaf, [Cells; 2]>(nodes.leaf(id))[0]
}

#[inline(always)]
fn leaf_of(cells: Cells) -> Leaf {
    cast([cells, Cells::default()])
}

/// Writes 2×2 `leaves` to the start of some rows of `width` cells.
#[inline(always)]
fn draw_leaves(nodes: &impl Nodes, leaves: [Id; 4], rows: &mut [u8], width: usize) {
    for (index, id) in leaves.into_iter().enumerate() {
        for (y, row) in cells_of(nodes, id).into_iter().enumerate() {
            rows[(index / 2 * SIDE + y) * width + index % 2 * SIDE..][..SIDE].copy_from_slice(&row);
        }
    }
}

/// The 16×16 cells of four nodes of leaves.
#[inline(always)]
fn block_of(nodes: &impl Nodes, quadrants: [Id; 4]) -> StateLeaf {
    let mut block = StateLeaf::default();
    for (index, id) in quadrants.into_iter().enumerate() {
        let start = 2 * SIDE * (index / 2 * 16 + index % 2);
        draw_leaves(nodes, nodes.children(id), &mut block.as_flattened_mut()[start..], 16);
    }
    block
}

/// The leaf at the start of some rows of `width` cells.
#[inline(always)]
fn cut_leaf(rows: &[u8], width: usize) -> Leaf {
    let mut cells = Cells::default();
    for (y, row) in cells.iter_mut().enumerate() {
        row.copy_from_slice(&rows[y * width..][..SIDE]);
    }
    leaf_of(cells)
}

#[derive(Debug)]
pub(super) struct StateLeaves {
    pub(super) stepper: StateStepper,
    pub(super) living: Living,
    /// The binary digits that the rule's states have.
    pub(super) digits: u32,
}

impl Leaves for StateLeaves {
    fn level(&self) -> u32 {
        if self.stepper.is_quick() { LEVEL + 1 } else { LEVEL }
    }

    fn parts(&self) -> usize {
        if self.stepper.is_quick() { 4 } else { 1 }
    }

    fn work_per_generation(&self, _: &OpenStore<'_>) -> u64 {
        self.parts() as u64 * self.stepper.work_per_chunk()
    }

    fn find_centres(
        &self,
        blocks: &[[Id; 4]],
        generations: u32,
        buffer: &mut [Leaf],
        centres: &mut [Id],
        access: &mut Access<'_>,
    ) {
        let leaves = &mut buffer[..self.parts() * blocks.len()];
        let (stepper, store) = (&self.stepper, access.store);
        stepper.run(Centres { stepper, store, blocks, generations: generations as usize, centres: leaves });
        if !stepper.is_quick() {
            return access.add_leaves(leaves, centres);
        }
        let ids = &mut [EMPTY; MOST_KEYS][..leaves.len()];
        access.add_leaves(leaves, ids);
        access.join_all(ids.as_chunks().0, centres);
    }
}

/// Puts into `centres` the leaves of the centre of each of `blocks`, some `generations` later.
struct Centres<'a> {
    stepper: &'a StateStepper,
    store: OpenStore<'a>,
    blocks: &'a [[Id; 4]],
    generations: usize,
    centres: &'a mut [Leaf],
}

/// The cells of a block, row by row, and their kinds. They start after one chunk, and have one to spare at the end.
struct Frame {
    cells: [Chunk; 6],
    kinds: [Chunk; 6],
}

impl Job for Centres<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { stepper, store, blocks, generations, centres } = self;
        let mut frame = Frame { cells: [[0; CHUNK]; 6], kinds: [[0; CHUNK]; 6] };
        if !stepper.is_quick() {
            blocks.as_flattened().iter().for_each(|&leaf| store.prefetch_leaf(leaf));
            for (&block, centre) in blocks.iter().zip(centres) {
                draw_leaves(&store, block, &mut frame.cells[1], 8);
                frame.advance::<L, 8>(stepper, generations);
                *centre = cut_leaf(&frame.cells[1][2 * 8 + 2..], 8);
            }
            return;
        }
        blocks.as_flattened().iter().for_each(|&node| store.prefetch_node(node));
        for &node in blocks.as_flattened() {
            store.children(node).into_iter().for_each(|leaf| store.prefetch_leaf(leaf));
        }
        for (&block, centre) in blocks.iter().zip(centres.as_chunks_mut::<4>().0) {
            frame.cells[1..5].copy_from_slice(cast_slice(&block_of(&store, block)));
            frame.advance::<L, 16>(stepper, generations);
            for (index, leaf) in centre.iter_mut().enumerate() {
                let start = CHUNK + SIDE * ((1 + index / 2) * 16 + 1 + index % 2);
                *leaf = cut_leaf(&frame.cells.as_flattened()[start..], 16);
            }
        }
    }
}

impl Frame {
    /// Steps a block of this `WIDTH`, so that its centre is right.
    #[inline(always)]
    fn advance<L: Lanes, const WIDTH: usize>(&mut self, stepper: &StateStepper, generations: usize) {
        let Self { cells, kinds } = self;
        for to_come in (0..generations).rev() {
            for chunk in 1..=WIDTH * WIDTH / CHUNK {
                kinds[chunk] = stepper.kinds_of::<L>(&cells[chunk]);
            }
            // Each generation that is still to come needs one more row above and below the centre.
            let first = CHUNK + WIDTH * (WIDTH / 4 - to_come);
            let length = WIDTH * (WIDTH / 2 + 2 * to_come);
            // A cell's neighbours are read from the kinds, so the cells can be replaced as they are stepped.
            for start in (first..first + length).step_by(CHUNK) {
                let next =
                    stepper.next::<L>(cells.as_flattened(), kinds.as_flattened(), start, WIDTH, length);
                cast_slice_mut(cells)[start..][..CHUNK].copy_from_slice(&next);
            }
        }
    }
}

impl StateLeaves {
    /// The number of live cells in a leaf.
    pub(super) fn population_counter(&self) -> fn(&Leaf) -> u32 {
        match self.living {
            Living::NotZero => {
                |leaf| cast_ref::<_, [u8; 32]>(leaf).iter().map(|&state| u32::from(state != 0)).sum()
            }
            Living::Odd => {
                |leaf| cast_ref::<_, [u8; 32]>(leaf).iter().map(|&state| u32::from(state % 2)).sum()
            }
        }
    }

    /// A copy of the cells of `root` inside `window`.
    pub(super) fn tree(&self, store: &Store, root: Square, window: Area) -> Tree {
        Tree::from_each_plane(self.digits, self.living, |digits| {
            let plane = Plane { store, digits, hides_dead_squares: false };
            Tree::copy_of(&plane, plane.root(root), window)
        })
    }
}

/// The bounds of the cells of `root` that are alive if `living` says which are.
pub(super) fn bounds(store: &Store, root: Square, living: Living) -> Option<Area> {
    let plane = Plane { store, digits: living.digits(), hides_dead_squares: living == Living::Odd };
    plane.root(root).bounds(&plane)
}

/// The cells whose states have any of some binary `digits`, read as an ordinary quadtree. A node of level 4 serves as a
/// leaf, and has the tag of one.
struct Plane<'a> {
    store: &'a Store,
    digits: u8,
    /// Whether a square with no live cell is [`EMPTY`]. If not, other squares than that may be empty.
    hides_dead_squares: bool,
}

impl Plane<'_> {
    fn root(&self, root: Square) -> Square {
        Square { id: self.seen(root.id), ..root }
    }

    fn seen(&self, id: Id) -> Id {
        if id == EMPTY || (self.hides_dead_squares && self.store.population(id) == 0) {
            return EMPTY;
        }
        let some_child = |id: Id| self.store.children(id).into_iter().max().unwrap_or(EMPTY);
        if is_leaf(some_child(some_child(id))) { id | LEAF_TAG } else { id }
    }
}

impl Nodes for Plane<'_> {
    fn children(&self, id: Id) -> [Id; 4] {
        self.store.children(id).map(|child| self.seen(child))
    }

    fn leaf(&self, id: Id) -> Leaf {
        let block = block_of(self.store, self.store.children(id & !LEAF_TAG));
        block.map(|row| (0..16).map(|x| u16::from(row[x] & self.digits != 0) << x).sum())
    }
}

impl Store {
    /// A first root that holds the states of `tree`.
    pub(super) fn add_states(&mut self, tree: &Tree, budget: &Budget) -> Result<Square> {
        let frame = Square::around(tree.extent().unwrap_or(Area::square(0, 0, 1)));
        let frame = Square { level: frame.level.max(LEAF_LEVEL + 1), ..frame };
        Ok(Square { id: tree.rebuild(frame, self, budget)?, ..frame })
    }

    pub(super) fn state_of(&self, root: Square, cell: Cell) -> u8 {
        let Some((id, x, y)) = root.leaf_at(self, cell, LEVEL) else { return 0 };
        cells_of(self, id)[y][x]
    }

    /// The leaf `id` with another `state` in the cell (`x`, `y`).
    pub(super) fn with_state(&mut self, id: Id, (x, y): (usize, usize), state: u8) -> Id {
        let mut cells = cells_of(self, id);
        cells[y][x] = state;
        self.add_leaf(leaf_of(cells))
    }
}

impl StateBuilder for Store {
    type Id = Id;

    fn leaf(&mut self, states: &StateLeaf) -> Result<Id> {
        self.make_room()?;
        let corner = |index: usize, side: usize| side * (index / 2 * 16 + index % 2);
        let quadrants = [0, 1, 2, 3].map(|quadrant| {
            let rows = &states.as_flattened()[corner(quadrant, 2 * SIDE)..];
            let leaves = [0, 1, 2, 3].map(|leaf| self.add_leaf(cut_leaf(&rows[corner(leaf, SIDE)..], 16)));
            Store::join(self, leaves)
        });
        Ok(Store::join(self, quadrants))
    }

    fn join(&mut self, _: u32, children: [Id; 4]) -> Result<Id> {
        self.make_room()?;
        Ok(Store::join(self, children))
    }
}

//! Cells with more than two states.
//!
//! A [`Tree`] is always the set of the live cells. If some cell has a state above 1, the tree also carries one more tree
//! for each binary digit of the states, a *plane*: the cell with state 5 is in planes 0 and 2. So whatever can be done to
//! a set of cells is done to states plane by plane, and two-state patterns pay nothing.
//!
//! Invariant: a tree has [`States`] only if a plane above the lowest has a cell. A plane has no states of its own.

use std::sync::Arc;

use super::{Keep, LEAF_LEVEL, Piece, Recut, Square, Tree, set_bits};
use crate::geometry::Area;
use crate::limits::{Budget, Memo};
use crate::{Cell, Control, Result};

/// The most planes: a state is a byte.
const PLANES: usize = u8::BITS as usize;

/// The states of a leaf's 16×16 cells, row by row.
pub(crate) type StateLeaf = [[u8; 16]; 16];

/// Which states are alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Living {
    NotZero,
    /// The even states only mark dead cells.
    Odd,
}

impl Living {
    /// The binary digits of a state, of which a live cell has at least one.
    pub(crate) fn digits(self) -> u8 {
        if self == Living::Odd { 1 } else { u8::MAX }
    }
}

#[derive(Clone, Debug)]
pub(super) struct States {
    /// Plane 0; or `None` if the odd states are alive, which makes it the tree itself.
    lowest: Option<Tree>,
    higher: Vec<Tree>,
}

impl States {
    pub(super) fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.lowest.iter().chain(&self.higher)
    }

    pub(super) fn charge_to(&mut self, budget: &Budget) {
        for tree in self.lowest.iter_mut().chain(&mut self.higher) {
            *tree = std::mem::take(tree).charged_to(budget);
        }
    }
}

impl Tree {
    /// The cells that have these `planes`, the lowest first.
    pub(crate) fn from_planes(planes: Vec<Tree>, living: Living, budget: &Budget) -> Result<Tree> {
        let live = match living {
            Living::NotZero => union_of(&planes, budget)?,
            Living::Odd => Tree::default(),
        };
        Ok(Tree::from_parts(live, planes, living))
    }

    /// The cells whose states have this many binary `digits`. `cells_with` gives those that have any digit of a mask.
    pub(crate) fn from_each_plane(digits: u32, living: Living, cells_with: impl Fn(u8) -> Tree) -> Tree {
        let live = if living == Living::Odd { Tree::default() } else { cells_with(u8::MAX) };
        Tree::from_parts(live, (0..digits).map(|digit| cells_with(1 << digit)).collect(), living)
    }

    /// The cells that have these `planes`, given the `live` ones too. They are not looked at if the odd states are alive.
    fn from_parts(live: Tree, mut planes: Vec<Tree>, living: Living) -> Tree {
        while planes.last().is_some_and(|plane| plane.bounds.is_none()) {
            planes.pop();
        }
        if planes.len() <= 1 {
            return planes.pop().unwrap_or_default();
        }
        let lowest = planes.remove(0);
        let (live, lowest) = if living == Living::Odd { (lowest, None) } else { (live, Some(lowest)) };
        Tree { states: Some(Arc::new(States { lowest, higher: planes })), ..live }
    }

    /// Whether some cell has a state above 1.
    pub(crate) fn has_states(&self) -> bool {
        self.states.is_some()
    }

    /// Which states count as alive here, if there are any but 0 and 1.
    pub(crate) fn living(&self) -> Option<Living> {
        Some(if self.states.as_ref()?.lowest.is_some() { Living::NotZero } else { Living::Odd })
    }

    /// The live cells, all in state 1.
    pub(crate) fn without_states(&self) -> Tree {
        Tree { store: self.store.clone(), root: self.root, bounds: self.bounds, states: None }
    }

    /// The planes, the lowest first. There is at least one.
    pub(crate) fn planes(&self) -> Vec<Tree> {
        let Some(states) = &self.states else { return vec![self.clone()] };
        let lowest = states.lowest.clone().unwrap_or_else(|| self.without_states());
        [lowest].into_iter().chain(states.higher.iter().cloned()).collect()
    }

    /// The cells whose state is not 0.
    fn occupied(&self, budget: &Budget) -> Result<Tree> {
        if self.living() == Some(Living::Odd) {
            union_of(&self.planes(), budget)
        } else {
            Ok(self.without_states())
        }
    }

    /// The bounds of the cells whose state is not 0.
    pub(crate) fn extent(&self) -> Option<Area> {
        let of_planes = self.states.iter().flat_map(|states| states.trees()).map(Tree::bounds);
        of_planes.chain([self.bounds]).flatten().reduce(Area::union)
    }

    pub(crate) fn state_of(&self, cell: Cell) -> u8 {
        let bit_in = |plane: &Tree| u8::from(plane.root.is_alive(plane, cell));
        let Some(states) = &self.states else { return bit_in(self) };
        let higher_bits = states.higher.iter().rev().fold(0, |bits, plane| bits << 1 | bit_in(plane));
        higher_bits << 1 | bit_in(states.lowest.as_ref().unwrap_or(self))
    }

    /// The result of doing the same to the live cells and to each plane. `change` must treat each cell by itself, as a
    /// move or a crop does.
    pub(super) fn with_each_plane(&self, mut change: impl FnMut(&Tree) -> Result<Tree>) -> Result<Tree> {
        let Some(living) = self.living() else { return change(self) };
        let live = if living == Living::Odd { Tree::default() } else { change(&self.without_states())? };
        let planes = self.planes().iter().map(change).collect::<Result<_>>()?;
        Ok(Tree::from_parts(live, planes, living))
    }

    /// The cells after those of `other` that are not 0 have been set to 0.
    pub(crate) fn erased(&self, other: &Tree, budget: &Budget) -> Result<Tree> {
        let mask = other.occupied(budget)?;
        self.with_each_plane(|plane| plane.combined(&mask, Keep::LEFT_ONLY, budget, &Control::new()))
    }

    /// A set operation on the live cells. A cell of the result has the right side's state if that side may add cells,
    /// and otherwise the left's. The marks on dead cells stay. If the right side may add cells, it adds its marks too,
    /// wherever the left has no live cell.
    pub(super) fn combined_states(
        &self,
        other: &Tree,
        keep: Keep,
        budget: &Budget,
        control: &Control<'_>,
    ) -> Result<Tree> {
        let combine = |left: &Tree, keep, right: &Tree| left.combined(right, keep, budget, control);
        let (left, right) = (self.without_states(), other.without_states());
        let live = combine(&left, keep, &right)?;
        let mut from_right = Tree::default();
        if keep.right_only {
            let marks = combine(&other.occupied(budget)?, Keep::LEFT_ONLY, &left)?;
            from_right = combine(&combine(&live, Keep::BOTH, &right)?, Keep::ALL, &marks)?;
        }
        let gone = combine(&left, Keep::LEFT_ONLY, &live)?;
        let not_from_left = combine(&gone, Keep::ALL, &from_right)?;

        let (left_planes, right_planes) = (self.planes(), other.planes());
        let nothing = Tree::default();
        let plane = |digit: usize| {
            let own = combine(left_planes.get(digit).unwrap_or(&nothing), Keep::LEFT_ONLY, &not_from_left)?;
            let added = combine(right_planes.get(digit).unwrap_or(&nothing), Keep::BOTH, &from_right)?;
            combine(&own, Keep::ALL, &added)
        };
        let planes = (0..left_planes.len().max(right_planes.len())).map(plane).collect::<Result<_>>()?;
        Ok(Tree::from_parts(live, planes, self.living().or(other.living()).unwrap_or(Living::NotZero)))
    }

    /// The cells of each state but 0 that has any, in rising order of state.
    pub(crate) fn by_state(&self, budget: &Budget) -> Result<Vec<(u8, Tree)>> {
        let mut groups = vec![(0, self.occupied(budget)?)];
        // Each plane splits each group in two.
        for plane in self.planes().iter().rev() {
            let mut halves = Vec::new();
            for (digits, cells) in groups {
                for (digit, keep) in [(0, Keep::LEFT_ONLY), (1, Keep::BOTH)] {
                    halves.push((digits << 1 | digit, cells.combined(plane, keep, budget, &Control::new())?));
                }
            }
            halves.retain(|(_, cells)| cells.bounds.is_some());
            groups = halves;
        }
        Ok(groups)
    }

    /// A state of `states` or more that some cell has.
    pub(crate) fn state_from(&self, states: u16, budget: &Budget) -> Result<Option<u8>> {
        let planes = self.planes();
        if 1 << planes.len() <= states {
            return Ok(None);
        }
        // Narrow down to the cells with the highest state, one digit at a time.
        let mut cells = self.occupied(budget)?;
        let mut highest = 0;
        for plane in planes.iter().rev() {
            let with_digit = cells.combined(plane, Keep::BOTH, budget, &Control::new())?;
            highest = highest << 1 | u8::from(with_digit.bounds.is_some());
            if with_digit.bounds.is_some() {
                cells = with_digit;
            }
        }
        Ok((u16::from(highest) >= states).then_some(highest))
    }

    /// Builds another quadtree of the states, on the grid of `frame`, and returns its root. Each different square is
    /// built about once.
    pub(crate) fn rebuild<B: StateBuilder>(
        &self,
        frame: Square,
        builder: &mut B,
        budget: &Budget,
    ) -> Result<B::Id> {
        let planes = self.planes();
        let recuts: Vec<Recut<'_>> = planes.iter().map(|plane| Recut::new(plane, frame)).collect();
        let pieces = std::array::from_fn(|digit| recuts.get(digit).map(Recut::root));
        Zip { recuts, builder, known: Memo::new(budget) }.build(pieces, frame.level)
    }
}

fn union_of(planes: &[Tree], budget: &Budget) -> Result<Tree> {
    let Some((first, rest)) = planes.split_first() else { return Ok(Tree::default()) };
    let mut others = rest.iter().filter(|plane| plane.bounds.is_some());
    others.try_fold(first.clone(), |all, plane| all.combined(plane, Keep::ALL, budget, &Control::new()))
}

/// Something that keeps states in a quadtree of its own. The default id is that of an empty square.
pub(crate) trait StateBuilder {
    type Id: Copy + Default;

    fn leaf(&mut self, states: &StateLeaf) -> Result<Self::Id>;

    fn join(&mut self, level: u32, children: [Self::Id; 4]) -> Result<Self::Id>;
}

/// The same square of each plane.
type Pieces = [Option<Piece>; PLANES];

/// Walks all the planes at once.
struct Zip<'a, B: StateBuilder> {
    recuts: Vec<Recut<'a>>,
    builder: &'a mut B,
    known: Memo<Pieces, B::Id>,
}

impl<B: StateBuilder> Zip<'_, B> {
    fn build(&mut self, pieces: Pieces, level: u32) -> Result<B::Id> {
        let of_planes = || pieces.into_iter().flatten().enumerate();
        if of_planes().all(|(_, piece)| piece.is_surely_empty()) {
            return Ok(B::Id::default());
        }
        if level == LEAF_LEVEL {
            let mut states = StateLeaf::default();
            for (digit, piece) in of_planes() {
                for (row, bits) in states.iter_mut().zip(self.recuts[digit].leaf(piece)) {
                    set_bits(bits.into()).for_each(|x| row[x as usize] |= 1 << digit);
                }
            }
            return self.builder.leaf(&states);
        }
        if let Some(id) = self.known.get(&pieces) {
            return Ok(id);
        }
        let mut quadrants = [pieces; 4];
        for (digit, piece) in of_planes() {
            for (quadrant, part) in quadrants.iter_mut().zip(self.recuts[digit].quadrants(piece)) {
                quadrant[digit] = Some(part);
            }
        }
        let mut children = [B::Id::default(); 4];
        for (child, quadrant) in children.iter_mut().zip(quadrants) {
            *child = self.build(quadrant, level - 1)?;
        }
        let id = self.builder.join(level, children)?;
        self.known.insert(pieces, id)?;
        Ok(id)
    }
}

//! Watching every generation of an unbounded run without visiting each.
//!
//! An engine that jumps ahead says nothing of the generations in between, which is what a
//! comparison asks about. This is HashLife's recursion with a record of them. A *block* is 2×2
//! squares of level k, and a leap takes its centre up to 2^(k-1) generations ahead, in two stages:
//!
//! ```text
//!   the block   ->   3×3 overlapping squares   ->   2×2 squares: the centre
//!     time 0                 midway                         end
//! ```
//!
//! Beside its result, each leap remembers its *envelope*: the bounds of the cells that it saw alive
//! on the way. The same recursion finds the first generation at which an [`Event`] happens.
//!
//! Invariant: a leap sees only cells that its block decides, so they are cells of the true run; and
//! it sees the whole of its centre in every generation.

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::limits::Budget;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Nodes, Square, Tree, TreeBuilder, overlapping};
use crate::{Result, Rule};

/// What a remembered leap costs at the worst moment, with the squares that it made.
const BYTES_PER_LEAP: u64 = 512;

/// The caller is asked whether to go on after this many new leaps.
const LEAPS_PER_POLL: usize = 1 << 10;

/// Four squares of one level, in reading order.
type Block = [Id; 4];

/// A block of leaves as 32×32 bits.
type Bits = [u32; 32];

/// Told the memory in use now and then; fails if the run should stop.
type Poll<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

/// Something that may happen in the unbounded run, near a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Event {
    /// A cell outside the board is alive.
    Escape,
    /// A cell of the board is not what it would be, had the cells outside been dead a generation
    /// earlier. Until that first happens, the bounded run is the unbounded one, cropped.
    Difference,
}

/// A block, the level of its squares, and how far it leaps: 2^`power` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Leap {
    block: Block,
    level: u32,
    power: u32,
}

impl Leap {
    /// The leap of `block` that goes as near to 2^`power` generations as it can.
    fn new(block: Block, level: u32, power: u32) -> Self {
        Self { block, level, power: power.min(level - 1) }
    }

    /// The distance from the block's edge to its centre.
    fn margin(self) -> i128 {
        1 << (self.level - 1)
    }
}

/// A smaller leap that is part of a larger one, and where and when in that one it starts.
#[derive(Clone, Copy)]
struct Part {
    leap: Leap,
    x: i128,
    y: i128,
    delay: u64,
}

/// An unbounded run that goes forward by powers of two.
pub(super) struct Leaper {
    stepper: Stepper,
    budget: Budget,
    squares: TreeBuilder,
    root: Square,
    /// Each leap's centre at its end, and its envelope, measured from the block's top-left cell.
    results: HashMap<Leap, (Id, Option<Area>), FxBuildHasher>,
    /// Keyed by the part of the board that lies on the block.
    events: HashMap<(Event, Leap, Option<Area>), Option<u64>, FxBuildHasher>,
}

impl Leaper {
    pub(super) fn new(tree: &Tree, rule: &Rule, budget: &Budget) -> Result<Self> {
        let mut leaper = Self {
            stepper: Stepper::fastest(rule),
            budget: budget.clone(),
            squares: TreeBuilder::unlimited(),
            root: Square::NOTHING,
            results: HashMap::default(),
            events: HashMap::default(),
        };
        leaper.restart_from(tree)?;
        Ok(leaper)
    }

    /// The live cells now.
    pub(super) fn tree(&self) -> Tree {
        Tree::copy_of(&self.squares, self.root, self.root.area())
    }

    /// Frees all that is remembered, and goes on from `tree`.
    pub(super) fn restart_from(&mut self, tree: &Tree) -> Result<()> {
        (self.results, self.events) = Default::default();
        self.squares = TreeBuilder::new(&self.budget);
        let id = self.import(tree, tree.root().id, tree.root().level, &mut HashMap::default())?;
        self.root = Square { id, ..tree.root() };
        Ok(())
    }

    fn import(
        &mut self,
        tree: &Tree,
        id: Id,
        level: u32,
        known: &mut HashMap<Id, Id, FxBuildHasher>,
    ) -> Result<Id> {
        if id == EMPTY || level == LEAF_LEVEL {
            return self.squares.add_leaf(*tree.leaf(id));
        } else if let Some(&copy) = known.get(&id) {
            return Ok(copy);
        }
        let mut children = tree.children(id);
        for child in &mut children {
            *child = self.import(tree, *child, level - 1, known)?;
        }
        let copy = self.squares.join(children)?;
        known.insert(id, copy);
        Ok(copy)
    }

    /// In how many generations `event` first happens, if it does within the next 2^`power`.
    pub(super) fn first(&mut self, event: Event, board: Area, power: u32, poll: Poll) -> Result<Option<u64>> {
        let leap = self.padded(power)?;
        self.first_in(event, leap, board.shifted(-self.root.x, -self.root.y), poll)
    }

    /// The cells in 2^`power` generations, and the bounds of all that live until then.
    pub(super) fn leap(&mut self, power: u32, poll: Poll) -> Result<(Square, Option<Area>)> {
        let leap = self.padded(power)?;
        let ((id, envelope), Square { x, y, .. }) = (self.result(leap, poll)?, self.root);
        let next = Square { id, level: leap.level, x: x + leap.margin(), y: y + leap.margin() };
        Ok((next, envelope.map(|envelope| envelope.shifted(x, y))))
    }

    /// Goes on from the result of a [`leap`](Self::leap).
    pub(super) fn land(&mut self, next: Square) {
        self.root = next;
    }

    pub(super) fn memory(&self) -> u64 {
        (self.results.len() + self.events.len()) as u64 * BYTES_PER_LEAP
    }

    /// Surrounds the root with empty space until its centre holds all of 2^`power` generations.
    fn padded(&mut self, power: u32) -> Result<Leap> {
        let bounds = self.root.bounds(&self.squares);
        loop {
            let Square { id, level, x, y } = self.root;
            let (half, quarter) = (1 << (level - 1), 1 << (level - 2));
            let safe = self.root.area().grown(-quarter - (1 << power));
            if level > LEAF_LEVEL && level >= power + 2 && bounds.is_none_or(|bounds| safe.covers(bounds)) {
                return Ok(Leap::new(self.squares.children(id), level - 1, power));
            }
            let mut children = [id, EMPTY, EMPTY, EMPTY];
            self.root = if level == LEAF_LEVEL {
                Square { id: self.squares.join(children)?, level: level + 1, x, y }
            } else {
                for (index, child) in self.squares.children(id).into_iter().enumerate() {
                    let mut quadrants = [EMPTY; 4];
                    quadrants[3 - index] = child;
                    children[index] = self.squares.join(quadrants)?;
                }
                Square { id: self.squares.join(children)?, level: level + 1, x: x - half, y: y - half }
            };
        }
    }

    /// The parts of a leap above leaf level: nine that reach midway, then four that reach the end.
    /// A short leap spends no time on the first nine, which are then empty.
    fn parts(&mut self, leap: Leap, poll: Poll) -> Result<[Part; 13]> {
        let (level, margin) = (leap.level - 1, leap.margin());
        let is_full = leap.power == level;
        let part = |block, x, y, delay| Part { leap: Leap::new(block, level, leap.power), x, y, delay };
        let mut parts = [part([EMPTY; 4], 0, 0, 0); 13];
        let mut midway = [EMPTY; 9];
        for (index, block) in
            overlapping(leap.block.map(|id| self.squares.children(id))).into_iter().enumerate()
        {
            midway[index] = if is_full {
                parts[index] = part(block, index as i128 % 3 * margin, index as i128 / 3 * margin, 0);
                self.result(parts[index].leap, poll)?.0
            } else {
                self.centre(block, level)?
            };
        }
        let delay = if is_full { 1 << (leap.power - 1) } else { 0 };
        for (index, corner) in [0, 1, 3, 4].into_iter().enumerate() {
            let [x, y] = [corner % 3, corner / 3].map(|place| margin / 2 + place as i128 * margin);
            parts[9 + index] = part([0, 1, 3, 4].map(|offset| midway[corner + offset]), x, y, delay);
        }
        Ok(parts)
    }

    fn result(&mut self, leap: Leap, poll: Poll) -> Result<(Id, Option<Area>)> {
        if leap.block == [EMPTY; 4] {
            return Ok((EMPTY, None));
        } else if let Some(&result) = self.results.get(&leap) {
            return Ok(result);
        }
        let result = if leap.level == LEAF_LEVEL {
            let (mut bits, mut seen) = (self.bits(leap.block), [0; 32]);
            for _ in 0..1 << leap.power {
                bits = self.step(&bits);
                seen = std::array::from_fn(|y| seen[y] | bits[y]);
            }
            (self.centre_leaf(&bits)?, centre_bounds(&seen))
        } else {
            let (mut results, mut envelope) = ([EMPTY; 13], None);
            for (part, result) in self.parts(leap, poll)?.into_iter().zip(&mut results) {
                let (id, seen) = self.result(part.leap, poll)?;
                let seen = seen.map(|seen| seen.shifted(part.x, part.y));
                (*result, envelope) = (id, envelope.into_iter().chain(seen).reduce(Area::union));
            }
            let [.., nw, ne, sw, se] = results;
            (self.squares.join([nw, ne, sw, se])?, envelope)
        };
        self.make_room(poll)?;
        self.results.insert(leap, result);
        Ok(result)
    }

    /// The first generation of the leap at which it sees `event`. `board` is measured from the block.
    fn first_in(&mut self, event: Event, leap: Leap, board: Area, poll: Poll) -> Result<Option<u64>> {
        let centre = Area::square(leap.margin(), leap.margin(), 2 * leap.margin());
        let is_impossible = match event {
            Event::Escape => self.result(leap, poll)?.1.is_none_or(|envelope| board.covers(envelope)),
            Event::Difference => board.intersection(centre).is_none() || board.grown(-1).covers(centre),
        };
        let key = (event, leap, board.intersection(Area::square(0, 0, 4 * leap.margin())));
        if is_impossible || leap.block == [EMPTY; 4] {
            return Ok(None);
        } else if let Some(&first) = self.events.get(&key) {
            return Ok(first);
        }
        let mut first = None;
        if leap.level == LEAF_LEVEL {
            first = self.first_in_leaves(event, leap, &key.2.map_or([0; 32], mask));
        } else {
            for Part { leap, x, y, delay } in self.parts(leap, poll)? {
                if first.is_none_or(|first| first > delay + 1) {
                    let found = self.first_in(event, leap, board.shifted(-x, -y), poll)?;
                    first = first.into_iter().chain(found.map(|found| delay + found)).min();
                }
            }
        }
        self.make_room(poll)?;
        self.events.insert(key, first);
        Ok(first)
    }

    fn first_in_leaves(&self, event: Event, leap: Leap, board: &Bits) -> Option<u64> {
        let mut bits = self.bits(leap.block);
        (1..=1 << leap.power).find(|_| {
            let inside = std::array::from_fn(|y| bits[y] & board[y]);
            bits = self.step(&bits);
            let faults = match event {
                Event::Escape => std::array::from_fn(|y| bits[y] & !board[y]),
                Event::Difference => {
                    let bounded = self.step(&inside);
                    std::array::from_fn(|y| (bits[y] ^ bounded[y]) & board[y])
                }
            };
            centre_bounds(&faults).is_some()
        })
    }

    fn make_room(&self, poll: Poll) -> Result<()> {
        if (self.results.len() + self.events.len()).is_multiple_of(LEAPS_PER_POLL) {
            poll(self.memory())?;
        }
        self.budget.check(self.memory().into(), "the comparison")
    }

    fn centre(&mut self, block: Block, level: u32) -> Result<Id> {
        if level == LEAF_LEVEL {
            self.centre_leaf(&self.bits(block))
        } else {
            self.squares.join(overlapping(block.map(|id| self.squares.children(id)))[4])
        }
    }

    fn centre_leaf(&mut self, bits: &Bits) -> Result<Id> {
        self.squares.add_leaf(std::array::from_fn(|y| (bits[y + 8] >> 8) as u16))
    }

    fn bits(&self, block: Block) -> Bits {
        let leaves = block.map(|id| self.squares.leaf(id));
        std::array::from_fn(|y| {
            let (west, y) = (y / 16 * 2, y % 16);
            u32::from(leaves[west][y]) | u32::from(leaves[west + 1][y]) << 16
        })
    }

    /// One generation. The rim comes out wrong, and in eight the fault reaches the centre's edge.
    fn step(&self, bits: &Bits) -> Bits {
        let (mut source, mut target) = ([0; 36], [0; 32]);
        source[2..34].copy_from_slice(bits);
        self.stepper.step_words(&source, &mut target, 1);
        target
    }
}

/// The cells of `area`, which lies within 32×32.
fn mask(area: Area) -> Bits {
    let columns = ((1u64 << area.right) - (1 << area.left)) as u32;
    std::array::from_fn(|y| if (area.top..area.bottom).contains(&(y as i128)) { columns } else { 0 })
}

/// The bounds of the live cells in the central 16×16.
fn centre_bounds(bits: &Bits) -> Option<Area> {
    const CENTRE: u32 = 0xffff << 8;
    let is_occupied = |&y: &usize| bits[y] & CENTRE != 0;
    let (top, bottom) = ((8..24).find(is_occupied)?, (8..24).rfind(is_occupied)?);
    let columns = bits[8..24].iter().fold(0, |columns, row| columns | row) & CENTRE;
    let (left, right) = (columns.trailing_zeros(), 32 - columns.leading_zeros());
    Some(Area { left: left.into(), top: top as i128, right: right.into(), bottom: bottom as i128 + 1 })
}

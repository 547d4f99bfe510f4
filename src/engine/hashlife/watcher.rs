//! Watching every generation of a run without visiting each.
//!
//! A jump says nothing of the generations in between, but a comparison with a bounded board asks about just
//! those. So a [`Watcher`] makes HashLife's jumps in a store of its own, and keeps a record of what passed.
//! Beside each result it remembers the *envelope*: the bounds of the cells that were alive on the way. The same
//! recursion finds the first generation in which an [`Event`] happens.
//!
//! Here the recursion is a plain one, and every jump is of a power of two generations. Like the
//! [other](super::recursion), it has nine parts that reach midway and four that reach the end.
//!
//! Invariant: an envelope or an event rests only on cells that nothing outside the node could have reached by
//! then, so those are cells of the true run. And between them, the parts of a jump look at every cell of the
//! node's centre in every generation, so nothing there is missed.

use super::base::{centre_of, frame_of};
use super::store::{Store, StoredLeaf};
use crate::geometry::Area;
use crate::kernel::circuit::Circuit;
use crate::kernel::frame;
use crate::kernel::lanes::Lanes;
use crate::kernel::{StepJob, Stepper};
use crate::limits::Budget;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Leaf, Memo, Nodes, Square, Tree, overlapping};
use crate::{Result, Rule};

/// The children of nodes of this level are leaves, and the kernel steps them.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// The caller is asked whether to go on after this many new jumps.
const JUMPS_PER_POLL: u64 = 1 << 10;

/// It is told the memory in use, and fails if the run should stop.
type Poll<'a> = &'a dyn Fn(u64) -> Result<()>;

/// Something that may happen in the run, near a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    /// A cell outside the board is alive.
    Escape,
    /// A cell of the board is not what it would be, had the cells outside been dead a generation earlier.
    Difference,
}

/// A jump of a node's centre by 2^`power` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct NodeJump {
    node: Id,
    level: u32,
    power: u32,
}

impl NodeJump {
    /// The jump of `node` that goes as near to 2^`power` generations as its level allows.
    fn new(node: Id, level: u32, power: u32) -> Self {
        Self { node, level, power: power.min(level - 2) }
    }

    /// The distance from the node's edge to its centre.
    fn margin(self) -> i128 {
        1 << (self.level - 2)
    }
}

/// What a jump leads to.
#[derive(Clone, Copy, Debug, Default)]
struct Outcome {
    result: Id,
    /// Measured from the node's top-left cell.
    envelope: Option<Area>,
}

/// A smaller jump within a larger one, and where and when in that one it starts.
#[derive(Clone, Copy)]
struct Part {
    jump: NodeJump,
    x: i128,
    y: i128,
    delay: u64,
}

/// A run on the unbounded plane.
pub(crate) struct Watcher {
    store: Store,
    root: Square,
    outcomes: Memo<NodeJump, Outcome>,
    /// By the part of the board that lies on the jump's node.
    events: Memo<(Event, NodeJump, Option<Area>), Option<u64>>,
    jumps_made: u64,
}

impl Watcher {
    /// It never collects garbage. When it runs out of memory, start a new one from [`into_tree`](Self::into_tree).
    pub(crate) fn new(tree: &Tree, rule: &Rule, budget: &Budget) -> Result<Self> {
        let mut store = Store::new(tree, &Stepper::fastest(rule), budget)?;
        let root = store.first_root(tree.root());
        Ok(Self { store, root, outcomes: Memo::new(budget), events: Memo::new(budget), jumps_made: 0 })
    }

    /// The live cells now. They count against the budget.
    pub(crate) fn into_tree(self) -> Tree {
        drop((self.outcomes, self.events));
        let budget = self.store.allowance.budget().clone();
        super::collect::into_tree(self.store, self.root).charged_to(&budget)
    }

    /// The live cells now inside `window`.
    pub(crate) fn tree(&self, window: Area) -> Tree {
        Tree::copy_of(&self.store, self.root, window)
    }

    pub(crate) fn memory(&self) -> u64 {
        self.store.allowance.taken() + self.outcomes.memory() + self.events.memory()
    }

    /// In how many generations `event` first happens, if it does within the next 2^`power`.
    pub(crate) fn first(&mut self, event: Event, board: Area, power: u32, poll: Poll) -> Result<Option<u64>> {
        let (jump, top) = self.jump_of_root(power)?;
        self.first_in(event, jump, board.shifted(-top.x, -top.y), poll)
    }

    /// The bounds of all cells that are alive in the next 2^`power` generations.
    pub(crate) fn envelope(&mut self, power: u32, poll: Poll) -> Result<Option<Area>> {
        let (jump, top) = self.jump_of_root(power)?;
        Ok(self.outcome(jump, poll)?.envelope.map(|envelope| envelope.shifted(top.x, top.y)))
    }

    /// Goes 2^`power` generations on. On failure it has not moved.
    pub(crate) fn advance(&mut self, power: u32, poll: Poll) -> Result<()> {
        let (jump, top) = self.jump_of_root(power)?;
        let id = self.outcome(jump, poll)?.result;
        self.root = Square { id, level: top.level - 1, x: top.x + jump.margin(), y: top.y + jump.margin() };
        Ok(())
    }

    /// The jump whose centre holds all of the next 2^`power` generations, and the square of its node.
    fn jump_of_root(&mut self, power: u32) -> Result<(NodeJump, Square)> {
        self.make_room()?;
        let destination = self.store.with_room_to_spread(self.root, 1 << power);
        let top = self.store.padded(destination);
        Ok((NodeJump::new(top.id, top.level, power), top))
    }

    /// Sees to it that the few squares which one jump makes by itself fit the store.
    fn make_room(&mut self) -> Result<()> {
        if self.store.has_room() || self.store.grow() { Ok(()) } else { Err(self.store.allowance.exceeded()) }
    }

    fn join(&mut self, children: [Id; 4]) -> Result<Id> {
        self.make_room()?;
        Ok(self.store.join(children))
    }

    fn count_jump(&mut self, poll: Poll) -> Result<()> {
        self.jumps_made += 1;
        if self.jumps_made.is_multiple_of(JUMPS_PER_POLL) { poll(self.memory()) } else { Ok(()) }
    }

    /// The parts of a jump above the base level: nine that reach midway, then four that reach the end. A jump
    /// that is shorter than its level allows spends no time on the first nine, which are then empty.
    fn parts(&mut self, jump: NodeJump, poll: Poll) -> Result<[Part; 13]> {
        let (level, margin) = (jump.level - 1, jump.margin());
        let is_full = jump.power == jump.level - 2;
        let part = |node, x, y, delay| Part { jump: NodeJump::new(node, level, jump.power), x, y, delay };
        let mut parts = [part(EMPTY, 0, 0, 0); 13];

        let grandchildren = self.store.children(jump.node).map(|child| self.store.children(child));
        let mut midway = [EMPTY; 9];
        for (index, children) in overlapping(grandchildren).into_iter().enumerate() {
            let (column, row) = (index as i128 % 3, index as i128 / 3);
            let node = self.join(children)?;
            midway[index] = if is_full {
                parts[index] = part(node, column * margin, row * margin, 0);
                self.outcome(parts[index].jump, poll)?.result
            } else {
                self.centre(node, level)?
            };
        }

        let delay = if is_full { 1 << (jump.power - 1) } else { 0 };
        for (index, (column, row)) in [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().enumerate() {
            let corner = 3 * row + column;
            let node =
                self.join([midway[corner], midway[corner + 1], midway[corner + 3], midway[corner + 4]])?;
            let [x, y] = [column, row].map(|place| margin / 2 + place as i128 * margin);
            parts[9 + index] = part(node, x, y, delay);
        }
        Ok(parts)
    }

    /// The centre of `node`, at the same generation.
    fn centre(&mut self, node: Id, level: u32) -> Result<Id> {
        if level == BASE_LEVEL {
            return Ok(self.step_leaves(node, 0)?.result);
        }
        let grandchildren = self.store.children(node).map(|child| self.store.children(child));
        self.join(overlapping(grandchildren)[4])
    }

    fn outcome(&mut self, jump: NodeJump, poll: Poll) -> Result<Outcome> {
        if jump.node == EMPTY {
            return Ok(Outcome::default());
        }
        if let Some(outcome) = self.outcomes.get(&jump) {
            return Ok(outcome);
        }
        let outcome = if jump.level == BASE_LEVEL {
            self.step_leaves(jump.node, 1 << jump.power)?
        } else {
            let mut results = [EMPTY; 13];
            let mut envelope: Option<Area> = None;
            for (part, result) in self.parts(jump, poll)?.into_iter().zip(&mut results) {
                let outcome = self.outcome(part.jump, poll)?;
                *result = outcome.result;
                if let Some(seen) = outcome.envelope.map(|seen| seen.shifted(part.x, part.y)) {
                    envelope = Some(envelope.map_or(seen, |envelope| envelope.union(seen)));
                }
            }
            let [.., nw, ne, sw, se] = results;
            Outcome { result: self.join([nw, ne, sw, se])?, envelope }
        };
        self.count_jump(poll)?;
        self.outcomes.insert(jump, outcome)?;
        Ok(outcome)
    }

    /// The outcome of a node of the base level.
    fn step_leaves(&mut self, node: Id, generations: u32) -> Result<Outcome> {
        let mut centres = [Leaf::default(); 2];
        let (leaves, block) = (self.store.leaves.entries(), self.store.children(node));
        self.store.stepper.step(LastAndAll { leaves, block, generations, centres: &mut centres });
        let [last, all] = centres;
        self.make_room()?;
        let envelope = Area::around_bits(&all.map(u32::from)).map(|in_centre| in_centre.shifted(8, 8));
        Ok(Outcome { result: self.store.add_leaf(last), envelope })
    }

    /// The first generation of the jump in which it sees `event`. `board` is measured from the node.
    fn first_in(&mut self, event: Event, jump: NodeJump, board: Area, poll: Poll) -> Result<Option<u64>> {
        let margin = jump.margin();
        let centre = Area::square(margin, margin, 2 * margin);
        let is_impossible = match event {
            Event::Escape => self.outcome(jump, poll)?.envelope.is_none_or(|envelope| board.covers(envelope)),
            // Only the board's outermost cells have neighbours outside it.
            Event::Difference => board.intersection(centre).is_none() || board.grown(-1).covers(centre),
        };
        if is_impossible || jump.node == EMPTY {
            return Ok(None);
        }
        let board_on_node = board.intersection(Area::square(0, 0, 4 * margin));
        if let Some(first) = self.events.get(&(event, jump, board_on_node)) {
            return Ok(first);
        }
        let mut first = None;
        if jump.level == BASE_LEVEL {
            first = self.first_in_leaves(event, jump, board_on_node);
        } else {
            for Part { jump, x, y, delay } in self.parts(jump, poll)? {
                let may_be_sooner = first.is_none_or(|first| first > delay + 1);
                if may_be_sooner
                    && let Some(found) = self.first_in(event, jump, board.shifted(-x, -y), poll)?
                {
                    first = Some(first.unwrap_or(u64::MAX).min(delay + found));
                }
            }
        }
        self.count_jump(poll)?;
        self.events.insert((event, jump, board_on_node), first)?;
        Ok(first)
    }

    fn first_in_leaves(&self, event: Event, jump: NodeJump, board: Option<Area>) -> Option<u64> {
        let mut on_board = [0; 32];
        if let Some(board) = board {
            on_board[board.top as usize..board.bottom as usize]
                .fill(((1u64 << board.right) - (1 << board.left)) as u32);
        }
        let leaves = self.store.children(jump.node).map(|leaf| self.store.leaf(leaf));
        let mut rows: [u32; 32] = std::array::from_fn(|y| {
            let (west, east) = (leaves[y / 16 * 2], leaves[y / 16 * 2 + 1]);
            u32::from(west[y % 16]) | u32::from(east[y % 16]) << 16
        });
        (1..=1 << jump.power).find(|_| {
            let cropped = std::array::from_fn(|y| rows[y] & on_board[y]);
            rows = self.store.stepper.step_square(&rows);
            let witnesses: [u32; 32] = match event {
                Event::Escape => std::array::from_fn(|y| rows[y] & !on_board[y]),
                Event::Difference => {
                    let bounded = self.store.stepper.step_square(&cropped);
                    std::array::from_fn(|y| (rows[y] ^ bounded[y]) & on_board[y])
                }
            };
            // Only the centre is sure to be right.
            witnesses[8..24].iter().any(|row| (row >> 8) as u16 != 0)
        })
    }
}

/// Steps a block of leaves. Gives its centre in the last generation, and all its generations laid over each other.
struct LastAndAll<'a> {
    leaves: &'a [StoredLeaf],
    block: [Id; 4],
    generations: u32,
    centres: &'a mut [Leaf; 2],
}

impl StepJob for LastAndAll<'_> {
    #[inline(always)]
    fn run<L: Lanes, C: Circuit>(self, circuit: &C) {
        let mut rows = frame_of::<L>(self.leaves, self.block);
        let mut all = [L::splat(0); 2];
        for _ in 0..self.generations {
            rows = frame::advance(circuit, rows, 1);
            all = [all[0].or(rows[0]), all[1].or(rows[1])];
        }
        *self.centres = [centre_of(rows), centre_of(all)];
    }
}

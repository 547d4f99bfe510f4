//! Noticing that the cells on a bounded grid repeat, so that a run can [skip](super::skip) whole periods.
//!
//! A [`RepeatSearch`] keeps a copy of one generation, the *anchor*, and has later generations compared with it.
//!
//! A comparison needs a copy of the cells, which costs as much as many generations. So one that fails leaves some
//! *witnesses*: cells that are alive in the anchor and were dead then. A generation in which a witness is dead
//! cannot be the anchor's, and that test is cheap enough to make every few generations.
//!
//! Invariant: a [`Recurrence`] has been confirmed on every cell.

use crate::engine::{Simulator, Turn};
use crate::geometry::Area;
use crate::limits::Budget;
use crate::motion::{RepeatSearch, Vector};
use crate::quadtree::Tree;
use crate::{Cell, Cells, Grid, Result, Rule, SetOperation};

/// The witnesses are looked at after this much work.
const WORK_PER_LOOK: u64 = 2_000;

/// The work of a comparison apart from its leaves, and for each leaf.
const WORK_PER_COMPARISON: u64 = 3_000;
const WORK_PER_LEAF: u64 = 150;

/// For each comparison, the engine does this many times its work.
const STEPPING_PER_COMPARISON: u64 = 24;

/// An anchor starts with the credit for this many comparisons. With more, they are made whatever the witnesses say.
const COMPARISONS_IN_HAND: u64 = 3;

/// A comparison adds at most this many witnesses, and the oldest go when there are too many.
const NEW_WITNESSES: usize = 8;
const MOST_WITNESSES: usize = 64;

/// After every `period` generations the cells are the same, moved `dx` to the right and `dy` down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Recurrence {
    pub(super) period: u64,
    pub(super) dx: i128,
    pub(super) dy: i128,
    /// The work of stepping through one period.
    pub(super) work: u64,
}

/// What is known of the cells since they were last edited.
#[derive(Debug, Default)]
pub(super) struct Repeats {
    recurrence: Option<Recurrence>,
    /// Its cost is the engine's work.
    search: RepeatSearch<Anchor>,
}

#[derive(Debug)]
struct Anchor {
    cells: Tree,
    is_background_alive: bool,
    /// The search's cost when it was taken.
    taken_at: u64,
    /// The newest come first.
    witnesses: Vec<Cell>,
    /// The engine's work that no comparison has used up yet, and how much each one uses.
    credit: u64,
    price: u64,
}

impl Repeats {
    pub(super) fn recurrence(&self) -> Option<Recurrence> {
        self.recurrence
    }

    pub(super) fn memory(&self) -> u64 {
        self.search.anchor.as_ref().map_or(0, |anchor| anchor.cells.memory())
    }

    /// Frees the anchor's memory, and tells whether there was one.
    pub(super) fn drop_anchor(&mut self) -> bool {
        self.search.anchor.take().is_some()
    }

    /// Lets the engine take its `turn`, and watches it. The turn ends early if a recurrence is found.
    pub(super) fn watch(
        &mut self,
        engine: &mut dyn Simulator,
        turn: &mut Turn,
        rule: &Rule,
        budget: &Budget,
    ) -> Result<()> {
        while !turn.is_over() && self.recurrence.is_none() {
            let quota = if self.search.anchor.is_some() { WORK_PER_LOOK } else { turn.quota - turn.work };
            let mut wanted = turn.remaining();
            if self
                .search
                .anchor
                .as_ref()
                .is_some_and(|anchor| anchor.is_background_alive != rule.is_background_alive(turn.now()))
            {
                // Get back in step with a flashing background.
                wanted = 1;
            }
            let mut part = Turn { start: turn.now(), wanted, quota, ..Turn::default() };
            let outcome = engine.advance(&mut part);
            turn.generations += part.generations;
            turn.work += part.work;
            let is_background_alive = rule.is_background_alive(turn.now());

            // After an error the search must still count the generations, but there is no point in comparing.
            let found = self.search.look(part.generations, part.work, |anchor| {
                anchor.credit += part.work;
                let is_comparable = outcome.is_ok() && anchor.is_background_alive == is_background_alive;
                is_comparable.then(|| anchor.look(engine, rule.grid(), budget)).flatten()
            });
            outcome?;
            if let Some(found) = found
                && let Some(anchor) = self.search.anchor.take()
            {
                let (dx, dy) = found.displacement;
                let work = self.search.cost - anchor.taken_at;
                self.recurrence =
                    Some(Recurrence { period: found.period, dx: dx.into(), dy: dy.into(), work });
            } else if self.search.is_anchor_due() {
                self.take_anchor(engine, is_background_alive, budget);
            }
        }
        Ok(())
    }

    fn take_anchor(&mut self, engine: &dyn Simulator, is_background_alive: bool, budget: &Budget) {
        let leaves = engine.occupied_leaves() as u64;
        let price = STEPPING_PER_COMPARISON * (WORK_PER_COMPARISON + WORK_PER_LEAF * leaves);
        let credit = COMPARISONS_IN_HAND * price;
        let taken_at = self.search.cost;
        let anchor =
            |cells| Anchor { cells, is_background_alive, taken_at, witnesses: Vec::new(), credit, price };
        self.search.take_anchor(price, || copy_of(engine, budget).map(anchor));
    }
}

/// A clone has no anchor, which would count against the budget of the original.
impl Clone for Repeats {
    fn clone(&self) -> Self {
        Self { recurrence: self.recurrence, ..Self::default() }
    }
}

impl Anchor {
    /// How far the cells have moved, if a comparison is due and finds them the same.
    fn look(&mut self, engine: &dyn Simulator, grid: Grid, budget: &Budget) -> Option<Vector> {
        if self.credit < self.price {
            return None;
        }
        if !self.witnesses.iter().all(|&cell| engine.is_alive(cell)) {
            // The cells may still be the same in another place, which only a comparison can tell.
            if self.credit < (COMPARISONS_IN_HAND + 1) * self.price {
                return None;
            }
            if engine.population() != self.cells.population() {
                self.credit -= self.price;
                return None;
            }
        }
        self.credit -= self.price;
        self.compare(&copy_of(engine, budget)?, grid, budget)
    }

    /// A comparison for which there is no memory finds nothing.
    fn compare(&mut self, now: &Tree, grid: Grid, budget: &Budget) -> Option<Vector> {
        let has_same_population = now.population() == self.cells.population();
        let live_now = now.without_states();
        let lacking_now =
            |cells: &Tree| SetOperation::Difference.apply(&cells.without_states(), &live_now, budget).ok();
        let has_same_states = |cells: &Tree| !(cells.has_states() || now.has_states()) || cells == now;
        let gone = lacking_now(&self.cells)?;
        if has_same_population && gone.population() == 0 && has_same_states(&self.cells) {
            return Some((0, 0));
        }
        self.witnesses.splice(..0, Cells::new(gone).take(NEW_WITNESSES));
        self.witnesses.truncate(MOST_WITNESSES);

        let (old_bounds, new_bounds) = (self.cells.bounds()?, now.bounds()?);
        let (dx, dy) = (new_bounds.left - old_bounds.left, new_bounds.top - old_bounds.top);
        let may_have_moved =
            has_same_population && new_bounds == old_bounds.shifted(dx, dy) && is_alike_after(grid, dx, dy);
        let moved = self.cells.shifted(dx, dy);
        let has_moved = may_have_moved && lacking_now(&moved)?.population() == 0 && has_same_states(&moved);
        has_moved.then_some((dx.try_into().ok()?, dy.try_into().ok()?))
    }
}

/// Whether cells that are moved by `dx` and `dy` behave as before. They do not if a dead edge has come nearer,
/// and need not if any join but a plain torus's has.
fn is_alike_after(grid: Grid, dx: i128, dy: i128) -> bool {
    match grid {
        Grid::Plane { width, height } => (dx == 0 || width == 0) && (dy == 0 || height == 0),
        grid => grid.is_periodic(),
    }
}

/// A copy of the cells that counts against `budget`, unless memory is short.
fn copy_of(engine: &dyn Simulator, budget: &Budget) -> Option<Tree> {
    budget.allows(2 * engine.bytes_to_copy()).then(|| engine.tree(Area::EVERYWHERE).charged_to(budget))
}

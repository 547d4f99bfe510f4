//! Making jumps within the memory budget, for any kind of [leaf](super::base::Leaves).
//!
//! When the store is full it grows, or else garbage is collected. A jump that needs too much at one time is given up
//! for a shorter one.
//!
//! Invariant: `root` holds one exact generation. A jump adds squares and results to the store, but only the owner of
//! the [`Jumper`] changes the cells of `root`.

use super::collect::collect;
use super::pace::{Jump, Pace};
use super::recursion::Goal;
use super::shared::SharedStore;
use super::store::Store;
use super::team::Team;
use crate::engine::Turn;
use crate::limits::describe_size;
use crate::quadtree::Square;
use crate::{Error, ErrorKind, Result};

/// The work of starting a jump, for each level of the root; and of a collection, for ten bytes of the store.
const WORK_PER_LEVEL: u64 = 10;
const WORK_PER_TEN_BYTES: u64 = 1;

/// Why a jump cannot go on.
enum Obstacle {
    /// What it needs at one time does not fit the budget. A shorter jump needs less.
    NoRoom,
    /// It fits, but so tightly that the run would never end.
    OnlyCollecting,
}

#[derive(Debug)]
pub(super) struct Jumper {
    pub(super) store: SharedStore,
    pub(super) root: Square,
    /// The jump that is under way.
    jump: Option<Jump>,
    team: Team,
    pace: Pace,
}

impl Jumper {
    pub(super) fn new(store: Store, root: Square, team: Team) -> Self {
        let store = SharedStore::new(store);
        Self { store, root, jump: None, team, pace: Pace::default() }
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        let store = SharedStore::new(self.store.read().try_clone()?);
        Ok(Self { store, team: self.team.clone(), pace: self.pace.clone(), ..*self })
    }

    pub(super) fn memory(&self) -> u64 {
        self.store.read().allowance.taken()
    }

    /// Works until the turn is over or a jump has ended. A jump ends the turn too, so that the turn's work and its
    /// generations belong together.
    ///
    /// Returns what the jump leads to. That square lasts only until the next call, unless it is made the root.
    pub(super) fn take_turn(&mut self, turn: &mut Turn) -> Result<Option<Square>> {
        if self.jump.is_some_and(|jump| jump.generations > turn.remaining()) {
            // The jump was left over from a longer run, which was stopped.
            self.end_jump();
        }
        while !turn.is_over() {
            match self.work_on_jump(turn) {
                Ok(None) => {}
                Ok(Some(destination)) => return Ok(Some(destination)),
                Err(obstacle) => self.give_up_jump(obstacle)?,
            }
        }
        Ok(None)
    }

    /// This must come before any change to the root other than a jump's.
    pub(super) fn note_edit(&mut self) {
        self.end_jump();
        self.pace.note_edit();
    }

    /// Sees to it that a batch of look-ups fits the store.
    pub(super) fn make_room(&mut self) -> Result<()> {
        self.grow_or_collect().map_err(|obstacle| self.error_for(obstacle))?;
        Ok(())
    }

    /// As [`make_room`](Self::make_room), and tells whether that took a collection.
    fn grow_or_collect(&mut self) -> Result<bool, Obstacle> {
        if self.store.read().has_room() || self.store.write().grow() {
            return Ok(false);
        }
        let recursion = self.team.before_collection();
        let has_room = collect(&mut self.store.write_without_loans(), &mut self.root.id, recursion);
        if has_room { Ok(true) } else { Err(Obstacle::NoRoom) }
    }

    fn start_jump(&mut self, turn: &Turn) -> Result<Jump, Obstacle> {
        self.grow_or_collect()?;
        let mut store = self.store.write();
        let mut generations = self.pace.next_jump(turn.remaining());
        if store.stepper.flashes() {
            // Full results are kept for ever, so they must all start from the same background, that of the even
            // generations. A jump of one generation asks for none.
            generations = if turn.now() % 2 == 1 { 1 } else { (generations / 2 * 2).max(1) };
        }
        store.expect_jump(turn.now(), generations);
        let destination = store.with_room_to_spread(self.root, generations);
        let top = store.padded(destination);
        self.team.start(Goal { node: top.id, level: top.level as usize, generations }, &mut store);
        Ok(Jump { generations, destination, collections: 0 })
    }

    /// Ends the jump, finished or not. The results that it has found stay in the store.
    fn end_jump(&mut self) {
        if self.jump.take().is_some() {
            self.team.end();
        }
    }

    /// Carries the jump on, or starts one. Returns when it has ended, the store is full or the turn is over.
    fn work_on_jump(&mut self, turn: &mut Turn) -> Result<Option<Square>, Obstacle> {
        let mut jump = match self.jump {
            Some(jump) => jump,
            None => self.start_jump(turn)?,
        };
        self.jump = Some(jump);
        let mut work = WORK_PER_LEVEL * u64::from(jump.destination.level);
        work += self.team.run(&mut self.store.write(), turn.quota - turn.work);
        let result = self.team.result(&self.store.read());
        if result.is_none() && self.grow_or_collect()? {
            work += WORK_PER_TEN_BYTES * self.memory() / 10;
            jump.collections += 1;
            if self.pace.is_only_collecting(turn.remaining()) {
                return Err(Obstacle::OnlyCollecting);
            }
        }
        turn.work += work;
        self.jump = Some(jump);

        if result.is_some() {
            self.end_jump();
            self.pace.note_finished(&jump);
            turn.generations += jump.generations;
        } else if self.pace.is_too_long(&jump) {
            self.end_jump();
            self.pace.note_given_up(&jump);
        }
        Ok(result.map(|id| Square { id, ..jump.destination }))
    }

    /// Ends the jump, and fails unless a shorter one may get past `obstacle`.
    fn give_up_jump(&mut self, obstacle: Obstacle) -> Result<()> {
        let failed = self.jump;
        self.end_jump();
        match (obstacle, failed) {
            (Obstacle::NoRoom, Some(failed)) if failed.generations > 1 => self.pace.note_given_up(&failed),
            (obstacle, _) => return Err(self.error_for(obstacle)),
        }
        Ok(())
    }

    fn error_for(&self, obstacle: Obstacle) -> Error {
        let allowance = &self.store.read().allowance;
        match obstacle {
            Obstacle::NoRoom => allowance.exceeded(),
            Obstacle::OnlyCollecting => {
                let budget = describe_size(allowance.budget().limit());
                let message = format!(
                    "the memory budget of {budget} is so tight that HashLife would collect garbage over 25,000 times to finish"
                );
                Error::new(ErrorKind::MemoryLimit, message)
            }
        }
    }
}

//! How long the jumps are.
//!
//! One long jump is the least work. But a jump shows nothing until it has ended, so a run that is stopped
//! in its first jump would have to start again. And a long jump needs more squares at one time, which a
//! tight budget may not hold. So jumps start short, and each is twice the last unless memory is short.

use crate::quadtree::Square;

const FIRST_LENGTH: u64 = 32;
const LONGEST: u64 = 1 << 60;

/// A jump that needs more collections than this is given up for one that is `SHRINKAGE` times shorter.
const MOST_COLLECTIONS: u64 = 32;
const SHRINKAGE: u64 = 8;

/// A run is given up if this many collections gain less than a hundredth of the generations that are left.
const COLLECTIONS_TO_JUDGE: u64 = 256;

#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    pub(super) generations: u64,
    /// Where its result will lie. The id is not kept up to date.
    pub(super) destination: Square,
    /// The collections that it has needed so far.
    pub(super) collections: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Pace {
    /// The least length of the next jump, if the run goes that far: a power of two.
    length: u64,
    /// The collections, and the generations gained, since the run was last judged.
    collections: u64,
    generations: u64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { length: FIRST_LENGTH, collections: 0, generations: 0 }
    }
}

impl Pace {
    pub(super) fn next_jump(&self, remaining: u64) -> u64 {
        // A jump of a power of two generations is the cheapest kind. So add the leftover generations to this
        // jump, while most patterns are still small, and leave a multiple of the length for the later ones.
        let leftover = remaining % self.length;
        remaining.min(self.length + leftover)
    }

    pub(super) fn note_finished(&mut self, jump: &Jump) {
        self.generations = self.generations.saturating_add(jump.generations);
        let had_memory_to_spare = jump.collections <= MOST_COLLECTIONS / 4;
        if jump.generations >= self.length && had_memory_to_spare {
            self.length = (2 * self.length).min(LONGEST);
        }
    }

    /// An edit may have started something new. So each edit halves the length, down to the first.
    pub(super) fn note_edit(&mut self) {
        if self.length > FIRST_LENGTH {
            self.length /= 2;
        }
    }

    pub(super) fn is_too_long(&self, jump: &Jump) -> bool {
        jump.collections > MOST_COLLECTIONS && jump.generations > 1
    }

    pub(super) fn note_given_up(&mut self, jump: &Jump) {
        self.length = (jump.generations.next_power_of_two() / SHRINKAGE).max(1);
    }

    /// Counts a collection, and tells whether the run, which has `remaining` generations to go, does
    /// little else.
    pub(super) fn is_only_collecting(&mut self, remaining: u64) -> bool {
        self.collections += 1;
        if self.collections < COLLECTIONS_TO_JUDGE {
            return false;
        }
        self.collections = 0;
        std::mem::take(&mut self.generations) <= remaining / 100
    }
}

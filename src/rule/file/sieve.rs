//! Deciding by a table's transitions themselves, for the rare table whose diagram would be too large.
//!
//! For each cell of a neighbourhood and each state, a list has a bit for every transition that allows that state there.
//! So the lists for nine cells leave only the transitions that fit, 64 at a time. One whose neighbours may come in any
//! order passes if each of them is allowed somewhere, and is then checked in full.

use super::matcher::Matcher;

#[derive(Debug)]
pub(in crate::rule) struct Sieve {
    matcher: Matcher,
    /// The places of the centre and the ring.
    order: Vec<usize>,
    /// The lists, by the cell's number in that order and then by its state. Each has this many `words`.
    lists: Vec<u64>,
    words: usize,
}

impl Sieve {
    pub(super) fn new(matcher: Matcher, order: Vec<usize>) -> Self {
        let words = matcher.len().div_ceil(64);
        let mut lists = vec![0; order.len() * matcher.states() * words];
        for transition in 0..matcher.len() {
            for (cell, state) in matcher.allowed_by(transition) {
                lists[(cell * matcher.states() + state) * words + transition / 64] |= 1 << (transition % 64);
            }
        }
        Self { matcher, order, lists, words }
    }

    pub(super) fn states(&self) -> usize {
        self.matcher.states()
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(self.lists.as_slice()) + self.matcher.memory()
    }

    /// The new state of the middle one of nine `cells`.
    pub(super) fn outcome(&self, cells: &[u8; 9]) -> u8 {
        let mut states = [0; 9];
        let states = &mut states[..self.order.len()];
        states.iter_mut().zip(&self.order).for_each(|(state, &place)| *state = cells[place]);
        for word in 0..self.words {
            let list_of =
                |(cell, &state): (usize, &u8)| (cell * self.states() + usize::from(state)) * self.words;
            let mut passing = states
                .iter()
                .enumerate()
                .fold(u64::MAX, |bits, cell| bits & self.lists[list_of(cell) + word]);
            while passing != 0 {
                if let Some(state) =
                    self.matcher.outcome_of(64 * word + passing.trailing_zeros() as usize, states)
                {
                    return state;
                }
                passing &= passing - 1;
            }
        }
        states[0]
    }
}

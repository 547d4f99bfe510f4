//! Finding the period of a pattern that comes back to its own shape.
//!
//! Stepping is far cheaper than looking, so this is Terr's baby-step giant-step search. One run
//! takes single steps and notes a hash of each shape. The other takes strides of 1, 2, 3, ...
//! generations and looks its shape up:
//!
//! ```text
//!   noted    0   0 1   0 1 2   0 1 2 3
//!   sought   1     3       6        10
//!   tests    1   3 2   6 5 4   10 9 8 7     every period once, smaller ones first
//! ```
//!
//! A period p takes about √(8p) looks. A hash only ever suggests a period; the cells confirm it.

use std::hash::BuildHasher;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::lab::{Lab, Outcome};
use super::space::{Vector, longer_side};
use crate::{Cell, Pattern, Universe};

/// After `period` generations, and no sooner, a pattern is itself again, moved by `displacement`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Recurrence {
    pub(super) period: u64,
    pub(super) displacement: Vector,
}

impl Recurrence {
    pub(super) fn moves(self) -> bool {
        self.displacement != (0, 0)
    }

    /// The cells moved in `generations` at an even speed, rounded down.
    pub(super) fn drift(self, generations: i128) -> (i128, i128) {
        let along = |cells: i64| generations.saturating_mul(cells.into()).div_euclid(self.period.into());
        (along(self.displacement.0), along(self.displacement.1))
    }

    /// How far this one gains on `other` in the product of their periods.
    pub(super) fn gain_on(self, other: Recurrence) -> (i128, i128) {
        let along = |own: i64, others: i64| {
            i128::from(own) * i128::from(other.period) - i128::from(others) * i128::from(self.period)
        };
        (along(self.displacement.0, other.displacement.0), along(self.displacement.1, other.displacement.1))
    }

    pub(super) fn keeps_pace_with(self, other: Recurrence) -> bool {
        self.gain_on(other) == (0, 0)
    }
}

/// A search that can be taken up again with a higher limit.
#[derive(Debug)]
pub(super) struct Search {
    shape: Pattern,
    baby: Universe,
    giant: Universe,
    /// The generation and place of each shape that the single steps have passed, by its hash.
    noted: HashMap<u64, (u64, Cell), FxBuildHasher>,
    /// The search ends if the pattern spreads wider or higher than this.
    longest_side: i128,
    is_over: bool,
}

impl Search {
    pub(super) fn new(lab: &mut Lab, pattern: &Pattern) -> Outcome<Self> {
        let (shape, _) = lab.shape(pattern)?;
        let (baby, giant) = (lab.universe(&shape)?, lab.universe(&shape)?);
        let noted = HashMap::default();
        Ok(Self { is_over: shape.is_empty(), shape, baby, giant, noted, longest_side: i128::MAX })
    }

    pub(super) fn within(self, longest_side: i128) -> Self {
        Self { longest_side, ..self }
    }

    /// Tries every period up to `limit`.
    pub(super) fn run_to(&mut self, lab: &mut Lab, limit: u64) -> Outcome<Option<Recurrence>> {
        while !self.is_over && self.giant.generation() < limit {
            let (hash, place) = look(lab, &self.baby)?;
            self.noted.insert(hash, (self.baby.generation(), place));
            lab.advance(&mut self.baby, 1)?;
            lab.advance(&mut self.giant, self.baby.generation())?;
            self.is_over =
                self.giant.bounds().is_none_or(|bounds| longer_side(bounds.into()) > self.longest_side);
            let (hash, place) = look(lab, &self.giant)?;
            if let Some(&(earlier, from)) = self.noted.get(&hash) {
                // The run is in a cycle. If the start is not on it now, it never will be.
                self.is_over = true;
                let period = self.giant.generation() - earlier;
                let displacement = lab.space().moved(place, (-from.x, -from.y)).into();
                let is_confirmed =
                    lab.after(&self.shape, period)? == lab.space().shifted(&self.shape, displacement)?;
                return Ok(is_confirmed.then_some(Recurrence { period, displacement }));
            }
        }
        Ok(None)
    }
}

/// The hash of the universe's shape, and its place.
fn look(lab: &mut Lab, universe: &Universe) -> Outcome<(u64, Cell)> {
    let pattern = lab.snapshot(universe)?;
    let (shape, place) = lab.shape(&pattern)?;
    Ok((FxBuildHasher.hash_one(shape), place))
}

//! Finding the period of a pattern that comes back to its own shape.
//!
//! The plain way is to compare every generation with the first. But copying a generation out of a
//! universe costs far more than stepping it, so this uses Terr's baby-step giant-step search, which
//! looks at only about √(8p) generations to find a period p.
//!
//! The *slow* universe goes one generation at a time, and the hash of each of its shapes is noted. The
//! *fast* universe goes on by 1, 2, 3, ... generations, and each time its shape is looked up among those
//! noted. If it is there, the difference of the two generations is the period:
//!
//! ```text
//!   slow generations noted   0     0 1     0 1 2     0 1 2 3
//!   fast generation          1       3         6          10
//!   periods tested           1     3 2     6 5 4    10 9 8 7
//! ```
//!
//! So every period is tested once, and the first that is found is the least. A matching hash only
//! suggests a period. Comparing the cells confirms it.

use std::hash::BuildHasher;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::identity::Kind;
use super::lab::{Counted, Lab, Outcome};
use super::space::{Vector, gcd, longer_side};
use crate::limits::Claim;
use crate::{Cell, Pattern, Universe};

/// What an entry of [`Search::noted`] takes, with its part of the table while that is doubling.
const BYTES_PER_NOTE: usize = 112;

/// After `period` generations, and no sooner, a pattern is itself again, moved by `displacement`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Recurrence {
    pub(super) period: u64,
    pub(super) displacement: Vector,
}

impl Recurrence {
    pub(super) fn moves(self) -> bool {
        self.displacement != (0, 0)
    }

    pub(super) fn kind(self) -> Kind {
        match self.period {
            _ if self.moves() => Kind::Spaceship,
            1 => Kind::StillLife,
            _ => Kind::Oscillator,
        }
    }

    /// The speed in the usual notation, such as `2c/5 orthogonal`, if it moves.
    pub(super) fn speed(self) -> Option<String> {
        if !self.moves() {
            return None;
        }
        let (dx, dy) = self.displacement;
        // The longer and the shorter side of the move, and the period, in lowest terms.
        let divisor = gcd(gcd(dx.unsigned_abs(), dy.unsigned_abs()), self.period);
        let long = dx.unsigned_abs().max(dy.unsigned_abs()) / divisor;
        let short = dx.unsigned_abs().min(dy.unsigned_abs()) / divisor;
        let period = self.period / divisor;
        let times = if long == 1 { String::new() } else { long.to_string() };
        let over = if period == 1 { String::new() } else { format!("/{period}") };
        Some(match short {
            0 => format!("{times}c{over} orthogonal"),
            _ if short == long => format!("{times}c{over} diagonal"),
            _ => format!("({long},{short})c{over} oblique"),
        })
    }

    /// How far the pattern would move in `generations` at an even speed, rounded down.
    pub(super) fn drift(self, generations: i128) -> (i128, i128) {
        let (dx, dy) = self.displacement;
        let scaled = |cells: i64| generations.saturating_mul(cells.into()).div_euclid(self.period.into());
        (scaled(dx), scaled(dy))
    }

    /// How much further this moves than `other` in `self.period * other.period` generations. In that
    /// time both move an exact number of cells.
    pub(super) fn relative_displacement(self, other: Recurrence) -> (i128, i128) {
        let (own_x, own_y) = self.displacement;
        let (other_x, other_y) = other.displacement;
        let difference = |own: i64, others: i64| {
            i128::from(own) * i128::from(other.period) - i128::from(others) * i128::from(self.period)
        };
        (difference(own_x, other_x), difference(own_y, other_y))
    }

    pub(super) fn has_velocity_of(self, other: Recurrence) -> bool {
        self.relative_displacement(other) == (0, 0)
    }
}

/// A search that can be taken up again with a higher limit.
#[derive(Debug)]
pub(super) struct Search {
    shape: Pattern,
    slow: Counted<Universe>,
    fast: Counted<Universe>,
    /// The shapes that the slow universe has had, by their hashes.
    noted: HashMap<u64, Sighting, FxBuildHasher>,
    noted_claim: Claim,
    /// The search ends if the pattern gets wider or higher than this.
    longest_side: i128,
    is_over: bool,
}

/// When and where a shape was seen.
#[derive(Clone, Copy, Debug)]
struct Sighting {
    generation: u64,
    place: Cell,
}

impl Search {
    pub(super) fn new(lab: &mut Lab, pattern: &Pattern) -> Outcome<Self> {
        let (shape, _) = lab.shape(pattern)?;
        Ok(Self {
            slow: lab.universe(&shape)?,
            fast: lab.universe(&shape)?,
            noted: HashMap::default(),
            noted_claim: lab.claim(0, BYTES_PER_NOTE)?,
            longest_side: i128::MAX,
            is_over: shape.is_empty(),
            shape,
        })
    }

    /// Makes the search end once the pattern is wider or higher than `longest_side`.
    pub(super) fn limit_size(&mut self, longest_side: i128) {
        self.longest_side = longest_side;
    }

    /// Tries every period up to `limit`.
    pub(super) fn run_to(&mut self, lab: &mut Lab, limit: u64) -> Outcome<Option<Recurrence>> {
        while !self.is_over && self.fast.generation() < limit {
            let (hash, sighting) = look(lab, &self.slow)?;
            lab.enlarge(&mut self.noted_claim, 1, BYTES_PER_NOTE)?;
            self.noted.insert(hash, sighting);

            lab.advance(&mut self.slow, 1)?;
            lab.advance(&mut self.fast, self.slow.generation())?;
            self.is_over = match self.fast.bounds() {
                Some(bounds) => longer_side(bounds.into()) > self.longest_side,
                None => true,
            };

            let (hash, later) = look(lab, &self.fast)?;
            if let Some(&earlier) = self.noted.get(&hash) {
                // The pattern has entered a cycle. If its first shape is not part of that cycle, it will
                // never come back, so there is no point in searching on.
                self.is_over = true;
                return self.confirm(lab, earlier, later);
            }
        }
        Ok(None)
    }

    /// The recurrence that two sightings of one shape suggest, if the first shape has it too.
    fn confirm(&self, lab: &mut Lab, earlier: Sighting, later: Sighting) -> Outcome<Option<Recurrence>> {
        let space = lab.space();
        let period = later.generation - earlier.generation;
        let displacement = space.moved(later.place, (-earlier.place.x, -earlier.place.y)).into();
        let is_confirmed = lab.after(&self.shape, period)? == space.shifted(&self.shape, displacement)?;
        Ok(is_confirmed.then_some(Recurrence { period, displacement }))
    }
}

/// The hash of the universe's present shape, with when and where that is.
fn look(lab: &mut Lab, universe: &Universe) -> Outcome<(u64, Sighting)> {
    let pattern = lab.snapshot(universe)?;
    let (shape, place) = lab.shape(&pattern)?;
    Ok((FxBuildHasher.hash_one(shape), Sighting { generation: universe.generation(), place }))
}

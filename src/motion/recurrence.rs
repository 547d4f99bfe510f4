//! The period and displacement of something that comes back to its shape, and arithmetic on them.

/// A move: so many cells to the right, and so many down.
pub(crate) type Vector = (i64, i64);

/// A move that may be longer than the plane is wide.
pub(crate) type Offset = (i128, i128);

/// After `period` generations a pattern is itself again, moved by `displacement`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Recurrence {
    pub(crate) period: u64,
    pub(crate) displacement: Vector,
}

impl Recurrence {
    /// That of a still life.
    pub(crate) const STILL: Recurrence = Recurrence { period: 1, displacement: (0, 0) };

    pub(crate) fn moves(self) -> bool {
        self.displacement != (0, 0)
    }

    /// The speed in the usual notation, such as `2c/5 orthogonal`, if it moves.
    pub(crate) fn speed(self) -> Option<String> {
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

    /// The whole periods in `generations`, rounded down, and the generations that are left over.
    #[inline]
    pub(crate) fn in_periods(self, generations: i128) -> (i128, u64) {
        // Nearly always a division of 64 bits will do, and it is much quicker.
        if let Ok(generations) = u64::try_from(generations) {
            return ((generations / self.period).into(), generations % self.period);
        }
        let periods = generations.div_euclid(self.period.into());
        (periods, generations.rem_euclid(self.period.into()) as u64)
    }

    /// How far the pattern would move in `generations` at an even speed, rounded down.
    #[inline]
    pub(crate) fn drift(self, generations: i128) -> Offset {
        let (dx, dy) = self.displacement;
        (self.scaled(dx, generations), self.scaled(dy, generations))
    }

    /// How far a motion of so many `cells` in a period goes in `generations`, rounded down.
    #[inline]
    fn scaled(self, cells: i64, generations: i128) -> i128 {
        let in_64_bits = || {
            let product = i64::try_from(generations).ok()?.checked_mul(cells)?;
            Some(product.div_euclid(self.period.try_into().ok()?).into())
        };
        in_64_bits().unwrap_or_else(|| self.in_periods(generations.saturating_mul(cells.into())).0)
    }

    /// How much further this moves than `other` in `self.period * other.period` generations. In that
    /// time both move an exact number of cells.
    pub(crate) fn relative_displacement(self, other: Recurrence) -> Offset {
        let (own_x, own_y) = self.displacement;
        let (other_x, other_y) = other.displacement;
        let difference = |own: i64, others: i64| {
            i128::from(own) * i128::from(other.period) - i128::from(others) * i128::from(self.period)
        };
        (difference(own_x, other_x), difference(own_y, other_y))
    }

    pub(crate) fn has_velocity_of(self, other: Recurrence) -> bool {
        self.relative_displacement(other) == (0, 0)
    }
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple of positive numbers, if it fits.
pub(crate) fn lcm(numbers: impl IntoIterator<Item = u64>) -> Option<u64> {
    numbers.into_iter().try_fold(1, |multiple, number| (multiple / gcd(multiple, number)).checked_mul(number))
}

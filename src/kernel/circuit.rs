//! Rules as logic gates, applied to every bit of a vector at once.

use super::lanes::Lanes;

/// A row of cells with each one's neighbours in the row, and the sum of the three. The sum is worked
/// out once and serves three rows; what a circuit does not use, the compiler drops.
#[derive(Clone, Copy)]
pub(crate) struct Row<L> {
    pub(super) left: L,
    pub(super) centre: L,
    pub(super) right: L,
    pub(super) low: L,
    pub(super) high: L,
}

impl<L: Lanes> Row<L> {
    #[inline(always)]
    pub(super) fn new(left: L, centre: L, right: L) -> Self {
        let (low, high) = L::add3(left, right, centre);
        Self { left, centre, right, low, high }
    }
}

/// A [`Row`] with all its parts moved by one method of [`Lanes`], as in `moved!(row, shl(1))`. A closure would not be
/// compiled with the instruction set.
macro_rules! moved {
    ($row:expr, $method:ident($($argument:expr)?)) => {{
        let Row { left, centre, right, low, high } = $row;
        Row {
            left: left.$method($($argument)?),
            centre: centre.$method($($argument)?),
            right: right.$method($($argument)?),
            low: low.$method($($argument)?),
            high: high.$method($($argument)?),
        }
    }};
}
pub(super) use moved;

pub(crate) trait Circuit {
    /// Whether the circuit has so many gates that it is worth a test to skip it for an empty frame, and
    /// that jobs call it instead of inlining it.
    const IS_LARGE: bool = false;

    /// Whether its rules are the same upside down, so that the rows above and below may change places. Rows are stepped
    /// in pairs, and each can then have its *partner* as `above`. The compiler shares any gate that treats the two alike.
    const IS_ALIKE_UPSIDE_DOWN: bool = true;

    /// The next state of the row `own`.
    fn next<L: Lanes>(&self, own: Row<L>, above: Row<L>, below: Row<L>) -> L;

    /// If the rule's background flashes, a word of it as it is now. The circuit is then for cells as they truly are,
    /// so stored cells must be reversed wherever the background is alive.
    #[inline(always)]
    fn flashing_background(&self) -> Option<u32> {
        None
    }
}

/// B3/S23: alive if the 3×3 block holds three cells, or four with its centre.
///
/// Both forms come from a search for the fewest gates, so their inner values have no plain meaning.
/// The tests try all 512 neighbourhoods.
#[derive(Clone, Copy, Debug)]
pub(super) struct Life;

impl Circuit for Life {
    #[inline(always)]
    fn next<L: Lanes>(&self, own: Row<L>, partner: Row<L>, outer: Row<L>) -> L {
        if L::HAS_GATE {
            let odd = L::gate::<0x96>(outer.low, partner.low, own.low);
            let lows_agree = L::gate::<0x81>(partner.low, own.low, odd);
            let just_one = L::gate::<0x16>(partner.high, outer.high, odd);
            let not_one_high = L::gate::<0xe9>(partner.high, own.high, outer.high);
            L::gate::<0xa8>(own.centre, odd, L::gate::<0x91>(just_one, not_one_high, lows_agree))
        } else {
            let (pair, rest) = (own.low.xor(partner.low), own.low.xor(outer.low));
            let twos = pair.or(rest).xor(own.high);
            let possible = own.centre.or(partner.low.xor(rest)).and_not(partner.high.and(outer.high));
            possible
                .and_not(own.left.and(own.right).and(twos))
                .and_not(twos.xor(partner.high.xor(outer.high)))
        }
    }
}

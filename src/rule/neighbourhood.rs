//! Which of the eight cells around a cell are its neighbours.

use super::outcomes::CENTRE;

/// The cells that a [`Rule`](super::Rule) looks at.
///
/// ```text
///   # # #      # # .      . # .
///   # c #      # c #      # c #
///   # # #      . # #      . # .
///   Moore    hexagonal  von Neumann
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// All eight.
    #[default]
    Moore,
    /// All but north-east and south-west. If each row is drawn half a cell left of the one above, they form a hexagon.
    Hexagonal,
    /// North, east, south and west.
    VonNeumann,
}

impl Neighbourhood {
    /// How far each neighbour lies to the right and down, in reading order.
    ///
    /// ```
    /// assert!(sparselife::Neighbourhood::VonNeumann.offsets().eq([(0, -1), (-1, 0), (1, 0), (0, 1)]));
    /// ```
    pub fn offsets(self) -> impl Iterator<Item = (i64, i64)> {
        self.places().map(|place| (place as i64 % 3 - 1, place as i64 / 3 - 1))
    }

    /// A bit for the [place](super::outcomes) of each neighbour.
    pub(super) fn bits(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// The places of the neighbours, in rising order.
    pub(super) fn places(self) -> impl Iterator<Item = usize> + Clone {
        (0..9).filter(move |place| self.bits() >> place & 1 != 0)
    }

    /// `neighbourhood` without the cells that are no neighbours.
    pub(super) fn seen_of(self, neighbourhood: usize) -> usize {
        neighbourhood & (self.bits() | CENTRE)
    }

    pub(super) fn size(self) -> u32 {
        self.bits().count_ones()
    }

    /// The letter at the end of a rule.
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}

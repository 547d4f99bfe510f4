//! The rotations and reflections under which a rule stays the same.

use super::outcomes::{FULL, MIDDLE};
use super::{Family, Neighbourhood, Rule};
use crate::Cell;

/// A rotation or a reflection of the square or the hexagonal grid. It takes (x, y) to (ax + by, cx + dy).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isometry([i64; 4]);

/// For each [place](super::outcomes) of a neighbourhood, the one to which its cell moves.
pub(super) type Moves = [usize; 9];

impl Isometry {
    const IDENTITY: Self = Self([1, 0, 0, 1]);
    const TRANSPOSE: Self = Self([0, 1, 1, 0]);
    const QUARTER_TURN: Self = Self([0, -1, 1, 0]);
    /// It takes east to south-east, that to south, and so on round the six neighbours.
    const SIXTH_OF_TURN: Self = Self([1, -1, 1, 0]);

    /// Exchanges x and y if `transpose`, and then negates either.
    pub(crate) fn of_square(transpose: bool, negate_x: bool, negate_y: bool) -> Self {
        let sign = |negate| if negate { -1 } else { 1 };
        let first = if transpose { Self::TRANSPOSE } else { Self::IDENTITY };
        first.then(Self([sign(negate_x), 0, 0, sign(negate_y)]))
    }

    pub(crate) fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let Self([a, b, c, d]) = self;
        (a * x + b * y, c * x + d * y)
    }

    /// The same, for a place that may lie far off.
    pub(crate) fn turned(self, (x, y): (i128, i128)) -> (i128, i128) {
        let [a, b, c, d] = self.0.map(i128::from);
        (a * x + b * y, c * x + d * y)
    }

    /// The turned `cells` in reading order, measured from the first. So equal shapes give equal lists, wherever they are.
    pub(crate) fn shape_of(self, cells: &[Cell]) -> Vec<Cell> {
        // Counted from one of them, the cells are too near to overflow.
        let origin = cells.first().copied().unwrap_or_default();
        let mut turned: Vec<Cell> =
            cells.iter().map(|cell| self.apply(cell.x - origin.x, cell.y - origin.y).into()).collect();
        turned.sort_unstable();
        let first = turned.first().copied().unwrap_or_default();
        turned.iter().map(|cell| Cell::new(cell.x - first.x, cell.y - first.y)).collect()
    }

    fn then(self, next: Self) -> Self {
        let Self([a, b, c, d]) = self;
        let (a, c) = next.apply(a, c);
        let (b, d) = next.apply(b, d);
        Self([a, b, c, d])
    }

    /// All that keep the grid of `neighbourhood` in its place: eight for squares, and twelve for hexagons.
    fn all_for(neighbourhood: Neighbourhood) -> impl Iterator<Item = Self> {
        let (turn, count) = match neighbourhood {
            Neighbourhood::Hexagonal => (Self::SIXTH_OF_TURN, 6),
            _ => (Self::QUARTER_TURN, 4),
        };
        let turns = std::iter::successors(Some(Self::IDENTITY), move |last| Some(last.then(turn)));
        turns.take(count).flat_map(|turned| [turned, turned.then(Self::TRANSPOSE)])
    }

    /// Where the neighbours go, if each goes to a neighbour's place. The other cells stay.
    fn moves(self, neighbourhood: Neighbourhood) -> Option<Moves> {
        let mut moves: Moves = std::array::from_fn(|place| place);
        for place in neighbourhood.places() {
            let (x, y) = self.apply(place as i64 % 3 - 1, place as i64 / 3 - 1);
            let target = (x.abs() <= 1 && y.abs() <= 1).then_some((MIDDLE as i64 + 3 * y + x) as usize)?;
            moves[place] = neighbourhood.places().find(|&neighbour| neighbour == target)?;
        }
        Some(moves)
    }
}

impl Rule {
    /// Whether a pattern that is turned by `isometry` is sure to behave as it did.
    pub(crate) fn is_alike_after(&self, isometry: Isometry) -> bool {
        if isometry == Isometry::IDENTITY {
            return true;
        }
        let Some(moves) = isometry.moves(self.neighbourhood) else { return false };
        if let Family::File(file) = self.family
            && self.state_count() > 2
        {
            return file.is_alike_after(moves);
        }
        let moved =
            |neighbourhood: usize| (0..9).map(move |place| (neighbourhood >> place & 1) << moves[place]);
        (0..=FULL).all(|neighbourhood| self.lives(neighbourhood) == self.lives(moved(neighbourhood).sum()))
    }

    /// Whether the rule stays the same under all eight rotations and reflections of a square, as Life does.
    pub(crate) fn is_isotropic(&self) -> bool {
        self.is_life()
            || [Isometry::QUARTER_TURN, Isometry::TRANSPOSE].into_iter().all(|turn| self.is_alike_after(turn))
    }

    /// All the rotations and reflections of its grid under which the rule stays the same.
    pub(crate) fn symmetries(&self) -> Vec<Isometry> {
        let is_isotropic = self.is_isotropic();
        Isometry::all_for(self.neighbourhood)
            .filter(|&turn| is_isotropic || self.is_alike_after(turn))
            .collect()
    }
}

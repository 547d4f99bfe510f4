//! The kinds of pattern.

use std::fmt;

use crate::motion::Recurrence;

/// What a pattern does. Its text is the name in the command's JSON, such as `still-life`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back to the same cells.
    Oscillator,
    /// It comes back to the same shape in another place.
    Spaceship,
    /// It stays in place and emits spaceships for ever, or becomes something that does.
    Gun,
    /// It grows for ever at a steady rate in another way: a puffer, a rake, a wickstretcher.
    LinearGrowth,
    /// It is, or becomes, still lifes, oscillators and spaceships that never meet again.
    Settles,
    /// No cell is left in the end.
    Dies,
    /// None of the others was shown within the budget.
    Unknown,
}

impl Kind {
    /// The kind of a pattern that comes back to its shape with `recurrence`.
    pub(crate) fn of(recurrence: Recurrence) -> Kind {
        match recurrence.period {
            _ if recurrence.moves() => Kind::Spaceship,
            1 => Kind::StillLife,
            _ => Kind::Oscillator,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Kind::StillLife => "still-life",
            Kind::Oscillator => "oscillator",
            Kind::Spaceship => "spaceship",
            Kind::Gun => "gun",
            Kind::LinearGrowth => "linear-growth",
            Kind::Settles => "settles",
            Kind::Dies => "dies",
            Kind::Unknown => "unknown",
        })
    }
}

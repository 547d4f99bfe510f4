//! What [`identify`](super::identify) reports.

use std::fmt;

use super::census::Census;
use super::series::Sample;
use super::space::gcd;
use crate::Rect;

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
    /// It is, or becomes, a mechanism that stays in place and emits spaceships for ever.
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

/// What a pattern is. Whatever does not apply to its [`Kind`] is `None`.
///
/// Generations are counted from the pattern as it was given, whatever generation it is labelled with.
///
/// ```
/// use sparselife::analysis::{self, Kind};
///
/// let glider = analysis::identify(&"bo$2bo$3o!".parse()?)?;
/// assert_eq!(glider.kind(), Kind::Spaceship);
/// assert_eq!((glider.period(), glider.displacement()), (Some(4), Some((1, 1))));
/// assert_eq!(glider.speed().as_deref(), Some("c/4 diagonal"));
/// assert_eq!((glider.apgcode(), glider.name()), (Some("xq4_153"), Some("glider")));
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    pub(super) kind: Kind,
    pub(super) period: Option<u64>,
    pub(super) displacement: Option<(i64, i64)>,
    pub(super) apgcode: Option<String>,
    pub(super) name: Option<&'static str>,
    pub(super) census: Option<Census>,
    pub(super) emitted: Option<Census>,
    pub(super) rate: Option<f64>,
    pub(super) mechanism: Option<Rect>,
    pub(super) seen: Sample,
}

impl Identity {
    pub(super) fn new(kind: Kind, seen: Sample) -> Self {
        Self {
            kind,
            period: None,
            displacement: None,
            apgcode: None,
            name: None,
            census: None,
            emitted: None,
            rate: None,
            mechanism: None,
            seen,
        }
    }

    /// What the pattern does.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The least period of a still life (1), oscillator or spaceship, or of the mechanism of a gun or
    /// of other linear growth.
    ///
    /// The *mechanism* is the gun, puffer or rake itself, with any other object that has the same
    /// velocity. So a period-30 gun beside a period-4 oscillator has period 60.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// How far the pattern or its mechanism moves in a period, to the right and down. `None` also for
    /// growth from several mechanisms that move apart.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.displacement
    }

    /// The speed of whatever moves by [`displacement`](Self::displacement), in the usual notation:
    /// `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        let (dx, dy) = self.displacement.filter(|&displacement| displacement != (0, 0))?;
        let period = self.period?;
        // The longer and the shorter side of the move, and the period, in lowest terms.
        let divisor = gcd(gcd(dx.unsigned_abs(), dy.unsigned_abs()), period);
        let long = dx.unsigned_abs().max(dy.unsigned_abs()) / divisor;
        let short = dx.unsigned_abs().min(dy.unsigned_abs()) / divisor;
        let period = period / divisor;
        let times = if long == 1 { String::new() } else { long.to_string() };
        let over = if period == 1 { String::new() } else { format!("/{period}") };
        Some(match short {
            0 => format!("{times}c{over} orthogonal"),
            _ if short == long => format!("{times}c{over} diagonal"),
            _ => format!("({long},{short})c{over} oblique"),
        })
    }

    /// The canonical apgcode of a still life, oscillator or spaceship. `None` also if it is more than
    /// 10,000 cells across, or has more than 2^19 cells in all its phases together.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The common name, if the pattern is one of the commonest objects of B3/S23.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// For a pattern that settles or dies, the first generation from which there are only still
    /// lifes, oscillators and spaceships that never meet again, or nothing.
    pub fn lifespan(&self) -> Option<u64> {
        matches!(self.kind, Kind::Settles | Kind::Dies).then_some(self.seen.generation)
    }

    /// What is left of a pattern that settles or dies; or the objects of a still life, oscillator or
    /// spaceship that consists of several. A periodic pattern of more than 2^20 cells has none.
    pub fn census(&self) -> Option<&Census> {
        self.census.as_ref()
    }

    /// What a gun, puffer or rake gives off in one period. `None` also for growth that is not made
    /// of separate objects, such as a wick.
    pub fn emitted(&self) -> Option<&Census> {
        self.emitted.as_ref()
    }

    /// The least rectangle outside which a gun has, in every phase, only the ships that it has emitted.
    pub fn mechanism(&self) -> Option<Rect> {
        self.mechanism
    }

    /// The cells that a gun or other linear growth gains in a generation, on average.
    pub fn rate(&self) -> Option<f64> {
        self.rate
    }

    /// The generation that the answer describes: 0 for a periodic pattern, the lifespan for one that
    /// settles or dies, and otherwise the last one that was looked at.
    pub fn seen(&self) -> Sample {
        self.seen
    }
}

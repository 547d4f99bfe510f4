//! What [`identify`](crate::analysis::identify) reports.

use crate::analysis::Flight;
use crate::analysis::gun::{Gun, Stream};
use crate::analysis::naming::{Census, Kind};
use crate::analysis::period::Oscillation;
use crate::analysis::series::Sample;
use crate::motion::Recurrence;
use crate::{Rect, Rule};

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
    pub(super) gun: Option<Gun>,
    pub(super) oscillation: Option<Oscillation>,
    pub(super) flight: Option<Flight>,
    pub(super) rule: Rule,
    pub(super) seen: Sample,
}

impl Identity {
    pub(super) fn new(kind: Kind, rule: Rule, seen: Sample) -> Self {
        Self {
            kind,
            period: None,
            displacement: None,
            apgcode: None,
            name: None,
            census: None,
            emitted: None,
            rate: None,
            gun: None,
            oscillation: None,
            flight: None,
            rule,
            seen,
        }
    }

    /// What the pattern does.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The least period of a still life (1), oscillator, spaceship, gun, puffer or rake.
    ///
    /// An oscillator that stands beside a gun counts as part of it, and so does a ship that flies along
    /// with a puffer. So a period-30 gun beside a period-4 oscillator has period 60.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// How far the pattern moves in a period, to the right and down; for a puffer or rake, without what it
    /// leaves behind. `None` also for several of those that move apart.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.displacement
    }

    /// The speed of whatever moves by [`displacement`](Self::displacement), in the usual notation:
    /// `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        Recurrence { period: self.period?, displacement: self.displacement? }.speed()
    }

    /// The lane and timing of a spaceship on the unbounded plane. `None` also if it has more than 2^19 cells in all its
    /// phases together.
    pub fn flight(&self) -> Option<Flight> {
        self.flight
    }

    /// The canonical apgcode of a still life, oscillator or spaceship. `None` also if it is more than
    /// 10,000 cells across, or has more than 2^19 cells in all its phases together. Growth that has a
    /// [name](Self::name) has Catagolue's code, which starts with `yl`.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The common name, if the [catalog](crate::catalog) has it.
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

    /// The size and place of a gun without its ships: the least rectangle outside which it has, in every
    /// phase, only the ships that it has emitted.
    ///
    /// This and the gun's other figures are missing in the rare case that its ships affect each other for ever.
    ///
    /// ```
    /// use sparselife::{Rect, analysis, catalog};
    ///
    /// let gun = analysis::identify(&catalog::get("gosper-gun")?)?;
    /// assert_eq!((gun.mechanism(), gun.mechanism_population()), (Some(Rect::new(0, 0, 36, 9)), Some(36)));
    /// assert_eq!(gun.ships_emitted(30_000_000_000), Some(1_000_000_000));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn mechanism(&self) -> Option<Rect> {
        self.gun.as_ref().map(|gun| gun.mechanism)
    }

    /// The live cells of a gun without its ships, once it is running, in the generations that are multiples
    /// of its period.
    pub fn mechanism_population(&self) -> Option<u128> {
        self.gun.as_ref().map(|gun| gun.population)
    }

    /// The streams of a gun. There are none for any other kind.
    pub fn streams(&self) -> &[Stream] {
        self.gun.as_ref().map_or(&[], |gun| &gun.streams)
    }

    /// The exact number of ships that a gun has emitted up to and in `generation`.
    ///
    /// A ship counts from the first generation in which it is whole and no other cell will touch it again.
    /// That includes the ships that the pattern starts with, and any that escape while the gun is being built.
    pub fn ships_emitted(&self, generation: u64) -> Option<u128> {
        self.gun.as_ref().map(|gun| gun.schedule.ships_by(generation))
    }

    /// The heat, volatility, rotor and stator of an oscillator. `None` also if measuring them would take more
    /// than a few seconds' work.
    pub fn oscillation(&self) -> Option<&Oscillation> {
        self.oscillation.as_ref()
    }

    /// The rule that the pattern was run under. For a board, its grid gives the board's size and edges.
    pub fn rule(&self) -> Rule {
        self.rule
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
